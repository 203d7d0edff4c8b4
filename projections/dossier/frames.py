"""The slider's stops: the sheet, already typeset, after each command of the corrected past."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple, cast

from keelbook.domain.events import ShipEvent
from keelbook.domain.events.base import Alteration
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.timeline import Branch
from keelbook.domain.state.vessel import Vessel
from keelbook.projections.cutaway.contents import Cutaway, cutaway_of
from keelbook.projections.dossier.charts import Story, waterfall
from keelbook.projections.dossier.typesetting import templates, typeset
from keelbook.projections.reports.log import LogEntry
from keelbook.projections.reports.timelines import thinned
from keelbook.projections.reports.value import Valuation
from keelbook.projections.sheet import Sheet
from keelbook.projections.sheet_building import build_sheet
from keelbook.projections.summaries import summaries_for
from keelbook.projections.tables.history import History

MOST_STOPS = 100

LoggedCommand = Sequence[LogEntry]


class Turn(NamedTuple):
    """What one command did on one day, and the ship that it left."""

    events: list[ShipEvent]
    ship: Ship


@dataclass(frozen=True)
class Stop:
    command: int
    date: str
    caption: str
    note: str
    sheet: str


def commands(entries: Iterable[LogEntry]) -> list[LoggedCommand]:
    return [list(events) for _, events in groupby(entries, key=lambda entry: entry.command)]


def turns(story: Story) -> list[Turn]:
    runs = (list(run) for _, run in groupby(story, lambda step: (step[0].command, step[0].date)))
    return [Turn([event for event, _ in run], run[-1][1]) for run in runs]


def stops(history: History, branch: Branch, played: Sequence[Turn], worth: Valuation) -> list[Stop]:
    """In date order. The last is the ship on the day of its `worth`, and alone has its accounts."""
    found: list[Stop] = []
    before: Cutaway | None = None
    for events, ship in _chosen(played):
        vessel = history.with_rules(ship)
        sheet, last = build_sheet(vessel), events[-1]
        drawn = cutaway_of(sheet)
        page = _frame(history, branch, vessel, sheet, _picture(drawn, before))
        found.append(Stop(last.command, ship.date, _caption(history, events), last.note, page))
        # Until it is delivered, every part is new.
        before = drawn if ship.delivered else None
    vessel = history.with_rules(played[-1].ship._replace(date=worth.date))
    sheet = build_sheet(vessel)
    picture = _picture(cutaway_of(sheet), None)
    page = _frame(history, branch, vessel, sheet, picture, worth if vessel.ship.delivered else None)
    if found[-1].date == worth.date:
        return [*found[:-1], replace(found[-1], sheet=page)]
    return [*found, Stop(0, worth.date, f"{worth.date} · As it stands", "", page)]


def _chosen(played: Sequence[Turn]) -> list[Turn]:
    """Of too many, changes of hands come first, then refits, then damage, and then the rest."""
    ranks: list[list[int]] = [[], [], [], []]
    for place, (was, now) in enumerate(pairwise(turn.ship for turn in played[:-1]), start=1):
        changed = (
            (was.owner, was.status) != (now.owner, now.status),
            was.design != now.design,
            was.things != now.things,
            True,
        )
        ranks[changed.index(True)].append(place)
    kept = {0, len(played) - 1}
    for places in ranks:
        room = MOST_STOPS - len(kept)
        kept.update(thinned(places, room) if room > 1 else places[:room])
    return [played[place] for place in sorted(kept)]


# Most stops are of money or notes, which leave the picture as it was.
@lru_cache(maxsize=8)
def _picture(ship: Cutaway, before: Cutaway | None) -> str:
    figure = vars(templates.get_template("cutaway.html").module)["figure"]
    return cast(str, figure(ship, before, key="folded"))


def _frame(
    history: History,
    branch: Branch,
    vessel: Vessel,
    sheet: Sheet,
    picture: str,
    worth: Valuation | None = None,
) -> str:
    return templates.get_template("frame.html").render(
        sheet=replace(sheet, branch=branch.name, arrears=worth.arrears if worth else 0),
        picture=picture,
        worth=worth,
        system=vessel.system.title,
        number=None if history.tables.for_players else branch.ship,
        steps=waterfall(vessel),
    )


def shared_lines(sheets: Iterable[str]) -> tuple[list[str], list[list[int]]]:
    """Each distinct line once, and each sheet as places in that list: a command changes few."""
    places: dict[str, int] = {}
    spelt = [[places.setdefault(line, len(places)) for line in s.split("\n")] for s in sheets]
    return list(places), spelt


def _caption(history: History, events: Sequence[ShipEvent]) -> str:
    first, last = events[0], events[-1]
    span = f"Event {first.number}" if first is last else f"Events {first.number}\u2013{last.number}"
    more = "; \u2026" if events[3:] else ""
    # A sale is the news, though its stripping is written first.
    leading = sorted(events, key=lambda event: isinstance(event, Alteration))[:3]
    told = f"{last.date} · {'; '.join(map(summaries_for(history.tables), leading))}{more}"
    return typeset(told if history.tables.for_players else f"{span} · {told}")
