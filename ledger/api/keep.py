"""`Book`: verifying, rebuilding, backing up, dumping, restoring and upgrading."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from keelbook.domain.errors import BadBook, BadValue, Option
from keelbook.ledger import release
from keelbook.ledger.audit.report import Verification, noted_hash, verify_chain
from keelbook.ledger.audit.trial_restore import trial_restore
from keelbook.ledger.engine.catch_up import catch_up, copy_tables
from keelbook.ledger.engine.inputs import File
from keelbook.ledger.files.atomic import file_path, new_file, write_text
from keelbook.ledger.files.dump import dump_lines
from keelbook.ledger.files.replace import replace_book
from keelbook.ledger.storage import Storage
from keelbook.ledger.storage.base import migrations_from
from keelbook.ledger.storage.chain import Record, checked
from keelbook.ledger.storage.sqlite_file import SqliteFile
from keelbook.projections.tables.lookup import Tables

if TYPE_CHECKING:
    from keelbook.ledger.book import Book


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


def rebuild(book: "Book") -> Kept:
    """Make the tables again from the events alone, and put back any trigger of the log.

    If a server has lost events, this accepts the loss, and sets this computer's copy aside.
    """
    book.reader.must_be_outside_a_batch("A rebuild")
    storage, kept = book.storage, None
    with storage.explaining_faults():
        book.reader.must_exist()
        storage.must_be_writable()
        try:
            kept = storage.set_aside_cache()
            catch_up(storage, Tables(storage.connection), book.reader.track, afresh=True)
        except sqlite3.DatabaseError as error:
            if not storage.discard_damaged_cache(error):
                raise
        if storage.missing_triggers():
            storage.restore_triggers()
    return Kept(book.label, *book.head(), str(kept) if kept else None)


def verify(book: "Book", *, head: str | None = None, chain: bool = False) -> Verification:
    """Check the events, triggers and tables, and work out each charge again. Writes nothing.

    `head` is a head hash noted earlier, or its start, which some event must still have.
    With `chain`, only the hashes are checked.
    """

    noted = None if head is None else noted_hash(head)
    with book.storage.explaining_faults():
        book.reader.must_exist()
        if chain:
            return verify_chain(book.storage, noted, book.reader.track)
        book.reader.must_be_outside_a_batch("Verifying")

        from keelbook.ledger.audit.replay import audit  # noqa: PLC0415

        return audit(book.storage, noted, book.reader.track)


def backup(book: "Book", file: File) -> Kept:
    """Copy the book to a new file, which is itself a book. Others may go on writing."""
    book.reader.must_be_outside_a_batch("A backup")
    storage, path = book.storage, file_path(file)
    with storage.explaining_faults():
        book.reader.must_be_whole()
    with new_file(path, storage.path) as draft:
        copy = _copied(book, draft, path)
        with closing(copy), copy.explaining_faults():
            report = verify_chain(copy, None, book.reader.track)
            if report.ok and storage.tables_are_a_cache:
                catch_up(copy, Tables(copy.connection), book.reader.track)
        if report.fault:
            raise BadBook(f"{book.label} is not fit to back up. {report.fault.message}")
    return Kept(str(path), report.events, report.head)


def dump(book: "Book") -> Dump:
    """The book as it now is, as lines of JSON. A longer book's dump begins with the same."""
    with book.storage.explaining_faults():
        book.reader.must_be_whole()
    return dump_log(book)


def dump_log(book: "Book") -> Dump:
    """From the log alone, whatever the tables or this computer's cache may hold."""
    with book.storage.explaining_faults():
        book.reader.must_exist()
        number, digest = book.storage.head()
    return Dump(number, digest, dump_lines(_records(book, number), release.DUMP_FORMAT))


def restore(book: "Book", file: File, *, replace: bool = False) -> Kept:
    """Fill a missing or empty book from a backup or a dump, all or nothing.

    With `replace`, the book may hold events, or be damaged. It is first saved as
    `NAME.replaced-1.keelbook`: beside itself or, from a server, in the current folder.
    """
    book.reader.must_be_outside_a_batch("A restore")
    storage, source = book.storage, file_path(file)

    def is_occupied() -> bool:
        occupied = (replace and storage.is_damaged()) or (
            storage.exists() and (replace or storage.head()[0] > 0)
        )
        if occupied and not replace:
            raise BadBook(
                f"{book.label} already holds events, and restoring never overwrites unasked.",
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
        book.close()
        with trial_restore(source, book.reader.track) as trial:

            def put() -> Path | None:
                occupied = is_occupied()
                # First, or a kill would leave a cache that takes the change for a loss.
                forgotten = storage.set_aside_cache(trial)
                if occupied:
                    return replace_book(storage, trial) or forgotten
                storage.create()
                storage.fill(trial.records())
                return forgotten

            kept = book.unit_of_work.retrying(put)
            # The events are safe now. Tables left behind catch up at the next use.
            with suppress(BadBook), storage.explaining_faults():
                storage.update_cache(book.reader.track)
                copy_tables(trial.tables, Tables(storage.connection))
            head = trial.tables.head_hash
            return Kept(book.label, trial.tables.position, head, str(kept) if kept else None)


def upgrade(book: "Book", *, backup: File | None = None) -> Upgrade:
    """Convert a book from an older format, all or nothing, after backing it up.

    The backup is `campaign.format-1.keelbook`, beside the book, unless `backup` names it.
    That of a book on a server is a dump, `SCHEMA.format-1.jsonl`, in the current folder.
    """
    storage = book.storage
    with storage.explaining_faults():
        start = storage.format()
        if start is None or start >= release.FORMAT:
            book.reader.must_exist()
            return Upgrade(release.FORMAT, release.FORMAT, None)
        steps = migrations_from(start, book.label)
        storage.must_be_writable()
        usual = storage.path.with_stem(f"{storage.path.stem}.format-{start}")
        path = usual if backup is None else file_path(backup)
        _preserve(book, path)
        storage.migrate(start, steps)
    return Upgrade(start, release.FORMAT, str(path))


def _preserve(book: "Book", path: Path) -> None:
    """Save the book in a form that the release which wrote it can still use."""
    storage = book.storage
    with new_file(path, storage.path) as draft:
        if isinstance(storage, SqliteFile):
            _copied(book, draft, path)
        else:
            write_text(draft, dump_lines(_records(book, storage.head()[0]), release.DUMP_FORMAT))


def _copied(book: "Book", draft: Path, name: Path) -> SqliteFile:
    copy = SqliteFile(draft, label=str(name))
    # A full disk is the copy's fault, and a lost server the book's.
    with book.storage.explaining_faults(), copy.explaining_faults():
        book.storage.copy_to(draft)
    return copy


def _records(book: "Book", last: int) -> Iterator[Record]:
    with book.storage.explaining_faults():
        records = checked(book.reader.track(book.storage.log.read(), last))
        yield from islice(records, max(last, 0))
        if book.storage.head()[0] < last:
            raise BadBook(f"{book.label} lost events while it was being dumped.", "Try again.")


def _is_same_file(file: Path, storage: Storage) -> bool:
    with suppress(OSError):
        return isinstance(storage, SqliteFile) and file.samefile(storage.path)
    return False
