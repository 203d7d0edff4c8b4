"""The table of postings. It ends at each story's last event, and its dues go on from there."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple, cast

from keelbook.domain.accounts.dues import Billing, Dues
from keelbook.domain.accounts.postings import Account, AccountKind, Balances, Posting
from keelbook.domain.values.dates import add_days, day_number
from keelbook.domain.values.names import label_key
from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.rows import PostingRow

_LABELLED = ("income", "expense", "deposit", "withdrawal", "transfer")
"""The kinds whose label and category are the table's own."""


class Period(NamedTuple):
    opening: Balances
    postings: list[Posting]

    @classmethod
    def of(cls, start: Balances, postings: Iterable[Posting], since: str | None) -> "Period":
        """Those before `since` go into the opening balances."""
        period, first = cls(start, []), day_number(since) if since else 0
        for posting in postings:
            if period.postings or day_number(posting.date) >= first:
                period.postings.append(posting)
            else:
                period.opening.add(posting.sides)
        return period


def posting_rows(
    branch: int, day: int, event: int, postings: Iterable[Posting]
) -> Iterator[PostingRow]:
    for line, each in enumerate(postings):
        key = label_key(each.label) if each.kind in _LABELLED else None
        what = (each.date, each.kind, each.category, each.label, key, each.amount, each.origin)
        yield PostingRow(branch, day, event, line, not each.event, *what, *each.payer, *each.payee)


def _posting(row: PostingRow) -> Posting:
    return Posting(
        row.date,
        None if row.billed else row.event,
        row.kind,
        row.category,
        row.label,
        Account(cast(AccountKind, row.from_account), row.from_owner, row.from_name),
        Account(cast(AccountKind, row.to_account), row.to_owner, row.to_name),
        row.amount,
        row.origin,
    )


def stored_period(
    tables: Tables, story: int, dues: Dues, since: str | None, until: str, *, summed: bool = False
) -> Period:
    """`dues` are the story's stored ones. It reads on from the last snapshot before `since`."""
    first, last = day_number(since) if since else 0, day_number(until)
    if not dues.date or day_number(dues.date) < first:
        return Period.of(Balances(dues.balances), later_bills(dues, since, until, summed), since)
    day, event, before = tables.execute(
        "SELECT day, event, dues FROM snapshots WHERE branch = ? AND day < ?"
        " ORDER BY day DESC, event DESC LIMIT 1",
        (story, first),
    ).fetchone() or (-1, 0, None)
    rows = tables.select(
        PostingRow,
        "branch = ? AND (day, event) > (?, ?) ORDER BY day, event, line",
        *(story, day, event),
    )
    stored = map(_posting, takewhile(lambda row: day_number(row.date) <= last, rows))
    opening = Balances(Dues.from_json(before).balances if before else ())
    return Period.of(opening, [*stored, *later_bills(dues, since, until, summed)], since)


def later_bills(dues: Dues, since: str | None, until: str, summed: bool = False) -> list[Posting]:
    """What falls due after the last event. Before `since` only its sum matters."""
    billing = Billing(dues)
    if since and day_number(since) > day_number(dues.date or since):
        billing.run_to(add_days(since, -1), summed=True)
    billing.run_to(until, summed=summed)
    return billing.postings


def made_by(tables: Tables, story: int, date: str, event: int) -> list[Posting]:
    rows = tables.select(
        PostingRow,
        "branch = ? AND day = ? AND event = ? AND NOT billed",
        *(story, day_number(date), event),
    )
    return list(map(_posting, rows))


def category_of(tables: Tables, label: str) -> str:
    """That which the label had when it was last used, if it was given one."""
    category: str | None = tables.value(
        "SELECT nullif(category, kind) FROM postings WHERE label_key = ?"
        " ORDER BY event DESC LIMIT 1",
        label_key(label),
    )
    return category or ""


def labels(tables: Tables) -> dict[str, str]:
    """Each label that was typed, with its category. The latest comes first."""
    rows = tables.rows(
        "SELECT label, coalesce(nullif(category, kind), ''), from_owner, to_owner,"
        " max(event) AS latest FROM postings"
        " WHERE label_key NOT NULL AND label_key != kind GROUP BY label_key ORDER BY latest DESC"
    )
    return {
        label: category for label, category, *owners, _ in rows if any(map(tables.shows, owners))
    }
