"""The kinds of bill, and the table's own."""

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
