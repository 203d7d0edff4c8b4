"""Books and peer journals of any size, for the benchmarks.

One life of 100 events is played through `Book` in each system. A large book holds many ships that
live those lives, ten at a time and turn about, renumbered and sealed again.
"""

import json
import tempfile
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import chain, count, cycle, groupby, islice, zip_longest
from pathlib import Path
from typing import Any

from keelbook.domain.calendars import add_days
from keelbook.domain.documents import canonical
from keelbook.ledger import Book
from keelbook.ledger.storage import open_storage
from keelbook.ledger.storage.chain import GENESIS, Record

Stored = tuple[str, dict[str, Any]]

# A template, and a part that it can take and give up any number of times.
LIVES = {
    "cepheus": ("merchant_trader", "stateroom"),
    "points": ("model_20", "fittings=+500"),
    "modular": ("mercenary_cruiser", "cargo_hold"),
    "bands": ("bulk_hauler", "weapon"),
    "hybrid": ("trader", "low_berth"),
}
_NUMBERS = ("number", "command", "ship", "branch", "parent", "at_event", "target", "head", "event")
_ABREAST = 10


def live(book: Book, name: str, system: str, events: int, *, in_service: bool = True) -> None:
    """Give a new ship this many events: refits, a mistake, a plan, money, notes and sales."""
    template, part = LIVES[system]
    book.new(name, system=system, template=template, owner="Tern Freight", date="001-1105")
    written = len(book.log(name))
    if in_service:
        written += len(book.commission(name, date="002-1105").events)
    for step in count():
        if written >= events:
            return
        when = add_days("002-1105", 3 * step)
        if not in_service:
            result = (book.remove if step % 2 else book.fit)(name, part, date=when)
        elif step == 10:
            book.branch(name, "plan")
            book.fit(f"{name}@plan", part)
            book.merge(f"{name}@plan", date=when)
            result = book.remove(name, part, date=when)
            written += 3
        else:
            result = _episode(book, name, part, step, when)
        written += len(result.events)


def _episode(book: Book, name: str, part: str, step: int, when: str) -> Any:
    match step % 10:
        case 1 | 5:
            return book.retrofit(name, part, date=when, yard="Downport", note="For the season")
        case 2:
            return book.undo(name, note="The wrong ship")
        case 6:
            return book.remove(name, part, date=when)
        case 3 | 7:
            return book.income(name, 80_000 + step, "Freight", date=when)
        case 4:
            return book.pay(name, 50_000, date=when)
        case 8:
            return book.expense(name, 9_000 + step, "Fuel", date=when)
        case 9 if step % 40 == 39:
            return book.transfer(name, to=f"Line {step}", price="9M", date=when)
    return book.note(name, "A quiet crossing, with one passenger who paid late.", date=when)


def write_fleet(path: Path, events: int) -> None:
    """A book of about this many events. `Subject` is in service and `Slip` at the yard."""
    storage = open_storage(path)
    storage.create()
    records = _sealed(_fleet((events - 200) // 100))
    while page := list(islice(records, 20_000)):
        storage.log.append(page)
    storage.close()
    with Book(path, author="referee") as book:
        book.batch(lambda book: live(book, "Subject", "cepheus", 100))
        book.batch(lambda book: live(book, "Slip", "cepheus", 100, in_service=False))


def write_veteran(path: Path, events: int) -> None:
    """A book whose `Subject` and `Slip` have this many events each."""
    with Book(path, author="referee") as book:
        book.batch(lambda book: live(book, "Subject", "cepheus", events))
        book.batch(lambda book: live(book, "Slip", "cepheus", events, in_service=False))


def _recorded(system: str) -> list[Stored]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "life.keelbook")
        with Book(path, author="referee") as book:
            book.batch(lambda book: live(book, "Ship", system, 100))
        storage = open_storage(path)
        life = [(record.topic, json.loads(record.content)) for record in storage.log.read()]
        storage.close()
    return life


def _fleet(ships: int) -> Iterator[Stored]:
    lives = [_recorded(system) for system in LIVES]
    numbers = count(1)
    for topic, content in [lives[0][0], *(life[1] for life in lives)]:
        number = next(numbers)
        yield topic, content | {"number": number, "command": number}
    crews = (_commands(life[2:], n, numbers) for n, life in zip(range(ships), cycle(lives)))
    while group := list(islice(crews, _ABREAST)):
        yield from chain.from_iterable(filter(None, chain.from_iterable(zip_longest(*group))))


def _commands(life: list[Stored], ship: int, numbers: Iterator[int]) -> Iterator[list[Stored]]:
    renumbered: dict[int, int] = {}

    def moved(value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {name: moved(item, name) for name, item in value.items()}
        if isinstance(value, list):
            return [moved(item, key) for item in value]
        is_number = isinstance(value, int) and key in (*_NUMBERS, "source", "ends")
        return renumbered[value] if is_number else f"Ship {ship}" if value == "Ship" else value

    for _, events in groupby(life, key=lambda event: event[1]["command"]):
        command = list(events)
        renumbered |= {content["number"]: next(numbers) for _, content in command}
        yield [(topic, moved(content)) for topic, content in command]


def _sealed(events: Iterator[Stored]) -> Iterator[Record]:
    previous = GENESIS
    for topic, content in events:
        record = Record.sealed(previous, content["number"], topic, canonical(content))
        previous = record.hash
        yield record


def write_journals(journal: Path, beancount: Path, transactions: int) -> None:
    """The same two-posting transactions over 1,000 accounts, for hledger and for beancount."""
    start = date(2000, 1, 1)
    accounts = [f"Expenses:Ship{number}" for number in range(1_000)]
    entries = [
        (
            start + timedelta(days=n // 20),
            f"  {accounts[n % 1_000]}  {n % 9_000 + 1} CR\n  Assets:Cash\n",
        )
        for n in range(transactions)
    ]
    opens = "".join(f"{start} open {account}\n" for account in ["Assets:Cash", *accounts])
    journal.write_text("".join(f"{day} Refit\n{legs}\n" for day, legs in entries), "utf-8")
    body = "".join(f'{day} * "Refit"\n{legs}\n' for day, legs in entries)
    beancount.write_text(opens + body, "utf-8")
