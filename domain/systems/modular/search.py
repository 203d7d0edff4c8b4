"""The shipwright's search: the frame and the number of every module, as an integer programme."""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import ClassVar

from keelbook.domain.amounts import Exact
from keelbook.domain.assessment import Assessment
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Design
from keelbook.domain.solver.brief import Brief, Search, with_part, without
from keelbook.domain.solver.demands import Span, number
from keelbook.domain.solver.programme import Programme, Sum, added, times
from keelbook.domain.systems.modular.figures import (
    SHARED,
    FrameFigure,
    ModularFigures,
    ModuleFigure,
)
from keelbook.domain.systems.modular.layout import Layout
from keelbook.domain.worksheet import Worksheet

_MOST = 1_000
"""Of one module. Only one that fills no slot could come near it."""
_OF_THE_FRAME: tuple[FrameFigure, ...] = ("scale", "max_thrust")
_OF_MODULES: tuple[ModuleFigure, ...] = (
    "thrust",
    "staterooms",
    "bunks",
    "low_berths",
    "stored_power",
)
_REPLACEABLE: tuple[ModuleFigure, ...] = ("thrust", "jump", "generates", "takes_caches")
"""A retrofit may swap the drives and plants, and give up plain holds."""


class ModularSearch(Search):
    stats = (
        *("jump", "jumps", "cargo_tons", "hidden_cargo_tons"),
        *(*_OF_MODULES, *SHARED, *_OF_THE_FRAME),
    )
    aliases: ClassVar[Mapping[str, str]] = {"hull_points": "hull"}
    headline = (
        *("frame", "jump", "jumps", "thrust", "armour", "cargo_tons", "staterooms"),
        "power_state",
    )
    kept = ("jump", "thrust")

    def designs(self, brief: Brief) -> Iterator[Design]:
        if design := _ModuleProgramme(brief).cheapest():
            yield design

    def shortfalls(self, pack: Pack, design: Design, of: Assessment) -> Mapping[str, Exact]:
        stats, power = of.stats, of.budgets["power"]
        beds = number(stats, "staterooms") + number(stats, "bunks")
        return {
            "jump": int(stats.get("jumps") == 0),
            "power": max(power.used - power.limit, 0),
            "quarters": max(number(stats, "minimum_crew") - beds, 0),
        }


class _ModuleProgramme:
    """The system's limits and the brief's, as sums over whole numbers."""

    def __init__(self, brief: Brief) -> None:
        self.brief, self.trials, self.pack = brief, brief.trials, brief.trials.pack
        self.figures = self.pack.read(ModularFigures)
        self.programme = programme = Programme()
        self.rows = dict(self.figures.modules.items())
        self.counts = {name: programme.variable(*self._range(name)) for name in self.rows}
        frames = brief.options("frame", self.figures.frames)
        self.frames = {str(name): programme.variable(0, 1) for name in frames}
        programme.require(dict.fromkeys(self.frames.values(), 1), 1, 1)
        # Mounts, craft and the table's own parts are as the brief has them, and only take up room.
        self.given = without(brief.base, self.rows)
        self.mounted = self._layout(self.given)
        self.cut = self._caches_in_holds()

    def cheapest(self) -> Design | None:
        self._keep_the_rules()
        self._meet_the_demands()
        self._house_the_craft()
        self._jump()
        self._make_it_work()
        values = self.programme.minimise(*self._objectives())
        if values is None:
            return None
        frame = next(name for name, chosen in self.frames.items() if values[chosen])
        modules = {name: str(values[count]) for name, count in self.counts.items() if values[count]}
        return {**self.given, "frame": frame, **modules}

    def _layout(self, design: Design) -> Layout:
        return Layout(Worksheet(self.pack), {**design, "frame": next(iter(self.frames))})

    def _range(self, name: str) -> tuple[int, int]:
        span, row = self.brief.asked(name), self.rows[name]
        if not any(row[figure] for figure in _REPLACEABLE):
            span &= Span(int(self.brief.base.get(name, 0)))
        low = math.ceil(span.least)
        return low, math.floor(span.high) if span.high is not None else max(low, _MOST)

    def _modules(self, figure: ModuleFigure, having: ModuleFigure | None = None) -> Sum:
        return {
            self.counts[name]: row[figure]
            for name, row in self.rows.items()
            if not having or row[having]
        }

    def _frame(self, figure: FrameFigure) -> Sum:
        return {v: self.figures.frames[name][figure] for name, v in self.frames.items()}

    def _require(self, terms: Sum, span: Span, besides: Exact = 0) -> None:
        low, high = (None if end is None else end - besides for end in (span.low, span.high))
        self.programme.require(terms, low, high)

    def _caches_in_holds(self) -> dict[str, int]:
        """How many of each cache are cut from holds: all, or as many as there is room for."""
        programme, cut = self.programme, {}
        room = self._modules("cargo_tons", having="takes_caches")
        for name, row in self.rows.items():
            if row.fits_in_hold and (tons := row.cargo_tons):
                cut[name], full = programme.variable(0, _MOST), programme.variable(0, 1)
                room = added(room, {cut[name]: -tons})
                outside = {self.counts[name]: 1, cut[name]: -1}
                programme.require(room, low=0)
                programme.require(outside, low=0)
                programme.require({**outside, full: -_MOST}, high=0)
                programme.require_below(added(room, {full: tons * _MOST}), tons * (_MOST + 1))
        return cut

    def _cut(self, figure: ModuleFigure) -> Sum:
        return {cut: -self.rows[name][figure] for name, cut in self.cut.items()}

    def _slots_over(self) -> Sum:
        return added(self._modules("slots"), self._cut("slots"), times(self._frame("slots"), -1))

    def _keep_the_rules(self) -> None:
        leeway, mounted, require = self.trials.leeway, self.mounted, self.programme.require
        require(self._slots_over(), high=leeway("slots_exceeded") - mounted.slots())
        thrust = added(self._modules("thrust"), times(self._frame("max_thrust"), -1))
        require(thrust, high=leeway("thrust_exceeded"))
        armour = self.figures.limits.added_armour + leeway("armour_exceeded")
        require(self._modules("armour"), high=armour)
        require(self._modules("bridge"), low=1 - leeway("bridge_required"))
        streamlined = times(self._modules("streamlines"), -_MOST)
        scoops = added(self._modules("needs_streamlining"), streamlined)
        require(scoops, high=leeway("streamlining_required"))

    def _meet_the_demands(self) -> None:
        for rating in _OF_THE_FRAME:
            self._require(self._frame(rating), self.brief.span(rating))
        sums: dict[ModuleFigure, Sum] = {
            **{name: self._modules(name) for name in _OF_MODULES},
            **{name: added(self._frame(name), self._modules(name)) for name in SHARED},
            "cargo_tons": added(self._modules("cargo_tons"), self._cut("cargo_tons")),
        }
        for name, terms in sums.items():
            self._require(terms, self.brief.span(name), self.mounted.total(name))
        hidden = self._modules("cargo_tons", having="hidden")
        self._require(hidden, self.brief.span("hidden_cargo_tons"))
        # A plant may be swapped, but not thrown out to make room.
        generated = self._layout(self.brief.base).total("generates")
        self._require(self._modules("generates"), Span(generated), self.mounted.total("generates"))

    def _jump(self) -> None:
        """The best drive aboard sets the jump and its fuel, so one variable marks it."""
        programme, brief = self.programme, self.brief
        drives = [name for name, row in self.rows.items() if row.jump]
        best: dict[str, int] = {}
        for name in sorted(drives, key=lambda name: -self.rows[name].jump):
            best[name] = programme.variable(0, 1)
            programme.require({self.counts[name]: 1, best[name]: -1}, low=0)
            programme.require(
                {self.counts[name]: 1, **dict.fromkeys(best.values(), -_MOST)}, high=0
            )

        def of_the_best(figure: ModuleFigure) -> Sum:
            return {marked: self.rows[name][figure] for name, marked in best.items()}

        programme.require(dict.fromkeys(best.values(), 1), high=1)
        self._require(of_the_best("jump"), brief.span("jump"))
        burn, fuel, span = of_the_best("fuel_per_jump"), self._modules("fuel"), brief.span("jumps")
        thirsty = {marked: 1 for marked, each in burn.items() if each}
        jumps = max(math.ceil(span.least), int(brief.tolerance("jump") == 0))
        programme.require(added(fuel, times(burn, -min(jumps, _MOST**2))), low=0)
        programme.require(thirsty, low=min(span.least, Fraction(1)))
        if span.high is not None:
            too_many = times(burn, -math.floor(span.high) - 1)
            programme.require_below(added(fuel, too_many, times(thirsty, _MOST)), _MOST)

    def _make_it_work(self) -> None:
        require, mounted = self.programme.require, self.mounted
        if (short := self.brief.tolerance("power")) is not None:
            spare = added(self._modules("generates"), times(self._modules("power"), -1))
            require(spare, low=mounted.total("power") - mounted.total("generates") - short)
        if (short := self.brief.tolerance("quarters")) is not None:
            beds = self._modules("beds")
            require(beds, low=self.figures.crew.fewest - short)
            crew = added(self._frame("crew"), times(self._modules("crew_saved"), -1))
            require(added(beds, times(crew, -1)), low=-short)

    def _house_the_craft(self) -> None:
        """A bay is set aside for one Scale, and its places also take any smaller craft."""
        programme, sizes = self.programme, [craft.size for craft in self.mounted.craft.values()]
        if not sizes:
            return
        unused: dict[str, Sum] = {
            name: {self.counts[name]: 1} for name, row in self.rows.items() if row.craft_scale
        }
        places: dict[int, Exact] = {}
        for scale in sorted(set(sizes), reverse=True):
            for name in unused:
                set_aside = programme.variable(0, _MOST)
                places[set_aside] = self.rows[name].room_for(scale)
                unused[name] = {**unused[name], set_aside: -1}
            needed = sum(size >= scale for size in sizes)
            programme.require(places, low=needed - self.trials.leeway("craft_bays"))
        for bays in unused.values():
            programme.require(bays, low=0)

    def _objectives(self) -> tuple[Sum, Sum]:
        """The cost, and then the fewest modules in or out."""
        programme, in_service = self.programme, self.trials.in_service
        cost = {} if in_service else dict(self._frame("cost"))
        upheaval: dict[int, Exact] = {}
        for name, row in self.rows.items():
            count = bought = self.counts[name]
            if aboard := int(self.trials.aboard.get(name, 0)):
                bought, gone = programme.variable(0, _MOST), programme.variable(0, aboard)
                programme.require({count: 1, bought: -1, gone: 1}, aboard, aboard)
                # A drive that is outdone goes before a hold does.
                upheaval[gone] = row.slots * (2 if row.takes_caches else 1)
                cost |= self._taking_out(name, gone, bought) if in_service else {}
            upheaval[bought] = 1
            if in_service:
                cost[bought] = self._charge_for(name, aboard + 1)
            else:
                cost[count] = self.figures.price(row)
        return cost, upheaval

    def _charge_for(self, name: str, count: int) -> int:
        """What the refit terms charge to leave the ship with so many of one module."""
        return self.trials.cost(with_part(self.trials.aboard, name, count or None))

    def _taking_out(self, name: str, gone: int, bought: int) -> Sum:
        """A variable and a charge for each number that may go, since damaged ones fetch less."""
        programme, aboard = self.programme, int(self.trials.aboard[name])
        numbers = range(1, aboard - self._range(name)[0] + 1)
        going = {programme.variable(0, 1): number for number in numbers}
        any_go = dict.fromkeys(going, 1)
        programme.require({**going, gone: -1}, 0, 0)
        programme.require({**times(any_go, _MOST), bought: 1}, high=_MOST)
        charges = {each: self._charge_for(name, aboard - number) for each, number in going.items()}
        brief, row = self.brief, self.rows[name]
        offered = name in brief.removable or brief.names(name) or brief.names("cargo_tons")
        if row.takes_caches and not offered and any(charge < 0 for charge in charges.values()):
            # A hold is given up for its room, and never just for what the yard would pay.
            free = times(self._slots_over(), -1)
            spare = row.slots + self.mounted.slots() - self.trials.leeway("slots_exceeded")
            programme.require_below(added(free, times(any_go, _MOST)), _MOST + spare)
        return charges


SEARCH = ModularSearch()
