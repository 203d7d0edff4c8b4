"""What an import changes: ships, owners and cash."""

from dataclasses import dataclass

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
