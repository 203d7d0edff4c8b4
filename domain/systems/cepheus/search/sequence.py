"""The shipwright's search: each hull in turn, taken through the design sequence.

A design's undecided parts are absent, so its hold can only shrink and the least that it could cost
only rise. That is what lets a hull or drive be given up early.
"""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import ClassVar

from keelbook.domain.amounts import Exact
from keelbook.domain.assessment import Assessment
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Design
from keelbook.domain.solver.brief import Brief
from keelbook.domain.solver.demands import number
from keelbook.domain.solver.designs import frontier, without
from keelbook.domain.solver.search import Search, explore
from keelbook.domain.systems.cepheus.crew import staterooms_needed
from keelbook.domain.systems.cepheus.engineering import ENGINES, drive_type
from keelbook.domain.systems.cepheus.figures import figures_of
from keelbook.domain.systems.cepheus.search import engines, outfit
from keelbook.domain.systems.cepheus.vessel import Vessel
from keelbook.domain.worksheet import Worksheet

_OF_THE_HULL = ("hardpoints", "hull_points", "structure_points", "atmosphere_dm")
_DECIDED = (*ENGINES, "fuel_tons", "armour", "armour_type", "computer", "electronics")
_STEPS = (
    partial(engines.drive, "jump_drive", "jump"),
    partial(engines.drive, "manoeuvre_drive", "thrust"),
    engines.plant,
    engines.tanks,
    outfit.armour,
    outfit.command,
    outfit.controls,
    outfit.electronics,
    outfit.quarters,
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
                yield engines.with_spare_room_as_tanks(brief, design)

    def shortfalls(self, pack: Pack, design: Design, of: Assessment) -> Mapping[str, Exact]:
        vessel, stat = Vessel(Worksheet(pack), design), partial(number, of.stats)
        dry = stat("jump_fuel_tons") > 0 and not stat("jumps")
        unplotted = 0 < vessel.count("jump_control") < stat("jump")
        return {
            "jump": dry + (unplotted and drive_type(vessel).jump_fuel),
            "computer": int("computer" not in design),
            "quarters": _short_of_quarters(vessel, int(stat("crew") - stat("marines"))),
        }


def _short_of_quarters(vessel: Vessel, service_crew: int) -> Exact:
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
    return outfit.has_room(brief, design) and brief.may_afford(design)


SEARCH = CepheusSearch()
