"""What a writing command did: the change, the charge, the budget left and the price."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from keelbook.cli.printing import house_note, labelled, say, table
from keelbook.cli.views.sheet import (
    budgets,
    figure,
    format_usage,
    readiness,
    show_changes,
    show_legality,
)
from keelbook.domain.amounts import credits
from keelbook.domain.values.formatting import capital, in_words, many, said, said_label, spoken
from keelbook.projections.sheet import MAIN, name_of

if TYPE_CHECKING:
    from keelbook.domain.assessment import Line
    from keelbook.ledger.engine.outcome import BookOutcome, Outcome
    from keelbook.projections.reports.log import LogEntry

_SHOWN_AS_CHANGES = {
    "HullChosen",
    "DriveFitted",
    "ArmourAdded",
    "WeaponMounted",
    "FittingInstalled",
    "RecordChanged",
    "PartRemoved",
}


def show_outcome(result: Outcome | BookOutcome) -> None:
    """For commands that bear on the design or its price."""
    from keelbook.ledger.engine.outcome import BookOutcome  # noqa: PLC0415

    if isinstance(result, BookOutcome):
        _show_for_the_book(result, show_outcome)
        return
    if not _show_events(result):
        return
    sheet = result.sheet
    show_changes(result.changes)
    if result.lines:
        say()
        show_bill(result.lines, result.credits)
    if result.points and result.lines:
        say(f"It takes {result.points_arithmetic or many(result.points, 'point')}.")
    if result.days:
        ready = f" {readiness(sheet)}" if result.ready else ""
        say(f"{many(result.days, 'day')} in the yard.{ready}")
    _show_remarks(result)
    say()
    for name, usage in budgets(sheet.budgets):
        say(f"{name}: {format_usage(usage)}")
    rise = result.price - result.price_before
    change = f" ({credits(rise, signed=True)})" if rise and result.price_before else ""
    say(
        f"Price {credits(result.price)}{change}"
        + (f"   Paid {credits(result.paid)}" if result.paid and result.branch == MAIN else "")
    )
    if result.misprints:
        rows = [
            (capital(spoken(m.name)), figure(m.name, m.before), figure(m.name, m.after))
            for m in result.misprints
        ]
        table(["Differs from print", ">Printed", ">Computed"], rows)
    show_legality(sheet)
    # Shown when the ship is laid down. Later, each bill marks the lines that rest on one.
    if any(event.type == "ShipLaidDown" for event in result.events):
        house_note(sheet.system, sheet.house_figures)


def show_brief(result: Outcome | BookOutcome) -> None:
    """For commands that leave the design alone."""
    from keelbook.ledger.engine.outcome import BookOutcome  # noqa: PLC0415

    if isinstance(result, BookOutcome):
        _show_for_the_book(result, show_brief)
    elif _show_events(result):
        _show_remarks(result)


def show_correction(result: Outcome | BookOutcome) -> None:
    """The budget and the price are told only if the design has changed."""
    from keelbook.ledger.engine.outcome import BookOutcome  # noqa: PLC0415

    if isinstance(result, BookOutcome):
        _show_for_the_book(result, show_correction)
    else:
        (show_outcome if result.changes else show_brief)(result)


def show_hits(result: Outcome) -> None:
    """For damage, which may also destroy."""
    if _show_events(result):
        show_changes(result.changes)
        _show_remarks(result)


def _show_for_the_book(result: BookOutcome, view: Callable[[Outcome], None]) -> None:
    of_ships = {entry.number for ship in result.ships for entry in ship.events}
    if own := [entry for entry in result.events if entry.number not in of_ships]:
        say(f"{own[-1].date}: {_span(own, result.recorded)}", "bold")
    elif not result.ships:
        say("That is already so. Nothing was written.")
    for line in (*(entry.summary for entry in own), *result.remarks):
        say(line)
    labelled("Warning", result.warnings, "yellow")
    for place, ship in enumerate(result.ships):
        if place or own:
            say()
        view(ship)
    if len(result.ships) > 1 and result.credits:
        say()
        say(f"In all {credits(result.credits)}", "bold")


def _span(events: Sequence[LogEntry], recorded: bool) -> str:
    first, last = events[0].number, events[-1].number
    span = f"event {first}" if first == last else f"events {first}-{last}"
    return span if recorded else "a preview; nothing is written"


def _show_remarks(result: Outcome) -> None:
    for item in result.stored:
        keeper = f", kept by {item.keeper}" if item.keeper else ""
        say(f"In store as item {item.item}: {said(item.part, item.value)}{keeper}")
    for remark in result.remarks:
        say(remark)
    # The others may hold an owner's name, which stays as it was typed.
    of_rules = result.sheet.warnings
    labelled("Warning", (in_words(w) if w in of_rules else w for w in result.warnings), "yellow")


def _show_events(result: Outcome) -> bool:
    name = name_of(result.ship, result.branch)
    if not result.events:
        say(f"{name} is already so. Nothing was written.")
        return False
    say(f"{name}, {result.events[-1].date}: {_span(result.events, result.recorded)}", "bold")
    for event in result.events:
        if event.type not in _SHOWN_AS_CHANGES:
            say(event.summary.partition(":")[0] if event.changes else event.summary)
        if event.seed is not None:
            say(f"--seed {event.seed} rolls the same again.", "dim")
    return True


def show_bill(lines: Sequence[Line], total: int) -> None:
    rows = [
        (said_label(line.label, line.part), line.arithmetic, credits(line.amount), line.origin)
        for line in lines
    ]
    table(["Item", "Arithmetic", ">Credits", "=Origin"], [*rows, ("Total", "", credits(total), "")])
