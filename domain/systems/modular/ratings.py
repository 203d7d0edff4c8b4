"""What a ship can do: its fighting ratings, range, power and room."""

from keelbook.domain.amounts import grouped
from keelbook.domain.names import words
from keelbook.domain.systems.modular.layout import Layout
from keelbook.domain.worksheet import Worksheet


def rate(sheet: Worksheet, layout: Layout) -> None:
    sheet.limit("slots", layout.frame.number("slots"))
    sheet.use("slots", layout.slots())
    sheet.stat("frame", layout.frame_name)
    sheet.stat("scale", layout.frame.whole("scale"))
    for name in ("hull", "structure", "armour"):
        sheet.stat(name, layout.frame.whole(name) + int(layout.total(name)))
    sheet.stat("thrust", int(layout.total("thrust")))
    sheet.stat("max_thrust", layout.frame.whole("max_thrust"))
    _jump(sheet, layout)
    _power(sheet, layout)
    _room(sheet, layout)
    for mount in layout.mounts:
        for weapon, count in mount.weapons.items():
            effect = sheet.figures["weapons"][weapon].caption()
            sheet.remark(f"{mount.key}: {count} x {words(weapon)}{effect and f' ({effect})'}.")


def _jump(sheet: Worksheet, layout: Layout) -> None:
    drive = max(layout.having("jump"), key=lambda drive: drive.row.whole("jump"), default=None)
    sheet.stat("jump", drive.row.whole("jump") if drive else 0)
    if drive is None:
        return
    fuel, needed = layout.total("fuel"), drive.row.number("fuel_per_jump", 0)
    if needed:
        sheet.stat("jumps", fuel // needed)
    if fuel < needed:
        sheet.warn(
            f"{drive.key} cannot jump: it burns {grouped(needed)} fuel storage a jump, and there"
            f" is {grouped(fuel)} aboard. Fit more fuel_storage."
        )
    share = sheet.figures["power"].number("jump_percent") / 100
    sheet.stat("jump_power", layout.total("generates") * share)


def _power(sheet: Worksheet, layout: Layout) -> None:
    rules = sheet.figures["power"]
    draw, generation = layout.total("power"), layout.total("generates")
    sheet.limit("power", generation)
    sheet.use("power", draw)
    state = "normal"
    if (shortfall := draw - generation) > 0:
        state = "strained" if shortfall <= rules.number("strained_margin") else "overloaded"
        sheet.warn(
            f"Power is {state}: {grouped(draw)} drawn, {grouped(generation)} generated."
            f" {rules.text(state)} Fit {grouped(shortfall)} more power, or have the engineer shut"
            " systems down (a significant action and a round each)."
        )
    sheet.stat("power_state", state)
    if stored := layout.total("stored_power"):
        sheet.stat("stored_power", stored)
        sheet.stat("recharge_hours", stored / rules.number("recharge_per_hour"))


def _room(sheet: Worksheet, layout: Layout) -> None:
    sheet.stat("cargo_tons", layout.cargo_tons())
    if hidden := layout.hidden_tons():
        sheet.stat("hidden_cargo_tons", hidden)
    for name in ("staterooms", "bunks", "low_berths"):
        sheet.stat(name, int(layout.total(name)))
    for name in ("life_support_saving_percent", "fare_bonus_percent"):
        if percent := layout.best(name):
            sheet.stat(name, percent)
