"""Answering a brief: the best design, or else the fewest demands that cannot hold together."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from keelbook.domain import limits
from keelbook.domain.amounts import Exact, as_decimal, credits
from keelbook.domain.errors import Command, Option, Refusal, Remedy
from keelbook.domain.parts import Change, Design, Level
from keelbook.domain.solver import reading
from keelbook.domain.solver.brief import Brief, search_of, with_part
from keelbook.domain.solver.demands import Amount, Demand
from keelbook.domain.solver.trials import Trials
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.formatting import spoken

_UNITS = (Fraction(1), Fraction(1, 100), Fraction(1, 10**limits.DECIMAL_PLACES))


def any_answer(brief: Brief) -> Design | None:
    trials = brief.trials
    if not trials.is_new and brief.accepts(trials.aboard):
        return trials.aboard
    return next(filter(brief.accepts, search_of(trials.vessel.system).designs(brief)), None)


def cheapest(brief: Brief) -> Design | None:
    """The cheapest answer. A ship that already meets the brief is left as it is."""
    trials = brief.trials
    if not trials.is_new and brief.accepts(trials.aboard):
        return trials.aboard
    best = _least_costly(brief)
    if best is None or trials.is_new:
        return best
    if not brief.removable:
        return _with_least_change(*_keeping_stats(brief, best))
    # Leave to take parts out is used only if it saves credits, or there is no other way.
    cap = trials.cost(best) if trials.in_service else brief.cap
    intact = cheapest(replace(brief, removable=frozenset(), cap=cap))
    return intact or _with_least_change(brief, best)


def most(brief: Brief, name: str) -> Exact | None:
    """The most of a stat or counted part that any answer has."""
    reached = _reach(brief, name)
    if reached is None:
        return None
    for unit in _UNITS:
        # Double the stride until it overshoots, then halve the gap.
        stride, beyond = 1, math.floor(limits.QUANTITY / unit) + 1
        overshot = False
        while (within := math.floor(reached / unit)) + 1 < beyond:
            target = (within + beyond) // 2 if overshot else min(within + stride, beyond - 1)
            found = _reach(brief.demanding(name, target * unit), name)
            if found is None:
                beyond, overshot = target, True
            else:
                reached, stride = found, stride * 4
    return reached


def _reach(brief: Brief, name: str) -> Exact | None:
    design, trials = any_answer(brief), brief.trials
    return None if design is None else trials.measure(trials.finished(design), name)


def _least_costly(brief: Brief) -> Design | None:
    """Of equally cheap designs, the one with fewest changes, and then the first proposed."""
    brief, trials = replace(brief), brief.trials
    best: Design | None = None

    def rank(design: Design) -> tuple[int, int]:
        return trials.cost(design), len(trials.changes(design))

    for design in search_of(trials.vessel.system).designs(brief):
        if brief.accepts(design) and (best is None or rank(design) < rank(best)):
            best, brief.cap = design, trials.cost(design)
    return best


def _keeping_stats(brief: Brief, best: Design) -> tuple[Brief, Design]:
    """Add to the brief each stat that can stay as high as it is at no further cost."""
    trials = brief.trials
    for name in trials.aims.kept_if_free:
        if brief.names(name):
            continue
        holding = brief.demanding(name, trials.stat(trials.aboard, name))
        if holding.accepts(best):
            brief = holding
        elif found := _least_costly(replace(holding, cap=trials.cost(best))):
            brief, best = holding, found
    return brief, best


def _with_least_change(brief: Brief, design: Design) -> Design:
    """Put back whatever need not have changed, though the yard would refund it."""
    trials = brief.trials
    if trials.in_service:
        brief = replace(brief, cap=trials.cost(design))
    while True:
        before = design
        for change in trials.changes(design):
            design = _put_back(brief, design, change)
        if design == before:
            return design


def _put_back(brief: Brief, design: Design, change: Change) -> Design:
    part, whole = brief.trials.vessel.catalogue[change.part], change.before
    if part.role == "hull":
        return design
    if brief.accepts(restored := with_part(design, change.part, whole)):
        return restored
    if not isinstance(part, Level) or whole is None:
        return design
    counts = range(math.floor(Fraction(change.now or 0)) + 1, math.ceil(Fraction(whole)))
    fitting = bisect_left(
        counts, True, key=lambda count: not brief.accepts(with_part(design, change.part, count))
    )
    return with_part(design, change.part, counts[fitting - 1]) if fitting else design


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
    terms = [demand for demand in brief.demands if _is_allowance(brief, demand)]
    if any_answer(replace(brief, demands=terms, cap=None)) is None:
        terms = []
    core = _irreducible(brief, terms)
    culprits = [demand for demand in core.demands if demand not in terms]
    conflicts = [Conflict(demand.text, _attainable(core, demand)) for demand in culprits]
    lines = [
        _describe(conflict, alone=len(culprits) == 1 and core.cap is None) for conflict in conflicts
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


def _is_allowance(brief: Brief, demand: Demand) -> bool:
    """Whether a demand only loosens the question, as a discount does, and so cannot conflict."""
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


def _describe(conflict: Conflict, *, alone: bool) -> str:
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


@dataclass(frozen=True)
class Question:
    demands: Sequence[str]
    maximise: str | None = None
    budget: int | None = None
    allow_remove: Sequence[str] = ()
    bare: bool = False


@dataclass(frozen=True)
class Solved:
    brief: Brief
    design: Design
    maximised: str | None


def answer(vessel: Vessel, question: Question) -> Solved:
    """Solve for a ship, or for a new design if nothing is aboard. Raises `NoSolution`."""
    trials = Trials(vessel, search_of(vessel.system).under(vessel.pack))
    brief = aimed = Brief(
        trials,
        reading.read_demands(trials, question.demands),
        question.budget,
        reading.read_removable(trials, question.allow_remove),
        question.bare,
    )
    aim = None if question.maximise is None else reading.read_aim(trials, question.maximise)
    if aim and (best := most(brief, aim)) is not None:
        aimed = brief.demanding(aim, best)
    if (design := cheapest(aimed)) is None:
        raise explain(brief)
    return Solved(aimed, design, aim)
