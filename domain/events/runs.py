"""How events name things."""

from decimal import Decimal
from typing import Self

from keelbook.domain.events.base import ShipEvent
from keelbook.domain.parts import Thing
from keelbook.domain.parts.pieces import ONE, numeral
from keelbook.domain.shapes import Value


class Run(Value):
    """A `Thing`, and the design key that it is under. One just found has no lot yet."""

    key: str = ""
    lot: str = ""
    first: Decimal = Decimal()
    units: Decimal = ONE
    kind: str = ""
    hits: int = 0
    marks: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of(cls, thing: Thing, key: str = "") -> Self:
        first, units = Decimal(numeral(thing.first)), Decimal(numeral(thing.units))
        return cls(
            key=key,
            lot=thing.lot,
            first=first,
            units=units,
            kind=thing.kind,
            hits=thing.hits,
            marks=thing.marks,
        )

    @property
    def thing(self) -> Thing:
        return Thing(self.lot, self.first, self.units, self.kind, hits=self.hits, marks=self.marks)


class Handling(ShipEvent):
    """An event that does something to particular things."""

    version = 2

    things: tuple[Run, ...] = ()
    """Those that it hits or takes out. If the past changes and one is gone, a like one serves."""
    untracked: bool = False
    """Written before things had ids, so the fold works out which were meant."""
