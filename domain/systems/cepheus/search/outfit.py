"""The shipwright's choice of armour, computer, controls, sensors and quarters."""

import math
from collections.abc import Iterator
from fractions import Fraction

from keelbook.domain.amounts import Exact, plain
from keelbook.domain.packs import Rows
from keelbook.domain.parts import LOST, Design
from keelbook.domain.parts.kinds import unused_key
from keelbook.domain.solver.brief import Brief
from keelbook.domain.solver.designs import frontier, with_part
from keelbook.domain.systems.cepheus.figures import figures_of
from keelbook.domain.systems.cepheus.search.engines import vessel_of
from keelbook.domain.systems.cepheus.vessel import DEFAULTS, Row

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
