"""A ship's things while one event is applied to them."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from string import ascii_lowercase

from keelbook.domain.amounts import apportioned
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.base import Owned
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Catalogue, Pieces, Thing, part_name
from keelbook.domain.parts.design import body, is_body
from keelbook.domain.parts.lots import Things, damaged, pieces_of, rejoined, structural
from keelbook.domain.rules.registry import get_system
from keelbook.domain.state.moves import Move, MoveKind, Place
from keelbook.domain.state.ship import Ship


class Inventory:
    """A working copy of all that is aboard, while an event changes it.

    `ship` is the ship with the event's particulars already applied.
    """

    def __init__(self, event: ShipEvent, ship: Ship, pack: Pack) -> None:
        self.event, self.ship, self.pack = event, ship, pack
        self.system = get_system(ship.system)
        self.things = dict(ship.things)
        self.wrecks, self.keepers, self.untracked = ship.wrecks, ship.keepers, ship.untracked
        self.moves: list[Move] = []
        self._altered: set[str] = set()
        self._lots: dict[int | str, int] = {}

    @cached_property
    def catalogue(self) -> Catalogue:
        return self.system.catalogue(self.pack, self.ship.design)

    @cached_property
    def _marks(self) -> tuple[tuple[str, str], ...]:
        return tuple(self.system.marks(self.pack, self.ship.design).items())

    def is_thing(self, key: str) -> bool:
        part = self.catalogue.get(key)
        return part is not None and part.name == part_name(key) and part.nature != "paper"

    def at(self, key: str) -> Things:
        return self.things.get(key, ())

    def wanted(self, key: str) -> Pieces:
        """What the design now calls for."""
        return self.catalogue[key].pieces(self.ship.design.get(key)) if self.is_thing(key) else {}

    def put(self, key: str, things: Iterable[Thing]) -> None:
        self._altered.add(key)
        if joined := rejoined(things):
            if damaged(joined) and not damaged(self.at(key)):
                # So that a sheet lists damage in the order in which it was done.
                self.things.pop(key, None)
            self.things[key] = joined
        else:
            self.things.pop(key, None)

    def made(self, number: int | str, pieces: Pieces) -> Things:
        """New lots. `number` is a place in the event, and further lots there take a letter."""
        things = []
        for kind, units in pieces.items():
            earlier = self._lots[number] = self._lots.get(number, -1) + 1
            letter = earlier and ascii_lowercase[(earlier - 1) % 26] * ((earlier + 25) // 26)
            lot = f"T{self.event.number}-{number}{letter or ''}"
            things.append(Thing(lot, Decimal(), units, kind, self.event.number, marks=self._marks))
        return tuple(things)

    def hittable(self, key: str) -> Things:
        if self.at(key) or self.is_thing(key):
            return self.at(key)
        units = self.system.structure(self.pack, self.ship.design).get(key, 1)
        return structural(self.ship.id, key, units)

    def bring(
        self,
        key: str,
        things: Things,
        what: MoveKind,
        amount: int | None,
        from_item: str | None = None,
        relabelled: bool = False,
    ) -> None:
        paid = [
            thing._replace(since=self.event.number, paid=share)
            for thing, share in zip(things, shared(amount, things), strict=True)
        ]
        if self.is_thing(key):
            self.put(key, (*self.at(key), *paid))
        # 1.0.0 stored some traits. Fitted again, one is paper once more.
        place: Place = "aboard" if self.is_thing(key) else "used up"
        owner = self.ship.owner
        self.moves += [
            Move(
                what,
                place,
                key,
                thing,
                owner,
                thing.paid,
                1,
                from_item=from_item,
                relabelled=relabelled,
            )
            for thing in paid
        ]

    def note(
        self,
        what: MoveKind,
        place: Place,
        key: str,
        things: Things,
        amount: int | None = None,
        crossing: int = 0,
    ) -> None:
        self.moves += [
            Move(what, place, key, thing, self.ship.owner, share, crossing)
            for thing, share in zip(things, shared(amount, things), strict=True)
        ]

    def shelve(self, moves: Sequence[Move], place: int, value: str, keeper: str | None) -> str:
        """Make one store item of the things in these moves."""
        event, owner = self.event, self.ship.owner
        keeper = keeper or (event.owner_or(owner) if isinstance(event, Owned) else owner)
        item = f"{event.number}-{place}"
        self.keepers = {**self.keepers, item: keeper}
        self.moves += [
            move._replace(place="in store", owner=keeper, item=item, value=value) for move in moves
        ]
        return item

    def finished(self) -> Ship:
        design = dict(self.ship.design)
        for key in filter(self.is_thing, self._altered):
            part, pieces = self.catalogue[key], pieces_of(self.at(key))
            # A design may spell out what is also the hull's standard, and later events quote it.
            if part.pieces(design.get(key)) == pieces:
                continue
            if (value := part.assembled(pieces)) is None:
                design.pop(key, None)
            else:
                design[key] = value
        return self.ship._replace(
            design=design,
            things=self.things,
            wrecks=self.wrecks,
            moves=tuple(self.moves),
            keepers=self.keepers,
            untracked=self.untracked,
        )


def shared(amount: int | None, things: Things) -> list[int | None]:
    """A sum among things, by their units. A mount bears it all, for its weapons too."""
    if amount is None or len(things) == 1:
        return [amount] * len(things)
    if body(pieces_of(things)):
        return [amount if is_body(thing.kind) else None for thing in things]
    return list(apportioned(amount, [Fraction(thing.units) for thing in things]))
