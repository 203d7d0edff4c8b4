"""The yard's price of one change to a ship in service, before the retrofit premium.

A rise in the ship's price will not do: the standard fit and mounts add nothing to it, and the
saving on a low AI core would mark down everything else.
"""

import math
from dataclasses import replace
from fractions import Fraction

from keelbook.domain.amounts import Exact
from keelbook.domain.parts import Change, part_name
from keelbook.domain.parts.kinds import LOST
from keelbook.domain.systems.points import bill, grades
from keelbook.domain.systems.points.hull import DEFAULT_CONDITION, TIERS, Hull
from keelbook.domain.systems.points.stats import STATS
from keelbook.domain.systems.points.values import SEALED


def list_price(hull: Hull, change: Change) -> tuple[Exact, int] | None:
    if change.part == "condition":
        return _overhaul(hull, change)
    if change.part in grades.GRADED:
        return _regrade(hull, change)
    points = _points(hull, change)
    return (_marked_up(hull, _worth(hull, points)), points) if points > 0 else None


def _points(hull: Hull, change: Change) -> int:
    name, figures = part_name(change.part), hull.figures
    if name in STATS:
        return _spent(hull, name, change.after) - _spent(hull, name, change.before)
    if name == "mount" and change.after and SEALED not in change.after:
        return figures.mounts[change.after].hardpoints * figures.in_service.mount_points
    if name in figures.components and change.now == "yes" and hull.unnoted.is_standard(name):
        return figures.in_service.standard_fit_points
    return _spent(hull, change.part, change.after)


def _spent(hull: Hull, part: str, value: str | None) -> int:
    if value is None:
        return 0
    alone = replace(hull, design={**_bare(hull).design, part: value})
    return sum(purchase.points for purchase in bill.purchases(alone))


def _regrade(hull: Hull, change: Change) -> tuple[Exact, int]:
    part, standard = change.part, hull.unnoted.standard(change.part, hull.tier)
    old, new = change.before or standard, change.after or standard
    ladder = grades.ladder(hull, part)
    if ladder.index(new) < ladder.index(old):
        points = grades.yard_points(hull, part, new, hull.held_tier)
        return _marked_up(hull, _worth(hull, points)), points
    points = max(_climb(hull, part, new) - _climb(hull, part, old), 0)
    price = _worth(hull, points)
    if part == "ai_core":
        lowest_standard = ladder.index(hull.unnoted.standard(part, TIERS[0]))
        if (regained := min(ladder.index(new), lowest_standard) - ladder.index(old)) > 0:
            price += regained * hull.figures.ai_core_saving.credits_per_grade
    elif old == LOST and not points:
        price = _worth(hull, hull.figures.in_service.standard_fit_points)
    return _marked_up(hull, price), points


def _climb(hull: Hull, part: str, grade: str) -> int:
    """The points from nothing up to a grade. A step costs the difference, however it is split.

    The standard fit is free only at the yard, so up to it the lowest tier's prices apply.
    """
    held = hull.held_tier
    within = min(grade, hull.unnoted.standard(part, held), key=grades.ladder(hull, part).index)
    beyond = grades.yard_points(hull, part, grade, held)
    return grades.yard_points(hull, part, within, TIERS[0]) + beyond


def _overhaul(hull: Hull, change: Change) -> tuple[Exact, int] | None:
    conditions = hull.figures.conditions
    old, new = (conditions[each or DEFAULT_CONDITION] for each in (change.before, change.after))
    if (gain := new.multiplier - old.multiplier) <= 0:
        return None
    points = sum(purchase.points for purchase in bill.purchases(hull))
    price = _worth(hull, points)
    return _marked_up(hull, price - bill.core_saving(hull, price)) * gain, 0


def _bare(hull: Hull) -> Hull:
    settled = {"scale": str(hull.scale), "tier": hull.tier, "builder": hull.builder}
    return replace(hull, design=settled)


def _worth(hull: Hull, points: int) -> Fraction:
    return Fraction(points and points * hull.scale_row.credits_per_point)


def _marked_up(hull: Hull, price: Fraction) -> Fraction:
    """By tier and builder. Condition marks down the hull, not the new work going into it."""
    return price * math.prod(factor for _, _, factor in bill.multipliers(_bare(hull)))
