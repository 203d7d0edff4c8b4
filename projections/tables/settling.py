"""The projector's second pass: fold one branch from its last sound snapshot, and assess it."""

from dataclasses import dataclass, field, replace
from typing import Any, Self, cast

from keelbook.domain.accounts.dues import Dues, Schedule, Worth
from keelbook.domain.accounts.postings import cash
from keelbook.domain.accounts.tally import Tally
from keelbook.domain.amounts import credits
from keelbook.domain.errors import BadValue, Unassessable
from keelbook.domain.events.owners import OwnerRenamed
from keelbook.domain.state.fold import apply
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.timeline import BOOK, NOW
from keelbook.domain.values.dates import day_number
from keelbook.domain.values.names import label_key
from keelbook.projections.json_form import dumps
from keelbook.projections.sheet import Sheet
from keelbook.projections.sheet_building import build_sheet
from keelbook.projections.tables.history import SHIP_JSON, START, History, Position
from keelbook.projections.tables.postings import posting_rows
from keelbook.projections.tables.rows import (
    BudgetRow,
    MoveRow,
    OwnerRow,
    PartRow,
    PostingRow,
    PriceLineRow,
    SheetRow,
    ShipRow,
    SnapshotRow,
)
from keelbook.projections.tables.stores import move_rows
from keelbook.projections.tables.tallies import LABEL, resumed, worth_of

SNAPSHOT_EVERY = 64
_MOST_POSTINGS = 1_000
"""A snapshot comes early after so many, so that a long gap between events is billed only once."""
_BATCH = 5_000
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
        self._is_main = self._tables.branch_by_id(branch).is_main

    def settle(self, disturbed: Position, *, tolerant: bool) -> None:
        disturbed, renamings = self._renamings(disturbed)
        self._forget(disturbed)
        try:
            tally = self._fold(disturbed, renamings)
            if self._branch == BOOK.id:
                self._store(tally, None, None, [])
            elif tally.ship.system:
                self._describe(tally)
            else:
                self._withdraw()
                return
        except Unassessable as error:
            if not tolerant:
                raise
            self._forget(START)
            tally = self._fold(START, self._renamings(START)[1], with_rules=False)
            self._store(tally, None, str(error), None)
            self._list(tally.ship, None, None)
        if self._is_main:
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
        if any((day, event) >= disturbed for day, event, _ in rows):
            disturbed = START
        counting = (
            ((day, event), cast(OwnerRenamed, self._history.event(event)))
            for day, event, until in rows
            if until is None
        )
        return disturbed, [(place, renaming) for place, renaming in counting if not renaming.ids]

    def _forget(self, disturbed: Position) -> None:
        tables = self._tables
        later, bounds = "= ? AND (day, event) >= (?, ?)", (self._branch, *disturbed)
        tables.delete(SnapshotRow, f"branch {later}", *bounds)
        for move in tables.select(MoveRow, f"ship {later}", *bounds):
            self._changed.items.update(filter(None, (move.item, move.from_item)))
        tables.delete(MoveRow, f"ship {later}", *bounds)
        tables.delete(PostingRow, f"branch {later}", *bounds)
        for kind in (SheetRow, PartRow, BudgetRow, PriceLineRow):
            tables.delete(kind, "branch = ?", self._branch)

    def _fold(self, disturbed: Position, renamings: Renamings, *, with_rules: bool = True) -> Tally:
        history, branch = self._history, self._branch
        position, newest, ship = start = history.snapshot(branch, NOW)
        tally = resumed(history, branch, start, LABEL) if with_rules else Tally(None, LABEL)
        snapshots: list[SnapshotRow] = []
        moves: list[MoveRow] = []
        postings: list[PostingRow] = []
        folded = posted = 0
        for day, since, event in history.placed(branch, NOW, position):
            ship = history.after(ship, event) if with_rules else apply(ship, event, None)
            newest, here = max(newest, since), (day, event.number)
            later = [renaming for place, renaming in renamings if place > here]
            # A plan is owed nothing, so its accounts are made up only when they are asked for.
            made = tally.enter(event, ship) if self._is_main else []
            folded, posted = folded + 1, posted + len(made)
            if folded == SNAPSHOT_EVERY or posted >= _MOST_POSTINGS:
                folded = posted = 0
                # One from before a renaming would give a period's opening sums to the old name.
                if with_rules and not later:
                    snapshots.append(_snapshot_row(branch, day, newest, ship, tally))
            if self._is_main and here >= disturbed:
                named = ship
                for renaming in later:
                    named = _renamed(named, renaming)
                    made = [each.renamed(renaming.of) for each in made]
                postings += posting_rows(branch, *here, made)
                moves += move_rows(named, day)
                for move in ship.moves:
                    self._changed.items.update(filter(None, (move.item, move.from_item)))
            if len(snapshots) + len(moves) + len(postings) >= _BATCH:
                self._flush(snapshots, moves, postings)
        tally.ship = ship
        self._flush(snapshots, moves, postings)
        return tally

    def _flush(self, *batches: list[Any]) -> None:
        for rows in batches:
            self._tables.insert(rows)
            rows.clear()

    def _store(
        self, tally: Tally, sheet: Sheet | None, fault: str | None, worth: Worth | None
    ) -> None:
        dues = tally.dues() if self._is_main else Dues(tally.ship.date)
        stakes = tally.companies if self._branch == BOOK.id else tally.ship.stakes
        texts = (dumps(dues), dumps(worth), dumps(stakes))
        self._tables.insert(
            [SheetRow(self._branch, dumps(sheet) if sheet else None, fault, *texts)]
        )

    def _describe(self, tally: Tally) -> None:
        ship, branch, insert = tally.ship, self._branch, self._tables.insert
        vessel = tally.upkeep.vessel(ship)
        sheet = build_sheet(vessel)
        self._store(tally, sheet, None, worth_of(tally) if self._is_main else None)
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
        ship, balances, rows = tally.ship.id, tally.billing.balances, []
        for key, (owner, since) in tally.owners.items():
            held = balances[cash(owner)]
            if not tolerant:
                _must_fit(held, f"{owner or 'The owner'}'s cash")
            rows.append(OwnerRow(ship, key, owner, since, str(held), str(balances.owed(owner))))
        self._tables.delete(OwnerRow, "ship = ?", ship)
        self._tables.insert(rows)


def _snapshot_row(branch: int, day: int, newest: int, ship: Ship, tally: Tally) -> SnapshotRow:
    dues = replace(tally.billing.dues(), schedule=Schedule())
    sums = (dumps(dues), dumps(tally.owners), dumps(tally.companies))
    return SnapshotRow(branch, day, ship.event, newest, SHIP_JSON.dump_json(ship).decode(), *sums)


def _renamed(ship: Ship, renaming: OwnerRenamed) -> Ship:
    moves = (move._replace(owner=renaming.of(move.owner)) for move in ship.moves)
    return ship._replace(moves=tuple(moves))


def _must_fit(amount: int, what: str) -> None:
    if abs(amount) > LARGEST_SUM:
        raise BadValue(
            f"{what} would come to {credits(amount)}.",
            f"The limit of a sum is {credits(LARGEST_SUM)}.",
            limit=LARGEST_SUM,
        )
