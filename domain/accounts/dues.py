"""What a ship's owner owes, on any day after its last event. It needs no rules, so it is quick."""

import json
from collections.abc import Iterator
from typing import NamedTuple, Self

from keelbook.domain.state.loans import Loan
from keelbook.domain.values.dates import add_months, months_ended

Worth = list[tuple[int, int]]
"""A ship's value from each of some days on, by their numbers."""


class Tab(NamedTuple):
    """One owner's sums."""

    owner: str | None
    since: int
    """The event that first named them."""
    cash: int = 0
    owed: int = 0


class Dues(NamedTuple):
    date: str
    """That of the ship's last event."""
    unpaid: int = 0
    """On that day. Negative is credit."""
    delivered: str | None = None
    upkeep: int = 0
    loans: tuple[Loan, ...] = ()

    @classmethod
    def from_json(cls, text: str) -> Self:
        *fields, loans = json.loads(text)
        return cls._make([*fields, tuple(map(Loan._make, loans))])

    def owed(self, date: str) -> int:
        billed = sum(
            loan.monthly * (loan.instalments(date) - loan.instalments(self.date))
            for loan in self.loans
        )
        if self.delivered:
            months = months_ended(self.delivered, date) - months_ended(self.delivered, self.date)
            billed += months * self.upkeep
        return self.unpaid + billed

    def bills(self, since: str, until: str) -> Iterator[tuple[str, str, int]]:
        """The date, label and sum of each that falls due after `since`, and by `until`."""
        if (start := self.delivered) and self.upkeep:
            for month in range(months_ended(start, since), months_ended(start, until)):
                yield add_months(start, month + 1), "Upkeep", self.upkeep
        for loan in self.loans:
            for month in range(loan.instalments(since), loan.instalments(until)):
                yield add_months(loan.signed, month + 1), f"Instalment on {loan}", loan.monthly

    def arrears(self, date: str) -> int:
        return max(self.owed(date), 0)

    def borrowed(self, date: str) -> int:
        return sum(loan.balance(date) for loan in self.loans)

    def debt(self, date: str) -> int:
        return self.borrowed(date) + self.arrears(date)
