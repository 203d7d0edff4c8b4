"""What a hull's points give it: sensors, AI core, weapons, interior and the stat block."""

import math
from collections import Counter
from collections.abc import Mapping

from keelbook.domain.amounts import grouped
from keelbook.domain.damage import DamageRules, note_losses, points_lost
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Design, extras, instances
from keelbook.domain.parts.kinds import LOST
from keelbook.domain.systems.points.hull import STATS, TIERS, Hull
from keelbook.domain.systems.points.values import SEALED
from keelbook.domain.values.names import words
from keelbook.domain.worksheet import Worksheet

GRADED = {"sensors": "sensors", "ai_core": "AI core"}
"""Each part, and what a sentence calls it."""


def ladder(hull: Hull, part: str) -> list[str]:
    """The grades, worst first, starting from no working one."""
    figures = hull.unrecorded_figures
    if part == "ai_core":
        return [LOST, *figures.ai_cores]
    return [LOST, *sorted(figures.sensors, key=lambda grade: figures.sensors[grade].points)]


def steps_above(hull: Hull, part: str, grade: str, tier: str) -> int:
    """How far a grade is above a tier's standard; negative if below."""
    grades = ladder(hull, part)
    return grades.index(grade) - grades.index(hull.standard(part, tier))


def core_steps(hull: Hull) -> int:
    """The same for the AI core aboard. A lost one saves no more than the lowest grade."""
    grade = hull.grade("ai_core")
    priced = ladder(hull, "ai_core")[1] if grade == LOST else grade
    return steps_above(hull, "ai_core", priced, hull.tier)


def core_on_sale(hull: Hull) -> str:
    """The AI core aboard, or the best that a yard would sell this hull if it is above that."""
    cores, most = ladder(hull, "ai_core"), max(map(int, hull.figures.ai_core_upgrade))
    best = cores.index(hull.standard("ai_core", hull.tier)) + most
    return cores[min(cores.index(hull.grade("ai_core")), best)]


def yard_points(hull: Hull, part: str, grade: str, tier: str) -> int:
    """What a grade costs on a new hull of `tier`."""
    if steps_above(hull.unrecorded, part, grade, tier) <= 0:
        return 0
    if part == "sensors":
        sensors, standard = hull.unrecorded_figures.sensors, hull.unrecorded.standard(part, tier)
        better = sensors[grade].points > sensors[standard].points
        return hull.figures.sensors[grade].points if better else 0
    upgrade, steps = hull.figures.ai_core_upgrade, steps_above(hull, part, grade, tier)
    # Past the end of the table, the climb starts again.
    most = max(map(int, upgrade))
    return sum(upgrade[min(left, most)] for left in range(steps, 0, -most))


def open_mounts(hull: Hull) -> dict[str, int]:
    """The hardpoint points of each mount that is not sealed, largest first."""
    mounts = instances(hull.design, "mount")
    return _by_size(hull, {key: value for key, value in mounts.items() if SEALED not in value})


def unmounted_weapons(hull: Hull) -> list[str]:
    """The weapons left over once each, largest first, has the smallest mount that will take it."""
    free = sorted(open_mounts(hull).values())
    left_over = []
    for key, size in _by_size(hull, instances(hull.design, "weapon")).items():
        if (mount := next((points for points in free if points >= size), None)) is None:
            left_over.append(key)
        else:
            free.remove(mount)
    return left_over


def check_armament(sheet: Worksheet, hull: Hull) -> None:
    _check_mounts(sheet, hull)
    for size, count in _tally(hull, unmounted_weapons(hull)).items():
        sheet.violate(
            "weapon_mount",
            f"no open mount is free for {count} {size} weapon{'s' * (count > 1)}:"
            f" fit mount={count}x{size}, or remove weapon={count}x{size}",
            excess=count,
            subject=size,
        )
    if screen := hull.design.get("screen"):
        draw = hull.figures.screens[screen].power
        spare = hull.value(STATS["power_capacity"]) - draw
        sheet.stat("screen_power", draw)
        sheet.stat("power_with_screen", spare)
        if spare < 0:
            sheet.warn(f"The screen draws {-spare} more Power than the reactor can supply.")


def _check_mounts(sheet: Worksheet, hull: Hull) -> None:
    mounts, usable = instances(hull.design, "mount"), open_mounts(hull)
    used, bought = sum(usable.values()), hull.value(STATS["hardpoints"])
    sheet.stat("hardpoints_used", used)
    sealed = [key for key in mounts if key not in usable]
    for stat, keys in (("mounts", list(usable)), ("sealed_mounts", sealed)):
        if keys:
            sheet.stat(stat, ", ".join(f"{n} {size}" for size, n in _tally(hull, keys).items()))
    if used > bought:
        sheet.violate(
            "mount_capacity",
            f"the mounts take {used} hardpoint points, {used - bought} more than the hull has:"
            f" fit hardpoints={used}, or remove a mount",
            excess=used - bought,
        )
    for size, count in _tally(hull, list(mounts)).items():
        least = hull.figures.mounts[size].minimum_scale
        if least > hull.scale:
            sheet.violate(
                "mount_scale",
                f"a {size} mount needs Scale {least}, and the hull is Scale {hull.scale}:"
                f" remove mount={count}x{size}",
                excess=count * (least - hull.scale),
                subject=size,
            )


def _size(value: str) -> str:
    return value.partition(":")[0]


def _tally(hull: Hull, keys: list[str]) -> Counter[str]:
    return Counter(_size(hull.design[key]) for key in keys)


def _by_size(hull: Hull, aboard: Design) -> dict[str, int]:
    table = hull.figures.mounts
    points = {key: table[_size(value)].hardpoints for key, value in aboard.items()}
    return dict(sorted(points.items(), key=lambda item: -item[1]))


def check_interior(sheet: Worksheet, hull: Hull) -> None:
    blocks = hull.value(STATS["cargo"])
    sheet.stat("cargo_tons", blocks and blocks * hull.scale_row.cargo_block)
    _check_modules(sheet, hull)
    _check_berths(sheet, hull)


def _check_modules(sheet: Worksheet, hull: Hull) -> None:
    slots = hull.value(STATS["module_slots"])
    sheet.limit("slots", slots)
    for _, count, row in hull.counted(hull.figures.modules):
        sheet.use("slots", count * row.slots)
    for extra in extras(sheet.pack, hull.design):
        sheet.use("slots", extra.size)
    used = sheet.used("slots")
    sheet.stat("open_slots", max(slots - used, 0))
    sheet.stat("slot_grade", hull.tier_row.slot_grade)
    if used > slots:
        sheet.violate(
            "module_slots",
            f"the modules need {grouped(used)} of the hull's {slots:,} slots,"
            f" {grouped(used - slots)} too many: fit module_slots={math.ceil(used)}",
            excess=used - slots,
        )
    if slots:
        _compare_with_guideline(sheet, hull, slots)


def _compare_with_guideline(sheet: Worksheet, hull: Hull, slots: int) -> None:
    fewest, most = hull.scale_row.fewest_slots, hull.scale_row.most_slots
    if fewest <= slots <= most:
        return
    warning = (
        f"Scale {hull.scale} hulls usually have {fewest} to {most} module slots, not {slots:,}."
    )
    cost = hull.cost_table(STATS["module_slots"])["module_slots"]
    if slots > most and cost < hull.figures.costs["module_slots"]:
        warning += f" The {words(hull.builder).title()} discount on slots may explain it."
    sheet.warn(warning)


def _check_berths(sheet: Worksheet, hull: Hull) -> None:
    blocks, berths = hull.value(STATS["berths"]), hull.counted(hull.figures.berths)
    people = sum(count for _, count, _ in berths)
    aboard = people + int(hull.design.get("crew", 0))
    if aboard > (complement := int(hull.design.get("complement", aboard))):
        sheet.warn(f"There are beds for {aboard:,}, but life support for only {complement:,}.")
    if not blocks and not berths:
        return
    block = hull.scale_row.cargo_block
    used = sum(count * row.slots for _, count, row in berths)
    standard = "yes" if hull.tier_row.hot_berthing else "no"
    if hull.design.get("hot_berthing", standard) == "yes":
        used *= hull.figures.berthing.hot_space_percent / 100
    slots = blocks * block
    sheet.stat("berth_slots", slots)
    sheet.stat("berth_slots_used", used)
    sheet.stat("passengers", people)
    if used > slots:
        sheet.violate(
            "berth_slots",
            f"the berths need {grouped(used)} of the hull's {slots:,} berth slots,"
            f" {grouped(used - slots)} too many: fit berths={-(-used // block)}",
            excess=used - slots,
        )


def points(hull: Hull) -> dict[str, int]:
    """The Hull Points and System Points that damage can take."""
    return {name: hull.value(STATS[name]) for name in ("hull_points", "system_points")}


def write_stats(sheet: Worksheet, hull: Hull) -> None:
    sheet.stat("scale", hull.scale)
    sheet.stat("tier", hull.tier)
    if hull.is_demoted:
        sheet.stat("stripped_to", hull.held_tier)
    sheet.stat("builder", hull.builder)
    sheet.stat("availability", hull.figures.tiers[hull.held_tier].availability)
    for name, stat in STATS.items():
        sheet.stat(name, hull.value(stat))
    whole = points(hull)
    for name, most in whole.items():
        sheet.stat(name, most - points_lost(sheet.standing, name, most))
    note_losses(sheet, whole)
    _write_core_systems(sheet, hull)


def check_stats(sheet: Worksheet, hull: Hull) -> None:
    if "scale" not in hull.design:
        sheet.violate("scale_missing", f"the hull has no Scale: fit scale={hull.scale} or larger")
    for name, stat in STATS.items():
        # A change of Scale or tier at the yard can lift the baseline past a value set earlier.
        if (short := hull.value(stat) - int(hull.design.get(name, hull.value(stat)))) > 0:
            sheet.violate(
                "below_baseline",
                f"{words(name)} {hull.design[name]} is {short:,} below this hull's free"
                f" {hull.baseline(stat):,}: remove {name}",
                excess=short,
                subject=name,
            )
    for part, noun in GRADED.items():
        if hull.design.get(part) == LOST:
            standard = hull.unrecorded.standard(part, hull.held_tier)
            sheet.warn(f"The ship has no working {noun}: fit {part}={standard} or another grade.")
    heat, most = STATS["heat_dissipation"], hull.figures.upgrades.most_heat_steps
    if (excess := hull.value(heat) - hull.baseline(heat) - most) > 0:
        sheet.violate(
            "heat_steps",
            f"heat dissipation is {most + excess:,} steps above its baseline, and the hull has"
            f" radiator area for {most}: fit heat_dissipation={hull.baseline(heat) + most}",
            excess=excess,
        )
    if hull.figures.builders[hull.builder].thermal_drawback:
        builder = words(hull.builder).title()
        sheet.remark(f"{builder}'s thermal drawback applies when Heat outruns Heat Dissipation.")
    most = max(map(int, hull.figures.ai_core_upgrade))
    if (excess := core_steps(hull) - most) > 0:
        sheet.violate(
            "ai_core_steps",
            f"the AI core is {most + excess} grades above the {hull.tier} standard,"
            f" and {most} is the most on sale: fit ai_core={core_on_sale(hull)}",
            excess=excess,
        )


def _write_core_systems(sheet: Worksheet, hull: Hull) -> None:
    sensors, core = hull.grade("sensors"), hull.grade("ai_core")
    sheet.stat("sensors", sensors)
    if sensors == LOST:
        sheet.stat("sensor_range", LOST)
    elif sensors != hull.figures.tiers[TIERS[0]].sensors:
        sheet.stat("sensor_range", hull.figures.sensors[sensors].range)
    sheet.stat("ai_core", core)
    sheet.stat("ai_channels", 0 if core == LOST else hull.figures.ai_cores[core].channels)
    for name in hull.figures.components:
        if hull.has_component(name):
            sheet.stat(name, "yes")
    # Last, since a figure read after the final stat would be put down to the bill's first line.
    for name in hull.figures.optional_systems:
        sheet.stat(name, hull.design.get(name, "no"))


class HullAndSystemPoints(DamageRules):
    def points(self, pack: Pack, design: Design) -> Mapping[str, int]:
        return points(Hull.of(pack, design))
