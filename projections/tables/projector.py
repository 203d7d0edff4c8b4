"""Writing events into the tables. One event or a million take the same two passes.

The first pass files each event and notes which branches it disturbed. The second folds each of
those once, from its last sound snapshot, and assesses the ship.
"""

import json
from collections.abc import Iterable
from typing import Any, Protocol

from pydantic_core import from_json
from sqlite_utils import Database

from keelbook.domain.calendars import day_number
from keelbook.domain.events import Event, ShipEvent, book, event_type
from keelbook.domain.fold import apply
from keelbook.domain.names import label_key
from keelbook.domain.ship import Ship
from keelbook.projections.json_form import dumps
from keelbook.projections.sheet import MAIN
from keelbook.projections.sheet_building import build_sheet
from keelbook.projections.tables import schema
from keelbook.projections.tables.history import COUNTED_AT, START, History, Position
from keelbook.projections.tables.lookup import NOW, Moment, Tables

SNAPSHOT_EVERY = 64
_BATCH = 5_000
_REBUILD_CACHE_KIB = 64_000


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
    """Call it inside a transaction, with whole commands."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._history = History(tables)
        self._database = Database(tables.connection, execute_plugins=False)
        self._pending: dict[str, list[tuple[Any, ...]]] = {name: [] for name in schema.TABLES}
        self._disturbed: dict[int, Position] = {}

    def rebuild(self, records: Iterable[Sealed], release: str) -> None:
        self._execute(f"PRAGMA cache_size = -{_REBUILD_CACHE_KIB}")
        schema.create_tables(self._database)
        self._database.table("book").insert(
            {"id": 1, "position": 0, "hash": "", "release": release}
        )
        self.project(records)
        schema.create_indexes(self._database)

    def project(self, records: Iterable[Sealed]) -> None:
        last = None
        for last in records:
            self._file(last)
            if last.number % _BATCH == 0:
                self._flush()
        if last is None:
            return
        self._flush()
        self._execute("UPDATE book SET position = ?, hash = ?", last.number, last.hash)
        while self._disturbed:
            self._settle(*self._disturbed.popitem())

    def _file(self, record: Sealed) -> None:
        # Plain JSON is enough to file a ship's event; the second pass validates it.
        kind, content = event_type(record.topic), record.content
        data, fields = content.decode(), from_json(content)
        number, command, branch = record.number, fields["command"], fields.get("branch")
        date, get = fields.get("date", ""), fields.get
        row = (number, command, get("ship"), branch, kind.version, kind.__name__, date)
        told = (get("recorded", ""), get("author", ""), get("note", ""), data)
        self._pending["events"].append(row + told)
        if not issubclass(kind, ShipEvent):
            self._file_book_event(kind.model_validate_json(data))
            return
        self._place(branch, number, command, date)
        if branch == fields["ship"]:
            self._file_on_main(kind.__name__, number, branch, fields)

    def _file_on_main(self, name: str, number: int, ship: int, fields: dict[str, Any]) -> None:
        if number == ship:
            self._pending["branches"].append((ship, ship, MAIN, None, None, None, False))
            self._pending["ships"].append((ship, *[None] * 13))
        if "owner" in fields:
            self._pending["owners"].append((ship, number, fields["owner"]))
        moves = self._pending["store_moves"]
        for index, part in enumerate(fields.get("stored", ()), start=1):
            what = (part["part"], part["value"], fields.get("keeper"), part.get("damaged", False))
            moves.append((number, ship, f"{number}-{index}", "stored", *what))
        for supply in fields.get("supplied", ()):
            if "item" in supply:
                moves.append((number, ship, supply["item"], "fitted", None, None, None, None))
        if name == "PartSold":
            moves.append((number, ship, fields["item"], "sold", None, None, None, None))

    def _file_book_event(self, event: Event) -> None:
        self._flush()
        match event:
            case book.BookOpened():
                self._execute("UPDATE book SET calendar = ?", event.calendar)
            case book.PackStored():
                self._pending["packs"].append((event.hash, event.system, event.number))
            case book.BranchCreated():
                self._fork(event)
            case book.BranchRenamed():
                self._execute("UPDATE branches SET name = ? WHERE id = ?", event.name, event.branch)
            case book.BranchClosed() | book.BranchReopened():
                closed = isinstance(event, book.BranchClosed)
                self._execute("UPDATE branches SET closed = ? WHERE id = ?", closed, event.branch)
            case book.TagPlaced():
                tag = (event.number, event.ship, event.at_event, event.at_date, event.name)
                self._pending["tags"].append(tag)
            case book.Correction():
                self._correct(event)
            case _:
                raise TypeError(f"Nothing projects {event.type}")

    def _fork(self, event: book.BranchCreated) -> None:
        parent = self._tables.branch_by_id(event.parent)
        line, moment = self._history.source(parent, Moment(event.at_event, event.at_date))
        self._tables.connection.execute(
            "INSERT INTO timeline SELECT :new, event, :new, NULL, day, date, note, price"
            f" FROM timeline WHERE branch = :line AND {COUNTED_AT}",
            {"new": event.number, "line": line, "event": moment.event, "day": moment.day},
        )
        fork = (event.parent, event.at_event, event.at_date)
        self._pending["branches"].append((event.number, event.ship, event.name, *fork, False))
        self._disturbed[event.number] = START

    def _correct(self, event: book.Correction) -> None:
        assert event.branch is not None
        where = "WHERE branch = ? AND event = ? AND until IS NULL"
        for number in event.ends:
            day = self._tables.value(f"SELECT day FROM timeline {where}", event.branch, number)
            self._execute(
                f"UPDATE timeline SET until = ? {where}", event.command, event.branch, number
            )
            self._disturb(event.branch, (day, number))
        for at in event.starts:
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
        self._pending["timeline"].append((branch, event, since, None, day, date, note, price))
        self._disturb(branch, (day, event))

    def _disturb(self, branch: int, position: Position) -> None:
        self._disturbed[branch] = min(position, self._disturbed.get(branch, position))

    def _settle(self, branch: int, disturbed: Position) -> None:
        self._execute(
            "DELETE FROM snapshots WHERE branch = ? AND (day, event) >= (?, ?)", branch, *disturbed
        )
        position, newest, ship = self._history.snapshot(branch, NOW)
        for count, placed in enumerate(self._history.placed(branch, NOW, position), start=1):
            ship, newest = apply(ship, placed.event), max(newest, placed.since)
            if count % SNAPSHOT_EVERY == 0:
                state = json.dumps(ship._asdict())
                self._pending["snapshots"].append((branch, placed.day, ship.event, newest, state))
        self._describe(branch, ship)
        self._flush()

    def _describe(self, branch: int, ship: Ship) -> None:
        vessel = self._history.with_rules(ship)
        sheet = build_sheet(vessel)
        for table in ("sheets", "parts", "budgets", "price_lines"):
            self._execute(f"DELETE FROM {table} WHERE branch = ?", branch)
        self._pending["sheets"].append((branch, dumps(sheet)))
        self._pending["parts"] += [
            (branch, key, value, ship.changed_by[key]) for key, value in ship.design.items()
        ]
        self._pending["budgets"] += [
            (branch, name, str(budget.used), str(budget.limit))
            for name, budget in sheet.budgets.items()
        ]
        for index, line in enumerate(vessel.assessment.lines, start=1):
            figures = (branch, index, line.amount, ship.changed_by.get(line.part, ship.id))
            words = (line.part, line.label, line.arithmetic, line.rule, line.origin)
            self._pending["price_lines"].append(figures + words)
        if branch == ship.id:
            named = (ship.id, ship.name, label_key(ship.name), ship.system, ship.status, ship.owner)
            money = (ship.date, day_number(ship.date), sheet.price, ship.paid, sheet.legal)
            self._execute("DELETE FROM ships WHERE id = ?", ship.id)
            self._pending["ships"].append((*named, *money, ship.ready, ship.yard, ship.place))

    def _flush(self) -> None:
        # Rows go in as tuples: `insert_all` spends longer on each row than all the rest does.
        for table, rows in self._pending.items():
            if rows:
                marks = ", ".join("?" * len(rows[0]))
                self._tables.connection.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)
                rows.clear()

    def _execute(self, sql: str, *parameters: object) -> None:
        self._tables.connection.execute(sql, parameters)
