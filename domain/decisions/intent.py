"""What a what-if branch means its ship to be: its design, had no sale or battle touched it."""

from collections.abc import Iterable
from typing import NamedTuple

from keelbook.domain.events import ShipEvent
from keelbook.domain.events.base import Alteration
from keelbook.domain.events.service import RepairMade, RetrofitApplied
from keelbook.domain.events.yard import Delivery, YardWork
from keelbook.domain.parts import Catalogue, Mounted, Part, Thing, part_name
from keelbook.domain.parts.design import body, is_body, minus, plus
from keelbook.domain.parts.kinds import unused_key
from keelbook.domain.parts.lots import split
from keelbook.domain.state.ship import Ship


class Brought(NamedTuple):
    """A thing that the plan does not buy: a store's item, a found part, or a ship of the book."""

    key: str
    item: str | None
    thing: Thing


class Intent:
    """A numbered part has another key here than on the branch if a lost one still holds its own."""

    def __init__(self, catalogue: Catalogue, story: Iterable[tuple[ShipEvent, Ship]]) -> None:
        self.design: dict[str, str] = {}
        self.lots: dict[str, str] = {}
        """For each numbered part, the lot of the thing that it is."""
        self.brought: list[Brought] = []
        self._catalogue = catalogue
        self._keys: dict[str, str] = {}
        before = Ship()
        for event, ship in story:
            real = event.branch == ship.id
            meant = real or isinstance(event, YardWork | RetrofitApplied | Delivery)
            if isinstance(event, Alteration) and meant:
                self._follow(event, before, ship, real)
            elif isinstance(event, Alteration):
                self._pass_over(event, before, ship)
            for move in ship.moves if meant else ():
                if move.crossing > 0 and move.key in self._keys and is_body(move.thing.kind):
                    self.lots[self._keys[move.key]] = move.thing.lot
            before = ship

    def _follow(self, event: Alteration, before: Ship, after: Ship, real: bool) -> None:
        keys = {change.part: self._key_for(change.part) for change in event.changes}
        for own, key in keys.items():
            was, now = before.design.get(own), after.design.get(own)
            meant = self.design.get(key)
            if (part := self._catalogue.get(own)) and meant != was:
                now = _same_change(part, meant, was, now)
            if now is None:
                self.design.pop(key, None)
            else:
                self.design[key] = now
            if own not in after.design:
                self._keys.pop(own, None)
        for move in () if real else after.moves:
            if move.what in ("fitted", "salvaged", "taken aboard"):
                self.brought.append(Brought(keys[move.key], move.from_item, move.thing))
            elif move.crossing < 0:
                self.brought = without(self.brought, [move.thing])

    def _pass_over(self, event: Alteration, before: Ship, after: Ship) -> None:
        """Keep track of which numbered part is which, through a loss and its repair."""
        for change in event.changes:
            key = change.part
            if "#" in key and key not in after.design:
                self._keys.pop(key, None)
            elif "#" in key and key not in before.design and isinstance(event, RepairMade):
                lost = (k for k in self.design if part_name(k) == part_name(key))
                lost = (k for k in lost if k not in self._keys.values())
                if like := min(lost, key=lambda k: self.design[k] != change.after, default=None):
                    self._keys[key] = like

    def _key_for(self, own: str) -> str:
        if "#" in own and own not in self._keys:
            taken = {*self.design, *self._keys.values()}
            self._keys[own] = unused_key(own, taken) if own in taken else own
        return self._keys.get(own, own)


def without(brought: Iterable[Brought], things: list[Thing]) -> list[Brought]:
    return [
        each._replace(thing=left) for each in brought for left in split([each.thing], things)[1]
    ]


def _same_change(part: Part, meant: str | None, was: str | None, now: str | None) -> str | None:
    """Make to `meant` the change that took the branch from `was` to `now`."""
    old, new, planned = part.pieces(was), part.pieces(now), part.pieces(meant)
    if body(old) != body(new) or body(new) != body(planned):
        return now
    left, added = minus(planned, minus(old, new)), minus(new, old)
    if isinstance(part, Mounted) and any(part.room(left, kind) < n for kind, n in added.items()):
        # The new weapon took the place of a lost one.
        return now
    return part.assembled(plus(left, added))
