"""Ships, plans or moments side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from keelbook.domain.state.vessel import Vessel
from keelbook.projections.reports.merge_cost import MergeCost
from keelbook.projections.sheet import Difference, Figure, Sheet, figure
from keelbook.projections.sheet_building import PartChange


@dataclass(frozen=True)
class Plan:
    """One of the ships compared, and how it differs from the first."""

    sheet: Sheet
    parts: tuple[PartChange, ...]
    price_change: int
    paid_change: int
    merge: MergeCost | None
    """Of an open branch as it now stands."""


@dataclass(frozen=True)
class Comparison:
    """What differs between the first two. `plans` has them all, with their sheets for the rest."""

    parts: tuple[PartChange, ...]
    stats: tuple[Difference, ...]
    budgets: tuple[Difference, ...]
    standing: tuple[Difference, ...]
    price_change: int
    paid_change: int
    before: Sheet
    after: Sheet
    plans: tuple[Plan, ...] = ()


class Compared(NamedTuple):
    vessel: Vessel
    sheet: Sheet
    merge: MergeCost | None


def side_by_side(sides: Sequence[Compared]) -> Comparison:
    first = sides[0]
    pairs = [compare(first.vessel, side.vessel, first.sheet, side.sheet) for side in sides]
    plans = (
        Plan(side.sheet, pair.parts, pair.price_change, pair.paid_change, side.merge)
        for side, pair in zip(sides, pairs, strict=True)
    )
    return replace(pairs[1], plans=tuple(plans))


def compare(first: Vessel, second: Vessel, before: Sheet, after: Sheet) -> Comparison:
    keys = first.catalogue.ordered({**first.ship.design, **second.ship.design})
    parts = (
        PartChange(key, _reading(first, key), _reading(second, key))
        for key in keys
        if first.ship.design.get(key) != second.ship.design.get(key)
    )
    return Comparison(
        parts=tuple(change for change in parts if change.before != change.after),
        stats=_differences(before.stats, after.stats),
        budgets=_differences(_budgets(before), _budgets(after)),
        standing=_differences(_standing(before), _standing(after)),
        price_change=after.price - before.price,
        paid_change=after.paid - before.paid,
        before=before,
        after=after,
    )


def _reading(vessel: Vessel, key: str) -> Figure | None:
    part = vessel.catalogue.get(key)
    value = vessel.ship.design.get(key, part.base_value if part else None)
    return None if value is None else figure(value)


def _differences(
    before: Mapping[str, Figure | None], after: Mapping[str, Figure | None]
) -> tuple[Difference, ...]:
    pairs = (Difference(name, before.get(name), after.get(name)) for name in {**before, **after})
    return tuple(pair for pair in pairs if pair.before != pair.after)


def _budgets(sheet: Sheet) -> dict[str, Figure]:
    return {
        f"{name}_{side}": amount
        for name, usage in sheet.budgets.items()
        for side, amount in vars(usage).items()
    }


def _standing(sheet: Sheet) -> dict[str, Figure | None]:
    return {
        "system": sheet.system,
        "status": sheet.status,
        "owner": sheet.owner,
        "tier": sheet.tier,
        "violations": ", ".join(breach.rule for breach in sheet.violations) or None,
        "damaged": ", ".join(sheet.damaged) or None,
        "pack": sheet.pack[:12],
    }
