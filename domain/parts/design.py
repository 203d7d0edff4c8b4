"""A design, a change to it, and an order as the user typed it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from keelbook.domain import limits
from keelbook.domain.errors import BadValue, quoted
from keelbook.domain.values.formatting import said_change
from keelbook.domain.values.names import clean_text, snake

Design = Mapping[str, str]
"""Keys (`speed`, `turret#2`) to values as stored. A part at its default is absent."""


def part_name(key: str) -> str:
    return key.partition("#")[0]


def instances(design: Design, name: str) -> dict[str, str]:
    """The numbered parts called `name`, in order of number."""
    prefix = f"{name}#"
    keys = [key for key in design if "#" in key and key.startswith(prefix)]
    return {key: design[key] for key in sorted(sorted(keys), key=len)} if keys else {}


@dataclass(frozen=True)
class Change:
    """One key of a design, before and after. `None` is absent, which reads as `base`."""

    part: str
    before: str | None = None
    after: str | None = None
    base: str | None = None
    relative: bool = False
    """Ordered as "two more", so it keeps its meaning if the past is corrected beneath it."""

    @property
    def was(self) -> str | None:
        return self.base if self.before is None else self.before

    @property
    def now(self) -> str | None:
        return self.base if self.after is None else self.after

    def __str__(self) -> str:
        return said_change(self.part, self.was, self.now)


def changed(design: Design, changes: Iterable[Change]) -> dict[str, str]:
    result = dict(design)
    for change in changes:
        if change.after is None:
            result.pop(change.part, None)
        else:
            result[change.part] = change.after
    return result


@dataclass(frozen=True)
class Order:
    """`speed=3`, `stateroom` or `turret#2=double`, not yet checked against a catalogue."""

    part: str
    value: str | None = None
    number: int | None = None

    @classmethod
    def parse(cls, text: str) -> "Order":
        key, equals, value = clean_text(text, "part", limits.VALUE_LENGTH).partition("=")
        match = re.fullmatch(r"([^#]+?)\s*(?:\(?#\s*([0-9]{1,6})\)?)?", key.strip())
        if not match or (equals and not value.strip()):
            raise BadValue(f"Cannot read {quoted(text)}.", "Write PART, PART=VALUE or PART#2.")
        return cls(snake(match[1]), value.strip() or None, int(match[2]) if match[2] else None)
