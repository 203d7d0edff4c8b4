"""In service: retrofits, and the parts that they leave over."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from keelbook.domain import wrecks
from keelbook.domain.amounts import plain
from keelbook.domain.errors import Command, Refusal
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.service import LoosePart, Refit, Supply
from keelbook.domain.fold import apply
from keelbook.domain.parts import Change, Order, part_name
from keelbook.domain.parts.design import changed
from keelbook.domain.pricing import Charge, price_retrofit, with_agreed_price
from keelbook.domain.verbs import legality
from keelbook.domain.verbs.building import Terms
from keelbook.domain.vessel import Vessel


def refit(
    vessel: Vessel,
    kind: type[Refit],
    changes: Sequence[Change],
    terms: Terms,
    supplied: Sequence[Supply] = (),
    **particulars: Any,
) -> list[ShipEvent]:
    """Price the changes by the ship's state, and refuse them if they make it less legal."""
    charge, restored = quote(vessel, changes, supplied)
    sold = particulars.get("sold_for") is not None
    event = kind(
        changes=tuple(changes),
        lines=with_agreed_price(charge.lines, terms.price),
        points=charge.points,
        yard_credits=charge.yard_credits,
        house_figures=charge.house_figures,
        days=terms.days_or(charge.days),
        yard=terms.yard,
        place=terms.place,
        supplied=tuple(supplied),
        restored=restored,
        stored=() if sold else storable(vessel, changes),
        **particulars,
    )
    if terms.lenient:
        return [event]
    after = vessel.becoming(apply(vessel.ship, event.model_copy(update={"date": vessel.ship.date})))
    return [*legality.waivers(vessel.assessment.violations, after, terms.waive), event]


def quote(
    vessel: Vessel, changes: Sequence[Change], supplied: Sequence[Supply] = ()
) -> tuple[Charge, tuple[LoosePart, ...]]:
    """The charge by the rules, and the destroyed parts that the changes put back."""
    system, pack, design = vessel.system, vessel.pack, vessel.ship.design
    for change in changes:
        if vessel.catalogue[change.part].fixed:
            raise Refusal(
                f"{change.part} is settled at the yard and cannot be retrofitted at any price.",
                Command("clone"),
                " the ship to design another.",
            )
    own = [supply.key for supply in supplied]
    charge = price_retrofit(system, pack, design, changes, labour_only=own)
    put_back = _put_back(vessel, changes)
    if put_back and charge.points:
        # The points for a destroyed part were spent when it was first fitted.
        whole = changed(design, (change for change, _ in put_back))
        beyond = vessel.catalogue.difference(whole, changed(design, changes))
        charge = replace(charge, points=price_retrofit(system, pack, whole, beyond).points)
    return charge, tuple(part for _, part in put_back)


def loose(vessel: Vessel, change: Change) -> LoosePart | None:
    """What a change takes off the ship."""
    value = vessel.catalogue[change.part].taken_out(change)
    damaged = change.part in vessel.ship.damaged
    return LoosePart(part=part_name(change.part), value=value, damaged=damaged) if value else None


def storable(vessel: Vessel, changes: Iterable[Change]) -> tuple[LoosePart, ...]:
    things = (
        loose(vessel, change)
        for change in changes
        for part in [vessel.catalogue[change.part]]
        if part.storable and part.role != "record"
    )
    return tuple(filter(None, things))


def plan_with_items(
    vessel: Vessel,
    fits: Sequence[str],
    removals: Sequence[str],
    items: Sequence[tuple[str, LoosePart]],
    *,
    salvaged: bool,
) -> tuple[list[Change], list[Supply]]:
    """Plan a retrofit that also fits items from a store, and say which keys the owner supplies."""
    design = vessel.plan((), removals).design
    supplied: list[Supply] = []
    orders: list[str | Order] = []
    for item, part in items:
        order = Order(part.part, part.value)
        step = vessel.becoming(vessel.ship._replace(design=design)).plan([order])
        if not step.changes:
            raise Refusal(
                f"{vessel.ship.name} already has {part.part}={part.value}.", "Leave it out."
            )
        supplied.append(Supply(key=step.changes[0].part, item=item, damaged=part.damaged))
        orders.append(order)
        design = step.design
    bought = vessel.becoming(vessel.ship._replace(design=design)).plan(fits).changes
    changes = vessel.plan([*orders, *fits], removals).changes
    keys = {change.part for change in changes}
    for supply in supplied:
        if supply.key not in keys or any(change.part == supply.key for change in bought):
            raise Refusal(f"Fit item {supply.item} apart from other work on {supply.key}.")
    if salvaged:
        supplied += [Supply(key=change.part) for change in bought if change.part in keys]
    return list(changes), supplied


def _put_back(vessel: Vessel, changes: Sequence[Change]) -> list[tuple[Change, LoosePart]]:
    found: list[tuple[Change, LoosePart]] = []
    left = vessel.ship.wrecks
    for change in changes if left else ():
        fitted = loose(vessel, replace(change, before=change.after, after=change.before))
        for added in wrecks.singly(fitted) if fitted else ():
            name, amount = wrecks.entry(added)
            if name not in left:
                continue
            if amount > (lost := Fraction(left[name])):
                added = added.model_copy(update={"value": f"+{left[name]}"})
                change = replace(change, after=plain(Fraction(change.was or 0) + lost))
            left = wrecks.tallied(left, [added], -1)
            found.append((change, added))
    return found
