"""An owner's cash book: where the money came from and went, across all their ships and stores."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from keelbook.domain.accounts.dues import Dues
from keelbook.domain.accounts.postings import Account, Posting, cash
from keelbook.domain.state.timeline import BOOK, NEVER, Branch
from keelbook.domain.values.dates import day_number
from keelbook.domain.values.names import label_key
from keelbook.projections.tables.history import History
from keelbook.projections.tables.tallies import period


@dataclass(frozen=True)
class CashEntry:
    date: str
    label: str
    category: str
    amount: int
    """Money out is negative."""
    cash: int
    """In the purse after it."""
    ship: str | None
    event: int | None


@dataclass(frozen=True)
class CategoryTotal:
    category: str
    amount: int
    """Cash in, less cash out."""
    profit: int
    """What it added to the profit. A bill counts when it falls due, and cargo when it is sold."""


@dataclass(frozen=True)
class CashBook:
    owner: str
    since: str | None
    until: str
    opening: int
    closing: int
    entries: tuple[CashEntry, ...]
    categories: tuple[CategoryTotal, ...]
    profit: int


def cash_book(
    history: History, owner: str, since: str | None, until: str, event: int = NEVER
) -> CashBook:
    opening, found = 0, []
    for story in _stories_of(history, owner, event):
        before, postings = period(history, story, since, until, event, summed=True)
        opening += before[cash(owner)]
        found += [(each, story) for each in postings]
    found.sort(key=lambda each: (day_number(each[0].date), each[0].event or 0))
    entries, held = [], opening
    for posting, story in found:
        own = [(a, n) for a, n in posting.sides if a.kind == "cash" and a.belongs_to(owner)]
        if amount := sum(change for _, change in own):
            held += amount
            what = posting.date, posting.label, posting.category_for(own[0][0])
            ship = story.ship_name if story != BOOK and _is_shown(history, story) else None
            entries.append(CashEntry(*what, amount, held, ship, posting.event))
    categories = by_category((each for each, _ in found), lambda account: account.belongs_to(owner))
    profit = sum(each.profit for each in categories)
    return CashBook(owner, since, until, opening, held, tuple(entries), categories, profit)


def by_category(
    postings: Iterable[Posting], counts: Callable[[Account], bool]
) -> tuple[CategoryTotal, ...]:
    """For the accounts that count. What brought in the most comes first."""
    totals: dict[str, tuple[str, int, int]] = {}
    for posting in postings:
        for account, change in posting.sides:
            if counts(account):
                category = posting.category_for(account)
                name, amount, profit = totals.get(label_key(category), (category, 0, 0))
                amount += change if account.kind == "cash" else 0
                totals[label_key(name)] = name, amount, profit + (change if posting.is_trade else 0)
    rows = (CategoryTotal(*each) for each in totals.values() if any(each[1:]))
    return tuple(sorted(rows, key=lambda row: (-row.amount, -row.profit, row.category)))


def _stories_of(history: History, owner: str, event: int) -> Iterator[Branch]:
    """Those that may hold postings of theirs."""
    for story in history.tables.every_story():
        if event != NEVER:
            yield story
        elif stored := history.tables.sheet(story.id):
            dues = Dues.from_json(stored.dues)
            schedule = dues.schedule
            names = [account.owner for account, _ in dues.balances]
            names += [schedule.owner, *(each.hand for each in schedule.charges), *dues.purses]
            if label_key(owner) in (label_key(name or "") for name in names):
                yield story


def _is_shown(history: History, story: Branch) -> bool:
    return history.tables.party is None or history.tables.ship_id(story.ship_name) is not None
