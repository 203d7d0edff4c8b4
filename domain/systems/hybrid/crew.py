"""The eight crew rules, and how long the crew takes over the cargo."""

import math
from fractions import Fraction

from keelbook.domain.amounts import Exact
from keelbook.domain.assessment import Assessment
from keelbook.domain.parts import Design
from keelbook.domain.systems.hybrid.figures import HybridCrew, HybridFigures
from keelbook.domain.systems.hybrid.fittings import has_bridge
from keelbook.domain.systems.hybrid.measures import many_named
from keelbook.domain.values.crew import Post
from keelbook.domain.worksheet import Worksheet

_POSTS = {
    "command": ("commander", "captain", "command"),
    "pilots": ("pilot",),
    "astrogators": ("astrogator", "navigator"),
    "engineers": ("engineer",),
    "gunners": ("gunner",),
    "stewards": ("steward",),
    "cargo_handlers": ("cargo_handler",),
    "medics": ("medic",),
}
"""By the stat that counts them: each post's name, then its other names."""


def required_posts(assessment: Assessment) -> list[Post]:
    return [
        Post(name, int(places), tuple(also))
        for stat, (name, *also) in _POSTS.items()
        if (places := assessment.stats.get(stat))
    ]


def muster(
    sheet: Worksheet,
    figures: HybridFigures,
    design: Design,
    hull_tons: int,
    drive_tons: Exact,
    batteries: int,
    cargo_tons: Exact,
) -> None:
    rules = figures.crew
    passengers = int(design.get("high_passengers", 0)) + int(design.get("medium_passengers", 0))
    pilot_levels = math.ceil(hull_tons / rules.hull_tons_per_pilot_level)
    pilots = math.ceil(Fraction(pilot_levels, int(design.get("pilot_skill", 1))))
    plots_courses = hull_tons > rules.astrogator_over_tons
    advised_handlers = math.ceil(cargo_tons / rules.cargo_tons_per_handler)
    handlers = int(design.get("cargo_handlers", advised_handlers))
    posts = {
        "pilots": max(pilots, rules.minimum_pilots),
        "astrogators": rules.astrogators if plots_courses else 0,
        "engineers": math.ceil(drive_tons / rules.drive_tons_per_engineer),
        "gunners": batteries * rules.gunners_per_battery,
        "stewards": math.ceil(passengers / rules.passengers_per_steward),
        "cargo_handlers": handlers,
    }
    posts["medics"], posts["command"] = _medics_and_command(rules, sum(posts.values()), passengers)
    crew = sum(posts.values())
    sheet.stat("crew", crew)
    for post, count in posts.items():
        sheet.stat(post, count)
    sheet.stat("pilot_skill_levels", pilot_levels)
    sheet.stat("passengers", passengers)
    if cargo_tons:
        _handling_time(sheet, figures, cargo_tons, handlers)
    if handlers < advised_handlers:
        advised = many_named(advised_handlers, "cargo_handler")
        sheet.warn(f"A hold of this size should have {advised}.")
    check_quarters(sheet, design, crew + passengers)


def _medics_and_command(rules: HybridCrew, others: int, passengers: int) -> tuple[int, int]:
    """Medics and officers are crew too, so repeat the count until it stops growing."""
    per_medic, per_commander = rules.people_per_medic, rules.crew_per_commander
    crew = others
    while True:
        medics, command = (crew + passengers) // per_medic, crew // per_commander
        if others + medics + command == crew:
            return medics, command
        crew = others + medics + command


def _handling_time(
    sheet: Worksheet, figures: HybridFigures, cargo_tons: Exact, handlers: int
) -> None:
    pace = handlers * figures.cargo.tons_per_handler_hour
    hours = max(cargo_tons / pace, figures.cargo.minimum_hours)
    sheet.stat("cargo_loading_hours", hours)
    sheet.stat("cargo_turnaround_hours", 2 * hours)


def check_quarters(sheet: Worksheet, design: Design, people: int) -> None:
    """The rules ask for no quarters, so too few is advice and not a violation."""
    figures = sheet.read(HybridFigures)
    if not has_bridge(figures, int(design["hull_tons"])):
        return
    needed = math.ceil(people / figures.quarters["stateroom"].sleeps)
    if int(design.get("stateroom", 0)) < needed:
        sheet.warn(f"Too few staterooms to sleep {people:,}: fit stateroom={needed}.")
