"""Arithmetic as it is set out on paper: figures that are multiplied, each with its origin."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, Self

from keelbook.domain.amounts import Exact, credits, grouped, nearest
from keelbook.domain.packs import Origin
from keelbook.domain.parts import Change, Design, Part
from keelbook.domain.worksheet import Worksheet

Work = Literal["bought", "supplied", "mended", "removed", "sold"]
"""What a share of a charge is for. `sold` is no part of it: that is what an old part is worth."""


@dataclass(frozen=True)
class Term:
    """One figure of a product."""

    text: str
    value: Exact
    meaning: str
    origin: Origin

    @classmethod
    def money(cls, amount: Exact, meaning: str, origin: Origin) -> Self:
        return cls(written(amount), amount, meaning, origin)

    @classmethod
    def count(cls, number: Exact, unit: str, meaning: str, origin: Origin) -> Self:
        return cls(counted(number, unit), number, meaning, origin)

    @classmethod
    def factor(cls, value: Exact, name: str, meaning: str, origin: Origin) -> Self:
        return cls(f"{grouped(value)} ({name})", value, meaning, origin)

    @classmethod
    def just_read(cls, sheet: Worksheet, value: Exact, name: str, meaning: str) -> Self:
        """A factor that has just been read from the sheet's figures."""
        return cls.factor(value, name, meaning, sheet.fresh_origin())


@dataclass(frozen=True)
class YardValue:
    """What one part of a retrofit is worth at the yard, before any multiplier."""

    change: Change
    part: Part
    work: Work
    """`bought`, `supplied`, or `removed` for an old part."""
    credits: Fraction
    points: int
    origin: Origin
    without: Design
    having: Design
    """The two designs whose prices differ by it."""
    whole: bool = False
    """A new part in the place of an old one, and no addition to it."""
    listed: tuple[str, ...] | None = None
    """If the system gave the price itself, the figures that it read."""


@dataclass(frozen=True)
class Step:
    """One piece of a charge: the product of its terms, and of its yard value if it has one."""

    key: str
    work: Work
    terms: tuple[Term, ...]
    yard: YardValue | None = None


def written(amount: Exact) -> str:
    """To a hundredth of a credit. The sum itself is not rounded until its end."""
    return credits(Fraction(nearest(amount * 100), 100))


def counted(number: Exact, unit: str) -> str:
    return f"{grouped(number)} {unit}{'' if number == 1 else 's'}" if unit else grouped(number)


def spent(amount: int | None, points: int | None) -> str:
    """`Cr50,625 and 6 points`, or whichever there is."""
    told = (amount and credits(amount), points and counted(points, "point"))
    return " and ".join(each for each in told if each)


def product(terms: Iterable[Term]) -> Fraction:
    return Fraction(math.prod(term.value for term in terms))
