"""Things leaving a ship and coming aboard, as its design changes."""

from collections.abc import Mapping
from fractions import Fraction

from keelbook.domain.amounts import apportioned
from keelbook.domain.events import service
from keelbook.domain.parts import Pieces, part_name, wrecks
from keelbook.domain.parts.design import body, is_body, minus, staying
from keelbook.domain.parts.lots import (
    Thing,
    Things,
    choose,
    craft_ship,
    damaged,
    find,
    pieces_of,
    split,
    units_of,
    where_aboard,
    with_hits,
)
from keelbook.domain.pricing import Work
from keelbook.domain.state import untracked
from keelbook.domain.state.clashes import clash
from keelbook.domain.state.inventory import Inventory, shared
from keelbook.domain.state.moves import Move, MoveKind, Place
from keelbook.domain.state.ship import Ship

Altering = service.RemovesParts | service.PartsDestroyed | service.SuppliesUsed
Costs = Mapping[tuple[str, Work], int]


def alter(inventory: Inventory, event: Altering, before: Ship) -> None:
    supplied = event.supplied if isinstance(event, service.Refit) else ()
    keys = [change.part for change in event.changes] + [each.key for each in event.things]
    keys = list(dict.fromkeys(keys + [supply.key for supply in supplied]))
    costs = costs_of(event) if isinstance(event, service.Refit) else {}
    if isinstance(event, service.RepairMade):
        _mend(inventory, event, costs)
    recorded = untracked.RecordedAlteration(inventory, event) if event.untracked else None
    if recorded is None:
        untracked.forget(inventory, keys)
    named: dict[str, Things] = {}
    for run in event.things:
        named[run.key] = (*named.get(run.key, ()), run.thing)

    gone: dict[str, Things] = {}
    fitted: dict[str, Pieces] = {}
    for number, key in enumerate(keys, start=1):
        own = [supply for supply in supplied if supply.key == key]
        leaving = recorded.leaving(key) if recorded else named.get(key, ())
        coming = pieces_of(run.thing for supply in own for run in supply.things)
        gone[key] = _take_out(inventory, key, leaving, minus(inventory.wanted(key), coming))
        fitted[key] = minus(inventory.wanted(key), pieces_of(inventory.at(key)))
        _bring_in(inventory, event, key, number, own, costs)
    arrivals, inventory.moves = inventory.moves, []
    _dispose(inventory, event, recorded.shelve(gone) if recorded else gone, costs)
    inventory.moves += arrivals
    _tally_wrecks(inventory, event, before, gone, fitted, recorded)
    if recorded:
        recorded.settle_damage()


def _take_out(inventory: Inventory, key: str, named: Things, room_for: Pieces) -> Things:
    gone, left = find(inventory.at(key), named)
    there = pieces_of(left)
    surplus, left = choose(left, minus(there, staying(there, room_for)))
    inventory.put(key, left)
    return gone + surplus


def _bring_in(
    inventory: Inventory,
    event: Altering,
    key: str,
    number: int,
    own: list[service.Supply],
    costs: Costs,
) -> None:
    counts = [units_of(run.thing for run in supply.things) for supply in own]
    labours = apportioned(costs.get((key, "supplied"), 0), list(map(Fraction, counts)))
    for supply, labour in zip(own, labours, strict=True):
        things = tuple(run.thing for run in supply.things)
        if not (things and things[0].lot):
            missing = minus(inventory.wanted(key), pieces_of(inventory.at(key)))
            things = inventory.made(number, pieces_of(things) or missing or _paper(inventory, key))
        elif supply.item and where_aboard(inventory.things, things):
            raise clash(event, f"fits item {supply.item}, which would still be aboard")
        inventory.bring(key, things, source_of(supply), labour, supply.item, event.untracked)
    if things := inventory.made(number, minus(inventory.wanted(key), pieces_of(inventory.at(key)))):
        if isinstance(event, service.BranchMerged) and (plan := dict(event.planned).get(key)):
            things = tuple(t._replace(plan=plan) if is_body(t.kind) else t for t in things)
        inventory.bring(
            key, things, _novelty(inventory, event, key, costs), costs.get((key, "bought"), 0)
        )


def _paper(inventory: Inventory, key: str) -> Pieces:
    return (
        {}
        if inventory.is_thing(key)
        else inventory.catalogue[key].pieces(inventory.ship.design.get(key))
    )


def source_of(supply: service.Supply) -> MoveKind:
    if supply.item:
        return "fitted"
    return "taken aboard" if supply.things and supply.things[0].lot else "salvaged"


def _novelty(inventory: Inventory, event: Altering, key: str, costs: Costs) -> MoveKind:
    if isinstance(event, service.ComponentsStripped):
        return "left by stripping"
    if not isinstance(event, service.Refit):
        return "from an earlier release"
    chosen = key in inventory.ship.design or costs.get((key, "bought"))
    return "bought" if chosen else "standard fit"


def _dispose(inventory: Inventory, event: Altering, gone: dict[str, Things], costs: Costs) -> None:
    gone = {key: things for key, things in gone.items() if things}
    stripping = isinstance(event, service.ComponentsStripped)
    if isinstance(event, service.RemovesParts) and not event.untracked:
        for place, loose in enumerate(event.stored, start=1):
            if things := gone.pop(loose.key, ()):
                labour = shared(costs.get((loose.key, "removed")), things)
                what: MoveKind = "stripped" if stripping else "stored"
                moves = [
                    Move(what, "in store", loose.key, thing, None, share, -1)
                    for thing, share in zip(things, labour, strict=True)
                ]
                value = inventory.catalogue[loose.key].loose(pieces_of(things))
                inventory.shelve(moves, place, value, event.keeper)
    sold_for = event.sold_for if isinstance(event, service.RetrofitApplied) else None
    worth = [costs.get((key, "sold"), 0) for key in gone]
    for (key, things), proceeds in zip(
        gone.items(), apportioned(sold_for or 0, worth), strict=True
    ):
        fate, amount = _fate(event, key, things), costs.get((key, "removed"))
        if fate[1] == "sold":
            amount = -(amount or 0) if sold_for is None else proceeds
        inventory.note(*fate, key, things, amount, crossing=-1)


def _fate(event: Altering, key: str, things: Things) -> tuple[MoveKind, Place]:
    """What becomes of things that go to no store."""
    if craft_ship(things[0]):
        return "launched", "on its own"
    match event:
        case service.PartsDestroyed():
            return "destroyed", "destroyed"
        case service.SuppliesUsed():
            return "used", "used up"
        case service.ComponentsStripped():
            return "stripped", "destroyed"
        case service.RetrofitApplied() if event.sold_for is not None:
            return "sold", "sold"
        case service.Refit() if key in event.traded:
            return "traded in", "sold"
    return "scrapped", "destroyed"


def _mend(inventory: Inventory, event: service.RepairMade, costs: Costs) -> None:
    # 1.0.0 kept the damage to a part that a backdated event had taken out, and mended it.
    marked = inventory.untracked.hit_whole if event.untracked else ()
    if sound := [
        key for key in event.mended if not damaged(inventory.at(key)) and key not in marked
    ]:
        raise clash(event, f"repairs {', '.join(sound)}, which would not be damaged")
    untracked.forget(inventory, event.mended)
    for key in event.mended:
        mended = damaged(inventory.at(key))
        named = tuple(run.thing for run in event.mended_things if run.key == key)
        if event.every_hit:
            mended = with_hits(find(mended, named)[0] if named else mended, 0)
        else:
            mended = _less_hits(mended, named)
        inventory.put(key, (*split(inventory.at(key), mended)[1], *mended))
        inventory.note("repaired", "aboard", key, mended, costs.get((key, "mended"), 0))


def _less_hits(hit: Things, named: Things) -> Things:
    """A repair mends the hits that it was charged for, and none that it did not know of."""
    mended: list[Thing] = []
    for run in named:
        found, hit = find(hit, (run,))
        mended += (thing._replace(hits=max(thing.hits - run.hits, 0)) for thing in found)
    return tuple(mended)


def _tally_wrecks(
    inventory: Inventory,
    event: Altering,
    before: Ship,
    gone: dict[str, Things],
    fitted: dict[str, Pieces],
    recorded: untracked.RecordedAlteration | None,
) -> None:
    if isinstance(event, service.PartsDestroyed):
        losses = recorded.losses() if recorded else ((k, pieces_of(t)) for k, t in gone.items())
        for key, lost in losses:
            if lost:
                inventory.wrecks = wrecks.with_loss(
                    inventory.wrecks, key, lost, apart=event.untracked
                )
    for loose in event.restored if isinstance(event, service.Refit) else ():
        pieces = inventory.catalogue[loose.part].loose_pieces(loose.value)
        pieces = untracked.wrecked(inventory, loose) if event.untracked else pieces
        key = loose.key or next((k for k in fitted if _holds(k, fitted[k], loose, pieces)), "")
        inventory.wrecks, restored = wrecks.put_back(inventory.wrecks, key or loose.part, pieces)
        if restored != pieces:
            raise clash(event, "puts back a part that would not have been destroyed")
        fitted[key] = minus(fitted.get(key, {}), pieces)
    if not inventory.wrecks:
        return
    for key, things in gone.items():
        if body(pieces_of(things)):
            inventory.wrecks = wrecks.after_removal(inventory.wrecks, key)
        # A turret in the place of a sound one makes good no loss.
        added = key not in before.design or "#" not in key or not body(fitted[key])
        if fitted[key] and added and isinstance(event, service.Refit):
            inventory.wrecks = wrecks.after_fitting(
                inventory.wrecks, inventory.catalogue, key, fitted[key]
            )
        if isinstance(event, service.Refit) and "#" not in key and key in inventory.ship.design:
            inventory.wrecks = wrecks.after_return_to(
                inventory.wrecks, key, inventory.ship.design[key]
            )
    if not event.untracked:
        inventory.wrecks = wrecks.outstanding(inventory.wrecks)


def _holds(key: str, fitted: Pieces, loose: service.LoosePart, pieces: Pieces) -> bool:
    return part_name(key) == loose.part and not minus(pieces, fitted)


def costs_of(event: service.Refit) -> Costs:
    """The whole charge, as agreed or amended, shared among the pieces of work."""
    weights: dict[tuple[str, Work], int] = {
        (share.key, share.work): share.credits for share in event.shares
    }
    if event.untracked:
        weights = untracked.weights(event)
    worth = {work: weights.pop(work) for work in list(weights) if work[1] == "sold"}
    total = sum(line.amount for line in event.lines)
    if total == sum(weights.values()):
        return worth | weights
    refunds = {work: credits for work, credits in weights.items() if credits < 0}
    charged = [work for work in weights if work not in refunds]
    scaled = apportioned(total - sum(refunds.values()), [weights[work] for work in charged])
    return worth | refunds | dict(zip(charged, scaled, strict=True))
