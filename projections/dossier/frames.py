"""The slider's stops: the sheet, already typeset, as the book gave it after each command."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from keelbook.domain.state.ship import Ship
from keelbook.domain.state.timeline import Branch, Moment
from keelbook.domain.values.dates import day_number
from keelbook.projections.dossier.charts import waterfall
from keelbook.projections.dossier.typesetting import templates, typeset
from keelbook.projections.reports.log import LogEntry
from keelbook.projections.reports.timelines import thinned
from keelbook.projections.reports.value import Valuation
from keelbook.projections.sheet_building import build_sheet
from keelbook.projections.tables.history import History

MOST_STOPS = 400
LATEST_STOPS = 200
"""Past `MOST_STOPS`, this many of the latest commands are kept, and the earlier ones thinned."""

LoggedCommand = Sequence[LogEntry]


@dataclass(frozen=True)
class Stop:
    command: int
    date: str
    caption: str
    note: str
    sheet: str


def commands(entries: Iterable[LogEntry]) -> list[LoggedCommand]:
    return [list(events) for _, events in groupby(entries, key=lambda entry: entry.command)]


def frame(history: History, ship: Ship, branch: Branch, worth: Valuation | None = None) -> str:
    """`worth` takes the ship's accounts, so only the last stop has it."""
    vessel = history.with_rules(ship)
    number = None if history.tables.for_players else branch.ship
    arrears = worth.arrears if worth else 0
    sheet = replace(build_sheet(vessel), branch=branch.name, arrears=arrears)
    return templates.get_template("frame.html").render(
        sheet=sheet, worth=worth, system=vessel.system.title, number=number, steps=waterfall(vessel)
    )


def stops(
    history: History,
    branch: Branch,
    moment: Moment,
    told: Sequence[LoggedCommand],
    worth: Valuation,
) -> list[Stop]:
    """The last stop is always the ship at `moment`, on the day of its `worth`."""
    chosen = [*thinned(told[:-LATEST_STOPS], MOST_STOPS - LATEST_STOPS), *told[-LATEST_STOPS:]]
    found: list[Stop] = []
    shown: Ship | None = None
    for command in chosen:
        last = command[-1]
        # One that was written with a later date, and amended since, is not in the sheet of then.
        if day_number(last.date) > moment.day:
            continue
        if ship := history.ship_if_any(branch, Moment(last.number, moment.date)):
            sheet = found[-1].sheet if ship == shown else frame(history, ship, branch)
            caption = _caption(command, ship.date, numbered=not history.tables.for_players)
            found.append(Stop(last.command, ship.date, caption, last.note, sheet))
            shown = ship
    ship = history.ship(branch, moment)
    today = ship._replace(date=worth.date)
    sheet = frame(history, today, branch, worth if ship.delivered else None)
    if today == shown:
        return [*found[:-1], replace(found[-1], sheet=sheet)]
    how = "As it stands" if ship == shown else "As since corrected"
    return [*found, Stop(0, worth.date, f"{worth.date} · {how}", "", sheet)]


def shared_lines(sheets: Iterable[str]) -> tuple[list[str], list[list[int]]]:
    """Each distinct line once, and each sheet as places in that list: a command changes few."""
    places: dict[str, int] = {}
    spelt = [[places.setdefault(line, len(places)) for line in s.split("\n")] for s in sheets]
    return list(places), spelt


def _caption(command: LoggedCommand, date: str, *, numbered: bool) -> str:
    first, last = command[0], command[-1]
    span = f"Event {first.number}" if first is last else f"Events {first.number}\u2013{last.number}"
    more = "; \u2026" if command[3:] else ""
    # A sale is the news, though its stripping is written first.
    leading = sorted(command, key=lambda entry: bool(entry.changes))[:3]
    # It leads with the sheet's date, which a backdated entry or a correction does not move.
    own_date = f" (dated {last.date})" if last.date != date else ""
    told = f"{date} · {'; '.join(entry.summary for entry in leading)}{more}{own_date}"
    return typeset(f"{span} · {told}" if numbered else told)
