"""`Book`: taking things back and putting them right. Each correction is one more event."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from types import UnionType
from typing import TYPE_CHECKING, Unpack, cast, overload

from keelbook.domain.amounts import credits
from keelbook.domain.decisions.corrections import last_done, last_undone, still_undone
from keelbook.domain.errors import BadValue, Command, Option, Refusal
from keelbook.domain.events import Event, ShipEvent
from keelbook.domain.events.book import (
    Aside,
    BranchCreated,
    CommandRedone,
    CommandReverted,
    CommandUndone,
    Correction,
    EventAmended,
    Placement,
    Reversal,
    SecretRevealed,
)
from keelbook.domain.events.money import ShipFinanced
from keelbook.domain.pricing.charge import spent
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.timeline import BOOK, NOW, Branch
from keelbook.domain.values.dates import day_number
from keelbook.domain.values.formatting import listed
from keelbook.domain.values.names import clean_text
from keelbook.ledger.engine import inputs
from keelbook.ledger.engine.inputs import Credits
from keelbook.ledger.engine.outcome import BookOutcome, Outcome, logged, outcome
from keelbook.ledger.engine.stamps import Signed, stamp_for, today, typed_date
from keelbook.ledger.engine.work import enter, enter_own, open_branch
from keelbook.ledger.engine.writer import Writer, on_branch
from keelbook.projections.reports.log import LogEntry, correction_summary
from keelbook.projections.reports.sheets import sheet_of
from keelbook.projections.sheet import Sheet
from keelbook.projections.sheet_building import PartChange
from keelbook.projections.summaries import summary
from keelbook.projections.tables import secrets
from keelbook.projections.tables.history import History, amended

if TYPE_CHECKING:
    from keelbook.ledger.book import Book

Corrections = Sequence[tuple[Branch, Correction]]
"""One for each branch that a command wrote on."""


@dataclass(frozen=True)
class Withdrawal(Outcome):
    """The laying down is undone, so the ship has left the book. `sheet` is how it last stood."""

    withdrawn: bool = True


@overload
def undo(book: "Book", ship: str, **signed: Unpack[Signed]) -> Outcome: ...
@overload
def undo(book: "Book", ship: None = None, **signed: Unpack[Signed]) -> BookOutcome: ...
def undo(book: "Book", ship: str | None = None, **signed: Unpack[Signed]) -> Outcome | BookOutcome:
    """Take back the last thing that was done in the book, or the last that touched `ship`.

    An import or a batch goes as a whole, on every ship. Repeat it to go further. The last to go
    is a ship's laying down, which hides the ship and frees its name.
    """

    def command(writer: Writer) -> Outcome | BookOutcome:
        history = writer.history
        branch = None if ship is None else open_branch(writer, ship)
        pulled = end_of_last_pull(history)
        events = history.backwards(branch, pulled)
        present = {None, *(each.id for each in writer.tables.ships())}
        if (last := last_done(event for event in events if event.ship in present)) is None:
            raise _nothing_to_undo(branch, pulled)
        act = history.act_of(last)
        if act[0].token == writer.token:
            # Inside a batch, the act is not over yet.
            act = [event for event in act if event.command == last]
        undone = still_undone(history.reversals_since(act[-1].number))
        commands: dict[int, dict[int, None]] = {}
        for event in act:
            if event.branch and event.command not in undone:
                commands.setdefault(event.branch, {})[event.command] = None
        undoing = [
            _inverse(CommandUndone, history, line, list(own), list(own))
            for line, own in commands.items()
        ]
        return _correct(writer, branch or BOOK, undoing, signed)

    return book.unit_of_work.write(command)


@overload
def redo(book: "Book", ship: str, **signed: Unpack[Signed]) -> Outcome: ...
@overload
def redo(book: "Book", ship: None = None, **signed: Unpack[Signed]) -> BookOutcome: ...
def redo(book: "Book", ship: str | None = None, **signed: Unpack[Signed]) -> Outcome | BookOutcome:
    """Put back what was last undone, at the price it had. Doing anything else clears this."""

    def command(writer: Writer) -> Outcome | BookOutcome:
        history, tables = writer.history, writer.tables
        gone = None if ship is None else tables.withdrawn(ship)
        if gone and tables.ship_id(gone.ship_name) is None:
            branch: Branch | None = gone
        else:
            branch = None if ship is None else open_branch(writer, ship)
        if (undo := last_undone(history.backwards(branch, end_of_last_pull(history)))) is None:
            whose = f"{branch.ref}'s" if branch else "the book's"
            raise Refusal(
                f"Nothing to redo: nothing has been undone since {whose} last change.",
                "To bring back the earlier ship of that name, rename this one." if gone else "",
            )
        redoing = [
            _inverse(CommandRedone, history, event.branch or 0, [undo], event.targets)
            for event in map(history.event, tables.command_span(undo))
            if isinstance(event, CommandUndone)
        ]
        # The undo may have moved today back, to before the entry that now returns.
        date = signed.get("date") or max(today(writer), history.event(undo).date, key=day_number)
        return _correct(writer, branch or BOOK, redoing, {**signed, "date": date})

    return book.unit_of_work.write(command)


def revert(
    book: "Book", event: int | str, *, ship: str | None = None, **signed: Unpack[Signed]
) -> Outcome | BookOutcome:
    """Take back the command that wrote an old event and keep later ones, if none depends on it.

    `ship` is needed only to revert, on a branch, an event that the branch inherited.
    """

    def command(writer: Writer) -> Outcome | BookOutcome:
        reverts = []
        for branch, placements in _standing(writer, event, ship, ShipEvent | Aside):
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
        return _correct(writer, reverts[0][0], reverts, signed)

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
        stamp = stamp_for(writer, **signed)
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
            new = [at.replace(date=typed_date(writer, date)) for at in new]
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
        return _correct(writer, own, amendments, signed)

    return book.unit_of_work.write(command)


def end_of_last_pull(history: History) -> int:
    return max((pull.number + pull.events for pull in history.pulls()), default=0)


def _nothing_to_undo(branch: Branch | None, pulled: int) -> Refusal:
    if branch:
        return Refusal(f"Nothing to undo: {branch.ref} has not changed since the fork.")
    if not pulled:
        return Refusal("Nothing to undo: nothing that was done in this book still stands.")
    return Refusal(
        "The last thing done was a pull, which cannot be undone.",
        "Take its entries back with ",
        Command("undo", "SHIP"),
        " or ",
        Command("revert", "EVENT"),
        ", or put back a backup from before it with ",
        Command("restore", "FILE", Option("replace", True)),
        ".",
    )


def _correct(
    writer: Writer, asked: Branch, corrections: Corrections, signed: Signed
) -> Outcome | BookOutcome:
    """Write them as one command, and report that of the branch `asked` about, or else all."""
    history, tables = writer.history, writer.tables
    corrections = sorted(corrections, key=lambda each: each[0].id != asked.id)
    befores = [_as_it_stands(history, branch) for branch, _ in corrections]
    events = [on_branch(event, branch) for branch, event in corrections]
    written = writer.record(events, stamp_for(writer, **signed))
    first, *others = results = [
        _report(history, tables.branch_by_id(branch.id), event, before)
        for (branch, _), event, before in zip(corrections, written, befores, strict=True)
    ]
    if asked == BOOK or isinstance(first, BookOutcome):
        return BookOutcome.of(results)
    names = dict.fromkeys(other.ship for other in others if isinstance(other, Outcome))
    along = listed(name for name in names if name != first.ship)
    return first.remarking(f"It also changed {along}, and so does this.") if along else first


def _as_it_stands(history: History, branch: Branch) -> tuple[Ship, Sheet] | None:
    ship = None if branch == BOOK else history.ship_if_any(branch, NOW)
    return (ship, sheet_of(history.tables, branch)) if ship else None


def _report(
    history: History, branch: Branch, event: Event, before: tuple[Ship, Sheet] | None
) -> Outcome | BookOutcome:
    tables, after = history.tables, _as_it_stands(history, branch)
    told = _told(history, logged([event], tables.branch_names(branch.ship)))
    if not (latest := after or before):
        return BookOutcome(True, told)
    result = replace(outcome(tables, branch, [event], before and before[1], latest[1]), events=told)
    if not after:
        return Withdrawal(**vars(result)).remarking(
            f"{branch.ship_name} has left the book with any plans, and the name is free."
            " Redo brings it back."
        )
    if not before:
        return result
    was, now = before[0], after[0]
    changes = history.with_rules(was).catalogue.difference(was.design, now.design)
    return replace(result, changes=tuple(map(PartChange.of, changes))).remarking(
        *_settled(was, now)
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
    kind: type[Reversal],
    history: History,
    line: int,
    commands: Sequence[int],
    targets: Sequence[int],
) -> tuple[Branch, Correction]:
    """Take off a branch what these commands put on it, and put back what they took off."""
    ends, starts = history.effect(line, commands)
    event = kind(target=targets[0], also=tuple(targets[1:]), ends=tuple(ends), starts=tuple(starts))
    return history.tables.branch_by_id(line), event


def _standing(
    writer: Writer, typed: int | str, ship: str | None, kinds: type | UnionType = ShipEvent
) -> list[tuple[Branch, list[Placement]]]:
    """Where the events of this event's command now stand: on its own branch, then on any other."""
    tables, history = writer.tables, writer.history
    event = history.event(tables.event_number(typed))
    if not isinstance(event, kinds) or isinstance(event, BranchCreated) or event.branch is None:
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
    if isinstance(event, ShipFinanced) and event.terms is None:
        raise Refusal(
            "An earlier release signed that loan, and did not keep its terms.",
            Command("revert", str(event.number)),
            " takes it back. Then sign it again, on its own date.",
        )
    if event.repriced(price) is None:
        raise Refusal(f"Event {event.number} ({event.called}) has no agreed price to correct.")
    was = abs(getattr(event, "credits", None) or getattr(event, "price", 0))
    what, was = ("money down", event.down) if isinstance(event, ShipFinanced) else ("price", was)
    change = f"{what} {credits(was)} -> {credits(price)}"
    return [*others, last.replace(price=price)], change
