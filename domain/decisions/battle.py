"""What battle does, and what it uses up. An illegal result stops none of it."""

from collections.abc import Sequence
from typing import NamedTuple

from keelbook.domain import limits
from keelbook.domain.amounts import parse_whole
from keelbook.domain.damage import Shot
from keelbook.domain.decisions import naming, refitting
from keelbook.domain.decisions.hits import UnderFire, destruction
from keelbook.domain.errors import BadValue, Command, Refusal, quoted
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.service import SuppliesUsed
from keelbook.domain.events.yard import DiceRolled
from keelbook.domain.parts import Count, Order, lots
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.dice import Dice
from keelbook.domain.values.formatting import capital, spoken
from keelbook.domain.values.names import snake


class Battering(NamedTuple):
    events: list[ShipEvent]
    told: list[str]
    """Hit by hit, for the table."""


def damage(vessel: Vessel, parts: Sequence[str]) -> Battering:
    """Sound units are hit first. A thing that is hit again has one hit more."""
    vessel.must_be("in service", "retired", to="damage")
    if len(parts) > limits.ORDERS:
        raise BadValue(f"One command takes {limits.ORDERS:,} parts at most.", "Split it.")
    target, told = UnderFire(vessel), []
    for text in parts:
        order = naming.named(target.vessel, text)
        if key := _points_named(target, order):
            target.take_points(key, _how_many(target, key, order))
        elif (key := naming.wreck(target.vessel, order)) and (then := _beyond(target, key)):
            target.take_points(then, 1)
            wreck = capital(spoken(key))
            told.append(f"{wreck} is already destroyed, so the hit goes to the {spoken(then)}.")
        else:
            for key, (among, pieces) in naming.meant(target.vessel, order).items():
                target.strike(key, target.vessel.chosen(key, among, pieces, lots.sound_first))
    return Battering(target.events, [*told, *target.aftermath()])


def fire(vessel: Vessel, shot: Shot, dice: Dice) -> Battering:
    """The events hold the outcome as well as the dice, so nothing is ever rolled again."""
    vessel.must_be("in service", "retired", to="damage")
    target = UnderFire(vessel)
    dice.given(f"{shot.weapon} damage".strip(), shot.damage)
    told = list(vessel.system.damage_rules.fire(target, shot, dice))
    rolled = DiceRolled(seed=dice.seed, rolls=tuple(dice.rolls))
    return Battering([rolled, *target.events], [*told, *target.aftermath()])


def _points_named(target: UnderFire, order: Order) -> str | None:
    track = target.track(order.part)
    aboard = order.part in target.vessel.system.structure(target.pack, target.design)
    return order.part if aboard and track and track.in_points else None


def _how_many(target: UnderFire, key: str, order: Order) -> int:
    if order.number is not None:
        raise BadValue(f"{key} is not numbered.", f"Write {key}=N for N points.")
    if snake(order.value or "") == "all":
        return max(sum(int(thing.units) for thing in target.things(key) if not thing.hits), 1)
    points, most = abs(parse_whole(order.value or "1", key)), target.points_behind(key)
    if not 0 < points <= most:
        raise BadValue(
            f"{spoken(key)} cannot lose {points:,} points.",
            f"Give a number from 1 to {most:,}, or all.",
            asked=points,
            aboard=most,
        )
    return points


def _beyond(target: UnderFire, key: str) -> str | None:
    track = target.track(key)
    return track.then if track and track.destroys else None


def destroy(vessel: Vessel, parts: Sequence[str]) -> list[ShipEvent]:
    vessel.must_be("in service", "retired", to="destroy parts of")
    removals: list[str | Order] = []
    for text in parts:
        order = naming.named(vessel, text)
        removals.append(naming.in_combat(vessel, Order.parse(text)) or text)
        if part := vessel.catalogue.get(order.part):
            naming.must_be_a_thing(part)
        if part is None or part.fixed:
            naming.meant(vessel, order)
            raise Refusal(
                f"{quoted(text)} cannot be shot away.",
                "Use ",
                Command("damage"),
                ", or ",
                Command("lose"),
                " for the whole ship.",
            )
    changes = vessel.plan(removals=removals, destroying=True).changes
    lost = refitting.leaving(vessel, changes, rank=lots.damaged_first)
    return [destruction(vessel, changes, lost)]


def use(vessel: Vessel, parts: Sequence[str]) -> list[ShipEvent]:
    vessel.must_be("in service", "retired", to="use supplies of")
    for order in (naming.named(vessel, text) for text in parts):
        if not _is_spent(vessel, order.part):
            spent = ", ".join(spoken(key) for key in vessel.ship.things if _is_spent(vessel, key))
            cause = f"{spoken(order.part)} is no supply that can be used up."
            raise Refusal(cause, f"Supplies aboard: {spent or 'none'}.")
        naming.meant(vessel, order)
    changes = vessel.plan(removals=parts).changes
    spent_things = refitting.leaving(vessel, changes, rank=lots.sound_first)
    return [SuppliesUsed(changes=changes, things=refitting.runs(spent_things))]


def _is_spent(vessel: Vessel, key: str) -> bool:
    part = vessel.catalogue.get(key)
    return isinstance(part, Count) and part.nature == "supplies"
