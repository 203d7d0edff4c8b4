"""A charge, and the lines that any bill may have."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from keelbook.domain.amounts import credits
from keelbook.domain.assessment import Line
from keelbook.domain.pricing.working import Step, Term, Work
from keelbook.domain.values.names import snake


@dataclass(frozen=True)
class Charge:
    lines: tuple[Line, ...]
    points: int | None
    yard_credits: int
    """What the same purchases would have cost on day one."""
    days: int
    house_figures: tuple[str, ...]
    shares: Mapping[tuple[str, Work], int]
    """By design key, with the multipliers applied."""
    traded: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()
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
    return (*by_rule, Line("Agreed price", agreed - total, "", arithmetic, rule, "house", True))


def lines_for(key: str, lines: Sequence[Line]) -> list[Line]:
    """A part's lines on a bill, or the line for something that nobody fits, such as the hull."""
    named = [line for line in lines if key in snake(line.label).split("_")]
    return [line for line in lines if line.part == key] or named[:1]


def yard_change(rise: int) -> Line:
    """What work on a ship that is still at the yard adds to its invoice."""
    return Line("Change in the yard price", rise, rule="Paid on commissioning", origin="derived")
