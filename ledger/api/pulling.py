"""`Book`: pulling."""

import os
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from keelbook.domain.errors import BadValue
from keelbook.domain.events.book import CommandsPulled
from keelbook.domain.state.timeline import BOOK
from keelbook.domain.values.names import clean_text
from keelbook.ledger.api.keep import dump_log
from keelbook.ledger.audit.trial_restore import TrialRestore, trial_restore
from keelbook.ledger.engine.inputs import File
from keelbook.ledger.engine.stamps import stamp_for
from keelbook.ledger.engine.writer import Writer
from keelbook.ledger.files.atomic import file_path, write_text
from keelbook.ledger.pull.copies import Copy, Written
from keelbook.ledger.pull.joining import join
from keelbook.ledger.storage.base import is_address
from keelbook.ledger.storage.sqlite_connection import transaction
from keelbook.projections.tables import players

if TYPE_CHECKING:
    from keelbook.ledger.book import Book


@dataclass(frozen=True)
class Pulled:
    origin: str
    events: int
    """How many were new."""
    identical: bool
    """The two copies now have the same head hash."""
    head: str
    ships: tuple[str, ...]
    """Those that the new events concern."""
    recorded: bool


def pull(book: "Book", other: File, *, dry_run: bool = False, author: str | None = None) -> Pulled:
    """Verify another copy of this book, or its dump, and bring in what is new there.

    If commands of the two copies clash it raises `Clash`. The other is never changed.
    """
    book.reader.must_be_outside_a_batch("A pull")
    with _copy_at(book, other) as (origin, trial):

        def command(writer: Writer) -> Pulled:
            writer.today = writer.tables.today()
            start, shared = writer.tables.position, _shared(book, writer, trial)
            if start and not shared:
                raise BadValue(
                    f"{origin} is no copy of {book.label}: they have no event in common.",
                    "To bring in one of its ships, export that and import it here.",
                )
            if shared == start:
                writer.extend(list(islice(trial.records(), shared, None)))
                count = writer.tables.position - start
            else:
                count = sum(map(len, _joined(writer, trial, shared, origin, author)))
            return _report(writer, trial, origin, start, count, dry_run)

        return book.unit_of_work.run(command, dry_run, creating=True)


@contextmanager
def _copy_at(book: "Book", other: File) -> Iterator[tuple[str, TrialRestore]]:
    if not is_address(os.fspath(other)):
        # It may be this very file, and reading that would drop our locks.
        book.close()
        with trial_restore(file_path(other), book.reader.track) as trial:
            yield clean_text(Path(other).name, "other book's name"), trial
        return
    with type(book)(other, track=book.reader.track) as source, TemporaryDirectory() as folder:
        write_text(dump := Path(folder, "other.jsonl"), dump_log(source))
        with trial_restore(dump, book.reader.track) as trial:
            yield source.label, trial


def _shared(book: "Book", writer: Writer, trial: TrialRestore) -> int:
    """How many events the two have under the same hashes. Each hash covers all before it."""

    def differs(number: int) -> bool:
        return next(book.storage.log.read(number - 1, page=1)).hash != trial.hash_at(number)

    return bisect_left(range(1, writer.tables.position + 1), True, key=differs)


def _joined(
    writer: Writer, trial: TrialRestore, shared: int, origin: str, author: str | None
) -> list[Written]:
    def announce(commands: Sequence[Written]) -> None:
        head, count = trial.tables.head_hash, sum(map(len, commands))
        stamp = stamp_for(writer, author=author)
        pulled = CommandsPulled(origin=origin, head_hash=head, events=count)
        writer.record([pulled], stamp, BOOK)

    with transaction(trial.tables.connection, keep=False):
        theirs = Copy(Writer(trial.tables, "", None), shared)
        commands = join(Copy(writer, shared), theirs, origin, announce)
    # The players' view must still add up.
    players.follow(writer.tables, trial=True)
    return commands


def _report(
    writer: Writer, trial: TrialRestore, origin: str, start: int, count: int, dry_run: bool
) -> Pulled:
    head, ships = writer.tables.head_hash, tuple(writer.tables.ships_written_since(start))
    return Pulled(
        origin, count, head == trial.tables.head_hash, head, ships, bool(count) and not dry_run
    )
