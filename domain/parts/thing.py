"""A physical thing: aboard a ship, or in a store."""

from decimal import Decimal
from typing import NamedTuple

from keelbook.domain.parts.pieces import numeral


class Thing(NamedTuple):
    """One part, or a run of like units out of a lot.

    The units of a lot keep their places in it for good, so however it is split and wherever the
    runs go, each unit is known.
    """

    lot: str
    """The event that brought it, and its place among that event's lots: `T18-3`."""
    first: Decimal
    units: Decimal
    kind: str
    """As in `Pieces`."""
    since: int = 0
    """The event that last brought it aboard."""
    paid: int | None = None
    """Its share of that event's charge, where that is known."""
    hits: int = 0
    """On each of its units."""
    marks: tuple[tuple[str, str], ...] = ()
    """What its system notes of the ship that it was made for, such as the builder."""
    plan: str = ""
    """The lot on a branch that a merge made this one for."""

    @property
    def id(self) -> str:
        """A run split off a lot is named after its first unit: `T18-3.7`."""
        return f"{self.lot}.{numeral(self.first + 1)}" if self.first else self.lot

    @property
    def end(self) -> Decimal:
        return self.first + self.units
