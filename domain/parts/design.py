"""A design, a change to it, an order as the user typed it, and the pieces of a part's value."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal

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


Pieces = dict[str, Decimal]
"""A drive is `{"B": 1}`, ten staterooms `{"": 10}`, and an armed turret
`{"triple": 1, "+pulse_laser": 2}`. The first kind is the body, which holds those with a plus."""

COUNTED = ""
HELD = "+"
ONE = Decimal(1)


def is_body(kind: str) -> bool:
    """Whether a piece is one whole thing, as against counted units or what a mount holds."""
    return kind != COUNTED and not kind.startswith(HELD)


def body(pieces: Pieces) -> str | None:
    return next(filter(is_body, pieces), None)


def plus(first: Pieces, second: Pieces) -> Pieces:
    kinds = sorted({**first, **second}, key=lambda kind: not is_body(kind))
    return {kind: first.get(kind, Decimal()) + second.get(kind, Decimal()) for kind in kinds}


def minus(first: Pieces, second: Pieces) -> Pieces:
    left = {kind: count - second.get(kind, 0) for kind, count in first.items()}
    return {kind: count for kind, count in left.items() if count > 0}


def staying(before: Pieces, after: Pieces) -> Pieces:
    """The pieces that a change leaves in place. A mount that is replaced takes its contents."""
    return minus(before, minus(before, after)) if body(before) == body(after) else {}


def numeral(count: Decimal) -> str:
    return f"{count.normalize():f}"


def format_pieces(pieces: Pieces) -> str:
    """Pieces without a body, as the value that adds them: `+2`, `+laser+laser`, `+12xlaser`."""
    if COUNTED in pieces:
        return f"+{numeral(pieces[COUNTED])}"
    return "".join(
        kind * int(count) if count <= 3 else f"{HELD}{numeral(count)}x{kind[1:]}"
        for kind, count in pieces.items()
    )


def parse_pieces(value: str) -> Pieces:
    if re.fullmatch(r"\+[0-9.]+", value):
        return {COUNTED: Decimal(value)}
    pieces: Pieces = {}
    for times, name in re.findall(r"\+(?:([0-9]+)x)?([^+]+)", value):
        pieces = plus(pieces, {HELD + name: Decimal(times or 1)})
    return pieces
