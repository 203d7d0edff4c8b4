"""A ship's accounts: what was due, paid and owed over a period, and to which hands."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from keelbook.domain.accounts.accrual import Accounts
from keelbook.domain.accounts.entries import Entry
from keelbook.domain.errors import Unassessable
from keelbook.domain.events import ShipEvent
from keelbook.domain.state.loans import running
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.timeline import Branch, Moment
from keelbook.domain.values.crew import Hand, duties
from keelbook.domain.values.dates import add_months, day_number, months_ended
from keelbook.domain.values.names import label_key
from keelbook.projections.reports.costs import RunningLoan, running_loans
from keelbook.projections.reports.summaries import summaries_for
from keelbook.projections.tables.history import History
from keelbook.projections.tables.tallies import story_of


def accounts(history: History, branch: Branch, moment: Moment, until: str) -> Accounts:
    story = history.story(branch, Moment(moment.event, until))
    return Accounts(story, until, history.pack_of, summaries_for(history.tables))


def every_account(history: History, moment: Moment, until: str) -> list[tuple[Branch, Accounts]]:
    """A ship whose rules cannot be had is entered without its upkeep."""

    def of(branch: Branch) -> Accounts:
        events = list(history.events(branch, Moment(moment.event, until)))
        try:
            return Accounts(
                story_of(events, history.pack_of),
                until,
                history.pack_of,
                summaries_for(history.tables),
            )
        except Unassessable:
            return Accounts(story_of(events, None), until, None, summaries_for(history.tables))

    return [(line, of(line)) for line in history.tables.every_story()]


def closing_date(history: History, branch: Branch, moment: Moment) -> str:
    """The day that accounts run to: the one asked for, or else the campaign's day by then."""
    if moment.date:
        return moment.date
    return history.tables.latest_date_from(history.ship(branch, moment).date, moment)


@dataclass(frozen=True)
class Service:
    name: str
    post: str
    salary: int
    since: str
    until: str | None = None
    also: tuple[str, ...] = ()
    """Further posts, which the one salary covers."""

    @property
    def duties(self) -> str:
        return duties(self.post, self.also)


def roster(story: Iterable[tuple[ShipEvent, Ship]]) -> list[Service]:
    terms: list[Service] = []
    serving: dict[str, int] = {}
    crew: tuple[Hand, ...] = ()
    for event, ship in story:
        if ship.crew == crew:
            continue
        crew = ship.crew
        for name in serving.keys() - {hand.name for hand in crew}:
            place = serving.pop(name)
            terms[place] = replace(terms[place], until=event.date)
        for hand in crew:
            term = Service(hand.name, hand.post, hand.salary, hand.since, also=hand.also)
            if hand.name in serving:
                terms[serving[hand.name]] = term
            else:
                serving[hand.name] = len(terms)
                terms.append(term)
    return terms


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

    def entries_of(self, account: OwnerAccount) -> list[Entry]:
        owner = label_key(account.owner or "")
        return [entry for entry in self.entries if label_key(entry.owner or "") == owner]


def ship_statement(ship: str, accounts: Accounts, since: str | None) -> Statement:
    entries = accounts.entries
    first_day = day_number(since) if since else 0
    by_owner: dict[str, list[Entry]] = {}
    for entry in entries:
        by_owner.setdefault(label_key(entry.owner or ""), []).append(entry)
    owners = tuple(_account(own, first_day) for own in by_owner.values())
    return Statement(
        ship=ship,
        system=accounts.ship.system,
        since=since,
        until=accounts.until,
        due=sum(account.due for account in owners),
        paid=sum(account.paid for account in owners),
        owed=sum(account.owed for account in owners),
        income=sum(account.income for account in owners),
        cost_of_ownership=sum(account.cost_of_ownership for account in owners),
        owners=owners,
        entries=tuple(entry for entry in entries if day_number(entry.date) >= first_day),
        bill=_bill(accounts, by_owner.get(label_key(accounts.ship.owner or ""), [])),
    )


def _bill(accounts: Accounts, own: Sequence[Entry]) -> MonthsBill:
    ship, date, upkeep = accounts.ship, accounts.until, accounts.upkeep
    starts = [loan.signed for loan in running(ship.loans, date)]
    starts += [ship.delivered] if ship.delivered and upkeep else []
    coming = (add_months(start, months_ended(start, date) + 1) for start in starts)
    instalments = sum(line.amount for line in accounts.instalments)
    return MonthsBill(
        owner=ship.owner,
        total=upkeep + instalments,
        upkeep=upkeep,
        instalments=instalments,
        next_due=min(coming, key=day_number, default=None),
        owed=sum(entry.due - entry.paid for entry in own),
        loans=running_loans(ship, date),
    )


def _account(entries: Sequence[Entry], first_day: int) -> OwnerAccount:
    period = [entry for entry in entries if day_number(entry.date) >= first_day]
    due, paid = sum(entry.due for entry in period), sum(entry.paid for entry in period)
    owed = sum(entry.due - entry.paid for entry in entries)
    advanced, income, sales, payouts = (
        sum(entry.received for entry in period if entry.category == category)
        for category in ("advance", "income", "sale", "payout")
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
        payouts=payouts,
        loan_balance=sum(entry.borrowed for entry in entries),
        cost_of_ownership=due - sales - advanced + sum(entry.borrowed for entry in period),
    )
