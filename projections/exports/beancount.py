"""A ship's accounts, or the whole book's, as a Beancount ledger with accounts for each owner."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from typing import NamedTuple

from keelbook.domain.accounts.entries import Entry
from keelbook.domain.state.timeline import BOOK, Branch, Moment
from keelbook.domain.values.dates import calendar_of, day_number
from keelbook.domain.values.names import label_key
from keelbook.projections.redaction import unnumbered
from keelbook.projections.reports.balance import balances
from keelbook.projections.reports.statement import accounts, closing_date, every_account
from keelbook.projections.tables.history import History

CURRENCY = "CR"
_RESULTS = {
    "income": "Income:{}:Earnings",
    "sale": "Income:{}:Sales",
    "advance": "Expenses:{}:Finance",
    "expense": "Expenses:{}:Other",
    "deposit": "Equity:{}:Deposits",
    "withdrawal": "Equity:{}:Withdrawals",
    "transfer": "Equity:{}:Transfers",
    "payout": "Equity:{}:Payouts",
}


class _Booked(NamedTuple):
    entry: Entry
    note: str = ""
    ship: str = ""
    ships_value: int = 0


def beancount(history: History, branch: Branch, moment: Moment) -> str:
    if branch == BOOK:
        until = history.tables.date_at(moment)
        booked = sorted(_whole_book(history, moment, until), key=lambda b: day_number(b.entry.date))
    else:
        until = closing_date(history, branch, moment)
        booked = _noted(history, branch, moment, accounts(history, branch, moment, until).entries)
    holders = _account_names(each.entry.owner for each in booked)
    opened: dict[str, str] = {}
    transactions = []
    for each in booked:
        entry = each.entry
        postings = _postings(each, holders[label_key(entry.owner or "")])
        for account in postings:
            opening = f"{_real(entry.date)} open {account} {CURRENCY}"
            opened.setdefault(account, "\n".join([opening, *_metadata(owner=entry.owner)]))
        transactions.append(_transaction(each, postings))
    options = (
        f'option "title" {_string(f"{branch.ref}, to {until}")}\n'
        f'option "operating_currency" "{CURRENCY}"'
    )
    return "\n\n".join(filter(None, [options, "\n".join(opened.values()), *transactions]))


def _noted(history: History, branch: Branch, moment: Moment, entries: list[Entry]) -> list[_Booked]:
    notes = {event.number: event.note for event in history.events(branch, moment)}
    told = unnumbered(entries) if history.tables.for_players else entries
    return [_Booked(e, notes.get(own.event or 0, "")) for e, own in zip(told, entries, strict=True)]


def _whole_book(history: History, moment: Moment, until: str) -> Iterator[_Booked]:
    """It closes with the ships' value, so that assets less liabilities are each owner's worth."""
    for branch, books in every_account(history, moment, until):
        for each in _noted(history, branch, moment, books.entries):
            if history.tables.shows(each.entry.owner):
                yield each._replace(ship=books.ship.name)
    for balance in balances(history.tables, moment):
        if balance.ships:
            entry = Entry(until, balance.owner, "", "What the ships would fetch", None)
            yield _Booked(entry, ships_value=balance.ships)


def _postings(booked: _Booked, holder: str) -> dict[str, int]:
    entry, value = booked.entry, booked.ships_value
    if value:
        return {f"Assets:{holder}:Ships": value, f"Equity:{holder}:Valuation": -value}
    sums = {
        f"Assets:{holder}:Cash": entry.received - entry.paid,
        f"Liabilities:{holder}:Bills": entry.paid - entry.due,
        f"Liabilities:{holder}:Loan": -entry.borrowed,
    }
    result = _RESULTS.get(entry.category, f"Expenses:{{}}:{entry.category.capitalize()}")
    postings = {result.format(holder): -sum(sums.values()), **sums}
    return {account: amount for account, amount in postings.items() if amount}


def _transaction(booked: _Booked, postings: dict[str, int]) -> str:
    entry, note, ship, _ = booked
    imperial = entry.date if calendar_of(entry.date) == "imperial" else None
    origin = entry.origin if entry.origin == "house" else None
    told = _metadata(imperial_date=imperial, ship=ship, event=entry.event, origin=origin, note=note)
    return "\n".join(
        [
            f"{_real(entry.date)} * {_string(entry.label)}",
            *told,
            *(f"  {account:<50} {amount:>15} {CURRENCY}" for account, amount in postings.items()),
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
