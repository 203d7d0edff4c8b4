"""What each part of a retrofit is worth at the yard, found by changing one key at a time."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from keelbook.domain.amounts import Exact
from keelbook.domain.assessment import Assessment, Standing
from keelbook.domain.packs import Origin, Pack, weakest
from keelbook.domain.parts import Catalogue, Change, Design, Part, Pieces, part_name
from keelbook.domain.parts.design import COUNTED, body, changed, minus, plus, staying
from keelbook.domain.pricing.charge import Work, YardValue
from keelbook.domain.system import ListPrice, System
from keelbook.domain.worksheet import Worksheet

_LONG_RUN = 32

Assess = Callable[[Design], Assessment]
Effect = tuple[Assessment, Assessment]
"""Before and after a step, or before and after one that adds the same."""


class DesignEdit(NamedTuple):
    key: str
    value: str | None
    work: Work
    before: Design
    after: Design


def stepped(
    system: System, pack: Pack, design: Design, orders: Iterable[tuple[str, str | None, Work]]
) -> Iterator[tuple[DesignEdit, Effect]]:
    """Each order that changes the design, with the assessments before and after it."""
    steps = []
    for key, value, work in orders:
        if design.get(key) != value:
            steps.append(
                DesignEdit(key, value, work, design, changed(design, [Change(key, after=value)]))
            )
            design = steps[-1].after
    for _, alike in groupby(steps, lambda step: (part_name(step.key), step.work)):
        run = list(alike)
        yield from zip(run, _effects(run, lambda each: system.assess(pack, each)), strict=True)


def _effects(run: Sequence[DesignEdit], assess: Assess) -> list[Effect]:
    """An assessment takes as long as the design, so a long run is not assessed as it grows.

    Each step is tried alone. That stands if it gives what the first step, the last and the whole
    run really add. If not, the run's halves are tried in the same way.
    """
    if len(run) < _LONG_RUN:
        return [(assess(step.before), assess(step.after)) for step in run]
    first, last = ((assess(step.before), assess(step.after)) for step in (run[0], run[-1]))
    alone = list(_each_alone(run, assess))
    real = (_rise([first]), _rise([last]), _rise([(first[0], last[1])]))
    if real == (_rise(alone[:1]), _rise(alone[-1:]), _rise(alone)):
        return alone
    middle = len(run) // 2
    return _effects(run[:middle], assess) + _effects(run[middle:], assess)


def _each_alone(run: Sequence[DesignEdit], assess: Assess) -> Iterator[Effect]:
    """Assess each edit alone, on the run's smallest design. Equal edits are assessed once."""
    design = min(run[0].before, run[-1].after, key=len)
    tried: dict[tuple[str | None, ...], Effect] = {}
    for step in run:
        if (values := (step.before.get(step.key), step.value)) not in tried:
            before, after = (changed(design, [Change(step.key, after=each)]) for each in values)
            tried[values] = assess(before), assess(after)
        yield tried[values]


def _rise(effects: Sequence[Effect]) -> tuple[Exact, int]:
    """How much the price rises, in credits and in points."""
    return (
        sum(after.exact_price - before.exact_price for before, after in effects),
        sum((after.points or 0) - (before.points or 0) for before, after in effects),
    )


Supplied = Mapping[str, Pieces]
"""By design key, what the owner brings."""


def yard_values(
    system: System,
    pack: Pack,
    design: Design,
    changes: Sequence[Change],
    supplied: Supplied,
    standing: Standing,
    *,
    day_one: bool = False,
) -> tuple[list[YardValue], bool]:
    """Take the old parts out and put the new in, one at a time. Also whether points are counted.

    On `day_one` the terms of the ship's own purchase apply, and no price for work in service does.
    """
    catalogue = system.catalogue(pack, design)
    in_service = () if day_one else changes
    own_prices = (_listed(system, pack, design, c, supplied, standing) for c in in_service)
    listed = {each.change.part: each for each in own_prices if each}
    settled = {key: value for key, value in design.items() if day_one and catalogue[key].fixed}
    design = start = {**_without_records(catalogue, design), **settled}
    by_key = {change.part: change for change in changes if catalogue[change.part].role != "record"}
    kept = {key: _kept(catalogue[key], c, supplied.get(key, {})) for key, c in by_key.items()}
    for key in renewed(catalogue, {**design, **by_key}, changes):
        by_key.setdefault(
            key, Change(key, design.get(key), design.get(key), catalogue[key].base_value)
        )
        kept[key] = None
    keys = catalogue.ordered(by_key)
    leaving_first = sorted(keys, key=lambda key: by_key[key].after is not None)
    steps: list[tuple[str, str | None, Work]] = [(k, kept[k], "removed") for k in leaving_first]
    for key in keys:
        fitting = _fitting(catalogue[key], by_key[key], supplied.get(key, {}))
        steps += [(key, value, work) for value, work in fitting]

    has_points = system.assess(pack, design).points is not None
    values = list(listed.values())
    for (key, value, work, was, design), (before, after) in stepped(system, pack, start, steps):
        change, part = by_key[key], catalogue[key]
        rise, points = after.exact_price - before.exact_price, _points(after) - _points(before)
        if work == "removed" and rise < 0 and part.nature != "paper":
            origin = _origin(after, before)
            values.append(YardValue(change, part, work, -rise, 0, origin, design, was))
        elif work == "removed":
            # Only the cure of a drawback raises the price. A part about to be replaced is no cure.
            if change.after == value and (rise > 0 or points > 0) and key not in listed:
                cure = (max(rise, Fraction(0)), max(points, 0))
                own: Work = "supplied" if key in supplied else "bought"
                values.append(
                    YardValue(change, part, own, *cure, _origin(before, after), was, design)
                )
        elif key not in listed:
            whole = change.before is not None and kept[key] is None
            values.append(
                YardValue(
                    change, part, work, rise, points, _origin(before, after), was, design, whole
                )
            )
    return values, has_points


def renewed(catalogue: Catalogue, keys: Iterable[str], changes: Iterable[Change]) -> list[str]:
    """Those of `keys` that must be bought anew because of the changes."""
    names = {name for change in changes for name in catalogue[change.part].renews}
    return [key for key in keys if part_name(key) in names]


def _without_records(catalogue: Catalogue, design: Design) -> Design:
    """Paperwork such as condition marks down the hull, not the new parts going into it."""
    return {key: value for key, value in design.items() if catalogue[key].role != "record"}


def _kept(part: Part, change: Change, own: Pieces) -> str | None:
    was, now = part.pieces(change.before), part.pieces(change.after)
    left = staying(was, minus(now, own))
    if left == staying(was, now):
        return part.kept(change)
    # The owner's part takes the place of one just like it.
    return part.assembled(left) if left or COUNTED in was else None


def _fitting(part: Part, change: Change, own: Pieces) -> Iterator[tuple[str | None, Work]]:
    """The values that a key goes through. A mount goes in before what it holds."""
    was, now = part.pieces(change.before), part.pieces(change.after)
    left = staying(was, minus(now, own))
    if not own or plus(left, own) == now:
        yield change.after, "supplied" if own else "bought"
    elif body(own):
        yield from ((part.assembled(own), "supplied"), (change.after, "bought"))
    else:
        yield from ((part.assembled(minus(now, own)), "bought"), (change.after, "supplied"))


def _listed(
    system: System,
    pack: Pack,
    design: Design,
    change: Change,
    supplied: Supplied,
    standing: Standing,
) -> YardValue | None:
    sheet = Worksheet(pack, standing)
    if (given := system.list_price(sheet, design, change)) is None:
        return None
    price = ListPrice(*given)
    catalogue = system.catalogue(pack, design)
    designs = (_without_records(catalogue, each) for each in (design, changed(design, [change])))
    without, having = designs
    work: Work = "supplied" if change.part in supplied else "bought"
    return YardValue(
        change,
        catalogue[change.part],
        work,
        Fraction(price.credits),
        price.points,
        sheet.origin(),
        without,
        having,
        listed=sheet.fresh_figures(),
        arithmetic=price.arithmetic,
        rule=price.rule,
    )


def _points(assessment: Assessment) -> int:
    return assessment.points or 0


def _origin(before: Assessment, after: Assessment) -> Origin:
    old, new = (
        {line for line in each.lines if line.amount and line.origin != "stated"}
        for each in (before, after)
    )
    return weakest(line.origin for line in new - old)
