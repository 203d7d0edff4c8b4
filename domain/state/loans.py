"""A loan as it runs."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from keelbook.domain.amounts import nearest
from keelbook.domain.values.dates import months_ended
from keelbook.domain.values.names import words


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

    def __str__(self) -> str:
        lender = f" with {self.lender}" if self.lender else ""
        return f"loan {self.number} ({words(self.model)}{lender})"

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

    def balance(self, date: str) -> int:
        return self.balance_after(self.instalments(date))

    def balance_after(self, instalments: int) -> int:
        return self._left(self.principal, instalments)

    def payoff(self, date: str) -> int:
        """What ends it early. Where there is no debt, the backer is bought out."""
        return self._left(self.principal or self.advanced, self.instalments(date))

    def _left(self, amount: int, instalments: int) -> int:
        if self.months is None:
            return amount
        return nearest(Fraction(amount * (self.months - instalments), self.months))


def running(loans: Iterable[Loan], date: str) -> tuple[Loan, ...]:
    return tuple(loan for loan in loans if loan.instalments(date) != loan.months)


def lease(loans: Iterable[Loan]) -> Loan | None:
    return next((loan for loan in loans if loan.is_lease), None)
