"""What work on a ship in service costs, in any system."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from keelbook.domain.amounts import credits, grouped, nearest
from keelbook.domain.assessment import Assessment, Line
from keelbook.domain.names import snake
from keelbook.domain.packs import Origin, Pack, weakest
from keelbook.domain.parts import Catalogue, Change, Design, part_name
from keelbook.domain.parts.design import changed
from keelbook.domain.system import System
from keelbook.domain.worksheet import Worksheet


@dataclass(frozen=True)
class Charge:
    lines: tuple[Line, ...]
    points: int | None
    yard_credits: int
    """What the same purchases would have cost on day one."""
    days: int
    house_figures: tuple[str, ...]


@dataclass(frozen=True)
class _Purchase:
    change: Change
    credits: Fraction
    points: int
    origin: Origin


def price_retrofit(
    system: System,
    pack: Pack,
    design: Design,
    changes: Sequence[Change],
    *,
    labour_only: Collection[str] = (),
) -> Charge:
    """Old parts come out for no refund; each new one then costs a multiple of what it adds.

    `labour_only` names the keys whose parts the owner supplies.
    """
    catalogue = system.catalogue(pack, design)
    work = [change for change in changes if catalogue[change.part].role != "record"]
    purchases, has_points = _purchases(system, pack, catalogue, design, work)
    listed = [item for change in changes if (item := _listed(system, pack, design, change))]
    purchases = list({item.change.part: item for item in (*purchases, *listed)}.values())
    sheet = Worksheet(pack)
    yard = Fraction(0)
    for supplied in (False, True):
        group = [item for item in purchases if (item.change.part in labour_only) == supplied]
        yard += _charge_group(sheet, group, supplied)
    points = None
    if has_points:
        bought = sum(item.points for item in purchases)
        points = max(bought, 0) * sheet.common.retrofit.points
    days = system.refit_days(sheet, changed(design, changes), work) if work else 0
    return Charge(sheet.bill(), points, nearest(yard), days, sheet.house_figures())


def price_repair(
    system: System, pack: Pack, design: Design, damaged: Mapping[str, Fraction]
) -> Charge:
    """Mending costs a share of a part's lines on the yard's bill, times how much of it was hit."""
    lines = system.assess(pack, design).lines
    sheet = Worksheet(pack)
    for key, extent in damaged.items():
        own = lines_for(key, lines)
        worth = max(sum(line.amount for line in own), 0) * extent
        share = sheet.common.repair.credits
        sheet.charge(
            key,
            f"Repair of {key}",
            worth * share,
            rule="A repair costs a share of the part's yard price",
            arithmetic=f"{credits(nearest(worth))} x {grouped(share)}",
            origin=weakest(line.origin for line in own),
        )
    days = sheet.common.yard.repair_days_per_part * len(damaged)
    return Charge(sheet.bill(), None, 0, days, sheet.house_figures())


def lines_for(key: str, lines: Sequence[Line]) -> list[Line]:
    """A part's lines on a bill, or the line for something that nobody fits, such as the hull."""
    named = [line for line in lines if key in snake(line.label).split("_")]
    return [line for line in lines if line.part == key] or named[:1]


def yard_change(rise: int) -> Line:
    """What work on a ship that is still at the yard adds to its invoice."""
    return Line("Change in the yard price", rise, rule="Paid on commissioning", origin="derived")


def with_agreed_price(lines: Sequence[Line], agreed: int | None) -> tuple[Line, ...]:
    """The same bill, with a line for what haggling added or saved."""
    by_rule = tuple(line for line in lines if line.rule != _AGREED)
    total = sum(line.amount for line in by_rule)
    if agreed is None or agreed == total:
        return by_rule
    arithmetic = f"{credits(agreed)} agreed - {credits(total)} by rule"
    return (*by_rule, Line("Agreed price", agreed - total, "", arithmetic, _AGREED, "house"))


_AGREED = "The referee's word stands"


def _purchases(
    system: System, pack: Pack, catalogue: Catalogue, design: Design, changes: Sequence[Change]
) -> tuple[list[_Purchase], bool]:
    # Paperwork such as condition marks down the hull, not the new parts going into it.
    design = {key: value for key, value in design.items() if catalogue[key].role != "record"}
    by_key = {change.part: change for change in changes}
    kept = {key: catalogue[key].kept(change) for key, change in by_key.items()}
    renewed = {name for change in changes for name in catalogue[change.part].renews}
    for key in {**design, **by_key}:
        if part_name(key) in renewed:
            same = Change(key, design.get(key), design.get(key), catalogue[key].base_value)
            by_key.setdefault(key, same)
            kept[key] = None
    keys = catalogue.ordered(by_key)
    leaving_first = sorted(keys, key=lambda key: by_key[key].after is not None)
    steps = [(key, kept[key], True) for key in leaving_first]
    steps += [(key, by_key[key].after, False) for key in keys]
    before = system.assess(pack, design)
    bought: dict[str, _Purchase] = {}
    for key, value, taking_out in steps:
        if design.get(key) == value:
            continue
        design = changed(design, [Change(key, after=value)])
        after = system.assess(pack, design)
        rise, points = after.exact_price - before.exact_price, _points(after) - _points(before)
        if taking_out:
            # Only the cure of a drawback raises the price. A part about to be replaced is no cure.
            cured = by_key[key].after == value
            rise, points = (max(rise, Fraction(0)), max(points, 0)) if cured else (Fraction(0), 0)
        if rise or points or not taking_out:
            bought[key] = _Purchase(by_key[key], rise, points, _origin(before, after))
        before = after
    return list(bought.values()), before.points is not None


def _listed(system: System, pack: Pack, design: Design, change: Change) -> _Purchase | None:
    sheet = Worksheet(pack)
    price = system.list_price(sheet, design, change)
    return price and _Purchase(change, Fraction(price[0]), price[1], sheet.origin())


def _points(assessment: Assessment) -> int:
    return assessment.points or 0


def _origin(before: Assessment, after: Assessment) -> Origin:
    return weakest(line.origin for line in set(after.lines) - set(before.lines) if line.amount)


def _charge_group(sheet: Worksheet, purchases: Sequence[_Purchase], supplied: bool) -> Fraction:
    for item in purchases:
        change = item.change
        label = f"{change.part} renewed" if change.before == change.after else str(change)
        arithmetic = f"{item.points} yard points" if item.points else "rise in the yard price"
        sheet.charge(
            change.part,
            label,
            item.credits,
            rule="The same purchase at the yard",
            arithmetic=arithmetic,
            origin=item.origin,
        )
    yard = sum((item.credits for item in purchases), Fraction(0))
    if yard < 0:
        sheet.charge("", "No refund", -yard, rule="A retrofit gives no credits back")
    elif yard and supplied:
        sheet.charge("", "Parts supplied by the owner", -yard, rule="Salvaged or from a store")
        factor = sheet.common.retrofit.labour
        arithmetic = f"{credits(nearest(yard))} x {grouped(factor)}"
        sheet.charge("", "Labour", yard * factor, rule="Fitting alone", arithmetic=arithmetic)
    elif yard:
        factor = sheet.common.retrofit.credits
        rule = "A retrofit costs a multiple of the yard price"
        sheet.multiply("", "Retrofit premium", factor, rule=rule, base=yard)
    return max(yard, Fraction(0))
