"""Other processes, each of which projects a share of a large book's ships."""

import gc
import os
import pickle
import sqlite3
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Generic, NamedTuple, TypeVar

from keelbook.domain.events.book import PackStored
from keelbook.domain.events.codec import ship_of
from keelbook.ledger.release import TABLES
from keelbook.ledger.storage import Storage
from keelbook.ledger.storage.chain import Record, Track, checked, untracked
from keelbook.ledger.storage.sqlite_file import SqliteFile, transaction
from keelbook.projections.tables.history import History
from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.projector import Projector, Sealed

T = TypeVar("T")

WORTH_SHARING = 10_000
"""Events. A helper takes as long to start as a few thousand take to project."""
MOST_PROCESSES = 3
"""So that together they stay under 300 MB."""

Examine = Callable[[History, Iterable[int], Track], T]
"""Is given each branch as it is settled, while its events and assessments are still cached."""

# `multiprocessing` would run the main module of whatever program is using `Book` a second time.
_PROGRAM = "import pickle, sys; pickle.load(sys.stdin.buffer).run()"


class Share:
    """The ships are dealt out in turn as they appear. Events of no ship go to share 0."""

    def __init__(self, number: int, out_of: int) -> None:
        self._number, self._out_of = number, out_of
        self._dealt: dict[bytes | None, int] = {None: 0}

    def holds(self, record: Sealed) -> bool:
        following = len(self._dealt) % self._out_of
        return self._dealt.setdefault(ship_of(record.content), following) == self._number


class Errand(NamedTuple, Generic[T]):
    book: Path
    events: int
    share: Share
    examine: Examine[T]
    folder: Path

    @property
    def tables(self) -> Path:
        return self.folder / "tables"

    @property
    def findings(self) -> Path:
        return self.folder / "findings"

    def records(self) -> Iterator[Record]:
        with closing(SqliteFile(self.book)) as book:
            yield from checked(islice(book.scan(), self.events))

    def run(self) -> None:
        def wanted(record: Sealed) -> bool:
            return self.share.holds(record) or record.topic.startswith(PackStored.__name__)

        gc.set_threshold(200_000)
        with closing(sqlite3.connect(self.tables, isolation_level=None)) as connection:
            connection.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            with transaction(connection):
                projector = Projector(Tables(connection))
                projector.begin(self.records(), TABLES, wanted)
                found = self.examine(projector.history, projector.settling(), untracked)
        self.findings.write_bytes(pickle.dumps(found))


class Helper(NamedTuple, Generic[T]):
    errand: Errand[T]
    process: "subprocess.Popen[bytes]"

    def succeeded(self) -> bool:
        return self.process.wait() == 0

    def findings(self) -> T:
        found: T = pickle.loads(self.errand.findings.read_bytes())
        return found


@contextmanager
def helpers_for(
    storage: Storage | None, events: int, examine: Examine[T]
) -> Iterator[list[Helper[T]]]:
    """One for each share but the first. None for a small book, or if they cannot be started."""
    helpers: list[Helper[T]] = []
    with ExitStack() as running:
        if isinstance(storage, SqliteFile) and events >= WORTH_SHARING:
            shares = min(os.cpu_count() or 1, MOST_PROCESSES)
            with suppress(OSError):
                helpers = [
                    running.enter_context(_helper(storage.path, events, Share(n, shares), examine))
                    for n in range(1, shares)
                ]
        yield helpers


@contextmanager
def _helper(book: Path, events: int, share: Share, examine: Examine[T]) -> Iterator[Helper[T]]:
    with (
        TemporaryDirectory(prefix="keelbook-") as folder,
        subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        ) as process,
    ):
        try:
            errand = Errand(book, events, share, examine, Path(folder))
            assert process.stdin
            with process.stdin:
                pickle.dump(errand, process.stdin)
            yield Helper(errand, process)
        finally:
            process.kill()
