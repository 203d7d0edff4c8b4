"""What the dossier's templates are written with. The workbench shares it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TypeVar

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from keelbook.domain.amounts import credits, grouped
from keelbook.domain.calendars import day_number
from keelbook.domain.names import words
from keelbook.domain.parts import part_name
from keelbook.projections.sheet import Figure, Fitted, Number

T = TypeVar("T")
FOLDER = Path(__file__).parent

_INITIALS = re.compile(r"\b(?:ai|dm|ecm|qsds|tl)\b")
_SIZED_AND_PRICED = re.compile(r"(.+):([0-9.]+):(-?[0-9]{1,18})(?:@[0-9]+)?")


@dataclass(frozen=True)
class Lot:
    """All the parts of one name, value and state."""

    name: str
    value: Figure
    damaged: bool
    keys: tuple[str, ...]


def lots(parts: Iterable[Fitted]) -> list[tuple[str, list[Lot]]]:
    """A sheet's parts by group, with like ones told once."""
    groups = []
    for group, members in groupby(parts, key=lambda fitted: fitted.group):
        alike: dict[tuple[str, Figure, bool], list[str]] = {}
        for fitted in members:
            kind = part_name(fitted.part), fitted.value, fitted.damaged
            alike.setdefault(kind, []).append(fitted.part)
        groups.append((group, [Lot(*kind, tuple(keys)) for kind, keys in alike.items()]))
    return groups


def reading(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | Decimal):
        return grouped(round(Fraction(value), 2))
    return "none" if value is None else str(value)


def spoken(value: object) -> str:
    """A stored value, such as `triple:beam_laser,sandcaster`, as it would be written by hand."""
    if not isinstance(value, str):
        return reading(value)
    if one_off := _SIZED_AND_PRICED.fullmatch(value):
        return f"{words(one_off[1])} (size {one_off[2]}, {credits(int(one_off[3]))})"
    return re.sub(r"(:|,(?=[^\W\d])) ?", r"\1 ", words(value))


def caption(name: str) -> str:
    """A snake_case name as a label."""
    text = _INITIALS.sub(lambda match: match[0].upper(), words(name)).replace("#", " #")
    return text[:1].upper() + text[1:]


def arrows(text: str) -> str:
    return text.replace(" -> ", "\u00a0\u2192\u00a0")


def share(part: Number, whole: Number) -> str:
    """An SVG length: `part` as a percentage of `whole`, kept inside it."""
    fraction = Fraction(min(max(part, 0), whole)) / Fraction(whole) if whole > 0 else 0
    return f"{grouped(round(Fraction(100 * fraction), 1))}%"


def thinned(items: Sequence[T], most: int) -> list[T]:
    """At most `most` items, evenly spread, with the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[step * (len(items) - 1) // (most - 1)] for step in range(most)]


FILTERS = {
    "arrows": arrows,
    "caption": caption,
    "credits": credits,
    "day_number": day_number,
    "lots": lots,
    "reading": reading,
    "share": share,
    "signed_credits": partial(credits, signed=True),
    "spoken": spoken,
}

templates = Environment(
    loader=FileSystemLoader(FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.filters.update(FILTERS)
