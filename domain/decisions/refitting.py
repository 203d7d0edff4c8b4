"""In service: retrofits, and the things that they take out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TypeVar

from keelbook.domain.decisions.building import Terms
from keelbook.domain.errors import Command, Refusal
from keelbook.domain.events.service import LoosePart, Refit, RetrofitApplied, Run, Share, Supply
from keelbook.domain.parts import Change, Part, Pieces, lots, part_name, wrecks
from keelbook.domain.parts.design import changed, minus, plus, staying
from keelbook.domain.parts.lots import Things, pieces_of, units_of
from keelbook.domain.pricing import TERMS, Charge, price_retrofit, with_agreed_price
from keelbook.domain.pricing.retrofits import price_on_day_one
from keelbook.domain.pricing.yard_values import renewed
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.formatting import spoken

R = TypeVar("R", bound=Refit)


def priced(vessel: Vessel, order: R, terms: Terms, mending: Charge | None = None) -> R:
    """`order` has its changes and supplies. This adds the charge and the things that leave."""
    charge, restored = quote(vessel, order)
    charges = [mending, charge] if mending else [charge]
    gone = leaving(vessel, order.changes, order.supplied)
    if _sold(order) and any(lots.craft_ship(things[0]) for things in gone.values()):
        raise Refusal(
            "A craft that is a ship of the book cannot be sold as a part.",
            "Take it out with no price, and then sell it with ",
            Command("transfer"),
            ".",
        )
    keys = {change.part for change in order.changes} - set(charge.traded)
    shares = (share for each in charges for share in each.shares.items())
    return order.replace(
        lines=with_agreed_price([line for c in charges for line in c.lines], terms.price),
        points=charge.points,
        yard_credits=0 if mending else _day_one(vessel, order),
        house_figures=tuple(sorted({name for c in charges for name in c.house_figures})),
        days=terms.days_or(sum(each.days for each in charges)),
        yard=terms.yard,
        place=terms.place,
        restored=restored,
        things=runs(gone),
        stored=() if _sold(order) else storable(vessel, {k: gone[k] for k in gone if k in keys}),
        shares=tuple(Share(key=key, work=work, credits=n) for (key, work), n in shares),
        traded=charge.traded,
    )


def quote(
    vessel: Vessel, order: Refit, terms: str | None = None
) -> tuple[Charge, tuple[LoosePart, ...]]:
    """The charge by the rules, and the destroyed parts that the changes put back."""
    system, pack, design, changes = vessel.system, vessel.pack, vessel.ship.design, order.changes
    for change in changes:
        if vessel.catalogue[change.part].fixed:
            raise Refusal(
                f"{spoken(change.part)} is settled at the yard"
                " and cannot be retrofitted at any price.",
                Command("clone"),
                " copies the ship, to design another.",
            )
    gone, standing = leaving(vessel, changes, order.supplied), vessel.ship.standing
    charge = price_retrofit(
        system,
        pack,
        design,
        changes,
        supplied=_supplied(vessel, changes, order.supplied),
        free=_ships_moved(gone, order.supplied),
        tradable={
            part.key: Fraction(units_of(lots.damaged(gone[part.key])))
            / Fraction(units_of(gone[part.key]))
            for part in (() if _sold(order) else storable(vessel, gone))
        },
        terms=terms,
        standing=standing,
    )
    restored, whole = _put_back(vessel, changes)
    if restored and charge.points:
        # The points for a destroyed part were spent when it was first fitted.
        mended = changed(design, whole)
        beyond = vessel.catalogue.difference(mended, changed(design, changes))
        points = price_retrofit(system, pack, mended, beyond, terms=terms, standing=standing).points
        charge = replace(charge, points=points)
    return charge, restored


def other_terms(vessel: Vessel, order: Refit) -> dict[str, int]:
    """What the same work would cost under each of the refit terms that the ship does not have."""
    others = (terms for terms in TERMS if terms != vessel.pack.common.retrofit.terms)
    return {terms: quote(vessel, order, terms)[0].credits for terms in others}


def leaving(
    vessel: Vessel,
    changes: Sequence[Change],
    supplied: Sequence[Supply] = (),
    rank: lots.Rank | None = None,
) -> dict[str, Things]:
    """The things that the changes take off the ship, by key."""
    gone = {}
    for change in changes:
        key, part, aboard = change.part, vessel.catalogue[change.part], vessel.things(change.part)
        there, room = pieces_of(aboard), minus(part.pieces(change.after), _brought(supplied, key))
        # A damaged berth can be taken out alone. Thinner plating is still the same plating.
        first = rank or (lots.damaged_first if part.storable else lots.sound_first)
        gone[key] = vessel.chosen(key, aboard, minus(there, staying(there, room)), first)
    gone |= {
        key: vessel.things(key) for key in renewed(vessel.catalogue, vessel.ship.things, changes)
    }
    return {key: lots.rejoined(things) for key, things in gone.items() if things}


def arriving(part: Part, change: Change) -> Pieces:
    now = part.pieces(change.after)
    return minus(now, staying(part.pieces(change.before), now))


def runs(things: Mapping[str, Things]) -> tuple[Run, ...]:
    return tuple(Run.of(thing, key) for key, each in things.items() for thing in each)


def loose(vessel: Vessel, key: str, things: Things) -> LoosePart:
    value = vessel.catalogue[key].loose(pieces_of(things))
    return LoosePart(part=part_name(key), value=value, damaged=bool(lots.damaged(things)), key=key)


def storable(vessel: Vessel, gone: Mapping[str, Things]) -> tuple[LoosePart, ...]:
    return tuple(
        loose(vessel, key, things)
        for key, things in gone.items()
        if vessel.catalogue[key].storable and not lots.craft_ship(things[0])
    )


def _day_one(vessel: Vessel, order: Refit) -> int:
    free = _ships_moved(leaving(vessel, order.changes, order.supplied), order.supplied)
    changes = [change for change in order.changes if change.part not in free]
    supplied = _supplied(vessel, changes, order.supplied)
    return price_on_day_one(vessel.system, vessel.pack, vessel.ship.design, changes, supplied)


def _ships_moved(gone: Mapping[str, Things], supplied: Sequence[Supply]) -> list[str]:
    """The keys of craft that are ships of the book, which come and go for nothing."""
    handled = {**gone, **{s.key: tuple(run.thing for run in s.things) for s in supplied}}
    return [key for key, things in handled.items() if any(map(lots.craft_ship, things))]


def _sold(order: Refit) -> bool:
    return isinstance(order, RetrofitApplied) and order.sold_for is not None


def _brought(supplied: Sequence[Supply], key: str) -> Pieces:
    return pieces_of(run.thing for supply in supplied if supply.key == key for run in supply.things)


def _supplied(
    vessel: Vessel, changes: Sequence[Change], supplied: Sequence[Supply]
) -> dict[str, Pieces]:
    """A supply that names no things is all the rest of what comes aboard under its key."""
    own = {supply.key: _brought(supplied, supply.key) for supply in supplied}
    open_ended = {supply.key for supply in supplied if not supply.things}
    for change in changes:
        if change.part in open_ended:
            named = own[change.part]
            own[change.part] = plus(
                named, minus(arriving(vessel.catalogue[change.part], change), named)
            )
    return {key: pieces for key, pieces in own.items() if pieces}


def _put_back(
    vessel: Vessel, changes: Sequence[Change]
) -> tuple[tuple[LoosePart, ...], list[Change]]:
    """What the changes restore, and the changes that would restore just that."""
    left, restored, whole = wrecks.outstanding(vessel.ship.wrecks), [], []
    for change in changes if left else ():
        key, part = change.part, vessel.catalogue[change.part]
        fitted = arriving(part, change)
        left, back = wrecks.put_back(left, key, fitted)
        if back:
            restored.append(LoosePart(part=part.name, value=part.loose(back), key=key))
            value = part.assembled(plus(minus(part.pieces(change.after), fitted), back))
            whole.append(Change(key, after=value))
    return tuple(restored), whole
