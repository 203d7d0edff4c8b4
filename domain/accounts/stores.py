"""Parts off ships: who keeps each item, what is left of it, and where the rest went."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from keelbook.domain.amounts import as_decimal, parse_number
from keelbook.domain.errors import BadValue, Clash, Command
from keelbook.domain.parts import Order, part_name
from keelbook.domain.parts.design import ONE, body, format_pieces, numeral
from keelbook.domain.parts.lots import Things, choose, damaged, pieces_of, sound_first, split
from keelbook.domain.state.moves import Move

IN_STORE = "in store"


class Movement(NamedTuple):
    """A move, with when it was made and on which ship's record."""

    event: int
    date: str
    ship: str
    system: str
    move: Move


@dataclass(frozen=True)
class Item:
    """A lot that has partly gone is listed once for each share of it."""

    item: str
    """The event that stored it, and its place among that event's parts: `57-1`."""
    part: str
    value: str
    damaged: bool
    system: str
    from_ship: str
    event: int
    date: str
    keeper: str | None
    status: str
    """`in store`, `fitted`, `sold` or `given`."""
    gone_event: int | None
    gone_date: str | None
    to_ship: str | None
    count: int | Decimal = 1
    things: tuple[str, ...] = ()
    """Their ids, for `trace`."""
    buyer: str | None = None
    price: int | None = None


class Taking(NamedTuple):
    """Some or all of an item, about to leave its store."""

    item: Item
    things: Things
    value: str

    @property
    def order(self) -> Order:
        return Order(self.item.part, self.value)


class Shelf:
    """One item's movements, in order. Ask `clashes` before trusting the rest."""

    def __init__(self, item: str, movements: Sequence[Movement]) -> None:
        self.item = item
        self._entered = [each for each in movements if each.move.item == item]
        self._whole = self.left = tuple(each.move.thing for each in self._entered)
        self._gone: list[tuple[list[Movement], Things]] = []
        self.clashes: list[Clash] = []
        leaving = (each for each in movements if each.move.from_item == item)
        for _, group in groupby(leaving, key=lambda each: each.event):
            taking = list(group)
            in_time = self._entered and movements.index(self._entered[0]) < movements.index(
                taking[0]
            )
            self._take(taking, bool(in_time))

    def listing(self) -> Iterator[Item]:
        if self.left:
            yield self._item(self.left)
        for taking, things in self._gone:
            yield self._item(things, taking)

    def take(self, count: str | None = None) -> Taking:
        """All that is left, or so many. The sound ones go first."""
        if not self.left:
            where = " and ".join(_told(taking[0]) for taking, _ in self._gone)
            raise Clash(
                f"Item {self.item} ({self._item(self._whole).part}) was {where}.",
                Command("store"),
                " lists what is left.",
                item=self.item,
            )
        things, held = self.left, _count(self.left)
        asked = held if count is None else Decimal(as_decimal(parse_number(count, "The count")))
        if not 0 < asked <= held or (asked % 1 and not held % 1):
            gone = "".join(f"; {numeral(_count(t))} {_told(m[0])}" for m, t in self._gone)
            raise BadValue(
                f"Item {self.item} holds {numeral(held)}, not {numeral(asked)}{gone}.",
                f"Take {numeral(held)} or fewer.",
                item=self.item,
                held=held,
                asked=asked,
            )
        if asked < held:
            things = choose(things, {things[0].kind: asked}, sound_first)[0]
        return Taking(self._item(self.left), things, self._value(things))

    def _take(self, taking: list[Movement], in_time: bool) -> None:
        first = taking[0]
        named = self._whole if first.move.relabelled else tuple(each.move.thing for each in taking)
        found, left = split(self.left, named)
        deed = f"{first.move.what} in event {first.event} of {first.ship}"
        if not in_time:
            self._clash(f"was {deed}, and would not be in a store by then")
        elif _state(found) == _state(named):
            self.left = left
            self._gone.append((taking, found))
        elif rival := next((m[0] for m, things in self._gone if split(things, named)[0]), None):
            self._clash(
                f"would be both {rival.move.what} in event {rival.event} of {rival.ship} and {deed}"
            )
        else:
            self._clash(f"was {deed}, and would not then have held those things in that state")

    def _clash(self, why: str) -> None:
        self.clashes.append(Clash(f"item {self.item} {why}", item=self.item))

    def _value(self, things: Things) -> str:
        whole = pieces_of(things) == pieces_of(self._whole)
        return self._entered[0].move.value if whole else format_pieces(pieces_of(things))

    def _item(self, things: Things, taking: Sequence[Movement] = ()) -> Item:
        stored, gone = self._entered[0], taking[0] if taking else None
        aboard = gone is not None and gone.move.what == "fitted"
        return Item(
            item=self.item,
            part=part_name(stored.move.key),
            value=self._value(things),
            damaged=bool(damaged(things)),
            system=stored.system,
            from_ship=stored.ship,
            event=stored.event,
            date=stored.date,
            keeper=stored.move.owner,
            status=gone.move.what if gone else IN_STORE,
            gone_event=gone.event if gone else None,
            gone_date=gone.date if gone else None,
            to_ship=gone.ship if gone and aboard else None,
            count=as_decimal(Fraction(_count(things))),
            things=tuple(thing.id for thing in things),
            buyer=_buyer(gone.move) if gone and not aboard else None,
            price=sum(each.move.amount or 0 for each in taking) if gone and not aboard else None,
        )


def _count(things: Things) -> Decimal:
    """Only like units are a lot. A mount with its weapons is one item."""
    pieces = pieces_of(things)
    return ONE if body(pieces) or len(pieces) > 1 else sum(pieces.values(), Decimal())


def _state(things: Things) -> dict[tuple[str, int], Decimal]:
    state: dict[tuple[str, int], Decimal] = {}
    for thing in things:
        state[thing.kind, thing.hits] = state.get((thing.kind, thing.hits), Decimal()) + thing.units
    return state


def _buyer(move: Move) -> str | None:
    return move.owner if move.item else move.buyer or None


def _told(gone: Movement) -> str:
    move = gone.move
    whither = gone.ship if move.what == "fitted" else _buyer(move)
    now = f", where it is item {move.item}" if move.item else ""
    return (
        f"{move.what}{f' to {whither}' if whither else ''} on {gone.date} (event {gone.event}{now})"
    )


def carried_twice(craft: str, movements: Sequence[Movement]) -> Iterator[Clash]:
    """A ship of the book is aboard one other at most."""
    carrier: Movement | None = None
    for each in movements:
        if each.move.crossing > 0 and carrier:
            places = f"{carrier.ship} (event {carrier.event}) and {each.ship} (event {each.event})"
            yield Clash(f"{craft} would be aboard both {places}", craft=craft)
        if each.move.crossing:
            carrier = each if each.move.crossing > 0 else None
