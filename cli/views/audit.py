"""Blame, title and comparisons."""

from collections.abc import Sequence
from decimal import Decimal

from rich.text import Text

from keelbook.cli.printing import Cell, heading, house_note, reading, say, stacked, table
from keelbook.cli.views.outcome import show_changes
from keelbook.domain.amounts import credits
from keelbook.projections.reports.blame import Provenance
from keelbook.projections.reports.comparison import Comparison
from keelbook.projections.reports.title import Holding
from keelbook.projections.sheet import name_of


def show_blame(lots: Sequence[Provenance]) -> None:
    def row(lot: Provenance) -> Sequence[Cell]:
        value = "" if lot.value == "yes" else f"{'+' if lot.added else ''}{lot.value}"
        came = f"{_when(lot.date, lot.event)}: {lot.how}"
        hands = [f"by {lot.author}" if lot.author else "", f"for {lot.owner}" if lot.owner else ""]
        gone = f"{_when(lot.gone.date, lot.gone.event)}: {lot.gone.how}" if lot.gone else ""
        story = stacked(came, " ".join(filter(None, hands)), gone)
        name = stacked(f"{lot.part} {value}", " ".join(lot.things))
        return name, story, "-" if lot.cost is None else credits(lot.cost)

    table(["Part", "Came", ">Cost"], [row(lot) for lot in lots if not lot.gone])
    if gone := [row(lot) for lot in lots if lot.gone]:
        heading("Gone")
        table(["Part", "Came, and went", ">Cost"], gone)


def _when(date: str, event: int | None) -> str:
    return f"{date}, event {event}" if event else date


def show_title(chain: Sequence[Holding]) -> None:
    rows = [
        (
            str(link.event or ""),
            link.date,
            stacked(link.owner or "-", link.note, "not stripped" if link.unstripped else ""),
            link.kind,
            link.tier or "",
            "" if link.price is None else credits(link.price),
        )
        for link in chain
    ]
    table([">Event", "=Date", "Owner", "=By", "=Tier", ">Price"], rows)
    for link in chain:
        if link.stripped:
            heading(f"Stripped on {link.date}, for {link.owner}")
            show_changes(link.stripped)


def show_comparison(comparison: Comparison) -> None:
    before, after = comparison.before, comparison.after
    sections = {
        "Parts": [(c.part, c.before, c.after) for c in comparison.parts],
        "Stats": [(d.name, d.before, d.after) for d in comparison.stats],
        "Budgets": [(d.name, d.before, d.after) for d in comparison.budgets],
        "Standing": [(d.name, d.before, d.after) for d in comparison.standing],
    }
    rows: list[Sequence[Cell]] = [("Date", before.date, after.date, "")]
    for title, differences in sections.items():
        if differences:
            rows.append((Text(title, "bold"), "", "", ""))
            rows += [
                (f"  {name}", reading(a), reading(b), _rise(a, b)) for name, a, b in differences
            ]
    for label, one, other in (
        ("Price", before.price, after.price),
        ("Paid", before.paid, after.paid),
    ):
        change = credits(other - one, signed=True) if one != other else ""
        rows.append((Text(label, "bold"), credits(one), credits(other), change))
    names = (f" {name_of(sheet.ship, sheet.branch)}" for sheet in (before, after))
    table(["=", *names, ">Change"], rows)
    if not comparison.parts:
        say("The parts are the same.")
    house_note(after.system, after.house_figures)


def _rise(before: object, after: object) -> str:
    if isinstance(before, int | Decimal) and isinstance(after, int | Decimal):
        return f"{'+' if after > before else ''}{reading(after - before)}"
    return ""
