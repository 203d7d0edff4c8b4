"""The log as a screen shows it: in date order, with a row for each thing done, and its sums."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from keelbook.domain.events.yard import YardWork
from keelbook.domain.values.dates import day_number
from keelbook.projections.reports.log import LogEntry
from keelbook.projections.sheet import MAIN

YARD_WORK = {kind.__name__ for kind in YardWork.__subclasses__()}

_SUMMED = {"IncomeReceived": "Income", "ExpenseIncurred": "Expenses", "PaymentMade": "Payments"}


def in_date_order(entries: Iterable[LogEntry]) -> list[LogEntry]:
    """Those of one day stay in the order in which they were written."""
    return sorted(entries, key=lambda entry: day_number(entry.true_date))


def condensed(entries: Iterable[LogEntry]) -> list[LogEntry]:
    """A laying down stands for the parts that came with it, and one order at the yard is a row."""
    rows = []
    for order, run in groupby((e for e in entries if not e.from_the_start), key=_order):
        own = list(run)
        rows += [replace(own[0], summary="; ".join(e.summary for e in own))] if order else own
    return rows


def _order(entry: LogEntry) -> tuple[object, ...] | None:
    """The players' entries have no `command`, so all else that a row shows must agree too."""
    if entry.type not in YARD_WORK:
        return None
    written = entry.command, entry.date, entry.author, entry.note, entry.branch
    return *written, entry.counts, entry.amended


def sums(entries: Sequence[LogEntry]) -> dict[str, int]:
    """Of the income, expenses and payments that count, where there are any. Plans are left out."""
    real = [entry for entry in entries if entry.counts and entry.branch == MAIN]
    totals = {
        label: sum(abs(entry.amount or 0) for entry in real if entry.type == kind)
        for kind, label in _SUMMED.items()
    }
    return {label: total for label, total in totals.items() if total}
