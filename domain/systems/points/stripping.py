"""What the selling authority takes out of a hull before a lower tier may have it."""

from keelbook.domain.packs import Pack
from keelbook.domain.parts import Design
from keelbook.domain.systems.points import armament, standards
from keelbook.domain.systems.points.hull import Hull, outranks
from keelbook.domain.systems.points.stats import STATS
from keelbook.domain.systems.points.values import SEALED


def cut_to_tier(pack: Pack, design: Design, tier: str) -> Design:
    left = dict(design)
    hull = Hull.of(pack, left, tier)
    if outranks(tier, hull.tier):
        return design
    if hull.is_demoted:
        # The exception was the seller's. The buyer gets the plain caps of their own tier.
        for key in ("above_standard", "above_standard_tier", *standards.contraband(hull)):
            left.pop(key, None)

    def reduce(part: str, value: str, default: str) -> None:
        left[part] = value
        if value == default:
            del left[part]

    for name, cap in standards.over_cap(hull).items():
        reduce(name, str(cap), str(hull.baseline(STATS[name])))
    for name in standards.barred_components(hull):
        reduce(name, "no", "yes" if hull.is_standard(name) else "no")
    for part, grade in standards.barred_grades(hull).items():
        reduce(part, grade, hull.standard(part, hull.tier))
    return left


def disarm(pack: Pack, design: Design) -> Design:
    """Keep open the largest mounts that the hardpoint points cover; seal and empty the rest."""
    left = dict(design)
    hull = Hull.of(pack, left)
    spare = hull.value(STATS["hardpoints"])
    for key, points in armament.open_mounts(hull).items():
        if points <= spare:
            spare -= points
        else:
            left[key] = f"{left[key]}:{SEALED}"
    for key in armament.unmounted_weapons(hull):
        del left[key]
    return left
