"""Cargo, module slots and berths."""

import math

from keelbook.domain.amounts import grouped
from keelbook.domain.parts import extras
from keelbook.domain.systems.points.hull import Hull
from keelbook.domain.systems.points.stats import STATS
from keelbook.domain.values.names import words
from keelbook.domain.worksheet import Worksheet


def check(sheet: Worksheet, hull: Hull) -> None:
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
