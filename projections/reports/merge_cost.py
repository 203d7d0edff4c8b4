"""What a plan would bring to a ship, and what it would cost to merge today."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from keelbook.domain.decisions import merging
from keelbook.domain.decisions.building import Terms
from keelbook.domain.decisions.intent import Intent
from keelbook.domain.decisions.legality import new_or_worse
from keelbook.domain.errors import Refusal
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.service import BranchMerged
from keelbook.domain.state.timeline import NOW, Branch, Moment
from keelbook.domain.state.vessel import Vessel
from keelbook.projections.redaction import for_players
from keelbook.projections.tables import stores
from keelbook.projections.tables.history import History


@dataclass(frozen=True)
class MergeCost:
    credits: int | None
    """At the yard, what it adds to the invoice. `None` if it cannot be merged as it stands."""
    points: int | None = None
    days: int = 0
    changes: int = 0
    """How many parts it would change."""
    obstacles: tuple[str, ...] = ()
    """Why it cannot be merged, or the rules that it would break."""
    conflicts: tuple[str, ...] = ()
    """The parts that both it and the ship have changed."""

    @property
    def is_done(self) -> bool:
        """The ship has all that the plan changes."""
        return self.credits is not None and not self.changes


def merge_base(history: History, source: Branch, target: Branch) -> tuple[Branch, Moment]:
    branches = {line.id: line for line in history.tables.branches(source.ship)}
    return merging.merge_base(source, branches, history.counted(target, BranchMerged))


def merge_events(
    history: History,
    vessel: Vessel,
    source: Branch,
    target: Branch,
    side: merging.Preference,
    terms: Terms,
) -> Sequence[ShipEvent]:
    """`vessel` is the target on the day of the merge."""
    tables = history.tables
    base = merge_base(history, source, target)
    was, now = (Intent(vessel.catalogue, history.story(*at)) for at in (base, (source, NOW)))
    name = source.name if source.ship == target.ship else source.ref
    order = BranchMerged(source=source.id, source_name=name, head=tables.position)
    fitted = {lot for _, lot in history.found_parts()}
    return merging.merge(
        vessel,
        order,
        was,
        now,
        side,
        terms,
        lambda item: stores.available(tables, item).things,
        fitted,
    )


def merge_cost(history: History, plan: Branch) -> MergeCost | None:
    """`None` for what is never merged: main itself, and a closed branch."""
    if plan.is_main or plan.closed:
        return None
    main = history.tables.branch_by_id(plan.ship)
    try:
        # Taken for a plan, main is priced even where the work would break a rule.
        vessel = replace(history.vessel(main), on_branch=True)
        events = merge_events(history, vessel, plan, main, None, Terms())
        if not events or not isinstance(merge := events[-1], BranchMerged):
            return MergeCost(0)
        place = {"number": history.tables.position + 1, "date": vessel.ship.date}
        after = vessel.after(merge.replace(**place))
        old, new = vessel.assessment, after.assessment
    except Refusal as error:
        told = for_players(error) if history.tables.for_players else error
        details = [each for each in told.details if isinstance(each, str)]
        why = " ".join([told.cause, "; ".join(details)]).strip()
        parts = cast(list[str], told.figures["parts"]) if "theirs" in told.figures else []
        return MergeCost(None, obstacles=(why,), conflicts=tuple(parts))
    broken = tuple(each.message for each in new_or_worse(old.violations, after))
    if merge.at_yard:
        points = None if old.points is None or new.points is None else new.points - old.points
        return MergeCost(new.price - old.price, points, 0, len(merge.changes), broken)
    return MergeCost(merge.credits, merge.points, merge.days, len(merge.changes), broken)
