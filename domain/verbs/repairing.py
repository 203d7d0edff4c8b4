"""Mending what is damaged, and replacing what was destroyed."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from keelbook.domain.amounts import as_decimal, parse_number
from keelbook.domain.errors import NotFound, Refusal, did_you_mean, quoted
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.service import (
    RepairMade,
    Supply,
)
from keelbook.domain.parts import Order, part_name
from keelbook.domain.parts.pieces import COUNTED, HELD, body, unspelt
from keelbook.domain.pricing import Charge, price_repair
from keelbook.domain.things import lots
from keelbook.domain.things.lots import Things, pieces_of
from keelbook.domain.things.wrecks import Wreck, outstanding
from keelbook.domain.verbs import naming, refitting
from keelbook.domain.verbs.building import Terms
from keelbook.domain.vessel import Vessel


def repair(vessel: Vessel, parts: Sequence[str], terms: Terms, salvaged: bool) -> list[ShipEvent]:
    """Mend the named parts, or all of them, and replace those that were destroyed."""
    vessel.must_be("in service", "retired", to="repair")
    hit, lost = _in_need(vessel, parts)
    changes = vessel.plan(wreck.order(vessel.catalogue[wreck.key]) for wreck in lost).changes
    order = RepairMade(
        mended=tuple(hit),
        mended_things=refitting.runs(hit),
        changes=changes,
        supplied=tuple(Supply(key=change.part) for change in changes if salvaged),
    )
    return [refitting.priced(vessel, order, terms, mending_charge(vessel, order))]


def mending_charge(vessel: Vessel, repair: RepairMade) -> Charge:
    ship, hit = vessel.ship, {}
    for key in repair.mended:
        named = tuple(run.thing for run in repair.mended_things if run.key == key)
        # 1.0.0 charged for the whole of what it had marked as a whole.
        whole = repair.untracked and key in ship.untracked.hit_whole
        hit[key] = vessel.things(key) if whole else named or lots.damaged(vessel.things(key))
    return price_repair(vessel.system, vessel.pack, ship.design, ship.things, hit)


def _in_need(vessel: Vessel, parts: Sequence[str]) -> tuple[dict[str, Things], list[Wreck]]:
    """The damaged things and the wrecks that `parts` names."""
    hit = {key: found for key, all_ in vessel.ship.things.items() if (found := lots.damaged(all_))}
    lost = list(outstanding(vessel.ship.wrecks))
    if not hit and not lost:
        raise Refusal(f"Nothing aboard {vessel.ship.name} is damaged or destroyed.")
    if not parts:
        return hit, lost
    chosen: dict[str, Things] = {}
    replaced: dict[int, Wreck] = {}
    for order in (naming.named(vessel, text) for text in parts):
        mended = dict(_damaged(vessel, order, hit))
        wrecks = dict(_destroyed(vessel, order, lost, mended))
        if not mended and not wrecks:
            known = [*hit, *(wreck.key for wreck in lost)]
            hint = did_you_mean(order.part, known) or f"In need of repair: {', '.join(known)}."
            raise NotFound(f"{quoted(order.part)} is neither damaged nor destroyed.", hint)
        chosen |= mended
        replaced |= wrecks
    return chosen, [replaced[place] for place in sorted(replaced)]


def _is_under(vessel: Vessel, order: Order, key: str) -> bool:
    part = vessel.catalogue.get(order.part)
    names = (order.part, part.name if part else None)
    return part_name(key) in names and (order.number is None or key.endswith(f"#{order.number}"))


def _count(order: Order) -> Decimal | None:
    counts = re.fullmatch(r"\+?[0-9.,]+", order.value or "")
    return Decimal(as_decimal(parse_number(counts[0], order.part))) if counts else None


def _damaged(vessel: Vessel, order: Order, hit: dict[str, Things]) -> Iterator[tuple[str, Things]]:
    for key, things in hit.items():
        if not _is_under(vessel, order, key):
            continue
        if COUNTED in pieces_of(things) and (units := _count(order)):
            things = lots.choose(things, {COUNTED: units})[0]
        elif (order.value or "").startswith(HELD):
            things = tuple(thing for thing in things if thing.kind in unspelt(order.value or ""))
        if things:
            yield key, things


def _destroyed(
    vessel: Vessel, order: Order, lost: list[Wreck], mended: dict[str, Things]
) -> Iterator[tuple[int, Wreck]]:
    """A number goes first to the damaged units, and what is left of it to the destroyed."""
    under = {place: w for place, w in enumerate(lost) if _is_under(vessel, order, w.key)}
    typed = order.value or ""
    exact = {p: w for p, w in under.items() if vessel.catalogue[w.key].loose(w.pieces) == typed}
    for place, wreck in (exact or under).items():
        if COUNTED in wreck.pieces and (units := _count(order)):
            left = min(units - lots.units_of(mended.get(wreck.key, ())), wreck.pieces[COUNTED])
            wreck = wreck._replace(pieces={COUNTED: left} if left > 0 else {})
        elif typed.startswith(HELD):
            named = unspelt(typed) if body(wreck.pieces) is None else {}
            wreck = wreck._replace(pieces={k: n for k, n in wreck.pieces.items() if k in named})
        if wreck.pieces:
            yield place, wreck
