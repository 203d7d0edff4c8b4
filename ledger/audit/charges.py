"""What this release would charge for the work that a book records. It changes no charge."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from keelbook.domain.decisions import refitting, repairing
from keelbook.domain.errors import Refusal
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.book import Correction
from keelbook.domain.events.service import BranchMerged, Refit, RepairMade
from keelbook.domain.events.yard import ShipCommissioned
from keelbook.domain.pricing import with_agreed_price
from keelbook.domain.state.fold import apply
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.timeline import Branch, Moment
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.dates import day_number
from keelbook.ledger.audit.report import ChargeDifference, PackDifference
from keelbook.ledger.release import RELEASE
from keelbook.projections.tables.history import History, Position, Snapshot
from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.rows import SheetRow

Billed = ShipCommissioned | Refit
_TRAIL = 512
"""How many past states are kept. A deeper change starts from a stored snapshot."""


class Findings(NamedTuple):
    charges: int
    charge_differences: list[ChargeDifference]
    pack_differences: dict[int, PackDifference]
    """By ship."""


def examined(history: History, settled: Iterable[int]) -> Findings:
    """Work out these branches' charges again, and price their ships by the built-in packs."""
    tables, count, differing, packs = history.tables, 0, [], {}
    for line in settled:
        if not (stored := tables.sheet(line)) or not stored.sheet:
            continue
        for event, ship in _bills(history, line):
            if isinstance(event, BranchMerged) and event.at_yard:
                continue
            count += 1
            charged = sum(each.amount for each in with_agreed_price(event.lines, None))
            credits, points = _today(history.with_rules(ship), event)
            if (credits, points) != (charged, event.points):
                told = (event.type, charged, credits, event.points, points, event.release)
                differing.append((event.number, line, told))
        if difference := _pack_difference(history, tables.branch_by_id(line)):
            packs[line] = difference
    named = [
        ChargeDifference(n, tables.branch_by_id(line).ref, *told) for n, line, told in differing
    ]
    return Findings(count, named, packs)


def _pack_difference(history: History, branch: Branch) -> PackDifference | None:
    if not branch.is_main:
        return None
    vessel = history.vessel(branch)
    built_in = vessel.system.pack
    # A referee's own game is not compared with the built-in example game.
    if built_in.example or vessel.pack.hash == built_in.hash:
        return None
    renewed = Vessel(vessel.ship, built_in)
    price, today = vessel.assessment.price, _price(renewed)
    if price == today and _judged(vessel) == _judged(renewed):
        return None
    return PackDifference(branch.ref, vessel.ship.system, price, today)


def _bills(history: History, line: int) -> Iterator[tuple[Billed, Ship]]:
    """Each charge written on a branch, undone or not, with the ship that its writer saw."""
    trail = _Trail(history, line)
    for command, group in groupby(history.written_on(line), key=lambda event: event.command):
        events = list(group)
        if story := [event for event in events if isinstance(event, ShipEvent)]:
            trail.forget((day_number(story[0].date), command))
        if any(isinstance(event, Billed) for event in story):
            ship = trail.ship(Moment(command - 1, story[0].date))
            for step in story:
                if isinstance(step, Billed):
                    yield step, ship
                if step is not story[-1]:
                    ship = apply(ship, step, history.pack_of)
        for event in events:
            if isinstance(event, Correction):
                trail.forget(
                    history.earliest(line, [*event.ends, *(at.event for at in event.starts)])
                )


class _Trail:
    """A ship's latest states, so that a change to its past is folded again only from there."""

    def __init__(self, history: History, line: int) -> None:
        self._history, self._line = history, line
        self._states: deque[Snapshot] = deque(maxlen=_TRAIL)

    def forget(self, changed: Position) -> None:
        while self._states and self._states[-1].position >= changed:
            self._states.pop()

    def ship(self, moment: Moment) -> Ship:
        states = self._states
        if not states:
            states.append(self._history.snapshot(self._line, moment))
        for placed, ship in self._history.story_from(self._line, moment, states[-1]):
            states.append(Snapshot((placed.day, ship.event), moment.event, ship))
        return states[-1].ship


def _today(vessel: Vessel, event: Billed) -> tuple[int | None, int | None]:
    try:
        if isinstance(event, ShipCommissioned):
            return vessel.assessment.price, vessel.assessment.points
        charge, _ = refitting.quote(vessel, event)
        lines = charge.lines
        if isinstance(event, RepairMade):
            lines += repairing.mending_charge(vessel, event).lines
    except Refusal:
        return None, None
    return sum(line.amount for line in lines), charge.points


def _price(vessel: Vessel) -> int | None:
    try:
        # Planning nothing still refuses a part aboard that the pack lacks.
        vessel.plan()
        return vessel.assessment.price
    except Refusal:
        return None


def _judged(vessel: Vessel) -> object:
    return vessel.assessment.stats, vessel.assessment.violations


def remarks(tables: Tables, differences: Sequence[ChargeDifference]) -> Iterator[str]:
    faults = dict.fromkeys(sheet.fault for sheet in tables.select(SheetRow) if sheet.fault)
    yield from (f"{fault} Its charges were not checked." for fault in faults)
    for release, count in Counter(each.release for each in differences).items():
        if release != RELEASE:
            charges = "One charge was" if count == 1 else f"{count:,} charges were"
            yield f"{charges} made under the rules of release {release}, which have since changed."
