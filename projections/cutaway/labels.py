"""Fitting words into compartments, and pointing at those too small for any."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from textwrap import wrap
from typing import NamedTuple

from rich.cells import cell_len

from keelbook.projections.cutaway.hull import Box

TYPE_SIZES = {"wide": 16, "narrow": 31}
"""The picture is lettered twice, and its style shows the lettering that suits its width."""

_LETTER, _LINE = 0.52, 1.12
_CALLOUT_ROW = 204
_LEFT, _RIGHT = 150, 975


class Subject(NamedTuple):
    number: str
    name: str
    short_name: str
    amount: str
    rooms: Sequence[Box]
    """Where its label may go, best first."""
    middle: tuple[int, int]
    urgent: bool


@dataclass(frozen=True)
class Label:
    x: int
    y: int
    lines: list[tuple[str, str, int]]
    """Each line's class and text, and how far it is from the middle."""
    turned: bool = False


@dataclass(frozen=True)
class Callout:
    number: str
    x: int
    y: int
    target: tuple[int, int]


def lettering(subjects: Sequence[Subject], size: int) -> tuple[list[Label], list[Callout]]:
    labels = [_label(subject, size) for subject in subjects]
    left = [each for each, label in zip(subjects, labels, strict=True) if not label]
    return [label for label in labels if label], _callouts(left, size)


def _label(subject: Subject, size: int) -> Label | None:
    """The fullest wording that fits: level if it can be, and otherwise turned on end."""
    wordings = [
        ({"": subject.name, "amount": subject.amount}, False),
        ({"": subject.name}, False),
        ({"": subject.short_name}, False),
        ({"": subject.name}, True),
        ({"": subject.short_name}, True),
        ({"no": subject.number}, False),
    ]
    for (texts, turned), room in product(wordings, subject.rooms):
        width, height = (room.dy, room.dx) if turned else (room.dx, room.dy)
        letters = int((width - 5) / (size * _LETTER))
        most = min(int(height / (size * _LINE)), 4)
        if min(letters, most) < 1:
            continue
        lines = [(style, line) for style, text in texts.items() for line in _lines(text, letters)]
        fits = all(_length(text) <= letters for _, text in lines)
        if fits and 0 < len(lines) <= most:
            middle = (len(lines) - 1) / 2
            placed = [(*line, round((n - middle) * size * _LINE)) for n, line in enumerate(lines)]
            return Label(*room.middle, placed, turned)
    return None


# A dossier letters the same few names in a hundred pictures.
@lru_cache(maxsize=4096)
def _lines(text: str, letters: int) -> Sequence[str]:
    return wrap(text, letters, break_long_words=False)


@lru_cache(maxsize=4096)
def _length(text: str) -> float:
    return cell_len(text) + 0.4 * sum(letter.isupper() or letter in "mw" for letter in text)


def _callouts(subjects: Sequence[Subject], size: int) -> list[Callout]:
    """A row of numbers on each side of the hull. Where they would crowd, the key must do."""
    gap, callouts = size * 1.9, []
    for side in (-1, 1):
        near = [each for each in subjects if (each.middle[1] > 0) == (side > 0)]
        near.sort(key=lambda each: (not each.urgent, -each.rooms[0].dx * each.rooms[0].dy))
        chosen = sorted(near[: 190 // size], key=lambda each: each.middle)
        x = _LEFT - gap
        for place, each in enumerate(chosen):
            target = each.middle
            x = min(max(target[0], x + gap), _RIGHT - gap * (len(chosen) - 1 - place))
            callouts.append(Callout(each.number, round(x), side * _CALLOUT_ROW, target))
    return callouts
