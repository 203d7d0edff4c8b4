"""The cheapest answer to a brief, and the one with most of a stat."""

import math
from bisect import bisect_left
from dataclasses import replace
from fractions import Fraction

from keelbook.domain import limits
from keelbook.domain.amounts import Exact
from keelbook.domain.parts import Change, Design, Level
from keelbook.domain.solver.brief import Brief
from keelbook.domain.solver.designs import with_part
from keelbook.domain.solver.search import search_of

_UNITS = (Fraction(1), Fraction(1, 100), Fraction(1, 10**limits.DECIMAL_PLACES))


def any_answer(brief: Brief) -> Design | None:
    trials = brief.trials
    if not trials.is_new and brief.accepts(trials.aboard):
        return trials.aboard
    return next(filter(brief.accepts, search_of(trials.vessel.system).designs(brief)), None)


def cheapest(brief: Brief) -> Design | None:
    """A ship that already meets the brief is left as it is."""
    trials = brief.trials
    if not trials.is_new and brief.accepts(trials.aboard):
        return trials.aboard
    best = _least_costly(brief)
    if best is None or trials.is_new:
        return best
    if not brief.removable:
        return _with_least_change(*_holding_up(brief, best))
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


def _holding_up(brief: Brief, best: Design) -> tuple[Brief, Design]:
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
