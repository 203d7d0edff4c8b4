"""Writing to a book that holds secrets, so that the players' view stays one consistent book.

A command in the open must be allowed on the true ships. It is then decided again on the ships as
the players know them, and that is what is written: so it can give nothing away.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar, cast

from keelbook.domain.errors import Command, Refusal
from keelbook.domain.events import Event
from keelbook.domain.events.book import Correction, SecretKept, SecretRevealed
from keelbook.ledger.engine.outcome import BookOutcome, Outcome
from keelbook.ledger.engine.writer import Writer
from keelbook.projections.reports.sheets import sheet_of
from keelbook.projections.reports.summaries import summary
from keelbook.projections.tables import secrets

T = TypeVar("T")


def keeping_secrets(writer: Writer, command: Callable[[Writer], T]) -> T:
    start, begun = len(writer.records), writer.commands_begun
    if not secrets.has_any(writer.tables):
        return command(writer)
    with writer.savepoint(keep=False):
        result = command(writer)
        events = writer.written_since(start)
        # One that is made of other commands has been looked at piece by piece.
        settled = writer.commands_begun > begun or not events
        is_referees = any(isinstance(e, SecretKept | SecretRevealed | Correction) for e in events)
        if is_referees:
            with _depending(writer, events), writer.savepoint(keep=False):
                secrets.hide(writer.tables)
    if settled or is_referees:
        writer.repeat(events)
        return result
    with _depending(writer, events):
        with writer.savepoint(keep=False):
            secrets.hide(writer.tables)
            result = command(writer)
            if not (events := writer.written_since(start)):
                raise Refusal("As the players know things, it would change nothing.")
        writer.repeat(events)
    return cast(T, _in_truth(result, writer))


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


def _in_truth(result: object, writer: Writer) -> object:
    """The referee is shown the true ship."""
    if isinstance(result, BookOutcome):
        ships = tuple(cast(Outcome, _in_truth(each, writer)) for each in result.ships)
        return replace(result, ships=ships)
    if not isinstance(result, Outcome):
        return result
    sheet = sheet_of(writer.tables, writer.tables.branch(f"{result.ship}@{result.branch}"))
    before = result.price_before + sheet.price - result.price
    return replace(
        result,
        sheet=sheet,
        price=sheet.price,
        price_before=before,
        paid=sheet.paid,
        legal=sheet.legal,
    )
