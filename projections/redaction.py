"""Results and refusals as the players get them. A gap in any series of numbers betrays a secret.

Only fields are emptied here. A sentence for the players is worded without numbers to begin with.
"""

from dataclasses import is_dataclass, replace
from typing import Any, TypeVar, cast

from keelbook.domain.errors import Refusal, in_python
from keelbook.domain.parts.extras import unpinned

T = TypeVar("T")

_NUMBERS = {"event", "number", "command", "item", "thing", "gone_event", "fork_event"}
_PART_VALUES = {"part", "value", "values", "before", "after", "kind", "damaged", "destroyed"}
_NUMBERED_FIGURES = {"event", "events", "item", "secrets"}


def unnumbered(result: T) -> T:
    """Without the numbers of events, items and things, or the real time of writing."""
    return cast(T, _cleared("", result))


def for_players(error: Refusal) -> Refusal:
    """One that is about numbered entries or items says only that much."""
    if _NUMBERED_FIGURES.intersection(error.figures):
        error.cause = "That clashes with another entry in the book, or with what is in store."
        error.remedy, error.details = ("The referee can see which.",), ()
    error.details = tuple(d if isinstance(d, str) else for_players(d) for d in error.details)
    error.figures = {}
    error.args = (error.worded(in_python),)
    return error


def _cleared(field: str, value: Any) -> Any:
    if field in _NUMBERS:
        return None
    if field == "things" or (field == "recorded" and isinstance(value, str)):
        return type(value)()
    if isinstance(value, str):
        return unpinned(value) if field in _PART_VALUES else value
    if is_dataclass(value) and not isinstance(value, type):
        return replace(value, **{name: _cleared(name, each) for name, each in vars(value).items()})
    if isinstance(value, list | tuple):
        return getattr(value, "_make", type(value))(_cleared(field, each) for each in value)
    if isinstance(value, dict):
        return {key: _cleared(field, each) for key, each in value.items()}
    return value
