"""What an import changes: ships, owners and cash."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from keelbook.domain.amounts import credits
from keelbook.domain.state.timeline import NOW
from keelbook.domain.values.names import label_key
from keelbook.projections.reports.balance import balances
from keelbook.projections.tables.lookup import Tables


@dataclass(frozen=True)
class ShipChange:
    ship: str
    name_before: str | None
    """`None` for a new ship."""
    status_before: str | None
    status: str
    owner_before: str | None
    owner: str | None
    price_before: int
    price: int
    refitted: bool
    """Its parts were changed."""


@dataclass(frozen=True)
class PurseChange:
    owner: str | None
    new: bool
    """The book did not know this owner."""
    cash_before: int
    cash: int
    loans_before: int
    loans: int


class Effects:
    """The book as an import found it, to compare with what it leaves."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._ships = {ship.id: ship for ship in tables.ships()}
        self._purses = {label_key(each.owner or ""): each for each in balances(tables, NOW)}
        self.refitted: set[int | None] = set()

    def ships(self) -> tuple[ShipChange, ...]:
        changes = []
        for now in self._tables.ships():
            was, refitted = self._ships.get(now.id), now.id in self.refitted
            before = (was.name, was.status, was.owner, was.price) if was else (None,) * 4
            if refitted or before != (now.name, now.status, now.owner, now.price):
                changes.append(
                    ShipChange(
                        ship=now.name,
                        name_before=was.name if was else None,
                        status_before=was.status if was else None,
                        status=now.status,
                        owner_before=was.owner if was else None,
                        owner=now.owner,
                        price_before=(was.price if was else 0) or 0,
                        price=now.price or 0,
                        refitted=refitted,
                    )
                )
        return tuple(changes)

    def purses(self) -> tuple[PurseChange, ...]:
        changes = []
        for now in balances(self._tables, NOW):
            was = self._purses.get(label_key(now.owner or ""))
            cash, loans = (was.cash, was.loans) if was else (0, 0)
            new = bool(now.owner) and not was
            if new or (cash, loans) != (now.cash, now.loans):
                changes.append(PurseChange(now.owner, new, cash, now.cash, loans, now.loans))
        return tuple(changes)


def in_sentences(ships: Sequence[ShipChange], purses: Sequence[PurseChange]) -> Iterator[str]:
    """What an import changes, a sentence to each ship and each purse."""
    for ship in ships:
        yield f"{ship.ship}: {'; '.join(_of_a_ship(ship))}."
    if not ships:
        yield "No ship changes its parts or its owner."
    for purse in purses:
        who = f"{purse.owner}, a new owner" if purse.new else purse.owner or "Ships with no owner"
        cash, loans = (purse.cash_before, purse.cash), (purse.loans_before, purse.loans)
        moved = [_from_to("cash", *cash), _from_to("loans", *loans)]
        yield f"{who}: {'; '.join(filter(None, moved)) or 'no cash moves'}."
    if not purses:
        yield "No cash moves."


def _of_a_ship(ship: ShipChange) -> Iterator[str]:
    if ship.name_before is None:
        yield f"new, {ship.status}, owned by {ship.owner or 'nobody'}, {credits(ship.price)}"
        return
    if ship.name_before != ship.ship:
        yield f"renamed from {ship.name_before}"
    if ship.owner_before != ship.owner:
        yield f"passes from {ship.owner_before or 'nobody'} to {ship.owner or 'nobody'}"
    if ship.status_before != ship.status:
        yield f"now {ship.status}"
    if ship.refitted:
        yield "its parts change"
    if price := _from_to("price", ship.price_before, ship.price):
        yield price


def _from_to(what: str, before: int, after: int) -> str:
    change = credits(after - before, signed=True)
    told = f"{what} from {credits(before)} to {credits(after)} ({change})"
    return told if before != after else ""
