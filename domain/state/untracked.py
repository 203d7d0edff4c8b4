"""Events of 1.0.0 name no things. This works out which were meant, and keeps their outcome.

1.0.0 kept damage by design key: a number of units, or the key as a whole. What it put in a store
or counted as destroyed is taken at its word, even where that doubled a part.
"""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from keelbook.domain.events import service
from keelbook.domain.parts import Change, Choice, Pieces, part_name
from keelbook.domain.parts.design import COUNTED, ONE, body, minus
from keelbook.domain.parts.lots import Things, choose, damaged, pieces_of, units_of, with_hits
from keelbook.domain.pricing import Work
from keelbook.domain.state.clashes import clash
from keelbook.domain.state.inventory import Inventory
from keelbook.domain.state.moves import Move, MoveKind


def damage(inventory: Inventory, event: service.PartsDamaged) -> None:
    for hit in event.hits:
        if (hit.units or "#" in hit.key) and hit.key not in inventory.ship.design:
            raise clash(event, f"damages {hit.key}, which would not be aboard")
        whole = hit.units is None or hit.key in inventory.untracked.hit_whole
        units = None if whole else units_of(damaged(inventory.at(hit.key))) + (hit.units or 0)
        inventory.note("damaged", "aboard", hit.key, _mark(inventory, hit.key, units))


def forget(inventory: Inventory, keys: Iterable[str]) -> None:
    """From here on, the damage to these keys is that of their things."""
    if inventory.untracked.hit_whole:
        known = set(keys)
        left = tuple(key for key in inventory.untracked.hit_whole if key not in known)
        inventory.untracked = inventory.untracked._replace(hit_whole=left)


def wrecked(inventory: Inventory, loose: service.LoosePart) -> Pieces:
    """An option was lost and put back whole, even one that is now counted in steps."""
    part = inventory.catalogue[loose.part]
    pieces = part.loose_pieces(loose.value)
    return {loose.value: ONE} if isinstance(part, Choice) and COUNTED in pieces else pieces


def weights(event: service.Refit) -> dict[tuple[str, Work], int]:
    mended = event.mended if isinstance(event, service.RepairMade) else ()
    kinds: dict[str, Work] = {change.part: "bought" for change in event.changes}
    kinds |= {supply.key: "supplied" for supply in event.supplied}
    kinds |= {key: "mended" for key in mended if key not in kinds}
    return {
        (key, work): sum(max(line.amount, 0) for line in event.lines if line.part == key)
        for key, work in kinds.items()
    }


class RecordedAlteration:
    """What an untracked alteration says that it did."""

    def __init__(
        self,
        inventory: Inventory,
        event: service.RemovesParts | service.PartsDestroyed | service.SuppliesUsed,
    ) -> None:
        self._inventory, self._event = inventory, event
        self._damage = {
            key: None if whole else units_of(damaged(inventory.at(key)))
            for key in (change.part for change in event.changes)
            if (whole := key in inventory.untracked.hit_whole) or damaged(inventory.at(key))
        }
        told = event.wrecks if isinstance(event, service.PartsDestroyed) else ()
        told = event.stored if isinstance(event, service.RemovesParts) else told
        self._loose: dict[str, tuple[service.LoosePart, Pieces]] = {}
        for loose in told:
            pieces = inventory.catalogue[loose.part].loose_pieces(loose.value)
            sources = (
                change.part for change in event.changes if self._yields(change, loose, pieces)
            )
            self._loose[next(sources, f"{loose.part}#0{len(self._loose)}")] = (loose, pieces)

    def leaving(self, key: str) -> Things:
        return choose(self._inventory.at(key), self._loose[key][1])[0] if key in self._loose else ()

    def losses(self) -> Iterator[tuple[str, Pieces]]:
        for key, (loose, _) in self._loose.items():
            yield key, wrecked(self._inventory, loose)

    def shelve(self, gone: dict[str, Things]) -> dict[str, Things]:
        """Make the recorded items, and return what left the ship for no store."""
        inventory, event, rest = self._inventory, self._event, dict(gone)
        if not isinstance(event, service.RemovesParts):
            return rest
        what: MoveKind = "stripped" if isinstance(event, service.ComponentsStripped) else "stored"
        for place, (key, (loose, pieces)) in enumerate(self._loose.items(), start=1):
            real, left = choose(gone.get(key, ()), pieces)
            doubled = inventory.made(f"item{place}", minus(pieces, pieces_of(real)))
            real, doubled = (with_hits(each, int(loose.damaged)) for each in (real, doubled))
            moves = [Move(what, "in store", key, thing, None, crossing=-1) for thing in real]
            moves += [Move("from an earlier release", "in store", key, t, None) for t in doubled]
            item = inventory.shelve(moves, place, loose.value, event.keeper)
            items = {**inventory.untracked.items, item: real + doubled}
            inventory.untracked = inventory.untracked._replace(items=items)
            if key in rest:
                rest[key] = left
        return rest

    def settle_damage(self) -> None:
        for change in self._event.changes:
            if change.part in self._damage:
                _mark(self._inventory, change.part, _damage_left(self._damage[change.part], change))
                # Its sheets listed the damage to a part just changed after all the rest.
                if things := self._inventory.things.pop(change.part, ()):
                    self._inventory.things[change.part] = things
        for supply in self._event.supplied if isinstance(self._event, service.Refit) else ():
            if supply.damaged:
                _mark(self._inventory, supply.key, None)

    def _yields(self, change: Change, loose: service.LoosePart, pieces: Pieces) -> bool:
        if part_name(change.part) != loose.part or change.part in self._loose:
            return False
        part = self._inventory.catalogue[change.part]
        was, now = part.pieces(change.before), part.pieces(change.after)
        return was == pieces if body(pieces) else minus(was, now) == pieces


def _damage_left(units: Decimal | None, change: Change) -> Decimal | None:
    """Damaged units went first. Any change but "so many more" mended a whole key."""
    was, now = change.was or "", change.now or ""
    if units is not None and was.isdigit() and now.isdigit():
        return max(min(units, Decimal(was)) - max(int(was) - int(now), 0), Decimal())
    return None if change.relative and change.after else Decimal()


def _mark(inventory: Inventory, key: str, units: Decimal | None) -> Things:
    """Leave so many units damaged, or with `None` the whole key. Repeated damage is one hit."""
    forget(inventory, [key])
    things = inventory.hittable(key)
    if units is None:
        inventory.untracked = inventory.untracked._replace(
            hit_whole=(*inventory.untracked.hit_whole, key)
        )
        in_points = key in inventory.system.structure(inventory.pack, inventory.ship.design)
        units = ONE if in_points else None
    hit, rest = (things, ()) if units is None else choose(things, {COUNTED: units})
    inventory.put(key, with_hits(hit, 1) + with_hits(rest, 0))
    return with_hits(hit, 1)
