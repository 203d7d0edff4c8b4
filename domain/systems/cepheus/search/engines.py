"""The shipwright's choice of drives, power plant and tanks."""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache, partial

from keelbook.domain.amounts import Exact, plain
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Design
from keelbook.domain.solver.brief import Brief
from keelbook.domain.solver.designs import frontier, with_part
from keelbook.domain.systems.cepheus import fuel
from keelbook.domain.systems.cepheus.engineering import (
    ENGINES,
    drive_row,
    drive_type,
    letters,
    portal_tons,
    rating,
)
from keelbook.domain.systems.cepheus.vessel import Vessel
from keelbook.domain.worksheet import Worksheet


def vessel_of(brief: Brief, design: Design) -> Vessel:
    return Vessel(Worksheet(brief.trials.pack), design)


def drive(engine: str, stat: str, brief: Brief, design: Design) -> Iterator[Design]:
    vessel, span = vessel_of(brief, design), brief.span(stat)
    ratings = _ratings(brief.trials.pack, vessel.tons)
    order = list(ratings)
    rated = [letter for letter in order if ratings[letter] and ratings[letter] in span]
    if engine == "jump_drive":
        rated = [letter for letter in rated if _can_jump(vessel, letter)]
    # A later letter needs a larger plant, and a higher jump more fuel.
    worthwhile = frontier(
        rated, lambda each: (*_burdens(vessel, engine, each), order.index(each), ratings[each])
    )
    fresh = [None, *worthwhile] if brief.may_lack(engine, stat) else [*worthwhile]
    return brief.trying(design, engine, fresh, lambda each: ratings.get(each or "", 0) in span)


def plant(brief: Brief, design: Design) -> Iterator[Design]:
    vessel = vessel_of(brief, design)
    order = letters(vessel)
    loads = [order.index(design[engine]) for engine in ENGINES if design.get(engine) in order]
    first = max(loads, default=0) - int(brief.trials.leeway("plant_below_drive"))

    def works(letter: str | None) -> bool:
        fitted = with_part(design, "power_plant", letter)
        return not brief.trials.breaks(fitted, "plant_below_drive", "energy_weapons", "no_drive")

    if not brief.trials.breaks(design, "no_drive", "drive_rating"):
        fresh = frontier(order[max(first, 0) :], partial(_burdens, vessel, "power_plant"), works)
        yield from brief.trying(design, "power_plant", fresh, works)


def tanks(brief: Brief, design: Design) -> Iterator[Design]:
    """Tanks for the jumps and weeks demanded: at least one jump at the drive's full range."""
    burn, least = fuel.endurance(vessel_of(brief, design)), brief.span("fuel_tons").least
    jumps = max(math.ceil(brief.span("jumps").least), int(brief.tolerance("jump") == 0))
    legal = burn.plant_minimum + burn.shortest_jump - brief.trials.leeway("fuel")
    tons = max(least, legal, burn.plant_minimum + jumps * burn.longest_jump if jumps else 0)
    if weeks := math.ceil(brief.span("fuel_weeks").least):
        # The sheet counts as many jumps as it can first, and the weeks from what is left.
        counted = (tons - burn.plant_minimum) // burn.longest_jump if burn.longest_jump else 0
        tons = max(tons, counted * burn.longest_jump + weeks * burn.per_week)
    yield _with_tanks(design, tons)


def with_spare_room_as_tanks(brief: Brief, design: Design) -> Design:
    """Cargo is what is left, so a limit on it is met with larger tanks."""
    high = brief.span("cargo_tons").high
    if high is None or (spare := brief.trials.stat(design, "cargo_tons") - high) <= 0:
        return design
    return _with_tanks(design, Fraction(design.get("fuel_tons", 0)) + spare)


def _with_tanks(design: Design, tons: Exact) -> Design:
    return with_part(design, "fuel_tons", plain(fuel.buyable(tons)) if tons else None)


@lru_cache(maxsize=128)
def _ratings(pack: Pack, hull_tons: int) -> Mapping[str, int]:
    vessel = Vessel(Worksheet(pack), {"hull_tons": str(hull_tons)})
    return {letter: rating(vessel, letter) for letter in letters(vessel)}


def _burdens(vessel: Vessel, engine: str, letter: str) -> tuple[Exact, Exact]:
    row = drive_row(vessel, letter)
    return row.cost(engine), row.tons(engine)


def _can_jump(vessel: Vessel, letter: str) -> bool:
    if drive_type(vessel).needs_portal and not vessel.small:
        return portal_tons(vessel, letter) >= vessel.tons
    return not vessel.small
