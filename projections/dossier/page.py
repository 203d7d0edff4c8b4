"""Putting the dossier together."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from keelbook.domain.state.timeline import Branch, Moment
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.dates import day_number
from keelbook.projections.dossier import frames
from keelbook.projections.dossier.charts import chart
from keelbook.projections.dossier.typesetting import policy, read, templates
from keelbook.projections.reports.log import log_entries
from keelbook.projections.reports.log_rows import in_date_order
from keelbook.projections.reports.part_price import part_price
from keelbook.projections.reports.price_trail import price_trail
from keelbook.projections.reports.timelines import part_lives, ship_fortunes
from keelbook.projections.reports.title import holdings
from keelbook.projections.reports.value import valuation
from keelbook.projections.sheet_building import PartChange
from keelbook.projections.summaries import summaries_for
from keelbook.projections.tables.history import History, SettledHistory
from keelbook.projections.tables.tallies import tally

MOST_LOGGED = 1_000
MOST_CHARGES = 200


@dataclass(frozen=True)
class Sibling:
    """One of the ship's branches, beside the one that the dossier is of."""

    branch: Branch
    parent: str | None
    price: int
    differences: list[PartChange]


def dossier_page(
    history: History, branch: Branch, moment: Moment, links: Mapping[str, str] | None = None
) -> str:
    """The whole HTML page for a branch of a ship, as it stood at `moment`."""
    history = SettledHistory(history.tables)
    tables, vessel = history.tables, history.vessel(branch, moment)
    commands = frames.commands(
        in_date_order(log_entries(history, branch, moment, every_branch=False))
    )
    today = tables.latest_date_from(vessel.ship.date, moment)
    worth = valuation(branch.ref, vessel, tally(history, branch, moment).dues(), today)
    story = list(history.story(branch, moment))
    played = frames.turns(story)
    stops = frames.stops(history, branch, played, worth)
    worked = part_price(history, branch, moment, last=MOST_CHARGES)
    refits = [charge for charge in worked.charges if charge.kind in ("retrofit", "repair")]
    anchors = {command[-1].command: place for place, command in enumerate(commands, start=1)}
    lines, sheets = frames.shared_lines(stop.sheet for stop in stops)
    outlay = chart(
        story,
        today,
        lambda ship: history.with_rules(ship).assessment.price,
        summaries_for(tables),
    )
    style = "".join(map(read, ("register.css", "cutaway.css", "dossier.css", "print.css")))
    script = read("slider.js")
    reports = {
        "logged": commands[-MOST_LOGGED:],
        "chart": outlay,
        "worth": worth,
        "refits": refits,
        "fortunes": ship_fortunes(history, branch, moment),
        "lives": part_lives(history, branch, moment),
        "trail": price_trail(history, branch, moment),
        "holdings": holdings(history, branch, moment),
        "siblings": list(_siblings(history, vessel, moment)),
    }
    return templates.get_template("dossier.html").render(
        reports,
        links=links or {},
        ship=vessel.ship,
        notice=vessel.pack.notice,
        branch=branch,
        sheet=stops[-1].sheet,
        stops=stops,
        slides={
            "lines": lines,
            "stops": [
                [
                    anchors.get(stop.command),
                    stop.caption,
                    stop.note,
                    outlay.years.x(stop.date),
                    sheet,
                ]
                for stop, sheet in zip(stops, sheets, strict=True)
            ],
        },
        most_stops=frames.MOST_STOPS if len(played) > frames.MOST_STOPS else None,
        commands=len(commands),
        # The first charge is the ship itself.
        more_refits=worked.earlier > 1,
        head=None if tables.for_players else tables.progress(),
        anchors=anchors,
        style=style,
        script=script,
        policy=policy(style, script),
    )


def _siblings(history: History, own: Vessel, moment: Moment) -> Iterator[Sibling]:
    lines = {line.id: line for line in history.tables.branches(own.ship.id)}
    for line in lines.values():
        begun = line.id <= moment.event and day_number(history.event(line.id).date) <= moment.day
        if ship := (line.is_main or begun) and history.ship_if_any(line, moment):
            yield Sibling(
                branch=line,
                parent=lines[line.parent].name if line.parent else None,
                price=history.with_rules(ship).assessment.price,
                differences=[
                    PartChange.of(change)
                    for change in own.catalogue.difference(own.ship.design, ship.design)
                ],
            )
