"""A ship's bill, and the arithmetic of what was paid."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from keelbook.cli.printing import Cell, heading, house_note, say, stacked, table
from keelbook.domain.amounts import credits
from keelbook.domain.values.formatting import many, said_label
from keelbook.projections.sheet import name_of

if TYPE_CHECKING:
    from keelbook.projections.reports.part_price import PartPrice, WorkedCharge
    from keelbook.projections.reports.price_trail import PriceTrail
    from keelbook.projections.reports.workings import Working


LATEST = 50
"""How many charges a whole ship's page works out."""

_BILL_LINES, _BILL_LINES_AFTER_CHANGES = 18, 6
"""The most lines of a bill that the short answer has room for."""

_KINDS = {"yard": "Built", "purchase": "Bought", "retrofit": "Refit", "repair": "Repair"}
_ORIGINS = {"house": "house figure"}


def show_price(trail: PriceTrail, worked: PartPrice, *, detail: bool) -> None:
    name, price = name_of(trail.ship, trail.branch), credits(trail.price)
    say(f"{name}: Price {price}   Paid {credits(trail.paid)}", "bold")
    changed = len(trail.changes) > 1
    if trail.changes and not changed:
        say(f"{trail.changes[0].summary} on {trail.changes[0].date}. Nothing has changed since.")
    elif changed:
        heading("What has changed since it was delivered")
        _show_changes(trail, () if detail else worked.charges)
    if trail.day_one or trail.retrofit_premium:
        side = "more" if trail.retrofit_premium >= 0 else "less"
        say(
            f"The retrofits cost {credits(abs(trail.retrofit_premium))} {side} than the"
            f" {credits(trail.day_one)} that the same would have cost on day one."
        )
    heading("What it would cost new, as it stands")
    if detail:
        _show_bill(trail, worked.new)
        _show_payments(trail, worked)
        house_note(trail.system, trail.house_figures)
    else:
        _show_short_bill(trail, _BILL_LINES_AFTER_CHANGES if changed else _BILL_LINES)
        say("--detail gives every line, with its arithmetic. Name a part for its own.", "dim")


def _show_changes(trail: PriceTrail, charges: Sequence[WorkedCharge]) -> None:
    """A refit has the arithmetic of its charge beneath it."""
    refits = [each for each in charges if each.kind in ("retrofit", "repair")]
    delivery, *later = trail.changes
    rows: list[Sequence[Cell]] = [
        (delivery.date, delivery.summary, credits(delivery.price), credits(delivery.paid))
    ]
    if trail.earlier:
        rows.append(("", many(trail.earlier, "earlier change"), *map(_rise, trail.earlier_sums)))
    for change in later:
        # The players' view has no numbers to match them by.
        same = change.event, change.date, change.summary, change.paid
        charge = next((c for c in refits if (c.event, c.date, c.summary, c.amount) == same), None)
        worked = [each for each in charge.workings if each.terms] if charge else []
        sums = [f"{w.label}: {w.arithmetic}" if worked[1:] else w.arithmetic for w in worked]
        rows.append(
            (change.date, stacked(change.summary, *sums), _rise(change.price), _rise(change.paid))
        )
    rows.append(("", "Now", credits(trail.price), credits(trail.paid)))
    table(["=Date", "What happened", ">Price", ">Paid"], rows)


def _rise(amount: int) -> str:
    return credits(amount, signed=True) if amount else ""


def _show_short_bill(trail: PriceTrail, most: int) -> None:
    """The largest lines, in the bill's order, and the rest as one."""
    lines = [line for line in trail.lines if line.amount]
    by_size = sorted(range(len(lines)), key=lambda n: -abs(lines[n].amount))
    rest = set(by_size[most - 1 :]) if len(lines) > most else set()
    rows: list[Sequence[Cell]] = [
        (
            said_label(line.label, line.part),
            credits(line.amount),
            Text(_ORIGINS.get(line.origin, ""), "yellow"),
        )
        for n, line in enumerate(lines)
        if n not in rest
    ]
    if rest:
        origin = _ORIGINS["house"] + "s" if any(lines[n].origin == "house" for n in rest) else ""
        amount = sum(lines[n].amount for n in rest)
        rows.append((many(len(rest), "smaller line"), credits(amount), Text(origin, "yellow")))
    total = (Text("Price", "bold"), Text(credits(trail.price), "bold"), "")
    table(["", ">", "="], [*rows, total], headed=False)


def _show_payments(trail: PriceTrail, worked: PartPrice) -> None:
    if worked.charges:
        heading("What was paid")
    if worked.earlier:
        say(f"{many(worked.earlier, 'earlier charge')}: {credits(trail.paid - worked.paid)}")
    for charge in worked.charges:
        say(_title(charge))
        for working in charge.workings:
            say(f"{working.label}:{_gap(working)}{working.arithmetic}", indent=2)
        _show_totals(charge)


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
