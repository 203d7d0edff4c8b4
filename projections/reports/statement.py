"""A ship's accounts: what was due, paid and owed over a period, and its profit."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from keelbook.domain.accounts.dues import Dues
from keelbook.domain.accounts.postings import Account, Balances, Posting
from keelbook.domain.state.loans import running
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.timeline import NEVER, Branch, Moment
from keelbook.domain.values.names import label_key
from keelbook.projections.reports.cash_book import CategoryTotal, by_category
from keelbook.projections.reports.costs import RunningLoan, running_loans
from keelbook.projections.sheet import Creditor
from keelbook.projections.tables.history import History
from keelbook.projections.tables.tallies import period, tally


@dataclass(frozen=True)
class Entry:
    """What one event or bill did to the sums of one of the ship's owners or holders."""

    date: str
    owner: str | None
    category: str
    label: str
    event: int | None
    """`None` for a monthly bill, which no event records."""
    due: int = 0
    paid: int = 0
    received: int = 0
    borrowed: int = 0
    """The change in the balance of the loan."""
    origin: str = "stated"


def entries_of(postings: Iterable[Posting]) -> list[Entry]:
    """A hand's, lender's or seller's own side is left to their cash book."""
    sums: dict[tuple[str, str | None, str, str, int | None, str], Counter[str]] = {}
    for each in filter(lambda posting: not posting.is_creditors_own, postings):
        for (account, change), (other, _) in zip(each.sides, each.sides[::-1], strict=True):
            if changes := _changes(each, account, other, change):
                sold = each.kind in ("purchase", "spares") and account is each.payee
                label = (
                    "Paid towards the bills"
                    if each.payee.is_bills and each.kind == "payment"
                    else each.label
                )
                key = each.date, account.owner, "sale" if sold else each.kind, label, each.event
                sums.setdefault((*key, each.origin), Counter()).update(changes)
    return [
        Entry(*key[:5], each["due"], each["paid"], each["received"], each["borrowed"], key[5])
        for key, each in sums.items()
    ]


def _changes(posting: Posting, account: Account, other: Account, change: int) -> dict[str, int]:
    if account.kind == "loan":
        return {"borrowed": -change}
    if account.is_bills:
        return {} if posting.kind == "payment" else {"due": -change}
    if account.kind != "cash":
        return {}
    if account is posting.payee or posting.kind == "payout":
        return {"received": change}
    return {"paid": -change} if other.is_bills else {"due": -change, "paid": -change}


def closing_date(history: History, branch: Branch, moment: Moment) -> str:
    """The day that accounts run to: the one asked for, or else the campaign's day by then."""
    if moment.date:
        return moment.date
    return history.tables.latest_date_from(history.ship(branch, moment).date, moment)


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
    payouts: int = 0
    """Profit received by stakes, less any paid out."""


@dataclass(frozen=True)
class MonthsBill:
    """How things stand for the ship's owner on the statement's last day."""

    owner: str | None
    total: int
    upkeep: int
    instalments: int
    next_due: str | None
    owed: int
    """Negative is credit."""
    loans: tuple[RunningLoan, ...]
    creditors: tuple[Creditor, ...] = ()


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
    bill: MonthsBill
    categories: tuple[CategoryTotal, ...] = ()
    profit: int = 0

    def entries_of(self, account: OwnerAccount) -> list[Entry]:
        owner = label_key(account.owner or "")
        return [entry for entry in self.entries if label_key(entry.owner or "") == owner]


def ship_statement(
    history: History, branch: Branch, since: str | None, until: str, event: int = NEVER
) -> Statement:
    history.ship(branch, moment := Moment(event, until))
    sums = tally(history, branch, moment)
    opening, postings = period(history, branch, since, until, event)
    entries = entries_of(postings)
    known = (account.owner for account, _ in opening if account.kind not in ("outside", "claim"))
    by_owner: dict[str, tuple[str | None, list[Entry]]] = {}
    for owner in (*known, *(entry.owner for entry in entries)):
        by_owner.setdefault(label_key(owner or ""), (owner, []))
    for entry in entries:
        by_owner[label_key(entry.owner or "")][1].append(entry)
    owners = tuple(_account(owner, own, opening) for owner, own in by_owner.values())
    own = (each for each in postings if not each.is_creditors_own)
    categories = by_category(own, lambda account: account.kind not in ("outside", "claim"))
    return Statement(
        ship=branch.ref,
        system=sums.ship.system,
        since=since,
        until=until,
        due=sum(account.due for account in owners),
        paid=sum(account.paid for account in owners),
        owed=sum(account.owed for account in owners),
        income=sum(account.income for account in owners),
        cost_of_ownership=sum(account.cost_of_ownership for account in owners),
        owners=owners,
        entries=tuple(entries),
        bill=months_bill(sums.ship, sums.dues(), until),
        categories=categories,
        profit=sum(each.profit for each in categories),
    )


def months_bill(ship: Ship, dues: Dues, date: str) -> MonthsBill:
    upkeep = dues.schedule.upkeep
    instalments, balances = sum(n.monthly for n in running(ship.loans, date)), dues.on(date)
    return MonthsBill(
        owner=ship.owner,
        total=upkeep + instalments,
        upkeep=upkeep,
        instalments=instalments,
        next_due=dues.next_due(date),
        owed=balances.owed(ship.owner),
        loans=running_loans(ship, date),
        creditors=Creditor.all_of(balances, ship.owner),
    )


def _account(owner: str | None, entries: Sequence[Entry], opening: Balances) -> OwnerAccount:
    due, paid = sum(entry.due for entry in entries), sum(entry.paid for entry in entries)
    borrowed = sum(entry.borrowed for entry in entries)
    advanced, income, sales, payouts, cargo_sold = (
        sum(entry.received for entry in entries if entry.category == category)
        for category in ("advance", "income", "sale", "payout", "cargo")
    )
    cargo_bought = sum(entry.due for entry in entries if entry.category == "cargo")
    return OwnerAccount(
        owner=owner,
        brought_forward=opening.owed(owner),
        due=due,
        paid=paid,
        owed=opening.owed(owner) + due - paid,
        advanced=advanced,
        income=income + cargo_sold,
        sales=sales,
        payouts=payouts,
        loan_balance=borrowed - opening.total(owner, "loan"),
        cost_of_ownership=due - cargo_bought - sales - advanced + borrowed,
    )
