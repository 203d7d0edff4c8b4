"""What each event does to the things aboard, and to those in store that came from this ship."""

from keelbook.domain.amounts import apportioned
from keelbook.domain.damage_rules import unfitted
from keelbook.domain.events import ShipEvent, money, service, yard
from keelbook.domain.fold import untracked
from keelbook.domain.fold.alterations import alter
from keelbook.domain.fold.clashes import clash
from keelbook.domain.fold.hold import Hold, shared
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Thing
from keelbook.domain.parts.pieces import COUNTED, minus, staying
from keelbook.domain.ship import Ship
from keelbook.domain.things.lots import (
    Things,
    choose,
    craft_ship,
    find,
    pieces_of,
    sound_first,
    split,
    units_of,
)
from keelbook.domain.things.moves import Move, Place, Step

EVENTS = (
    yard.Delivery,
    yard.PackAdopted,
    service.Yielding,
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
    hold = Hold(event, after, pack)
    match event:
        case yard.Delivery():
            _deliver(hold, event)
        case yard.PackAdopted():
            _follow_the_rules(hold)
        case service.Yielding() | service.PartsDestroyed() | service.SuppliesUsed():
            alter(hold, event, before)
        case service.PartsDamaged():
            _damage(hold, event)
        case service.SparesStored():
            _store_spares(hold, event)
        case money.PartSold():
            _sell(hold, event)
        case service.OwnershipTransferred():
            _with_the_ship(hold, "changed hands with the ship", "aboard")
        case service.ShipLost():
            _with_the_ship(hold, "lost with the ship", "aboard")
        case service.ShipScrapped():
            _with_the_ship(hold, "scrapped", "destroyed")
    return hold.finished()


def _deliver(hold: Hold, event: yard.Delivery) -> None:
    built = isinstance(event, yard.ShipCommissioned)
    billed: dict[str, int] = {}
    for line in event.lines:
        billed[line.part] = billed.get(line.part, 0) + line.amount
    # A standard part's lot is named, so that no later catalogue can renumber the others.
    numbers: dict[str, int | str] = {key: key for key in _standard_keys(hold)}
    numbers |= {key: place for place, (key, _) in enumerate(event.design, start=1)}
    for key, number in numbers.items():
        if things := hold.made(number, hold.wanted(key)):
            paid = billed.get(key, 0) if built else None
            hold.bring(key, things, "built" if built else "came with the ship", paid)


def _follow_the_rules(hold: Hold) -> None:
    """Other rules may give the hull other standard parts, or make a trait a thing."""
    for key in filter(hold.is_thing, dict.fromkeys([*_standard_keys(hold), *hold.ship.design])):
        aboard, wanted = pieces_of(hold.at(key)), hold.wanted(key)
        if aboard != wanted:
            gone, left = choose(hold.at(key), minus(aboard, staying(aboard, wanted)))
            hold.put(key, left)
            hold.note("scrapped", "destroyed", key, gone, crossing=-1)
            hold.bring(key, hold.made(key, minus(wanted, pieces_of(left))), "standard fit", 0)


def _standard_keys(hold: Hold) -> list[str]:
    return [part.name for part in hold.catalogue.standard]


def _damage(hold: Hold, event: service.PartsDamaged) -> None:
    if event.untracked:
        untracked.damage(hold, event)
        return
    untracked.forget(hold, (run.key for run in event.things))
    design, rules = hold.ship.design, hold.system.damage_rules
    structure = hold.system.structure(hold.pack, design)
    for run in event.things:
        key, aboard = run.key, hold.hittable(run.key)
        if key in structure and not hold.is_thing(key):
            aboard = unfitted(hold.ship.id, key, hold.at(key), structure[key])
        hit, rest = _struck(aboard, run.thing)
        if not hit:
            raise clash(event, f"damages {key}, which would not be aboard")
        hit = tuple(thing._replace(hits=thing.hits + 1) for thing in hit)
        # A changed past must not leave aboard what these hits would have destroyed.
        if track := rules.track(hold.pack, design, key):
            if any(thing.hits > track.most_aboard for thing in hit):
                fate = "destroy it" if track.destroys else "be more than it can take"
                raise clash(event, f"hits {key}, and that would now {fate}")
            if track.vital and not event.fatal and all(thing.hits for thing in rest):
                raise clash(event, f"would now take the last of the {key}, and the ship with it")
        hold.put(key, rest + hit)
        hold.note("damaged", "aboard", key, hit)


def _struck(aboard: Things, named: Thing) -> tuple[Things, Things]:
    """If a changed past has hit the named units already, sounder ones take their place."""
    as_sound = tuple(t for t in aboard if t.hits <= named.hits or t.kind != COUNTED)
    hit = find(as_sound, (named,), sound_first)[0]
    rest = split(aboard, hit)[1]
    if short := named.units - units_of(hit):
        others, rest = choose(rest, {named.kind: short}, sound_first)
        hit += others
    return hit, rest


def _store_spares(hold: Hold, event: service.SparesStored) -> None:
    what: Step = "salvaged" if event.salvaged else "bought"
    prices = apportioned(event.price, [line.amount for line in event.lines])
    for place, (spare, price) in enumerate(zip(event.stored, prices, strict=True), start=1):
        if (part := hold.catalogue.get(spare.part)) is None:
            raise clash(event, f"stores {spare.part}, which the ship's rules would not have")
        things = hold.made(place, part.loose_pieces(spare.value))
        moves = [
            Move(what, "in store", spare.part, thing._replace(paid=share), None, share)
            for thing, share in zip(things, shared(price, things), strict=True)
        ]
        hold.shelve(moves, place, spare.value, None)


def _sell(hold: Hold, event: money.PartSold) -> None:
    if event.item not in hold.keepers:
        raise clash(event, f"sells item {event.item}, which would not be in a store by then")
    things = tuple(run.thing for run in event.things) or hold.untracked.items.get(event.item, ())
    what: Step = "given" if event.kept and not event.price else "sold"
    part, _, value = event.part.partition("=")
    moves = [
        Move(what, "sold", part, thing, hold.keepers[event.item], share, from_item=event.item)
        for thing, share in zip(things, shared(event.price, things), strict=True)
    ]
    if event.kept:
        hold.shelve(moves, 1, event.value or value, event.buyer)
    else:
        hold.moves += [move._replace(buyer=event.buyer) for move in moves]


def _with_the_ship(hold: Hold, what: Step, place: Place) -> None:
    for key, things in hold.things.items():
        if hold.is_thing(key):
            hold.note(what, place, key, tuple(t for t in things if craft_ship(t) is None))
