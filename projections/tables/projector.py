"""Writing events into the tables. One event or a million take the same two passes.

The first pass files each event and notes which branches it disturbed. The second folds each of
those once, from its last sound snapshot, and assesses the ship.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

from keelbook.domain.errors import Clash
from keelbook.domain.events import EVENT_TYPES, Event, ShipEvent, book
from keelbook.domain.events.book import CommandsPulled, SecretKept, SecretRevealed
from keelbook.domain.events.codec import decode, unsorted_json
from keelbook.domain.state.timeline import Moment
from keelbook.domain.values.dates import day_number
from keelbook.projections.sheet import MAIN
from keelbook.projections.tables.history import COUNTED_AT, START, History, Position
from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.rows import (
    BookRow,
    BranchRow,
    EventRow,
    ItemRow,
    PackRow,
    TagRow,
    TimelineRow,
)
from keelbook.projections.tables.settling import BranchProjector, Moved
from keelbook.projections.tables.stores import item_rows

_BATCH = 5_000
_REBUILD_CACHE_KIB = 16_000
_CORRECTIONS = tuple(kind.__name__ for kind in book.Correction.__subclasses__())


class Sealed(Protocol):
    """An event as the log keeps it."""

    @property
    def number(self) -> int: ...
    @property
    def topic(self) -> str: ...
    @property
    def hash(self) -> str: ...
    @property
    def content(self) -> bytes: ...


class Projector:
    """Call it inside a transaction, with whole commands.

    A ship that cannot be assessed is filed with its fault, unless this is a command's `trial`.
    """

    def __init__(self, tables: Tables, *, trial: bool = False) -> None:
        self._tables = tables
        self.history = History(tables)
        self._pending: defaultdict[type, list[NamedTuple]] = defaultdict(list)
        self._disturbed: dict[int, Position] = {}
        self._trial = trial
        self.moved = Moved(set(), set())

    def rebuild(self, records: Iterable[Sealed]) -> Iterator[int]:
        """Make the tables afresh. Each branch is given while its events are still cached."""
        from keelbook.projections.tables import schema  # noqa: PLC0415

        self._execute(f"PRAGMA cache_size = -{_REBUILD_CACHE_KIB}")
        schema.create_tables(self._tables.connection)
        self._tables.insert([BookRow(id=1, position=0, hash="", calendar=None, release="")])
        self._file_all(records)
        schema.create_indexes(self._tables.connection)
        self._mark_secrets(0)
        yield from self._settling()

    def project(self, records: Iterable[Sealed]) -> None:
        position = self._tables.position
        self._file_all(records)
        self._mark_secrets(position)
        self.settle()

    def strike(self, secret: int) -> None:
        """Take out a secret command and its corrections, from every branch. Then `settle`."""
        placed = (
            "FROM timeline WHERE (branch, event) IN (SELECT coalesce(b.id, e.branch), e.number"
            " FROM events e LEFT JOIN branches b ON b.ship = e.ship WHERE e.secret = ?)"
        )
        for branch, day, event in list(
            self._tables.rows(f"SELECT branch, day, event {placed}", secret)
        ):
            self._disturb(branch, (day, event))
        self._execute(f"DELETE {placed}", secret)
        self._execute("DELETE FROM events WHERE secret = ?", secret)

    def settle(self) -> None:
        for _ in self._settling():
            pass

    def _settling(self) -> Iterator[int]:
        """The second pass."""
        self.moved = Moved(set(), set())
        while self._disturbed:
            branch, disturbed = self._disturbed.popitem()
            projector = BranchProjector(self.history, branch, self.moved)
            projector.settle(disturbed, tolerant=not self._trial)
            yield branch
        for item in self.moved.items:
            self._tables.delete(ItemRow, "item = ?", item)
            self._tables.insert(list(item_rows(self._tables, item)))

    def _file_all(self, records: Iterable[Sealed]) -> None:
        """The first pass."""
        last = None
        for count, last in enumerate(records, start=1):
            self._file(last)
            if count % _BATCH == 0:
                self._flush()
        if last is None:
            return
        self._flush()
        self._execute("UPDATE book SET position = ?, hash = ?", last.number, last.hash)

    def _mark_secrets(self, after: int) -> None:
        """Note on each later event the secret command that it is part of, or corrects."""
        marks = "SELECT number, command FROM events WHERE number > ? AND type IN (?, ?)"
        kinds = (SecretKept.__name__, SecretRevealed.__name__)
        for number, command in list(self._tables.rows(marks, after, *kinds)):
            span = "UPDATE events SET secret = ? WHERE number BETWEEN ? AND ?"
            self._execute(span, command, number, self._tables.command_span(number)[-1])
        if self._tables.value("SELECT 1 FROM events WHERE secret > 0 LIMIT 1") is None:
            return
        corrections = self._tables.rows(
            "SELECT number, json_extract(data, '$.target') FROM events WHERE number > ?"
            f" AND secret IS NULL AND type IN {_CORRECTIONS} ORDER BY number",
            after,
        )
        inherit = "UPDATE events SET secret = (SELECT secret FROM events WHERE number = ?2)"
        self._tables.connection.executemany(f"{inherit} WHERE number = ?1", list(corrections))

    def _file(self, record: Sealed) -> None:
        data, number = record.content.decode(), record.number
        event = decode(record.topic, data)
        if record.topic not in EVENT_TYPES:
            # The tables hold each event in its present version, so no query meets an older one.
            data = unsorted_json(event)
        self._queue(
            EventRow(
                number=number,
                command=event.command,
                ship=event.ship,
                branch=event.branch,
                version=event.version,
                type=event.type,
                secret=None,
                date=event.date,
                recorded=event.recorded,
                author=event.author,
                note=event.note,
                imported=event.imported,
                data=data,
            )
        )
        if not isinstance(event, ShipEvent):
            self._file_book_event(event)
            return
        assert event.branch is not None
        self._place(event.branch, number, event.command, event.date)
        if number == event.ship:
            self._queue(BranchRow(id=number, ship=number, name=MAIN))

    def _file_book_event(self, event: Event) -> None:
        self._flush()
        match event:
            case book.BookOpened():
                self._execute("UPDATE book SET calendar = ?", event.calendar)
            case book.PackStored():
                # Two copies of a book may each have stored it.
                if not self._tables.pack(event.hash):
                    self._queue(PackRow(event.hash, event.system, event.number))
            case book.BranchCreated():
                self._fork(event)
            case book.BranchRenamed():
                self._execute("UPDATE branches SET name = ? WHERE id = ?", event.name, event.branch)
            case book.BranchClosed() | book.BranchReopened():
                closed = isinstance(event, book.BranchClosed)
                self._execute("UPDATE branches SET closed = ? WHERE id = ?", closed, event.branch)
            case book.TagPlaced():
                self._queue(
                    TagRow(event.number, event.ship, event.at_event, event.at_date, event.name)
                )
            case SecretKept() | CommandsPulled():
                pass
            case book.Correction():
                self._correct(event)
            case _:
                raise TypeError(f"Nothing projects {event.type}")

    def _fork(self, event: book.BranchCreated) -> None:
        parent = self._tables.branch_by_id(event.parent)
        line, moment = self.history.source(parent, Moment(event.at_event, event.at_date))
        self._tables.connection.execute(
            "INSERT INTO timeline SELECT :new, event, :new, NULL, day, date, note, price"
            f" FROM timeline WHERE branch = :line AND {COUNTED_AT}",
            {"new": event.number, "line": line, "event": moment.event, "day": moment.day},
        )
        self._queue(
            BranchRow(
                id=event.number,
                ship=parent.ship,
                name=event.name,
                parent=event.parent,
                fork_event=event.at_event,
                fork_date=event.at_date,
            )
        )
        self._disturbed[event.number] = START

    def _correct(self, event: book.Correction) -> None:
        assert event.branch is not None
        where = "WHERE branch = ? AND event = ? AND until IS NULL"
        for number in event.ends:
            day = self._tables.value(f"SELECT day FROM timeline {where}", event.branch, number)
            if day is None:
                raise Clash(f"event {number} would already have been taken back", event=number)
            self._execute(
                f"UPDATE timeline SET until = ? {where}", event.command, event.branch, number
            )
            self._disturb(event.branch, (day, number))
        for at in event.starts:
            if self.history.placement(event.branch, at.event):
                raise Clash(f"event {at.event} would already count", event=at.event)
            self._place(event.branch, at.event, event.command, at.date, at.note, at.price)

    def _place(
        self,
        branch: int,
        event: int,
        since: int,
        date: str,
        note: str | None = None,
        price: int | None = None,
    ) -> None:
        day = day_number(date)
        self._queue(TimelineRow(branch, event, since, None, day, date, note, price))
        self._disturb(branch, (day, event))

    def _disturb(self, branch: int, position: Position) -> None:
        self._disturbed[branch] = min(position, self._disturbed.get(branch, position))

    def _queue(self, row: NamedTuple) -> None:
        self._pending[type(row)].append(row)

    def _flush(self) -> None:
        while self._pending:
            self._tables.insert(self._pending.popitem()[1])

    def _execute(self, sql: str, *parameters: object) -> None:
        self._tables.connection.execute(sql, parameters)
