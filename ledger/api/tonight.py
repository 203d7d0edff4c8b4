"""`Book`: what is asked all through a game night. It reads no more of a long book than a short."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice, takewhile
from typing import TYPE_CHECKING

from keelbook.domain.decisions.corrections import last_done, last_undone
from keelbook.domain.events import Event, ShipEvent
from keelbook.domain.events.book import CommandUndone, Correction
from keelbook.domain.values.dates import add_months
from keelbook.ledger.api.clock import BillDue, bills_due
from keelbook.ledger.api.history import end_of_last_pull
from keelbook.projections.reports.log import LogEntry, correction_summary, log_entry, players_entry
from keelbook.projections.tables import secrets
from keelbook.projections.tables.history import History
from keelbook.projections.tables.rows import ShipRow

if TYPE_CHECKING:
    from keelbook.ledger.book import Book

_LATEST = 6
_MOST_NAMED = 100


@dataclass(frozen=True)
class Tonight:
    today: str
    cash: int
    """In the purse of the ship's owner."""
    coming: tuple[BillDue, ...]
    """The ship's bills that fall due in the next month."""
    latest: tuple[LogEntry, ...]
    """The last few entries that count, in the order that they were entered, newest first."""


@dataclass(frozen=True)
class Act:
    """What one command, form or import wrote."""

    entries: tuple[LogEntry, ...]
    """Oldest first. Of a large import, only the last hundred."""
    ship: str | None
    """The ship or branch of the last of them."""


@dataclass(frozen=True)
class Undoable:
    undo: Act | None = None
    redo: Act | None = None


def tonight(book: "Book", ship: str) -> Tonight:
    """The date, the owner's cash, and a ship's next bills and latest entries."""
    with book.reader.history(ship) as (history, branch, _):
        tables, sheet = history.tables, book.show(ship)
        own = tables.select(ShipRow, "id = ?", branch.id)
        month = sheet.as_of, add_months(sheet.as_of, 1)
        story = (event for event in history.backwards(branch) if isinstance(event, ShipEvent))
        standing = (entry for entry in entries_of(history, story) if entry.counts)
        return Tonight(
            today=sheet.as_of,
            cash=tables.cash(sheet.owner or ""),
            coming=tuple(bill for row in own for bill in bills_due(tables, row, *month)),
            latest=tuple(islice(standing, _LATEST)),
        )


def undoable(book: "Book") -> Undoable:
    """What `undo()` would take back, and what `redo()` would put back."""
    with book.reader.history(None) as (history, _, _):
        if history.tables.for_players:
            return Undoable()
        pulled = end_of_last_pull(history)
        present = (
            event
            for event in history.backwards(None, pulled)
            if event.ship is None or history.tables.has_ship(event.ship)
        )
        done, undo = last_done(present), last_undone(history.backwards(None, pulled))
        undoing = map(history.event, history.tables.command_span(undo) if undo else ())
        undone = [n for each in undoing if isinstance(each, CommandUndone) for n in each.targets]
        return Undoable(_act(history, done), _act(history, max(undone, default=None)))


def entries_of(history: History, events: Iterable[Event]) -> Iterator[LogEntry]:
    """As the log now has them: taken back or not, and secret or not."""
    tables, names = history.tables, history.owner_names()
    hidden = secrets.hidden(tables)
    for event in map(names.with_names, events):
        branches = tables.branch_names(event.ship or 0)
        placement = history.placement(event.branch or 0, event.number)
        if tables.for_players:
            if told := players_entry(history, event, branches, placement):
                yield told
            continue
        entry = log_entry(event, branches, placement)
        if isinstance(event, Correction):
            entry = replace(entry, summary=correction_summary(history, event))
        yield replace(entry, secret=event.number in hidden and entry.type != "SecretRevealed")


def _act(history: History, command: int | None) -> Act | None:
    """What was written in one transaction with a command, up to that command."""
    if command is None:
        return None
    last = history.event(history.tables.command_span(command)[-1])
    backwards = map(history.event, range(last.number, 0, -1))
    act = islice(takewhile(lambda event: event.token == last.token, backwards), _MOST_NAMED)
    entries = entries_of(history, [event for event in act if event.branch is not None][::-1])
    ship = history.tables.branch_by_id(last.branch).ref if last.branch else None
    return Act(tuple(entries), ship)
