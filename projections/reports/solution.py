"""What the shipwright reports."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING

from keelbook.domain.assessment import Line
from keelbook.domain.parts import Catalogue, Design, part_name
from keelbook.domain.pricing import yard_change
from keelbook.projections.sheet import Breach, Difference, Figure, Fitted, Usage
from keelbook.projections.sheet_building import PartChange, build_sheet, shown

if TYPE_CHECKING:
    from keelbook.domain.solver.solver import Solved


@dataclass(frozen=True)
class Solution:
    system: str
    ship: str | None
    """`None` for a new design that was not laid down."""
    branch: str | None
    recorded: bool
    credits: int
    """What was minimised: a new design's price, a retrofit's charge, or the rise at the yard."""
    points: int | None
    """The points that it takes, where the system has them."""
    lines: tuple[Line, ...]
    """They sum to `credits`."""
    price: int
    legal: bool
    """False only for a ship in service that already broke a rule."""
    violations: tuple[Breach, ...]
    warnings: tuple[str, ...]
    findings: tuple[str, ...]
    """What an inspection would hold against it."""
    maximised: str | None
    headline: Mapping[str, Figure]
    """The stats that sum the ship up, and those demanded."""
    stats: Mapping[str, Figure]
    budgets: Mapping[str, Usage]
    design: Mapping[str, Figure]
    parts: tuple[Fitted, ...]
    orders: tuple[str, ...]
    """The settings with which `new` builds the whole design."""
    changes: tuple[PartChange, ...]
    stat_changes: tuple[Difference, ...]
    """For a ship of the book, each stat that the changes move."""
    house_figures: tuple[str, ...]


def solution(answer: "Solved") -> Solution:
    trials, design = answer.brief.trials, answer.design
    finished = trials.finished(design)
    sheet, assessment = build_sheet(finished), finished.assessment
    lines, points, house_figures = assessment.lines, assessment.points, sheet.house_figures
    before = sheet.stats if trials.is_new else build_sheet(trials.vessel).stats
    if trials.in_service:
        charge = trials.charge(design)
        lines, points = charge.lines, charge.points
        house_figures = tuple(dict.fromkeys([*house_figures, *charge.house_figures]))
    elif not trials.is_new:
        lines = (yard_change(trials.cost(design)),)
        points = points and points - (trials.vessel.assessment.points or 0)
    names = [*trials.aims.headline, *(demand.name for demand in answer.brief.demands)]
    headline = {name: sheet.stats[name] for name in names if name in sheet.stats}
    if answer.maximised:
        headline[answer.maximised] = shown(trials.measure(finished, answer.maximised))
    return Solution(
        system=sheet.system,
        ship=None,
        branch=None,
        recorded=False,
        credits=trials.cost(design),
        points=points,
        lines=lines,
        price=sheet.price,
        legal=sheet.legal,
        violations=sheet.violations,
        warnings=sheet.warnings,
        findings=assessment.findings,
        maximised=answer.maximised,
        headline=headline,
        stats=sheet.stats,
        budgets=sheet.budgets,
        design={fitted.part: fitted.value for fitted in sheet.parts},
        parts=sheet.parts,
        orders=tuple(_orders(finished.catalogue, design)),
        changes=tuple(map(PartChange.of, finished.catalogue.difference(trials.aboard, design))),
        stat_changes=tuple(
            Difference(name, before.get(name), sheet.stats.get(name))
            for name in {**before, **sheet.stats}
            if before.get(name) != sheet.stats.get(name)
        ),
        house_figures=house_figures,
    )


def _orders(catalogue: Catalogue, design: Design) -> list[str]:
    """The settings with which `new` builds a design."""
    typed = []
    runs = groupby(catalogue.ordered(design), key=lambda key: (part_name(key), design[key]))
    for (name, value), run in runs:
        times = len(list(run))
        typed.append(f"{name}={times}x{value}" if times > 1 else f"{name}={value}")
    return typed
