"""`Book`: rebuilding, backing up, dumping, restoring and upgrading. `verify` is in `Reader`."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from keelbook.domain.errors import BadBook, BadValue, Option
from keelbook.ledger import release
from keelbook.ledger.api.inputs import File
from keelbook.ledger.api.reader import Reader
from keelbook.ledger.audit.report import verify_chain
from keelbook.ledger.audit.trial_restore import trial_restore
from keelbook.ledger.engine.catch_up import catch_up, copy_tables
from keelbook.ledger.engine.unit_of_work import UnitOfWork
from keelbook.ledger.files.atomic import file_path, new_file, write_text
from keelbook.ledger.files.dump import dump_lines
from keelbook.ledger.files.replace import replace_book
from keelbook.ledger.storage import Storage
from keelbook.ledger.storage.chain import Record, checked
from keelbook.ledger.storage.sqlite_file import SqliteFile
from keelbook.ledger.storage.upgrade import steps_from
from keelbook.projections.tables.lookup import Tables


@dataclass(frozen=True)
class Kept:
    """A book or dump that has just been written, and how far its chain runs."""

    location: str
    events: int
    head: str
    replaced: str | None = None
    """The file that keeps a book, or events, that had to make way."""


@dataclass(frozen=True)
class Dump:
    """Iterate over it once, while the book is open. Each line ends in LF."""

    events: int
    head: str
    lines: Iterator[str]

    def __iter__(self) -> Iterator[str]:
        return self.lines


@dataclass(frozen=True)
class Upgrade:
    format_before: int
    format: int
    backup: str | None
    """`None` if the book needed no upgrade."""


class KeepCommands(UnitOfWork, Reader):
    def rebuild(self) -> Kept:
        """Make the tables again from the events alone, and put back any trigger of the log.

        If a server has lost events, this accepts the loss, and sets this computer's copy aside.
        """
        self._must_be_outside_a_batch("A rebuild")
        storage, kept = self._storage, None
        with storage.explaining_faults():
            self._must_exist()
            storage.must_be_writable()
            try:
                kept = storage.forget()
                catch_up(storage, Tables(storage.connection), self._track, afresh=True)
            except sqlite3.DatabaseError as error:
                if not storage.discard_damaged_cache(error):
                    raise
            if storage.unguarded():
                storage.guard()
        return Kept(self.label, *self.head(), str(kept) if kept else None)

    def backup(self, file: File) -> Kept:
        """Copy the book to a new file, which is itself a book. Others may go on writing."""
        self._must_be_outside_a_batch("A backup")
        storage, path = self._storage, file_path(file)
        with storage.explaining_faults():
            self._must_exist()
        with new_file(path, storage.path) as draft:
            copy = self._copied(draft, path)
            with closing(copy), copy.explaining_faults():
                report = verify_chain(copy, None, self._track)
                if report.ok and storage.tables_are_a_cache:
                    catch_up(copy, Tables(copy.connection), self._track)
            if report.fault:
                raise BadBook(f"{self.label} is not fit to back up. {report.fault.message}")
        return Kept(str(path), report.events, report.head)

    def dump(self) -> Dump:
        """The book as it now is, as lines of JSON. A longer book's dump begins with the same."""
        # From the log alone, so that a book whose tables are past use can still be dumped.
        with self._storage.explaining_faults():
            self._must_exist()
            number, digest = self._storage.head()
        return Dump(number, digest, dump_lines(self._records(number), release.FORMAT))

    def restore(self, file: File, *, replace: bool = False) -> Kept:
        """Fill a missing or empty book from a backup or a dump, all or nothing.

        With `replace`, the book may hold events, or be damaged. It is first saved as
        `NAME.replaced-1.keelbook`: beside itself or, from a server, in the current folder.
        """
        self._must_be_outside_a_batch("A restore")
        storage, source = self._storage, file_path(file)

        def is_occupied() -> bool:
            occupied = (replace and storage.is_damaged()) or (
                storage.exists() and (replace or storage.head()[0] > 0)
            )
            if occupied and not replace:
                raise BadBook(
                    f"{self.label} already holds events, and restoring never overwrites unasked.",
                    "Add ",
                    Option("replace", True),
                    ", which keeps a copy of it, or name a new book with ",
                    Option("location"),
                    ".",
                )
            storage.must_be_writable()
            return occupied

        with storage.explaining_faults():
            if is_occupied() and _is_same_file(source, storage):
                raise BadValue(f"{source} is the book itself.", "Name a backup or a dump.")
            # The source may be the cache of a server's book, and reading it would drop our locks.
            self.close()
            with trial_restore(source, self._track) as trial:

                def put() -> Path | None:
                    occupied = is_occupied()
                    # First, or a kill would leave a cache that takes the change for a loss.
                    forgotten = storage.forget(trial)
                    if occupied:
                        return replace_book(storage, trial) or forgotten
                    storage.create()
                    storage.fill(trial.records())
                    return forgotten

                kept = self._persisting(put)
                # The events are safe now. Tables left behind catch up at the next use.
                with suppress(BadBook), storage.explaining_faults():
                    storage.remember(self._track)
                    copy_tables(trial.tables, Tables(storage.connection))
                head = trial.tables.value("SELECT hash FROM book")
                return Kept(self.label, trial.tables.position, head, str(kept) if kept else None)

    def upgrade(self, *, backup: File | None = None) -> Upgrade:
        """Convert a book from an older format, all or nothing, after backing it up.

        The backup is `campaign.format-1.keelbook`, beside the book, unless `backup` names it.
        That of a book on a server is a dump, `SCHEMA.format-1.jsonl`, in the current folder.
        """
        storage = self._storage
        with storage.explaining_faults():
            start = storage.format()
            if start is None or start >= release.FORMAT:
                self._must_exist()
                return Upgrade(release.FORMAT, release.FORMAT, None)
            steps = steps_from(start, self.label)
            storage.must_be_writable()
            usual = storage.path.with_stem(f"{storage.path.stem}.format-{start}")
            path = usual if backup is None else file_path(backup)
            self._preserve(path, start)
            storage.migrate(start, steps)
        return Upgrade(start, release.FORMAT, str(path))

    def _preserve(self, path: Path, book_format: int) -> None:
        """Save the book in a form that the release which wrote it can still use."""
        storage = self._storage
        with new_file(path, storage.path) as draft:
            if isinstance(storage, SqliteFile):
                self._copied(draft, path)
            else:
                write_text(draft, dump_lines(self._records(storage.head()[0]), book_format))

    def _copied(self, draft: Path, name: Path) -> SqliteFile:
        copy = SqliteFile(draft, label=str(name))
        # A full disk is the copy's fault, and a lost server the book's.
        with self._storage.explaining_faults(), copy.explaining_faults():
            self._storage.copy_to(draft)
        return copy

    def _records(self, last: int) -> Iterator[Record]:
        with self._storage.explaining_faults():
            records = checked(self._track(self._storage.scan(), last))
            yield from islice(records, max(last, 0))


def _is_same_file(file: Path, storage: Storage) -> bool:
    with suppress(OSError):
        return isinstance(storage, SqliteFile) and file.samefile(storage.path)
    return False
