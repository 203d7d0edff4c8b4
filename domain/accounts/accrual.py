"""A ship's accounts, worked out afresh from the events that count."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction

from keelbook.domain.accounts.entries import Entry, spending
from keelbook.domain.accounts.loans import Loan
from keelbook.domain.accounts.upkeep import upkeep
from keelbook.domain.amounts import nearest
from keelbook.domain.assessment import Line
from keelbook.domain.calendars import add_months, day_number
from keelbook.domain.events import ShipEvent, money, service, yard
from keelbook.domain.events.base import Charged
from keelbook.domain.fold import Packs
from keelbook.domain.ship import Ship
from keelbook.domain.vessel import Vessel


class Accounts:
    """Monthly bills fall due at each month's end, on whoever owns the ship that morning."""

    def __init__(
        self,
        story: Iterable[tuple[ShipEvent, Ship]],
        until: str,
        packs: Packs,
        summary: Callable[[ShipEvent], str],
    ) -> None:
        self.entries: list[Entry] = []
        self._packs, self._summary = packs, summary
        self._ship = Ship()
        self._loan: Loan | None = None
        self._months = 0
        self._bill: tuple[object, tuple[Line, ...]] = (None, ())
        for event, ship in story:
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
            lines = upkeep(Vessel(self._ship, self._packs(self._ship))).bill()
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
                self._loan = Loan(event)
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
                # A sale of the ship may since have been entered before the part came off it.
                seller = event.keeper if event.untracked else after.keepers[event.item]
                self._post(event, seller, "sale", received=event.price)
                if event.kept:
                    self._settled(event, event.buyer, "spares", event.price)
            case service.SparesStored():
                self._settled(event, owner, "spares", event.price)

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
            entry = Entry(event.date, owner, category, label or self._summary(event), event.number)
            self.entries.append(replace(entry, **sums))  # type: ignore[arg-type]


def _reached(date: str, day: int) -> bool:
    # Dates stop at the end of the year 9999, so a bill that reaches it would never pass it.
    return day_number(date) <= day and date not in ("365-9999", "9999-12-31")
