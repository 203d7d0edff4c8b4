"""What the selling authority takes out of a hull before a lower tier may have it."""

from collections.abc import Callable
from dataclasses import replace

from keelbook.domain.parts import Design, instances
from keelbook.domain.parts.kinds import LOST
from keelbook.domain.systems.points import armament, grades, standards
from keelbook.domain.systems.points.hull import Hull, outranks
from keelbook.domain.systems.points.stats import STATS
from keelbook.domain.systems.points.values import SEALED

Permitted = Callable[[Design], Design]
"""What the pack's `[restricted]` table leaves the buyer of some parts."""


def strip(hull: Hull, tier: str, permitted: Permitted) -> Design:
    # The standard fit is aboard though no design lists it, so it is spelt out and then put back.
    standard = {part: hull.standard(part, hull.tier) for part in grades.GRADED}
    standard |= {
        name: "yes" if hull.is_standard(name) else "no" for name in hull.figures.components
    }
    aboard = {**standard, **hull.design}
    left = dict.fromkeys(hull.figures.components, "no") | dict(permitted(aboard))
    left |= {part: aboard[part] for part in grades.GRADED}
    if not outranks(tier, hull.tier):
        left = _cut_to_tier(replace(hull, design=left, stripped_to=tier))
    for part in grades.GRADED:
        left[part] = _best_lawful(replace(hull, design=left, stripped_to=tier), part, permitted)
    if left == aboard:
        return hull.design
    unlisted = standard.items() - hull.design.items()
    left = {key: value for key, value in left.items() if (key, value) not in unlisted}
    return _disarm(replace(hull, design=left))


def _cut_to_tier(hull: Hull) -> dict[str, str]:
    left = dict(hull.design)
    hull = replace(hull, design=left)
    if hull.is_demoted:
        # The exception was the seller's. The buyer gets the plain caps of their own tier.
        exception = ("above_standard", "above_standard_tier")
        for key in (*exception, *standards.contraband(hull), *_weapons_over_cap(hull)):
            left.pop(key, None)
    for name, cap in standards.over_cap(hull).items():
        left[name] = str(cap)
        if cap == hull.baseline(STATS[name]):
            del left[name]
    left |= dict.fromkeys(standards.barred_components(hull), "no")
    return left | standards.barred_grades(hull)


def _weapons_over_cap(hull: Hull) -> list[str]:
    return [
        key
        for key, value in instances(hull.design, "weapon").items()
        if outranks(hull.figures.mounts[value.partition(":")[0]].weapon_tier, hull.held_tier)
    ]


def _best_lawful(hull: Hull, part: str, permitted: Permitted) -> str:
    """The grade aboard, or else the best below it that the buyer may own."""
    aboard, ladder = hull.grade(part), grades.ladder(hull, part)
    if permitted({part: aboard}):
        return aboard
    lawful = (
        grade
        for grade in reversed(ladder[: ladder.index(aboard)])
        if permitted({part: grade})
        and part not in standards.barred_grades(replace(hull, design={**hull.design, part: grade}))
    )
    return next(lawful, LOST)


def _disarm(hull: Hull) -> Design:
    """Keep open the largest mounts that the hardpoint points cover; seal and empty the rest."""
    left = dict(hull.design)
    spare = hull.value(STATS["hardpoints"])
    for key, points in armament.open_mounts(hull).items():
        if points <= spare:
            spare -= points
        else:
            left[key] = f"{left[key]}:{SEALED}"
    for key in armament.unmounted_weapons(replace(hull, design=dict(left))):
        del left[key]
    return left
