"""The eight crew rules, and how long the crew takes over the cargo."""

import math
from fractions import Fraction

from keelbook.domain.amounts import Exact
from keelbook.domain.packs import Table
from keelbook.domain.parts import Design
from keelbook.domain.systems.hybrid.fittings import has_bridge
from keelbook.domain.systems.hybrid.wording import counted
from keelbook.domain.worksheet import Worksheet


def muster(
    sheet: Worksheet,
    design: Design,
    hull_tons: int,
    drive_tons: Exact,
    batteries: int,
    cargo_tons: Exact,
) -> None:
    rules = sheet.figures["crew"]
    passengers = int(design.get("high_passengers", 0)) + int(design.get("medium_passengers", 0))
    pilot_levels = math.ceil(hull_tons / rules.number("hull_tons_per_pilot_level"))
    pilots = math.ceil(Fraction(pilot_levels, int(design.get("pilot_skill", 1))))
    plots_courses = hull_tons > rules.number("astrogator_over_tons")
    advised_handlers = math.ceil(cargo_tons / rules.number("cargo_tons_per_handler"))
    handlers = int(design.get("cargo_handlers", advised_handlers))
    posts = {
        "pilots": max(pilots, rules.whole("minimum_pilots")),
        "astrogators": rules.whole("astrogators") if plots_courses else 0,
        "engineers": math.ceil(drive_tons / rules.number("drive_tons_per_engineer")),
        "gunners": batteries * rules.whole("gunners_per_battery"),
        "stewards": math.ceil(passengers / rules.number("passengers_per_steward")),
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
        _handling_time(sheet, cargo_tons, handlers)
    if handlers < advised_handlers:
        sheet.warn(f"A hold of this size should have {counted(advised_handlers, 'cargo_handler')}.")
    if has_bridge(sheet.figures, hull_tons):
        _check_quarters(sheet, int(design.get("stateroom", 0)), crew + passengers)


def _medics_and_command(rules: Table, others: int, passengers: int) -> tuple[int, int]:
    """Both are crew, so hiring either can call for more. Go round until it does not."""
    per_medic, per_commander = rules.whole("people_per_medic"), rules.whole("crew_per_commander")
    crew = others
    while True:
        medics, command = (crew + passengers) // per_medic, crew // per_commander
        if others + medics + command == crew:
            return medics, command
        crew = others + medics + command


def _handling_time(sheet: Worksheet, cargo_tons: Exact, handlers: int) -> None:
    figures = sheet.figures["cargo"]
    pace = handlers * figures.number("tons_per_handler_hour")
    hours = max(cargo_tons / pace, figures.number("minimum_hours"))
    sheet.stat("cargo_loading_hours", hours)
    sheet.stat("cargo_turnaround_hours", 2 * hours)


def _check_quarters(sheet: Worksheet, staterooms: int, people: int) -> None:
    """The rules ask for no quarters, so too few is advice and not a violation."""
    needed = math.ceil(people / sheet.figures["quarters"]["stateroom"].number("sleeps"))
    if staterooms < needed:
        sheet.warn(f"Too few staterooms to sleep {people:,}: fit stateroom={needed}.")
