"""One thing's life, across every ship and store that it has been in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from keelbook.domain.amounts import as_decimal, nearest
from keelbook.domain.decisions import naming
from keelbook.domain.errors import Command, NotFound, Refusal, quoted
from keelbook.domain.events.service import OwnershipTransferred
from keelbook.domain.parts import Order, Several, Thing, part_name
from keelbook.domain.parts.design import HELD, body, format_pieces, parse_pieces
from keelbook.domain.parts.lots import Things, lot_event, pieces_of, split, units_of
from keelbook.domain.state.moves import Move
from keelbook.domain.state.timeline import Branch, Moment
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.dates import day_number
from keelbook.projections.sheet import Number
from keelbook.projections.summaries import store_item
from keelbook.projections.tables.history import History
from keelbook.projections.tables.stores import item_number, ships_touched


@dataclass(frozen=True)
class TraceStep:
    event: int
    date: str
    what: str
    ship: str
    owner: str | None
    amount: int | None
    """Paid for the step, or for a sale received. `None` where there was no price of its own."""
    count: Number
    detail: str
    things: tuple[str, ...]


@dataclass(frozen=True)
class Whereabouts:
    thing: str
    kind: str
    count: Number
    place: str
    """`aboard`, `in store`, `sold`, `used up`, `destroyed`, or for a craft `on its own`."""
    ship: str | None
    item: str | None
    owner: str | None
    hits: int


@dataclass(frozen=True)
class Trace:
    part: str
    value: str
    steps: tuple[TraceStep, ...]
    now: tuple[Whereabouts, ...]


class _Seen(NamedTuple):
    day: int
    event: int
    date: str
    ship: str
    move: Move


class Tracer:
    """It reads the stories of just those ships that the things have been on."""

    def __init__(self, history: History, moment: Moment, branch: Branch | None = None) -> None:
        self._history, self._tables, self._moment = history, history.tables, moment
        self._branch = branch
        self._stories: dict[int, list[_Seen]] = {}

    def numbered(self, typed: str) -> Trace:
        """A store item, such as `57-1`, or a thing, such as `T18-3`."""
        thing = re.fullmatch(
            r"[Tt]([0-9]{1,18}-[\w#]+)(?:\.([0-9]{1,12}(?:\.[0-9]+)?))?", typed.strip()
        )
        item = item_number(typed)
        name = f"T{thing[1].lower()}" if thing else item[0] if item else ""
        moves = [each.move for each in self._around([name])] if name else []
        if thing:
            first = Decimal(thing[2] or 1) - 1
            # An id stands for all the units that it had when it was first used.
            found = [m for m in moves if (m.thing.lot, m.thing.first) == (name, first)][:1]
        else:
            found = [move for move in moves if move.item == name]
        if not found:
            raise NotFound(
                f"There is no item or thing {quoted(typed)}.",
                Command("store"),
                " and ",
                Command("blame"),
                " give their numbers. For a part aboard, name the ship and the part.",
            )
        return self._trace(found[0].key, tuple(move.thing for move in found))

    def aboard(self, vessel: Vessel, text: str) -> Trace:
        """What is there now, or else the last of its kind that was."""
        if vessel.ship.delivered is None:
            raise Refusal(
                f"{vessel.ship.name} is at the yard, so its parts are only drawn.",
                Command("blame"),
                " says who drew each.",
            )
        order = naming.named(vessel, text)
        part = vessel.catalogue.get(order.part)
        if part:
            naming.must_be_a_thing(part)
        story = self._story(vessel.ship.id)
        try:
            if not isinstance(part, Several):
                order = Order(order.part)
            key, (things, pieces) = next(iter(naming.meant(vessel, order).items()))
            things = tuple(t for t in things if not isinstance(part, Several) or t.kind in pieces)
        except NotFound:
            left = [
                each
                for each in story
                if each.move.crossing < 0
                and _answers(each.move, order, part.name if part else order.part)
            ]
            if not left:
                raise
            key = left[-1].move.key
            last = (each.move for each in left if each.event == left[-1].event)
            things = tuple(move.thing for move in last if move.key == key)
        return self._trace(key, things)

    def _trace(self, key: str, things: Things) -> Trace:
        followed = self._with_earlier_ids(things)
        seen = [
            each._replace(move=_narrowed(each.move, piece))
            for each in self._around([thing.lot for thing in followed])
            for piece in split([each.move.thing], followed)[0]
        ]
        steps = groupby(seen, key=lambda each: (each.event, each.move.what))
        pieces = pieces_of(things)
        held = format_pieces(
            {kind: units for kind, units in pieces.items() if kind != body(pieces)}
        )
        return Trace(
            part=part_name(key),
            value=(body(pieces) or "") + held if body(pieces) else held.removeprefix("+"),
            steps=tuple(self._step(list(group)) for _, group in steps),
            now=tuple(_whereabouts(seen)),
        )

    def _with_earlier_ids(self, things: Things) -> Things:
        """1.0.0 did not say which things an item held as it was fitted, so they changed ids."""
        followed, known = things, 0
        while len(followed) > known:
            known = len(followed)
            own = (each.move for each in self._around([thing.lot for thing in followed]))
            own = (move for move in own if split([move.thing], followed)[0])
            items = {item for move in own for item in (move.item, move.from_item) if item}
            moves = [each.move for each in self._around(sorted(items))]
            kinds = {thing.kind for thing in things}
            for item in items & {move.from_item for move in moves if move.relabelled}:
                same = (
                    m.thing
                    for m in moves
                    if item in (m.item, m.from_item) and m.thing.kind in kinds
                )
                for thing in same:
                    if thing.lot not in {each.lot for each in followed}:
                        followed += (thing,)
        return followed

    def _around(self, names: list[str]) -> list[_Seen]:
        """Every move of each ship that these lots or items have touched, in order."""
        ships = {self._branch.ship} if self._branch else set()
        for name in set(names):
            event = lot_event(name if name.startswith("T") else f"T{name}")
            ships |= ships_touched(self._tables, name, event)
        if self._tables.party:
            ships &= {ship.id for ship in self._tables.ships()}
        return sorted(
            (each for ship in ships for each in self._story(ship)), key=lambda each: each[:2]
        )

    def _story(self, ship: int) -> list[_Seen]:
        if ship not in self._stories:
            own = self._branch if self._branch and self._branch.ship == ship else None
            line = own or self._tables.branch_by_id(ship)
            begun = self._history.ship_if_any(line, self._moment)
            self._stories[ship] = [
                _Seen(day_number(event.date), event.number, event.date, line.ref, move)
                for event, state in (self._history.story(line, self._moment) if begun else ())
                for move in state.moves
            ]
        return self._stories[ship]

    def _step(self, seen: list[_Seen]) -> TraceStep:
        first, moves = seen[0], [each.move for each in seen]
        amounts = [move.amount for move in moves if move.amount is not None]
        things = [move.thing for move in moves]
        return TraceStep(
            event=first.event,
            date=first.date,
            what=first.move.what,
            ship=first.ship,
            owner=first.move.owner,
            amount=sum(amounts) if amounts else None,
            count=1 if body(pieces_of(things)) else as_decimal(Fraction(units_of(things))),
            detail=", ".join(self._details(first)),
            things=tuple(thing.id for thing in things),
        )

    def _details(self, seen: _Seen) -> Iterator[str]:
        move, numbered = seen.move, not self._tables.for_players
        if move.what == "stripped":
            sale = self._history.event(self._tables.command_span(seen.event)[-1])
            if isinstance(sale, OwnershipTransferred):
                yield f"at the {sale.kind} to {sale.owner}"
        if move.from_item:
            yield f"from {store_item(move.from_item, numbered)}"
        if move.buyer:
            yield f"to {move.buyer}"
        if move.item:
            yield f"in store as item {move.item}" if numbered else "in store"
        elif move.what == "stripped":
            yield "scrapped"
        if move.what == "damaged" and move.thing.hits > 1:
            yield f"{move.thing.hits} hits"


def _answers(move: Move, order: Order, name: str) -> bool:
    if order.number is None and move.thing.kind == HELD + name:
        return True
    numbered = order.number is None or move.key == f"{name}#{order.number}"
    weapons = parse_pieces(order.value) if order.value and order.value.startswith(HELD) else {}
    return part_name(move.key) == name and numbered and (not weapons or move.thing.kind in weapons)


def _narrowed(move: Move, piece: Thing) -> Move:
    share = Fraction(piece.units) / Fraction(move.thing.units)
    return move._replace(thing=piece, amount=move.amount and nearest(move.amount * share))


def _whereabouts(seen: list[_Seen]) -> Iterator[Whereabouts]:
    """Each unit's last move says where it is."""
    placed: list[Thing] = []
    relabelled = {each.move.from_item for each in seen if each.move.relabelled}
    for each in reversed(seen):
        move = each.move
        for thing in split([move.thing], placed)[1]:
            placed.append(thing)
            if move.item is None or move.item not in relabelled:
                ship = each.ship if move.place == "aboard" else None
                count, owner = as_decimal(Fraction(thing.units)), move.buyer or move.owner
                kind = thing.kind.removeprefix(HELD)
                yield Whereabouts(
                    thing.id, kind, count, move.place, ship, move.item, owner, thing.hits
                )
