"""The shipwright's search: every Scale, tier and builder, each with the least that will do."""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import product
from typing import ClassVar

from keelbook.domain.amounts import Exact
from keelbook.domain.assessment import Assessment
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Design
from keelbook.domain.parts.kinds import LOST, unused_key
from keelbook.domain.solver.brief import Brief, Search, explore, with_part
from keelbook.domain.solver.demands import number
from keelbook.domain.systems.points.figures import PointsFigures
from keelbook.domain.systems.points.fittings import core_steps, unmounted_weapons
from keelbook.domain.systems.points.hull import DEFAULT_BUILDER, LIFTED_BY, STATS, TIERS, Hull
from keelbook.domain.systems.points.standards import barred_components, over_cap

_IN_BLOCKS = {"cargo": "cargo_tons", "berths": "berth_slots"}


class PointsSearch(Search):
    stats = (*STATS, *_IN_BLOCKS.values(), "open_slots", "ai_channels", "retrofit_points_left")
    aliases: ClassVar[Mapping[str, str]] = {
        alias: name for name, stat in STATS.items() for alias in stat.aliases
    }
    headline = (
        *("scale", "tier", "builder", "speed", "handling", "armour", "hull_points", "hardpoints"),
        "cargo_tons",
    )
    kept = (*STATS, "ai_channels")
    on_request = ("hot_berthing",)

    def designs(self, brief: Brief) -> Iterator[Design]:
        # Caps are quick to check, so they are tried both before and after room is bought.
        steps = (_stats, _mounts, _core, _within_caps, _room, _within_caps)
        for hull in _hulls(brief):
            yield from explore(brief, brief.base_on(hull), steps, lambda _: True)

    def shortfalls(self, pack: Pack, design: Design, of: Assessment) -> Mapping[str, Exact]:
        return {"power": max(-number(of.stats, "power_with_screen"), 0)}


def _hulls(brief: Brief) -> Iterator[Design]:
    figures, span = brief.trials.pack.read(PointsFigures), brief.span("scale")
    scales = brief.options("scale", figures.scales, lambda scale: int(scale or 0) in span)
    tiers, builders = brief.options("tier", TIERS), brief.options("builder", figures.builders)
    for tier, scale, builder in product(tiers, scales, builders):
        hull = with_part({"scale": str(scale)}, "tier", None if tier == TIERS[0] else tier)
        yield with_part(hull, "builder", None if builder == DEFAULT_BUILDER else builder)


def _hull(brief: Brief, design: Design) -> Hull:
    return Hull.of(brief.trials.pack, design, brief.trials.vessel.ship.standing.tier)


def _stats(brief: Brief, design: Design) -> Iterator[Design]:
    hull = _hull(brief, design)
    for name, stat in STATS.items():
        span, baseline = brief.span(name), hull.baseline(stat)
        value = math.ceil(span.nearest(baseline))
        if name in _IN_BLOCKS:
            block = hull.scale_row.cargo_block
            in_units = brief.span(_IN_BLOCKS[name])
            value = max(value, math.ceil(Fraction(in_units.least) / block))
        # A block that is begun is paid for, so have all of it.
        whole = value + (baseline - value) % hull.block(stat)
        if whole in span and str(value) != brief.trials.aboard.get(name):
            value = whole
        design = with_part(design, name, value if value > baseline else None)
    yield design


def _mounts(brief: Brief, design: Design) -> Iterator[Design]:
    for key in unmounted_weapons(_hull(brief, design)):
        mount = unused_key("mount", [*design, *brief.trials.aboard])
        design = with_part(design, mount, design[key].partition(":")[0])
    yield design


def _core(brief: Brief, design: Design) -> Iterator[Design]:
    """A core below the tier's own is a saving that the buyer must ask for."""
    hull, span = _hull(brief, design), brief.span("ai_channels")
    cores, standard = hull.figures.ai_cores, hull.tier_row.ai_core
    aboard = hull.grade("ai_core")
    if brief.names("ai_core") or (0 if aboard == LOST else cores[aboard].channels) in span:
        yield design
        return
    for grade, row in cores.items():
        fitted = with_part(design, "ai_core", None if grade == standard else grade)
        may_save = span.high is not None or core_steps(_hull(brief, fitted)) >= 0
        if row.channels in span and may_save:
            yield fitted


def _room(brief: Brief, design: Design) -> Iterator[Design]:
    """Buy the slots, berths, hardpoints and power that the parts call for."""
    trials, hull = brief.trials, _hull(brief, design)
    slots, spare = trials.assess(design).budgets["slots"], brief.span("open_slots").least
    block = hull.scale_row.cargo_block
    wanted = {
        "module_slots": (
            slots.used + spare - slots.limit if spare else trials.excess(design, "module_slots")
        ),
        "berths": Fraction(trials.excess(design, "berth_slots")) / block,
        "hardpoints": trials.excess(design, "mount_capacity"),
        "power_capacity": brief.lacking(design, "power"),
    }
    for name, more in wanted.items():
        if more > 0:
            design = with_part(design, name, hull.value(STATS[name]) + math.ceil(more))
    yield design


def _within_caps(brief: Brief, design: Design) -> Iterator[Design]:
    """The design, with one system above standard if it needs that."""
    over = _barred(brief, design)
    # A ship in service may be over a cap already.
    if not over or brief.trials.in_service:
        yield design
    if not over:
        return
    lifting = [system for system, parts in LIFTED_BY.items() if over.intersection(parts)]
    if "above_standard" in design:
        lifting = [design["above_standard"]]
    for lifted in brief.trying(design, "above_standard", lifting, lifting.__contains__):
        for graded in brief.trying(lifted, "above_standard_tier", (None, *TIERS[1:])):
            if not (still := _barred(brief, graded)) or brief.trials.in_service:
                yield graded
            if not still:
                break


def _barred(brief: Brief, design: Design) -> set[str]:
    hull = _hull(brief, design)
    return {*over_cap(hull), *barred_components(hull)}


SEARCH = PointsSearch()
