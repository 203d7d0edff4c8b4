"""The one gate. Whatever was written, and however, the book that results must keep every invariant.

It looks only at what has changed. What an earlier release let through does not stop later work.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice

from keelbook.domain.accounts.stores import carried_twice
from keelbook.domain.decisions.legality import new_or_worse
from keelbook.domain.errors import Clash, Command, Remedy, Unassessable
from keelbook.domain.events import Event
from keelbook.domain.events.book import CommandUndone, Reversal, TagPlaced
from keelbook.domain.events.cargo import CargoLoaded
from keelbook.domain.events.service import (
    BranchMerged,
    PartsDamaged,
    PartsDestroyed,
    Refit,
    RetrofitApplied,
    SuppliesUsed,
)
from keelbook.domain.events.yard import ShipAcquired, ShipCommissioned
from keelbook.domain.state import invariants
from keelbook.domain.state.clashes import clash
from keelbook.domain.state.fold import apply
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.timeline import BOOK, NOW, Moment
from keelbook.domain.values.dates import date_of
from keelbook.domain.values.names import label_key
from keelbook.projections.summaries import summary
from keelbook.projections.tables import stores
from keelbook.projections.tables.history import START, History, Position
from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.rows import MoveRow
from keelbook.projections.tables.settling import Changed

_MOST_TOLD = 10
_JUDGED = (ShipCommissioned, ShipAcquired, RetrofitApplied, BranchMerged)
_CORRECT_THEM = ("Revert or amend what depends on it first, or record the change as of today.",)
_TAKE_IT_OUT = ("Take the craft out of its carrier first, with ", Command("remove"), ".")
_END_A_STAKE = ("End one of those stakes first, by giving its holder 0 shares.",)
RENAME = ("Rename one of them first.",)


@dataclass(frozen=True)
class BrokenInvariant:
    cause: str
    events: tuple[int, ...] = ()
    """The entries that clash."""
    subject: Hashable = None
    """Together with the cause, this identifies the same fault at another moment."""
    remedy: Remedy = _CORRECT_THEM


def check(
    history: History, changed: Changed, written: Sequence[Event], excused: Collection[str] = ()
) -> None:
    """Refuse the events just `written` if the book now has a fault that it had not.

    `excused` are the causes of faults that a pull brings along from an earlier release.
    """
    before = Moment(written[0].number - 1)
    faults = [*_of_places(history, changed), *_of_names(history.tables, changed)]
    found = list(_of_stories(history, changed, NOW))
    # Battle damage happens whether or not it leaves a later refit legal.
    if not any(isinstance(e, PartsDamaged | PartsDestroyed | SuppliesUsed) for e in written):
        found += _newly_illegal(history, changed, before, _restored(history, written))
    for moment in (before, *_restored(history, written)) if found else ():
        known = {(each.cause, each.subject) for each in _of_stories(history, changed, moment)}
        found = [each for each in found if (each.cause, each.subject) not in known]
    if new := [each for each in (*faults, *found) if each.cause not in excused]:
        raise refusal(history, new, before.event)


def broken_anywhere(history: History) -> list[BrokenInvariant]:
    """The same checks of the whole book, for `verify`."""
    tables = history.tables
    everything = Changed(
        branches={branch.id: START for branch in tables.every_branch()},
        labelled={ship.id for ship in tables.ships()},
        items=stores.item_names(tables),
    )
    found = [*_of_places(history, everything), *_of_names(tables, everything)]
    return list(dict.fromkeys([*found, *_of_stories(history, everything, NOW)]))


def misfits(history: History, branches: Iterable[int]) -> Iterator[BrokenInvariant]:
    """Every event that cannot be folded, each judged as if those before it were taken back."""
    for line in branches:
        ship = Ship()
        for placed in history.placed(line, NOW):
            try:
                ship = apply(ship, placed.event, history.pack_of)
            except Clash as misfit:
                yield BrokenInvariant(misfit.cause, (placed.event.number,))


def refusal(history: History, faults: Iterable[BrokenInvariant], last_stored: int) -> Clash:
    told = list(islice(dict.fromkeys(faults), _MOST_TOLD))
    numbers = sorted({number for each in told for number in each.events if number <= last_stored})
    entries = (history.event(number) for number in numbers[:_MOST_TOLD])
    return Clash(
        "That clashes with what the book already holds:",
        *told[0].remedy,
        details=[
            *dict.fromkeys(each.cause for each in told),
            *(f"event {each.number} ({each.date}) is: {summary(each)}" for each in entries),
        ],
        events=numbers,
        involved=sorted(told[0].events),
    )


def _restored(history: History, written: Sequence[Event]) -> list[Moment]:
    """The moment that an undo or redo returns to. Faults that the book had then are allowed."""
    reversals = [event for event in written if isinstance(event, Reversal)]
    if not reversals:
        return []
    targets = [command for event in reversals for command in event.targets]
    if isinstance(reversals[0], CommandUndone):
        return [Moment(min(targets) - 1)]
    return [Moment(history.tables.command_span(max(targets))[-1])]


def _of_places(history: History, changed: Changed) -> Iterator[BrokenInvariant]:
    """Each thing is in one place."""
    tables = history.tables
    for item in sorted(changed.items):
        for found in stores.shelf(tables, item).clashes:
            yield BrokenInvariant(found.cause, stores.events_of(tables, item))
    for craft in {craft for craft, ship in stores.carriages(tables) if ship in changed.branches}:
        moves = stores.craft_movements(tables, craft)
        for found in carried_twice(tables.branch_by_id(craft).ship_name, moves):
            yield BrokenInvariant(found.cause, tuple(each.event for each in moves))
    finds = history.found_parts()
    for lot, times in Counter(lot for _, lot in finds).items():
        if times > 1:
            merges = tuple(merge for merge, its in finds if its == lot)
            yield BrokenInvariant("one found part would be fitted twice", merges)


def _of_names(tables: Tables, changed: Changed) -> Iterator[BrokenInvariant]:
    for ship in changed.branches:
        if name := tables.shared_name(ship):
            yield BrokenInvariant(f"two ships would be called {name}", (ship,), remedy=RENAME)
    for ship in changed.labelled:
        lines = tables.branches(ship)
        for key, times in Counter(label_key(line.name) for line in lines).items():
            if times > 1:
                twins = tuple(line.id for line in lines if label_key(line.name) == key)
                yield BrokenInvariant(f"two branches would be called {key}", twins, remedy=RENAME)


def _of_stories(history: History, changed: Changed, moment: Moment) -> Iterator[BrokenInvariant]:
    """The invariants that an earlier release may have broken, as they stood at a moment."""
    for line, position in changed.branches.items():
        if line != BOOK.id and history.tables.branch_by_id(line).is_main:
            with suppress(Unassessable):
                yield from _of_deals(history, line, position, moment)
                yield from _of_loadings(history, line, position, moment)
    if BOOK.id in changed.branches:
        for cause, events in invariants.of_companies(history.company_stakes(moment)):
            yield BrokenInvariant(cause, tuple(events), remedy=_END_A_STAKE)
    for (craft, carrier), moves in stores.carriages(history.tables).items():
        if places := [changed.branches[s] for s in (craft, carrier) if s in changed.branches]:
            with suppress(Unassessable):
                yield from _of_a_craft(history, craft, carrier, moves, min(places), moment)
    for ship in changed.labelled:
        tags = [event for event in history.asides(ship, moment) if isinstance(event, TagPlaced)]
        for key, times in Counter(label_key(tag.name) for tag in tags).items():
            if times > 1:
                twins = tuple(tag.number for tag in tags if label_key(tag.name) == key)
                remedy = ("Take one of them back first.",)
                yield BrokenInvariant(f"two tags would be called {key}", twins, ship, remedy)


def _of_deals(
    history: History, line: int, start: Position, moment: Moment
) -> Iterator[BrokenInvariant]:
    deals = history.places_of(line, invariants.CHANGES_OF_HANDS, moment, start)
    for before, event, _ in history.steps_at(line, moment, (place for place, _ in deals)):
        for cause in invariants.of_a_deal(event, before):
            yield BrokenInvariant(f"on {event.date} {cause}", (event.number,))


def _of_loadings(
    history: History, line: int, start: Position, moment: Moment
) -> Iterator[BrokenInvariant]:
    loadings = history.places_of(line, [CargoLoaded], moment, start)
    for _, event, ship in history.steps_at(line, moment, (place for place, _ in loadings)):
        vessel = history.with_rules(ship)
        for cause in invariants.of_a_hold(ship, vessel.system.cargo_tons(vessel.assessment)):
            yield BrokenInvariant(f"on {event.date} {cause}", (event.number,))


def _of_a_craft(
    history: History,
    craft: int,
    carrier: int,
    moves: Sequence[MoveRow],
    start: Position,
    moment: Moment,
) -> Iterator[BrokenInvariant]:
    """Check a carried craft at the end of each day, from `start` on, when either ship changed."""

    def ship_on(day: int, ship: int) -> Ship | None:
        date = date_of(day, history.tables.calendar or "imperial")
        return history.ship_if_any(history.tables.branch_by_id(ship), Moment(moment.event, date))

    turns = [(move.day, move.event) for move in moves]
    for ship in (craft, carrier):
        places = history.places_of(ship, invariants.CHANGES_OF_STANDING, moment)
        turns += (position for position, _ in places)
    first = max(start[0], min(move.day for move in moves))
    for day in sorted({first, *(day for day, _ in turns if day > first)}):
        find = cache(partial(ship_on, day))
        if (outer := find(carrier)) and craft in outer.crafts:
            boarded = outer.things[outer.crafts[craft]][0].since
            latest = [event for _, event in sorted(turn for turn in turns if turn[0] <= day)[-2:]]
            for cause in invariants.of_a_craft(craft, outer, find):
                yield BrokenInvariant(cause, (boarded, *latest), boarded, _TAKE_IT_OUT)


def _newly_illegal(
    history: History, changed: Changed, before: Moment, restored: Sequence[Moment]
) -> Iterator[BrokenInvariant]:
    """A commissioning or refit that was allowed must not come to break a rule."""
    for line, position in changed.branches.items():
        later = history.places_of(line, _JUDGED, before, position) if line != BOOK.id else ()
        found = list(_worse_than(history, line, before)) if later else []
        for moment in restored if found else ():
            again = set(_worse_than(history, line, moment))
            found = [each for each in found if each in again or each.events[0] > moment.event]
        yield from found


def _worse_than(history: History, line: int, earlier: Moment) -> Iterator[BrokenInvariant]:
    start = history.snapshot(line, NOW, before=history.first_change(line, earlier.event))
    then = {ship.event: ship for _, ship in history.story_from(line, earlier, start)}
    before = start.ship
    for (_, _, event), ship in history.story_from(line, NOW, start):
        old = then.get(event.number)
        if isinstance(event, _JUDGED) and old and ship.delivered and _basis(old) != _basis(ship):
            excused = [*history.with_rules(old).assessment.violations]
            if isinstance(event, Refit):
                excused += history.with_rules(before).assessment.violations
            for violation in new_or_worse(excused, history.with_rules(ship)):
                why = f"would break {violation.rule}: {violation.message}"
                yield BrokenInvariant(clash(event, why).cause, (event.number,))
        before = ship


def _basis(ship: Ship) -> object:
    return ship.design, ship.pack, ship.standing
