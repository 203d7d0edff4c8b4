"""A loan as it runs."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from keelbook.domain.amounts import annuity, credits, nearest
from keelbook.domain.values.dates import months_ended
from keelbook.domain.values.names import words
from keelbook.domain.values.origins import Origin

PLAIN_LOAN = "loan"
"""The `model` of a loan that has only a term and a rate."""


class Loan(NamedTuple):
    number: int
    """Its place among all that the ship has had, from 1."""
    event: int
    signed: str
    model: str
    lender: str
    advanced: int
    principal: int
    monthly: int
    months: int | None
    income_percent: str
    origin: Origin = "stated"
    arithmetic: str = ""
    rule: str = ""
    rate: str | None = None
    """A plain loan's yearly percentage. Any other loan's balance falls evenly over its term."""
    reduced_at: int = 0
    """`principal` and `monthly` are as they stood after so many instalments."""

    def __str__(self) -> str:
        lender = f" with {self.lender}" if self.lender else ""
        if self.rate is not None:
            return f"loan {self.number}{lender}"
        return f"loan {self.number} ({words(self.model)}{lender})"

    @property
    def label(self) -> str:
        """That of its instalments."""
        return f"{words(self.model).capitalize()} payment"

    @property
    def is_lease(self) -> bool:
        """No number of payments buys the ship."""
        return self.months is None

    @property
    def lessor(self) -> str:
        return self.lender or "its lessor"

    def instalments(self, date: str) -> int:
        """How many have fallen due."""
        ended = months_ended(self.signed, date)
        return ended if self.months is None else min(ended, self.months)

    def due_after(self, instalments: int) -> int:
        """Their sum. A plain loan's instalments are rounded up, and its last makes up for that."""
        due = self.monthly * (instalments - self.reduced_at)
        if self.rate is None or self.months is None:
            return due
        term = self.months - self.reduced_at
        return min(due, nearest(annuity(self.principal, self.rate, term) * term))

    def balance(self, date: str) -> int:
        return self.balance_after(self.instalments(date))

    def balance_after(self, instalments: int) -> int:
        return self._left(self.principal, instalments)

    def payoff(self, date: str) -> int:
        """What ends it early. Where there is no debt, the backer is bought out."""
        return self._left(self.principal or self.advanced, self.instalments(date))

    def reduced(self, amount: int, date: str) -> "Loan":
        """With part of its balance paid off. The term stays, and the instalment falls in step."""
        balance, paid = self.balance(date), self.instalments(date)
        left, term = balance - amount, (self.months or 0) - paid
        monthly = Fraction(self.monthly * left, balance)
        monthly = annuity(left, self.rate, term) if self.rate else monthly
        monthly = max(monthly, Fraction(left, term))
        arithmetic = f"{credits(self.monthly)} x {credits(left)} / {credits(balance)}"
        return self._replace(
            principal=left, monthly=ceil(monthly), arithmetic=arithmetic, reduced_at=paid
        )

    def _left(self, amount: int, instalments: int) -> int:
        if self.months is None:
            return amount
        term, left = self.months - self.reduced_at, self.months - instalments
        if self.rate is None:
            return nearest(Fraction(amount * left, term))
        if left and Fraction(self.rate):
            return nearest(annuity(amount, self.rate, term) / annuity(1, self.rate, left))
        return max(amount - self.due_after(instalments), 0)


def running(loans: Iterable[Loan], date: str) -> tuple[Loan, ...]:
    return tuple(loan for loan in loans if loan.instalments(date) != loan.months)


def lease(loans: Iterable[Loan]) -> Loan | None:
    return next((loan for loan in loans if loan.is_lease), None)
