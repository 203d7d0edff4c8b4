"""Times whole processes beside their peers, and prints the tables of docs/performance.md.

    python benchmarks/speed.py FOLDER [--small]

It needs `hledger` and `bean-check` on the path, about 6 GB in FOLDER, and Linux, where a process's
peak memory can be read. Books already in FOLDER are used again. `--small` leaves out the million.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]
KEELBOOK = Path(sys.executable).with_name("keelbook")
QUICK_RUNS, SLOW_RUNS = 21, 5


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run(command: Command) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"Failed: {command}")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)


def best(runs: int, *jobs: Callable[[], Cost]) -> list[Cost]:
    """The jobs take turns, and each one's quickest run counts: a busy host only ever adds time."""
    rounds = [[job() for job in jobs] for _ in range(runs)]
    return [
        Cost(min(c.seconds for c in costs), max(c.megabytes for c in costs))
        for costs in zip(*rounds, strict=True)
    ]


def keelbook(book: Path, line: str, *more: Path) -> Callable[[], Cost]:
    return partial(run, [KEELBOOK, "--book", book, *line.split(), *more])


def fit(book: Path) -> Callable[[], Cost]:
    def fit_and_take_back() -> Cost:
        cost = keelbook(book, "fit Slip low_berth")()
        keelbook(book, "undo Slip")()
        return cost

    return fit_and_take_back


def at_most(work: str, against: str, limit: float, *jobs: Callable[[], Cost]) -> None:
    ours, theirs = best(QUICK_RUNS, *jobs)
    ratio = ours.seconds / theirs.seconds
    row(work, ours, against, theirs, f"{ratio:.2f} times", f"at most {limit}", ratio <= limit)


def faster(work: str, ours: Cost, against: str, theirs: Cost, least: int) -> None:
    ratio = theirs.seconds / ours.seconds
    row(work, ours, against, theirs, f"{ratio:.1f} times faster", f"{least}", ratio >= least)


def row(work: str, ours: Cost, peer: str, theirs: Cost, ratio: str, goal: str, met: bool) -> None:
    cells = (work, f"{ours.seconds:.3f} s", peer, f"{theirs.seconds:.3f} s", ratio, goal)
    print("|", " | ".join(cells), "|", "met" if met else "**missed**", "|", flush=True)


def generate(folder: Path, sizes: Sequence[int]) -> None:
    import books

    for size in sizes:
        if not (book := folder / f"{size}.keelbook").exists():
            books.write_fleet(book, size)
    for size in (100, 10_000):
        if not (book := folder / f"veteran-{size}.keelbook").exists():
            books.write_veteran(book, size)
    books.write_journals(folder / "peer.journal", folder / "peer.beancount", 100_000)


def short_commands(folder: Path, largest: int) -> None:
    small, large = folder / "1000.keelbook", folder / f"{largest}.keelbook"
    for verb in ("show", "price"):
        jobs = (keelbook(book, f"{verb} Subject") for book in (large, small))
        at_most(f"`{verb}`, book of {largest:,}", "book of 1,000", 1.2, *jobs)
    at_most(f"`fit`, book of {largest:,}", "book of 1,000", 1.2, fit(large), fit(small))
    young, old = folder / "veteran-100.keelbook", folder / "veteran-10000.keelbook"
    for name, lines in {
        "show": ("show Subject",) * 2,
        "show --at EVENT": ("show Subject --at 9000", "show Subject --at 90"),
        "show --at DATE": ("show Subject --at 001-1180", "show Subject --at 200-1105"),
    }.items():
        jobs = (keelbook(book, line) for book, line in zip((old, young), lines, strict=True))
        at_most(f"`{name}`, ship of 10,000", "ship of 100", 1.5, *jobs)
    at_most("`fit`, ship of 10,000", "ship of 100", 1.5, fit(old), fit(young))
    imports = partial(run, [sys.executable, "-c", "import typer, sqlite_utils"])
    at_most("`show`", "`import typer, sqlite_utils`", 1.6, keelbook(small, "show Subject"), imports)


def beside_peers(folder: Path) -> None:
    book = folder / "100000.keelbook"
    show, chain, rebuild, hledger, bean_check = best(
        SLOW_RUNS,
        *(keelbook(book, line) for line in ("show Subject", "verify --chain", "rebuild")),
        partial(run, ["hledger", "-f", folder / "peer.journal", "balance"]),
        partial(run, ["bean-check", "--no-cache", folder / "peer.beancount"]),
    )
    faster("`show`, book of 100,000", show, "`hledger balance`", hledger, 20)
    faster("`verify --chain`, 100,000", chain, "`bean-check --no-cache`", bean_check, 8)
    faster("`rebuild`, 100,000", rebuild, "`bean-check --no-cache`", bean_check, 2)


def whole_book(folder: Path, size: int) -> dict[str, Cost]:
    book, dump, copy = folder / f"{size}.keelbook", folder / "dump.jsonl", folder / "copy.keelbook"
    costs = {
        "verify": keelbook(book, "verify")(),
        "rebuild": keelbook(book, "rebuild")(),
        "dump": keelbook(book, "dump --output", dump)(),
        "restore": keelbook(copy, "restore", dump)(),
    }
    dump.unlink()
    copy.unlink()
    return costs


def main(folder: Path, sizes: Sequence[int]) -> None:
    folder.mkdir(exist_ok=True)
    # In a process of its own, since a child's peak memory starts from its parent's.
    writer = get_context("spawn").Process(target=generate, args=(folder, sizes))
    writer.start()
    writer.join()
    print("| Work | Time | Beside | Time | Ratio | Target | |\n|---|--:|---|--:|---|---|---|")
    short_commands(folder, sizes[-1])
    beside_peers(folder)
    smaller, larger = (whole_book(folder, size) for size in sizes[-2:])
    print(f"\n| Work | {sizes[-2]:,} events | {sizes[-1]:,} events | Growth | Peak memory |")
    print("|---|--:|--:|--:|--:|")
    for verb, cost in larger.items():
        times = f"{smaller[verb].seconds:.1f} s | {cost.seconds:.1f} s"
        growth = cost.seconds / smaller[verb].seconds
        print(f"| `{verb}` | {times} | {growth:.1f} times | {cost.megabytes:.0f} MB |")


if __name__ == "__main__":
    main(
        Path(sys.argv[1]),
        (1_000, 100_000) if "--small" in sys.argv else (1_000, 100_000, 1_000_000),
    )
