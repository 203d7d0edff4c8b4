"""Finding ships, branches and moments in a book's tables. Light enough for `show` to import."""

import re
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from itertools import takewhile
from typing import Any, NamedTuple, TypeVar

from keelbook.domain import limits
from keelbook.domain.errors import (
    BadValue,
    Command,
    NotFound,
    Remedy,
    did_you_mean,
    no_such_owner,
    quoted,
)
from keelbook.domain.state.timeline import BOOK, NEVER, NOW, Branch, Moment
from keelbook.domain.values.dates import Calendar, day_number, from_today, is_relative, parse_date
from keelbook.domain.values.names import clean_text, label_key
from keelbook.projections.sheet import MAIN
from keelbook.projections.tables.rows import (
    IS_CRAFT,
    TABLES,
    BookRow,
    BranchRow,
    OwnerRow,
    PackRow,
    SheetRow,
    ShipRow,
)

R = TypeVar("R", bound=NamedTuple)

_BULK = 1_000
"""Rows. For fewer, sqlite-utils takes longer to import than they take to insert."""

_BRANCH = """
    SELECT b.id, b.ship, b.name,
        coalesce(s.name, (SELECT json_extract(data, '$.name') FROM events WHERE number = b.ship)),
        b.parent, b.fork_event, b.fork_date, b.closed
    FROM branches b LEFT JOIN ships s ON s.id = b.ship
"""
"""A ship whose laying down is undone leaves `ships`. Its branches wait, in case of a redo."""


_TABLE_NAME = re.compile(rf"(?<![.:'])\b(?:{'|'.join(each.name for each in TABLES.values())})\b")


class Tables:
    """One set of the tables. SQL gives their plain names, and must go through these methods."""

    def __init__(self, connection: sqlite3.Connection, prefix: str = "") -> None:
        self.connection = connection
        self.prefix = prefix
        self.for_players = False
        """The numbers of events, items and things are neither told nor taken."""
        self.party: frozenset[str] | None = None
        """If it is set, only these owners' ships and purses are shown. Each is a `label_key`."""

    def shows(self, owner: str | None) -> bool:
        return self.party is None or label_key(owner or "") in self.party

    def execute(
        self, sql: str, parameters: Sequence[object] | Mapping[str, object] = ()
    ) -> sqlite3.Cursor:
        return self.connection.execute(self._in_this_set(sql), parameters)

    def _in_this_set(self, sql: str) -> str:
        return _TABLE_NAME.sub(rf"{self.prefix}\g<0>", sql) if self.prefix else sql

    def rows(self, sql: str, *parameters: object) -> Iterator[Any]:
        return self.execute(sql, parameters)

    def value(self, sql: str, *parameters: object) -> Any:
        """The first column of the first row, or `None`."""
        row = self.execute(sql, parameters).fetchone()
        return None if row is None else row[0]

    def select(self, kind: type[R], condition: str = "1", *parameters: object) -> Iterator[R]:
        sql = f"SELECT * FROM {TABLES[kind].name} WHERE {condition}"
        return map(kind._make, self.rows(sql, *parameters))

    def insert(self, rows: Sequence[NamedTuple]) -> None:
        """Rows of one table."""
        if len(rows) >= _BULK:
            from keelbook.projections.tables.schema import fill  # noqa: PLC0415

            fill(self.connection, type(rows[0]), rows, self.prefix)
        elif rows:
            name, marks = TABLES[type(rows[0])].name, ", ".join("?" * len(rows[0]))
            self.connection.executemany(f"INSERT INTO {self.prefix}{name} VALUES ({marks})", rows)

    def delete(self, kind: type, condition: str, *parameters: object) -> None:
        self.rows(f"DELETE FROM {TABLES[kind].name} WHERE {condition}", *parameters)

    def progress(self) -> BookRow | None:
        """`None` if any table is missing, since they must then be built again."""
        present = {name for (name,) in self.rows("SELECT name FROM sqlite_master")}
        if not present.issuperset(self.prefix + table.name for table in TABLES.values()):
            return None
        rows = self.rows(f"SELECT {', '.join(BookRow._fields)} FROM book")
        return next(map(BookRow._make, rows), None)

    def mark_version(self, version: str) -> None:
        self.rows("UPDATE book SET release = ?", version)

    @property
    def head_hash(self) -> str:
        return str(self.value("SELECT hash FROM book"))

    @property
    def position(self) -> int:
        return int(self.value("SELECT position FROM book"))

    @property
    def calendar(self) -> Calendar | None:
        calendar: Calendar | None = self.value("SELECT calendar FROM book")
        return calendar

    def date(self, text: str, today: str | None = None) -> str:
        """A typed date as it is stored. A relative one counts from `today`, or the book's."""
        if not is_relative(text):
            return parse_date(text, self.calendar or "imperial")
        if today := today or self.today():
            return from_today(text, today)
        raise BadValue(
            f"The book has no today yet, to count {quoted(text)} from.", "Give a whole date."
        )

    def today(self) -> str | None:
        """The latest date of the entries that count, what-if branches aside."""
        ships = self.value("SELECT date FROM ships ORDER BY day DESC LIMIT 1")
        own = self.value(
            "SELECT date FROM timeline WHERE branch = ? AND until IS NULL"
            " ORDER BY day DESC LIMIT 1",
            BOOK.id,
        )
        return max(filter(None, (ships, own)), key=day_number, default=None)

    def date_at(self, moment: Moment) -> str:
        """The day that the campaign had reached. It is empty if nothing had happened."""
        if moment.date or moment.event == NEVER:
            return moment.date or self.today() or ""
        date: str | None = self.value(
            "SELECT date FROM timeline WHERE branch IN (SELECT id FROM ships UNION SELECT ?2)"
            " AND since <= ?1 AND (until IS NULL OR until > ?1) AND day NOT NULL"
            " ORDER BY day DESC LIMIT 1",
            *(moment.event, BOOK.id),
        )
        return date or ""

    def latest_date_from(self, date: str, moment: Moment = NOW) -> str:
        """The campaign's day, unless `date` is later."""
        return max(date, self.date_at(moment) or date, key=day_number)

    def own_date(self) -> str | None:
        """That of the latest entry that names no ship. Moving the campaign on is not one."""
        date: str | None = self.value(
            "SELECT t.date FROM timeline t JOIN events e ON e.number = t.event WHERE t.branch = ?"
            " AND t.until IS NULL AND e.type != 'DaysPassed' ORDER BY t.day DESC LIMIT 1",
            BOOK.id,
        )
        return date

    def ship_id(self, name: str) -> int | None:
        found = self.select(ShipRow, "key = ?", label_key(name))
        return next((ship.id for ship in found if self.shows(ship.owner)), None)

    def has_ship(self, ship: int) -> bool:
        """False while its laying down is undone."""
        return self.value("SELECT 1 FROM ships WHERE id = ?", ship) is not None

    def shared_name(self, ship: int) -> str | None:
        """Its name, if another ship has it too."""
        twin = "SELECT b.name FROM ships a JOIN ships b ON b.key = a.key AND b.id != a.id"
        name: str | None = self.value(f"{twin} WHERE a.id = ?", ship)
        return name

    def ships(self) -> list[ShipRow]:
        """Oldest first."""
        return [ship for ship in self.select(ShipRow, "1 ORDER BY id") if self.shows(ship.owner)]

    def sheet(self, branch: int) -> SheetRow | None:
        return next(self.select(SheetRow, "branch = ?", branch), None)

    def carriers(self) -> dict[int, str]:
        """The name of the ship that has each carried craft aboard, by the craft's id."""
        moves = self.rows(
            "SELECT lot, thing_moves.place, name FROM thing_moves JOIN ships ON id = ship"
            f" WHERE {IS_CRAFT} ORDER BY thing_moves.day, event, line"
        )
        last = {int(lot[1:-2]): (place, carrier) for lot, place, carrier in moves}
        return {craft: carrier for craft, (place, carrier) in last.items() if place == "aboard"}

    def systems(self) -> list[str]:
        return sorted({pack.system for pack in self.select(PackRow)})

    def pack(self, digest: str) -> PackRow | None:
        return next(self.select(PackRow, "hash = ?", digest), None)

    def owners(self, name: str | None = None) -> list[OwnerRow]:
        """A row for each ship's story that names an owner, or this owner, earliest first."""
        if name is None:
            rows = self.select(OwnerRow, "1 ORDER BY since")
        else:
            rows = self.select(OwnerRow, "key = ? ORDER BY since", label_key(name))
        return [row for row in rows if self.shows(row.owner)]

    def owner_names(self) -> dict[str, str]:
        """Everyone with a ship, store, stake or purse, by the form in which names are compared."""
        return {row.key: row.owner for row in reversed(self.owners()) if row.owner}

    def owner_called(self, name: str) -> str:
        """As the book first spelt it."""
        return next((row.owner for row in self.owners(name) if row.owner), name)

    def owner_meant(self, name: str, is_owner: bool) -> str | None:
        """The owner that a name stands for, unless it stands for a ship."""
        typed = clean_text(name, "name", 2 * limits.NAME_LENGTH + 1)
        if not is_owner and self.ship_id(typed.partition("@")[0]) is not None:
            return None
        if found := next((row.owner for row in self.owners(typed) if row.owner), None):
            return found
        known = self.owner_names().values()
        if is_owner:
            raise no_such_owner(name, known)
        if hint := did_you_mean(typed, [*(ship.name for ship in self.ships()), *known]):
            raise NotFound(f"There is no ship or owner called {quoted(typed)}.", hint)
        return None

    def cash(self, owner: str) -> int:
        return sum(int(row.cash) for row in self.owners(owner))

    def ships_written_since(self, event: int) -> list[str]:
        written = "id IN (SELECT ship FROM events WHERE number > ?)"
        return [ship.name for ship in self.select(ShipRow, written, event)]

    def import_marks(self) -> set[str]:
        """Those of the entries that count, so that a row taken back can be imported again."""
        stamps = self.rows(
            "SELECT DISTINCT imported FROM events e WHERE imported != '' AND EXISTS (SELECT 1"
            " FROM timeline t WHERE t.branch = e.branch AND t.event = e.number AND until IS NULL)"
        )
        return {mark for (stamp,) in stamps for mark in stamp.split()}

    def branch(self, ref: str) -> Branch:
        """The branch that `SHIP` or `SHIP@NAME` stands for."""
        ship_name, _, name = clean_text(ref, "ship's name", 2 * limits.NAME_LENGTH + 1).partition(
            "@"
        )
        ship = self.ship_id(ship_name)
        if ship is None:
            hint = did_you_mean(ship_name, (each.name for each in self.ships()))
            remedy: Remedy = [hint] if hint else [Command("fleet"), " lists the ships."]
            raise NotFound(f"There is no ship called {quoted(ship_name)}.", *remedy)
        branches = self.branches(ship)
        for branch in branches:
            if label_key(branch.name) == label_key(name or MAIN):
                return branch
        names = [branch.name for branch in branches]
        hint = did_you_mean(name, names) or f" Its branches: {', '.join(names)}."
        raise NotFound(f"{branches[0].ship_name} has no branch called {quoted(name)}.", hint)

    def branch_by_id(self, branch: int) -> Branch:
        return BOOK if branch == BOOK.id else self._branches("b.id = ?", branch)[0]

    def branches(self, ship: int) -> list[Branch]:
        return self._branches("s.id = ? AND NOT b.undone", ship)

    def branch_names(self, ship: int) -> dict[int, str]:
        """Those whose creation was undone too, since the log still tells of them."""
        return {row.id: row.name for row in self.select(BranchRow, "ship = ?", ship)}

    def is_undone(self, branch: int) -> bool:
        return bool(self.value("SELECT undone FROM branches WHERE id = ?", branch))

    def every_branch(self) -> list[Branch]:
        shown = {ship.id for ship in self.ships()}
        return [line for line in self._branches("NOT b.undone") if line.ship in shown]

    def every_story(self) -> list[Branch]:
        """The book's own and each ship's, even a rival's: it may once have been the party's."""
        return [BOOK, *self._branches("s.id = b.id")]

    def withdrawn(self, name: str) -> Branch | None:
        """Of the ships so called whose laying down is undone, the last to go."""
        last_first = sorted(
            self._branches("s.id IS NULL AND b.id = b.ship"),
            key=lambda line: (
                -self.value("SELECT max(until) FROM timeline WHERE branch = ?", line.id)
            ),
        )
        return next((b for b in last_first if label_key(b.ship_name) == label_key(name)), None)

    def _branches(self, condition: str, *parameters: object) -> list[Branch]:
        rows = self.rows(f"{_BRANCH} WHERE {condition} ORDER BY b.id", *parameters)
        return [Branch._make((*row[:-1], bool(row[-1]))) for row in rows]

    def tags(self, ship: int | None) -> dict[str, Moment]:
        rows = self.rows(
            "SELECT name, at_event, at_date FROM tags WHERE ship = ? ORDER BY id", ship
        )
        return {name: Moment(event, date) for name, event, date in rows}

    def moment(self, at: str | int | None, ship: int | None = None) -> Moment:
        """Read an event number, one of the ship's tags, or a date."""
        if at is None:
            return NOW
        text = clean_text(str(at), "moment", limits.NAME_LENGTH)
        if re.fullmatch(r"#?[0-9]+", text):
            # The players' tables lack a secret, and must not take the next command for it.
            number = self.event_number(text)
            known = self.value("SELECT max(number) FROM events WHERE number <= ?", number)
            return Moment(max(number, *self.command_span(known)))
        tags = self.tags(ship)
        for name, moment in tags.items():
            if label_key(name) == label_key(text):
                if self.for_players and self._is_corrected(moment, ship):
                    # The book as it then read holds what has since been withdrawn.
                    return Moment(date=self.date_at(moment))
                return moment
        try:
            return Moment(date=self.date(text))
        except BadValue:
            hint = did_you_mean(text, tags)
            if hint or not re.search(r"\d", text):
                message = f"{quoted(text)} is no event number, date or tag of this ship."
                raise NotFound(message + hint) from None
            raise

    def _is_corrected(self, moment: Moment, ship: int | None) -> bool:
        """Whether an entry of the ship or the book no longer stands as it did at that moment."""
        return bool(
            self.value(
                "SELECT 1 FROM timeline was"
                " WHERE branch IN (SELECT id FROM branches WHERE ship = ?1 UNION SELECT ?2)"
                " AND since <= ?3 AND until > ?3 AND NOT EXISTS (SELECT 1 FROM timeline t"
                " WHERE t.until IS NULL AND (t.branch, t.event, t.date, t.note, t.price)"
                " IS (was.branch, was.event, was.date, was.note, was.price))",
                *(ship, BOOK.id, moment.event),
            )
        )

    def event_number(self, given: str | int) -> int:
        text = str(given).strip().removeprefix("#")
        if self.for_players:
            raise BadValue("The players' view knows no event by its number.", "Give a date.")
        if not re.fullmatch(r"[0-9]{1,18}", text) or not 1 <= int(text) <= self.position:
            raise NotFound(
                f"There is no event {quoted(given)}: the book has events 1 to {self.position}.",
                Command("log", "SHIP"),
                " gives their numbers.",
            )
        return int(text)

    def command_span(self, event: int) -> list[int]:
        """The numbers of all the events written by the command that wrote this one."""
        first = self.value(
            "SELECT command FROM events WHERE number >= ? ORDER BY number LIMIT 1", event
        )
        rows = self.execute(
            "SELECT number, command FROM events WHERE number >= ? ORDER BY number", [first]
        )
        with closing(rows):
            return [number for number, _ in takewhile(lambda row: row[1] == first, rows)]
