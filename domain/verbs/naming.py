"""Which things aboard a typed part means."""

from decimal import Decimal

from keelbook.domain.amounts import as_decimal, parse_number
from keelbook.domain.errors import BadValue, Command, NotFound, Refusal
from keelbook.domain.names import snake, words
from keelbook.domain.parts import Order, Part, Pieces, Several
from keelbook.domain.parts.kinds import Count
from keelbook.domain.parts.pieces import COUNTED, ONE, minus, numeral, staying
from keelbook.domain.pricing import lines_for
from keelbook.domain.things.lots import Things, pieces_of, structural
from keelbook.domain.vessel import Vessel


def named(vessel: Vessel, text: str) -> Order:
    """A part by any name that would remove it, or one that nobody fits."""
    order = Order.parse(text)
    if order.part in vessel.system.structure(vessel.pack, vessel.ship.design):
        return order
    if vessel.catalogue.get(order.part) or order.part in vessel.ship.things:
        return order
    try:
        return vessel.system.expand_removal(vessel.pack, order)[-1]
    except Refusal:
        if lines_for(order.part, vessel.assessment.lines):
            return order
        raise


def meant(vessel: Vessel, order: Order) -> dict[str, tuple[Things, Pieces]]:
    """By key, the things to choose among and how many of them. Bare, a count means one."""
    in_points = vessel.system.structure(vessel.pack, vessel.ship.design)
    part = vessel.catalogue.get(order.part)
    if order.part in in_points and (part is None or part.name != order.part):
        part = None
    elif part is None and not lines_for(order.part, vessel.assessment.lines):
        part = vessel.catalogue[order.part]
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
        raise NotFound(f"There is no {part.name} aboard.", Command("show"), " lists what is.")
    if order.number is not None:
        raise BadValue(f"{part.name} is not numbered.", f"Write it without #{order.number}.")
    whole = pieces_of(things)
    if COUNTED in whole:
        singly = isinstance(part, Count) or part.name in in_points
        return {part.name: (things, _counted(part.name, order, things, ONE if singly else None))}
    if order.value is not None and _as_aboard(vessel, part, order) != whole:
        aboard = part.loose(whole)
        raise NotFound(f"The {part.name} aboard is {aboard}, not {order.value}.", "Name it alone.")
    return {part.name: (things, whole)}


def must_be_a_thing(part: Part) -> None:
    if part.nature == "paper":
        raise Refusal(
            f"{words(part.name).capitalize()} is a trait or a record, and no thing aboard.",
            "It can be changed only by ",
            Command("retrofit"),
            ".",
        )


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
            f"There are {numeral(aboard)} of {key} aboard, so {numeral(units)} cannot be meant.",
            f"Give a number from 1 to {numeral(aboard)}, or all.",
            asked=units,
            aboard=aboard,
        )
    return {COUNTED: units}
