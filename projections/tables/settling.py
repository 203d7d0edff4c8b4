"""The projector's second pass: fold one branch from its last sound snapshot, and assess it."""

from collections.abc import Sequence
from typing import NamedTuple

from keelbook.domain.calendars import day_number
from keelbook.domain.errors import Unassessable
from keelbook.domain.fold import apply, fold
from keelbook.domain.names import label_key
from keelbook.domain.ship import Ship
from keelbook.domain.things.lots import craft_lot, craft_ship, lot_event
from keelbook.domain.timeline import NOW
from keelbook.projections.json_form import dumps
from keelbook.projections.sheet_building import build_sheet
from keelbook.projections.tables.history import History, Position, ships_as_json
from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.stores import Row, move_rows

SNAPSHOT_EVERY = 64


class Moved(NamedTuple):
    """The store items, and the carried ships, whose movements have been written again."""

    items: set[str]
    crafts: set[int]


def insert(tables: Tables, table: str, rows: Sequence[Row]) -> None:
    # Rows go in as tuples: `insert_all` spends longer on each row than all the rest does.
    if rows:
        marks = ", ".join("?" * len(rows[0]))
        tables.connection.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)


class Settling:
    def __init__(self, history: History, branch: int, moved: Moved) -> None:
        self._history, self._tables = history, history.tables
        self._branch, self._moved = branch, moved

    def settle(self, disturbed: Position, *, tolerant: bool) -> None:
        self._forget(disturbed)
        try:
            self._describe(self._fold(disturbed))
        except Unassessable as error:
            if not tolerant:
                raise
            events = (placed.event for placed in self._history.placed(self._branch, NOW))
            self._insert("sheets", [(self._branch, None, str(error))])
            self._list(fold(events, None), None, None)

    def _forget(self, disturbed: Position) -> None:
        later, bounds = "= ? AND (day, event) >= (?, ?)", (self._branch, *disturbed)
        execute = self._tables.connection.execute
        execute(f"DELETE FROM snapshots WHERE branch {later}", bounds)
        moves = execute(f"SELECT item, from_item, lot FROM thing_moves WHERE ship {later}", bounds)
        for item, from_item, lot in moves:
            self._moved.items.update(filter(None, (item, from_item)))
            if lot == craft_lot(ship := lot_event(lot)):
                self._moved.crafts.add(ship)
        execute(f"DELETE FROM thing_moves WHERE ship {later}", bounds)
        for table in ("sheets", "parts", "budgets", "price_lines"):
            execute(f"DELETE FROM {table} WHERE branch = ?", (self._branch,))

    def _fold(self, disturbed: Position) -> Ship:
        history, branch = self._history, self._branch
        position, newest, ship = history.snapshot(branch, NOW)
        snapshots: list[Row] = []
        moves: list[Row] = []
        for count, (day, since, event) in enumerate(history.placed(branch, NOW, position), start=1):
            ship, newest = apply(ship, event, history.pack_of), max(newest, since)
            if count % SNAPSHOT_EVERY == 0:
                state = ships_as_json().dump_json(ship).decode()
                snapshots.append((branch, day, ship.event, newest, state))
            if ship.moves and branch == ship.id and (day, ship.event) >= disturbed:
                moves += move_rows(ship, day)
                for move in ship.moves:
                    self._moved.items.update(filter(None, (move.item, move.from_item)))
                    self._moved.crafts.update(filter(None, [craft_ship(move.thing)]))
        self._insert("snapshots", snapshots)
        self._insert("thing_moves", moves)
        return ship

    def _describe(self, ship: Ship) -> None:
        vessel, branch = self._history.with_rules(ship), self._branch
        sheet = build_sheet(vessel)
        self._insert("sheets", [(branch, dumps(sheet), None)])
        self._insert(
            "parts",
            [
                (branch, key, value, ship.changed_by.get(key, ship.id))
                for key, value in ship.design.items()
            ],
        )
        self._insert(
            "budgets",
            [(branch, name, str(b.used), str(b.limit)) for name, b in sheet.budgets.items()],
        )
        lines = [
            (
                branch,
                index,
                line.amount,
                ship.changed_by.get(line.part, ship.id),
                line.part,
                line.label,
                line.arithmetic,
                line.rule,
                line.origin,
            )
            for index, line in enumerate(vessel.assessment.lines, start=1)
        ]
        self._insert("price_lines", lines)
        self._list(ship, sheet.price, sheet.legal)

    def _list(self, ship: Ship, price: int | None, legal: bool | None) -> None:
        if self._branch == ship.id:
            named = (ship.id, ship.name, label_key(ship.name), ship.system, ship.status, ship.owner)
            money = (ship.date, day_number(ship.date), price, ship.paid, legal)
            self._tables.connection.execute("DELETE FROM ships WHERE id = ?", (ship.id,))
            self._insert("ships", [(*named, *money, ship.ready, ship.yard, ship.place)])

    def _insert(self, table: str, rows: Sequence[Row]) -> None:
        insert(self._tables, table, rows)
