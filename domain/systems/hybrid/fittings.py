"""The bridge, avionics, quarters, hangars, grapples and carried craft."""

from bisect import bisect_left
from collections.abc import Iterable
from fractions import Fraction

from keelbook.domain.amounts import Exact, credits, grouped
from keelbook.domain.parts import LOST, CraftRef, Design, instances
from keelbook.domain.systems.hybrid.drives import JUMP, MANOEUVRE, Drives, laden_rating
from keelbook.domain.systems.hybrid.figures import HybridFigures
from keelbook.domain.systems.hybrid.hulls import SizedHull
from keelbook.domain.systems.hybrid.measures import (
    banded,
    best_available,
    many_named,
    occupy,
    tons_text,
    typeable,
    warn_if_early,
)
from keelbook.domain.worksheet import Worksheet

AVIONICS = "avionics"
BASIC, MILSPEC = "basic", "milspec"


def install(sheet: Worksheet, figures: HybridFigures, design: Design, hull: SizedHull) -> None:
    _bridge(sheet, figures, hull)
    _avionics(sheet, figures, design, hull)
    for name, row in figures.quarters.items():
        if name in design:
            count, cost = int(design[name]), row.cost
            occupy(
                sheet,
                name,
                many_named(count, name),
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


def _bridge(sheet: Worksheet, figures: HybridFigures, hull: SizedHull) -> None:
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


def _avionics(sheet: Worksheet, figures: HybridFigures, design: Design, hull: SizedHull) -> None:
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


def install_craft(
    sheet: Worksheet, figures: HybridFigures, design: Design, hull: SizedHull, drives: Drives
) -> None:
    hangar = Fraction(design.get("hangar", 0))
    grapples = {key: int(value) for key, value in instances(design, "grapple").items()}
    carried = {
        key: CraftRef.parse(text) for key, text in instances(design, "carried_craft").items()
    }
    if hangar:
        _hangar(sheet, figures, hangar)
    for key, holds in grapples.items():
        _grapple(sheet, figures, key, holds)
    for key, craft in carried.items():
        sheet.charge(
            key,
            f"Carried craft: {craft.name}",
            craft.price,
            rule="A carried craft adds its own price",
            arithmetic=f"{credits(craft.price)} when taken aboard",
            origin="house",
        )
    if grapples:
        _check_shape(sheet, figures, hull, len(grapples))
        _laden(sheet, figures, hull.tons + sum(grapples.values()), drives)
    if inboard := _ungrappled((craft.size for craft in carried.values()), grapples.values()):
        _check_hangar(sheet, figures, hangar, sum(inboard))


def _hangar(sheet: Worksheet, figures: HybridFigures, tons: Fraction) -> None:
    rate = figures.hangar.cost_per_ton
    rule, arithmetic = "A hangar is bought by the ton", f"{tons_text(tons)} x {credits(rate)}"
    occupy(sheet, "hangar", "Hangar", tons, tons * rate, rule=rule, arithmetic=arithmetic)
    sheet.stat("hangar", tons)


def _grapple(sheet: Worksheet, figures: HybridFigures, key: str, holds: int) -> None:
    percent, rate = figures.grapple.ship_percent, figures.grapple.cost_per_ton
    tons = holds * percent / 100
    occupy(
        sheet,
        key,
        f"Grapple for a {holds:,}-ton ship",
        tons,
        tons * rate,
        rule="A grapple is a share of the ship that it holds, priced by its own tons",
        arithmetic=f"{holds:,} tons x {grouped(percent)}% x {credits(rate)}",
    )


def _check_shape(sheet: Worksheet, figures: HybridFigures, hull: SizedHull, grapples: int) -> None:
    if not figures.configurations[hull.configuration].grapples:
        sheet.violate(
            "airframe_grapples",
            f"{hull.configuration} hulls take no grapples, and this has {grapples}:"
            " remove grapple=all, and carry craft in a hangar",
            excess=grapples,
        )


def _laden(sheet: Worksheet, figures: HybridFigures, tons: int, drives: Drives) -> None:
    """With every grapple full, the drives move a larger ship."""
    sheet.stat("laden_tons", tons)
    if JUMP in drives and drives[JUMP].rating:
        parsecs = laden_rating(figures, drives[JUMP], tons)
        percent = parsecs * figures.fuel.percent_per_parsec
        sheet.stat("laden_jump", parsecs)
        sheet.stat("laden_jump_fuel_tons", tons * percent / 100)
    if MANOEUVRE in drives and drives[MANOEUVRE].rating:
        sheet.stat("laden_thrust", laden_rating(figures, drives[MANOEUVRE], tons))


def _ungrappled(sizes: Iterable[Fraction], grapples: Iterable[int]) -> list[Fraction]:
    """The largest craft choose first, which leaves the fewest tons for the hangar."""
    free, left = sorted(grapples), []
    for size in sorted(sizes, reverse=True):
        if (smallest := bisect_left(free, size)) < len(free):
            del free[smallest]
        else:
            left.append(size)
    return left


def _check_hangar(
    sheet: Worksheet, figures: HybridFigures, hangar: Fraction, craft_tons: Exact
) -> None:
    needed = craft_tons * figures.hangar.craft_percent / 100
    if needed > hangar:
        sheet.violate(
            "craft_berths",
            f"carried craft are {tons_text(needed - hangar)} short of hangar space:"
            f" fit hangar={typeable(needed)}, or a grapple for each",
            excess=needed - hangar,
        )
