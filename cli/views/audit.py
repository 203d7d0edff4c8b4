"""Blame and title."""

from collections.abc import Sequence

from keelbook.cli.printing import Cell, heading, stacked, table
from keelbook.cli.views.outcome import show_changes
from keelbook.domain.amounts import credits
from keelbook.domain.values.formatting import said, said_change, spoken
from keelbook.projections.reports.blame import Provenance
from keelbook.projections.reports.title import Holding


def show_blame(lots: Sequence[Provenance]) -> None:
    def row(lot: Provenance) -> Sequence[Cell]:
        came = f"{_when(lot.date, lot.event)}: {lot.how}"
        hands = [f"by {lot.author}" if lot.author else "", f"for {lot.owner}" if lot.owner else ""]
        gone = f"{_when(lot.gone.date, lot.gone.event)}: {lot.gone.how}" if lot.gone else ""
        story = stacked(came, " ".join(filter(None, hands)), gone)
        name = stacked(_lot(lot), " ".join(lot.things))
        return name, story, "-" if lot.cost is None else credits(lot.cost)

    table(["Part", "Came", ">Cost"], [row(lot) for lot in lots if not lot.gone])
    if gone := [row(lot) for lot in lots if lot.gone]:
        heading("Gone")
        table(["Part", "Came, and went", ">Cost"], gone)


def _lot(lot: Provenance) -> str:
    if not lot.added:
        return said_change(lot.part, None, str(lot.value))
    more = said(lot.part, f"+{lot.value}") if isinstance(lot.value, str) else lot.value
    return f"{spoken(lot.part)} +{more}"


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
