"""A story's tally at any moment, from its last snapshot on."""

import json
from collections.abc import Iterable, Iterator

from keelbook.domain.accounts.dues import Tab, Worth
from keelbook.domain.accounts.tally import Tally
from keelbook.domain.appraisal import worth
from keelbook.domain.errors import (
    Refusal,
    Unassessable,
)
from keelbook.domain.events import ShipEvent
from keelbook.domain.state.fold import Packs, apply
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.timeline import BOOK, NOW, Branch, Moment
from keelbook.projections.tables.history import END, START, History, Snapshot


def resumed(history: History, line: int, snapshot: Snapshot) -> Tally:
    tabs = history.tables.value(
        "SELECT tabs FROM snapshots WHERE branch = ? AND day = ? AND event = ?",
        *(line, *snapshot.position),
    )
    return Tally(snapshot.ship, map(Tab._make, json.loads(tabs or "[]")), history.pack_of)


def tally(history: History, branch: Branch, moment: Moment = NOW) -> Tally:
    if branch == BOOK:
        return bare_tally(history.events(BOOK, moment))
    line, moment = history.source(branch, moment)
    # Only main's snapshots hold sums.
    snapshot = history.snapshot(line, moment, before=END if line == branch.ship else START)
    sums = resumed(history, line, snapshot)
    for _, _, event in history.placed(line, moment, snapshot.position):
        sums.enter(event, history.after(sums.ship, event))
    return sums


def tally_despite_faults(history: History, branch: Branch, moment: Moment) -> tuple[Tally, bool]:
    """And whether the ship's rules could be had. Without them it has no upkeep."""
    try:
        sums = tally(history, branch, moment)
        sums.dues()
    except Unassessable:
        return bare_tally(history.events(branch, moment)), False
    return sums, True


def worth_of(sums: Tally) -> Worth | None:
    """`None` if its rules cannot value it."""
    try:
        return worth(sums.upkeep.vessel(sums.ship)) if sums.ship.delivered else []
    except Refusal:
        return None


def bare_tally(events: Iterable[ShipEvent]) -> Tally:
    sums = Tally(Ship(), (), None)
    for event, ship in story_of(events, None):
        sums.enter(event, ship)
    return sums


def story_of(events: Iterable[ShipEvent], packs: Packs | None) -> Iterator[tuple[ShipEvent, Ship]]:
    """The book's own story has no ship to change."""
    ship = Ship()
    for event in events:
        ship = ship if event.branch == BOOK.id else apply(ship, event, packs)
        yield event, ship
