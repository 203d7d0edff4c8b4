"""What was due, paid and owed over a period, by owner."""

from collections.abc import Sequence
from dataclasses import dataclass

from keelbook.domain.accounts.entries import Entry
from keelbook.domain.calendars import day_number
from keelbook.domain.names import label_key


@dataclass(frozen=True)
class OwnerAccount:
    owner: str | None
    brought_forward: int
    due: int
    paid: int
    owed: int
    """Bills unpaid at the end of the period. Negative is credit."""
    advanced: int
    income: int
    sales: int
    loan_balance: int
    cost_of_ownership: int
    """What fell due, less sales and a backer's advance, plus any growth in the loan."""


@dataclass(frozen=True)
class Statement:
    ship: str
    system: str
    since: str | None
    until: str
    due: int
    paid: int
    owed: int
    income: int
    cost_of_ownership: int
    owners: tuple[OwnerAccount, ...]
    entries: tuple[Entry, ...]

    def entries_of(self, account: OwnerAccount) -> list[Entry]:
        owner = label_key(account.owner or "")
        return [entry for entry in self.entries if label_key(entry.owner or "") == owner]


def statement(
    ship: str, system: str, entries: Sequence[Entry], since: str | None, until: str
) -> Statement:
    first_day = day_number(since) if since else 0
    by_owner: dict[str, list[Entry]] = {}
    for entry in entries:
        by_owner.setdefault(label_key(entry.owner or ""), []).append(entry)
    owners = tuple(_account(own, first_day) for own in by_owner.values())
    return Statement(
        ship=ship,
        system=system,
        since=since,
        until=until,
        due=sum(account.due for account in owners),
        paid=sum(account.paid for account in owners),
        owed=sum(account.owed for account in owners),
        income=sum(account.income for account in owners),
        cost_of_ownership=sum(account.cost_of_ownership for account in owners),
        owners=owners,
        entries=tuple(entry for entry in entries if day_number(entry.date) >= first_day),
    )


def _account(entries: Sequence[Entry], first_day: int) -> OwnerAccount:
    period = [entry for entry in entries if day_number(entry.date) >= first_day]
    due, paid = sum(entry.due for entry in period), sum(entry.paid for entry in period)
    owed = sum(entry.due - entry.paid for entry in entries)
    advanced, income, sales = (
        sum(entry.received for entry in period if entry.category == category)
        for category in ("advance", "income", "sale")
    )
    return OwnerAccount(
        owner=entries[0].owner,
        brought_forward=owed - due + paid,
        due=due,
        paid=paid,
        owed=owed,
        advanced=advanced,
        income=income,
        sales=sales,
        loan_balance=sum(entry.borrowed for entry in entries),
        cost_of_ownership=due - sales - advanced + sum(entry.borrowed for entry in period),
    )
