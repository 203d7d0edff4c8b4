"""The kinds of bill, and the table's own."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from keelbook.domain.values.dates import months_ended

BillKind = Literal["wages", "upkeep", "bill", "instalments"]

BILLS: tuple[BillKind, ...] = ("wages", "upkeep", "bill", "instalments")
"""What may be owed, in the order in which a payment meets it. A `bill` is the table's own."""


class OwnBill(NamedTuple):
    """It falls due at the end of each period, counted from `since`."""

    label: str
    category: str
    amount: int
    months: int
    since: str

    def times_due(self, date: str) -> int:
        return months_ended(self.since, date) // self.months


def monthly_total(bills: Iterable[OwnBill]) -> int:
    """Yearly bills are no part of a month's cost."""
    return sum(bill.amount for bill in bills if bill.months == 1)
