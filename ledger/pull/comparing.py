"""The results and states that must be equal, whichever copy's commands come first."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from keelbook.domain.decisions import legality, refitting
from keelbook.domain.decisions.ownership import findings
from keelbook.domain.errors import Refusal
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.base import Alteration
from keelbook.domain.events.book import RulesChosen
from keelbook.domain.events.money import BillSet
from keelbook.domain.events.owners import CompanyStakesChanged, OwnerRenamed, StakesChanged
from keelbook.domain.events.service import (
    BranchMerged,
    HandlesThings,
    NoteRecorded,
    OwnershipTransferred,
    Refit,
)
from keelbook.domain.state.owners import OwnerNames
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.stakes import Stakes, restaked
from keelbook.domain.state.timeline import BOOK, NOW, Branch, Moment
from keelbook.domain.values.names import label_key
from keelbook.projections.redaction import unnumbered
from keelbook.projections.reports.sheets import sheet_of
from keelbook.projections.reports.statement import Entry, closing_date, entries_of
from keelbook.projections.tables import stores
from keelbook.projections.tables.history import History
from keelbook.projections.tables.tallies import period


class Result(NamedTuple):
    """The outcome of one event, in a form that can be compared between two copies."""

    owners: tuple[str, ...]
    """The ship's owner, followed by the owner in each of the event's account entries."""
    effects: tuple[object, ...]
    """The event's amounts, the things that it moved, its charge and the rules that it broke."""
    overpaid: int

    def is_like(self, later: "Result", names: OwnerNames, later_names: OwnerNames) -> bool:
        """Whether the two results are equal, allowing for owners who were renamed in between."""
        owners = (later_names.name(names.ids(owner)[0]) for owner in self.owners)
        same_owners = list(map(label_key, owners)) == list(map(label_key, later.owners))
        return same_owners and self.effects == later.effects


def results(history: History, ships: Collection[int], since: int) -> dict[tuple[int, int], Result]:
    """The result of each event after `since`, on these ships or on none, by branch and number."""
    found = {}
    for branch in (BOOK, *_branches(history, ships)):
        sums: dict[int | None, list[Entry]] = {}
        owed: Counter[str] = Counter()
        overpaid = {}
        for entry in _entries(history, branch):
            sums.setdefault(entry.event, []).append(entry)
            owed[payer := label_key(entry.owner or "")] += entry.due - entry.paid
            if entry.category == "payment":
                overpaid[entry.event] = min(entry.paid, max(-owed[payer], 0))
        before = Ship()
        for event, after in _story(history, branch):
            if event.number > since and not isinstance(event, NoteRecorded):
                own = sums.get(event.number, [])
                found[branch.id, event.number] = Result(
                    (before.owner or "", *(entry.owner or "" for entry in own)),
                    (
                        [(entry.due, entry.paid, entry.received) for entry in own],
                        *_work(history, event, before, after),
                    ),
                    overpaid.get(event.number, 0),
                )
            before = after
    return found


def state(history: History, ship: int | None) -> Counter[Hashable]:
    """All that a ship, its store and its accounts now show. `None` is the book's own story."""
    tables = history.tables
    shown: Counter[Hashable] = Counter()
    for branch in tables.branches(ship) if ship else [BOOK]:
        shown.update(
            (branch.ref, e.type, e.date, e.note, getattr(e, "price", 0))
            for e in history.events(branch)
        )
        if not ship:
            break
        sheet = unnumbered(sheet_of(tables, branch))
        lists = {name: tuple(sorted(getattr(sheet, name), key=str)) for name in _UNORDERED}
        shown[branch.closed, repr(replace(sheet, **lists))] += 1  # type: ignore[arg-type]
        sums = (replace(entry, event=None, label="") for entry in _entries(history, branch))
        shown.update((branch.ref, entry) for entry in sums)
        if branch.is_main:
            shown.update(unnumbered(stores.taken_from(tables, branch.ship_name)))
    return shown


_UNORDERED = ("damaged", "damage", "destroyed", "house_figures", "manifest", "crew")


def agreements(history: History, ship: int | None) -> dict[type[ShipEvent], object]:
    """What stands until it is set again, and is on no sheet, by the type of event that sets it."""
    if ship is None:
        companies: dict[str, dict[str, int]] = {}
        for event in history.events(BOOK):
            if isinstance(event, CompanyStakesChanged):
                key = label_key(event.owner)
                companies[key] = restaked(companies.get(key, {}), event.stakes)
        return {CompanyStakesChanged: {key: _held(each) for key, each in companies.items()}}
    if (now := history.ship_if_any(history.tables.branch_by_id(ship), NOW)) is None:
        return {}
    stakes = _held(now.stakes), _held(now.former_stakes[1])
    return {StakesChanged: stakes, BillSet: sorted(now.bills)}


def _held(stakes: Stakes) -> dict[str, int]:
    return {label_key(holder): shares for holder, shares in stakes.items()}


def settings(history: History) -> tuple[OwnerNames, dict[str, str | None]]:
    """Each owner's name, and the rules in use for each system."""
    chosen = (event for event in history.events(BOOK) if isinstance(event, RulesChosen))
    return history.owner_names(), {event.system: event.pack for event in chosen}


SETTINGS = (OwnerRenamed, RulesChosen)
"""The event type that changes each value that `settings` returns, in the same order."""


def _branches(history: History, ships: Collection[int]) -> Iterator[Branch]:
    return (branch for ship in sorted(ships) for branch in history.tables.branches(ship))


def _story(history: History, branch: Branch) -> Iterable[tuple[ShipEvent, Ship]]:
    if branch == BOOK:
        return ((event, Ship()) for event in history.events(BOOK))
    return history.story(branch)


def _entries(history: History, branch: Branch) -> Sequence[Entry]:
    until = history.tables.today() if branch == BOOK else closing_date(history, branch, NOW)
    return entries_of(period(history, branch, None, until).postings) if until else ()


def _work(history: History, event: ShipEvent, before: Ship, after: Ship) -> Iterator[object]:
    if isinstance(event, Alteration | HandlesThings):
        moves = ((m.what, m.key, m.thing.kind, m.thing.units, m.thing.hits) for m in after.moves)
        yield Counter(moves)
    if isinstance(event, BranchMerged):
        # The next merge leaves out all that the plan held then.
        plan = history.events(history.tables.branch_by_id(event.source), Moment(event.head))
        yield Counter((each.type, each.date) for each in plan if isinstance(each, Alteration))
    if isinstance(event, OwnershipTransferred):
        yield findings(history.with_rules(after))
    if not isinstance(event, Refit) or (isinstance(event, BranchMerged) and event.at_yard):
        return
    old, new = history.with_rules(before), history.with_rules(after)
    try:
        charge = refitting.quote(old, event)[0]
    except Refusal as error:
        yield error.cause
        return
    yield charge.credits, charge.points
    yield {each.rule for each in legality.new_or_worse(old.assessment.violations, new)}
