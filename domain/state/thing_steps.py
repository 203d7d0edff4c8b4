"""What each event does to the things aboard, and to those in store that came from this ship."""

from keelbook.domain.amounts import apportioned
from keelbook.domain.damage import unfitted
from keelbook.domain.events import ShipEvent, money, service, yard
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Thing
from keelbook.domain.parts.design import COUNTED, minus, staying
from keelbook.domain.parts.lots import (
    Things,
    choose,
    craft_ship,
    damaged_aboard,
    find,
    pieces_of,
    sound_first,
    split,
    units_of,
)
from keelbook.domain.parts.wrecks import outstanding
from keelbook.domain.state import untracked
from keelbook.domain.state.alterations import alter
from keelbook.domain.state.clashes import clash
from keelbook.domain.state.inventory import Inventory, shared
from keelbook.domain.state.moves import Move, MoveKind, Place
from keelbook.domain.state.ship import Ship

EVENTS = (
    yard.Delivery,
    yard.PackAdopted,
    service.RemovesParts,
    service.PartsDestroyed,
    service.SuppliesUsed,
    service.PartsDamaged,
    service.SparesStored,
    service.OwnershipTransferred,
    service.ShipLost,
    service.ShipScrapped,
    money.PartSold,
)


def step(event: ShipEvent, before: Ship, after: Ship, pack: Pack) -> Ship:
    inventory = Inventory(event, after, pack)
    match event:
        case yard.Delivery():
            _deliver(inventory, event)
        case yard.PackAdopted():
            _follow_the_rules(inventory)
        case service.RemovesParts() | service.PartsDestroyed() | service.SuppliesUsed():
            alter(inventory, event, before)
        case service.PartsDamaged():
            _damage(inventory, event)
        case service.SparesStored():
            _store_spares(inventory, event)
        case money.PartSold():
            _sell(inventory, event)
        case service.OwnershipTransferred():
            _with_the_ship(inventory, "changed hands with the ship", "aboard")
        case service.ShipLost():
            _with_the_ship(inventory, "lost with the ship", "aboard")
        case service.ShipScrapped():
            _with_the_ship(inventory, "scrapped", "destroyed")
    return _without_mended_harm(inventory.finished())


def _without_mended_harm(ship: Ship) -> Ship:
    if not ship.harms:
        return ship
    broken = {"", *damaged_aboard(ship.things), *(w.key for w in outstanding(ship.wrecks))}
    return ship._replace(harms=tuple(each for each in ship.harms if each.harm.part in broken))


def _deliver(inventory: Inventory, event: yard.Delivery) -> None:
    built = isinstance(event, yard.ShipCommissioned)
    billed: dict[str, int] = {}
    for line in event.lines:
        billed[line.part] = billed.get(line.part, 0) + line.amount
    # A standard part's lot is named, so that no later catalogue can renumber the others.
    numbers: dict[str, int | str] = {key: key for key in _standard_keys(inventory)}
    numbers |= {key: place for place, (key, _) in enumerate(event.design, start=1)}
    for key, number in numbers.items():
        if things := inventory.made(number, inventory.wanted(key)):
            paid = billed.get(key, 0) if built else None
            inventory.bring(key, things, "built" if built else "came with the ship", paid)


def _follow_the_rules(inventory: Inventory) -> None:
    """Other rules may give the hull other standard parts, or make a trait a thing."""
    for key in filter(
        inventory.is_thing, dict.fromkeys([*_standard_keys(inventory), *inventory.ship.design])
    ):
        aboard, wanted = pieces_of(inventory.at(key)), inventory.wanted(key)
        if aboard != wanted:
            gone, left = choose(inventory.at(key), minus(aboard, staying(aboard, wanted)))
            inventory.put(key, left)
            inventory.note("scrapped", "destroyed", key, gone, crossing=-1)
            inventory.bring(
                key, inventory.made(key, minus(wanted, pieces_of(left))), "standard fit", 0
            )


def _standard_keys(inventory: Inventory) -> list[str]:
    return [part.name for part in inventory.catalogue.standard]


def _damage(inventory: Inventory, event: service.PartsDamaged) -> None:
    if event.untracked:
        untracked.damage(inventory, event)
        return
    untracked.forget(inventory, (run.key for run in event.things))
    design, rules = inventory.ship.design, inventory.system.damage_rules
    structure = inventory.system.structure(inventory.pack, design)
    for run in event.things:
        key, aboard = run.key, inventory.hittable(run.key)
        if key in structure and not inventory.is_thing(key):
            aboard = unfitted(inventory.ship.id, key, inventory.at(key), structure[key])
        hit, rest = _struck(aboard, run.thing)
        if not hit:
            raise clash(event, f"damages {key}, which would not be aboard")
        hit = tuple(thing._replace(hits=thing.hits + 1) for thing in hit)
        # A changed past must not leave aboard what these hits would have destroyed.
        if track := rules.track(inventory.pack, design, key):
            if any(thing.hits > track.most_aboard for thing in hit):
                fate = "destroy it" if track.destroys else "be more than it can take"
                raise clash(event, f"hits {key}, and that would now {fate}")
            if track.vital and not event.fatal and all(thing.hits for thing in rest):
                raise clash(event, f"would now take the last of the {key}, and the ship with it")
        inventory.put(key, rest + hit)
        inventory.note("damaged", "aboard", key, hit)


def _struck(aboard: Things, named: Thing) -> tuple[Things, Things]:
    """If a changed past has hit the named units already, sounder ones take their place."""
    as_sound = tuple(t for t in aboard if t.hits <= named.hits or t.kind != COUNTED)
    hit = find(as_sound, (named,), sound_first)[0]
    rest = split(aboard, hit)[1]
    if short := named.units - units_of(hit):
        others, rest = choose(rest, {named.kind: short}, sound_first)
        hit += others
    return hit, rest


def _store_spares(inventory: Inventory, event: service.SparesStored) -> None:
    what: MoveKind = "salvaged" if event.salvaged else "bought"
    prices = apportioned(event.price, [line.amount for line in event.lines])
    for place, (spare, price) in enumerate(zip(event.stored, prices, strict=True), start=1):
        if (part := inventory.catalogue.get(spare.part)) is None:
            raise clash(event, f"stores {spare.part}, which the ship's rules would not have")
        things = inventory.made(place, part.loose_pieces(spare.value))
        moves = [
            Move(what, "in store", spare.part, thing._replace(paid=share), None, share)
            for thing, share in zip(things, shared(price, things), strict=True)
        ]
        inventory.shelve(moves, place, spare.value, None)


def _sell(inventory: Inventory, event: money.PartSold) -> None:
    if event.item not in inventory.keepers:
        raise clash(event, f"sells item {event.item}, which would not be in a store by then")
    things = tuple(run.thing for run in event.things) or inventory.untracked.items.get(
        event.item, ()
    )
    what: MoveKind = "given" if event.kept and not event.price else "sold"
    part, _, value = event.part.partition("=")
    moves = [
        Move(what, "sold", part, thing, inventory.keepers[event.item], share, from_item=event.item)
        for thing, share in zip(things, shared(event.price, things), strict=True)
    ]
    if event.kept:
        inventory.shelve(moves, 1, event.value or value, event.buyer)
    else:
        inventory.moves += [move._replace(buyer=event.buyer) for move in moves]


def _with_the_ship(inventory: Inventory, what: MoveKind, place: Place) -> None:
    for key, things in inventory.things.items():
        if inventory.is_thing(key):
            inventory.note(what, place, key, tuple(t for t in things if craft_ship(t) is None))
