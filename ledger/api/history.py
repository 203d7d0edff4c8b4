"""`Book`: taking things back and putting them right. Each correction is one more event."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Unpack, cast, overload

from keelbook.domain.amounts import credits
from keelbook.domain.decisions.corrections import redoable, undoable
from keelbook.domain.errors import BadValue, Command, Option, Refusal
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.book import (
    CommandRedone,
    CommandReverted,
    CommandUndone,
    Correction,
    EventAmended,
    Placement,
    SecretRevealed,
)
from keelbook.domain.events.service import NoteRecorded
from keelbook.domain.pricing.charge import spent
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.timeline import BOOK, NOW, Branch
from keelbook.domain.values.dates import day_number
from keelbook.domain.values.formatting import listed
from keelbook.domain.values.names import clean_text
from keelbook.ledger.engine import inputs
from keelbook.ledger.engine.inputs import Credits
from keelbook.ledger.engine.outcome import BookOutcome, Outcome, outcome
from keelbook.ledger.engine.stamps import Signed, stamp_for
from keelbook.ledger.engine.work import enter, enter_own, open_branch
from keelbook.ledger.engine.writer import Stamp, Writer
from keelbook.projections.reports.log import LogEntry, correction_summary
from keelbook.projections.reports.sheets import sheet_of
from keelbook.projections.reports.summaries import summary
from keelbook.projections.sheet_building import PartChange
from keelbook.projections.tables import secrets, stores
from keelbook.projections.tables.history import History, amended

if TYPE_CHECKING:
    from keelbook.ledger.book import Book

Corrections = Sequence[tuple[Branch, Correction]]
"""One for each branch that a command wrote on, that which was asked about first."""


@dataclass(frozen=True)
class Withdrawal(Outcome):
    """The laying down is undone, so the ship has left the book. `sheet` is how it last stood."""

    withdrawn: bool = True


@overload
def undo(book: "Book", ship: str, **signed: Unpack[Signed]) -> Outcome: ...
@overload
def undo(book: "Book", ship: None = None, **signed: Unpack[Signed]) -> BookOutcome: ...
def undo(book: "Book", ship: str | None = None, **signed: Unpack[Signed]) -> Outcome | BookOutcome:
    """Take back the last command that changed the ship, and void its charge. It repeats.

    With no ship, the last command that named none. One that changed several is undone on all.
    The last to go is the laying down, which hides the ship and frees its name.
    """

    def command(writer: Writer) -> Outcome | BookOutcome:
        branch = BOOK if ship is None else open_branch(writer, ship)
        target = undoable(writer.history.commands_backwards(branch))
        if target is None and branch != BOOK and branch.is_main:
            target = writer.history.event(branch.id).command
        if target is None:
            cause = f"{branch.ref} has not changed since the fork"
            raise Refusal(
                f"Nothing to undo: {'every command named a ship' if ship is None else cause}.",
                "Name the ship." if ship is None else "",
            )
        undoing = _inverse(CommandUndone, writer.history, branch, target, target)
        return _correct(writer, branch, undoing, signed)

    return book.unit_of_work.write(command)


@overload
def redo(book: "Book", ship: str, **signed: Unpack[Signed]) -> Outcome: ...
@overload
def redo(book: "Book", ship: None = None, **signed: Unpack[Signed]) -> BookOutcome: ...
def redo(book: "Book", ship: str | None = None, **signed: Unpack[Signed]) -> Outcome | BookOutcome:
    """Put back the last command undone, at the price it had. A new command clears this."""

    def command(writer: Writer) -> Outcome | BookOutcome:
        tables = writer.tables
        gone = None if ship is None else tables.withdrawn(ship)
        if gone and tables.ship_id(gone.ship_name) is None:
            branch = gone
        else:
            branch = BOOK if ship is None else open_branch(writer, ship)
        if (undo := redoable(writer.history.commands_backwards(branch))) is None:
            whose = "without a ship" if ship is None else f"of {branch.ref}"
            raise Refusal(
                f"Nothing to redo: no undo {whose} stands since its last change.",
                "To bring back the earlier ship of that name, rename this one." if gone else "",
            )
        redoing = _inverse(CommandRedone, writer.history, branch, undo.command, undo.target)
        return _correct(writer, branch, redoing, signed)

    return book.unit_of_work.write(command)


def revert(
    book: "Book", event: int | str, *, ship: str | None = None, **signed: Unpack[Signed]
) -> Outcome | BookOutcome:
    """Take back the command that wrote an old event and keep later ones, if none depends on it.

    `ship` is needed only to revert, on a branch, an event that the branch inherited.
    """

    def command(writer: Writer) -> Outcome | BookOutcome:
        reverts = []
        for branch, placements in _standing(writer, event, ship):
            numbers = tuple(placement.event for placement in placements)
            if branch.ship in numbers:
                raise Refusal(
                    "Laying a ship down cannot be taken back from under its later events.",
                    "Repeat ",
                    Command("undo"),
                    ", or use ",
                    Command("scrap"),
                    " or ",
                    Command("rename"),
                    ".",
                )
            reverts.append((branch, CommandReverted(target=numbers[0], ends=numbers)))
        return _correct(writer, reverts[0][0], reverts, signed, recheck=True)

    return book.unit_of_work.write(command)


def reveal(book: "Book", event: int | str, **signed: Unpack[Signed]) -> Outcome | BookOutcome:
    """Let the players know of the command that wrote a secret event, as of its own date."""

    def command(writer: Writer) -> Outcome | BookOutcome:
        tables = writer.tables
        last = writer.history.event(tables.command_span(tables.event_number(event))[-1])
        if last.command not in secrets.kept(tables) or isinstance(last, SecretRevealed):
            raise Refusal(f"Event {event} is no secret.", Command("log"), " marks those that are.")
        branch = tables.branch_by_id(last.branch or 0)
        if not writer.history.placement(branch.id, last.number):
            raise Refusal(
                f"Event {event} was taken back, so there is nothing to tell.",
                Command("redo"),
                " puts back what was last undone.",
            )
        telling = SecretRevealed(target=last.command)
        latest = tables.own_date() if branch == BOOK else writer.history.ship(branch).date
        stamp = stamp_for(writer, latest or last.date, **signed)
        if branch == BOOK:
            return enter_own(writer, [telling], stamp)
        return enter(writer, branch, [telling], stamp).remarking(f"It was: {summary(last)}")

    return book.unit_of_work.write(command)


def amend(
    book: "Book",
    event: int | str,
    *,
    ship: str | None = None,
    date: str | None = None,
    note: str | None = None,
    price: Credits | None = None,
    why: str = "",
    author: str | None = None,
) -> Outcome | BookOutcome:
    """Correct the date, note or agreed price of an event's command. The log shows both."""
    if date is None and note is None and price is None:
        raise BadValue(
            "There is nothing to correct.",
            "Give ",
            Option("date"),
            ", ",
            Option("note"),
            " or ",
            Option("price"),
            ".",
        )

    def amendment(writer: Writer, old: list[Placement], priced: bool) -> Correction:
        new, told = old, []
        if date is not None:
            new = [at.replace(date=writer.tables.date(date)) for at in new]
            told.append(f"date {old[0].date} -> {new[0].date}")
        if note is not None:
            new = [at.replace(note=clean_text(note, "note")) for at in new]
            told.append(f'note -> "{new[0].note}"')
        if price is not None and priced:
            new, change = _repriced(writer.history, new, inputs.money(price) or 0)
            told.append(change)
        return EventAmended(
            target=old[0].event,
            ends=tuple(at.event for at in old),
            starts=tuple(new),
            summary=f"Amended event {writer.tables.event_number(event)}: {'; '.join(told)}",
        )

    def command(writer: Writer) -> Outcome | BookOutcome:
        # Each ship of a command has a price of its own, but they share its date and note.
        (own, placed), *others = _standing(writer, event, ship)
        amendments = [(own, amendment(writer, placed, True))]
        if date is not None or note is not None:
            amendments += [(line, amendment(writer, old, False)) for line, old in others]
        signed = Signed(note=why, author=author)
        return _correct(writer, own, amendments, signed, recheck=date is not None)

    return book.unit_of_work.write(command)


def _correct(
    writer: Writer, asked: Branch, corrections: Corrections, signed: Signed, recheck: bool = False
) -> Outcome | BookOutcome:
    def each() -> list[Outcome | BookOutcome]:
        # Another ship may have gone on since.
        return [
            _correct_one(writer, branch, event, signed, recheck or branch != asked)
            for branch, event in corrections
        ]

    first, *others = results = writer.as_one(each) if len(corrections) > 1 else each()
    if asked == BOOK or isinstance(first, BookOutcome):
        return BookOutcome.of(results)
    names = ", ".join(other.ship for other in others if isinstance(other, Outcome))
    return (
        first.remarking(f"The same command changed {names}, and so does this.") if names else first
    )


def _correct_one(
    writer: Writer, branch: Branch, event: Correction, signed: Signed, recheck: bool
) -> Outcome | BookOutcome:
    history, tables = writer.history, writer.tables
    if branch == BOOK:
        stamp = stamp_for(
            writer, tables.latest_date() or history.event(event.target).date, **signed
        )
        own = enter_own(writer, [event], stamp)
        return replace(own, events=_told(history, own.events))
    before = history.ship_if_any(branch, NOW)
    dates = [*([before.date] if before else []), *(at.date for at in event.starts)]
    stamp = stamp_for(writer, max(dates, key=day_number), **signed)
    result: Outcome
    if before is None:
        written = writer.record_on(branch, [event], stamp)
        result = outcome(tables, branch, written, None, sheet_of(tables, branch))
    elif _unlays(branch, event.ends, event.starts):
        result = _withdraw(writer, branch, event, stamp)
    else:
        result = enter(writer, branch, [event], stamp, recheck=recheck)
        after = history.ship(branch)
        changes = history.with_rules(before).catalogue.difference(before.design, after.design)
        result = replace(result, changes=tuple(map(PartChange.of, changes)))
        result = result.remarking(*_settled(before, after))
    return replace(result, events=_told(history, result.events))


def _withdraw(writer: Writer, branch: Branch, event: Correction, stamp: Stamp) -> Withdrawal:
    tables, name = writer.tables, branch.ship_name
    if carrier := stores.carrier(tables, branch.id):
        raise Refusal(f"{name} is aboard {carrier}.", "Take it off first.")
    plans = [line.name for line in tables.branches(branch.ship) if not line.is_main]
    sheet = sheet_of(tables, branch)
    result = outcome(tables, branch, writer.record_on(branch, [event], stamp), sheet, sheet)
    along = f", with its {'branches' if plans[1:] else 'branch'} {listed(plans)}" if plans else ""
    return Withdrawal(**vars(result)).remarking(
        f"{name} has left the book{along}, and the name is free. Redo brings it back."
    )


def _told(history: History, entries: Sequence[LogEntry]) -> tuple[LogEntry, ...]:
    """As the log has them, with what was taken back."""
    return tuple(
        replace(entry, summary=correction_summary(history, event))
        for entry in entries
        if isinstance(event := history.event(entry.number), Correction)
    )


def _settled(before: Ship, after: Ship) -> Iterator[str]:
    """What a correction did to the sums spent on the hull."""
    rise = after.paid - before.paid
    points = (after.standing.points_spent or 0) - (before.standing.points_spent or 0)
    if back := spent(max(-rise, 0), max(-points, 0)):
        yield f"That gives back {back}."
    if more := spent(max(rise, 0), max(points, 0)):
        yield f"That costs {more}."


def _inverse(
    kind: type[Correction], history: History, asked: Branch, command: int, target: int
) -> Corrections:
    """Take out of each timeline what a command put in, and put back what it took out."""

    def on(branch: Branch) -> Correction:
        started = history.started_by(branch.id, command)
        ended = history.ended_by(branch.id, command)
        ends = [at.event for at in started]
        if _unlays(branch, ends, ended):
            # Undo passes over notes, but they cannot outlast their ship.
            ends += [note.number for note in history.counted(branch, NoteRecorded)]
        return kind(target=target, ends=tuple(dict.fromkeys(ends)), starts=tuple(ended))

    branches = sorted(history.branches_of(command), key=lambda branch: branch != asked)
    return [(branch, on(branch)) for branch in branches]


def _unlays(branch: Branch, ends: Sequence[int], starts: Sequence[Placement]) -> bool:
    return branch.id in ends and all(at.event != branch.id for at in starts)


def _standing(
    writer: Writer, typed: int | str, ship: str | None
) -> list[tuple[Branch, list[Placement]]]:
    """Where the events of this event's command now stand: on its own branch, then on any other."""
    tables, history = writer.tables, writer.history
    event = history.event(tables.event_number(typed))
    if not isinstance(event, ShipEvent) or event.branch is None:
        raise Refusal(
            f"Event {event.number} ({event.called}) is not part of a ship's story.",
            "Name the event that it concerns, or use ",
            Command("undo"),
            ".",
        )
    own = tables.branch_by_id(event.branch)
    branch = BOOK if own == BOOK and not ship else open_branch(writer, ship or own.ref)
    span = tables.command_span(event.number)
    others = [each for each in history.branches_of(event.command) if each != own and branch == own]
    found = [
        (line, list(filter(None, (history.placement(line.id, number) for number in span))))
        for line in (branch, *others)
    ]
    if not found[0][1]:
        raise Refusal(
            f"Event {event.number} does not count for {branch.ref}: it was taken back, or belongs"
            " to another ship or branch.",
            Command("log"),
            " shows which count.",
        )
    return [(line, placements) for line, placements in found if placements]


def _repriced(
    history: History, placements: list[Placement], price: int
) -> tuple[list[Placement], str]:
    """A command's price is on its last event: waivers and strippings come before it."""
    *others, last = placements
    event = amended(cast(ShipEvent, history.event(last.event)), last)
    if event.repriced(price) is None:
        raise Refusal(f"Event {event.number} ({event.called}) has no agreed price to correct.")
    was = abs(getattr(event, "credits", None) or getattr(event, "price", 0))
    change = f"price {credits(was)} -> {credits(price)}"
    return [*others, last.replace(price=price)], change
