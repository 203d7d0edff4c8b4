"""Write a book of distinct ships with distinct histories.

    python benchmarks/books.py fleet|party BOOK EVENTS

Every command is played through `Book` from a fixed seed. Only the public API is used, so the
book is written by whichever release the interpreter has.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count, cycle, islice, zip_longest
from pathlib import Path
from random import Random

from keelbook.ledger import Book, Refusal

Step = Callable[[], object]

# Each system's templates, and the parts that its ships take on and give up.
SYSTEMS = {
    "cepheus": ("stateroom", "low_berth", "fuel=+{n}"),
    "points": ("fittings=+{n}00", "cargo=+1"),
    "modular": ("cargo_hold", "stateroom"),
    "bands": ("weapon",),
    "hybrid": ("low_berth", "stateroom"),
}
ABREAST = 10
START = "001-1105"


def date_on(day: int) -> str:
    """The Imperial date so many days after `START`."""
    years, days = divmod(day, 365)
    return f"{days + 1:03}-{1105 + years}"


def life(
    book: Book, name: str, system: str, template: str, steps: int, owners: int = 200
) -> Iterator[Step]:
    """Refits, mistakes, a merged plan, money, notes and sales, in an order of the ship's own."""
    dice = Random(name)
    day = dice.randrange(365)
    when = date_on(day)

    def part() -> str:
        return dice.choice(SYSTEMS[system]).format(n=dice.randint(1, 9))

    def sum_() -> int:
        return dice.randint(1_000, 400_000)

    def owner() -> str:
        return f"Line {dice.randrange(owners)}"

    yield partial(book.new, name, system=system, template=template, owner=owner(), date=when)
    # A one-off part, so that no two ships ever have the same design.
    yield partial(book.fit, name, f"custom=1xPlaque of {name}:0:{sum_()}")
    yield partial(book.commission, name, date=when)
    plan = dice.randrange(steps)
    for step in range(steps):
        day += dice.randint(0, 7)
        when, roll = date_on(day), dice.random()
        if step == plan:
            yield partial(book.branch, name, "plan")
            yield partial(book.fit, f"{name}@plan", part())
            yield partial(book.merge, f"{name}@plan", date=when)
        elif roll < 0.2:
            fitted = part()
            yield partial(book.retrofit, name, fitted, date=when, yard="Downport")
            if roll < 0.05:
                yield partial(book.undo, name, note="The wrong ship")
            elif roll < 0.15:
                yield partial(book.remove, name, fitted.replace("=+", "="), date=when)
        elif roll < 0.45:
            yield partial(book.income, name, sum_(), "Freight", date=when)
        elif roll < 0.58:
            yield partial(book.pay, name, sum_(), date=when)
        elif roll < 0.73:
            yield partial(book.expense, name, sum_(), "Fuel", date=when)
        elif roll < 0.75:
            yield partial(book.transfer, name, to=owner(), price=100 * sum_(), date=when)
        else:
            yield partial(book.note, name, f"{dice.randint(2, 40)} passengers aboard.", date=when)


def play(book: Book, lives: list[Iterator[Step]], until: int) -> None:
    """The ships take turns. What the rules refuse is left out."""
    for turn in zip_longest(*lives):
        for step in filter(None, turn):
            with suppress(Refusal):
                step()
        if book.head()[0] >= until:
            return


def fleet(path: Path, events: int) -> None:
    """Ships of some 100 events each. `Subject` is in service, and `Slip` is at the yard."""
    dice = Random(0)
    with Book(path, author="referee") as book:
        book.new("Slip", system="cepheus", template="merchant_trader", date=START)
        subject = life(book, "Subject", "cepheus", "merchant_trader", 90)
        book.batch(lambda book: play(book, [subject], events))
        templates = {system: [each.key for each in book.templates(system)] for system in SYSTEMS}
        lives = (
            life(book, f"Ship {n}", system, dice.choice(templates[system]), dice.randint(30, 150))
            for n, system in zip(count(1), cycle(SYSTEMS))
        )
        while book.head()[0] < events:
            book.batch(lambda book: play(book, [next(lives) for _ in range(ABREAST)], events))


def party(path: Path, events: int) -> None:
    """Three ships with long histories, of which `Subject` has a mortgage and a secret."""
    ships = {"Subject": "cepheus", "Consort": "points", "Tender": "modular"}
    with Book(path, author="referee") as book:
        lives = []
        for name, system in ships.items():
            template = "merchant_trader" if name == "Subject" else book.templates(system)[0].key
            lives.append(life(book, name, system, template, events, owners=4))
        play(book, [islice(each, 3) for each in lives], events)
        book.finance("Subject", "mortgage")
        while (written := book.head()[0]) < events:
            book.batch(partial(play, lives=lives, until=min(written + 1_000, events)))
        book.income("Subject", 50_000, "Smuggling", secret=True)


if __name__ == "__main__":
    kind, path, events = sys.argv[1:]
    {"fleet": fleet, "party": party}[kind](Path(path), int(events))
