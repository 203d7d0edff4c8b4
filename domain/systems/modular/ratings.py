"""What a ship can do: its fighting ratings, range, power and room."""

from keelbook.domain.amounts import grouped
from keelbook.domain.damage import note_losses, points_lost
from keelbook.domain.systems.modular.figures import SHARED, ModuleFigure
from keelbook.domain.systems.modular.layout import Layout
from keelbook.domain.values.names import words
from keelbook.domain.worksheet import Worksheet

_BERTHS: tuple[ModuleFigure, ...] = ("staterooms", "bunks", "low_berths")
_BONUSES: tuple[ModuleFigure, ...] = ("life_support_saving_percent", "fare_bonus_percent")


def points(layout: Layout) -> dict[str, int]:
    """Those that damage can take."""
    return {
        "hull": int(layout.frame.hull + layout.total("hull")),
        "structure": int(layout.frame.structure + layout.total("structure")),
    }


def rate(sheet: Worksheet, layout: Layout) -> None:
    sheet.limit("slots", layout.frame.slots)
    sheet.use("slots", layout.slots())
    sheet.stat("frame", layout.frame_name)
    sheet.stat("scale", layout.frame.scale)
    for name in SHARED:
        sheet.stat(name, int(layout.frame[name] + layout.total(name)))
    whole = points(layout)
    for track, most in whole.items():
        sheet.stat(track, most - points_lost(sheet.standing, track, most))
    note_losses(sheet, whole)
    sheet.stat("thrust", int(layout.total("thrust")))
    sheet.stat("max_thrust", layout.frame.max_thrust)
    _jump(sheet, layout)
    _power(sheet, layout)
    _room(sheet, layout)
    for mount in layout.mounts:
        for weapon, count in mount.weapons.items():
            effect = layout.figures.weapons[weapon].about
            sheet.remark(f"{mount.key}: {count} x {words(weapon)}{effect and f' ({effect})'}.")


def _jump(sheet: Worksheet, layout: Layout) -> None:
    drive = max(layout.having("jump"), key=lambda drive: drive.row.jump, default=None)
    sheet.stat("jump", drive.row.jump if drive else 0)
    if drive is None:
        return
    fuel, needed = layout.total("fuel"), drive.row.fuel_per_jump
    if needed:
        sheet.stat("jumps", fuel // needed)
    if fuel < needed:
        sheet.warn(
            f"{drive.key} cannot jump: it burns {grouped(needed)} fuel storage a jump, and there"
            f" is {grouped(fuel)} aboard. Fit more fuel_storage."
        )
    share, generation = layout.figures.power.jump_percent / 100, layout.total("generates")
    sheet.stat("jump_power", generation * share)
    if share and not generation:
        sheet.warn(
            f"{drive.key} cannot jump: a jump takes {grouped(share * 100)}% of the power generated,"
            " and the ship has no power plant. Fit one, such as fusion_plant_small."
        )


def _power(sheet: Worksheet, layout: Layout) -> None:
    rules = layout.figures.power
    draw, generation = layout.total("power"), layout.total("generates")
    sheet.limit("power", generation)
    sheet.use("power", draw)
    state = "normal"
    if (shortfall := draw - generation) > 0:
        mild = shortfall <= rules.strained_margin
        state, effect = ("strained", rules.strained) if mild else ("overloaded", rules.overloaded)
        sheet.warn(
            f"Power is {state}: {grouped(draw)} drawn, {grouped(generation)} generated."
            f" {effect} Fit {grouped(shortfall)} more power, or have the engineer shut"
            " systems down (a significant action and a round each)."
        )
    sheet.stat("power_state", state)
    if stored := layout.total("stored_power"):
        sheet.stat("stored_power", stored)
        sheet.stat("recharge_hours", stored / rules.recharge_per_hour)


def _room(sheet: Worksheet, layout: Layout) -> None:
    sheet.stat("cargo_tons", layout.cargo_tons())
    if hidden := layout.hidden_tons():
        sheet.stat("hidden_cargo_tons", hidden)
    for name in _BERTHS:
        sheet.stat(name, int(layout.total(name)))
    for name in _BONUSES:
        if percent := layout.best(name):
            sheet.stat(name, percent)
