"""`Book`: pulling."""

import os
from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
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
from keelbook.ledger.engine import gate
from keelbook.ledger.engine.inputs import File
from keelbook.ledger.engine.stamps import stamp_for
from keelbook.ledger.engine.writer import Writer
from keelbook.ledger.files.atomic import file_path, write_text
from keelbook.ledger.pull import advice
from keelbook.ledger.pull.copies import Copy, Misfit
from keelbook.ledger.pull.joining import Joined, join
from keelbook.ledger.storage.base import is_address
from keelbook.ledger.storage.sqlite_connection import transaction
from keelbook.projections.summaries import summary
from keelbook.projections.tables.history import History

if TYPE_CHECKING:
    from keelbook.ledger.book import Book


@dataclass(frozen=True)
class EnteredTwice:
    """The same entry was typed in both copies. Both stand, under these numbers here."""

    ours: int
    theirs: int
    date: str
    ship: str | None
    summary: str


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
    in_both: int = 0
    """How many events were left out, as rows imported or corrections made in both copies."""
    pairs: tuple[EnteredTwice, ...] = ()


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
            # What an earlier release let through in either copy does not stop them joining.
            histories = (writer.history, History(trial.tables))
            excused = {fault.cause for each in histories for fault in gate.broken_anywhere(each)}
            if shared == start:
                with writer.gate(excused):
                    writer.extend(list(islice(trial.records(), shared, None)))
                joined = Joined(writer.tables.position - start)
            else:
                joined = _joined(writer, trial, shared, origin, author, excused)
            head = writer.tables.head_hash
            return Pulled(
                origin=origin,
                events=joined.events,
                identical=head == trial.tables.head_hash,
                head=head,
                ships=tuple(writer.tables.ships_written_since(start)),
                recorded=bool(writer.records) and not dry_run,
                in_both=joined.twins,
                pairs=tuple(_pair(writer.history, *pair) for pair in joined.pairs),
            )

        return book.unit_of_work.run(command, dry_run, creating=True)


@contextmanager
def _copy_at(book: "Book", other: File) -> Iterator[tuple[str, TrialRestore]]:
    if not is_address(os.fspath(other)):
        # It may be this very file, and reading that would drop our locks.
        book.close()
        with trial_restore(file_path(other), book.reader.track) as trial:
            yield clean_text(Path(str(other)).name, "other book's name"), trial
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
    writer: Writer,
    trial: TrialRestore,
    shared: int,
    origin: str,
    author: str | None,
    excused: Collection[str],
) -> Joined:
    def announce(count: int, twins: Sequence[tuple[int, str]]) -> None:
        pulled = CommandsPulled(origin=origin, head_hash=head, events=count, twins=tuple(twins))
        writer.record([pulled], stamp_for(writer, author=author), BOOK)

    head = trial.tables.head_hash
    with transaction(trial.tables.connection, keep=False):
        ours, theirs = Copy(writer, shared), Copy(Writer(trial.tables, "", None), shared)
        try:
            return join(ours, theirs, excused, announce)
        except Misfit as misfit:
            raise advice.refusal(ours, theirs, excused, misfit, origin) from None


def _pair(history: History, ours: int, theirs: int) -> EnteredTwice:
    event = history.event(ours)
    ship = history.tables.branch_by_id(event.branch or 0).ref if event.ship else None
    return EnteredTwice(ours, theirs, event.date, ship, summary(event))
