"""The projector's second pass: fold one branch from its last sound snapshot, and assess it."""

from dataclasses import dataclass, field
from typing import Self, cast

from keelbook.domain.accounts.dues import Dues
from keelbook.domain.accounts.tally import Tally
from keelbook.domain.amounts import credits
from keelbook.domain.errors import BadValue, Unassessable
from keelbook.domain.events.owners import OwnerRenamed
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.timeline import BOOK, NOW
from keelbook.domain.values.dates import day_number
from keelbook.domain.values.names import label_key
from keelbook.projections.json_form import dumps
from keelbook.projections.sheet_building import build_sheet
from keelbook.projections.tables.history import SHIP_JSON, START, History, Position
from keelbook.projections.tables.rows import (
    BudgetRow,
    MoveRow,
    OwnerRow,
    PartRow,
    PriceLineRow,
    SheetRow,
    ShipRow,
    SnapshotRow,
)
from keelbook.projections.tables.stores import move_rows
from keelbook.projections.tables.tallies import bare_tally, resumed, worth_of

SNAPSHOT_EVERY = 64
LARGEST_SUM = 2**63 - 1
"""What a column can hold."""


Renamings = list[tuple[Position, OwnerRenamed]]


@dataclass
class Changed:
    """What has been projected again, and so must be checked again."""

    branches: dict[int, Position] = field(default_factory=dict)
    """Each from this place on."""
    labelled: set[int] = field(default_factory=set)
    """The ships whose branches or tags have changed."""
    items: set[str] = field(default_factory=set)

    def add(self, more: Self) -> None:
        for branch, position in more.branches.items():
            self.branches[branch] = min(position, self.branches.get(branch, position))
        self.labelled |= more.labelled
        self.items |= more.items


def ship_row(ship: Ship, price: int | None, legal: bool | None) -> ShipRow:
    return ShipRow(
        id=ship.id,
        name=ship.name,
        key=label_key(ship.name),
        system=ship.system,
        status=ship.status,
        owner=ship.owner,
        date=ship.date,
        day=day_number(ship.date),
        price=price,
        paid=ship.paid,
        legal=legal,
        ready=ship.ready,
        yard=ship.yard,
        place=ship.place,
    )


class BranchProjector:
    def __init__(self, history: History, branch: int, changed: Changed) -> None:
        self._history, self._tables = history, history.tables
        self._branch, self._changed = branch, changed

    def settle(self, disturbed: Position, *, tolerant: bool) -> None:
        if self._branch == BOOK.id:
            self._list_owners(bare_tally(self._history.events(BOOK)), tolerant)
            return
        disturbed, renamings = self._renamings(disturbed)
        self._forget(disturbed)
        try:
            tally = self._fold(disturbed, renamings)
            if not tally.ship.system:
                self._withdraw()
                return
            self._describe(tally)
        except Unassessable as error:
            if not tolerant:
                raise
            tally = bare_tally(placed.event for placed in self._history.placed(self._branch, NOW))
            row = SheetRow(self._branch, None, str(error), dumps(tally.dues()), worth="null")
            self._tables.insert([row])
            self._list(tally.ship, None, None)
        if self._branch == tally.ship.id:
            self._list_owners(tally, tolerant)

    def _withdraw(self) -> None:
        """Its laying down is undone, which frees its name."""
        self._tables.delete(ShipRow, "id = ?", self._branch)
        self._tables.delete(OwnerRow, "ship = ?", self._branch)

    def _renamings(self, disturbed: Position) -> tuple[Position, Renamings]:
        """An owner's new name reaches back to all that they stored, so it disturbs everything."""
        rows = list(
            self._tables.rows(
                "SELECT t.day, t.event, t.until FROM events e"
                " CROSS JOIN timeline t ON t.branch = e.branch AND t.event = e.number"
                " WHERE e.branch = ? AND e.type = 'OwnerRenamed' ORDER BY t.day, t.event",
                self._branch,
            )
        )
        if not any((day, event) >= disturbed for day, event, _ in rows):
            return disturbed, []
        return START, [
            ((day, event), cast(OwnerRenamed, self._history.event(event)))
            for day, event, until in rows
            if until is None
        ]

    def _forget(self, disturbed: Position) -> None:
        tables = self._tables
        later, bounds = "= ? AND (day, event) >= (?, ?)", (self._branch, *disturbed)
        tables.delete(SnapshotRow, f"branch {later}", *bounds)
        for move in tables.select(MoveRow, f"ship {later}", *bounds):
            self._changed.items.update(filter(None, (move.item, move.from_item)))
        tables.delete(MoveRow, f"ship {later}", *bounds)
        for kind in (SheetRow, PartRow, BudgetRow, PriceLineRow):
            tables.delete(kind, "branch = ?", self._branch)

    def _fold(self, disturbed: Position, renamings: Renamings) -> Tally:
        history, branch = self._history, self._branch
        position, newest, ship = start = history.snapshot(branch, NOW)
        tally = resumed(history, branch, start)
        snapshots: list[SnapshotRow] = []
        moves: list[MoveRow] = []
        for count, (day, since, event) in enumerate(history.placed(branch, NOW, position), start=1):
            ship, newest = history.after(ship, event), max(newest, since)
            if branch == ship.id:
                tally.enter(event, ship)
            if count % SNAPSHOT_EVERY == 0:
                state = SHIP_JSON.dump_json(ship).decode()
                tabs = dumps(list(tally.tabs.values()))
                snapshots.append(SnapshotRow(branch, day, ship.event, newest, state, tabs))
            if ship.moves and branch == ship.id and (day, ship.event) >= disturbed:
                moves += move_rows(_as_now_named(ship, day, renamings), day)
                for move in ship.moves:
                    self._changed.items.update(filter(None, (move.item, move.from_item)))
        # A plan is owed nothing, so its accounts are made up only when they are asked for.
        tally.ship = ship
        self._tables.insert(snapshots)
        self._tables.insert(moves)
        return tally

    def _describe(self, tally: Tally) -> None:
        ship, branch, insert = tally.ship, self._branch, self._tables.insert
        vessel = tally.upkeep.vessel(ship)
        sheet = build_sheet(vessel)
        dues, worth = (
            (tally.dues(), worth_of(tally)) if branch == ship.id else (Dues(ship.date), None)
        )
        insert([SheetRow(branch, dumps(sheet), None, dumps(dues), dumps(worth))])
        insert(
            [
                PartRow(branch, key, value, ship.changed_by.get(key, ship.id))
                for key, value in ship.design.items()
            ]
        )
        insert(
            [
                BudgetRow(branch, name, float(usage.used), float(usage.limit))
                for name, usage in sheet.budgets.items()
            ]
        )
        insert(
            [
                PriceLineRow(
                    branch=branch,
                    line=index,
                    amount=line.amount,
                    event=ship.changed_by.get(line.part, ship.id),
                    part=line.part,
                    label=line.label,
                    arithmetic=line.arithmetic,
                    rule=line.rule,
                    origin=line.origin,
                )
                for index, line in enumerate(vessel.assessment.lines, start=1)
            ]
        )
        self._list(ship, sheet.price, sheet.legal)

    def _list(self, ship: Ship, price: int | None, legal: bool | None) -> None:
        if self._branch == ship.id:
            _must_fit(ship.paid, f"What has been paid for {ship.name}")
            self._tables.delete(ShipRow, "id = ?", ship.id)
            self._tables.insert([ship_row(ship, price, legal)])

    def _list_owners(self, tally: Tally, tolerant: bool) -> None:
        ship, tabs = tally.ship.id, tally.tabs
        for tab in () if tolerant else tabs.values():
            _must_fit(tab.cash, f"{tab.owner or 'The owner'}'s cash")
        self._tables.delete(OwnerRow, "ship = ?", ship)
        rows = [
            OwnerRow(ship, key, t.owner, t.since, str(t.cash), str(t.owed))
            for key, t in tabs.items()
        ]
        self._tables.insert(rows)


def _as_now_named(ship: Ship, day: int, renamings: Renamings) -> Ship:
    for position, renaming in renamings:
        if position > (day, ship.event):
            moves = (move._replace(owner=renaming.of(move.owner)) for move in ship.moves)
            ship = ship._replace(moves=tuple(moves))
    return ship


def _must_fit(amount: int, what: str) -> None:
    if abs(amount) > LARGEST_SUM:
        raise BadValue(
            f"{what} would come to {credits(amount)}.",
            f"The limit of a sum is {credits(LARGEST_SUM)}.",
            limit=LARGEST_SUM,
        )
