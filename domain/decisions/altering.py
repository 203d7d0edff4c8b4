"""The one place that decides between fitting and retrofitting."""

from typing import Literal

from keelbook.domain.decisions import building, legality, refitting
from keelbook.domain.decisions.building import Terms
from keelbook.domain.decisions.supplying import Job
from keelbook.domain.errors import Command, Option, Refusal
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.service import BranchMerged, Refit, RetrofitApplied
from keelbook.domain.state.vessel import Vessel

Way = Literal["drawing", "planning", "retrofitting"]
"""At the yard nothing is paid or refused. On a branch, work is priced and may be illegal."""


def way(vessel: Vessel, to: str = "alter") -> Way:
    vessel.must_be("yard", "in service", "retired", to=to)
    if vessel.ship.status == "yard":
        return "drawing"
    return "planning" if vessel.on_branch else "retrofitting"


def alter(
    vessel: Vessel, job: Job, terms: Terms, order: Refit | None = None, *, strict: bool = False
) -> list[ShipEvent]:
    """`order` is the blank event that is to record it. `strict` holds a plan to the rules too."""
    order = (order or RetrofitApplied()).replace(**vars(job))
    chosen = way(vessel)
    if chosen == "drawing":
        return _drawn(vessel, order, terms)
    if not job.changes and not isinstance(order, BranchMerged):
        return []
    event = refitting.priced(vessel, order, terms)
    if chosen == "planning" and not (strict or terms.waive):
        return [event]
    after = vessel.after(event)
    return [*legality.waivers(vessel.assessment.violations, after, terms.waive), event]


def _drawn(vessel: Vessel, order: Refit, terms: Terms) -> list[ShipEvent]:
    if isinstance(order, RetrofitApplied) and order.sold_for is not None:
        raise Refusal(
            "At the yard nothing is bought yet, or sold.", "Leave out ", Option("price"), "."
        )
    if terms.price is not None:
        raise Refusal(
            "At the yard nothing is paid yet.", "Give the price to ", Command("commission"), "."
        )
    if isinstance(order, BranchMerged):
        return [order.replace(at_yard=True, supplied=())]
    return building.yard_work(vessel, order.changes)
