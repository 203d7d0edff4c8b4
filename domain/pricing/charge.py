"""A charge, the lines that any bill may have, and the arithmetic shown for each."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, Self

from keelbook.domain.amounts import Exact, credits, grouped, nearest
from keelbook.domain.assessment import Line
from keelbook.domain.packs import Origin
from keelbook.domain.parts import Change, Design, Part
from keelbook.domain.values.formatting import many
from keelbook.domain.values.names import snake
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
        return cls(exact_credits(amount), amount, meaning, origin)

    @classmethod
    def count(cls, number: Exact, unit: str, meaning: str, origin: Origin) -> Self:
        return cls(many(number, unit) if unit else grouped(number), number, meaning, origin)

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
    arithmetic: str = ""
    rule: str = ""
    """The system's own words for such a price, if it has any."""


@dataclass(frozen=True)
class ChargeStep:
    """One piece of a charge: the product of its terms, and of its yard value if it has one."""

    key: str
    work: Work
    terms: tuple[Term, ...]
    yard: YardValue | None = None


def exact_credits(amount: Exact) -> str:
    """An amount as text, to a hundredth of a credit. Only the total is rounded."""
    return credits(Fraction(nearest(amount * 100), 100))


def spent(amount: int | None, points: int | None) -> str:
    """`Cr50,625 and 6 points`, or whichever there is."""
    told = (amount and credits(amount), points and many(points, "point"))
    return " and ".join(each for each in told if each)


def product(terms: Iterable[Term]) -> Fraction:
    return Fraction(math.prod(term.value for term in terms))


@dataclass(frozen=True)
class Charge:
    lines: tuple[Line, ...]
    points: int | None
    yard_credits: int
    """The yard price of what is fitted, before any multiplier or discount."""
    days: int
    house_figures: tuple[str, ...]
    shares: Mapping[tuple[str, Work], int]
    """By design key, with the multipliers applied."""
    traded: tuple[str, ...] = ()
    steps: tuple[ChargeStep, ...] = ()
    """The same charge, part by part."""
    points_factor: Term | None = None

    @property
    def credits(self) -> int:
        return sum(line.amount for line in self.lines)


def with_agreed_price(lines: Sequence[Line], agreed: int | None) -> tuple[Line, ...]:
    """The same bill, with a line for what haggling added or saved."""
    by_rule = tuple(line for line in lines if not line.agreed)
    total = sum(line.amount for line in by_rule)
    if agreed is None or agreed == total:
        return by_rule
    arithmetic = f"{credits(agreed)} agreed - {credits(total)} by rule"
    rule = "The referee's word stands"
    return (*by_rule, Line("Agreed price", agreed - total, "", arithmetic, rule, "agreed", True))


def lines_for(key: str, lines: Sequence[Line]) -> list[Line]:
    """A part's lines on a bill, or the line for part of the structure, such as the hull."""
    named = [line for line in lines if key in snake(line.label).split("_")]
    return [line for line in lines if line.part == key] or named[:1]


def yard_change(rise: int) -> Line:
    """What work on a ship that is still at the yard adds to its invoice."""
    return Line("Change in the yard price", rise, rule="Paid on commissioning", origin="derived")
