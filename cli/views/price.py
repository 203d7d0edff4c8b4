"""A ship's bill, and the arithmetic of what was paid."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from keelbook.cli.printing import Cell, heading, house_note, say, stacked, table
from keelbook.domain.amounts import credits
from keelbook.domain.values.formatting import many
from keelbook.projections.sheet import name_of

if TYPE_CHECKING:
    from keelbook.projections.reports.part_price import PartPrice, WorkedCharge
    from keelbook.projections.reports.price_trail import PriceTrail
    from keelbook.projections.reports.workings import Working


LATEST = 50
"""How many charges a whole ship's page works out."""

_KINDS = {"yard": "Built", "purchase": "Bought", "retrofit": "Refit", "repair": "Repair"}
_ORIGINS = {"house": "house figure"}


def show_price(trail: PriceTrail, worked: PartPrice) -> None:
    say(f"{name_of(trail.ship, trail.branch)}: what it would cost new, as it stands", "bold")
    _show_bill(trail, worked.new)
    if worked.charges:
        heading("What was paid")
    if worked.earlier:
        say(f"{many(worked.earlier, 'earlier charge')}: {credits(trail.paid - worked.paid)}")
    for charge in worked.charges:
        say(_title(charge))
        for working in charge.workings:
            say(f"{working.label}:{_gap(working)}{working.arithmetic}", indent=2)
        _show_totals(charge)
    say()
    say(f"Price {credits(trail.price)}   Paid {credits(trail.paid)}", "bold")
    if trail.day_one or trail.retrofit_premium:
        side = "more" if trail.retrofit_premium >= 0 else "less"
        say(
            f"The retrofits cost {credits(abs(trail.retrofit_premium))} {side} than the"
            f" {credits(trail.day_one)} that the same would have cost on day one."
        )
    house_note(trail.system, trail.house_figures)


def show_part_price(worked: PartPrice) -> None:
    say(f"{name_of(worked.ship, worked.branch)}: {worked.part}", "bold")
    for charge in worked.charges:
        heading(_title(charge))
        if charge.note:
            say(charge.note, "dim", indent=2)
        for working in charge.workings:
            _show_working(working)
        _show_totals(charge)
        if charge.at_the_yard:
            say(f"In the yard it would have cost {credits(charge.at_the_yard)}.", indent=2)
    as_built = [each for charge in worked.charges for each in charge.workings if each.terms]
    if worked.new and list(worked.new) != as_built:
        heading("New from the yard, as it stands")
        for working in worked.new:
            _show_working(working, figures=not as_built)
    say()
    if worked.charges:
        say(f"Paid in all {credits(worked.paid)}", "bold")
    else:
        say("Nothing has been paid for it." if worked.new else "No bill has a line for it.")


def _show_bill(trail: PriceTrail, new: Sequence[Working]) -> None:
    multiplied = {(each.part, each.label): each for each in new}
    rows: list[Sequence[Cell]] = []
    rules: set[str] = set()
    for line in trail.lines:
        working = multiplied.get((line.part, line.label))
        all_in = f"in all {working.arithmetic}" if working and working.amount != line.amount else ""
        item = f"{line.label}: {line.arithmetic}" if line.arithmetic else line.label
        text = stacked(item, all_in, "" if line.rule in rules else line.rule)
        origin = Text(line.origin, "yellow" if line.origin == "house" else "")
        rows.append((str(line.event or ""), line.date, text, credits(line.amount), origin))
        rules.add(line.rule)
    rows.append(("", "", Text("Price", "bold"), Text(credits(trail.price), "bold"), ""))
    table([">Event", "=Date", "Item, arithmetic and rule", ">Credits", "=Origin"], rows)


def _title(charge: WorkedCharge) -> str:
    event = f", event {charge.event}" if charge.event else ""
    return f"{_KINDS[charge.kind]} on {charge.date}{event}"


def _gap(working: Working) -> str:
    """A sum has a line to itself, so that it is not broken."""
    return " " if working.arithmetic == credits(working.amount) else "\n  "


def _show_working(working: Working, *, figures: bool = True) -> None:
    say(working.label, indent=2)
    if working.terms or working.amount:
        say(working.arithmetic, "bold", indent=4)
    if not figures:
        return
    rows = [(t.text, t.meaning, _ORIGINS.get(t.origin, t.origin)) for t in working.terms]
    table(["", "", "="], rows, headed=False, indent=6)
    for line in (*working.rules, *working.basis):
        say(line, "dim", indent=6)


def _show_totals(charge: WorkedCharge) -> None:
    if not charge.workings:
        say(f"{charge.summary}: no charge", indent=2)
    elif len(charge.workings) > 1:
        say(f"Together: {credits(charge.amount)}", indent=2)
    if charge.points:
        say(f"It took {charge.points_arithmetic}.", indent=2)
