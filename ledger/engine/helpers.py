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
from keelbook.ledger.storage.chain import Record, Track, checked, no_progress
from keelbook.ledger.storage.sqlite_file import SqliteFile, transaction
from keelbook.projections.tables import schema
from keelbook.projections.tables.history import History
from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.projector import Projector, Sealed

T = TypeVar("T")

WORTH_SHARING = 10_000
"""Events. A helper takes as long to start as a few thousand take to project."""
MOST_PROCESSES = 2
"""Each takes about 120 MB on a large book, and together they must stay under 300."""

Examine = Callable[[History, Iterable[int], Track], T]
"""Is given each branch as it is settled, while its events and assessments are still cached."""

# `multiprocessing` would run the main module of whatever program is using `Book` a second time.
_PROGRAM = "import pickle, sys; pickle.load(sys.stdin.buffer).run()"


class Share:
    """The ships are dealt out in turn as they appear. Events of no ship go to share 0."""

    def __init__(self, number: int, out_of: int) -> None:
        self.number, self._out_of = number, out_of
        self._dealt: dict[bytes | None, int] = {None: 0}

    def holds(self, record: Sealed) -> bool:
        following = len(self._dealt) % self._out_of
        return self._dealt.setdefault(ship_of(record.content), following) == self.number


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
            yield from checked(islice(book.log.read(), self.events))

    def run(self) -> None:
        def wanted(record: Sealed) -> bool:
            return self.share.holds(record) or record.topic.startswith(PackStored.__name__)

        gc.set_threshold(200_000)
        with closing(sqlite3.connect(self.tables, isolation_level=None)) as connection:
            connection.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            with transaction(connection):
                projector = Projector(Tables(connection))
                projector.begin(self.records(), TABLES, wanted)
                found = self.examine(projector.history, projector.settling(), no_progress)
        self.findings.write_bytes(pickle.dumps(found))
        # The parent waits for this process to end, so it collects no garbage on the way out.
        gc.freeze()


class Helper(Generic[T]):
    """It starts at once. Close it only after the transaction in which it has `delivered`."""

    def __init__(self, book: Path, events: int, share: Share, examine: Examine[T]) -> None:
        with ExitStack() as started:
            folder = TemporaryDirectory(prefix="keelbook-", ignore_cleanup_errors=True)
            self.errand = Errand(book, events, share, examine, Path(started.enter_context(folder)))
            self._process = started.enter_context(
                subprocess.Popen(
                    [sys.executable, "-P", "-c", _PROGRAM],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                )
            )
            started.callback(self._process.kill)
            assert self._process.stdin
            with self._process.stdin as pipe:
                pickle.dump(self.errand, pipe)
            self._exits = started.pop_all()

    def close(self) -> None:
        self._exits.close()

    def succeeded(self) -> bool:
        return self._process.wait() == 0 and self.errand.findings.exists()

    def delivered(self, tables: Tables) -> T:
        """Copy its ships' rows into the tables, and give what it found."""
        execute, name = tables.connection.execute, f"share_{self.errand.share.number}"
        execute(f"ATTACH ? AS {name}", (str(self.errand.tables),))
        self._exits.callback(_detach, tables.connection, name)
        execute(f"INSERT INTO main.events SELECT * FROM {name}.events WHERE ship NOT NULL")
        for table in sorted(schema.TABLES.keys() - {"book", "packs", "events"}):
            execute(f"INSERT INTO main.{table} SELECT * FROM {name}.{table}")
        found: T = pickle.loads(self.errand.findings.read_bytes())
        return found


def _detach(connection: sqlite3.Connection, name: str) -> None:
    """Windows cannot delete an open file. A connection that is closed has let go of it already."""
    with suppress(sqlite3.Error):
        connection.execute(f"DETACH {name}")


@contextmanager
def helpers_for(storage: Storage, events: int, examine: Examine[T]) -> Iterator[list[Helper[T]]]:
    """One for each share but the first. None for a small book, or if they cannot be started."""
    helpers: list[Helper[T]] = []
    with ExitStack() as running:
        if isinstance(storage, SqliteFile) and events >= WORTH_SHARING and sys.executable:
            count = min(os.cpu_count() or 1, MOST_PROCESSES)
            starting = (
                Helper(storage.path, events, Share(n, count), examine) for n in range(1, count)
            )
            with suppress(OSError):
                helpers = [running.enter_context(closing(helper)) for helper in starting]
        yield helpers
