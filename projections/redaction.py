"""A result as the players may see it. A gap in any series of numbers would betray a secret."""

import re
from dataclasses import is_dataclass, replace
from typing import Any, TypeVar, cast

T = TypeVar("T")

_NUMBERS = {"event", "number", "command", "item", "thing", "gone_event", "fork_event"}
_USERS_WORDS = {"note", "author", "owner", "ship", "keeper", "buyer", "name"}
_MENTIONS = (
    (re.compile(r"\b[Ee]vents? [0-9]+(?:[-\u2013][0-9]+)?"), "an entry"),
    (re.compile(r"\b(?:store )?[Ii]tem [0-9]+-[0-9]+"), "a store item"),
    (re.compile(r"(?<=[0-9])@[0-9]+\b"), ""),
)


def unnumbered(result: T) -> T:
    """Without the numbers of events, items and things, or the real time of writing."""
    return cast(T, _cleared(result, blank=True))


def reworded(result: T) -> T:
    """Only its sentences lose their numbers, for a page that goes by the fields but hides them."""
    return cast(T, _cleared(result, blank=False))


def _cleared(value: Any, blank: bool) -> Any:
    if isinstance(value, str):
        for mention, words in _MENTIONS:
            value = mention.sub(words, value)
    elif is_dataclass(value) and not isinstance(value, type):
        fields = {name: _field(name, each, blank) for name, each in vars(value).items()}
        return replace(value, **fields)
    elif isinstance(value, list | tuple):
        return getattr(value, "_make", type(value))(_cleared(each, blank) for each in value)
    elif isinstance(value, dict):
        return {key: _cleared(each, blank) for key, each in value.items()}
    return value


def _field(name: str, value: Any, blank: bool) -> Any:
    if blank and name in _NUMBERS:
        return None
    if blank and (name == "things" or (name == "recorded" and isinstance(value, str))):
        return type(value)()
    return value if name in _USERS_WORDS and isinstance(value, str) else _cleared(value, blank)
