"""Why a brief has no answer: the fewest demands that cannot hold together."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from keelbook.domain.amounts import as_decimal, credits
from keelbook.domain.errors import Command, Option, Refusal, Remedy
from keelbook.domain.solver.brief import Brief
from keelbook.domain.solver.demands import Amount, Demand
from keelbook.domain.solver.solver import any_answer, cheapest, most
from keelbook.domain.values.formatting import spoken

BUDGET = "budget"


@dataclass(frozen=True)
class Conflict:
    demand: str
    """As it was typed, or `budget` for the spending cap."""
    attainable: int | Decimal | None
    """The most of it, or for the cap the least cost, at which the others can all be met."""


class NoSolution(Refusal):
    """No design meets the demands. Without any one of `conflicts`, the rest of them can be met."""

    def __init__(
        self,
        message: str,
        conflicts: Sequence[Conflict] = (),
        remedy: Remedy = (),
        details: Sequence[str] = (),
    ) -> None:
        self.conflicts = tuple(conflicts)
        super().__init__(message, *remedy, details=details, conflicts=self.conflicts)


def explain(brief: Brief) -> NoSolution:
    terms = [demand for demand in brief.demands if _eases(brief, demand)]
    if any_answer(replace(brief, demands=terms, cap=None)) is None:
        terms = []
    core = _irreducible(brief, terms)
    culprits = [demand for demand in core.demands if demand not in terms]
    conflicts = [Conflict(demand.text, _attainable(core, demand)) for demand in culprits]
    lines = [
        _told(conflict, alone=len(culprits) == 1 and core.cap is None) for conflict in conflicts
    ]
    if core.cap is not None:
        uncapped = cheapest(replace(core, cap=None))
        assert uncapped is not None, "the cap is in the set only if the rest can be met"
        cost = brief.trials.cost(uncapped)
        conflicts.append(Conflict(BUDGET, cost))
        lines.append(f"the budget of {credits(core.cap)} (the cheapest is {credits(cost)})")
    what = "design" if brief.trials.is_new else f"change to {brief.trials.vessel.ship.name}"
    opening = {
        0: f"The shipwright finds no legal {what}, whatever is demanded.",
        1: f"No legal {what} meets this demand:",
    }.get(len(lines), f"No legal {what} meets these demands together:")
    return NoSolution(opening, conflicts, _ways_out(core, culprits), lines)


def _eases(brief: Brief, demand: Demand) -> bool:
    """A discount, or leave to take parts out, is a term of the question and no part of a clash."""
    trials = brief.trials
    part = trials.vessel.catalogue.get(demand.name)
    if demand.name in trials.aims.on_request or (part and part.role == "record"):
        return True
    if trials.is_new or not isinstance(demand, Amount) or demand.span.high is None:
        return False
    return trials.measure(trials.vessel, demand.name) > demand.span.high


def _irreducible(brief: Brief, terms: Sequence[Demand]) -> Brief:
    """Drop each demand in turn, and leave it out if there is still no answer."""
    if brief.cap is not None and any_answer(uncapped := replace(brief, cap=None)) is None:
        brief = uncapped
    for demand in brief.demands:
        if demand not in terms and any_answer(fewer := _dropping(brief, demand)) is None:
            brief = fewer
    return brief


def _dropping(brief: Brief, demand: Demand) -> Brief:
    return replace(brief, demands=[other for other in brief.demands if other is not demand])


def _attainable(core: Brief, demand: Demand) -> int | Decimal | None:
    if not isinstance(demand, Amount) or demand.span.low is None or demand.span.high is not None:
        return None
    best = most(_dropping(core, demand), demand.name)
    return None if best is None else as_decimal(best)


def _told(conflict: Conflict, *, alone: bool) -> str:
    if conflict.attainable is None:
        return conflict.demand
    best = "the most" if alone else "with the rest, the most"
    return f"{conflict.demand} ({best} is {conflict.attainable:,})"


def _ways_out(core: Brief, culprits: Sequence[Demand]) -> Remedy:
    trials = core.trials
    parts = (trials.vessel.catalogue.get(demand.name) for demand in culprits)
    if trials.in_service and (fixed := [part.name for part in parts if part and part.fixed]):
        return [
            f"{spoken(fixed[0])} is settled at the yard. Solve for a new design with ",
            Option("system"),
            ".",
        ]
    ways: list[str | Option | Command] = (
        ["Ease or drop a demand."] if culprits or core.cap is not None else []
    )
    if not trials.is_new:
        ways += ["\nThe ship keeps its hull, parts and stats. ", Option("allow_remove", "PART")]
        ways += [" lets one go."]
    if not core.bare and any_answer(replace(core, bare=True)) is not None:
        ways += ["\n", Option("bare", True)]
        ways += [" allows a ship that is legal but short of fuel, power or quarters."]
    return ways
