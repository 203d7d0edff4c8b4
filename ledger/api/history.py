"""`Book`: taking things back and putting them right. Each correction is one more event."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Unpack, cast

from keelbook.domain.amounts import credits
from keelbook.domain.calendars import day_number
from keelbook.domain.errors import BadValue, Command, Option, Refusal
from keelbook.domain.events import ShipEvent, book
from keelbook.domain.names import clean_text
from keelbook.ledger.api import inputs
from keelbook.ledger.api.inputs import Credits
from keelbook.ledger.engine.outcome import Outcome
from keelbook.ledger.engine.unit_of_work import UnitOfWork, enter
from keelbook.ledger.engine.writer import Signed, Writer
from keelbook.projections.reports.summaries import summary
from keelbook.projections.sheet_building import PartChange
from keelbook.projections.tables.history import History, amended
from keelbook.domain.timeline import Branch
from keelbook.domain.verbs.corrections import redoable, undoable



class HistoryCommands(UnitOfWork):
    def undo(self, ship: str, **signed: Unpack[Signed]) -> Outcome:
        """Take back the last command that changed the ship, and void its charge. It repeats."""

        def command(writer: Writer) -> Outcome:
            branch = writer.open(ship)
            if (target := undoable(writer.history.commands_backwards(branch))) is None:
                start = "it was laid down" if branch.is_main else "the fork"
                raise Refusal(f"Nothing to undo: {branch.ref} has not changed since {start}.")
            event = _inverse(book.CommandUndone, writer.history, branch, target, target)
            return _correct(writer, branch, event, signed)

        return self._write(command)

    def redo(self, ship: str, **signed: Unpack[Signed]) -> Outcome:
        """Put back the last command undone, at the price it had. A new command clears this."""

        def command(writer: Writer) -> Outcome:
            branch = writer.open(ship)
            if (undo := redoable(writer.history.commands_backwards(branch))) is None:
                raise Refusal(f"Nothing to redo: no undo of {branch.ref} stands since its last change.")
            event = _inverse(book.CommandRedone, writer.history, branch, undo.number, undo.target)
            return _correct(writer, branch, event, signed)

        return self._write(command)

    def revert(
        self, event: int | str, *, ship: str | None = None, **signed: Unpack[Signed]
    ) -> Outcome:
        """Take back the command that wrote an old event and keep later ones, if none depends on it.

        `ship` is needed only to revert, on a branch, an event that the branch inherited.
        """

        def command(writer: Writer) -> Outcome:
            branch, placements = _standing(writer, event, ship)
            numbers = tuple(placement.event for placement in placements)
            if branch.ship in numbers:
                raise Refusal(
                    "Laying a ship down cannot be taken back.",
                    Command("scrap"),
                    " or ",
                    Command("rename"),
                    " it.",
                )
            revert = book.CommandReverted(target=numbers[0], ends=numbers)
            return _correct(writer, branch, revert, signed, recheck=True)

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
    ) -> Outcome:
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

        def command(writer: Writer) -> Outcome:
            branch, old = _standing(writer, event, ship)
            new, told = old, []
            if date is not None:
                new = [at.model_copy(update={"date": writer.tables.date(date)}) for at in new]
                told.append(f"date {old[0].date} -> {new[0].date}")
            if note is not None:
                new = [at.model_copy(update={"note": clean_text(note, "note")}) for at in new]
                told.append(f'note -> "{new[0].note}"')
            if price is not None:
                new, change = _repriced(writer.history, new, inputs.money(price) or 0)
                told.append(change)
            amendment = book.EventAmended(
                target=old[0].event,
                ends=tuple(at.event for at in old),
                starts=tuple(new),
                summary=f"Amended event {writer.tables.event_number(event)}: {'; '.join(told)}",
            )
            signed = Signed(note=why, author=author)
            return _correct(writer, branch, amendment, signed, recheck=date is not None)

        return self._write(command)


def _correct(
    writer: Writer, branch: Branch, event: book.Correction, signed: Signed, recheck: bool = False
) -> Outcome:
    history = writer.history
    before = history.vessel(branch)
    latest = max([before.ship.date, *(at.date for at in event.starts)], key=day_number)
    stamp = writer.stamp(latest, **signed)
    result = enter(writer, branch, [event], stamp, recheck=recheck)
    changes = before.catalogue.difference(before.ship.design, history.ship(branch).design)
    last = history.event(writer.tables.command_span(event.target)[-1])
    remarks = () if isinstance(event, book.EventAmended) else (f"It was: {summary(last)}",)
    return replace(result, changes=tuple(map(PartChange.of, changes)), remarks=remarks)








def _inverse(
    kind: type[book.Correction], history: History, branch: Branch, command: int, target: int
) -> book.Correction:
    """Take out of the timeline what a command put in, and put back what it took out."""
    started = history.placements("branch = ? AND since = ?", branch.id, command)
    ended = history.placements("branch = ? AND until = ?", branch.id, command)
    return kind(target=target, ends=tuple(at.event for at in started), starts=tuple(ended))


def _standing(
    writer: Writer, typed: int | str, ship: str | None
) -> tuple[Branch, list[book.Placement]]:
    """The branch, and where the events of this event's command now stand on it."""
    tables = writer.tables
    event = writer.history.event(tables.event_number(typed))
    if not isinstance(event, ShipEvent) or event.branch is None:
        raise Refusal(
            f"Event {event.number} ({event.type}) is not part of a ship's story.",
            "Name the event that it concerns, or use ",
            Command("undo"),
            ".",
        )
    branch = writer.open(ship or tables.branch_by_id(event.branch).ref)
    span = tables.command_span(event.number)
    found = list(filter(None, (writer.history.placement(branch.id, number) for number in span)))
    if not found:
        raise Refusal(
            f"Event {event.number} does not count for {branch.ref}: it was taken back, or"
            " belongs to another ship or branch.",
            Command("log"),
            " shows which count.",
        )
    return branch, found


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
