"""A row as it was understood, and all that an action needs to carry it out."""

import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypedDict

from keelbook.domain.errors import BadValue, quoted
from keelbook.domain.state.timeline import Moment
from keelbook.domain.state.vessel import Vessel
from keelbook.ledger.engine import inputs
from keelbook.ledger.engine.stamps import MaybeSecret, Signed, Stamped
from keelbook.ledger.imports.destination import Destination

if TYPE_CHECKING:
    from keelbook.ledger.book import Book

_YES = ("yes", "y", "true", "1", "x")
_NO = ("", "no", "n", "false", "0")


@dataclass(frozen=True)
class Row:
    number: int
    date: str
    action: str
    ship: str = ""
    part: str = ""
    value: str = ""
    price: int | None = None
    days: int | None = None
    age: int | None = None
    cells: Mapping[str, str] = field(default_factory=dict)
    """The other columns. Sums of money are in plain credits."""
    word: str = ""
    """The action as it was written."""
    flow: int = 0
    """1 if the sheet shows the price as money in, and -1 if as money out."""
    mark: str = ""
    """By which its events will remember it."""

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    @property
    def orders(self) -> list[str]:
        """The part and value as on the command line. One cell may hold `speed=3 cargo=10`."""
        if self.part and self.value:
            return [f"{self.part}={self.value}"]
        return split_orders(self.part or self.value)

    @property
    def words(self) -> str:
        return " ".join(filter(None, [self.part, self.value]))

    def ticked(self, column: str) -> bool:
        if self[column].casefold() not in (*_YES, *_NO):
            raise BadValue(f"{column} takes yes or no, not {quoted(self[column])}.")
        return self[column].casefold() in _YES


def split_orders(text: str) -> list[str]:
    return re.findall(r"[^\s;]+", text) if text.count("=") > 1 else [text] if text else []


class YardOptions(TypedDict):
    days: int | None
    yard: str
    place: str


@dataclass(frozen=True)
class RowJob:
    """One row, or several that make one new ship or one retrofit."""

    into: Destination
    ship: str
    rows: Sequence[Row]

    @property
    def book(self) -> "Book":
        return self.into.book

    @property
    def row(self) -> Row:
        return self.rows[0]

    @property
    def signed(self) -> Signed:
        notes = dict.fromkeys(row["note"] for row in self.rows if row["note"])
        return Signed(
            date=self.row.date,
            note="\n".join(notes) or self.into.signed.get("note", ""),
            author=self.cell("author") or self.into.signed.get("author"),
        )

    @property
    def stamped(self) -> Stamped:
        stamped = Stamped(**self.signed, backdate=True)
        return MaybeSecret(**stamped, secret=True) if self.secret else stamped

    @property
    def secret(self) -> bool:
        return any(row.ticked("secret") for row in self.rows)

    @property
    def vessel(self) -> Vessel:
        writer = self.into.writer
        return writer.history.vessel(writer.tables.branch(self.ship), Moment(date=self.row.date))

    @property
    def in_book(self) -> bool:
        return bool(self.into.writer.tables.ship_id(self.ship))

    @property
    def yard_work(self) -> YardOptions:
        days = [row.days for row in self.rows if row.days is not None]
        return YardOptions(
            days=sum(days) if days else None, yard=self.cell("yard"), place=self.cell("place")
        )

    @property
    def waivers(self) -> list[str]:
        return [rule for row in self.rows for rule in re.findall(r"[^\s,;]+", row["waive"])]

    @property
    def seed(self) -> int:
        """Without one the row decides, so that a dry run shows the dice that will be rolled."""
        row = self.row
        given = inputs.count(row["seed"] or None, "The seed", 2**53)
        own = f"{row.number} {row.date} {row.ship} {row.words}".encode(errors="replace")
        return zlib.crc32(own) if given is None else given

    def cell(self, column: str) -> str:
        return next((row[column] for row in self.rows if row[column]), "")
