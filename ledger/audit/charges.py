"""What this release would charge for the work that a book records. It changes no charge."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from keelbook.domain.calendars import day_number
from keelbook.domain.errors import Refusal
from keelbook.domain.events import Event, ShipEvent
from keelbook.domain.events.book import Correction
from keelbook.domain.events.service import BranchMerged, Refit, RepairMade
from keelbook.domain.events.yard import ShipCommissioned
from keelbook.domain.fold import apply
from keelbook.domain.pricing import with_agreed_price
from keelbook.domain.ship import Ship
from keelbook.domain.timeline import Branch, Moment
from keelbook.domain.verbs import refitting, repairing
from keelbook.domain.vessel import Vessel
from keelbook.ledger.audit.report import ChargeDifference, PackDifference
from keelbook.ledger.release import RELEASE
from keelbook.ledger.storage.chain import Track
from keelbook.projections.tables.history import History, parsed
from keelbook.projections.tables.lookup import Tables

Billed = ShipCommissioned | Refit
_BILLED = "type IN ('ShipCommissioned', 'RetrofitApplied', 'BranchMerged', 'RepairMade')"


def charge_differences(tables: Tables, track: Track) -> tuple[int, tuple[ChargeDifference, ...]]:
    """How many charges the book holds, and those that would now come out differently."""
    history, count, differences = History(tables), 0, []
    bills = (
        (branch, event, ship)
        for branch in _assessable(tables)
        for event, ship in _bills(history, branch)
    )
    total = tables.value(f"SELECT count(*) FROM events WHERE {_BILLED}")
    for branch, event, ship in track(bills, total):
        if isinstance(event, BranchMerged) and event.at_yard:
            continue
        count += 1
        stored = sum(line.amount for line in with_agreed_price(event.lines, None))
        credits, points = _today(history.with_rules(ship), event)
        if (credits, points) != (stored, event.points):
            which = (event.number, branch.ref, event.type)
            differences.append(
                ChargeDifference(*which, stored, credits, event.points, points, event.release)
            )
    return count, tuple(sorted(differences, key=lambda difference: difference.event))


def pack_differences(tables: Tables) -> tuple[PackDifference, ...]:
    history, differences = History(tables), []
    for branch in _assessable(tables):
        if not branch.is_main:
            continue
        vessel = history.vessel(branch)
        if vessel.pack.hash == vessel.system.pack.hash:
            continue
        price, built_in = vessel.assessment.price, _price(Vessel(vessel.ship, vessel.system.pack))
        if price != built_in or _judged(vessel) != _judged(Vessel(vessel.ship, vessel.system.pack)):
            differences.append(PackDifference(branch.ref, vessel.ship.system, price, built_in))
    return tuple(differences)


def _bills(history: History, branch: Branch) -> Iterator[tuple[Billed, Ship]]:
    """Each charge written on a branch, undone or not, with the ship that its writer saw.

    The ship is carried from one command to the next, and looked up only after the past changes.
    """
    latest: Ship | None = None
    for command, events in _commands(history.tables, branch):
        story = [event for event in events if isinstance(event, ShipEvent)]
        if any(isinstance(event, Correction) for event in events):
            latest = None
        if not story or (latest is None and not any(isinstance(e, Billed) for e in story)):
            continue
        ship = latest or history.ship_if_any(branch, Moment(command - 1)) or Ship()
        backdated = bool(ship.date) and day_number(story[0].date) < day_number(ship.date)
        if backdated:
            ship = history.ship(branch, Moment(command - 1, story[0].date))
        for event in story:
            if isinstance(event, Billed):
                yield event, ship
            ship = apply(ship, event, history.pack_of)
        latest = None if backdated else ship


def _commands(tables: Tables, branch: Branch) -> Iterator[tuple[int, list[Event]]]:
    rows = tables.rows(
        "SELECT command, type, version, data FROM events WHERE branch = ? ORDER BY number",
        branch.id,
    )
    for command, group in groupby(rows, key=lambda row: row[0]):
        yield command, [parsed(*row[1:]) for row in group]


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


def _assessable(tables: Tables) -> list[Branch]:
    faulty = {branch for (branch,) in tables.rows("SELECT branch FROM sheets WHERE fault NOT NULL")}
    return [branch for branch in tables.every_branch() if branch.id not in faulty]


def remarks(tables: Tables, differences: Sequence[ChargeDifference]) -> Iterator[str]:
    faults = tables.rows("SELECT DISTINCT fault FROM sheets WHERE fault NOT NULL ORDER BY branch")
    yield from (f"{fault} Its charges were not checked." for (fault,) in faults)
    for release, count in Counter(each.release for each in differences).items():
        if release != RELEASE:
            charges = "One charge was" if count == 1 else f"{count:,} charges were"
            yield f"{charges} made under the rules of release {release}, which have since changed."
