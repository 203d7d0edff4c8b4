"""What a tier may hold, and what is stripped from a hull before a lower tier may have it."""

from collections.abc import Callable
from dataclasses import replace

from keelbook.domain.parts import Design, instances
from keelbook.domain.parts.kinds import LOST
from keelbook.domain.systems.points import fittings
from keelbook.domain.systems.points.hull import LIFTED_BY, STATS, TIERS, BoughtStat, Hull, outranks
from keelbook.domain.systems.points.values import SEALED
from keelbook.domain.values.names import words
from keelbook.domain.worksheet import Worksheet


def over_cap(hull: Hull) -> dict[str, int]:
    """The cap of each stat that is above it."""
    stats = (stat for name, stat in STATS.items() if name in hull.design)
    # The text has no caps for drives, so a ship rests on those only once it breaks one.
    bound = (stat for stat in stats if stat.role != "drive" or _is_over(hull.unrecorded, stat))
    return {stat.name: hull.cap(stat) or 0 for stat in bound if _is_over(hull, stat)}


def _is_over(hull: Hull, stat: BoughtStat) -> bool:
    cap = hull.cap(stat)
    return cap is not None and hull.value(stat) > cap


def barred_components(hull: Hull) -> list[str]:
    return [
        name
        for name, row in hull.figures.components.items()
        if hull.has_component(name) and outranks(row.tier, hull.tier_for(name))
    ]


def barred_grades(hull: Hull) -> dict[str, str]:
    """The holder's standard fit, for the sensors or AI core that it may not keep."""
    core = hull.grade("ai_core")
    barred = {
        "sensors": _sensors_are_barred(hull),
        "ai_core": core != LOST and outranks(hull.figures.ai_cores[core].tier, hull.held_tier),
    }
    return {part: hull.standard(part, hull.held_tier) for part in barred if barred[part]}


def contraband(hull: Hull) -> list[str]:
    """Modules above the holder's tier. They can be smuggled aboard, but not sold on lawfully."""
    modules = hull.counted(hull.figures.modules)
    return [name for name, _, row in modules if outranks(row.tier, hull.held_tier)]


def check(sheet: Worksheet, hull: Hull) -> None:
    for name, cap in over_cap(hull).items():
        stat = STATS[name]
        excess = hull.value(stat) - cap
        sheet.violate(
            "tier_cap",
            f"{words(name)} {hull.value(stat):,} is {excess:,} over the {hull.tier_for(name)} cap"
            f" of {cap:,} at Scale {hull.scale}: fit {name}={cap}",
            excess=excess,
            subject=name,
        )
    for name in barred_components(hull):
        system = next(system for system, parts in LIFTED_BY.items() if name in parts)
        sheet.violate(
            "component_tier",
            f"{name} is above the {hull.tier_for(name)} standard:"
            f" remove {name}, or make it the one exception with above_standard={system}",
            subject=name,
        )
    for part, standard in barred_grades(hull).items():
        holder = "a hull stripped to" if hull.is_demoted else "a hull of"
        sheet.violate(
            f"{part}_tier",
            f"{holder} the {hull.held_tier} tier cannot have {part}={hull.grade(part)}"
            f" at any price: fit {part}={standard}",
        )
    _report_above_standard(sheet, hull)
    _report_military_modules(sheet, hull)


def _sensors_are_barred(hull: Hull) -> bool:
    if hull.grade("sensors") == LOST:
        return False
    table = hull.figures.sensors
    aboard = table[hull.grade("sensors")]
    if outranks(aboard.tier, hull.held_tier):
        return True
    if not hull.is_demoted or aboard.tier == TIERS[0]:
        return False
    # A gated suite goes with any step down, even to a tier that could have bought it new.
    standard = table[hull.figures.tiers[hull.held_tier].sensors]
    return aboard.points > standard.points


def _report_above_standard(sheet: Worksheet, hull: Hull) -> None:
    system = hull.design.get("above_standard")
    if system is None:
        if "above_standard_tier" in hull.design:
            sheet.warn("above_standard_tier does nothing until above_standard names a system.")
        return
    sheet.stat("above_standard", system)
    if hull.raised_tier == hull.held_tier:
        sheet.warn(f"No tier is above {hull.held_tier}, so above_standard lifts nothing.")
        return
    availability = hull.figures.tiers[hull.raised_tier].availability
    grave = (hull.held_tier, hull.raised_tier) == (TIERS[0], TIERS[-1])
    sheet.find(
        f"The {words(system)} system is {availability.capitalize()} equipment, above the"
        f" {hull.held_tier} standard: {'that is evidence' if grave else 'expect questions'}."
    )
    if all(part in STATS and hull.cap(STATS[part]) is None for part in LIFTED_BY[system]):
        sheet.warn(f"These rules put no cap on the {words(system)}, so above_standard lifts none.")


def _report_military_modules(sheet: Worksheet, hull: Hull) -> None:
    for name in contraband(hull):
        sheet.find(f"The {words(name)} is military-grade, aboard a {hull.held_tier} ship.")
    for name, _, row in hull.counted(hull.figures.modules):
        if row.tier != TIERS[0] and hull.tier_row.slot_grade == "standard":
            sheet.remark(f"The {words(name)} is in a standard slot, so using it takes a Bane Die.")


Permitted = Callable[[Design], Design]
"""What the pack's `[restricted]` table leaves the buyer of some parts."""


def strip(hull: Hull, tier: str, permitted: Permitted) -> Design:
    # The standard fit is aboard though no design lists it, so it is spelt out and then put back.
    standard = {part: hull.standard(part, hull.tier) for part in fittings.GRADED}
    standard |= {
        name: "yes" if hull.is_standard(name) else "no" for name in hull.figures.components
    }
    aboard = {**standard, **hull.design}
    left = dict.fromkeys(hull.figures.components, "no") | dict(permitted(aboard))
    left |= {part: aboard[part] for part in fittings.GRADED}
    if not outranks(tier, hull.tier):
        left = _cut_to_tier(replace(hull, design=left, stripped_to=tier))
    for part in fittings.GRADED:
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
        for key in (*exception, *contraband(hull), *_weapons_over_cap(hull)):
            left.pop(key, None)
    for name, cap in over_cap(hull).items():
        left[name] = str(cap)
        if cap == hull.baseline(STATS[name]):
            del left[name]
    left |= dict.fromkeys(barred_components(hull), "no")
    return left | barred_grades(hull)


def _weapons_over_cap(hull: Hull) -> list[str]:
    return [
        key
        for key, value in instances(hull.design, "weapon").items()
        if outranks(hull.figures.mounts[value.partition(":")[0]].weapon_tier, hull.held_tier)
    ]


def _best_lawful(hull: Hull, part: str, permitted: Permitted) -> str:
    """The grade aboard, or else the best below it that the buyer may own."""
    aboard, ladder = hull.grade(part), fittings.ladder(hull, part)
    if permitted({part: aboard}):
        return aboard
    lawful = (
        grade
        for grade in reversed(ladder[: ladder.index(aboard)])
        if permitted({part: grade})
        and part not in barred_grades(replace(hull, design={**hull.design, part: grade}))
    )
    return next(lawful, LOST)


def _disarm(hull: Hull) -> Design:
    """Keep open the largest mounts that the hardpoint points cover; seal and empty the rest."""
    left = dict(hull.design)
    spare = hull.value(STATS["hardpoints"])
    for key, points in fittings.open_mounts(hull).items():
        if points <= spare:
            spare -= points
        else:
            left[key] = f"{left[key]}:{SEALED}"
    for key in fittings.unmounted_weapons(replace(hull, design=dict(left))):
        del left[key]
    return left
