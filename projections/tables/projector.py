"""Writing events into the tables. One event or a million take the same two passes.

The first pass files each event and notes which branches it disturbed. The second folds each of
those once, from its last sound snapshot, and assesses the ship.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

from keelbook.domain.errors import Clash
from keelbook.domain.events import EVENT_TYPES, Event, ShipEvent, book
from keelbook.domain.events.book import CommandsPulled, SecretKept
from keelbook.domain.events.codec import decode, unsorted_json
from keelbook.domain.events.owners import OwnerRenamed
from keelbook.domain.state.timeline import BOOK, Moment
from keelbook.domain.values.dates import day_number
from keelbook.projections.sheet import MAIN
from keelbook.projections.tables import secrets
from keelbook.projections.tables.history import COUNTED_AT, START, History, Position
from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.reuse import copy_shared_past
from keelbook.projections.tables.rows import (
    BookRow,
    BranchRow,
    EventRow,
    ItemRow,
    PackRow,
    TagRow,
    TimelineRow,
)
from keelbook.projections.tables.settling import BranchProjector, Changed
from keelbook.projections.tables.stores import item_rows, items_moved

_BATCH = 5_000
_REBUILD_CACHE_KIB = 16_000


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
        self._labelled: set[int] = set()
        self._trial = trial
        self.changed = Changed()

    def rebuild(self, records: Iterable[Sealed], reusing: Tables | None = None) -> Iterator[int]:
        """Make the tables afresh. Each branch is given while its events are still cached.

        `reusing` is another set in the same database, which has folded much the same events.
        """
        from keelbook.projections.tables import schema  # noqa: PLC0415

        self._execute(f"PRAGMA cache_size = -{_REBUILD_CACHE_KIB}")
        schema.create_tables(self._tables.connection, self._tables.prefix)
        self._tables.insert([BookRow(id=1, position=0, hash="", calendar=None, release="")])
        self._file_all(records)
        schema.create_indexes(self._tables.connection, self._tables.prefix)
        secrets.mark(self._tables, 0)
        if reusing:
            self._disturbed = copy_shared_past(reusing, self._tables, self._disturbed)
        yield from self._settling(items_moved(self._tables))

    def project(self, records: Iterable[Sealed]) -> None:
        position = self._tables.position
        # A trial that failed may have left some behind.
        self._pending.clear()
        self._disturbed.clear()
        self._file_all(records)
        secrets.mark(self._tables, position)
        for _ in self._settling(set()):
            pass

    def _settling(self, items: set[str]) -> Iterator[int]:
        """The second pass. `items` are listed again, with any that it moves."""
        self.changed = Changed(dict(self._disturbed), self._labelled, items)
        self._labelled = set()
        while self._disturbed:
            branch, disturbed = self._disturbed.popitem()
            projector = BranchProjector(self.history, branch, self.changed)
            projector.settle(disturbed, tolerant=not self._trial)
            yield branch
        for item in self.changed.items:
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
        day = day_number(event.date)
        self._queue(
            TimelineRow(event.branch, number, event.command, None, day, event.date, None, None)
        )
        self._disturb(event.branch, (day, number))
        if isinstance(event, OwnerRenamed):
            self._disturb_all()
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
            case book.Aside():
                assert event.branch is not None
                if isinstance(event, book.BranchCreated):
                    self._fork(event)
                self._queue(
                    TimelineRow(
                        event.branch,
                        event.number,
                        event.command,
                        None,
                        None,
                        event.date,
                        None,
                        None,
                    )
                )
                self._label(event.branch)
            case SecretKept() | CommandsPulled():
                pass
            case book.Correction():
                self._correct(event)
            case _:
                raise TypeError(f"Nothing projects {event.type}")

    def _fork(self, event: book.BranchCreated) -> None:
        parent = self._tables.branch_by_id(event.parent)
        line, moment = self.history.source(parent, Moment(event.at_event, event.at_date))
        self._tables.execute(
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
        branch, tables = event.branch, self._tables
        assert branch is not None
        where, has_asides = "branch = ? AND event = ?", False
        for number in event.ends:
            row = next(
                tables.select(TimelineRow, f"{where} AND until IS NULL", branch, number), None
            )
            if row is None:
                raise Clash(f"event {number} would already have been taken back", event=number)
            ending = f"UPDATE timeline SET until = ? WHERE {where} AND until IS NULL"
            self._execute(ending, event.command, branch, number)
            has_asides |= row.day is None
            self._disturb_by(row)
        for at in event.starts:
            rows = list(tables.select(TimelineRow, where, branch, at.event))
            if any(row.until is None for row in rows):
                raise Clash(f"event {at.event} would already count", event=at.event)
            day = None if rows and rows[0].day is None else day_number(at.date)
            row = TimelineRow(
                branch, at.event, event.command, None, day, at.date, at.note, at.price
            )
            self._queue(row)
            has_asides |= day is None
            self._disturb_by(row)
        if has_asides:
            self._label(branch)

    def _disturb_by(self, row: TimelineRow) -> None:
        if row.day is not None:
            self._disturb(row.branch, (row.day, row.event))
        if row.branch == BOOK.id and isinstance(self.history.event(row.event), OwnerRenamed):
            self._disturb_all()

    def _disturb_all(self) -> None:
        """An owner's name stands in every ship that has dealt with them."""
        self._flush()
        self._disturbed |= {row.id: START for row in self._tables.select(BranchRow)}

    def _label(self, branch: int) -> None:
        """Work a ship's branches and tags out again, from the asides that count."""
        self._flush()
        tables, ship = self._tables, self._tables.branch_by_id(branch).ship
        self._labelled.add(ship)
        self._execute("UPDATE branches SET closed = 0, undone = id != ship WHERE ship = ?", ship)
        tables.delete(TagRow, "ship = ?", ship)
        for event in self.history.asides(ship):
            match event:
                case book.BranchCreated() | book.BranchRenamed():
                    named = "UPDATE branches SET name = ?, undone = 0 WHERE id = ?"
                    self._execute(named, event.name, event.branch)
                case book.BranchClosed() | book.BranchReopened():
                    closed = isinstance(event, book.BranchClosed)
                    self._execute(
                        "UPDATE branches SET closed = ? WHERE id = ?", closed, event.branch
                    )
                case book.TagPlaced():
                    tables.insert(
                        [TagRow(event.number, ship, event.at_event, event.at_date, event.name)]
                    )

    def _disturb(self, branch: int, position: Position) -> None:
        self._disturbed[branch] = min(position, self._disturbed.get(branch, position))

    def _queue(self, row: NamedTuple) -> None:
        self._pending[type(row)].append(row)

    def _flush(self) -> None:
        while self._pending:
            self._tables.insert(self._pending.popitem()[1])

    def _execute(self, sql: str, *parameters: object) -> None:
        self._tables.execute(sql, parameters)
