"""A ship's accounts, or the whole book's, as a Beancount ledger with accounts for each owner."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from datetime import date, timedelta
from itertools import groupby
from typing import NamedTuple

from keelbook.domain.accounts.postings import Account, Posting
from keelbook.domain.state.timeline import BOOK, Branch, Moment
from keelbook.domain.values.dates import calendar_of, day_number
from keelbook.domain.values.names import label_key
from keelbook.projections.reports.balance import Balance, balances
from keelbook.projections.reports.statement import closing_date
from keelbook.projections.tables.history import History
from keelbook.projections.tables.tallies import period

CURRENCY = "CR"
_ACCOUNTS = {
    "cash": "Assets:{}:Cash",
    "cargo": "Assets:{}:Cargo",
    "claim": "Assets:{}:Lent",
    "loan": "Liabilities:{}:Loan",
}
_BILLS = "Liabilities:{}:Bills"
_RESULTS = {
    "income": "Income:{}:Earnings",
    "advance": "Expenses:{}:Finance",
    "expense": "Expenses:{}:Other",
    "deposit": "Equity:{}:Deposits",
    "withdrawal": "Equity:{}:Withdrawals",
    "transfer": "Equity:{}:Transfers",
    "payout": "Equity:{}:Payouts",
}

Leg = tuple[str | None, str, int]
"""An owner, the pattern of their account's name, and the sum."""


class _Transaction(NamedTuple):
    date: str
    label: str
    legs: list[Leg]
    about: dict[str, str | int | None]


def beancount(history: History, branch: Branch, moment: Moment) -> str:
    if branch == BOOK:
        until = history.tables.date_at(moment)
        transactions = _whole_book(history, moment, until)
    else:
        until = closing_date(history, branch, moment)
        transactions = list(_of_story(history, branch, moment, until, None))
    holders = _account_names(owner for each in transactions for owner, _, _ in each.legs)
    opened: dict[str, str] = {}
    written = []
    for each in transactions:
        sums: Counter[str] = Counter()
        for owner, pattern, amount in each.legs:
            sums[account := pattern.format(holders[label_key(owner or "")])] += amount
            opening = f"{_real(each.date)} open {account} {CURRENCY}"
            opened.setdefault(account, "\n".join([opening, *_metadata(owner=owner)]))
        if any(sums.values()):
            written.append(_written(each, sums))
    options = (
        f'option "title" {_string(f"{branch.ref}, to {until}")}\n'
        f'option "operating_currency" "{CURRENCY}"'
    )
    return "\n\n".join(filter(None, [options, "\n".join(opened.values()), *written]))


def _of_story(
    history: History, story: Branch, moment: Moment, until: str, owners: set[str] | None
) -> Iterator[_Transaction]:
    """`owners` are those of the whole book. One ship's ledger leaves out its creditors' side."""

    def is_told(account: Account) -> bool:
        if owners is None:
            return account.kind not in ("outside", "claim")
        return account.kind != "outside" and label_key(account.owner or "") in owners

    notes = {event.number: event.note for event in history.events(story, moment)}
    postings = period(history, story, None, until, moment.event).postings
    told = (each for each in postings if owners is not None or not each.is_creditors_own)
    for (day, event, label), group in groupby(told, lambda p: (p.date, p.event, p.label)):
        first, *_ = parts = list(group)
        about: dict[str, str | int | None] = {
            "ship": story.ship_name if owners is not None and story != BOOK else None,
            "event": None if history.tables.for_players else event,
            "category": first.category if first.category != first.kind else None,
            "origin": first.origin if first.origin == "house" else None,
            "note": notes.get(event or 0),
        }
        legs = [leg for each in parts for leg in _legs(each, is_told)]
        yield _Transaction(day, label, legs, about)


def _legs(posting: Posting, is_told: Callable[[Account], bool]) -> Iterator[Leg]:
    """What leaves or reaches an owner from elsewhere is also their income, expense or equity."""
    for (account, change), (other, _) in zip(posting.sides, posting.sides[::-1], strict=True):
        if is_told(account):
            yield account.owner, _ACCOUNTS.get(account.kind, _BILLS), change
            if not (other.belongs_to(account.owner) and is_told(other)):
                yield account.owner, _result(posting.kind, account is posting.payee), -change


def _result(kind: str, receiving: bool) -> str:
    if receiving and kind in ("purchase", "spares", "cargo"):
        return "Income:{}:Sales"
    if receiving and kind in ("upkeep", "finance", "expense"):
        return _RESULTS["income"]
    return _RESULTS.get(kind, f"Expenses:{{}}:{kind.capitalize()}")


def _whole_book(history: History, moment: Moment, until: str) -> list[_Transaction]:
    """It closes with the ships' value, so that assets less liabilities are each owner's worth."""
    everyone = balances(history.tables, moment)
    owners = {label_key(each.owner or "") for each in everyone}
    stories = history.tables.every_story() if until else []
    found = [t for story in stories for t in _of_story(history, story, moment, until, owners)]
    found.sort(key=lambda each: day_number(each.date))
    lent: Counter[str] = Counter()
    for owner, pattern, amount in (leg for each in found for leg in each.legs):
        lent[label_key(owner or "")] += amount if pattern == _ACCOUNTS["claim"] else 0
    return [*found, *(t for b in everyone for t in _valued(b, lent[label_key(b.owner or "")]))]


def _valued(balance: Balance, lent: int) -> Iterator[_Transaction]:
    for label, account, value in (
        ("What the ships would fetch", "Assets:{}:Ships", balance.ships),
        ("Ships let on lease", _ACCOUNTS["claim"], balance.lent - lent),
        ("Stakes held, less others' stakes", "Assets:{}:Stakes", balance.stakes),
    ):
        if value:
            legs = [(balance.owner, account, value), (balance.owner, "Equity:{}:Valuation", -value)]
            yield _Transaction(balance.date, label, legs, {})


def _written(transaction: _Transaction, sums: Counter[str]) -> str:
    day, label, _, about = transaction
    return "\n".join(
        [
            f"{_real(day)} * {_string(label)}",
            *_metadata(imperial_date=day if calendar_of(day) == "imperial" else None, **about),
            *(f"  {account:<50} {n:>15} {CURRENCY}" for account, n in sums.items() if n),
        ]
    )


def _metadata(**values: str | int | None) -> Iterator[str]:
    for key, value in values.items():
        if value:
            yield f"  {key}: {_string(value) if isinstance(value, str) else value}"


def _real(stored: str) -> str:
    """Imperial day N of year Y is the Nth day of the real year Y."""
    if calendar_of(stored) == "iso":
        return stored
    day, year = map(int, stored.split("-"))
    return (date(year, 1, 1) + timedelta(day - 1)).isoformat()


def _account_names(owners: Iterable[str | None]) -> dict[str, str]:
    """For each owner, a name of capitalised ASCII words that no other owner has."""
    names: dict[str, str] = {}
    for owner in owners:
        if (key := label_key(owner or "")) in names:
            continue
        plain = re.sub("['\u2019\u0300-\u036f]", "", unicodedata.normalize("NFKD", owner or ""))
        words = [word[0].upper() + word[1:] for word in re.findall("[A-Za-z0-9]+", plain)]
        name = stem = "-".join(words) or ("Owner" if owner else "Unowned")
        number = 1
        while name in names.values():
            number += 1
            name = f"{stem}-{number}"
        names[key] = name
    return names


def _string(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'
