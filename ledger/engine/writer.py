"""One attempt at writing: events are numbered, sealed and projected before any is kept."""

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import groupby
from typing import TypeVar

from keelbook.domain.errors import Clash
from keelbook.domain.events import Event
from keelbook.domain.events.book import SecretKept
from keelbook.domain.events.codec import decode, encode
from keelbook.domain.state.timeline import Branch
from keelbook.domain.values.dates import Calendar
from keelbook.ledger.engine import gate
from keelbook.ledger.release import RELEASE
from keelbook.ledger.storage.chain import Record
from keelbook.projections.tables import players
from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.projector import Projector
from keelbook.projections.tables.rows import PLAYERS
from keelbook.projections.tables.settling import Changed

T = TypeVar("T")


@dataclass(frozen=True)
class Stamp:
    date: str
    note: str
    author: str
    secret: bool = False


class Writer:
    def __init__(self, tables: Tables, author: str, calendar: Calendar | None) -> None:
        self.tables = tables
        self.records: list[Record] = []
        self.commands_begun = 0
        self.source = ""
        """Stamped on each event as `imported` while it is set."""
        self.author, self.calendar = author, calendar
        self._projector = Projector(tables, trial=True)
        self.history = self._projector.history
        self.today: str | None = None
        """The campaign's date when the command in progress began."""
        self.depth = 0
        """How many commands are in progress, one inside another."""
        self.one_act = True
        """One `undo` takes back all that is written here. Otherwise each call is an act."""
        self._unchecked: Changed | None = None
        self.begin_act()

    def begin_act(self) -> None:
        self.token = os.urandom(6).hex()

    @property
    def next_number(self) -> int:
        return self.tables.position + 1

    def record(
        self, events: Sequence[Event], stamp: Stamp, branch: Branch | None = None
    ) -> list[Event]:
        """Write one command: on `branch`, or where each event itself says."""
        now = datetime.now(UTC).isoformat(timespec="seconds")
        shared: dict[str, object] = {"token": self.token, "date": stamp.date, "note": stamp.note}
        shared |= {
            "author": stamp.author,
            "recorded": now,
            "release": RELEASE,
            "imported": self.source,
        }
        marks = [SecretKept(ship=branch.ship or None)] if stamp.secret and branch else []
        placed = [on_branch(event, branch) if branch else event for event in events]
        names = self.history.owner_names()
        sealed = self._seal(
            [names.with_ids(event).replace(**shared) for event in (*marks, *placed)]
        )
        return [names.with_names(event) for event in sealed[len(marks) :]]

    @contextmanager
    def savepoint(self, *, keep: bool = True) -> Iterator[None]:
        """Roll back what the block writes if it raises. Without `keep`, always roll it back."""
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

    @contextmanager
    def on_players_tables(self) -> Iterator[None]:
        """Run the block as if no secret had happened, and then roll back what it wrote."""
        players.follow(self.tables, trial=True)
        with self.savepoint(keep=False):
            self.tables.prefix = PLAYERS
            try:
                yield
            finally:
                self.tables.prefix = ""

    def as_one(self, commands: Callable[[], T]) -> T:
        """Make one command of several, each on a branch of its own."""
        count = len(self.records)
        with self.gate():
            with self.savepoint(keep=False):
                result = commands()
                events = self.written_since(count)
            self._seal(events)
        return result

    @contextmanager
    def gate(self, excused: Collection[str] = ()) -> Iterator[None]:
        """What is written in the block is checked together as it ends. Every write is in one."""
        if self._unchecked is not None:
            yield
            return
        count, changed = len(self.records), Changed()
        self._unchecked = changed
        try:
            yield
        finally:
            self._unchecked = None
        if written := self.written_since(count):
            gate.check(self.history, changed, written, excused)

    def written_since(self, count: int) -> list[Event]:
        return [decode(record.topic, record.content.decode()) for record in self.records[count:]]

    def repeat(self, events: Sequence[Event]) -> None:
        """Write commands that were decided on other tables, which stood at the same event."""
        for _, command in groupby(events, key=lambda event: event.command):
            self._seal(list(command))

    def extend(self, records: Sequence[Record]) -> None:
        """Add and project records that are already sealed and follow from the last one here."""
        count = len(self.records)
        with self.gate():
            self.records += records
            try:
                self._projector.project(records)
            except Clash as error:
                lines = {e.branch for e in self.written_since(count) if e.ship and e.branch}
                faults = [*gate.misfits(self.history, lines)] or [gate.BrokenInvariant(error.cause)]
                raise gate.refusal(self.history, faults, records[0].number - 1) from None
            assert self._unchecked is not None
            self._unchecked.add(self._projector.changed)

    def _seal(self, events: Sequence[Event]) -> list[Event]:
        position, previous = self.tables.position, self.tables.head_hash
        numbered, records = [], []
        for number, event in enumerate(events, start=position + 1):
            place = {"number": number, "command": position + 1, "size": len(events)}
            numbered.append(event.replace(**place))
            records.append(Record.sealed(previous, number, event.topic(), encode(numbered[-1])))
            previous = records[-1].hash
        self.extend(records)
        return numbered


def on_branch(event: Event, branch: Branch) -> Event:
    return event.replace(ship=branch.ship or None, branch=branch.id)
