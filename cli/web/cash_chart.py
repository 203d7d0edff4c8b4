"""The chart of a cash book: what the purse held at the end of each day."""

from typing import NamedTuple

from keelbook.ledger import CashBook
from keelbook.projections.dossier.charts import MOST_DAYS, Sums, Years
from keelbook.projections.reports.timelines import thinned


class CashChart(NamedTuple):
    years: Years
    sums: Sums
    path: str


def cash_chart(book: CashBook) -> CashChart:
    opening = {book.since: book.opening} if book.since else {}
    days = opening | {entry.date: entry.cash for entry in book.entries}
    readings = thinned(list(days.items()), MOST_DAYS)
    years, sums = Years.between(readings[0][0], book.until), Sums.around(list(days.values()))
    return CashChart(years, sums, sums.stairs(years, readings))
