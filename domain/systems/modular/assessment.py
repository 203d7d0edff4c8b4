"""Assessing a design: its price, the rules that it must keep, its crew and its ratings.

Drawing too much power is a state, and breaks no rule.
"""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil

from keelbook.domain.amounts import Exact, credits, grouped, nearest
from keelbook.domain.damage import DamageRules, Rate, note_losses, points_lost
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Design, part_name
from keelbook.domain.parts.lots import craft_ship
from keelbook.domain.systems.modular.figures import (
    BERTHS,
    SHARED,
    Band,
    ModularFigures,
    ModuleFigure,
)
from keelbook.domain.systems.modular.layout import ArmedMount, Layout, Module
from keelbook.domain.values.formatting import capital, spoken
from keelbook.domain.values.names import words
from keelbook.domain.worksheet import Worksheet

_TERMS = (
    ("bulk", "Bulk production", "A run of like hulls is cheaper"),
    ("custom_design", "Custom design", "A one-off design is dearer"),
)


def write_bill(sheet: Worksheet, layout: Layout, design: Design) -> None:
    cost = layout.frame.cost
    sheet.charge(
        "frame",
        f"Scale {layout.frame_name} frame",
        cost,
        rule="A frame has a fixed price",
        arithmetic=f"1 x {credits(cost)}",
    )
    for module in layout.modules:
        _charge_module(sheet, layout.figures, module)
        if isinstance(module, ArmedMount):
            _charge_weapons(sheet, layout.figures, module)
    for key, label, rule in _TERMS:
        if key in design:
            sheet.multiply(key, label, layout.figures.multipliers[key], rule=rule)
    # These have prices of their own, which the terms do not move.
    for key, craft in layout.craft.items():
        sheet.charge(
            key,
            f"Carried craft: {craft.name}",
            craft.price,
            rule="A carried craft adds its own price",
            arithmetic=f"{credits(craft.price)} when taken aboard",
            origin="house",
        )
    for extra in layout.extras:
        sheet.charge_extra(extra)


def _charge_module(sheet: Worksheet, figures: ModularFigures, module: Module) -> None:
    slots, extra = module.row.slots, module.row.extra_cost
    rate = figures.rate(module.row)
    each = f"{grouped(slots)} {'slot' if slots <= 1 else 'slots'} x {credits(rate)}"
    rule = f"A module costs its slots at the {words(module.row.kind)} rate"
    if extra:
        each, rule = f"({each} + {credits(extra)})", f"{rule}, plus its listed extra"
    sheet.charge(
        module.key,
        capital(spoken(part_name(module.key))),
        module.count * (slots * rate + extra),
        rule=rule,
        arithmetic=f"{module.count:,} x {each}",
    )


def _charge_weapons(sheet: Worksheet, figures: ModularFigures, mount: ArmedMount) -> None:
    for weapon, count in mount.weapons.items():
        cost = figures.weapons[weapon].cost
        sheet.charge(
            mount.key,
            f"{capital(spoken(weapon))} in {spoken(mount.key)}",
            count * cost,
            rule="Each weapon in a mount is paid for",
            arithmetic=f"{count} x {credits(cost)}",
        )


def check(sheet: Worksheet, layout: Layout) -> None:
    _frame_limits(sheet, layout)
    if not layout.having("bridge"):
        sheet.violate("bridge_required", "the ship has no bridge: fit bridge_standard")
    if not layout.having("streamlines"):
        for scoop in layout.having("needs_streamlining"):
            sheet.violate(
                "streamlining_required",
                f"{scoop.key} needs a streamlined hull: fit streamlining, or remove {scoop.key}",
                excess=scoop.count,
                subject=scoop.key,
            )
    for mount in layout.mounts:
        _mount(sheet, layout, mount)
    _craft_bays(sheet, layout)


def _craft_bays(sheet: Worksheet, layout: Layout) -> None:
    if not (outside := list(layout.craft_without_a_bay())):
        return
    scale, rows = outside[0].size, sheet.pack.read(ModularFigures).modules
    suited = (name for name, row in rows.items() if row.room_for(scale))
    bay = min(suited, key=lambda name: rows[name].slots, default=None)
    mend = f"fit a {bay}, or carry fewer" if bay else "no bay takes that Scale, so take it out"
    sheet.violate(
        "craft_bays",
        f"there is no bay for {len(outside):,} carried craft, the largest of"
        f" Scale {grouped(scale)}: {mend}",
        excess=len(outside),
    )


def _frame_limits(sheet: Worksheet, layout: Layout) -> None:
    frame = f"a Scale {layout.frame_name} frame"
    used, slots = layout.slots(), layout.frame.slots
    if (over := used - slots) > 0:
        sheet.violate(
            "slots_exceeded",
            f"modules fill {grouped(used)} slots, {grouped(over)} over the {grouped(slots)} of"
            f" {frame}: remove modules, or build on a larger frame",
            excess=over,
        )
    thrust, most = layout.total("thrust"), layout.frame.max_thrust
    if (over := thrust - most) > 0:
        sheet.violate(
            "thrust_exceeded",
            f"thrust {thrust} is {over} over the {most} that {frame} bears: remove an M-drive,"
            " or fit a smaller one",
            excess=over,
        )
    added, most = layout.total("armour"), layout.figures.limits.added_armour
    if (over := added - most) > 0:
        sheet.violate(
            "armour_exceeded",
            f"modules add {added} armour, {over} over the {most} that a frame takes: remove"
            " armour, or fit a lighter grade",
            excess=over,
        )


def _mount(sheet: Worksheet, layout: Layout, mount: ArmedMount) -> None:
    weapons = mount.weapons
    if len(weapons) > 1:
        sheet.violate(
            "unlike_weapons",
            f"{mount.key} mixes {' and '.join(map(words, weapons))}, but a turret's weapons must"
            f" be alike: fit {mount.key}={next(iter(weapons))}",
            excess=len(weapons) - 1,
            subject=mount.key,
        )
    for weapon, count in weapons.items():
        row, spinal = layout.figures.weapons[weapon], mount.row.spinal
        if row.spinal_only and not spinal:
            sheet.violate(
                "spinal_mount_required",
                f"{mount.key} cannot fire a {words(weapon)}: remove it and fit"
                f" spinal_mount={weapon}",
                excess=count,
                subject=f"{mount.key}:{weapon}",
            )
        elif spinal and not (row.suits_spinal or row.spinal_only):
            sheet.warn(f"{mount.key} is built for a railgun or meson gun, not a {words(weapon)}.")


def complexity(layout: Layout) -> int:
    return ceil(layout.count / layout.figures.complexity.modules_per_point)


def maintenance_percent(sheet: Worksheet, layout: Layout) -> Fraction:
    return (_band(sheet, layout) or layout.figures.upkeep).maintenance_percent


def rate_complexity(sheet: Worksheet, layout: Layout) -> None:
    sheet.stat("modules", layout.count)
    sheet.stat("complexity", complexity(layout))
    # A ship of the book pays for its own maintenance, even while it is carried.
    things = sheet.standing.things
    ships = (c for key, c in layout.craft.items() if any(map(craft_ship, things.get(key, ()))))
    price = nearest(sheet.subtotal) - sum(craft.price for craft in ships)
    yearly = price * maintenance_percent(sheet, layout) / 100
    sheet.stat("maintenance_per_year", nearest(yearly))
    _crews(sheet, layout)


def _band(sheet: Worksheet, layout: Layout) -> Band | None:
    rating = complexity(layout)
    bands = layout.figures.complexity.bands
    # Only the band that applies is read through the sheet, so no other marks the result.
    unnoted = sheet.pack.read(ModularFigures).complexity.bands
    starts = {name: row["from"] for name, row in unnoted.items()}
    reached = sorted((name for name in starts if starts[name] <= rating), key=starts.__getitem__)
    return bands[reached[-1]] if reached else None


def _crews(sheet: Worksheet, layout: Layout) -> None:
    rules, saved = layout.figures.crew, layout.total("crew_saved")

    def automated(crew: Exact) -> int:
        return max(ceil(crew - saved), rules.fewest)

    minimum = automated(layout.frame.crew)
    sheet.stat("frame_crew", layout.frame.crew)
    sheet.stat("minimum_crew", minimum)
    sheet.stat("short_handed_crew", ceil(minimum * rules.short_handed_percent / 100))
    band = _band(sheet, layout)
    sheet.stat("optimal_crew", automated(layout.count / band.modules_per_optimal if band else 0))
    sheet.stat("skeleton_crew", automated(layout.count / band.modules_per_skeleton if band else 0))
    sheet.ruling(rules.skeleton_penalty)
    if (beds := layout.total("beds")) < minimum:
        sheet.warn(
            f"There are beds for {beds} of a minimum crew of {minimum}."
            " Fit barracks or standard_quarters."
        )


_BONUSES: tuple[ModuleFigure, ...] = ("life_support_saving_percent", "fare_bonus_percent")


def points(layout: Layout) -> dict[str, int]:
    """The Hull and Structure points that damage can take."""
    return {
        "hull": int(layout.frame.hull + layout.total("hull")),
        "structure": int(layout.frame.structure + layout.total("structure")),
    }


def rate(sheet: Worksheet, layout: Layout) -> None:
    sheet.limit("slots", layout.frame.slots)
    for key, slots in layout.slots_by_part().items():
        sheet.use("slots", slots, key)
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
    for berth in BERTHS:
        sheet.stat(berth, int(layout.total(berth)))
    if layout.craft:
        sheet.stat("carried_craft", len(layout.craft))
    for name in _BONUSES:
        if percent := layout.best(name):
            sheet.stat(name, percent)


class FramePoints(DamageRules):
    def points(self, pack: Pack, design: Design) -> Mapping[str, int]:
        return points(Layout(Worksheet(pack), design)) if "frame" in design else {}

    def repair_rate(self, sheet: Worksheet, design: Design, key: str) -> Rate | None:
        """Each point is an equal share of the bare frame."""
        if key not in self.points(sheet.pack, design):
            return None
        frame = Layout(sheet, design).frame
        return Rate(sheet.common.repair.credits * frame.cost / max(frame.hull + frame.structure, 1))
