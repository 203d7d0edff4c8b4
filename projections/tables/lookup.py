"""Finding ships, branches and moments in a book's tables. Light enough for `show` to import."""

import re
import sqlite3
from collections.abc import Iterator
from typing import Any, NamedTuple

from keelbook.domain import limits
from keelbook.domain.errors import BadValue, Command, NotFound, Remedy, did_you_mean, quoted
from keelbook.domain.state.timeline import BOOK, NEVER, NOW, Branch, Moment
from keelbook.domain.values.dates import Calendar, day_number, parse_date
from keelbook.domain.values.names import clean_text, label_key
from keelbook.projections.sheet import MAIN

TABLE_NAMES = (
    "book",
    "events",
    "packs",
    "ships",
    "branches",
    "tags",
    "timeline",
    "snapshots",
    "sheets",
    "owners",
    "parts",
    "budgets",
    "price_lines",
    "thing_moves",
    "store_items",
)


class Progress(NamedTuple):
    """How far into the log the tables have read, and which release wrote them."""

    position: int
    hash: str
    calendar: Calendar | None
    release: str


_BRANCH = """
    SELECT b.id, b.ship, b.name,
        coalesce(s.name, (SELECT json_extract(data, '$.name') FROM events WHERE number = b.ship)),
        b.parent, b.fork_event, b.fork_date, b.closed
    FROM branches b LEFT JOIN ships s ON s.id = b.ship
"""
"""A ship whose laying down is undone leaves `ships`. Its branches wait, in case of a redo."""


class Tables:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self.for_players = False
        """Secrets are out of these tables, and the numbers of events are neither told nor taken."""

    def rows(self, sql: str, *parameters: object) -> Iterator[Any]:
        return self.connection.execute(sql, parameters)

    def value(self, sql: str, *parameters: object) -> Any:
        """The first column of the first row, or `None`."""
        row = self.connection.execute(sql, parameters).fetchone()
        return None if row is None else row[0]

    def progress(self) -> Progress | None:
        """`None` if any table is missing, since they must then be built again."""
        present = {name for (name,) in self.rows("SELECT name FROM sqlite_master")}
        if not present.issuperset(TABLE_NAMES):
            return None
        rows = self.rows("SELECT position, hash, calendar, release FROM book")
        return next((Progress(*row) for row in rows), None)

    @property
    def position(self) -> int:
        return int(self.value("SELECT position FROM book"))

    @property
    def calendar(self) -> Calendar | None:
        calendar: Calendar | None = self.value("SELECT calendar FROM book")
        return calendar

    def date(self, text: str) -> str:
        return parse_date(text, self.calendar or "imperial")

    def latest_date(self) -> str | None:
        ships = self.value("SELECT date FROM ships ORDER BY day DESC LIMIT 1")
        return max(filter(None, (ships, self.own_date())), key=day_number, default=None)

    def date_at(self, moment: Moment) -> str:
        """The day that the campaign had reached. It is empty if nothing had happened."""
        if moment.date or moment.event == NEVER:
            return moment.date or self.latest_date() or ""
        date: str | None = self.value(
            "SELECT date FROM timeline WHERE branch IN (SELECT id FROM ships UNION SELECT ?2)"
            " AND since <= ?1 AND (until IS NULL OR until > ?1) ORDER BY day DESC LIMIT 1",
            *(moment.event, BOOK.id),
        )
        return date or ""

    def latest_date_from(self, date: str, moment: Moment = NOW) -> str:
        """The campaign's day, unless `date` is later."""
        return max(date, self.date_at(moment) or date, key=day_number)

    def own_date(self) -> str | None:
        """The latest in the book's own story."""
        date: str | None = self.value(
            "SELECT date FROM timeline WHERE branch = ? AND until IS NULL"
            " ORDER BY day DESC LIMIT 1",
            BOOK.id,
        )
        return date

    def ship_id(self, name: str) -> int | None:
        found: int | None = self.value("SELECT id FROM ships WHERE key = ?", label_key(name))
        return found

    def ship_names(self) -> list[str]:
        return [name for (name,) in self.rows("SELECT name FROM ships ORDER BY id")]

    def branch(self, ref: str) -> Branch:
        """The branch that `SHIP` or `SHIP@NAME` stands for."""
        ship_name, _, name = clean_text(ref, "ship's name", 2 * limits.NAME_LENGTH + 1).partition(
            "@"
        )
        ship = self.ship_id(ship_name)
        if ship is None:
            hint = did_you_mean(ship_name, self.ship_names())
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
        return self._branches("s.id = ?", ship)

    def every_branch(self) -> list[Branch]:
        return self._branches("s.id NOT NULL")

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
            return Moment(self.command_span(self.event_number(text))[-1])
        tags = self.tags(ship)
        for name, moment in tags.items():
            if label_key(name) == label_key(text):
                return moment
        try:
            return Moment(date=self.date(text))
        except BadValue:
            hint = did_you_mean(text, tags)
            if hint or not re.search(r"\d", text):
                message = f"{quoted(text)} is no event number, date or tag of this ship."
                raise NotFound(message + hint) from None
            raise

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

    def command_span(self, event: int) -> range:
        """The numbers of all the events written by the command that wrote this one."""
        first = self.value("SELECT command FROM events WHERE number = ?", event)
        following = self.value(
            "SELECT number FROM events WHERE number > ? AND command > ? ORDER BY number LIMIT 1",
            event,
            first,
        )
        return range(first, following or self.position + 1)
