"""One question put to the shipwright, and the `Search` by which a rule system answers it."""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from typing import TypeVar

from keelbook.domain.amounts import Exact, plain, round_up
from keelbook.domain.errors import Command, Refusal
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Catalogue, Design, Level, instances
from keelbook.domain.parts.kinds import next_number
from keelbook.domain.rules import registry
from keelbook.domain.solver.demands import Aims, Amount, Demand, PartDemand, Pick, Span
from keelbook.domain.solver.trials import Trials
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.system import System

T = TypeVar("T")


def with_part(design: Design, part: str, value: object) -> Design:
    """The design with a part set, or with it out if `value` is `None`."""
    others = {key: held for key, held in design.items() if key != part}
    return others if value is None else {**others, part: str(value)}


def without(design: Design, parts: Iterable[str]) -> Design:
    gone = set(parts)
    return {key: value for key, value in design.items() if key not in gone}


def frontier(
    options: Iterable[T],
    burdens: Callable[[T], Sequence[Exact]],
    works: Callable[[T], bool] = lambda _: True,
) -> list[T]:
    """The working options that no other beats or equals on every burden, such as price and size."""
    best: dict[T, Sequence[Exact]] = {}
    weighed = [(tuple(burdens(option)), option) for option in options]
    for own, option in sorted(weighed, key=lambda pair: pair[0]):
        beaten = (all(a <= b for a, b in zip(rival, own, strict=True)) for rival in best.values())
        if not any(beaten) and works(option):
            best[option] = own
    return list(best)


@dataclass
class Brief:
    trials: Trials
    demands: Sequence[Demand]
    cap: int | None = None
    """The most to spend. The solver lowers it as it finds answers, which prunes the search."""
    removable: frozenset[str] = frozenset()
    bare: bool = False
    """Legal is enough, however little of the ship would work."""

    def demanding(self, name: str, least: Exact) -> "Brief":
        more = Amount(f"{name}={plain(least)}", name, Span(least))
        return replace(self, demands=(*self.demands, more))

    def names(self, name: str) -> bool:
        return any(demand.name == name for demand in self.demands)

    def asked(self, name: str) -> Span:
        """What the demands alone allow."""
        span = Span()
        for demand in self.demands:
            if isinstance(demand, Amount) and demand.name == name:
                span &= demand.span
        return span

    def span(self, name: str) -> Span:
        """What the demands allow, and no less than the ship must keep."""
        return self.asked(name) & Span(self._floors.get(name))

    @cached_property
    def base(self) -> Design:
        """What every answer starts from: the parts that must stay, and those demanded outright."""
        return self._outfitted(self.trials.vessel.catalogue)

    def base_on(self, hull: Design) -> Design:
        """The same on one hull, for a system whose standard parts depend on the hull."""
        picks = any(isinstance(demand, Pick) for demand in self.demands)
        design = self._outfitted(self.trials.catalogue(hull)) if picks else self.base
        listed = self.trials.vessel.catalogue
        return {**{k: v for k, v in design.items() if listed[k].role != "hull"}, **hull}

    def options(
        self,
        name: str,
        fresh: Iterable[str | None],
        suits: Callable[[str | None], bool] = lambda _: True,
    ) -> list[str | None]:
        """What a choice may be: as demanded, else as it is aboard, or else one of `fresh`."""
        trials, part = self.trials, self.trials.vessel.catalogue[name]
        aboard = trials.aboard.get(name, part.base_value)
        picked = [d.option for d in self.demands if isinstance(d, Pick) and d.name == name]
        if self.is_settled(name):
            found = [aboard]
        elif picked:
            found = picked[-1:]
        else:
            found = [aboard, *fresh] if name in trials.aboard else list(fresh)
        return [option for option in dict.fromkeys(found) if suits(option)]

    def trying(
        self,
        design: Design,
        name: str,
        fresh: Iterable[str | None],
        suits: Callable[[str | None], bool] = lambda _: True,
    ) -> Iterator[Design]:
        """The design with each of a choice's `options` in turn."""
        default = self.trials.vessel.catalogue[name].base_value
        for option in self.options(name, fresh, suits):
            yield with_part(design, name, None if option == default else option)

    def is_settled(self, name: str) -> bool:
        """A ship keeps its hull, unless it is still at the yard and another is demanded."""
        trials = self.trials
        if trials.is_new or not trials.vessel.catalogue[name].fixed:
            return False
        aliases = trials.vessel.catalogue[name].aliases
        return trials.in_service or not any(map(self.names, (name, *aliases)))

    def may_lack(self, part: str, stat: str) -> bool:
        """Whether an answer could do without the part that gives a stat."""
        span = self.span(stat)
        return 0 in span and (part not in self.base or span.high is not None)

    def tolerance(self, need: str) -> Exact | None:
        """How far short of a need an answer may fall, or `None` for any distance."""
        if self.bare:
            return None
        trials = self.trials
        unfinished = trials.is_new or trials.faults(trials.vessel)
        if unfinished or self.asked(need).least:
            return 0
        return trials.shortfalls(trials.aboard).get(need, 0)

    def lacking(self, design: Design, need: str) -> Exact:
        """How much of a need must still be met."""
        allowed = self.tolerance(need)
        return 0 if allowed is None else max(self.trials.shortfalls(design)[need] - allowed, 0)

    def affords(self, design: Design) -> bool:
        return self.cap is None or self.trials.cost(design) <= self.cap

    def may_afford(self, unfinished: Design) -> bool:
        """Whether any design that completes this one could be within the cap."""
        trials = self.trials
        if trials.in_service and trials.pack.common.retrofit.terms == "graded":
            # These terms charge for taking a part out, so an undecided one is cheapest left aboard.
            return self.affords({**trials.aboard, **unfinished})
        return self.affords(unfinished)

    def accepts(self, design: Design) -> bool:
        trials = self.trials
        # Pricing a retrofit takes many assessments, so it comes after the checks that take one.
        return (
            self._passes(trials.drawn(design))
            and not any(self.lacking(design, need) for need in trials.shortfalls(design))
            and self.affords(design)
            and self._passes(trials.finished(design))
        )

    def is_met(self, demand: Demand, vessel: Vessel) -> bool:
        design, name = vessel.ship.design, demand.name
        if isinstance(demand, Amount):
            return self.trials.measure(vessel, name) in demand.span
        if isinstance(demand, Pick):
            held = design.get(name) or self.trials.catalogue(design)[name].base_value
            return held == demand.option
        return sum(map(demand.is_met_by, instances(design, name).values())) >= demand.count

    def _passes(self, vessel: Vessel) -> bool:
        trials, design = self.trials, vessel.ship.design
        return (
            not trials.faults(vessel)
            and all(self.is_met(demand, vessel) for demand in self.demands)
            and all(trials.measure(vessel, name) >= low for name, low in self._floors.items())
            and self._with_items(design) == design
        )

    @cached_property
    def _floors(self) -> dict[str, Exact]:
        """Each kept stat as it is now, or as low as a demand or an allowed removal takes it."""
        trials, floors = self.trials, {}
        if trials.is_new:
            return {}
        listed = trials.vessel.catalogue
        hull = {key: value for key, value in trials.aboard.items() if listed[key].role == "hull"}
        parts = {key: value for key, value in self.base.items() if listed[key].role != "hull"}
        for name in trials.aims.kept:
            floor = min(trials.stat(each, name) for each in (trials.aboard, {**parts, **hull}))
            high = self.asked(name).high
            if high is None or floor <= high:
                floors[name] = floor
            elif isinstance(listed.get(name), Level):
                floors[name] = math.floor(high)
        return floors

    def _outfitted(self, catalogue: Catalogue) -> Design:
        design = without(self.trials.aboard, self.removable)
        for demand in self.demands:
            if isinstance(demand, Amount) and demand.name in self.trials.aims.stats:
                continue
            part = catalogue[demand.name]
            if self.is_settled(part.name):
                continue
            if isinstance(demand, Pick):
                value = demand.option
            elif isinstance(part, Level) and not part.required:
                level = self.asked(part.name).nearest(Fraction(design.get(part.name, part.base)))
                step = Fraction(1, 10**part.decimals)
                value = plain(min(max(round_up(level, step), part.lowest), part.maximum))
            else:
                continue
            design = with_part(design, part.name, None if value == part.base_value else value)
        return self._with_items(design)

    def _with_items(self, design: Design) -> Design:
        """Add the numbered parts that are demanded and not yet aboard."""
        result, claimed = dict(design), set[str]()
        items = [demand for demand in self.demands if isinstance(demand, PartDemand)]
        # The most particular demand chooses first.
        for item in sorted(items, key=lambda item: -len(item.value)):
            known = instances(result, item.name) | instances(self.trials.aboard, item.name)
            keys = [key for key in known if key not in claimed and item.is_met_by(known[key])]
            keys.sort(key=lambda key: key not in result)
            first = next_number(known, item.name)
            keys += [f"{item.name}#{first + index}" for index in range(item.count)]
            for key in keys[: item.count]:
                result[key] = known.get(key, item.value)
                claimed.add(key)
        return result


Step = Callable[[Brief, Design], Iterable[Design]]
"""One decision: the ways to take an unfinished design further."""


class Search(Aims):
    """A system that can be solved for has a module `search` beside it, with one as `SEARCH`."""

    @abstractmethod
    def designs(self, brief: Brief) -> Iterable[Design]:
        """Designs among which is a cheapest that the brief accepts, if it accepts any."""

    def under(self, pack: Pack) -> "Search":
        """The search with the aims of one pack, for a system whose packs name the stats."""
        return self


def search_of(system: System) -> Search:
    if not _has_search(system):
        built_in = map(registry.get_system, registry.SYSTEM_NAMES)
        able = ", ".join(each.name for each in built_in if _has_search(each))
        raise Refusal(
            f"The shipwright cannot search {system.name} designs, only {able}.",
            "Try parts with ",
            Command("fit"),
            " on a branch, and compare with ",
            Command("diff"),
            ".",
        )
    search: Search = import_module(f"{_package(system)}.search").SEARCH
    return search


def _package(system: System) -> str | None:
    return import_module(type(system).__module__).__package__


def _has_search(system: System) -> bool:
    package = _package(system)
    return bool(package and find_spec(f"{package}.search"))


def explore(
    brief: Brief, design: Design, steps: Sequence[Step], promising: Callable[[Design], bool]
) -> Iterator[Design]:
    """Try every choice at each step, and prune each design that is not `promising`."""
    if not steps:
        yield design
    elif promising(design):
        for further in steps[0](brief, design):
            yield from explore(brief, further, steps[1:], promising)
