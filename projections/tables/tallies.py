"""A story's tally at any moment, from its last snapshot on, and the owners that tallies name."""

import json
from collections.abc import Iterable, Iterator

from keelbook.domain.accounts.tally import Tab, Tally
from keelbook.domain.errors import Command, NotFound, Remedy, Unassessable, did_you_mean, quoted
from keelbook.domain.events import ShipEvent
from keelbook.domain.fold import Packs, apply
from keelbook.domain.names import label_key
from keelbook.domain.ship import Ship
from keelbook.domain.timeline import BOOK, NOW, Branch, Moment
from keelbook.projections.tables.history import History, Snapshot
from keelbook.projections.tables.lookup import Tables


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
    snapshot = history.snapshot(line, moment)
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


def owner_names(tables: Tables) -> dict[str, str]:
    """Everyone with a ship, store, stake or purse, by the form in which names are compared."""
    return dict(tables.rows("SELECT key, owner FROM owners WHERE key != '' ORDER BY since DESC"))


def spelt(tables: Tables, name: str) -> str:
    """As the book first had it."""
    sql = "SELECT owner FROM owners WHERE key = ? ORDER BY since LIMIT 1"
    return str(tables.value(sql, label_key(name)) or name)


def cash(tables: Tables, owner: str) -> int:
    rows = tables.rows("SELECT cash FROM owners WHERE key = ?", label_key(owner))
    return sum(int(amount) for (amount,) in rows)


def no_such_owner(name: str, known: Iterable[str]) -> NotFound:
    hint = did_you_mean(name, known)
    remedy: Remedy = [hint] if hint else [Command("balance"), " lists the owners."]
    return NotFound(f"There is no owner called {quoted(name)}.", *remedy)
