"""The shipwright's search: each band of hull sizes, and within it the smallest hull that will do.

Hulls of one band share a row of the drive table, and each further ton costs more and holds more.
So drives are chosen once for a band, and its tons are found by bisection.
"""

import math
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import ClassVar

from keelbook.domain.amounts import Exact
from keelbook.domain.assessment import Assessment
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Design
from keelbook.domain.solver.brief import Brief, Search, explore, frontier, with_part, without
from keelbook.domain.solver.demands import Span, number
from keelbook.domain.systems.hybrid.drives import (
    JUMP,
    KINDS,
    MANOEUVRE,
    PLANT,
    REFINERY,
    TANKS,
    ZERO,
    rating_of,
)
from keelbook.domain.systems.hybrid.figures import HybridFigures
from keelbook.domain.systems.hybrid.hulls import UNSTREAMLINED
from keelbook.domain.systems.hybrid.measures import ListedSize, listed_size, listed_sizes, typeable

_STAT_OF = {JUMP: "jump", MANOEUVRE: "thrust", PLANT: PLANT, REFINERY: REFINERY}


class HybridSearch(Search):
    stats = (*_STAT_OF.values(), "cargo_tons", TANKS, "endurance_weeks", "fuel_scoops")
    yes_or_no = ("fuel_scoops",)
    aliases: ClassVar[Mapping[str, str]] = {"cargo": "cargo_tons", **_STAT_OF}
    headline = ("hull_tons", "tl", "jump", "thrust", "armour", "cargo_tons", "crew")
    kept = tuple(_STAT_OF.values())
    kept_if_free = ("endurance_weeks",)
    on_request = ("tl",)

    def designs(self, brief: Brief) -> Iterator[Design]:
        figures = brief.trials.pack.read(HybridFigures)
        shapes = list(_shapes(brief, figures, without(brief.base, (*KINDS, TANKS))))
        for band in _bands(brief, figures):
            size = listed_size(figures, band[0])
            steps = [partial(_drive, figures, size, kind) for kind in KINDS]
            for shape in shapes:
                hull = with_part(shape, "hull_tons", band[0])
                for driven in explore(brief, hull, steps, partial(_promising, brief, band)):
                    yield from _smallest(brief, band, driven)

    def shortfalls(self, pack: Pack, design: Design, of: Assessment) -> Mapping[str, Exact]:
        figures = pack.read(HybridFigures)
        people = number(of.stats, "crew") + number(of.stats, "passengers")
        rooms = math.ceil(people / figures.quarters["stateroom"].sleeps)
        lived_in = int(design["hull_tons"]) >= figures.bridge.from_hull_tons
        return {
            "power": int(PLANT not in design),
            "quarters": max(rooms - int(design.get("stateroom", 0)), 0) if lived_in else 0,
        }


def _bands(brief: Brief, figures: HybridFigures) -> Iterator[range]:
    span = brief.span("hull_tons") & Span(brief.span("cargo_tons").least)
    if brief.is_settled("hull_tons"):
        tons = int(brief.trials.aboard["hull_tons"])
        span &= Span(tons, tons)
    sizes = [size.tons for size in listed_sizes(figures)]
    starts = {math.ceil(sizes[0]), *(math.floor(tons) + 1 for tons in sizes)}
    # The bridge comes all at once, so the first hull to have one starts a band.
    bridged = math.ceil(figures.bridge.from_hull_tons)
    starts |= {bridged} if sizes[0] < bridged <= sizes[-1] else set()
    for start, stop in pairwise(sorted(starts)):
        within = span & Span(start, stop - 1)
        if band := range(math.ceil(within.least), math.floor(within.high or 0) + 1):
            yield band


def _shapes(brief: Brief, figures: HybridFigures, design: Design) -> Iterator[Design]:
    table, span = figures.configurations, brief.span("fuel_scoops")
    grappling = any(key.startswith("grapple#") for key in design)
    able = [
        name
        for name, row in table.items()
        if int(row.scoops) in span and (row.grapples or not grappling)
    ]
    fresh = frontier(able, lambda name: (table[name].cost, table[name].tons))
    for hull in brief.trying(design, "planetoid", ("yes", "no")):
        rock = "planetoid" in hull
        options = [name for name in able if name == UNSTREAMLINED] if rock else fresh
        for shaped in brief.trying(hull, "configuration", options):
            if not (rock and "configuration" in shaped and brief.trials.is_new):
                yield shaped


def _drive(
    figures: HybridFigures, size: ListedSize, kind: str, brief: Brief, design: Design
) -> Iterator[Design]:
    table, span = figures.drives[kind], brief.span(_STAT_OF[kind])

    def rated(letter: str | None) -> int:
        return rating_of(figures, letter, size) if letter else 0

    def suits(letter: str | None) -> bool:
        crawls = kind == MANOEUVRE and letter == ZERO
        return (figures.zero_rated.thrust if crawls else rated(letter)) in span

    def burdens(letter: str) -> tuple[Exact, ...]:
        # A higher rating burns more fuel, and needs a larger plant.
        thirst = rated(letter) if kind in (JUMP, MANOEUVRE) else 0
        return table[letter].cost, table[letter].tons, thirst

    if kind == PLANT and figures.power.must_match_drives:
        load = max(rated(design.get(drive)) for drive in (JUMP, MANOEUVRE))
        span &= Span(load - brief.trials.leeway("power_plant"))
    fresh: list[str | None] = [None] if brief.may_lack(kind, _STAT_OF[kind]) else []
    # Nothing but a plant is of any use unasked.
    if not fresh or kind == PLANT:
        letters = (letter for letter in table if rated(letter) and suits(letter))
        crawling = [] if kind == JUMP and span.high is not None else [ZERO]
        fresh += [*crawling, *frontier(letters, burdens)]
    return brief.trying(design, kind, fresh, suits)


def _promising(brief: Brief, band: range, design: Design) -> bool:
    largest = with_part(design, "hull_tons", band[-1])
    return brief.may_afford(design) and _has_room(brief, largest)


def _has_room(brief: Brief, design: Design) -> bool:
    trials = brief.trials
    enough = trials.stat(design, "cargo_tons") >= brief.span("cargo_tons").least
    return enough and not trials.breaks(design, "tonnage", "emplacement_limit")


def _has_room_at(brief: Brief, design: Design, tons: int) -> bool:
    return _has_room(brief, _sized(brief, design, tons))


def _smallest(brief: Brief, band: range, design: Design) -> Iterator[Design]:
    """A larger hull needs more crew, whose staterooms may need a larger hull again."""
    trials = brief.trials
    if brief.lacking(design, "power") or trials.breaks(design, "power_plant"):
        return
    if short := trials.excess(design, "craft_berths"):
        design = with_part(design, "hangar", typeable(Fraction(design.get("hangar", 0)) + short))
    while brief.affords(design) and _has_room_at(brief, design, band[-1]):
        band = band[bisect_left(band, True, key=partial(_has_room_at, brief, design)) :]
        found = _with_spare_room_as_tanks(brief, _sized(brief, design, band[0]))
        if not brief.lacking(found, "quarters"):
            yield found
            return
        # Half at a time, since rooms taken from the hold may save a cargo handler.
        rooms = int(design.get("stateroom", 0)) + max(brief.lacking(found, "quarters") // 2, 1)
        design = {**design, "stateroom": str(rooms), "hull_tons": str(band[0])}


def _sized(brief: Brief, design: Design, tons: int) -> Design:
    """The design in a hull of that size. Its tanks are left to size themselves if they can."""
    trials, sized = brief.trials, with_part(design, "hull_tons", tons)
    jump, plant = (trials.stat(sized, f"{use}_fuel_tons") for use in ("jump", "plant"))
    loads = (
        brief.span("endurance_weeks").least / trials.pack.read(HybridFigures).fuel.full_power_weeks
    )
    present = brief.span(TANKS).nearest(Fraction(brief.base.get(TANKS, 0)))
    wanted = max(present, jump + plant * loads)
    if wanted <= jump + plant and TANKS not in brief.base:
        return sized
    return with_part(sized, TANKS, typeable(max(wanted, jump + plant - trials.leeway("fuel"))))


def _with_spare_room_as_tanks(brief: Brief, design: Design) -> Design:
    """Cargo is what is left, so a limit on it is met with larger tanks."""
    trials, high = brief.trials, brief.span("cargo_tons").high
    if high is None or (spare := trials.stat(design, "cargo_tons") - high) <= 0:
        return design
    return with_part(design, TANKS, typeable(trials.stat(design, TANKS) + spare))


SEARCH = HybridSearch()
