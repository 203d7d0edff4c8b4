"""Complexity, and the crew and maintenance that follow from it."""

from fractions import Fraction
from math import ceil

from keelbook.domain.amounts import nearest
from keelbook.domain.packs import Table
from keelbook.domain.systems.modular.layout import Layout
from keelbook.domain.worksheet import Worksheet


def complexity(sheet: Worksheet, layout: Layout) -> int:
    return ceil(layout.count / sheet.figures["complexity"].number("modules_per_point"))


def maintenance_percent(sheet: Worksheet, layout: Layout) -> Fraction:
    return (_band(sheet, layout) or sheet.figures["upkeep"]).number("maintenance_percent")


def rate_complexity(sheet: Worksheet, layout: Layout) -> None:
    sheet.stat("modules", layout.count)
    sheet.stat("complexity", complexity(sheet, layout))
    yearly = nearest(sheet.subtotal) * maintenance_percent(sheet, layout) / 100
    sheet.stat("maintenance_per_year", nearest(yearly))
    _crews(sheet, layout)


def _band(sheet: Worksheet, layout: Layout) -> Table | None:
    rating = complexity(sheet, layout)
    bands = sheet.figures["complexity"]["bands"]
    # Only the band that applies is read through the sheet, so no other marks the result.
    starts = {name: row.whole("from") for name, row in sheet.pack["complexity"]["bands"].rows()}
    reached = sorted((name for name in starts if starts[name] <= rating), key=starts.__getitem__)
    return bands[reached[-1]] if reached else None


def _crews(sheet: Worksheet, layout: Layout) -> None:
    rules, saved = sheet.figures["crew"], layout.total("crew_saved")

    def automated(crew: Fraction) -> int:
        return max(ceil(crew - saved), rules.whole("fewest"))

    minimum = automated(layout.frame.number("crew"))
    sheet.stat("frame_crew", layout.frame.whole("crew"))
    sheet.stat("minimum_crew", minimum)
    sheet.stat("short_handed_crew", ceil(minimum * rules.number("short_handed_percent") / 100))
    band = _band(sheet, layout)
    for kind in ("optimal", "skeleton"):
        hands = layout.count / band.number(f"modules_per_{kind}") if band else Fraction(0)
        sheet.stat(f"{kind}_crew", automated(hands))
    sheet.remark(rules.text("skeleton_penalty"))
    if (beds := layout.total("staterooms") + layout.total("bunks")) < minimum:
        sheet.warn(
            f"There are beds for {beds} of a minimum crew of {minimum}."
            " Fit barracks or standard_quarters."
        )
