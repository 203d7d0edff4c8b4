"""One attempt at writing: events are numbered, sealed and projected before any is kept."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import groupby
from typing import TypeVar

from keelbook.domain.errors import Clash
from keelbook.domain.events import Event
from keelbook.domain.events.book import SecretKept
from keelbook.domain.events.codec import decode, encode
from keelbook.domain.state.timeline import Branch, Moment
from keelbook.domain.values.dates import Calendar
from keelbook.ledger.engine.checks import clash_refusal, misfits, name_clashes, newly_illegal
from keelbook.ledger.release import RELEASE
from keelbook.ledger.storage.chain import Record
from keelbook.projections.tables import stores
from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.projector import Projector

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
        self._token = os.urandom(6).hex()

    @property
    def next_number(self) -> int:
        return self.tables.position + 1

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
    def savepoint(self, *, keep: bool = True) -> Iterator[None]:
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
        with self.savepoint(keep=False):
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
                raise clash_refusal(iter(clashes))

    def extend(self, records: Sequence[Record]) -> None:
        """Take over, as they are, records that follow from the last one here."""
        self.records += records
        self._projector.project(records)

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

    def record_on(
        self, branch: Branch, events: Sequence[Event], stamp: Stamp, *, recheck: bool = False
    ) -> list[Event]:
        """Write one command on a branch, and refuse it if anything else then fails to fit."""
        as_it_was = Moment(self.tables.position)
        try:
            written = self.record(events, stamp, branch.ship, branch.id)
        except Clash:
            raise clash_refusal(misfits(self.history, branch)) from None
        clashes = list(newly_illegal(self.history, branch, as_it_was)) if recheck else []
        clashes += stores.clashes(self.tables, *self._projector.moved)
        clashes += name_clashes(self.tables, branch.ship)
        if clashes:
            raise clash_refusal(iter(clashes))
        return written
