"""What the dossier's templates are written with. The workbench shares it."""

import base64
import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import groupby
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from keelbook.domain.amounts import credits, grouped
from keelbook.domain.values.dates import day_number
from keelbook.domain.values.formatting import ABSENT, capital, said_label
from keelbook.domain.values.names import words
from keelbook.projections.cutaway.drawing import draw
from keelbook.projections.dossier.charts import fortunes_plot, lives_axis, share
from keelbook.projections.sheet import Fitted

FOLDER = Path(__file__).parent

_INITIALS = re.compile(r"\b(?:ai|dm|ecm|qsds|tl)\b")
_RIGHT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_RIGHT_TO_LEFT = re.compile(f"[{_RIGHT}]+(?:[ '\u200c\u200d-]+[{_RIGHT}]+)*")
_SIZED_AND_PRICED = re.compile(r"(.+):([0-9.]+):(-?[0-9]{1,18})(?:@[0-9]+)?")


@dataclass(frozen=True)
class Lot:
    """All the parts that are said alike, and are all sound or all damaged."""

    said: str
    damaged: bool
    keys: tuple[str, ...]


def lots(parts: Iterable[Fitted]) -> list[tuple[str, list[Lot]]]:
    """A sheet's parts by group, with like ones told once."""
    groups = []
    aboard = (fitted for fitted in parts if fitted.value not in ABSENT)
    for group, members in groupby(aboard, key=lambda fitted: fitted.group):
        alike: dict[tuple[str, bool], list[str]] = {}
        for fitted in members:
            alike.setdefault((fitted.said, fitted.damaged), []).append(fitted.part)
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
    return capital(_INITIALS.sub(lambda match: match[0].upper(), words(name)).replace("#", " #"))


def arrows(text: str) -> str:
    return text.replace(" -> ", "\u00a0\u2192\u00a0")


def typeset(text: str) -> str:
    """A sentence with names in it. One written from the right must not take figures along."""
    return _RIGHT_TO_LEFT.sub("\u2067\\g<0>\u2069", arrows(text))


def arithmetic(text: str) -> str:
    return typeset(text).replace(" x ", " \u00d7 ")


def read(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")


def policy(style: str, script: str = "") -> str:
    """The Content-Security-Policy of a page that has one style and script, and needs nothing."""
    scripts = _digest(script) if script else "'none'"
    return (
        f"default-src 'none'; style-src {_digest(style)}; script-src {scripts};"
        " img-src data:; base-uri 'none'; form-action 'none'"
    )


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


FILTERS = {
    "arithmetic": arithmetic,
    "arrows": arrows,
    "caption": caption,
    "credits": credits,
    "cutaway": draw,
    "day_number": day_number,
    "fortunes_plot": fortunes_plot,
    "lives_axis": lives_axis,
    "lots": lots,
    "reading": reading,
    "said_label": said_label,
    "sentence": capital,
    "share": share,
    "signed_credits": partial(credits, signed=True),
    "spoken": spoken,
    "typeset": typeset,
}

templates = Environment(
    loader=FileSystemLoader(FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.filters.update(FILTERS)
