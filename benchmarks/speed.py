"""Time whole processes beside another release and two peers, and print tables of Markdown.

    python benchmarks/speed.py FOLDER --old OLD_ENVIRONMENT/bin/keelbook [GROUP]...

The other release writes the books to FOLDER once, and they are used again. It needs Linux. The
group `preview` needs the `web` extra; `peers`, `verify` and `rebuild` need `hledger` and Beancount.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from timing import Clock, Job, heading, peak, row, run, seconds, typical, verdict

HERE = Path(sys.executable).parent
QUOTE = "retrofit Subject fuel=+{} --quote"
# Each short command, and the most CPU time that it may take, as a multiple of 1.1.0's.
BUDGETS = {
    "show Subject": 1.2,
    "fleet": 1.2,
    "balance": 1.2,
    "price Subject": 1.6,
    "log Subject": 1.6,
    "statement Subject": 1.6,
    "trace Subject jump_drive": 1.6,
    "value Subject": 1.6,
    "note Subject Quiet": 1.6,
    "fit Slip low_berth": 1.6,
    "retrofit Subject low_berth": 1.6,
    QUOTE.format(1): 1.6,
    "--help": None,
}


@dataclass(frozen=True)
class Bench:
    folder: Path
    scratch: Path
    old: Path
    clock: Clock
    runs: int
    long_runs: int

    def book(self, events: int, release: Path, *, projected: bool = True) -> Path:
        """A copy of the old release's book. If `projected`, it has `release`'s tables."""
        if not (book := self.folder / f"{events}.keelbook").exists():
            draft = self.scratch / "draft.keelbook"
            run(self.old / "python", Path(__file__).with_name("books.py"), draft, str(events))
            shutil.move(draft, book)
        if not (copy := self.scratch / f"{events}-{release == HERE}.keelbook").exists():
            shutil.copy(book, copy)
            if projected:
                run(release / "keelbook", "--book", copy, "show", "Slip")
        return copy

    def job(self, events: int, line: str, release: Path = HERE) -> Job:
        copy = self.book(events, release, projected=line != "rebuild")
        book = [] if line == "--help" else ["--book", copy]
        timed = self.clock.job(release / "keelbook", *book, *line.split())
        if line.split()[0] not in ("fit", "retrofit") or "--quote" in line:
            return timed

        def taken_back() -> float:
            cost = timed()
            run(release / "keelbook", *book, "undo", line.split()[1])
            return cost

        return taken_back

    def beside_old(self, work: str, events: int, line: str, most: float | None, runs: int) -> None:
        now, old = typical(runs, self.job(events, line), self.job(events, line, self.old))
        target = (f"{most}", verdict(now / old <= most)) if most else ("", "")
        row(work, *seconds([now, old]), f"{now / old:.2f}", *target)

    def peers(self, transactions: int) -> tuple[Job, Job]:
        """The same two-posting transactions over 1,000 accounts, for hledger and for beancount."""
        start, accounts = date(2000, 1, 1), [f"Expenses:Ship{n}" for n in range(1_000)]
        entries = "".join(
            f'{start + timedelta(days=n // 20)} * "Refit"\n'
            f"  {accounts[n % 1_000]}  {n % 9_000 + 1} CR\n  Assets:Cash\n\n"
            for n in range(transactions)
        )
        opens = "".join(f"{start} open {account}\n" for account in ["Assets:Cash", *accounts])
        journal, bean = (self.scratch / f"{transactions}.{end}" for end in ("journal", "beancount"))
        journal.write_text(entries, "utf-8")
        bean.write_text(opens + entries, "utf-8")
        return (
            self.clock.job("hledger", "-f", journal, "balance"),
            self.clock.job(HERE / "bean-check", "--no-cache", bean),
        )

    def print_peers(self, transactions: int, runs: int) -> None:
        hledger, bean = seconds(typical(runs, *self.peers(transactions)))
        print(f"\nOn {transactions:,} transactions, `hledger balance` took {hledger}", end="")
        print(f" and `bean-check --no-cache` {bean}.", flush=True)


_BESIDE_OLD = ("Now", "Old", "Times as long", "Budget", "")


def startup(bench: Bench) -> None:
    """Always in CPU time, user and system, which a busy machine disturbs least."""
    heading("Book of 1,000 events, CPU time", *_BESIDE_OLD)
    in_cpu_time = replace(bench, clock=Clock(cpu=True))
    for line, most in BUDGETS.items():
        in_cpu_time.beside_old(f"`{line}`", 1_000, line, most, bench.runs)


def _whole_book(verb: str, events: int) -> Callable[[Bench], None]:
    def group(bench: Bench) -> None:
        heading(f"Book of {events:,} events", *_BESIDE_OLD)
        bench.beside_old(f"`{verb}`", events, verb, None, bench.long_runs)
        replace(bench, clock=Clock(cpu=True)).beside_old("in CPU time", events, verb, None, 1)
        bench.print_peers(events, 1)

    return group


def _as_its_script_sends(page: str) -> dict[str, str]:
    """The designer's form, with every part as it was drawn."""
    hidden = dict(re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', page))
    parts = {f"part:{name[4:]}": was for name, was in hidden.items() if name.startswith("was:")}
    return hidden | parts | {"intent": "preview", "live": "yes"}


def preview(bench: Bench) -> None:
    """Elapsed time on both sides. Each preview is of another refit, so that none is cached."""
    book, tons = bench.book(1_000, HERE), iter(range(1, 1_000))
    serve = [HERE / "keelbook", "--book", book, "serve", "--port", "0", "--json"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = next(m[0] for line in server.stdout if (m := re.search(r'http[^"]+', line)))
            fetch = build_opener(ProxyHandler({})).open

            page = fetch(address := f"{url}design?ship=Subject").read().decode()
            fields = _as_its_script_sends(page)

            def previewed() -> float:
                body = urlencode(fields | {"part:fuel_tons": f"+{next(tons)}"}).encode()
                start = time.perf_counter()
                answer = fetch(address, body).read()
                assert b"As it would be" in answer, "no bill in the page"
                return time.perf_counter() - start

            quoted = Clock(cpu=False).job(*serve[:3], *QUOTE.format(1).split())
            live, typed = typical(bench.runs + 1, previewed, quoted)
        finally:
            server.terminate()
    heading("Book of 1,000 events", "Workbench", "Command line", "Times as fast", "Target", "")
    ratio = typed / live
    row("A refit's preview", *seconds([live, typed]), f"{ratio:.1f}", "10", verdict(ratio >= 10))


def growth(bench: Bench) -> None:
    from growth import CASES

    from keelbook.ledger import Book

    def job(prepare: Callable[[Book, Path, int], list[str]], size: int) -> Job:
        folder = Path(tempfile.mkdtemp(dir=bench.scratch))
        with Book(original := folder / "original.keelbook", author="referee") as book:
            words = prepare(book, folder, size)
        timed = bench.clock.job(HERE / "keelbook", "--book", folder / "copy.keelbook", *words)

        def on_a_copy() -> float:
            shutil.copy(original, folder / "copy.keelbook")
            return timed()

        return on_a_copy

    heading("Work", "Input", "Time", "Ten times the input", "Growth", "Target", "")
    for work, (size, prepare) in CASES.items():
        small, large = typical(1, job(prepare, size), job(prepare, 10 * size))
        ratio = large / small
        row(work, f"{size}", *seconds([small, large]), f"{ratio:.1f}", "12", verdict(ratio <= 12))


def _memory(events: int) -> Callable[[Bench], None]:
    def group(bench: Bench) -> None:
        book, dump = bench.book(events, HERE), bench.scratch / "dump.jsonl"
        heading(f"Book of {events:,} events", "CPU time", "Peak memory", "Target: under 300 MB")
        for place, *words in (
            (book, "verify"),
            (book, "rebuild"),
            (book, "dump", "--output", dump),
            (bench.scratch / f"restored-{events}.keelbook", "restore", dump),
        ):
            cpu, megabytes = peak(HERE / "keelbook", "--book", place, *words)
            row(f"`{words[0]}`", *seconds([cpu]), f"{megabytes:.0f} MB", verdict(megabytes < 300))

    return group


GROUPS = {
    "million": _memory(1_000_000),
    "memory": _memory(100_000),
    "startup": startup,
    "peers": lambda bench: bench.print_peers(1_000, bench.runs),
    "preview": preview,
    "verify": _whole_book("verify", 20_000),
    "growth": growth,
    "rebuild": _whole_book("rebuild", 100_000),
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Time Keelbook beside another release.")
    parser.add_argument("folder", type=Path, help="Where the generated books are kept.")
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"Of {', '.join(GROUPS)}.")
    parser.add_argument("--old", type=Path, required=True, help="The other release's `keelbook`.")
    parser.add_argument("--runs", type=int, default=15, help="Of each short command.")
    parser.add_argument("--long-runs", type=int, default=3, help="Of `verify` and `rebuild`.")
    parser.add_argument("--cpu", action="store_true", help="Count CPU time, for a busy machine.")
    given = parser.parse_intermixed_args()
    wanted = given.groups or ["startup", "peers", "preview", "verify", "growth"]
    if not set(wanted) <= set(GROUPS) or min(given.runs, given.long_runs) < 1:
        parser.error(f"Give 1 run or more, and groups from {', '.join(GROUPS)}.")
    given.folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=given.folder) as scratch:
        settings = (Clock(given.cpu), given.runs, given.long_runs)
        bench = Bench(given.folder, Path(scratch), given.old.parent, *settings)
        for name in (name for name in GROUPS if name in wanted):
            GROUPS[name](bench)
    print(
        f"\nLoad over the last five minutes: {os.getloadavg()[1]:.1f}, on {os.cpu_count()} cores."
    )


if __name__ == "__main__":
    main()
