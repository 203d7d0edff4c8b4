"""Plans side by side, and what each would cost to merge."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from keelbook.cli.printing import Cell, house_note, labelled, reading, say, table
from keelbook.domain.amounts import credits
from keelbook.domain.pricing.charge import spent
from keelbook.domain.values.formatting import capital, many, said, spoken
from keelbook.projections.sheet import Figure, Sheet, name_of

if TYPE_CHECKING:
    from keelbook.ledger.api.plans import BranchEntry
    from keelbook.projections.reports.comparison import Comparison, Plan
    from keelbook.projections.reports.merge_cost import MergeCost

Column = Mapping[str, str]


def show_branches(branches: Sequence[BranchEntry]) -> None:
    rows = [
        (
            line.name + (" (closed)" if line.closed else ""),
            _fork(line),
            line.date,
            credits(line.price),
            reading(line.legal),
            _cost(line.merge),
        )
        for line in branches
    ]
    table(["Branch", "Forked from", "=Latest", ">Price", "=Legal", "To merge"], rows)
    for line in branches:
        labelled(line.name, line.merge.obstacles if line.merge else (), "yellow")


def show_comparison(comparison: Comparison) -> None:
    plans = comparison.plans
    sheets = [plan.sheet for plan in plans]
    names = [name_of(sheet.ship, sheet.branch) for sheet in sheets]
    sections: dict[str, Sequence[Column]] = {
        "Parts": _parts(plans),
        "Stats": [{r.label: r.text for r in (*s.headline, *s.details)} for s in sheets],
        "Budgets": [_budgets(sheet) for sheet in sheets],
        "Standing": [_standing(sheet) for sheet in sheets],
    }
    rows: list[Sequence[Cell]] = [("Date", *(sheet.date for sheet in sheets))]
    for title, columns in sections.items():
        if differing := list(_differing(columns)):
            rows += [(Text(title, "bold"), *[""] * len(plans)), *differing]
    rows.append((Text("Price", "bold"), *(_sum(p.sheet.price, p.price_change) for p in plans)))
    rows.append((Text("Paid", "bold"), *(_sum(p.sheet.paid, p.paid_change) for p in plans)))
    if any(plan.merge for plan in plans):
        rows.append((Text("To merge", "bold"), *(_cost(plan.merge) for plan in plans)))
    table(["", *(f" {name}" for name in names)], rows)
    if not any(plan.parts for plan in plans):
        say("The parts are the same.")
    for name, plan in zip(names, plans, strict=True):
        labelled(name, plan.merge.obstacles if plan.merge else (), "yellow")
    house_note(comparison.after.system, comparison.after.house_figures)


def _fork(line: BranchEntry) -> str:
    moment = line.fork_date or (line.fork_event and f"event {line.fork_event}")
    return f"{line.parent} at {moment}" if moment else line.parent or ""


def _cost(merge: MergeCost | None) -> str:
    if merge is None:
        return ""
    if merge.credits is None:
        return "cannot be merged yet"
    if not merge.changes:
        return "nothing to merge"
    days = f", {many(merge.days, 'day')}" if merge.days else ""
    broken = "; breaks a rule" if merge.obstacles else ""
    return f"{spent(merge.credits, merge.points) or 'free'}{days}{broken}"


def _sum(amount: int, change: int) -> str:
    return credits(amount) + (f" ({credits(change, signed=True)})" if change else "")


def _differing(columns: Sequence[Column]) -> Iterator[Sequence[Cell]]:
    for label in dict.fromkeys(label for column in columns for label in column):
        if len(set(cells := [column.get(label, "-") for column in columns])) > 1:
            yield f"  {capital(label)}", *cells


def _parts(plans: Sequence[Plan]) -> list[Column]:
    first = {change.part: change.before for plan in plans for change in plan.parts}
    values = (first | {change.part: change.after for change in plan.parts} for plan in plans)
    return [{spoken(key): _held(key, value) for key, value in each.items()} for each in values]


def _held(key: str, value: Figure | None) -> str:
    if not isinstance(value, str):
        return reading(value)
    return said(key, value) if "#" in key or ":" in value else spoken(value)


def _budgets(sheet: Sheet) -> Column:
    return {
        spoken(name): f"{reading(usage.used)} of {reading(usage.limit)}"
        for name, usage in sheet.budgets.items()
    }


def _standing(sheet: Sheet) -> Column:
    told = {
        "system": sheet.system,
        "status": sheet.status,
        "owner": sheet.owner,
        "tier": sheet.tier,
        "rules broken": ", ".join(spoken(breach.rule) for breach in sheet.violations),
        "damage": "; ".join(map(str, sheet.damage)),
        "edition of the rules": sheet.pack[:12],
    }
    return {label: text for label, text in told.items() if text}
