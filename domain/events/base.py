"""What all events share."""

import re
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict

from keelbook.domain.assessment import Line
from keelbook.domain.events.renumbering import EventNumber
from keelbook.domain.parts import Change
from keelbook.domain.pricing import with_agreed_price


class Model(BaseModel):
    """An event, or a value in one. A command uses few of them, so each is built on first use."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @classmethod
    def model_rebuild(cls, **options: Any) -> bool | None:
        # Keep pydantic from reading its caller's locals, which can crash an early Python 3.13.
        options["_types_namespace"] = {}
        return super().model_rebuild(**options)

    def replace(self, /, **changes: object) -> Self:
        return self.model_copy(update=changes)


class Event(Model):
    """A decision gives the particulars; the ledger stamps these fields as it appends.

    A field at its default is not stored, so defaults are part of the book's format.
    """

    version: ClassVar[int] = 1

    number: EventNumber = 0
    command: EventNumber = 0
    """The number of the first event that the same command wrote."""
    size: int = 1
    """How many events that command wrote."""
    token: str = ""
    """Lets a writer that lost its connection find out whether its events went in."""
    ship: EventNumber | None = None
    branch: EventNumber | None = None
    """Ships and branches are known by the number of the event that began them."""
    date: str = ""
    recorded: str = ""
    author: str = ""
    note: str = ""
    release: str = ""
    imported: str = ""
    """Marks of the spreadsheet rows or the form that it came from, so that each is entered once."""

    @classmethod
    def topic(cls) -> str:
        return f"{cls.__name__}/{cls.version}"

    @property
    def type(self) -> str:
        return type(self).__name__

    @property
    def is_from_release_1(self) -> bool:
        """Where later releases keep accounts by other rules, the old ones still bind it."""
        return self.release.startswith("1.")

    @property
    def called(self) -> str:
        """Its type, in a message."""
        return " ".join(re.findall("[A-Z][a-z]*", self.type)).lower()


class ShipEvent(Event):
    """Part of a ship's story, or of the book's own: it has a place in a branch's timeline."""

    def repriced(self, price: int) -> Self | None:
        """The same event at another agreed price, if it is of a kind that has one."""
        return None


class Owned(ShipEvent):
    """It moves the money or the parts of whoever owns the ship."""

    version = 2

    ship_owner: str | None = None
    """Who that was when it was written, or "" for nobody. Earlier releases did not record it."""

    def owner_or(self, present: str | None) -> str | None:
        """Whose entry it is, whatever has since been corrected before it."""
        return present if self.ship_owner is None else self.ship_owner or None


class NamesCreditors(ShipEvent):
    """It may pay a seller, a lender or a hand, now or when bills fall due."""

    purses: tuple[str, ...] = ()
    """Those of them who were owners in the book, and so are paid into their purses."""

    @property
    def creditors(self) -> tuple[str, ...]:
        """Those whom it names itself, beside the ship's hands and lenders."""
        return ()


class Alteration(ShipEvent):
    changes: tuple[Change, ...] = ()


class Charged(Owned):
    """Money spent on the hull, line by line, and the time that the work took."""

    lines: tuple[Line, ...] = ()
    points: int | None = None
    days: int = 0
    yard: str = ""
    place: str = ""
    house_figures: tuple[str, ...] = ()

    @property
    def payments(self) -> tuple[Line, ...]:
        return self.lines

    @property
    def credits(self) -> int:
        return sum(line.amount for line in self.payments)

    def repriced(self, price: int) -> Self | None:
        return self.replace(lines=with_agreed_price(self.lines, price))


class Priced(ShipEvent):
    """Money that changes hands in one sum."""

    price: int = 0

    def repriced(self, price: int) -> Self | None:
        return self.replace(price=price)
