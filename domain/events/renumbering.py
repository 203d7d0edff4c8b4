"""An event as it would be in another copy of the book, where events have other numbers."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from keelbook.domain.events.base import Event
from keelbook.domain.events.codec import as_document
from keelbook.domain.parts.lots import CRAFT

E = TypeVar("E", bound=Event)

EVENT_FIELDS = frozenset(
    {
        "number",
        "command",
        "ship",
        "branch",
        "parent",
        "source",
        "target",
        "ends",
        "also",
        "event",
        "loan",
    }
)
POSITION_FIELDS = frozenset({"at_event", "head"})
"""These mean the book as it stood after an event, and not the event itself."""


class Renumbering(NamedTuple):
    event: Callable[[int], int]
    position: Callable[[int], int]


def renumbered(event: E, numbers: Renumbering) -> E:
    return type(event)(**_mapped("", as_document(event), numbers))


def _mapped(field: str, value: Any, numbers: Renumbering) -> Any:
    def first_number(text: str) -> str:
        return re.sub("[0-9]+", lambda found: str(numbers.event(int(found[0]))), text, count=1)

    match field, value:
        case _, dict():
            return {name: _mapped(name, each, numbers) for name, each in value.items()}
        case "marks", _:
            return [(name, first_number(mark) if name == CRAFT else mark) for name, mark in value]
        case "planned", _:
            return [(key, first_number(lot)) for key, lot in value]
        case _, list():
            return [_mapped(field, each, numbers) for each in value]
        case "lot" | "found" | "item" | "summary", str():
            return first_number(value)
        case _, int() if field in EVENT_FIELDS:
            return numbers.event(value)
        case _, int() if field in POSITION_FIELDS:
            return numbers.position(value)
    return value
