"""Points spent and the credits that they come to, for a new ship or for one change at the yard.

A change is not priced by the rise in the ship's price: the standard fit and mounts add nothing to
it, and the saving on a low AI core would mark down everything else.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from keelbook.domain.amounts import credits, grouped, nearest
from keelbook.domain.parts import Change, extras, instances, part_name
from keelbook.domain.parts.kinds import LOST
from keelbook.domain.system import ListPrice
from keelbook.domain.systems.points import fittings
from keelbook.domain.systems.points.hull import DEFAULT_CONDITION, STATS, TIERS, BoughtStat, Hull
from keelbook.domain.systems.points.values import SEALED
from keelbook.domain.values.formatting import capital, many, spoken
from keelbook.domain.values.names import words
from keelbook.domain.worksheet import Worksheet

_ONLY_IN_SERVICE = "Free at the yard, but work on a ship in service"
_GRADE_RULES = {
    "sensors": "Sensors above the tier's standard cost points",
    "ai_core": "An AI core above the tier's standard costs points",
}


@dataclass(frozen=True)
class Purchase:
    part: str
    label: str
    points: int
    rule: str
    working: str = ""


def write(sheet: Worksheet, hull: Hull) -> None:
    points = 0
    # Purchases are made one at a time, so that each line rests on its own figures alone.
    for purchase in purchases(hull):
        rate = hull.scale_row.credits_per_point
        points += purchase.points
        sheet.charge(
            purchase.part,
            purchase.label,
            purchase.points * rate,
            rule=purchase.rule,
            arithmetic=f"{purchase.working or many(purchase.points, 'point')} x {credits(rate)}",
        )
        sheet.use("points", purchase.points, purchase.part)
    _save_on_ai_core(sheet, hull)
    _multiply(sheet, hull)
    bare_hull = sheet.subtotal
    _charge_flat(sheet, hull)
    _check_budget(sheet, hull, points)
    _guide(sheet, hull, bare_hull)


def purchases(hull: Hull) -> Iterator[Purchase]:
    design, unrecorded = hull.design, hull.unrecorded
    for stat in STATS.values():
        if stat.name in design and unrecorded.value(stat) > unrecorded.baseline(stat):
            yield _buy_stat(hull, stat)
    for part, noun in fittings.GRADED.items():
        grade = unrecorded.grade(part)
        priced = fittings.core_on_sale(unrecorded) if part == "ai_core" else grade
        if fittings.yard_points(unrecorded, part, priced, hull.tier):
            points = fittings.yard_points(hull, part, priced, hull.tier)
            label = f"{capital(noun)}, {words(grade)}"
            yield Purchase(part, label, points, _GRADE_RULES[part])
    for name, row in hull.figures.optional_systems.items():
        if name in design:
            rule = "Optional core systems come out of the same budget"
            yield Purchase(name, words(name).capitalize(), row.points, rule)
    if "above_standard" in design:
        points = hull.figures.upgrades.above_standard_points
        label = f"Above standard: {words(design['above_standard'])}"
        yield Purchase("above_standard", label, points, "One system may be above standard")


def _buy_stat(hull: Hull, stat: BoughtStat) -> Purchase:
    value, block = hull.value(stat), hull.block(stat)
    steps = math.ceil(Fraction(value - hull.baseline(stat), block))
    cost = hull.cost_table(stat)[stat.figure]
    points = steps * cost
    each = many(steps, f"block of {block}" if block > 1 else "step")
    working = f"{each} x {many(cost, 'point')}"
    rule = "Each step above the baseline costs the builder's points"
    if stat.discounted and (percent := hull.tier_row.combat_cost_percent) != 100:
        points = math.ceil(points * percent / 100)
        working += f" x {grouped(percent)}%, rounded up = {many(points, 'point')}"
        rule += ", less the tier's discount"
    return Purchase(stat.name, f"{stat.label} {value:,}", points, rule, working)


def core_saving(hull: Hull, price: Fraction) -> Fraction:
    """What a core below the tier's standard takes off the price of the points."""
    if fittings.core_steps(hull.unrecorded) >= 0:
        return Fraction(0)
    saving = hull.figures.ai_core_saving
    whole = Fraction(-fittings.core_steps(hull) * saving.credits_per_grade)
    if whole <= price * hull.unrecorded_figures.ai_core_saving.most_percent / 100:
        return whole
    return price * saving.most_percent / 100


def _save_on_ai_core(sheet: Worksheet, hull: Hull) -> None:
    if (below := -fittings.core_steps(hull.unrecorded)) <= 0:
        return
    saved, terms = core_saving(hull, sheet.subtotal), hull.unrecorded_figures.ai_core_saving
    arithmetic = f"{many(below, 'grade')} x {credits(-terms.credits_per_grade)}"
    if saved < below * terms.credits_per_grade:
        arithmetic += f", held to {grouped(terms.most_percent)}% of the price so far"
    sheet.charge(
        "ai_core",
        f"AI core, {hull.design['ai_core']}",
        -saved,
        rule="A core below the tier's standard saves credits, not points",
        arithmetic=arithmetic,
    )


def multipliers(hull: Hull) -> Iterator[tuple[str, str, Fraction]]:
    """The part, its value and its factor. A factor of 1 is left out: no price rests on it."""
    noted, unrecorded = hull.figures, hull.unrecorded_figures
    if unrecorded.tiers[hull.tier].multiplier != 1:
        yield "tier", hull.tier, noted.tiers[hull.tier].multiplier
    if unrecorded.builders[hull.builder].market != 1:
        yield "builder", hull.builder, noted.builders[hull.builder].market
    condition = hull.design.get("condition", DEFAULT_CONDITION)
    if unrecorded.conditions[condition].multiplier != 1:
        yield "condition", condition, noted.conditions[condition].multiplier


def _multiply(sheet: Worksheet, hull: Hull) -> None:
    rules = {
        "tier": "The tier built to multiplies the price",
        "builder": "The builder's market modifier applies",
        "condition": "Condition multiplies the price",
    }
    for part, value, factor in multipliers(hull):
        sheet.multiply(part, f"{part.capitalize()}: {spoken(value)}", factor, rule=rules[part])


def _charge_flat(sheet: Worksheet, hull: Hull) -> None:
    design = hull.design

    def install(part: str, label: str, each: int, count: int = 1) -> None:
        rule = "What is installed in a bare hull costs credits, not points"
        sheet.charge(
            part, label, count * each, rule=rule, arithmetic=f"{count:,} x {credits(each)}"
        )

    for key, value in instances(design, "weapon").items():
        size, _, name = value.partition(":")
        label = f"{size.capitalize()} weapon{f': {name}' if name else ''}"
        install(key, label, hull.figures.mounts[size].weapon_cost)
    if screen := design.get("screen"):
        install("screen", f"Screen, {words(screen)}", hull.figures.screens[screen].cost)
    noted, unrecorded = hull.figures, hull.unrecorded_figures
    for rooms, prices in ((unrecorded.modules, noted.modules), (unrecorded.berths, noted.berths)):
        for name, count, row in hull.counted(rooms):
            if row.cost:
                install(name, words(name).capitalize(), prices[name].cost, count)
    fittings = {"fittings": f"Fittings:{design['fittings']}"} if "fittings" in design else {}
    for key, value in (fittings | instances(design, "fitting")).items():
        name, _, cost = value.rpartition(":")
        rule = "Fittings are a flat sum, outside the budget and the multipliers"
        sheet.charge(key, name, int(cost), rule=rule, arithmetic=f"{credits(int(cost))} flat")
    for extra in extras(sheet.pack, design):
        sheet.charge_extra(extra)


def _check_budget(sheet: Worksheet, hull: Hull, yard_points: int) -> None:
    budget = hull.scale_row.points
    spent = sheet.spend_points(yard_points, budget, _points_back(sheet, hull))
    factor = hull.figures.retrofit.points_on(hull.unrecorded_figures.retrofit.terms)
    sheet.stat("retrofit_points_left", max(budget - spent, 0) // factor)
    if spent > budget:
        mend = (
            "buy less, or choose a larger Scale"
            if sheet.standing.points_spent is None
            else f"a retrofit costs {factor} times the points and none come back, so buy less"
        )
        sheet.violate(
            "points_budget",
            f"{spent:,} points spent is {spent - budget:,} over"
            f" the Scale {hull.scale} budget of {budget:,}: {mend}",
            excess=spent - budget,
        )


def _points_back(sheet: Worksheet, hull: Hull) -> int:
    """What a house rule returns of the points that stripped parts took at the yard."""
    plain = hull.unrecorded
    stripped = sum(
        max(_spent(plain, change.part, change.before) - _spent(plain, change.part, change.after), 0)
        for change in sheet.standing.stripped
    )
    if not (stripped and plain.figures.stripping.points_back_percent):
        return 0
    back = math.floor(stripped * hull.figures.stripping.points_back_percent / 100)
    sheet.remark(f"By a house rule, {back:,} of {many(stripped, 'point')} stripped came back.")
    return back


def _guide(sheet: Worksheet, hull: Hull, bare_hull: Fraction) -> None:
    guide = hull.figures.catalogue_guide
    lowest, highest = guide.lowest_percent, guide.highest_percent
    sheet.stat("bare_hull_price", nearest(bare_hull))
    sheet.stat("catalogue_price_low", nearest(bare_hull * 100 / highest))
    sheet.stat("catalogue_price_high", nearest(bare_hull * 100 / lowest))
    if listed := int(hull.design.get("catalogue_price", 0)):
        share = bare_hull * 100 / listed
        sheet.remark(
            f"The bare hull is {grouped(Fraction(nearest(share * 10), 10))}% of the catalogue price"
            f" of {credits(listed)}, {'within' if lowest <= share <= highest else 'outside'}"
            f" the usual {grouped(lowest)}% to {grouped(highest)}%."
        )


def list_price(hull: Hull, change: Change) -> ListPrice | None:
    if change.part == "condition":
        return _overhaul(hull, change)
    if change.part in fittings.GRADED:
        return _regrade(hull, change)
    if (points := _points(hull, change)) <= 0:
        return None
    price = _priced(hull, points)
    on_a_new_hull = _spent(hull.unrecorded, change.part, change.after)
    return price if on_a_new_hull else price._replace(rule=_ONLY_IN_SERVICE)


def _priced(hull: Hull, points: int, besides: int = 0) -> ListPrice:
    """Points at the Scale's rate and any credits `besides`, by tier and builder."""
    rate = points and hull.scale_row.credits_per_point
    terms = [f"{many(points, 'point')} x {credits(rate)}"] if points else []
    terms += [credits(besides)] if besides else []
    working = " + ".join(terms)
    if factors := [f"{grouped(by)} ({spoken(name)})" for _, name, by in multipliers(_bare(hull))]:
        working = " x ".join([f"({working})" if len(terms) > 1 else working, *factors])
    price = _marked_up(hull, _worth(hull, points) + besides)
    return ListPrice(price, points, working if terms else "")


def _points(hull: Hull, change: Change) -> int:
    name, figures = part_name(change.part), hull.figures
    if name in STATS:
        return _spent(hull, name, change.after) - _spent(hull, name, change.before)
    if name == "mount" and change.after and SEALED not in change.after:
        return figures.mounts[change.after].hardpoints * figures.in_service.mount_points
    if name in figures.components and change.now == "yes" and hull.unrecorded.is_standard(name):
        return figures.in_service.standard_fit_points
    return _spent(hull, change.part, change.after)


def _spent(hull: Hull, part: str, value: str | None) -> int:
    if value is None:
        return 0
    alone = replace(hull, design={**_bare(hull).design, part: value})
    return sum(purchase.points for purchase in purchases(alone))


def _regrade(hull: Hull, change: Change) -> ListPrice:
    part, standard = change.part, hull.unrecorded.standard(change.part, hull.tier)
    old, new = change.before or standard, change.after or standard
    ladder = fittings.ladder(hull, part)
    if ladder.index(new) < ladder.index(old):
        return _priced(hull, fittings.yard_points(hull, part, new, hull.held_tier))
    points = max(_climb(hull, part, new) - _climb(hull, part, old), 0)
    if part == "ai_core":
        lowest_standard = ladder.index(hull.unrecorded.standard(part, TIERS[0]))
        if (regained := min(ladder.index(new), lowest_standard) - ladder.index(old)) > 0:
            return _priced(hull, points, regained * hull.figures.ai_core_saving.credits_per_grade)
    elif old == LOST and not points:
        price = _priced(hull, hull.figures.in_service.standard_fit_points)
        return price._replace(points=0, rule=_ONLY_IN_SERVICE)
    return _priced(hull, points)


def _climb(hull: Hull, part: str, grade: str) -> int:
    """The points from nothing up to a grade. A step costs the difference, however it is split.

    The standard fit is free only at the yard, so up to it the lowest tier's prices apply.
    """
    held = hull.held_tier
    within = min(grade, hull.unrecorded.standard(part, held), key=fittings.ladder(hull, part).index)
    beyond = fittings.yard_points(hull, part, grade, held)
    return fittings.yard_points(hull, part, within, TIERS[0]) + beyond


def _overhaul(hull: Hull, change: Change) -> ListPrice | None:
    conditions = hull.figures.conditions
    old, new = (conditions[each or DEFAULT_CONDITION] for each in (change.before, change.after))
    if (gain := new.multiplier - old.multiplier) <= 0:
        return None
    points = sum(purchase.points for purchase in purchases(hull))
    price = _worth(hull, points)
    as_new = _marked_up(hull, price - core_saving(hull, price))
    working = (
        f"{credits(nearest(as_new))} x ({grouped(new.multiplier)} - {grouped(old.multiplier)})"
    )
    return ListPrice(as_new * gain, 0, working, "What the better condition adds to the bare hull")


def _bare(hull: Hull) -> Hull:
    settled = {"scale": str(hull.scale), "tier": hull.tier, "builder": hull.builder}
    return replace(hull, design=settled)


def _worth(hull: Hull, points: int) -> Fraction:
    return Fraction(points and points * hull.scale_row.credits_per_point)


def _marked_up(hull: Hull, price: Fraction) -> Fraction:
    """By tier and builder. Condition marks down the hull, not the new work going into it."""
    return price * math.prod(factor for _, _, factor in multipliers(_bare(hull)))
