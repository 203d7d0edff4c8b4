"""A year of cash book in a small book and a large one: `python benchmarks/cash_book.py FOLDER`.

One trader makes an entry a day. Times are CPU seconds inside one process.
"""

import sys
from pathlib import Path

from players import SIZES, cpu
from timing import heading, row, seconds

from keelbook.ledger import Book


def trade(book: Book, days: range) -> None:
    for day in days:
        if day % 30 == 29:
            book.pay("Beagle", 40_000, date="+1")
        elif day % 2:
            book.income("Beagle", 9_000 + day, "Passengers", category="fares", date="+1")
        else:
            book.expense("Beagle", 4_000 + day, "Fuel", category="fuel", date="+1")


def measure(folder: Path, size: int) -> dict[str, float]:
    with Book(folder / f"cash-{size}.keelbook") as book:
        if not book.exists():
            book.acquire("Beagle", template="merchant_trader", price="20M", owner="Tern")
            book.batch(lambda batch: trade(batch, range(size)))
        return {
            "The last year": cpu(lambda: book.statement("Tern", since="-1y")),
            "The second year": cpu(
                lambda: book.statement("Tern", since="001-1106", until="365-1106")
            ),
        }


if __name__ == "__main__":
    results = [measure(Path(sys.argv[1]), size) for size in SIZES]
    heading("Period", *(f"{size:,} events" for size in SIZES))
    for period in results[0]:
        row(period, *seconds([each[period] for each in results]))
