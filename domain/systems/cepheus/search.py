"""The shipwright's search: each hull in turn, taken through the design sequence.

A design's undecided parts are absent, so its hold can only shrink and the least that it could cost
can only rise. That is what lets a hull or drive be given up early.
"""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache, partial
from typing import ClassVar

from keelbook.domain.amounts import Exact, plain
from keelbook.domain.assessment import Assessment
from keelbook.domain.packs import Pack, Rows
from keelbook.domain.parts import LOST, Design
from keelbook.domain.parts.kinds import unused_key
from keelbook.domain.solver.brief import Brief, Search, explore, frontier, with_part, without
from keelbook.domain.solver.demands import number
from keelbook.domain.systems.cepheus import engineering
from keelbook.domain.systems.cepheus.crew import staterooms_needed
from keelbook.domain.systems.cepheus.engineering import (
    ENGINES,
    drive_row,
    drive_type,
    letters,
    portal_tons,
    rating,
)
from keelbook.domain.systems.cepheus.figures import figures_of
from keelbook.domain.systems.cepheus.vessel import DEFAULTS, CepheusVessel, Row
from keelbook.domain.worksheet import Worksheet

__all__ = ["SEARCH"]


def vessel_of(brief: Brief, design: Design) -> CepheusVessel:
    return CepheusVessel(Worksheet(brief.trials.pack), design)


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
    burn, least = engineering.endurance(vessel_of(brief, design)), brief.span("fuel_tons").least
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
    return with_part(design, "fuel_tons", plain(engineering.buyable(tons)) if tons else None)


@lru_cache(maxsize=128)
def _ratings(pack: Pack, hull_tons: int) -> Mapping[str, int]:
    vessel = CepheusVessel(Worksheet(pack), {"hull_tons": str(hull_tons)})
    return {letter: rating(vessel, letter) for letter in letters(vessel)}


def _burdens(vessel: CepheusVessel, engine: str, letter: str) -> tuple[Exact, Exact]:
    row = drive_row(vessel, letter)
    return row.cost(engine), row.tons(engine)


def _can_jump(vessel: CepheusVessel, letter: str) -> bool:
    if drive_type(vessel).needs_portal and not vessel.small:
        return portal_tons(vessel, letter) >= vessel.tons
    return not vessel.small


_MENDED_BY = {"armories": "armory", "briefing_rooms": "briefing_room"}


def has_room(brief: Brief, design: Design) -> bool:
    trials, least = brief.trials, brief.span("cargo_tons").low
    enough = least is None or trials.stat(design, "cargo_tons") >= least
    return enough and not trials.breaks(design, "tonnage")


def armour(brief: Brief, design: Design) -> Iterator[Design]:
    points = math.ceil(brief.span("armour").least)
    if not points:
        yield with_part(design, "armour_type", brief.base.get("armour_type"))
        return
    present = brief.trials.aboard.get("armour_type", DEFAULTS["armour_type"])
    kinds = _available(brief, design, figures_of(brief.trials.pack).armour.types)
    kinds.sort(key=lambda kind: kind != present)
    yield from brief.trying(with_part(design, "armour", points), "armour_type", kinds)


def command(brief: Brief, design: Design) -> Iterator[Design]:
    """Jump Control can pay for itself: with no navigator, the crew may need a stateroom less."""
    trials, vessel = brief.trials, vessel_of(brief, design)
    programs = [design]
    if (jump := trials.stat(design, "jump")) > vessel.count("jump_control"):
        programs.append(with_part(design, "jump_control", jump))
    for loaded in programs:
        yield from _computers(brief, loaded)
        for option, row in figures_of(trials.pack).computers.options.items():
            helps = "jump_control" in loaded and row.jump_control_rating_bonus
            if helps and option not in loaded:
                yield from _computers(brief, with_part(loaded, option, "yes"))


def controls(brief: Brief, design: Design) -> Iterator[Design]:
    if not vessel_of(brief, design).small or "controls" in design:
        return iter([design])
    table = figures_of(brief.trials.pack).small_craft.controls
    fresh = frontier(table, lambda name: (table[name].tons, -table[name].crew))
    return brief.trying(design, "controls", fresh)


def electronics(brief: Brief, design: Design) -> Iterator[Design]:
    table, span = figures_of(brief.trials.pack).electronics, brief.span("sensors_dm")

    def suits(name: str | None) -> bool:
        if name == LOST:
            return not brief.names("sensors_dm")
        return table[name or DEFAULTS["electronics"]].dm in span

    # Every ship has the standard suite, whatever its tech level.
    suites = filter(suits, [DEFAULTS["electronics"], *_available(brief, design, table)])
    fresh = frontier(suites, lambda name: (table[name].cost, table[name].tons))
    return brief.trying(design, "electronics", fresh, suits)


def quarters(brief: Brief, design: Design) -> Iterator[Design]:
    """Add what the crew, passengers and craft need. More rooms can call for more stewards."""
    while has_room(brief, design):
        if craft_tons := brief.trials.excess(design, "hangar"):
            key = unused_key("custom_hangar", [*design, *brief.trials.aboard])
            design = with_part(design, key, plain(craft_tons))
        elif wanted := {part: more for part, more in _wanted(brief, design).items() if more > 0}:
            for part, more in wanted.items():
                design = with_part(design, part, int(design.get(part, 0)) + math.ceil(more))
        else:
            yield design
            return


def _wanted(brief: Brief, design: Design) -> dict[str, Exact]:
    trials = brief.trials

    def short_of(stat: str) -> Exact:
        return brief.span(stat).least - trials.stat(design, stat)

    for_crew = 0 if vessel_of(brief, design).small else brief.lacking(design, "quarters")
    sleepers = figures_of(trials.pack).accommodations["low_berth"].occupants
    return {
        "stateroom": max(for_crew, short_of("passenger_staterooms")),
        "low_berth": Fraction(short_of("low_passengers"), sleepers) if sleepers else 0,
        **{part: trials.excess(design, rule) for rule, part in _MENDED_BY.items()},
    }


def _computers(brief: Brief, design: Design) -> Iterator[Design]:
    trials = brief.trials
    models = figures_of(trials.pack).computers.models

    def works(model: str | None) -> bool:
        fitted = with_part(design, "computer", model)
        return (
            trials.measure(trials.drawn(fitted), "computer_rating") in brief.span("computer_rating")
            and (not brief.names("computer") or _number(model) in brief.span("computer"))
            and not trials.breaks(fitted, "computer_rating", "no_computer")
            and not brief.lacking(fitted, "computer")
        )

    fresh = frontier(_available(brief, design, models), lambda m: [models[m].cost], works)
    return brief.trying(design, "computer", [None, *fresh], works)


def _number(model: str | None) -> int:
    return int(model) if model and model.isdigit() else 0


def _available(brief: Brief, design: Design, table: Rows[Row]) -> list[str]:
    """A tech level binds the solver's choices if it is demanded, or the table enforces it."""
    binding = brief.names("tech_level") or figures_of(brief.trials.pack).readings.enforce_tech_level
    if not binding or "tech_level" not in design:
        return list(table)
    return [name for name, row in table.items() if row.tl <= int(design["tech_level"])]


_OF_THE_HULL = ("hardpoints", "hull_points", "structure_points", "atmosphere_dm")
_DECIDED = (*ENGINES, "fuel_tons", "armour", "armour_type", "computer", "electronics")
_STEPS = (
    partial(drive, "jump_drive", "jump"),
    partial(drive, "manoeuvre_drive", "thrust"),
    plant,
    tanks,
    armour,
    command,
    controls,
    electronics,
    quarters,
)


class CepheusSearch(Search):
    stats = (
        *("jump", "thrust", "cargo_tons", "armour", "jumps", "fuel_tons", "fuel_weeks"),
        *("passenger_staterooms", "low_passengers", "computer_rating", "sensors_dm"),
        *_OF_THE_HULL,
    )
    aliases: ClassVar[Mapping[str, str]] = {"cargo": "cargo_tons"}
    headline = ("hull_tons", "jump", "thrust", "armour", "cargo_tons", "jumps", "crew")
    kept = ("jump", "thrust", "armour", "fuel_tons", "computer_rating", "sensors_dm")
    kept_if_free = ("jumps", "fuel_weeks")
    on_request = ("drive_type", "plant_type")

    def designs(self, brief: Brief) -> Iterator[Design]:
        for hull in _hulls(brief):
            for design in explore(brief, hull, _STEPS, partial(_promising, brief)):
                yield with_spare_room_as_tanks(brief, design)

    def shortfalls(self, pack: Pack, design: Design, of: Assessment) -> Mapping[str, Exact]:
        vessel, stat = CepheusVessel(Worksheet(pack), design), partial(number, of.stats)
        dry = stat("jump_fuel_tons") > 0 and not stat("jumps")
        unplotted = 0 < vessel.count("jump_control") < stat("jump")
        return {
            "jump": dry + (unplotted and drive_type(vessel).jump_fuel),
            "computer": int("computer" not in design),
            "quarters": _short_of_quarters(vessel, int(stat("crew") - stat("marines"))),
        }


def _short_of_quarters(vessel: CepheusVessel, service_crew: int) -> Exact:
    """In staterooms, or for a small craft in seats."""
    if vessel.small:
        table, fitted = vessel.figures.small_craft.controls, vessel.design.get("controls")
        return max(service_crew - (table[fitted].crew if fitted else 0), 0)
    return max(staterooms_needed(vessel, service_crew) - vessel.count("stateroom"), 0)


def _hulls(brief: Brief) -> Iterator[Design]:
    trials, span = brief.trials, brief.span("hull_tons")
    figures, least = figures_of(trials.pack), brief.span("cargo_tons").least
    sizes = sorted([*figures.small_craft.hulls, *figures.hulls], key=int)
    shapes = figures.configurations
    flyable = [n for n, row in shapes.items() if row.atmosphere_dm in brief.span("atmosphere_dm")]
    if "fuel_scoops" not in brief.base:
        flyable = frontier(flyable, lambda name: [shapes[name].hull_percent])

    def holds(size: str | None) -> bool:
        return least <= int(size or 0) and int(size or 0) in span

    for sized in brief.trying(without(brief.base, _DECIDED), "hull_tons", sizes, holds):
        for hull in brief.trying(sized, "configuration", flyable):
            suits = all(trials.stat(hull, name) in brief.span(name) for name in _OF_THE_HULL)
            if suits and not trials.breaks(hull, "hardpoints", "scoops", "small_craft_bay"):
                yield hull


def _promising(brief: Brief, design: Design) -> bool:
    return has_room(brief, design) and brief.may_afford(design)


SEARCH = CepheusSearch()
