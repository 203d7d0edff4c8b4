"""Which things aboard a typed part means."""

from dataclasses import replace
from decimal import Decimal

from keelbook.domain.amounts import as_decimal, parse_number
from keelbook.domain.errors import BadValue, Command, NotFound, Refusal
from keelbook.domain.parts import Order, Part, Pieces, Several, part_name
from keelbook.domain.parts.design import COUNTED, ONE, body, minus, numeral, staying
from keelbook.domain.parts.kinds import Count
from keelbook.domain.parts.lots import Things, pieces_of, structural
from keelbook.domain.parts.parsing import order_for
from keelbook.domain.parts.wrecks import outstanding
from keelbook.domain.pricing import lines_for
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.formatting import spoken
from keelbook.domain.values.names import snake, words


def named(vessel: Vessel, text: str) -> Order:
    """A part by any name that would remove it, or one that nobody fits."""
    system, design = vessel.system, vessel.ship.design
    order = order_for(system.catalogue(vessel.pack, {}), design, text)
    if vessel.catalogue.get(text) and wreck(vessel, Order.parse(text)):
        # A destroyed bay comes before a turret's weapon of the same name.
        order = Order.parse(text)
    in_points = system.structure(vessel.pack, design)
    if order.part in in_points:
        return order
    if (points := f"{order.part}_points") in in_points:
        return replace(order, part=points)
    if part := vessel.catalogue.get(order.part):
        return replace(order, part=part.name) if part.name in in_points else order
    if order.part in vessel.ship.things:
        return order
    if renamed := in_combat(vessel, order):
        return renamed
    try:
        return vessel.system.expand_removal(vessel.pack, order)[-1]
    except Refusal:
        if _is_billed(vessel, order.part):
            return order
        raise


def in_combat(vessel: Vessel, order: Order) -> Order | None:
    """The same order by its key, if it uses a name that only the combat rules know."""
    key = vessel.system.damage_rules.key_for(vessel.pack, vessel.ship.design, order.part)
    return (
        None if key == order.part or vessel.catalogue.get(order.part) else replace(order, part=key)
    )


def meant(vessel: Vessel, order: Order) -> dict[str, tuple[Things, Pieces]]:
    """By key, the things to choose among and how many of them. Bare, a count means one."""
    in_points = vessel.system.structure(vessel.pack, vessel.ship.design)
    part = vessel.catalogue.get(order.part)
    if order.part in in_points and (part is None or part.name != order.part):
        part = None
    elif part is None and not _is_billed(vessel, order.part):
        part = vessel.catalogue[order.part]
    if order.number is not None and not isinstance(part, Several):
        name = part.name if part else order.part
        raise BadValue(f"{name} is not numbered.", f"Write it without #{order.number}.")
    if part is None:
        key = order.part
        things = vessel.things(key) or structural(vessel.ship.id, key, in_points.get(key, 1))
        return {key: (things, _counted(key, order, things, ONE))}
    must_be_a_thing(part)
    if isinstance(part, Several):
        changes = part.remove(vessel.ship.design, order)
        return {
            change.part: (things, minus(was, staying(was, part.pieces(change.after))))
            for change in changes
            for things in [vessel.things(change.part)]
            for was in [pieces_of(things)]
        }
    if not (things := vessel.things(part.name)):
        raise NotFound(
            f"There is no {spoken(part.name)} aboard.", Command("show"), " lists what is."
        )
    whole = pieces_of(things)
    if COUNTED in whole:
        singly = isinstance(part, Count) or part.name in in_points
        return {part.name: (things, _counted(part.name, order, things, ONE if singly else None))}
    if order.value is not None and _as_aboard(vessel, part, order) != whole:
        cause = f"The {spoken(part.name)} aboard is {spoken(part.loose(whole))}, not {order.value}."
        raise NotFound(cause, "Name it alone.")
    return {part.name: (things, whole)}


def wreck(vessel: Vessel, order: Order) -> str | None:
    """The key of the destroyed part that an order names, if nothing aboard answers to it."""
    part = vessel.catalogue.get(order.part)
    if part is None or order.value is not None:
        return None

    def is_named(key: str) -> bool:
        return part_name(key) == part.name and (order.number is None or is_numbered(key, order))

    if any(map(is_named, vessel.ship.things)):
        return None
    wrecks = (w for w in outstanding(vessel.ship.wrecks) if body(w.pieces) or COUNTED in w.pieces)
    return next((each.key for each in wrecks if is_named(each.key)), None)


def is_numbered(key: str, order: Order) -> bool:
    return key.endswith(f"#{order.number}")


def must_be_a_thing(part: Part) -> None:
    if part.nature == "paper":
        raise Refusal(
            f"{words(part.name).capitalize()} is a trait or a record, and no thing aboard.",
            "It can be changed only by ",
            Command("retrofit"),
            ".",
        )


def is_bare_hull(vessel: Vessel, part: Part) -> bool:
    """Whether a part only gives the size of a hull whose damage is counted in points."""
    if not (part.role == "hull" and part.required):
        return False
    points = vessel.system.structure(vessel.pack, vessel.ship.design)
    return bool(points) and part.name not in points


def _is_billed(vessel: Vessel, name: str) -> bool:
    """Whether the bill has a line for something of this name that nobody fits, such as a bridge.

    A word from a fitted part's line names nothing, but for the hull, which goes by many keys.
    """
    lines = [entry.line for entry in vessel.assessment.entries if not entry.multiplies]
    return bool(lines_for(name, [e for e in lines if name in (e.part, "hull") or not e.part]))


def _as_aboard(vessel: Vessel, part: Part, order: Order) -> Pieces:
    changes = part.fit(vessel.ship.design, order)
    return part.pieces(changes[0].after if changes else vessel.ship.design.get(part.name))


def _counted(key: str, order: Order, things: Things, bare: Decimal | None) -> Pieces:
    aboard = pieces_of(things)[COUNTED]
    if order.value is None or snake(order.value) == "all":
        return {COUNTED: (order.value is None and bare) or aboard}
    units = Decimal(as_decimal(abs(parse_number(order.value, key))))
    if not 0 < units <= aboard or (bare and units % 1):
        raise BadValue(
            f"There are {numeral(aboard)} of {spoken(key)} aboard,"
            f" so {numeral(units)} cannot be meant.",
            f"Give a number from 1 to {numeral(aboard)}, or all.",
            asked=units,
            aboard=aboard,
        )
    return {COUNTED: units}
