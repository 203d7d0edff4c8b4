"""Physical things, aboard a ship or in a store: counting, splitting and choosing them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from keelbook.domain.amounts import nearest
from keelbook.domain.parts.design import COUNTED, Pieces, is_body, minus, numeral


class Thing(NamedTuple):
    """One part, or a run of like units out of a lot.

    The units of a lot keep their places in it for good, so however it is split and wherever the
    runs go, each unit is known.
    """

    lot: str
    """The event that brought it, and its place among that event's lots: `T18-3`."""
    first: Decimal
    units: Decimal
    kind: str
    """As in `Pieces`."""
    since: int = 0
    """The event that last brought it aboard."""
    paid: int | None = None
    """Its share of that event's charge, where that is known."""
    hits: int = 0
    """On each of its units."""
    marks: tuple[tuple[str, str], ...] = ()
    """What its system notes of the ship that it was made for, such as the builder."""
    plan: str = ""
    """The lot on a branch that a merge made this one for."""

    @property
    def id(self) -> str:
        """A run split off a lot is named after its first unit: `T18-3.7`."""
        return f"{self.lot}.{numeral(self.first + 1)}" if self.first else self.lot

    @property
    def end(self) -> Decimal:
        return self.first + self.units


Things = tuple[Thing, ...]
Aboard = Mapping[str, Things]
"""By design key, oldest first."""

Rank = Callable[[Thing], int]
"""Which things are chosen first: the lowest, and among equals the newest."""

CRAFT = "ship"
"""The mark of a carried craft that is itself a ship of the book. Its value is that ship's id."""


def damaged_first(thing: Thing) -> int:
    return -thing.hits


def sound_first(thing: Thing) -> int:
    return thing.hits


def pieces_of(things: Iterable[Thing]) -> Pieces:
    pieces: Pieces = {}
    for thing in sorted(things, key=lambda thing: not is_body(thing.kind)):
        pieces[thing.kind] = pieces.get(thing.kind, Decimal()) + thing.units
    return pieces


def units_of(things: Iterable[Thing]) -> Decimal:
    return sum((thing.units for thing in things), Decimal())


def damaged(things: Iterable[Thing]) -> Things:
    return tuple(thing for thing in things if thing.hits)


def damaged_aboard(aboard: Aboard) -> dict[str, Things]:
    return {key: found for key, things in aboard.items() if (found := damaged(things))}


def craft_ship(thing: Thing) -> int | None:
    ship = dict(thing.marks).get(CRAFT)
    return None if ship is None else int(ship)


def part_of(thing: Thing, first: Decimal, end: Decimal) -> Thing:
    """Some of a thing's units, with their share of what was paid. The shares sum to the whole."""
    if (first, end) == (thing.first, thing.end):
        return thing

    def paid_up_to(place: Decimal) -> int:
        return nearest((thing.paid or 0) * Fraction(place - thing.first) / Fraction(thing.units))

    paid = thing.paid and paid_up_to(end) - paid_up_to(first)
    return thing._replace(first=first, units=end - first, paid=paid)


def split(things: Iterable[Thing], named: Iterable[Thing]) -> tuple[Things, Things]:
    """Those of `things` that are among the `named` units, and the rest."""
    chosen: list[Thing] = []
    rest = list(things)
    for run in named:
        left = []
        for thing in rest:
            first, end = max(thing.first, run.first), min(thing.end, run.end)
            if thing.lot != run.lot or first >= end:
                left.append(thing)
                continue
            chosen.append(part_of(thing, first, end))
            spans = ((thing.first, first), (end, thing.end))
            left += [part_of(thing, *span) for span in spans if span[0] < span[1]]
        rest = left
    return tuple(chosen), tuple(rest)


def where_aboard(aboard: Aboard, named: Things) -> tuple[str, Thing] | None:
    """One of the `named` units that is aboard, under whichever key."""
    found = ((key, each) for key, things in aboard.items() for each in split(things, named)[0])
    return next(found, None)


def choose(things: Things, wanted: Pieces, rank: Rank = damaged_first) -> tuple[Things, Things]:
    """So many of each kind, or all that there are, and the rest."""
    return split(things, _best(things, wanted, rank)) if wanted else ((), things)


def find(things: Things, named: Things, rank: Rank = damaged_first) -> tuple[Things, Things]:
    """The `named` units, with a like one for each that is not there, and the rest."""
    found, rest = split(things, named)
    like, rest = choose(rest, minus(pieces_of(named), pieces_of(found)), rank)
    return found + like, rest


def rejoined(things: Iterable[Thing]) -> Things:
    """Oldest first, with neighbours of one lot and state as one thing again."""
    joined: list[Thing] = []
    for thing in sorted(things, key=lambda each: (each.since, each.lot, each.first)):
        last = joined[-1] if joined else None
        if last and last.end == thing.first and _state(last) == _state(thing):
            paid = None if last.paid is None else last.paid + (thing.paid or 0)
            joined[-1] = last._replace(units=last.units + thing.units, paid=paid)
        else:
            joined.append(thing)
    return tuple(joined)


def with_hits(things: Iterable[Thing], hits: int) -> Things:
    return tuple(thing._replace(hits=hits) for thing in things)


def _state(thing: Thing) -> tuple[str, int, int]:
    return thing.lot, thing.since, thing.hits


def _best(things: Things, wanted: Pieces, rank: Rank) -> Iterator[Thing]:
    left = dict(wanted)
    newest_first = reversed(things)
    for thing in sorted(newest_first, key=rank):
        if units := min(left.get(thing.kind, Decimal()), thing.units):
            left[thing.kind] -= units
            yield thing._replace(first=thing.end - units, units=units)


def structural(ship: int, key: str, units: int) -> Things:
    """A thing for part of the structure, such as the hull, made when it is first hit."""
    return (Thing(f"T{ship}-{key}", Decimal(), Decimal(units), COUNTED, ship),)


def craft_lot(ship: int) -> str:
    return f"T{ship}-0"


def lot_event(lot: str) -> int:
    """The event that brought a lot."""
    return int(lot[1:].partition("-")[0])
