"""Writing to a book that holds secrets, so that the players' view stays one consistent book.

A command in the open must be allowed on the true ships. It is then decided again on the ships as
the players know them, and that is what is written: so it can give nothing away.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar, cast

from keelbook.domain.amounts import credits
from keelbook.domain.errors import Command, Refusal
from keelbook.domain.events import Event
from keelbook.domain.events.base import Alteration
from keelbook.domain.events.book import Correction, SecretKept, SecretRevealed
from keelbook.domain.events.money import PaymentMade
from keelbook.domain.state.timeline import NOW, Branch, Moment
from keelbook.ledger.engine.outcome import BookOutcome, Outcome
from keelbook.ledger.engine.writer import Writer
from keelbook.projections.reports.merge_cost import merge_base
from keelbook.projections.reports.sheets import sheet_of
from keelbook.projections.summaries import summary
from keelbook.projections.tables import players, secrets
from keelbook.projections.tables.history import History
from keelbook.projections.tables.tallies import tally

T = TypeVar("T")


def keeping_secrets(writer: Writer, command: Callable[[Writer], T]) -> T:
    start, begun = len(writer.records), writer.commands_begun
    if not secrets.has_any(writer.tables):
        return command(writer)
    with writer.savepoint(keep=False):
        result = command(writer)
        events = writer.written_since(start)
    # If the command was made of other commands, each of those has been checked already.
    if writer.commands_begun > begun or not events:
        writer.repeat(events)
        return result
    if any(isinstance(each, SecretKept | SecretRevealed | Correction) for each in events):
        with _depending(writer, events), writer.savepoint():
            writer.repeat(events)
            players.follow(writer.tables, trial=True)
        return result
    with _depending(writer, events):
        with writer.on_players_tables():
            as_known = command(writer)
            if not (written := writer.written_since(start)):
                raise Refusal("As the players know things, it would change nothing.")
        if _timeless(written) == _timeless(events):
            writer.repeat(events)
            return result
        writer.repeat(written)
    return cast(T, _in_truth(as_known, writer, written))


def must_merge_no_secret(history: History, plan: Branch, target: Branch) -> None:
    """A merge is one open entry, so it cannot carry the plan's secret work across."""
    if not (hidden := secrets.hidden(history.tables)):
        return
    was, now = (
        {e.number for e in history.events(*at) if e.number in hidden and isinstance(e, Alteration)}
        for at in (merge_base(history, plan, target), (plan, NOW))
    )
    if numbers := sorted(was ^ now):
        raise Refusal(
            f"{plan.ref} holds secret work, and a merge is done in the open:",
            Command("reveal", str(numbers[0])),
            " tells the players. Or take it off the plan with ",
            Command("revert", str(numbers[0])),
            ", merge, and do it in secret on the ship itself.",
            details=[f"event {each}: {summary(history.event(each))}" for each in numbers[:10]],
            secrets=numbers,
        )


def _timeless(events: Sequence[Event]) -> list[Event]:
    return [event.replace(recorded="") for event in events]


@contextmanager
def _depending(writer: Writer, events: Sequence[Event]) -> Iterator[None]:
    try:
        yield
    except Refusal as error:
        suspects = _suspects(writer, {event.ship for event in events})
        raise Refusal(
            "That depends on something that the players do not know:",
            *(Command("reveal", str(suspects[0].number)), " tells them.") if suspects else (),
            details=[f"event {each.number}: {summary(each)}" for each in suspects[:10]] or [error],
            secrets=[each.number for each in suspects],
        ) from error


def _suspects(writer: Writer, ships: set[int | None]) -> list[Event]:
    """The secrets that count on these ships, latest first."""
    tables, history = writer.tables, writer.history
    lasts = (history.event(tables.command_span(each)[-1]) for each in secrets.kept(tables))
    counting = [
        event
        for event in lasts
        if event.branch
        and history.placement(event.branch, event.number)
        and not isinstance(event, SecretRevealed)
    ]
    own = [event for event in counting if event.ship in ships] or counting
    return sorted(own, key=lambda event: (event.type == "NoteRecorded", -event.number))


def _in_truth(result: object, writer: Writer, written: Sequence[Event]) -> object:
    """Put the true sheet and price into a result that was decided on the players' view."""
    if isinstance(result, BookOutcome):
        ships = tuple(cast(Outcome, _in_truth(each, writer, written)) for each in result.ships)
        return replace(result, ships=ships)
    if not isinstance(result, Outcome):
        return result
    branch = writer.tables.branch(f"{result.ship}@{result.branch}")
    sheet = sheet_of(writer.tables, branch)
    before = result.price_before + sheet.price - result.price
    return replace(
        result,
        sheet=sheet,
        price=sheet.price,
        price_before=before,
        paid=sheet.paid,
        legal=sheet.legal,
    ).remarking(*_overpaid(writer.history, branch, written))


def _overpaid(history: History, branch: Branch, written: Sequence[Event]) -> Iterator[str]:
    """The players pay the bills that they know of, though a secret payment may have met them."""
    for event in map(history.owner_names().with_names, written):
        if isinstance(event, PaymentMade):
            dues = tally(history, branch, Moment(date=event.date)).dues()
            if (credit := min(-dues.on(event.date).owed(event.payer), event.price)) > 0:
                yield f"{credits(credit)} of it is now credit, since that was paid in secret."
