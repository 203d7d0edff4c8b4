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
    return cast(T, _cleared(result))


def _cleared(value: Any) -> Any:
    if isinstance(value, str):
        for mention, words in _MENTIONS:
            value = mention.sub(words, value)
    elif is_dataclass(value) and not isinstance(value, type):
        return replace(value, **{name: _field(name, each) for name, each in vars(value).items()})
    elif isinstance(value, list | tuple):
        return type(value)(map(_cleared, value))
    elif isinstance(value, dict):
        return {key: _cleared(each) for key, each in value.items()}
    return value


def _field(name: str, value: Any) -> Any:
    if name in _NUMBERS:
        return None
    if name == "things" or (name == "recorded" and isinstance(value, str)):
        return type(value)()
    return value if name in _USERS_WORDS and isinstance(value, str) else _cleared(value)
