"""A story's accounts as its last event left them, and all that falls due from then on.

Nothing here needs the rules or the events, so reading today's sums is quick.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, Self

from keelbook.domain.accounts.postings import (
    OUTSIDE,
    Account,
    Balances,
    Posting,
    cash,
    claim,
    spread,
)
from keelbook.domain.amounts import nearest
from keelbook.domain.state.loans import Loan, running
from keelbook.domain.values.bills import BillKind, OwnBill, monthly_total
from keelbook.domain.values.dates import add_months, day_number, months_ended
from keelbook.domain.values.names import label_key

Worth = list[tuple[int, int]]
"""A ship's value from each of some days on, by their numbers."""


class MonthlyCharge(NamedTuple):
    """One line of a month's upkeep."""

    kind: BillKind
    hand: str
    label: str
    amount: int
    origin: str


class Schedule(NamedTuple):
    """What a ship is billed, and to whom, for as long as nothing happens to it."""

    owner: str | None = None
    delivered: str | None = None
    charges: tuple[MonthlyCharge, ...] = ()
    loans: tuple[Loan, ...] = ()
    bills: tuple[OwnBill, ...] = ()

    @property
    def upkeep(self) -> int:
        """A month's, with the table's own monthly bills."""
        return sum(charge.amount for charge in self.charges) + monthly_total(self.bills)


@dataclass(frozen=True)
class Dues:
    """`Billing` at rest, in plain values that can be stored."""

    date: str
    schedule: Schedule = Schedule()  # noqa: RUF009
    balances: tuple[tuple[Account, int], ...] = ()
    purses: tuple[str, ...] = ()
    """The creditors who are owners in the book, by `label_key`."""
    accrued: tuple[tuple[MonthlyCharge, int], ...] = ()
    """The charges that applied earlier in this month, each with its number of days."""
    accrued_to: int = 0
    """The first day that is not among those."""

    @classmethod
    def from_json(cls, text: str) -> Self:
        date, schedule, balances, purses, accrued, accrued_to = json.loads(text).values()
        owner, delivered, charges, loans, bills = schedule
        return cls(
            date,
            Schedule(
                owner,
                delivered,
                tuple(map(MonthlyCharge._make, charges)),
                tuple(map(Loan._make, loans)),
                tuple(map(OwnBill._make, bills)),
            ),
            tuple((Account._make(account), balance) for account, balance in balances),
            tuple(purses),
            tuple((MonthlyCharge._make(charge), days) for charge, days in accrued),
            accrued_to,
        )

    def on(self, date: str) -> Balances:
        billing = Billing(self)
        billing.run_to(date, summed=True)
        return billing.balances

    def on_parting(self, date: str) -> Balances:
        """As if the ship left its owner that day, so that this month's days fell due too."""
        billing = Billing(self)
        billing.run_to(date, summed=True)
        billing.accrue()
        billing.close_month()
        return billing.balances

    def arrears(self, date: str) -> int:
        return max(self.on(date).owed(self.schedule.owner), 0)

    def debt(self, date: str) -> int:
        return self.arrears(date) + sum(loan.balance(date) for loan in self.schedule.loans)

    def next_due(self, date: str) -> str | None:
        billing = Billing(self)
        billing.run_to(date, summed=True)
        return billing.next_due()


class Billing:
    """Makes postings, keeps their balances, and posts each bill as it falls due."""

    def __init__(self, dues: Dues) -> None:
        self.date, self.schedule = dues.date, dues.schedule
        self.balances = Balances(dues.balances)
        self.purses = set(dues.purses)
        self.postings: list[Posting] = []
        self._accrued, self._accrued_to = list(dues.accrued), dues.accrued_to

    def dues(self) -> Dues:
        purses, accrued = tuple(sorted(self.purses)), tuple(self._accrued)
        balances = tuple(each for each in self.balances if each[0] != OUTSIDE)
        return Dues(self.date, self.schedule, balances, purses, accrued, self._accrued_to)

    def post(self, posting: Posting) -> None:
        if posting.amount:
            self.postings.append(posting)
            self.balances.add(posting.sides)

    def purse_of(self, creditor: str) -> Account:
        return cash(creditor) if label_key(creditor) in self.purses else OUTSIDE

    def pay(
        self,
        source: Account,
        shares: Iterable[tuple[Account, int]],
        event: int | None,
        *,
        into_purses: bool = True,
    ) -> None:
        """Meet bills from an owner's cash or credit."""
        for debt, amount in shares:
            paid = Posting(self.date, event, "payment", *_worded(debt), source, debt, amount)
            self.post(paid)
            if creditor := debt.creditor:
                purse = self.purse_of(creditor) if into_purses else OUTSIDE
                label = f"{_worded(debt._replace(name=''))[1]} from {source.owner or 'the ship'}"
                self.post(paid._replace(label=label, payer=claim(creditor), payee=purse))

    def use_credit(self, owner: str | None, event: int | None, *, into_purses: bool = True) -> None:
        credit = Account("credit", owner)
        if (held := self.balances[credit]) > 0:
            shares = spread(held, self.balances.debts(owner))
            self.pay(credit, shares, event, into_purses=into_purses)

    def run_to(self, date: str, *, summed: bool = False) -> None:
        """Post what falls due by `date`. If `summed`, several months may make one posting."""
        owner, last = self.schedule.owner, day_number(date) if date else 0
        self.date = self.date or date
        while self.date and day_number(self.date) < last:
            # Credit meets each month's bills in their order, so those months are never summed.
            at_once = summed and self.balances[Account("credit", owner)] <= 0
            due = None if at_once else self.next_due()
            until = due if due and day_number(due) < last else date
            if at_once or (due and day_number(due) <= last):
                for posting in (*self._upkeep(until), *self._own(until), *self._loans(until)):
                    self.post(posting)
            self.date = until
            self.use_credit(owner, None)

    def next_due(self) -> str | None:
        schedule, date = self.schedule, self.date
        periods = [(loan.signed, 1) for loan in running(schedule.loans, date)]
        periods += [(bill.since, bill.months) for bill in schedule.bills]
        if schedule.delivered and (schedule.charges or self._accrued):
            periods.append((schedule.delivered, 1))
        ends = (add_months(start, (months_ended(start, date) // n + 1) * n) for start, n in periods)
        return min((end for end in ends if end != date), key=day_number, default=None)

    def accrue(self) -> None:
        """The present charges end today, so count the days of this month that they applied."""
        if self.schedule.delivered:
            self._accrue(day_number(self.date))

    def close_month(self) -> None:
        """The ship leaves its owner, so the days counted so far fall due at once."""
        if self._accrued:
            first, end = self._month()
            for posting in self._accrued_bills(self.date, end - first):
                self.post(posting)
            self.use_credit(self.schedule.owner, None)

    def _month(self) -> tuple[int, int]:
        """The first day of the month of upkeep that is running, and that of the next."""
        start = self.schedule.delivered or self.date
        month = months_ended(start, self.date)
        return day_number(add_months(start, month)), day_number(add_months(start, month + 1))

    def _accrue(self, until: int) -> None:
        if (days := until - max(self._accrued_to, self._month()[0])) > 0:
            self._accrued += [(charge, days) for charge in self.schedule.charges]
            self._accrued_to = until

    def _upkeep(self, until: str) -> Iterator[Posting]:
        if not (start := self.schedule.delivered):
            return
        months = months_ended(start, until) - months_ended(start, self.date)
        first, end = self._month()
        if months and self._accrued_to > first:
            self._accrue(end)
            yield from self._accrued_bills(until, end - first)
            months -= 1
        for charge in self.schedule.charges if months else ():
            yield self._charged(until, charge, charge.amount * months)

    def _accrued_bills(self, date: str, month: int) -> Iterator[Posting]:
        """A line whose figure changed during the month is still billed, and rounded, once."""
        lines: dict[tuple[str, str], list[tuple[MonthlyCharge, int]]] = {}
        for charge, days in self._accrued:
            lines.setdefault((charge.hand, charge.label), []).append((charge, days))
        self._accrued = []
        for spells in lines.values():
            charge, days = spells[-1][0], sum(days for _, days in spells)
            amount = nearest(Fraction(sum(each.amount * n for each, n in spells), month))
            if days < month:
                charge = charge._replace(label=f"{charge.label}, {days} of {month} days")
            yield self._charged(date, charge, amount)

    def _charged(self, date: str, charge: MonthlyCharge, amount: int) -> Posting:
        debt, what = Account(charge.kind, self.schedule.owner, charge.hand), charge.label
        return Posting(
            date, None, "upkeep", charge.kind, what, debt, claim(charge.hand), amount, charge.origin
        )

    def _own(self, until: str) -> Iterator[Posting]:
        for bill in self.schedule.bills:
            amount = bill.amount * (bill.times_due(until) - bill.times_due(self.date))
            debt = Account("bill", self.schedule.owner, bill.category)
            yield Posting(
                until, None, "upkeep", bill.category, bill.label, debt, OUTSIDE, amount, "agreed"
            )

    def _loans(self, until: str) -> Iterator[Posting]:
        owner = self.schedule.owner
        for loan in self.schedule.loans:
            was, now = loan.instalments(self.date), loan.instalments(until)
            if was == now:
                continue
            repaid = loan.balance_after(was) - loan.balance_after(now)
            interest = loan.due_after(now) - loan.due_after(was) - repaid
            debt = Account("instalments", owner, loan.lender)
            lent = Account("loan", owner, loan.lender)
            due = Posting(
                until, None, "finance", "loan", loan.label, debt, lent, repaid, loan.origin
            )
            yield due
            yield due._replace(category="interest", payee=claim(loan.lender), amount=interest)


def _worded(debt: Account) -> tuple[str, str]:
    """The category and the label of a payment into this account."""
    if debt.kind == "bill":
        return debt.name, debt.name
    if debt.kind == "credit":
        return "paid ahead", "Paid ahead"
    to = f" to {debt.name}" if debt.name else ""
    if debt.kind in ("instalments", "loan"):
        return "loan", f"Loan {'repayment' if debt.kind == 'loan' else 'payment'}{to}"
    return debt.kind, f"{debt.kind.capitalize()}{to}"
