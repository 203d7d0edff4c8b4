"""A pack's figures, and what adopting a pack does to a ship."""

from collections.abc import Sequence
from dataclasses import replace

from keelbook.cli.printing import format_value, house_note, labelled, say, table
from keelbook.cli.views.outcome import show_brief
from keelbook.cli.views.sheet import figure, show_legality
from keelbook.domain.amounts import credits
from keelbook.domain.values.formatting import capital, spoken
from keelbook.ledger.api.rules import Adoption
from keelbook.ledger.engine.outcome import BookOutcome
from keelbook.projections.reports.figures import FigureChange, PackFigures, Value

_MOST_FIGURES = 20


def show_figures(pack: PackFigures) -> None:
    say(f"{pack.system}: {pack.title}", "bold")
    if not pack.figures:
        say("No figure's key holds those words. Try fewer, or none.")
        return
    rows = [
        (each.key, each.origin + (" *" if each.changed else ""), _value(each.value))
        for each in pack.figures
    ]
    table(["Figure", "=Origin", "Value"], rows)
    say()
    if any(each.changed for each in pack.figures):
        say("* Set by house rules.", "dim")
    if any(each.origin == "house" for each in pack.figures):
        say(
            f"To put in your rule text's own: keelbook rules export {pack.system} --house-only",
            "dim",
        )


def show_adoption(result: Adoption) -> None:
    show_brief(result)
    if not result.events:
        return
    comparison, after = result.comparison, result.sheet
    _show_figure_changes(result.figures)
    rows = [
        (capital(spoken(each.name)), figure(each.name, each.before), figure(each.name, each.after))
        for each in (*comparison.stats, *comparison.budgets)
    ]
    before = comparison.before
    rows.append(("Price", credits(before.price), credits(after.price)))
    if before.monthly_cost != after.monthly_cost:
        rows.append(
            ("A month", credits(before.monthly_cost or 0), credits(after.monthly_cost or 0))
        )
    rows.append(("Paid", credits(before.paid), credits(after.paid)))
    rows.append(("Legal", format_value(before.legal), format_value(after.legal)))
    say()
    table(["The ship", "Before", "After"], rows)
    say()
    if comparison.price_change:
        say(f"The price changes by {credits(comparison.price_change, signed=True)}.")
    still = {breach.rule for breach in after.violations}
    mended = (breach for breach in before.violations if breach.rule not in still)
    labelled("Mended", (breach.said for breach in mended), "green")
    show_legality(after)
    house_note(after.system, after.house_figures)


def show_use(result: BookOutcome) -> None:
    """The book's entry, then one row for each ship that adopted the rules."""
    theirs = {entry.number for ship in result.ships for entry in ship.events}
    own = tuple(entry for entry in result.events if entry.number not in theirs)
    show_brief(replace(result, events=own, ships=()))
    if result.ships:
        rows = [
            (
                s.ship,
                credits(s.price_before),
                credits(s.price),
                credits(s.paid),
                format_value(s.legal),
            )
            for s in result.ships
        ]
        say()
        table(["Adopted by", ">Price before", ">Price now", ">Paid", "=Legal"], rows)
    for ship in result.ships:
        labelled(ship.ship, (breach.said for breach in ship.sheet.violations), "red")


def _show_figure_changes(changes: Sequence[FigureChange]) -> None:
    rows = [
        (each.key, _value(each.before), _value(each.after), each.origin_after or "-")
        for each in changes[:_MOST_FIGURES]
    ]
    if rows:
        say()
        table(["Figure", "Before", "After", "=Origin"], rows)
    if len(changes) > _MOST_FIGURES:
        say(f"and {len(changes) - _MOST_FIGURES} more, which --json lists")


def _value(value: Value | None) -> str:
    """Never rounded: a factor of 0.5625 must read as the pack has it."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(str, value))}]"
    if isinstance(value, bool):
        return str(value).lower()
    return format_value(value) if value is None or isinstance(value, str) else f"{value:,}"
