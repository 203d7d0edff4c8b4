"""The shipwright's search: for each hull, the number of every part, as an integer programme."""

import math
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction

from keelbook.domain.amounts import Exact
from keelbook.domain.assessment import Assessment
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Design
from keelbook.domain.solver.brief import Brief, Search, with_part, without
from keelbook.domain.solver.demands import Span
from keelbook.domain.solver.programme import Programme, Sum, added, times
from keelbook.domain.systems.freeform.catalogue import Fitting, built_in, retrofit_factor
from keelbook.domain.systems.freeform.figures import HULL, Game, budget_names, stat_names

_MOST = 10_000
"""Of one part, unless more are aboard or demanded."""


class GameSearch(Search):
    kept = ()

    def __init__(self, stats: tuple[str, ...] = ()) -> None:
        # A part may buy one stat with another, so no stat is held at any price.
        self.stats = self.headline = self.kept_if_free = stats

    def under(self, pack: Pack) -> Search:
        return GameSearch(tuple(stat_names(pack.read(Game))))

    def designs(self, brief: Brief) -> Iterator[Design]:
        for hull in brief.options(HULL, brief.trials.pack.read(Game).hulls):
            if hull and (design := _HullProgramme(brief, hull).cheapest()):
                yield design

    def shortfalls(self, pack: Pack, design: Design, of: Assessment) -> Mapping[str, Exact]:
        return {}


class _HullProgramme:
    """The game's limits and the brief's on one hull, as sums over whole numbers."""

    def __init__(self, brief: Brief, hull: str) -> None:
        self.brief, self.trials, self.programme = brief, brief.trials, Programme()
        self.game = game = self.trials.pack.read(Game)
        self.budgets = budget_names(game)
        space = next(iter(self.budgets), None)
        self.parts = [Fitting(game, name, game.hulls[hull], space) for name in game.parts]
        standing = self.trials.vessel.assessment.violations if self.trials.in_service else ()
        self.excused = {(each.rule, each.subject): each.excess for each in standing}
        self.ranges = {part.name: self._range(part) for part in self.parts}
        self.counts = {name: self.programme.variable(*ends) for name, ends in self.ranges.items()}
        # The hull and any custom parts are as the brief has them.
        self.given = {**without(brief.base, game.parts), HULL: hull}
        self.bare = self.trials.assess(self.given)

    def cheapest(self) -> Design | None:
        # A game with no parts still needs something for the solver to decide.
        self.programme.variable(0, 0)
        self._keep_the_budgets()
        self._keep_company()
        self._meet_the_demands()
        values = self.programme.minimise(*self._objectives())
        if values is None:
            return None
        return self.given | {name: str(values[v]) for name, v in self.counts.items() if values[v]}

    def _range(self, part: Fitting) -> tuple[int, int]:
        name, most = part.name, part.row.most
        span = Span(int(self.brief.base.get(name, 0)))
        if name not in self.trials.aims.stats:
            span &= self.brief.asked(name)
        if most is not None:
            span &= Span(None, most + self.excused.get(("too_many", name), 0))
        if part.needs_a_larger_hull:
            span &= Span(None, self.excused.get(("hull_too_small", name), 0))
        low = math.ceil(span.least)
        return low, max(low, _MOST) if span.high is None else math.floor(span.high)

    def _total(self, of: Callable[[Fitting], Mapping[str, Fraction]], name: str) -> Sum:
        return {self.counts[part.name]: of(part).get(name, 0) for part in self.parts}

    def _keep_the_budgets(self) -> None:
        late = {part: self._retrofitted(part.name) for part in self.parts}
        for budget in self.budgets:
            surcharge = retrofit_factor(self.game, budget) - 1
            terms = added(
                self._total(lambda part: part.uses, budget),
                times(self._total(lambda part: part.raises, budget), -1),
                *(
                    times(units, part.uses.get(budget, 0) * surcharge)
                    for part, units in late.items()
                ),
            )
            bare = self.bare.budgets.get(budget)
            room = bare.limit - bare.used if bare else 0
            self.programme.require(terms, high=room + self.trials.leeway(f"{budget}_exceeded"))

    def _retrofitted(self, name: str) -> Sum:
        """The units beyond those that the ship was built with."""
        programme, count = self.programme, self.counts[name]
        original = built_in(self.trials.pack, self.trials.vessel.ship.standing, name)
        most = self.ranges[name][1]
        if not original:
            return {} if original is None else {count: 1}
        late, any_late = programme.variable(0, most), programme.variable(0, 1)
        programme.require({count: 1, late: -1}, high=original)
        programme.require({count: 1, late: -1, any_late: -original}, low=0)
        programme.require({late: 1, any_late: -most}, high=0)
        return {late: 1}

    def _keep_company(self) -> None:
        require = self.programme.require
        for part in (part for part in self.parts if part.needs or part.excludes):
            aboard = self.programme.variable(0, 1)
            require({self.counts[part.name]: 1, aboard: -self.ranges[part.name][1]}, high=0)
            for other in part.needs:
                if ("part_needed", f"{part.name}:{other}") not in self.excused:
                    require({self.counts[other]: 1, aboard: -1}, low=0)
            for other in part.excludes:
                if ("part_excluded", ":".join(sorted((part.name, other)))) not in self.excused:
                    most = self.ranges[other][1]
                    require({self.counts[other]: 1, aboard: most}, high=most)

    def _meet_the_demands(self) -> None:
        for name in self.trials.aims.stats:
            span, start = self.brief.span(name), self.trials.stat(self.given, name)
            low, high = (None if end is None else end - start for end in (span.low, span.high))
            self.programme.require(self._total(lambda part: part.stats, name), low, high)

    def _objectives(self) -> tuple[Sum, Sum]:
        """The cost, and then the fewest parts in or out."""
        programme, trials = self.programme, self.trials
        cost: dict[int, Exact] = {}
        upheaval: dict[int, Exact] = {}
        for part in self.parts:
            name, aboard = part.name, int(trials.aboard.get(part.name, 0))
            low, high = self.ranges[name]
            bought, gone = programme.variable(0, high), programme.variable(0, max(aboard - low, 0))
            programme.require({self.counts[name]: 1, bought: -1, gone: 1}, aboard, aboard)
            upheaval |= {bought: 1, gone: 1}
            if not trials.in_service:
                cost[self.counts[name]] = part.cost
                continue
            # The ship's own refit terms say what one more, or one fewer, comes to.
            cost[bought] = trials.cost(with_part(trials.aboard, name, aboard + 1))
            if aboard > low:
                cost[gone] = trials.cost(with_part(trials.aboard, name, aboard - 1 or None))
        return cost, upheaval


SEARCH = GameSearch()
