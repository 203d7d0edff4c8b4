"""A ship's accounts, worked out afresh from the events that count. See docs/accounts.md."""

from dataclasses import dataclass, replace
from fractions import Fraction

from keelbook.domain.amounts import nearest
from keelbook.domain.assessment import Line
from keelbook.domain.calendars import add_months, day_number
from keelbook.domain.events import ShipEvent, money, service, yard
from keelbook.domain.events.base import Charged
from keelbook.domain.ship import Ship
from keelbook.projections.reports.costs import upkeep
from keelbook.projections.reports.price_trail import spending
from keelbook.projections.reports.summaries import summary
from keelbook.projections.tables.history import History
from keelbook.projections.tables.lookup import NEVER, Branch, Moment


@dataclass(frozen=True)
class Entry:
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


@dataclass(frozen=True)
class _Loan:
    terms: money.ShipFinanced
    instalments: int = 0

    @property
    def balance(self) -> int:
        months = self.terms.months or 1
        return nearest(Fraction(self.terms.principal * max(months - self.instalments, 0), months))

    @property
    def next_date(self) -> str:
        return add_months(self.terms.date, self.instalments + 1)


class Accounts:
    """Monthly bills fall due at each month's end, on whoever owns the ship that morning."""

    def __init__(self, history: History, branch: Branch, moment: Moment, until: str) -> None:
        self.entries: list[Entry] = []
        self._history = history
        self._ship = Ship()
        self._loan: _Loan | None = None
        self._months = 0
        self._bill: tuple[object, tuple[Line, ...]] = (None, ())
        for event, ship in history.story(branch, Moment(moment.event, until)):
            self._accrue(event.date)
            self._enter(event, ship)
            self._ship = ship
        self._accrue(until)
        self.entries.sort(key=lambda entry: day_number(entry.date))

    @property
    def instalment(self) -> Line | None:
        return self._loan.terms.instalment if self._loan else None

    def _accrue(self, date: str) -> None:
        ship, day = self._ship, day_number(date)
        while ship.delivered and _reached(due := add_months(ship.delivered, self._months + 1), day):
            self._months += 1
            for line in self._upkeep() if ship.status == "in service" else ():
                bill = Entry(due, ship.owner, "upkeep", line.label, None, line.amount)
                self.entries.append(replace(bill, origin=line.origin))
        while (loan := self._loan) and _reached(loan.next_date, day):
            line, after = loan.terms.instalment, replace(loan, instalments=loan.instalments + 1)
            bill = Entry(loan.next_date, ship.owner, "finance", line.label, None, line.amount)
            self.entries.append(
                replace(bill, borrowed=after.balance - loan.balance, origin=line.origin)
            )
            self._loan = None if after.instalments == loan.terms.months else after

    def _upkeep(self) -> tuple[Line, ...]:
        fit = (self._ship.pack, self._ship.design)
        if self._bill[0] != fit:
            lines = upkeep(self._history.with_rules(self._ship)).bill()
            self._bill = (fit, tuple(line for line in lines if line.amount))
        return self._bill[1]

    def _enter(self, event: ShipEvent, after: Ship) -> None:
        owner = self._ship.owner
        match event:
            case yard.Delivery():
                self._settled(event, after.owner, "purchase", event.credits)
            case Charged():
                self._settled(
                    event, owner, spending(event), sum(line.amount for line in event.lines)
                )
                if isinstance(event, service.RetrofitApplied):
                    self._post(event, owner, "sale", received=event.sold_for or 0)
            case service.OwnershipTransferred():
                self._post(event, owner, "sale", received=event.price)
                self._settled(event, event.owner, "purchase", event.price)
                self._hand_over_loan(event)
            case service.ShipScrapped() | service.ShipLost():
                self._post(event, owner, "sale", received=getattr(event, "price", 0))
                self._call_in_loan(event)
            case money.ShipFinanced():
                self._call_in_loan(event)
                self._loan = _Loan(event)
                self._post(
                    event, owner, "advance", received=event.advanced, borrowed=event.principal
                )
            case money.PaymentMade():
                self._post(event, event.payer or owner, "payment", paid=event.price)
            case money.ExpenseIncurred():
                self._settled(event, owner, "expense", event.price)
            case money.IncomeReceived():
                self._post(event, owner, "income", received=event.price)
                percent = Fraction(self._loan.terms.income_percent) if self._loan else 0
                share = nearest(event.price * Fraction(percent) / 100)
                self._post(event, owner, "finance", "Backer's share of income", due=share)
            case money.PartSold():
                self._post(event, event.keeper, "sale", received=event.price)

    def _hand_over_loan(self, event: service.OwnershipTransferred) -> None:
        if not (self._loan and event.with_loan):
            self._call_in_loan(event)
            return
        balance = self._loan.balance
        self._post(event, self._ship.owner, "sale", "Loan handed over", borrowed=-balance)
        self._post(event, event.owner, "purchase", "Loan taken over", borrowed=balance)

    def _call_in_loan(self, event: ShipEvent) -> None:
        if self._loan:
            balance, owner = self._loan.balance, self._ship.owner
            self._post(
                event, owner, "finance", "Balance of the loan", due=balance, borrowed=-balance
            )
        self._loan = None

    def _settled(self, event: ShipEvent, owner: str | None, category: str, amount: int) -> None:
        self._post(event, owner, category, due=amount, paid=amount)

    def _post(
        self, event: ShipEvent, owner: str | None, category: str, label: str = "", **sums: int
    ) -> None:
        if any(sums.values()):
            entry = Entry(event.date, owner, category, label or summary(event), event.number)
            self.entries.append(replace(entry, **sums))  # type: ignore[arg-type]


def closing_date(history: History, branch: Branch, moment: Moment) -> str:
    """The day that accounts run to: the one asked for, or else the campaign's latest."""
    if moment.date:
        return moment.date
    own = history.ship(branch, moment).date
    latest = history.tables.latest_date() if moment.event == NEVER else None
    return max(own, latest or own, key=day_number)


def _reached(date: str, day: int) -> bool:
    # Dates stop at the end of the year 9999, so a bill that reaches it would never pass it.
    return day_number(date) <= day and date not in ("365-9999", "9999-12-31")
