"""Changing one figure of the rules, for a ship or for the whole campaign."""

import json
import re
from decimal import Decimal

from keelbook.cli.web import choices
from keelbook.cli.web.fields import Arguments, Field, IncompleteForm, Visit
from keelbook.domain.values.formatting import capital, spoken
from keelbook.projections.dossier.typesetting import reading
from keelbook.projections.reports.figures import PackFigure, Value


def asked_figure(visit: Visit) -> PackFigure | None:
    if not (key := visit.sent.get("figure")):
        return None
    system = None if visit.ship else visit.system
    figures = visit.book.figures(system, ship=visit.ship, matching=key).figures
    return next((each for each in figures if each.key == key), None)


def said_value(value: Value | None) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(said_value, value)) or "none"
    if isinstance(value, Decimal):
        return f"{value:,f}"
    return spoken(value) if isinstance(value, str) else reading(value)


def value_field(figure: PackFigure) -> Field:
    """A list to choose from, where the figure has few values."""
    options = {name: capital(spoken(name)) for name in figure.options}
    if isinstance(figure.value, bool):
        options = {"true": "Yes", "false": "No"}
    if options:
        return Field("New value", "Choose", "choice", choices.fixed(**options), name="value")
    several = isinstance(figure.value, tuple)
    hint = "Each in turn, with a comma and a space between" if several else said_value(figure.value)
    return Field("New value", hint, name="value")


def with_figure(visit: Visit, given: Arguments) -> Arguments:
    key, value = given.pop("figure", None), given.pop("value", None)
    if key is None:
        return given
    if value is None:
        raise IncompleteForm("Give the figure's new value.", field="value")
    figure = asked_figure(visit)
    if figure and isinstance(figure.value, tuple) and not value.startswith("["):
        # A comma between digits belongs to its number.
        value = json.dumps(re.split(r",\s+|,(?!\d{3})", value), ensure_ascii=False)
    return given | {"settings": [f"{key}={value}"]}


def with_any_rule(visit: Visit, given: Arguments) -> Arguments:
    """Given nothing, `adopt` would drop every house rule."""
    if not given.keys() & {"figure", "rules", "built_in"}:
        raise IncompleteForm(
            "Choose a file, or start again from the built-in rules.", field="rules"
        )
    return with_figure(visit, given)
