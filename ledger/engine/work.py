"""Running one command on a branch: load the ship, write the events and report the outcome."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from keelbook.domain.decisions.ownership import along_with
from keelbook.domain.errors import Command, Option, Refusal
from keelbook.domain.events.base import Event, NamesCreditors, Owned, ShipEvent
from keelbook.domain.events.book import PackStored
from keelbook.domain.events.service import (
    OwnershipTransferred,
    ShipLost,
)
from keelbook.domain.events.yard import RuleWaived
from keelbook.domain.packs.pack import Pack
from keelbook.domain.parts.extras import CraftRef
from keelbook.domain.rules.planning import FindCraft
from keelbook.domain.rules.templates import as_craft, built_in_craft
from keelbook.domain.state.timeline import BOOK, Branch, Moment
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.system import System
from keelbook.domain.values.dates import day_number
from keelbook.ledger.engine import cautions
from keelbook.ledger.engine.outcome import BookOutcome, Outcome, logged, outcome
from keelbook.ledger.engine.remarks import remarked
from keelbook.ledger.engine.stamps import Stamped, stamp_for, too_early
from keelbook.ledger.engine.writer import Stamp, Writer
from keelbook.projections.reports.sheets import sheet_of


@dataclass(frozen=True)
class Work:
    """A command in progress: its branch, its stamp, and the ship as it was on that day."""

    writer: Writer
    branch: Branch
    stamp: Stamp
    vessel: Vessel
    backdated: bool

    def only_on_main(self, what: str) -> None:
        if not self.branch.is_main:
            raise Refusal(
                f"{what} on main only.", f"Use {self.branch.ship_name}, without the branch."
            )


def open_branch(writer: Writer, ref: str) -> Branch:
    branch = writer.tables.branch(ref)
    if branch.closed:
        raise Refusal(f"{branch.ref} is closed.", Command("reopen_branch"), " opens it again.")
    return branch


def begin_work(writer: Writer, ref: str, stamped: Stamped) -> Work:
    branch = open_branch(writer, ref)
    # A ship that cannot be assessed says so by name, before anything else is tried on it.
    if (stored := writer.tables.sheet(branch.id)) and stored.fault:
        sheet_of(writer.tables, branch)
    signed = stamped.copy()
    backdate = signed.pop("backdate", False)
    latest = ship = writer.history.ship(branch)
    stamp = stamp_for(writer, **signed)  # type: ignore[misc]
    if signed.get("date") is None:
        # A plan may run ahead of the campaign.
        stamp = replace(stamp, date=max(stamp.date, latest.date, key=day_number))
    backdated = day_number(stamp.date) < day_number(latest.date)
    if backdated and not backdate:
        raise too_early(stamp, branch, latest.date)
    if backdated:
        ship = writer.history.ship(branch, Moment(date=stamp.date))
    later = (key for key, event in latest.changed_by.items() if ship.changed_by.get(key) != event)
    vessel = writer.history.with_rules(ship)
    finder = craft_finder(writer, vessel.system, vessel.pack)
    vessel = replace(vessel, find_craft=finder, on_branch=not branch.is_main)
    if backdated:
        vessel = replace(vessel, reserved=frozenset(later), lasting=latest.things)
    return Work(writer, branch, stamp, vessel, backdated)


def craft_finder(writer: Writer, system: System, pack: Pack) -> FindCraft:
    def find(name: str) -> CraftRef:
        ship = writer.tables.ship_id(name)
        vessel = ship and writer.history.vessel(writer.tables.branch_by_id(ship))
        if vessel and vessel.system is system:
            own = vessel.ship
            craft = as_craft(system, own.name, vessel.assessment, writer.tables.position)
            if own.delivered is None:
                return craft
            vessel.must_be("in service", "retired", to="carry")
            return replace(craft, ship=own.id, owner=own.owner)
        return built_in_craft(system, pack, name)

    return find


def store_pack(writer: Writer, pack: Pack, stamp: Stamp) -> None:
    if not writer.tables.pack(pack.hash):
        event = PackStored(hash=pack.hash, system=pack.system, text=pack.text)
        writer.record([event], replace(stamp, note="", secret=False))


def act(work: Work, decide: Callable[[Work], Sequence[ShipEvent]], quote: bool = False) -> Outcome:
    events = decide(work)
    if not work.stamp.note and any(isinstance(event, RuleWaived) for event in events):
        raise Refusal(
            "A waiver goes on the record with its reason.", "Add ", Option("note", "WHY"), "."
        )
    events = [_with_those_concerned(work, event) for event in events]
    if work.branch.is_main and work.vessel.ship.crafts:
        result = work.writer.as_one(lambda: _with_its_craft(work, events))
    else:
        result = enter(work.writer, work.branch, events, work.stamp)
    return remarked(result, work.vessel, events, quote)


def _with_those_concerned(work: Work, event: ShipEvent) -> ShipEvent:
    """Record the owner and creditors in the event, so that no correction can change who pays."""
    ship = work.vessel.ship
    if isinstance(event, Owned) and event.ship_owner is None:
        event = event.replace(ship_owner=ship.owner or "")
    if isinstance(event, NamesCreditors):
        names = [
            *event.creditors,
            *(hand.name for hand in ship.crew),
            *(n.lender for n in ship.loans),
        ]
        owners = (name for name in dict.fromkeys(names) if name and work.writer.tables.owners(name))
        event = event.replace(purses=tuple(owners))
    return event


def _with_its_craft(work: Work, events: Sequence[ShipEvent]) -> Outcome:
    """A ship that is sold or lost takes along the ships of the book that are aboard."""
    writer, stamp = work.writer, work.stamp
    result = enter(writer, work.branch, events, stamp)
    if not (events and isinstance(last := events[-1], OwnershipTransferred | ShipLost)):
        return result
    stamped = Stamped(date=stamp.date, note=stamp.note, author=stamp.author, backdate=True)
    for craft in writer.history.ship(work.branch, Moment(date=stamp.date)).crafts:
        name = writer.tables.branch_by_id(craft).ship_name
        own = act(begin_work(writer, name, stamped), lambda w: along_with(w.vessel, last))
        fate = "is lost" if isinstance(last, ShipLost) else "changes hands"
        result = result.remarking(f"{name} is aboard, and {fate} too.", *own.remarks)
    return result


def enter(writer: Writer, branch: Branch, events: Sequence[Event], stamp: Stamp) -> Outcome:
    """Write one command on a branch, and report it."""
    tables = writer.tables
    before = sheet_of(tables, branch)
    written = writer.record(events, stamp, branch) if events else []
    branch = tables.branch_by_id(branch.id)
    result = outcome(tables, branch, written, before, sheet_of(tables, branch))
    leaps = cautions.leaps(writer.tables, written, writer.today) if branch.is_main else ()
    return replace(result, warnings=(*result.warnings, *leaps)).remarking(*_kept(stamp))


def enter_own(writer: Writer, events: Sequence[Event], stamp: Stamp) -> BookOutcome:
    """Write one command in the book's own story, and report it."""
    written = writer.record(events, stamp, BOOK) if events else []
    leaps = tuple(cautions.leaps(writer.tables, written, writer.today))
    return BookOutcome(bool(written), logged(written, {}), remarks=_kept(stamp), warnings=leaps)


def _kept(stamp: Stamp) -> tuple[str, ...]:
    return ("This is secret: the players' view leaves it out.",) if stamp.secret else ()
