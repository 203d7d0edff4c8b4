"""What a rule system says about a design."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from keelbook.domain.amounts import Exact
from keelbook.domain.packs import Origin
from keelbook.domain.parts import Change, Order, Thing
from keelbook.domain.values.harm import Harm

Stat = Exact | str


@dataclass(frozen=True)
class Line:
    """One line of a bill. `part` is the design key that it charges for, if any."""

    label: str
    amount: int
    part: str = ""
    arithmetic: str = ""
    rule: str = ""
    origin: Origin = "stated"
    agreed: bool = False
    """It is what haggling added to the price by rule, or took off."""


class ExactLine(NamedTuple):
    """A line with what a bill leaves out: its exact amount, and the figures read for it."""

    line: Line
    amount: Exact
    figures: list[str]
    factor: Exact | None = None
    """If it is a multiplier's line."""
    partial: bool = False
    """The multiplier spares some of the lines above it."""

    @property
    def multiplies(self) -> bool:
        return self.factor is not None


@dataclass(frozen=True)
class Budget:
    used: Exact
    limit: Exact


@dataclass(frozen=True)
class Violation:
    """A broken rule. The message says by how much, and what would mend it."""

    rule: str
    message: str
    excess: Exact = 1
    """How badly it is broken, so that a refit can be told from one that makes it worse."""
    subject: str = ""
    """Tells apart two breaches of one rule."""


@dataclass(frozen=True)
class Standing:
    """What a ship's past adds to its design."""

    points_spent: int | None = None
    """In service, every point ever charged. At the yard the design alone decides."""
    tier: str | None = None
    """The tier that the ship was last stripped to, whose caps now bind it."""
    things: Mapping[str, tuple[Thing, ...]] = field(default_factory=dict)
    """In service, what is aboard under each key of the design or of the ship's `structure`."""
    delivery: int | None = None
    """The event by which it entered service. A thing aboard since a later one was retrofitted."""
    harms: tuple[Harm, ...] = ()
    """What was rolled for the hits on its parts that are not yet repaired."""
    stripped: tuple[Change, ...] = ()
    """What sales have stripped from it since it was first charged points."""


AT_THE_YARD = Standing()


@dataclass(frozen=True)
class Assessment:
    lines: tuple[Line, ...]
    price: int
    exact_price: Fraction
    points: int | None
    """What the design would cost in points at the yard, where the system has them."""
    stats: Mapping[str, Stat]
    budgets: Mapping[str, Budget]
    """The first is the main one, to which the cutaway is drawn."""
    shares: Mapping[str, Mapping[str, Exact]]
    """For each budget, what each part takes of it, as far as the system says."""
    violations: tuple[Violation, ...]
    warnings: tuple[str, ...]
    findings: tuple[str, ...]
    """What an inspection would hold against the ship, whoever owns it."""
    remarks: tuple[str, ...]
    rulings: tuple[str, ...]
    """Those of the `remarks` that are on how the rules were read."""
    build_days: int | None
    """`None` where the system has no rule for it."""
    house_figures: tuple[str, ...]
    entries: tuple[ExactLine, ...] = field(compare=False, repr=False)


@dataclass(frozen=True)
class Draft:
    """A design that is not in a book yet: rolled up, or read from a template or file."""

    name: str
    orders: tuple[Order, ...]
    remarks: tuple[str, ...] = ()
    printed: Mapping[str, Stat] = field(default_factory=dict)
    """Figures that its source gives: `price`, a stat, or a budget's `NAME_used` or `NAME_limit`."""
    unread: tuple[str, ...] = ()
    """The phrases of its source that were not understood."""
    damaged: tuple[str, ...] = ()
    destroyed: tuple[str, ...] = ()
    """Parts among the `orders` that its source marks so, as `damage` and `destroy` name them."""
