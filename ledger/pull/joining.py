"""Two copies that have both moved on: append the other's commands, unless order matters."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from dataclasses import replace

from keelbook.domain.decisions import legality, refitting
from keelbook.domain.decisions.ownership import findings
from keelbook.domain.errors import Clash, Command, Refusal
from keelbook.domain.events import Event, ShipEvent
from keelbook.domain.events.base import Alteration
from keelbook.domain.events.book import Correction
from keelbook.domain.events.service import (
    BranchMerged,
    HandlesThings,
    NoteRecorded,
    OwnershipTransferred,
    Refit,
)
from keelbook.domain.events.yard import ShipLaidDown
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.timeline import NOW, Branch
from keelbook.ledger.pull.copies import Copy, Misfit, Written
from keelbook.projections.redaction import unnumbered
from keelbook.projections.reports.sheets import sheet_of
from keelbook.projections.reports.statement import accounts, closing_date
from keelbook.projections.reports.summaries import parts_touched, summary
from keelbook.projections.tables import stores
from keelbook.projections.tables.history import History

Results = dict[tuple[int, int], object]
"""By branch and event."""


def results(history: History, ships: Collection[int], since: int) -> Results:
    """For each later event on these ships: who paid whom, what it moved, cost and broke."""
    found: Results = {}
    for branch in _branches(history, ships):
        entries = accounts(history, branch, NOW, closing_date(history, branch, NOW)).entries
        sums: dict[int | None, list[object]] = {}
        for entry in entries:
            sums.setdefault(entry.event, []).append(
                (entry.owner, entry.due, entry.paid, entry.received)
            )
        before = Ship()
        for event, after in history.story(branch):
            if event.number > since and not isinstance(event, NoteRecorded):
                result = (
                    sums.get(event.number),
                    before.owner,
                    *_work(history, event, before, after),
                )
                found[branch.id, event.number] = result
            before = after
    return found


def state(history: History, ships: Collection[int]) -> Counter[Hashable]:
    """All that these ships, their stores and their accounts now show."""
    tables = history.tables
    shown: Counter[Hashable] = Counter()
    for branch in _branches(history, ships):
        sheet = unnumbered(sheet_of(tables, branch))
        lists = {name: tuple(sorted(getattr(sheet, name), key=str)) for name in _UNORDERED}
        shown[repr(replace(sheet, **lists))] += 1  # type: ignore[arg-type]
        shown.update((branch.ref, e.type, e.token, e.date, e.note) for e in history.events(branch))
        entries = accounts(history, branch, NOW, closing_date(history, branch, NOW)).entries
        shown.update((branch.ref, each) for each in unnumbered(entries))
        if branch.is_main:
            shown.update(unnumbered(stores.taken_from(tables, branch.ship_name)))
    return shown


_UNORDERED = ("damaged", "damage", "destroyed", "house_figures")


def _branches(history: History, ships: Collection[int]) -> Iterator[Branch]:
    return (branch for ship in sorted(ships) for branch in history.tables.branches(ship))


def _work(history: History, event: ShipEvent, before: Ship, after: Ship) -> Iterator[object]:
    if isinstance(event, Alteration | HandlesThings):
        moves = ((m.what, m.key, m.thing.kind, m.thing.units, m.thing.hits) for m in after.moves)
        yield Counter(moves)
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


Announce = Callable[[Sequence[Written]], None]
"""Writes what goes before the pulled commands."""


def join(ours: Copy, theirs: Copy, origin: str, announce: Announce) -> list[Written]:
    """Enter the commands that only `theirs` has, and return them."""
    own, new = ours.lacking_in(theirs), theirs.lacking_in(ours)
    try:
        return _join(ours, theirs, own, new, announce)
    except Misfit:
        # What either side has taken back need not fit.
        own, new = ours.standing(own), theirs.standing(new)
    try:
        return _join(ours, theirs, own, new, announce)
    except Misfit as misfit:
        raise _refusal(misfit, own, new, origin) from None


def _join(
    ours: Copy, theirs: Copy, own: list[Written], new: list[Written], announce: Announce
) -> list[Written]:
    if not new:
        return []
    here, there, shared = ours.writer.history, theirs.writer.history, ours.shared
    same = {identity: number for number, identity in ours.identities.items()}
    twins = {n: same.get(identity) for n, identity in theirs.identities.items()}
    ours_touched = {event.ship for command in own for event in command}
    ships = {
        ship: twin
        for ship in {event.ship for command in new for event in command if event.ship}
        if (twin := twins.get(ship, ship)) and twin in ours_touched
    }
    at_home = results(here, ships.values(), shared), results(there, ships, shared)
    with ours.writer.savepoint(), theirs.writer.savepoint(keep=False):
        announce(new)
        numbers = ours.take(theirs, new)
        joined = results(here, ships.values(), shared)
        _same_results(at_home[0], joined, {}, own)
        _same_results(at_home[1], joined, numbers, new)
        theirs.take(ours, own)
        for ship, twin in ships.items():
            if state(here, [twin]) != state(there, [ship]):
                last = next(each for each in reversed(new) if any(e.ship == ship for e in each))
                raise Misfit(last, Clash("the ship would depend on which of them came first"))
    return new


def _same_results(
    at_home: Results, joined: Results, numbers: dict[int, int], commands: Sequence[Written]
) -> None:
    by_event = {event.number: command for command in commands for event in command}
    for (branch, event), result in at_home.items():
        place = (numbers.get(branch, branch), numbers.get(event, event))
        if event in by_event and joined.get(place, result) != result:
            raise Misfit(by_event[event], Clash("one would change the result of the other"))


def _refusal(misfit: Misfit, own: list[Written], new: list[Written], origin: str) -> Clash:
    event, is_ours = _telling(misfit.command), any(misfit.command is each for each in own)
    rivals = [_telling(command) for command in reversed(new if is_ours else own)]
    rival = max(rivals, key=lambda each: _likeness(each, event), default=event)
    mine, other = (event, rival) if is_ours else (rival, event)
    why = [*misfit.clash.details, misfit.clash][0]
    return Clash(
        "Both copies have changed the same thing:",
        "Take one of them back in its own copy with ",
        Command("revert", "EVENT"),
        ", or rename it, then pull again.",
        details=[
            f"here, event {mine.number} ({mine.date}): {summary(mine)}",
            f"in {origin}, event {other.number} ({other.date}): {summary(other)}",
            f"together, {unnumbered(why if isinstance(why, str) else why.cause)}",
        ],
        ours=mine.number,
        theirs=other.number,
    )


def _telling(command: Written) -> Event:
    return command[0] if isinstance(command[0], ShipLaidDown) else command[-1]


def _likeness(one: Event, other: Event) -> tuple[bool, ...]:
    """How likely it is that `one` is what `other` clashes with."""
    parts = {*parts_touched(one)} & {*parts_touched(other)}
    weighty = isinstance(one, Alteration | OwnershipTransferred | Correction)
    return (
        summary(one) == summary(other),
        one.ship == other.ship,
        bool(parts),
        one.type == other.type,
        weighty,
    )
