"""`Book`: taking things back and putting them right. Each correction is one more event."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack, cast, overload

from keelbook.domain.amounts import credits
from keelbook.domain.calendars import day_number
from keelbook.domain.errors import BadValue, Command, Option, Refusal
from keelbook.domain.events import ShipEvent, book
from keelbook.domain.events.secrets import SecretRevealed
from keelbook.domain.names import clean_text
from keelbook.domain.timeline import BOOK, Branch
from keelbook.domain.verbs.corrections import redoable, undoable
from keelbook.ledger.api import inputs
from keelbook.ledger.api.inputs import Credits
from keelbook.ledger.engine.outcome import BookOutcome, Outcome
from keelbook.ledger.engine.unit_of_work import UnitOfWork, enter, enter_own
from keelbook.ledger.engine.writer import Signed, Writer
from keelbook.projections.reports.summaries import summary
from keelbook.projections.sheet_building import PartChange
from keelbook.projections.tables import secrets
from keelbook.projections.tables.history import History, amended

Corrections = Sequence[tuple[Branch, book.Correction]]
"""One for each branch that a command wrote on, that which was asked about first."""


class HistoryCommands(UnitOfWork):
    @overload
    def undo(self, ship: str, **signed: Unpack[Signed]) -> Outcome: ...
    @overload
    def undo(self, ship: None = None, **signed: Unpack[Signed]) -> BookOutcome: ...
    def undo(self, ship: str | None = None, **signed: Unpack[Signed]) -> Outcome | BookOutcome:
        """Take back the last command that changed the ship, and void its charge. It repeats.

        With no ship, the last command that named none. One that changed several is undone on all.
        """

        def command(writer: Writer) -> Outcome | BookOutcome:
            branch = BOOK if ship is None else writer.open(ship)
            if (target := undoable(writer.history.commands_backwards(branch))) is None:
                start = "it was laid down" if branch.is_main else "the fork"
                cause = f"{branch.ref} has not changed since {start}"
                raise Refusal(
                    f"Nothing to undo: {'every command named a ship' if ship is None else cause}.",
                    "Name the ship." if ship is None else "",
                )
            undoing = _inverse(book.CommandUndone, writer.history, branch, target, target)
            return _correct(writer, branch, undoing, signed)

        return self._write(command)

    @overload
    def redo(self, ship: str, **signed: Unpack[Signed]) -> Outcome: ...
    @overload
    def redo(self, ship: None = None, **signed: Unpack[Signed]) -> BookOutcome: ...
    def redo(self, ship: str | None = None, **signed: Unpack[Signed]) -> Outcome | BookOutcome:
        """Put back the last command undone, at the price it had. A new command clears this."""

        def command(writer: Writer) -> Outcome | BookOutcome:
            branch = BOOK if ship is None else writer.open(ship)
            if (undo := redoable(writer.history.commands_backwards(branch))) is None:
                whose = "without a ship" if ship is None else f"of {branch.ref}"
                raise Refusal(f"Nothing to redo: no undo {whose} stands since its last change.")
            redoing = _inverse(
                book.CommandRedone, writer.history, branch, undo.command, undo.target
            )
            return _correct(writer, branch, redoing, signed)

        return self._write(command)

    def revert(
        self, event: int | str, *, ship: str | None = None, **signed: Unpack[Signed]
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
                        "Laying a ship down cannot be taken back.",
                        "Use ",
                        Command("scrap"),
                        " or ",
                        Command("rename"),
                        ".",
                    )
                reverts.append((branch, book.CommandReverted(target=numbers[0], ends=numbers)))
            return _correct(writer, reverts[0][0], reverts, signed, recheck=True)

        return self._write(command)

    def reveal(self, event: int | str, **signed: Unpack[Signed]) -> Outcome | BookOutcome:
        """Let the players know of the command that wrote a secret event, as of its own date."""

        def command(writer: Writer) -> Outcome | BookOutcome:
            tables = writer.tables
            last = writer.history.event(tables.command_span(tables.event_number(event))[-1])
            if last.command not in secrets.kept(tables) or isinstance(last, SecretRevealed):
                raise Refusal(
                    f"Event {event} is no secret.", Command("log"), " marks those that are."
                )
            telling, branch = (
                SecretRevealed(target=last.command),
                tables.branch_by_id(last.branch or 0),
            )
            latest = tables.own_date() if branch == BOOK else writer.history.ship(branch).date
            stamp = writer.stamp(latest or last.date, **signed)
            if branch == BOOK:
                return enter_own(writer, [telling], stamp)
            return enter(writer, branch, [telling], stamp).remarking(f"It was: {summary(last)}")

        return self._write(command)

    def amend(
        self,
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

        def amendment(writer: Writer, old: list[book.Placement], priced: bool) -> book.Correction:
            new, told = old, []
            if date is not None:
                new = [at.model_copy(update={"date": writer.tables.date(date)}) for at in new]
                told.append(f"date {old[0].date} -> {new[0].date}")
            if note is not None:
                new = [at.model_copy(update={"note": clean_text(note, "note")}) for at in new]
                told.append(f'note -> "{new[0].note}"')
            if price is not None and priced:
                new, change = _repriced(writer.history, new, inputs.money(price) or 0)
                told.append(change)
            return book.EventAmended(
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

        return self._write(command)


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
    writer: Writer, branch: Branch, event: book.Correction, signed: Signed, recheck: bool
) -> Outcome | BookOutcome:
    history = writer.history
    written = map(history.event, writer.tables.command_span(event.target))
    *_, last = [each for each in written if each.branch == branch.id] or [
        history.event(event.ends[-1])
    ]
    remarks = () if isinstance(event, book.EventAmended) else (f"It was: {summary(last)}",)
    if branch == BOOK:
        stamp = writer.stamp(writer.tables.latest_date() or last.date, **signed)
        return replace(enter_own(writer, [event], stamp), remarks=remarks)
    before = history.vessel(branch)
    latest = max([before.ship.date, *(at.date for at in event.starts)], key=day_number)
    result = enter(writer, branch, [event], writer.stamp(latest, **signed), recheck=recheck)
    changes = before.catalogue.difference(before.ship.design, history.ship(branch).design)
    return replace(result, changes=tuple(map(PartChange.of, changes)), remarks=remarks)


def _inverse(
    kind: type[book.Correction], history: History, asked: Branch, command: int, target: int
) -> Corrections:
    """Take out of each timeline what a command put in, and put back what it took out."""

    def on(branch: Branch) -> book.Correction:
        started = history.placements("branch = ? AND since = ?", branch.id, command)
        ended = history.placements("branch = ? AND until = ?", branch.id, command)
        return kind(target=target, ends=tuple(at.event for at in started), starts=tuple(ended))

    branches = sorted(history.branches_of(command), key=lambda branch: branch != asked)
    return [(branch, on(branch)) for branch in branches]


def _standing(
    writer: Writer, typed: int | str, ship: str | None
) -> list[tuple[Branch, list[book.Placement]]]:
    """Where the events of this event's command now stand: on its own branch, then on any other."""
    tables, history = writer.tables, writer.history
    event = history.event(tables.event_number(typed))
    if not isinstance(event, ShipEvent) or event.branch is None:
        raise Refusal(
            f"Event {event.number} ({event.type}) is not part of a ship's story.",
            "Name the event that it concerns, or use ",
            Command("undo"),
            ".",
        )
    own = tables.branch_by_id(event.branch)
    branch = BOOK if own == BOOK and not ship else writer.open(ship or own.ref)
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
    history: History, placements: list[book.Placement], price: int
) -> tuple[list[book.Placement], str]:
    """A command's price is on its last event: waivers and strippings come before it."""
    *others, last = placements
    event = amended(cast(ShipEvent, history.event(last.event)), last)
    if event.repriced(price) is None:
        raise Refusal(f"Event {event.number} ({event.type}) has no agreed price to correct.")
    was = abs(getattr(event, "credits", None) or getattr(event, "price", 0))
    change = f"price {credits(was)} -> {credits(price)}"
    return [*others, last.model_copy(update={"price": price})], change
