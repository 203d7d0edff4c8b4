"""One attempt at writing: events are stamped, sealed and projected on trial before any is kept."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from itertools import groupby, islice
from typing import TypedDict, TypeVar

from keelbook.domain import limits
from keelbook.domain.errors import Clash, Command, Option, Refusal
from keelbook.domain.events import Event
from keelbook.domain.events.book import BookOpened, PackStored, SecretKept
from keelbook.domain.events.codec import decode, encode
from keelbook.domain.packs import Pack
from keelbook.domain.parts import CraftRef
from keelbook.domain.rules.planning import FindCraft
from keelbook.domain.rules.templates import as_craft, built_in_craft
from keelbook.domain.state.timeline import BOOK, Branch, Moment
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.system import System
from keelbook.domain.values.dates import IMPERIAL_START, Calendar, calendar_of, day_number
from keelbook.domain.values.names import clean_text, label_key
from keelbook.ledger.engine.recheck import misfits, newly_illegal
from keelbook.ledger.engine.sheets import sheet_of
from keelbook.ledger.release import RELEASE
from keelbook.ledger.storage.chain import Record
from keelbook.projections.tables import stores
from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.projector import Projector

T = TypeVar("T")


class Signed(TypedDict, total=False):
    """What every writing method takes."""

    date: str | None
    note: str
    author: str | None


class Stamped(Signed, total=False):
    """What every method that adds to a ship's story takes."""

    backdate: bool


class MaybeSecret(Stamped, total=False):
    """What a method takes whose work may be kept from the players."""

    secret: bool


@dataclass(frozen=True)
class Stamp:
    date: str
    note: str
    author: str
    secret: bool = False


@dataclass(frozen=True)
class Work:
    """A command in hand: on which branch, under what stamp, and the ship as it was on that day."""

    writer: "Writer"
    branch: Branch
    stamp: Stamp
    vessel: Vessel
    backdated: bool

    def only_on_main(self, what: str) -> None:
        if not self.branch.is_main:
            raise Refusal(
                f"{what} on main only.", f"Use {self.branch.ship_name}, without the branch."
            )


class Writer:
    def __init__(self, tables: Tables, author: str, calendar: Calendar | None) -> None:
        self.tables = tables
        self.records: list[Record] = []
        self.commands_begun = 0
        self.source = ""
        """Stamped on each event as `imported` while it is set."""
        self._author, self._calendar = author, calendar
        self._projector = Projector(tables, trial=True)
        self.history = self._projector.history
        self._token = os.urandom(6).hex()

    @property
    def next_number(self) -> int:
        return self.tables.position + 1

    def stamp(
        self,
        default: str,
        date: str | None = None,
        note: str = "",
        author: str | None = None,
        secret: bool = False,
    ) -> Stamp:
        who = clean_text(self._author if author is None else author, "author", limits.NAME_LENGTH)
        when = default if date is None else self.tables.date(date)
        return Stamp(when, clean_text(note, "note"), " ".join(who.split()), secret)

    def first_stamp(self, signed: Signed) -> Stamp:
        """The stamp for a new ship. The first one opens the book, and settles its calendar."""
        typed, kept = signed.get("date"), self.tables.calendar
        calendar = kept or self._calendar or (calendar_of(typed) if typed else "imperial")
        if self._calendar not in (None, calendar):
            raise Refusal(f"This book keeps the {kept} calendar.", "Start a new book for another.")
        opening = IMPERIAL_START if calendar == "imperial" else date.today().isoformat()
        if kept is None:
            self.record(
                [BookOpened(calendar=calendar)], self.stamp("", author=signed.get("author"))
            )
        return self.stamp(self.tables.latest_date() or opening, **signed)

    def open(self, ref: str) -> Branch:
        branch = self.tables.branch(ref)
        if branch.closed:
            raise Refusal(f"{branch.ref} is closed.", Command("reopen_branch"), " opens it again.")
        return branch

    def work(self, ref: str, stamped: Stamped, not_before: Sequence[str] = ()) -> Work:
        branch = self.open(ref)
        # A ship that cannot be assessed says so by name, before anything else is tried on it.
        if self.tables.value("SELECT fault FROM sheets WHERE branch = ?", branch.id):
            sheet_of(self.tables, branch)
        signed = stamped.copy()
        backdate = signed.pop("backdate", False)
        latest = ship = self.history.ship(branch)
        stamp = self.stamp(max([latest.date, *not_before], key=day_number), **signed)  # type: ignore[misc]
        backdated = day_number(stamp.date) < day_number(latest.date)
        if backdated and not backdate:
            raise _too_early(stamp, branch, latest.date)
        if backdated:
            ship = self.history.ship(branch, Moment(date=stamp.date))
        later = (
            key for key, event in latest.changed_by.items() if ship.changed_by.get(key) != event
        )
        vessel = self.history.with_rules(ship)
        finder = self.craft_finder(vessel.system, vessel.pack)
        vessel = replace(vessel, find_craft=finder, on_branch=not branch.is_main)
        if backdated:
            vessel = replace(vessel, reserved=frozenset(later), lasting=latest.things)
        return Work(self, branch, stamp, vessel, backdated)

    def own_stamp(self, stamped: Stamped) -> Stamp:
        """The stamp for an entry in the book's own story, which may be what opens the book."""
        signed = stamped.copy()
        backdate = signed.pop("backdate", False)
        stamp, latest = self.first_stamp(signed), self.tables.own_date()
        if latest and day_number(stamp.date) < day_number(latest) and not backdate:
            raise _too_early(stamp, BOOK, latest)
        return stamp

    def craft_finder(self, system: System, pack: Pack) -> FindCraft:
        def find(name: str) -> CraftRef:
            ship = self.tables.ship_id(name)
            vessel = ship and self.history.vessel(self.tables.branch_by_id(ship))
            if vessel and vessel.system is system:
                own = vessel.ship
                craft = as_craft(system, own.name, vessel.assessment, self.tables.position)
                if own.delivered is None:
                    return craft
                vessel.must_be("in service", "retired", to="carry")
                return replace(craft, ship=own.id, owner=own.owner)
            return built_in_craft(system, pack, name)

        return find

    def store(self, pack: Pack, stamp: Stamp) -> None:
        if self.tables.value("SELECT 1 FROM packs WHERE hash = ?", pack.hash) is None:
            event = PackStored(hash=pack.hash, system=pack.system, text=pack.text)
            self.record([event], replace(stamp, note="", secret=False))

    def record(
        self,
        events: Sequence[Event],
        stamp: Stamp,
        ship: int | None = None,
        branch: int | None = None,
    ) -> list[Event]:
        """Write one command."""
        now = datetime.now(UTC).isoformat(timespec="seconds")
        shared = {"token": self._token, "ship": ship or None, "branch": branch, "date": stamp.date}
        shared |= {"note": stamp.note, "author": stamp.author}
        shared |= {"recorded": now, "release": RELEASE, "imported": self.source}
        marks = [SecretKept().replace(**shared | {"branch": None})] if stamp.secret else []
        return self._seal([*marks, *(event.replace(**shared) for event in events)])[len(marks) :]

    @contextmanager
    def undoably(self, *, keep: bool = True) -> Iterator[None]:
        """What is written in the block goes again if it raises, or in any case unless `keep`."""
        connection, count, kept = self.tables.connection, len(self.records), False
        connection.execute("SAVEPOINT command")
        try:
            yield
            kept = keep
        finally:
            if connection.in_transaction:
                if not kept:
                    connection.execute("ROLLBACK TO command")
                    del self.records[count:]
                connection.execute("RELEASE command")

    def as_one(self, commands: Callable[[], T]) -> T:
        """Make one command of several, each on a branch of its own, to be undone as one."""
        count = len(self.records)
        with self.undoably(keep=False):
            result = commands()
            events = self.written_since(count)
        self._seal(events)
        return result

    def written_since(self, count: int) -> list[Event]:
        return [decode(record.topic, record.content.decode()) for record in self.records[count:]]

    def repeat(self, events: Sequence[Event]) -> None:
        """Write commands that were decided on other tables, which stood at the same event."""
        for _, command in groupby(events, key=lambda event: event.command):
            self._seal(list(command))
            if clashes := list(stores.clashes(self.tables, *self._projector.moved)):
                raise _refusal(iter(clashes))

    def extend(self, records: Sequence[Record]) -> None:
        """Take over, as they are, records that follow from the last one here."""
        self.records += records
        self._projector.project(records)

    def twins(self, ship: int) -> Iterator[Clash]:
        twin = "SELECT b.name FROM ships a JOIN ships b ON b.key = a.key AND b.id != a.id"
        if name := self.tables.value(f"{twin} WHERE a.id = ?", ship):
            yield Clash(f"two ships would be called {name}")
        names = Counter(label_key(line.name) for line in self.tables.branches(ship))
        yield from (Clash(f"two branches would be called {n}") for n in names if names[n] > 1)

    def _seal(self, events: Sequence[Event]) -> list[Event]:
        position, previous = next(self.tables.rows("SELECT position, hash FROM book"))
        numbered, records = [], []
        for number, event in enumerate(events, start=position + 1):
            place = {"number": number, "command": position + 1, "size": len(events)}
            numbered.append(event.replace(**place))
            records.append(Record.sealed(previous, number, event.topic(), encode(numbered[-1])))
            previous = records[-1].hash
        self.extend(records)
        return numbered

    def record_on(
        self, branch: Branch, events: Sequence[Event], stamp: Stamp, *, recheck: bool = False
    ) -> list[Event]:
        """Write one command on a branch, and refuse it if anything else then fails to fit."""
        as_it_was = Moment(self.tables.position)
        try:
            written = self.record(events, stamp, branch.ship, branch.id)
        except Clash:
            raise _refusal(misfits(self.history, branch)) from None
        clashes = list(newly_illegal(self.history, branch, as_it_was)) if recheck else []
        clashes += stores.clashes(self.tables, *self._projector.moved)
        clashes += self.twins(branch.ship)
        if clashes:
            raise _refusal(iter(clashes))
        return written


def _refusal(clashes: Iterator[Clash]) -> Clash:
    return Clash(
        "That clashes with what the book already holds:",
        "Revert or amend what depends on it first, or record the change as of today.",
        details=islice(clashes, 10),
    )


def _too_early(stamp: Stamp, branch: Branch, latest: str) -> Refusal:
    whose = (
        "the latest entry that names no ship" if branch == BOOK else f"{branch.ref}'s latest date"
    )
    return Refusal(
        f"{stamp.date} is before {whose}, {latest}.",
        "Give a later date, or add ",
        Option("backdate", True),
        " to record something forgotten.",
        date=stamp.date,
        latest=latest,
    )
