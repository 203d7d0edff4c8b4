"""The fleet, inspections, engagements, blame, title, trace, and the answer to a query."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.console import Console
from typer import echo

from keelbook.cli.printing import (
    Cell,
    escape_controls,
    format_value,
    heading,
    labelled,
    say,
    stacked,
    sums,
    table,
)
from keelbook.cli.views.sheet import show_changes
from keelbook.domain.amounts import credits
from keelbook.domain.values.formatting import (
    EMPTY,
    capital,
    in_words,
    many,
    plural,
    said,
    said_change,
    spoken,
)

if TYPE_CHECKING:
    from keelbook.domain.system import Engagement
    from keelbook.ledger.api.ask import Inspection
    from keelbook.projections.reports.blame import Provenance
    from keelbook.projections.reports.fleet import FleetEntry
    from keelbook.projections.reports.title import Holding
    from keelbook.projections.reports.trace import Trace, TraceStep, Whereabouts
    from keelbook.projections.tables.query import Answer


def show_fleet(fleet: Sequence[FleetEntry]) -> None:
    if not fleet:
        say("No ships.")
        return

    def row(ship: FleetEntry) -> Sequence[Cell]:
        where = ", ".join(filter(None, [ship.yard, ship.place]))
        asides = [f"laid up until {ship.ready}", where] if ship.laid_up else []
        asides += [f"arrears {credits(ship.arrears)}"] if ship.arrears else []
        status = stacked(ship.status, *asides, "" if ship.legal or ship.fault else "not legal")
        price = "-" if ship.fault else credits(ship.price)
        return ship.ship, ship.system, status, ship.owner or "-", price

    table(["Ship", "=System", "Status", "Owner", ">Price"], map(row, fleet))
    say()
    afloat = (ship for ship in fleet if ship.status not in ("lost", "scrapped"))
    sums(
        ("Total price", sum(ship.price for ship in afloat if not ship.aboard)),
        ("Upkeep a month", sum(ship.upkeep for ship in fleet)),
        ("Debt", sum(ship.debt for ship in fleet)),
    )
    labelled("Fault", (ship.fault for ship in fleet if ship.fault), "red")


def show_inspection(inspection: Inspection) -> None:
    if inspection.clean:
        say(f"An inspection of {inspection.ship} finds nothing wrong.", "green")
    labelled("Finding", map(in_words, inspection.findings), "red")
    labelled("Paperwork", map(in_words, inspection.paperwork), "yellow")


def show_engagement(engagement: Engagement) -> None:
    ratings = engagement.ratings
    names = dict.fromkeys(name for side in ratings.values() for name in side)
    table(
        ["Rating", *(f"> {ship}" for ship in ratings)],
        [
            (capital(spoken(name)), *(format_value(side.get(name)) for side in ratings.values()))
            for name in names
        ],
    )
    heading("Hits a turn")
    rows = [
        (
            a.attacker,
            a.weapons,
            a.situation,
            format_value(a.offence),
            format_value(a.defence),
            str(a.hits),
        )
        for a in engagement.attacks
    ]
    table(["Attacker", "Weapons", "When", ">Offence", ">Defence", ">Hits"], rows)
    if engagement.house_figures:
        say(f"Rests on {many(len(engagement.house_figures), 'house figure')}.", "dim")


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
    if any(lot.how == "yard" and lot.cost for lot in lots):
        say(
            "A part from the yard shows its line on the invoice, before a tier, discount or other"
            " multiplier on the whole ship. `keelbook price SHIP PART` multiplies it out.",
            "dim",
        )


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


def show_trace(trace: Trace) -> None:
    say(capital(_title(trace.part, trace.value)), "bold")
    rows = [
        (
            str(step.event or ""),
            step.date,
            stacked(_what_happened(step), step.detail),
            step.ship,
            step.owner or "-",
            "" if step.amount is None else credits(step.amount),
        )
        for step in trace.steps
    ]
    table([">Event", "=Date", "What happened", "Ship", "Owner", ">Credits"], rows)
    say()
    labelled("Now", map(_now, trace.now))


def _what_happened(step: TraceStep) -> str:
    return step.what if step.count == 1 else f"{step.what} (x{format_value(step.count)})"


def _title(part: str, value: str) -> str:
    """A mount's value runs its body and its weapons together: `triple+sandcaster`."""
    if value == part:
        return spoken(part)
    if not re.fullmatch(r"[\w:]+(\+\w+)+|[0-9]+x\w+", value):
        return said(part, value)
    pieces = value.removeprefix(f"{part}+").replace(f":{EMPTY}:", " in ")
    return f"{spoken(part)}: {said(part, f'+{pieces}')}"


def _piece(each: Whereabouts) -> str:
    kind = "" if each.kind == "yes" else spoken(each.kind.replace(f":{EMPTY}:", " in "))
    if each.count == 1:
        return kind
    return f"{format_value(each.count)} {plural(kind) if kind else ''}".strip()


def _now(each: Whereabouts) -> str:
    what = _piece(each)
    place = {
        "aboard": f"aboard {each.ship}",
        "in store": f"in store as item {each.item}" if each.item else "in store",
    }
    state = ", damaged" if each.hits and each.place in place else ""
    name = f"{each.thing} ({what})" if each.thing and what else each.thing or what or "It"
    return f"{name}: {place.get(each.place, each.place)}{state}"


def show_answer(answer: Answer) -> None:
    # `printing.table` wraps and styles each cell, which is slow over thousands of rows.
    grid = [[_text(name) for name in answer.columns]]
    grid += [[_text(cell) for cell in row.values()] for row in answer.rows]
    widths = [max(map(cell_len, column)) for column in zip(*grid, strict=True)]
    fits = len(widths) == 1 or sum(widths) + 2 * (len(widths) - 1) <= Console().width
    for line in _table(answer, grid, widths) if fits else _records(grid[0], grid[1:]):
        echo(line.rstrip())
    if not answer.rows:
        echo("No rows.")


def _table(answer: Answer, grid: list[list[str]], widths: list[int]) -> Iterator[str]:
    worded = [any(isinstance(row[name], str) for row in answer.rows) for name in answer.columns]
    for row in grid:
        yield "  ".join(map(_padded, row, widths, worded))


def _records(names: list[str], rows: list[list[str]]) -> Iterator[str]:
    width = max(map(cell_len, names))
    for place, row in enumerate(rows):
        if place:
            yield ""
        for name, cell in zip(names, row, strict=True):
            yield f"{_padded(name, width, True)}  {cell}"


def _padded(text: str, width: int, to_the_left: bool) -> str:
    room = " " * (width - cell_len(text))
    return text + room if to_the_left else room + text


def _text(cell: object) -> str:
    return (
        "-" if cell is None else escape_controls(str(cell)).replace("\n", "\\n").replace("\t", " ")
    )
