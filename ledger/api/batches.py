"""`Book`: several commands as one, written once however often they are sent."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from keelbook.domain.errors import BadValue, quoted
from keelbook.ledger.api.tonight import entries_of
from keelbook.ledger.engine.writer import Writer
from keelbook.projections.reports.log import LogEntry
from keelbook.projections.tables.history import History

if TYPE_CHECKING:
    from keelbook.ledger.book import Book


T = TypeVar("T")


@dataclass(frozen=True)
class Receipt:
    """What was written under a key."""

    events: tuple[LogEntry, ...]
    ship: str | None
    """The ship or branch of the last of them, by its present name."""
    repeated: bool
    """It was in the book already."""

    @property
    def undone(self) -> bool:
        """All of it has since been taken back."""
        return bool(self.events) and not any(entry.counts for entry in self.events)


def once(book: "Book", key: str, commands: Callable[["Book"], object]) -> Receipt:
    """As `batch`, but `commands` is not run if the book holds events written under `key`.

    The key is kept in the events, so this holds across processes, and after an `undo`.
    """
    mark = _mark(key)

    def command(writer: Writer) -> Receipt:
        if earlier := _receipt(writer.history, mark, repeated=True):
            return earlier
        count = len(writer.records)
        with writer.savepoint(keep=False):
            commands(book)
            events = writer.written_since(count)
        # Marked afterwards, since a spreadsheet's rows bring marks of their own.
        writer.repeat([e.replace(imported=f"{e.imported} {mark}".strip()) for e in events])
        return _receipt(writer.history, mark, repeated=False) or Receipt((), None, False)

    return book.unit_of_work.run(command, dry_run=False, creating=True)


def receipt(book: "Book", key: str) -> Receipt | None:
    """What `once` wrote under `key`, if anything."""
    if not book.exists():
        return None
    with book.reader.tables() as tables:
        return _receipt(History(tables), _mark(key), repeated=True)


def batch(
    book: "Book", commands: Callable[["Book"], T], *, dry_run: bool = False, one_act: bool = True
) -> T:
    """Write all that `commands(book)` does, or none of it. With `dry_run`, always none.

    One `undo` takes it all back, unless `one_act` is off. Reads see the calls before them.
    The function runs again if another writer gets in first, so it should do nothing else.
    """

    def command(writer: Writer) -> T:
        outer, writer.one_act = writer.one_act, one_act
        try:
            return commands(book)
        finally:
            writer.one_act = outer

    return book.unit_of_work.run(command, dry_run, creating=True)


def _mark(key: str) -> str:
    if not re.fullmatch(r"[\w.-]{1,100}", key, re.ASCII):
        raise BadValue(
            f"{quoted(key)} cannot be a key.", "Use up to 100 letters, digits, dots and dashes."
        )
    return f"once({key})"


def _receipt(history: History, mark: str, *, repeated: bool) -> Receipt | None:
    tables = history.tables
    events = list(history.marked(mark))
    if not events:
        return None
    ships = {event.ship for event in events if event.ship}
    branches = {line.id: line for ship in ships for line in tables.branches(ship)}
    last = branches.get(events[-1].branch or events[-1].ship or 0)
    told = [event for event in events if event.branch is not None] or events
    return Receipt(tuple(entries_of(history, told)), last.ref if last else None, repeated)
