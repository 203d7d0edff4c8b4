"""Complexity, and the crew and maintenance that follow from it."""

from fractions import Fraction
from math import ceil

from keelbook.domain.amounts import Exact, nearest
from keelbook.domain.systems.modular.figures import Band, ModularFigures
from keelbook.domain.systems.modular.layout import Layout
from keelbook.domain.worksheet import Worksheet


def complexity(layout: Layout) -> int:
    return ceil(layout.count / layout.figures.complexity.modules_per_point)


def maintenance_percent(sheet: Worksheet, layout: Layout) -> Fraction:
    return (_band(sheet, layout) or layout.figures.upkeep).maintenance_percent


def rate_complexity(sheet: Worksheet, layout: Layout) -> None:
    sheet.stat("modules", layout.count)
    sheet.stat("complexity", complexity(layout))
    yearly = nearest(sheet.subtotal) * maintenance_percent(sheet, layout) / 100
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
    sheet.remark(rules.skeleton_penalty)
    if (beds := layout.total("beds")) < minimum:
        sheet.warn(
            f"There are beds for {beds} of a minimum crew of {minimum}."
            " Fit barracks or standard_quarters."
        )
