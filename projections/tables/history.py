"""A branch's events and its ship at any moment, read from the timeline and its snapshots.

A timeline row says that an event counted on a branch from one command (`since`) until another
(`until`), and on which campaign day. So the book can say both what is true of a past date and
what it believed at a past event. A tag or a change to a branch has a row with no day.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import groupby, takewhile
from typing import NamedTuple, TypeVar, cast

from pydantic import TypeAdapter

from keelbook.domain.errors import Command, NotFound, assessing
from keelbook.domain.events import Event, ShipEvent
from keelbook.domain.events.book import (
    Aside,
    CommandsPulled,
    PackStored,
    Placement,
    Reversal,
    RulesChosen,
)
from keelbook.domain.events.codec import REMEMBERED, decode
from keelbook.domain.events.owners import CompanyStakesChanged, OwnerRenamed
from keelbook.domain.events.service import BranchMerged
from keelbook.domain.packs import Pack
from keelbook.domain.rules.registry import stored_system
from keelbook.domain.state.fold import apply
from keelbook.domain.state.owners import OwnerNames
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.timeline import BOOK, NEVER, NOW, Branch, Moment
from keelbook.domain.state.vessel import Vessel
from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.rows import PackRow, TimelineRow

E = TypeVar("E", bound=ShipEvent)

Position = tuple[int, int]
"""Day and event number: the order in which events are folded."""

START: Position = (-1, 0)
END: Position = (NEVER, NEVER)
_UNBUILT = Ship()
SHIP_JSON = TypeAdapter(Ship, config={"defer_build": True})
COUNTED_AT = "since <= :event AND (until IS NULL OR until > :event) AND day <= :day"
_PLAYERS_NOTE = """
    CASE WHEN t.branch = e.branch THEN t.note ELSE coalesce(
        (SELECT coalesce(own.note, t.note, e.note) FROM timeline own
            WHERE own.branch = e.branch AND own.event = e.number AND own.until IS NULL),
        ''
    ) END
"""
"""A plan does not tell the players a note that has been withdrawn where it was written."""


class Placed(NamedTuple):
    day: int
    since: int
    event: ShipEvent


class Logged(NamedTuple):
    event: Event
    placement: Placement | None
    """Where it stands, if it counts."""


class Snapshot(NamedTuple):
    position: Position
    newest: int
    """The latest command that placed any event in it."""
    ship: Ship


class History:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self._packs: dict[str, Pack] = {}
        self._steps: dict[int, tuple[Ship, ShipEvent, Ship]] = {}

    def after(self, ship: Ship, event: ShipEvent) -> Ship:
        """One step of the fold. A command goes over the same few many times, so they are kept."""
        known = self._steps.get(event.number)
        if known and known[0] is ship and (known[1] is event or known[1] == event):
            return known[2]
        if len(self._steps) >= REMEMBERED:
            self._steps.clear()
        result = apply(ship, event, self.pack_of)
        self._steps[event.number] = (ship, event, result)
        return result

    def event(self, number: int) -> Event:
        """An event as it was written, whatever has been amended since, with its owners' names."""
        (row,) = self.tables.rows("SELECT type, version, data FROM events WHERE number = ?", number)
        return self.owner_names().with_names(parsed(*row))

    def owner_names(self, moment: Moment = NOW) -> OwnerNames:
        """As the book had them after the moment's event. A name has no date."""
        rows = self.tables.rows(
            "SELECT e.type, e.version, e.data FROM events e"
            " CROSS JOIN timeline t ON t.branch = e.branch AND t.event = e.number"
            " WHERE e.branch = ?1 AND e.type = 'OwnerRenamed'"
            " AND since <= ?2 AND (until IS NULL OR until > ?2) ORDER BY e.number",
            *(BOOK.id, moment.event),
        )
        return OwnerNames(cast(OwnerRenamed, parsed(*row)) for row in rows)

    def company_stakes(self, moment: Moment = NOW) -> list[CompanyStakesChanged]:
        """The changes that count, in order."""
        rows = self.tables.execute(
            "SELECT e.type, e.version, e.data FROM events e"
            " CROSS JOIN timeline t ON t.branch = e.branch AND t.event = e.number"
            f" WHERE e.branch = :line AND e.type = 'CompanyStakesChanged' AND {COUNTED_AT}"
            " ORDER BY t.day, t.event",
            _bounds(BOOK.id, moment),
        )
        names = self.owner_names(moment)
        return [names.with_names(cast(CompanyStakesChanged, parsed(*row))) for row in rows]

    def since(self, number: int) -> Iterator[Event]:
        """As they are stored, with their owners' ids."""
        return self._written("number > ?", number)

    def written_on(self, branch: int) -> Iterator[Event]:
        """Whether they still count or not."""
        return self._written("branch = ?", branch)

    def marked(self, mark: str) -> Iterator[Event]:
        found = self._written("imported != '' AND instr(imported, ?)", mark)
        return map(self.owner_names().with_names, found)

    def counts_anywhere(self, event: int) -> bool:
        sql = (
            "SELECT 1 FROM events e LEFT JOIN branches b ON b.ship = e.ship JOIN timeline t"
            " ON t.branch = coalesce(b.id, e.branch) AND t.event = e.number AND t.until IS NULL"
            " WHERE e.number = ?"
        )
        return self.tables.value(sql, event) is not None

    def _written(self, condition: str, *parameters: object, order: str = "") -> Iterator[Event]:
        sql = f"SELECT type, version, data FROM events WHERE {condition} ORDER BY number {order}"
        return (parsed(*row) for row in self.tables.rows(sql, *parameters))

    def pack_of(self, ship: Ship) -> Pack:
        if ship.pack not in self._packs:
            with assessing(ship.name):
                self._packs[ship.pack] = self._stored_pack(ship.pack)
        return self._packs[ship.pack]

    def rules_in_use(self, system: str) -> Pack | None:
        """The pack that the book gives new ships of a system, if it is not the built-in one."""
        chosen = [
            event.pack
            for event in self.events(BOOK)
            if isinstance(event, RulesChosen) and event.system == system
        ]
        return self._stored_pack(chosen[-1]) if chosen and chosen[-1] else None

    def _stored_pack(self, digest: str) -> Pack:
        (row,) = self.tables.select(PackRow, "hash = ?", digest)
        stored = cast(PackStored, self.event(row.event))
        return stored_system(stored.system).stored_pack(stored.text)

    def backwards(self, branch: Branch | None, after: int = 0) -> Iterator[Event]:
        """The events that `undo` looks at, latest first: one branch's story, or the whole book."""
        if branch is None:
            return self._written("branch NOT NULL AND number > ?", after, order="DESC")
        events = self._written("branch = ?", branch.id, order="DESC")
        return (event for event in events if not isinstance(event, Aside))

    def act_of(self, command: int) -> list[Event]:
        """All that was written in one transaction with a command, such as a whole import."""
        token = self.event(command).token

        def alike(events: Iterator[Event]) -> list[Event]:
            return list(takewhile(lambda event: event.token == token, events))

        earlier = alike(self._written("number < ?", command, order="DESC"))
        return earlier[::-1] + alike(self._written("number >= ?", command))

    def reversals_since(self, number: int) -> Iterator[Reversal]:
        """Latest first."""
        kinds = "type IN ('CommandUndone', 'CommandRedone')"
        found = self._written(f"number > ? AND {kinds}", number, order="DESC")
        return (event for event in found if isinstance(event, Reversal))

    def found_parts(self) -> list[tuple[int, str]]:
        """Each merge that counts, with each lot that it took from a plan as found."""
        merges = self._written("type = 'BranchMerged' AND instr(data, '\"found\":')")
        return [
            (merge.number, lot)
            for merge in merges
            if isinstance(merge, BranchMerged) and self.placement(merge.branch or 0, merge.number)
            for supply in merge.supplied
            for lot in supply.found
        ]

    def asides(self, ship: int, moment: Moment = NOW) -> list[Aside]:
        """Those that count, oldest first."""
        found = self._written(
            "number IN (SELECT event FROM timeline JOIN branches ON id = branch WHERE ship = ?1"
            " AND day IS NULL AND since <= ?2 AND (until IS NULL OR until > ?2))",
            *(ship, moment.event),
        )
        return [event for event in found if isinstance(event, Aside)]

    def places_of(
        self, line: int, kinds: Iterable[type[Event]], moment: Moment, after: Position = START
    ) -> list[tuple[Position, str]]:
        """Where the events of these types stand, from `after` on, each with its date."""
        rows = self.tables.execute(
            "SELECT day, event, t.date FROM timeline t JOIN events e ON e.number = t.event"
            f" WHERE t.branch = :line AND {COUNTED_AT} AND (day, event) >= (:from_day, :from_event)"
            " AND type IN (SELECT value FROM json_each(:kinds)) ORDER BY day, event",
            _bounds(line, moment)
            | {"from_day": after[0], "from_event": after[1]}
            | {"kinds": json.dumps([kind.__name__ for kind in kinds])},
        )
        return [((day, event), date) for day, event, date in rows]

    def pulls(self) -> list[CommandsPulled]:
        found = self._written("branch = ? AND type = ?", BOOK.id, CommandsPulled.__name__)
        return [event for event in found if isinstance(event, CommandsPulled)]

    def branches_of(self, command: int) -> list[Branch]:
        """Those that a command wrote on."""
        span = self.tables.command_span(command)
        rows = self.tables.rows(
            "SELECT branch FROM events WHERE number BETWEEN ? AND ? AND branch NOT NULL"
            " GROUP BY branch ORDER BY min(number)",
            *(span[0], span[-1]),
        )
        return [self.tables.branch_by_id(branch) for (branch,) in list(rows)]

    def counted(self, branch: Branch, kind: type[E]) -> Iterator[E]:
        """The branch's own events of one type that now count, as they were written."""
        rows = self.tables.rows(
            "SELECT e.type, e.version, e.data FROM events e"
            " JOIN timeline t ON t.branch = e.branch AND t.event = e.number AND t.until IS NULL"
            " WHERE e.branch = ? AND e.type = ?",
            *(branch.id, kind.__name__),
        )
        return (cast(E, parsed(*row)) for row in rows)

    def events(self, branch: Branch, moment: Moment = NOW) -> Iterator[ShipEvent]:
        """The events that count, as amended, in the order in which they are folded."""
        line, moment = self.source(branch, moment)
        return (placed.event for placed in self.placed(line, moment))

    def first_change(self, line: int, since: int) -> Position:
        """The earliest place at which any command after event `since` put in or took out."""
        row = self.tables.execute(
            "SELECT day, event FROM timeline WHERE branch = ?1 AND (since > ?2 OR until > ?2)"
            " AND day NOT NULL ORDER BY +day, event LIMIT 1",
            (line, since),
        ).fetchone()
        return row or END

    def earliest(self, line: int, events: Iterable[int]) -> Position:
        """The earliest place that any of these events has ever had."""
        sql = "SELECT day, event FROM timeline WHERE branch = ? AND event = ? AND day NOT NULL"
        return min(
            (row for each in events for row in self.tables.rows(sql, line, each)), default=END
        )

    def story_from(
        self, line: int, moment: Moment, start: Snapshot
    ) -> Iterator[tuple[Placed, Ship]]:
        ship = start.ship
        for placed in self.placed(line, moment, start.position):
            ship = self.after(ship, placed.event)
            yield placed, ship

    def steps_at(
        self, line: int, moment: Moment, places: Iterable[Position]
    ) -> Iterator[tuple[Ship, ShipEvent, Ship]]:
        """The event at each place, with the ship before and after. Snapshots skip the rest."""
        for start, near in groupby(places, lambda place: self.snapshot(line, moment, place)):
            wanted, before = {event for _, event in near}, start.ship
            for (_, _, event), ship in self.story_from(line, moment, start):
                if event.number in wanted:
                    yield before, event, ship
                    wanted.remove(event.number)
                    if not wanted:
                        break
                before = ship

    def story(self, branch: Branch, moment: Moment = NOW) -> Iterator[tuple[ShipEvent, Ship]]:
        """Each event that counts, with the ship as it left it."""
        ship = _UNBUILT
        for event in self.events(branch, moment):
            ship = self.after(ship, event)
            yield event, ship
        if not ship.system:
            raise _too_early(branch)

    def ship(self, branch: Branch, moment: Moment = NOW) -> Ship:
        if ship := self.ship_if_any(branch, moment):
            return ship
        raise _too_early(branch)

    def ship_if_any(self, branch: Branch, moment: Moment) -> Ship | None:
        line, moment = self.source(branch, moment)
        start = self.snapshot(line, moment)
        events = (placed.event for placed in self.placed(line, moment, start.position))
        ship = reduce(self.after, events, start.ship)
        return ship if ship.system else None

    def vessel(self, branch: Branch, moment: Moment = NOW) -> Vessel:
        return self.with_rules(self.ship(branch, moment))

    def with_rules(self, ship: Ship) -> Vessel:
        return Vessel(ship, self.pack_of(ship))

    def source(self, branch: Branch, moment: Moment) -> tuple[int, Moment]:
        """Before a branch was made, its past is its parent's, up to the fork."""
        while branch.parent is not None and moment.event < branch.id:
            fork = branch.fork
            earlier = min(moment, fork, key=lambda each: each.day)
            moment = Moment(min(moment.event, fork.event), earlier.date)
            branch = self.tables.branch_by_id(branch.parent)
        return branch.id, moment

    def placed(self, line: int, moment: Moment, after: Position = START) -> Iterator[Placed]:
        rows = self.tables.execute(
            f"""
            SELECT t.day, t.since, t.date, {self._note}, t.price, e.type, e.version, e.data
            FROM timeline t JOIN events e ON e.number = t.event
            WHERE t.branch = :line AND {COUNTED_AT} AND (day, t.event) > (:after_day, :after_event)
            ORDER BY day, t.event
            """,
            _bounds(line, moment) | {"after_day": after[0], "after_event": after[1]},
        )
        names = self.owner_names(moment)
        for day, since, date, note, price, name, version, data in rows:
            event = names.with_names(cast(ShipEvent, parsed(name, version, data)))
            if date != event.date or note is not None or price is not None:
                event = amended(
                    event, Placement(event=event.number, date=date, note=note, price=price)
                )
            yield Placed(day, since, event)

    @property
    def _note(self) -> str:
        """The SQL for the note that stands in place of event `e`'s own, in timeline row `t`."""
        return _PLAYERS_NOTE if self.tables.for_players else "t.note"

    def last_date(self, line: int, event: int) -> str:
        """The date at which an event stands on a branch, or last stood."""
        sql = "SELECT date FROM timeline WHERE branch = ? AND event = ? ORDER BY since DESC LIMIT 1"
        return str(self.tables.value(sql, line, event))

    def placement(self, line: int, event: int) -> Placement | None:
        """Where an event now stands on a branch, if it counts."""
        found = self._placements("branch = ? AND event = ? AND until IS NULL", line, event)
        return found[0] if found else None

    def placement_before(self, line: int, event: int, command: int) -> Placement:
        """Where an event stood on a branch until this command corrected it."""
        return self._placements("branch = ? AND event = ? AND until = ?", line, event, command)[0]

    def effect(self, line: int, commands: Sequence[int]) -> tuple[list[int], list[Placement]]:
        """The events that these commands together put on a branch, and those that they took off."""
        among = "IN (SELECT value FROM json_each(?2))"
        # What a branch inherited stays with it, even while its creation is undone.
        own = "(since != branch OR event >= branch)"
        started = f"since {among} AND (until IS NULL OR until NOT {among}) AND {own}"
        ended = f"until {among} AND since NOT {among}"
        put_on, taken_off = (
            self._placements(f"branch = ?1 AND {condition}", line, json.dumps(commands))
            for condition in (started, ended)
        )
        return list(dict.fromkeys(at.event for at in put_on)), taken_off

    def _placements(self, condition: str, *parameters: object) -> list[Placement]:
        return [
            Placement(event=row.event, date=row.date, note=row.note, price=row.price)
            for row in self.tables.select(TimelineRow, f"{condition} ORDER BY event", *parameters)
        ]

    def logged(self, branch: Branch, moment: Moment, *, every_branch: bool) -> Iterator[Logged]:
        """Oldest first. A branch begins with the events that it inherited."""
        own = (
            "branch IN (SELECT id FROM branches WHERE ship = :ship)"
            if every_branch
            else "branch = :line"
        )
        rows = self.tables.execute(
            f"""
            SELECT e.type, e.version, e.data, t.date, {self._note}, t.price
            FROM events e LEFT JOIN timeline t
                ON t.branch = {"e.branch" if every_branch else ":line"} AND t.event = e.number
                AND t.since <= max(:event, :line) AND (t.until IS NULL OR t.until > :event)
            WHERE e.number <= :event AND e.number IN (
                SELECT number FROM events WHERE {own}
                UNION SELECT event FROM timeline WHERE branch = :line AND since = :line
            )
            ORDER BY e.number
            """,
            {"ship": branch.ship, "line": branch.id, "event": moment.event},
        )
        names = self.owner_names(moment)
        for name, version, data, date, note, price in rows:
            event = names.with_names(parsed(name, version, data))
            placement = date and Placement(event=event.number, date=date, note=note, price=price)
            yield Logged(event, placement)

    def snapshot(self, line: int, moment: Moment, before: Position = END) -> Snapshot:
        """The latest snapshot that holds nothing added, and lacks nothing dropped, since."""
        tables, bounds = self.tables, _bounds(line, moment)
        dropped = None
        if moment.event != NEVER:
            if self.owner_names(moment) != self.owner_names():
                # A snapshot has the owners' present names.
                return Snapshot(START, 0, _UNBUILT)
            dropped = tables.execute(
                "SELECT day, event FROM timeline WHERE branch = :line AND since <= :event"
                " AND until > :event AND day NOT NULL ORDER BY +day, event LIMIT 1",
                bounds,
            ).fetchone()
        stop_day, stop_event = min(dropped or END, before)
        row = tables.execute(
            """
            SELECT day, event, newest, ship FROM snapshots
            WHERE branch = :line AND day <= :day AND newest <= :event
                AND (day, event) < (:stop_day, :stop_event)
            ORDER BY day DESC, event DESC LIMIT 1
            """,
            bounds | {"stop_day": stop_day, "stop_event": stop_event},
        ).fetchone()
        if row is None:
            return Snapshot(START, 0, _UNBUILT)
        return Snapshot((row[0], row[1]), row[2], _ship_from(row[3]))


class SettledHistory(History):
    """For tables that will not change, so that many reports on one story share a single fold."""

    def __init__(self, tables: Tables) -> None:
        super().__init__(tables)
        self._story = lru_cache(maxsize=1)(self._folded)

    def events(self, branch: Branch, moment: Moment = NOW) -> Iterator[ShipEvent]:
        return (event for event, _ in self.story(branch, moment))

    def story(self, branch: Branch, moment: Moment = NOW) -> Iterator[tuple[ShipEvent, Ship]]:
        return iter(self._story(branch, moment))

    def _folded(self, branch: Branch, moment: Moment) -> list[tuple[ShipEvent, Ship]]:
        return list(History(self.tables).story(branch, moment))


def amended(event: ShipEvent, placement: Placement) -> ShipEvent:
    note = event.note if placement.note is None else placement.note
    event = event.replace(date=placement.date, note=note)
    return event if placement.price is None else event.repriced(placement.price) or event


def _bounds(line: int, moment: Moment) -> dict[str, int]:
    return {"line": line, "event": moment.event, "day": moment.day}


def _too_early(branch: Branch) -> NotFound:
    return NotFound(
        f"{branch.ship_name} had not been laid down by then.", Command("log"), " shows when it was."
    )


def parsed(name: str, version: int, data: str) -> Event:
    return decode(f"{name}/{version}", data)


@lru_cache(maxsize=8)
def _ship_from(snapshot: str) -> Ship:
    return SHIP_JSON.validate_json(snapshot)
