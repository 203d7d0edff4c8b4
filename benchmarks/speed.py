"""Measure CPU time and memory beside another release and two peers, and print tables of Markdown.

    python benchmarks/speed.py FOLDER --old OLD_ENVIRONMENT/bin/keelbook [GROUP]...

The other release writes the books to FOLDER once, and they are used again. It needs Linux. The
groups `library` and `workbench` need the `web` extra, and `peers` needs hledger and Beancount.
"""

import argparse
import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from timing import Job, compared, heading, job, row, run, seconds, typical

HERE, SCRIPTS = Path(sys.executable).parent, Path(__file__).parent
SMALL, LARGE, HUGE = 1_000, 20_000, 200_000
SHORT_COMMANDS = (
    "show Subject",
    "fleet",
    "balance",
    "price Subject",
    "log Subject",
    "statement Subject",
    "trace Subject jump_drive",
    "value Subject",
    "note Subject Quiet",
    "fit Slip low_berth",
    "retrofit Subject low_berth",
    "retrofit Subject fuel=+1 --quote",
    "--help",
)


@dataclass(frozen=True)
class Bench:
    folder: Path
    scratch: Path
    old: Path
    runs: int
    long_runs: int

    def original(self, kind: str, events: int) -> Path:
        if not (book := self.folder / f"{kind}-{events}.keelbook").exists():
            draft = self.scratch / "draft.keelbook"
            run(self.old / "python", SCRIPTS / "books.py", kind, draft, str(events))
            shutil.move(draft, book)
        return book

    def book(self, kind: str, events: int, release: Path = HERE) -> Path:
        """The release's own copy, with its own tables."""
        if not (copy := self.scratch / f"{kind}-{events}-{release == HERE}.keelbook").exists():
            shutil.copy(self.original(kind, events), copy)
            run(release / "keelbook", "--book", copy, "fleet")
        return copy

    def job(self, kind: str, events: int, line: str, release: Path) -> Job:
        words = line.split()
        keelbook = [release / "keelbook", "--book", self.book(kind, events, release)]

        def timed() -> float:
            site = [tempfile.mkdtemp(dir=self.scratch)] if words[0] == "publish" else []
            cost = run(*keelbook, *words, *site)
            if words[0] in ("fit", "retrofit") and "--quote" not in words:
                run(*keelbook, "undo", words[1])
            return cost.cpu

        return timed

    def beside_old(self, kind: str, events: int, lines: tuple[str, ...], runs: int) -> None:
        heading(f"A {kind} of {events:,} events", "Old", "Now", "Ratio")
        for line in lines:
            jobs = (self.job(kind, events, line, release) for release in (self.old, HERE))
            compared(f"`{line}`", *typical(runs, *jobs))


def short(bench: Bench) -> None:
    bench.beside_old("fleet", SMALL, SHORT_COMMANDS, bench.runs)


def long(bench: Bench) -> None:
    bench.beside_old("fleet", LARGE, ("verify", "rebuild"), bench.long_runs)
    bench.beside_old("party", LARGE, ("verify", "rebuild", "publish"), bench.long_runs)
    bench.beside_old("fleet", SMALL, ("publish",), bench.long_runs)


def peers(bench: Bench) -> None:
    """A fleet, beside as many two-posting transactions over 1,000 accounts in each peer."""
    start, accounts = date(2000, 1, 1), [f"Expenses:Ship{n}" for n in range(1_000)]
    opens = "".join(f"{start} open {account}\n" for account in ["Assets:Cash", *accounts])
    journal, bean = bench.scratch / "peer.journal", bench.scratch / "peer.beancount"
    jobs = job("hledger", "-f", journal, "balance"), job(HERE / "bean-check", "--no-cache", bean)
    lines = ("balance", "retrofit Subject low_berth", "rebuild", "verify")
    heading("Entries", *(f"`{line}`" for line in (*lines, "hledger balance", "bean-check")))
    for size, runs in ((SMALL, bench.runs), (LARGE, bench.long_runs)):
        entries = "".join(
            f'{start + timedelta(days=n // 20)} * "Refit"\n'
            f"  {accounts[n % 1_000]}  {n % 9_000 + 1} CR\n  Assets:Cash\n\n"
            for n in range(size)
        )
        journal.write_text(entries, "utf-8")
        bean.write_text(opens + entries, "utf-8")
        ours = (bench.job("fleet", size, line, HERE) for line in lines)
        row(f"{size:,}", *seconds(typical(runs, *ours, *jobs)))


def commands(bench: Bench) -> None:
    heading("A party with a secret", f"{SMALL:,} events", f"{LARGE:,} events", "Ratio")
    for line in ("income Subject 900", "show Subject --players", "log Subject --players"):
        jobs = (bench.job("party", size, line, HERE) for size in (SMALL, LARGE))
        compared(f"`{line}`", *typical(bench.runs, *jobs))


def _in_process(name: str, bench: Bench) -> None:
    import everyday

    heading(f"The same, in the {name}", f"{SMALL:,} events", f"{LARGE:,} events", "Ratio")
    with ExitStack() as stack:
        books = (bench.book("party", size) for size in (SMALL, LARGE))
        small, large = (stack.enter_context(getattr(everyday, name)(book)) for book in books)
        for label in small:
            compared(label, *typical(bench.runs, small[label], large[label]))


def growth(bench: Bench) -> None:
    from growth import CASES

    from keelbook.ledger import Book

    def prepared(prepare: Callable[[Book, Path, int], list[str]], size: int) -> Job:
        folder = Path(tempfile.mkdtemp(dir=bench.scratch))
        with Book(path := folder / "growth.keelbook", author="referee") as book:
            return job(HERE / "keelbook", "--book", path, *prepare(book, folder, size))

    heading("Work", "Time", "Ten times the input", "Ratio")
    for work, (size, prepare) in CASES.items():
        compared(f"{work} ({size})", *typical(1, *(prepared(prepare, n * size) for n in (1, 10))))


def memory(bench: Bench) -> None:
    for events in (LARGE, HUGE):
        folder = Path(tempfile.mkdtemp(dir=bench.scratch))
        book, dump = folder / "long.keelbook", folder / "dump.jsonl"
        shutil.copy(bench.original("party", LARGE), book)
        if events > LARGE:
            run(HERE / "python", SCRIPTS / "lengthen.py", book, str(events))
        heading(f"A party of {events:,} events", "CPU time", "Peak memory")
        for place, *words in (
            (book, "rebuild"),
            (book, "verify"),
            (book, "dump", "--output", dump),
            (folder / "restored.keelbook", "restore", dump),
        ):
            cpu, megabytes = run(HERE / "keelbook", "--book", place, *words)
            row(f"`{words[0]}`", *seconds([cpu]), f"{megabytes:.0f} MB")


# Memory is first, since a child's peak starts at the size of this process.
GROUPS: dict[str, Callable[[Bench], None]] = {
    "memory": memory,
    "short": short,
    "long": long,
    "peers": peers,
    "commands": commands,
    "library": partial(_in_process, "library"),
    "workbench": partial(_in_process, "workbench"),
    "growth": growth,
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Time Keelbook beside another release.")
    parser.add_argument("folder", type=Path, help="Where the generated books are kept.")
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"Of {', '.join(GROUPS)}.")
    parser.add_argument("--old", type=Path, required=True, help="The other release's `keelbook`.")
    parser.add_argument("--runs", type=int, default=9, help="Of each short command.")
    parser.add_argument("--long-runs", type=int, default=3, help="Of work on a whole book.")
    given = parser.parse_intermixed_args()
    wanted = given.groups or GROUPS
    if not set(wanted) <= set(GROUPS) or min(given.runs, given.long_runs) < 1:
        parser.error(f"Give 1 run or more, and groups from {', '.join(GROUPS)}.")
    given.folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=given.folder) as scratch:
        bench = Bench(given.folder, Path(scratch), given.old.parent, given.runs, given.long_runs)
        for name in (name for name in GROUPS if name in wanted):
            GROUPS[name](bench)
    print(f"\nLoad over five minutes: {os.getloadavg()[1]:.1f}, on {os.cpu_count()} cores.")


if __name__ == "__main__":
    main()
