"""What battle does, and its mending. An illegal result stops none of it."""

from collections.abc import Sequence
from fractions import Fraction

from keelbook.domain import wrecks
from keelbook.domain.errors import Command, NotFound, Refusal, did_you_mean, quoted
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.service import Hit, PartsDamaged, PartsDestroyed, RepairMade, Supply
from keelbook.domain.parts import Count, Order, Several, part_name
from keelbook.domain.pricing import Charge, lines_for, price_repair, with_agreed_price
from keelbook.domain.verbs import refitting
from keelbook.domain.verbs.building import Terms
from keelbook.domain.vessel import Vessel


def damage(vessel: Vessel, parts: Sequence[str]) -> list[ShipEvent]:
    vessel.must_be("in service", "retired", to="damage")
    return [PartsDamaged(hits=tuple(hit for text in parts for hit in _hits(vessel, text)))]


def destroy(vessel: Vessel, parts: Sequence[str]) -> list[ShipEvent]:
    vessel.must_be("in service", "retired", to="destroy parts of")
    changes = vessel.plan(removals=parts).changes
    for change in changes:
        part = vessel.catalogue[change.part]
        if part.fixed or part.role == "record":
            raise Refusal(
                f"{part.name} cannot be shot away.",
                "Use ",
                Command("damage"),
                ", or ",
                Command("lose"),
                " the ship.",
            )
    lost = filter(None, (refitting.loose(vessel, change) for change in changes))
    return [PartsDestroyed(changes=changes, wrecks=tuple(lost))] if changes else []


def repair(vessel: Vessel, parts: Sequence[str], terms: Terms, salvaged: bool) -> list[ShipEvent]:
    """Mend the named parts, or all of them, and replace those that were destroyed."""
    vessel.must_be("in service", "retired", to="repair")
    mended, orders = _in_need(vessel, parts)
    changes = vessel.plan(orders).changes
    supplied = tuple(Supply(key=change.part) for change in changes if salvaged)
    replacing, restored = refitting.quote(vessel, changes, supplied)
    mending = mending_charge(vessel, mended)
    return [
        RepairMade(
            mended=tuple(mended),
            changes=changes,
            lines=with_agreed_price((*mending.lines, *replacing.lines), terms.price),
            points=replacing.points,
            house_figures=tuple(sorted({*mending.house_figures, *replacing.house_figures})),
            days=terms.days_or(mending.days + replacing.days),
            yard=terms.yard,
            place=terms.place,
            supplied=supplied,
            restored=restored,
            stored=refitting.storable(vessel, changes),
        )
    ]


def mending_charge(vessel: Vessel, keys: Sequence[str]) -> Charge:
    ship = vessel.ship
    shares = {
        key: min(units / Fraction(ship.design[key]), Fraction(1)) if units else Fraction(1)
        for key in keys
        for units in [ship.damaged[key]]
    }
    return price_repair(vessel.system, vessel.pack, ship.design, shares)


def _only_on_the_bill(vessel: Vessel, name: str) -> bool:
    """The hull and the bridge can be hit, though nobody fits them."""
    return not vessel.catalogue.get(name) and bool(lines_for(name, vessel.assessment.lines))


def _named(vessel: Vessel, text: str) -> Order:
    """A part by any name that would remove it."""
    order = Order.parse(text)
    if vessel.catalogue.get(order.part) or order.part in vessel.ship.damaged:
        return order
    try:
        return vessel.system.expand_removal(vessel.pack, order)[-1]
    except Refusal:
        if _only_on_the_bill(vessel, order.part):
            return order
        raise


def _hits(vessel: Vessel, text: str) -> list[Hit]:
    order = _named(vessel, text)
    if _only_on_the_bill(vessel, order.part):
        return [Hit(key=order.part)]
    part = vessel.catalogue[order.part]
    if isinstance(part, Count):
        changes = part.remove(vessel.ship.design, order)
        return [Hit(key=c.part, units=int(c.was or 0) - int(c.now or 0)) for c in changes]
    if isinstance(part, Several):
        return [Hit(key=change.part) for change in part.remove(vessel.ship.design, order)]
    if vessel.ship.design.get(part.name, part.base_value) in (None, "0", "no", "none"):
        raise NotFound(f"There is no {part.name} aboard.", Command("show"), " lists what is.")
    return [Hit(key=part.name)]


def _in_need(vessel: Vessel, parts: Sequence[str]) -> tuple[list[str], list[str]]:
    """The damaged keys, and the orders for the destroyed parts, that `parts` names."""
    damaged, orders = list(vessel.ship.damaged), wrecks.orders(vessel.ship.wrecks)
    if not damaged and not orders:
        raise Refusal(f"Nothing aboard {vessel.ship.name} is damaged or destroyed.")
    if not parts:
        return damaged, orders
    chosen: set[str] = set()
    for order in (_named(vessel, text) for text in parts):
        part = vessel.catalogue.get(order.part)
        name = part.name if part else order.part
        key = name if order.number is None else f"{name}#{order.number}"
        found = [entry for entry in damaged if key in (entry, part_name(entry))]
        if f"{name}={order.value}" in orders:
            found = [f"{name}={order.value}"]
        elif not found or order.number is None:
            found += [entry for entry in orders if entry.startswith(f"{name}=")]
        if not found:
            known = [*damaged, *orders]
            hint = did_you_mean(key, known) or f" In need of repair: {', '.join(known)}."
            raise NotFound(f"{quoted(key)} is neither damaged nor destroyed.", hint)
        chosen.update(found)
    return [key for key in damaged if key in chosen], [item for item in orders if item in chosen]
