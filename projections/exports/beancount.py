"""A ship's accounts as a Beancount ledger, with a set of accounts for each owner."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import date, timedelta

from keelbook.domain.accounts.entries import Entry
from keelbook.domain.calendars import calendar_of
from keelbook.domain.names import label_key
from keelbook.domain.timeline import Branch, Moment
from keelbook.projections.reports.accounts import accounts, closing_date
from keelbook.projections.tables.history import History

CURRENCY = "CR"
_RESULTS = {
    "income": "Income:{}:Earnings",
    "sale": "Income:{}:Sales",
    "advance": "Expenses:{}:Finance",
    "expense": "Expenses:{}:Other",
}


def beancount(history: History, branch: Branch, moment: Moment) -> str:
    until = closing_date(history, branch, moment)
    entries = accounts(history, branch, moment, until).entries
    notes = {event.number: event.note for event in history.events(branch, moment)}
    holders = _account_names(entry.owner for entry in entries)
    opened: dict[str, str] = {}
    transactions = []
    for entry in entries:
        postings = _postings(entry, holders[label_key(entry.owner or "")])
        for account in postings:
            opening = f"{_real(entry.date)} open {account} {CURRENCY}"
            opened.setdefault(account, "\n".join([opening, *_metadata(owner=entry.owner)]))
        transactions.append(_transaction(entry, postings, notes.get(entry.event or 0, "")))
    options = (
        f'option "title" {_string(f"{branch.ref}, to {until}")}\n'
        f'option "operating_currency" "{CURRENCY}"'
    )
    return "\n\n".join(filter(None, [options, "\n".join(opened.values()), *transactions]))


def _postings(entry: Entry, holder: str) -> dict[str, int]:
    balances = {
        f"Assets:{holder}:Cash": entry.received - entry.paid,
        f"Liabilities:{holder}:Bills": entry.paid - entry.due,
        f"Liabilities:{holder}:Loan": -entry.borrowed,
    }
    result = _RESULTS.get(entry.category, f"Expenses:{{}}:{entry.category.capitalize()}")
    postings = {result.format(holder): -sum(balances.values()), **balances}
    return {account: amount for account, amount in postings.items() if amount}


def _transaction(entry: Entry, postings: dict[str, int], note: str) -> str:
    imperial = entry.date if calendar_of(entry.date) == "imperial" else None
    origin = entry.origin if entry.origin == "house" else None
    return "\n".join(
        [
            f"{_real(entry.date)} * {_string(entry.label)}",
            *_metadata(imperial_date=imperial, event=entry.event, origin=origin, note=note),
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
