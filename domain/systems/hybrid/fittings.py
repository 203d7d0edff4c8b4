"""The bridge, avionics and quarters."""

from fractions import Fraction

from keelbook.domain.amounts import credits, grouped
from keelbook.domain.parts import LOST, Design
from keelbook.domain.systems.hybrid.figures import HybridFigures
from keelbook.domain.systems.hybrid.hulls import Hull
from keelbook.domain.systems.hybrid.scaling import banded
from keelbook.domain.systems.hybrid.tech_levels import best_available, warn_if_early
from keelbook.domain.systems.hybrid.tonnage import occupy
from keelbook.domain.systems.hybrid.wording import counted
from keelbook.domain.worksheet import Worksheet

AVIONICS = "avionics"
BASIC, MILSPEC = "basic", "milspec"


def install(sheet: Worksheet, figures: HybridFigures, design: Design, hull: Hull) -> None:
    _bridge(sheet, figures, hull)
    _avionics(sheet, figures, design, hull)
    for name, row in figures.quarters.items():
        if name in design:
            count, cost = int(design[name]), row.cost
            occupy(
                sheet,
                name,
                counted(count, name),
                count * row.tons,
                count * cost,
                rule="Quarters are bought by the unit",
                arithmetic=f"{count:,} x {credits(cost)}",
            )


def has_bridge(figures: HybridFigures, hull_tons: int) -> bool:
    return hull_tons >= figures.bridge.from_hull_tons


def range_multiplier(figures: HybridFigures, design: Design) -> int:
    milspec = design.get(AVIONICS) == MILSPEC
    return figures.sensors.milspec_range_multiplier if milspec else 1


def _bridge(sheet: Worksheet, figures: HybridFigures, hull: Hull) -> None:
    bridge, tons = figures.bridge, Fraction(0)
    if has_bridge(figures, hull.tons):
        tons = max(hull.percent(bridge.hull_percent), bridge.minimum_tons)
        hundreds, cost = Fraction(hull.tons, 100), bridge.cost_per_100_tons
        occupy(
            sheet,
            "",
            "Bridge",
            tons,
            hundreds * cost,
            rule="A bridge is a share of the hull, with a least size; small craft need none",
            arithmetic=f"{grouped(hundreds)} (hundreds of tons) x {credits(cost)}",
        )
    sheet.stat("bridge_tons", tons)


def _avionics(sheet: Worksheet, figures: HybridFigures, design: Design, hull: Hull) -> None:
    package = design.get(AVIONICS, BASIC)
    if package == MILSPEC:
        row = figures.milspec[best_available(figures.milspec, hull.tl)]
        occupy(
            sheet,
            AVIONICS,
            "Milspec avionics",
            row.tons,
            row.cost,
            rule="Milspec avionics are the best of the ship's tech level",
            arithmetic=f"{credits(row.cost)} at TL{hull.tl}",
        )
        warn_if_early(sheet, "A milspec package", row, hull.tl)
    sheet.stat("avionics", package)
    if package == LOST:
        sheet.warn(f"There are no working sensors, controls or comms: fit {AVIONICS}={BASIC}.")
        rating, qsds = 0, LOST
    else:
        rating = hull.tl * banded(figures.size_classes, hull.tons)
        qsds = f"best at TL{hull.tl}" if package == MILSPEC else figures.sensors.basic_qsds
    sheet.stat("sensor_rating", rating)
    sheet.stat("qsds_sensors", qsds)
    sheet.stat("weapon_range_multiplier", range_multiplier(figures, design))
