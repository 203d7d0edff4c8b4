"""What a secret costs in a small book and a large one: `python benchmarks/players.py FOLDER`.

Times are CPU seconds inside one process, and so leave out start-up.
"""

import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import books
from timing import heading, row, seconds

from keelbook.ledger import Book, PlayersBook

SIZES = (1_000, 20_000)


def cpu(work: Callable[[], object], runs: int = 9) -> float:
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return median(times)


def measure(folder: Path, size: int) -> dict[str, float]:
    source = folder / f"players-{size}.keelbook"
    if not source.exists():
        books.write(source, size)
    copy = shutil.copyfile(source, folder / "players-copy.keelbook")
    with Book(copy) as book, PlayersBook(copy) as players:

        def secret() -> int:
            return book.income("Subject", 1, secret=True).events[-1].number

        return {
            "`income`, before any secret": cpu(lambda: book.income("Subject", 1)),
            "The first secret": cpu(secret, 1),
            "A later secret": cpu(secret),
            "`income` in the open": cpu(lambda: book.income("Subject", 1)),
            "`show --players`": cpu(lambda: players.show("Subject")),
            "`log --players`": cpu(lambda: players.log("Subject")),
            "A secret and its `reveal`": cpu(lambda: book.reveal(secret()), 1),
        }


if __name__ == "__main__":
    results = [measure(Path(sys.argv[1]), size) for size in SIZES]
    heading("Work", *(f"{size:,} events" for size in SIZES))
    for work in results[0]:
        row(work, *seconds([each[work] for each in results]))
