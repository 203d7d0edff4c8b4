"""What battle does, hit by hit, and what it uses up. An illegal result stops none of it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from keelbook.domain import limits
from keelbook.domain.amounts import nearest, parse_whole
from keelbook.domain.assessment import Standing
from keelbook.domain.damage import Shot, Track, unfitted
from keelbook.domain.decisions import naming, refitting
from keelbook.domain.errors import BadValue, Command, Refusal, quoted
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.service import (
    HarmDone,
    Hit,
    PartsDamaged,
    PartsDestroyed,
    ShipLost,
    SuppliesUsed,
)
from keelbook.domain.events.yard import DiceRolled
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Change, Count, Design, Order, lots, part_name
from keelbook.domain.parts.design import COUNTED, body, format_pieces, numeral
from keelbook.domain.parts.lots import Things, pieces_of, units_of
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.dice import Dice
from keelbook.domain.values.formatting import capital, many, spoken
from keelbook.domain.values.harm import Harm
from keelbook.domain.values.names import snake


class UnderFire:
    """The `Target` of a system's rules, which gathers the events of one command."""

    def __init__(self, vessel: Vessel) -> None:
        self.vessel = vessel
        self.lost = False
        self._events: list[ShipEvent] = []
        self._harms: list[Harm] = []
        self._points_hit = False

    @property
    def pack(self) -> Pack:
        return self.vessel.pack

    @property
    def design(self) -> Design:
        return self.vessel.ship.design

    @property
    def standing(self) -> Standing:
        return self.vessel.ship.standing

    @property
    def events(self) -> list[ShipEvent]:
        harm = [HarmDone(harms=tuple(self._harms))] if self._harms else []
        return [*self._events, *harm, *([ShipLost()] if self.lost else [])]

    def track(self, key: str) -> Track | None:
        return self.vessel.system.damage_rules.track(self.pack, self.design, key)

    def things(self, key: str) -> Things:
        vessel, known = self.vessel, self.vessel.things(key)
        if (part := vessel.catalogue.get(key)) and part.name == part_name(key):
            return known
        return unfitted(vessel.ship.id, key, known, self._structure.get(key, 1))

    def strike(self, key: str, things: Things) -> None:
        """One more hit on each of these."""
        _must_not_be_a_ship(key, things, "Record the damage on that ship.")
        track, rules = self.track(key), self.vessel.system.damage_rules
        if things and pieces_of(things) == pieces_of(self.things(key)):
            hits = 1 + min(thing.hits for thing in things)
            self._harms += filter(None, [rules.sure_harm(self.pack, self.design, key, hits)])
        spent = tuple(thing for thing in things if track and thing.hits >= track.most_aboard)
        if track and track.destroys and body(pieces_of(spent)):
            # A mount takes its weapons with it.
            things = spent = self.things(key)
        if marked := tuple(thing for thing in things if thing not in spent):
            self._mark(key, marked)
        if spent and track and track.destroys:
            self._destroy(key, spent)
        elif spent and track and track.then:
            self.take_points(track.then, 1)

    def take_points(self, key: str, points: int) -> None:
        """Those that are not left to take come off the next track."""
        track, sound = self.track(key) or Track(), self._sound(key)
        taken = self.vessel.chosen(key, sound, {COUNTED: Decimal(points)}, lots.sound_first)
        over, self._points_hit = points - int(units_of(taken)), True
        self.lost |= track.vital and units_of(sound) <= points
        if taken:
            self._mark(key, taken)
        if over and track.then:
            self.take_points(track.then, over)
        elif over and not track.vital:
            left = numeral(units_of(sound))
            cause = f"{spoken(key)} has {left} left, so it cannot lose {points:,}."
            raise Refusal(cause, "Give fewer.")

    def suffer(self, harm: Harm) -> None:
        self._harms.append(harm)

    def points_behind(self, key: str | None) -> int:
        """Those of an undamaged ship, on this track and on those that it overflows to."""
        if key is None:
            return 0
        return self._structure.get(key, 0) + self.points_behind((self.track(key) or Track()).then)

    def aftermath(self) -> Iterator[str]:
        if self._points_hit:
            left = (
                f"{spoken(key)} {numeral(units_of(self._sound(key)))} of {whole}"
                for key, whole in self._structure.items()
                if (track := self.track(key)) and track.in_points
            )
            yield f"Points left: {', '.join(left)}."

    @property
    def _structure(self) -> Mapping[str, int]:
        return self.vessel.system.structure(self.pack, self.design)

    def _sound(self, key: str) -> Things:
        return tuple(thing for thing in self.things(key) if not thing.hits)

    def _mark(self, key: str, things: Things) -> None:
        units, track = pieces_of(things).get(COUNTED), self.track(key)
        whole = track and not track.in_points and units == units_of(self.things(key))
        hit = Hit(key=key, units=int(units) if units and not units % 1 and not whole else None)
        event = PartsDamaged(hits=(hit,), things=refitting.runs({key: things}), fatal=self.lost)
        self.vessel = self.vessel.after(event)
        if self._events and isinstance(last := self._events[-1], PartsDamaged):
            earlier = last.hits
            if track and track.in_points and earlier[-1].key == key:
                hit = Hit(key=key, units=(earlier[-1].units or 0) + (hit.units or 0))
                earlier = earlier[:-1]
            joined = {"hits": (*earlier, hit), "things": last.things + event.things}
            self._events[-1] = event.replace(**joined)
        else:
            self._events.append(event)

    def _destroy(self, key: str, things: Things) -> None:
        changes = self.vessel.plan(removals=[_order(key, things)], destroying=True).changes
        event = destruction(self.vessel, changes, {key: things})
        self.vessel = self.vessel.after(event)
        self._events.append(event)


def destruction(
    vessel: Vessel, changes: tuple[Change, ...], lost: Mapping[str, Things]
) -> PartsDestroyed:
    for key, things in lost.items():
        _must_not_be_a_ship(key, things, "Take it out, and record that ship as lost.")
    wrecks = tuple(refitting.loose(vessel, key, things) for key, things in lost.items())
    return PartsDestroyed(changes=changes, things=refitting.runs(lost), wrecks=wrecks)


def _must_not_be_a_ship(key: str, things: Things, remedy: str) -> None:
    if any(map(lots.craft_ship, things)):
        raise Refusal(f"{spoken(key)} is a ship of the book, with a story of its own.", remedy)


class Battering(NamedTuple):
    events: list[ShipEvent]
    told: list[str]
    """Hit by hit, for the table."""


def damage(vessel: Vessel, parts: Sequence[str], dice: Dice) -> Battering:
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
            _must_not_be_a_bare_hull(target.vessel, order)
            for key, (among, pieces) in naming.meant(target.vessel, order).items():
                things = target.vessel.chosen(key, among, pieces, lots.sound_first)
                for harm in _cargo_lost(target.vessel, key, things, dice):
                    target.suffer(harm)
                target.strike(key, things)
    rolled = [DiceRolled(seed=dice.seed, rolls=tuple(dice.rolls))] if dice.rolls else []
    return Battering([*rolled, *target.events], [*told, *target.aftermath()])


def fire(vessel: Vessel, shot: Shot, dice: Dice) -> Battering:
    """The events hold the outcome as well as the dice, so nothing is ever rolled again."""
    vessel.must_be("in service", "retired", to="damage")
    target = UnderFire(vessel)
    dice.given(f"{shot.weapon} damage".strip(), shot.damage)
    told = list(vessel.system.damage_rules.fire(target, shot, dice))
    rolled = DiceRolled(seed=dice.seed, rolls=tuple(dice.rolls))
    return Battering([rolled, *target.events], [*told, *target.aftermath()])


def _cargo_lost(vessel: Vessel, key: str, things: Things, dice: Dice | None) -> Iterator[Harm]:
    """By the system's own roll, or else as much of it as these things were of the hold."""
    if not (vessel.ship.cargo and things):
        return
    hits, system = 1 + min(thing.hits for thing in things), vessel.system
    percent = system.damage_rules.cargo_lost(key, hits, dice) if dice else 0
    if not percent and hits == 1 and (hold := system.cargo_tons(vessel.assessment)):
        with suppress(Refusal):
            without = vessel.drawn(
                vessel.plan(removals=[_order(key, things)], destroying=True).design
            )
            percent = nearest(
                100 * Fraction(hold - (system.cargo_tons(without.assessment) or 0)) / hold
            )
    if percent > 0:
        yield Harm("cargo", percent, key)


def _order(key: str, things: Things) -> Order:
    """That which would take these things out."""
    pieces, (name, _, number) = pieces_of(things), key.partition("#")
    return Order(
        name, None if body(pieces) else format_pieces(pieces), int(number) if number else None
    )


def _must_not_be_a_bare_hull(vessel: Vessel, order: Order) -> None:
    if (part := vessel.catalogue.get(order.part)) and naming.is_bare_hull(vessel, part):
        tracks = list(vessel.system.structure(vessel.pack, vessel.ship.design))
        raise Refusal(
            f"A hit does not change the size of {vessel.ship.name}'s hull.",
            f"Name what was hit: {', '.join(map(spoken, tracks))}, or a part.",
        )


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
            f"{spoken(key)} cannot lose {many(points, 'point')}.",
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
    harms = tuple(h for key in lost for h in _cargo_lost(vessel, key, lost[key], None))
    return [destruction(vessel, changes, lost), *([HarmDone(harms=harms)] if harms else [])]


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
