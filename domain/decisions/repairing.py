"""Mending what is damaged, and replacing what was destroyed."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from keelbook.domain.amounts import as_decimal, parse_number
from keelbook.domain.damage import DamageRules
from keelbook.domain.decisions import naming, refitting
from keelbook.domain.decisions.building import Terms
from keelbook.domain.errors import BadValue, NotFound, Option, Refusal, did_you_mean, quoted
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.service import RepairMade, Supply
from keelbook.domain.parts import Count, Level, Order, Several, Thing, lots, part_name
from keelbook.domain.parts.design import COUNTED, HELD, body, minus, numeral, parse_pieces, plus
from keelbook.domain.parts.kinds import repeats
from keelbook.domain.parts.lots import Things
from keelbook.domain.parts.wrecks import Wreck, outstanding
from keelbook.domain.pricing import Charge, price_repair
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.formatting import capital, many, spoken
from keelbook.domain.values.names import snake


def repair(
    vessel: Vessel, parts: Sequence[str], terms: Terms, salvaged: bool, hits: int | None = None
) -> list[ShipEvent]:
    """Mend the named parts, or all of them, and replace those that were destroyed.

    With `hits`, mend only so many on each named part, and replace nothing.
    """
    vessel.must_be("in service", "retired", to="repair")
    if hits is not None and not (hits and parts):
        raise BadValue(
            "A number of hits is 1 or more, and goes with the part that took them.",
            "Give both, or leave out ",
            Option("hits"),
            " to mend every hit.",
        )
    if terms.days and not (parts or salvaged or _needs_repair(vessel)):
        return overhaul(vessel, terms)
    hit, lost = _in_need(vessel, parts)
    left: dict[str, Things] = {}
    if hits:
        _must_be_damaged(lost, hit)
        lost = []
        for key in hit:
            hit[key], left[key] = _some_hits(vessel, key, hit[key], hits)
    if salvaged and not lost:
        raise Refusal(
            "Salvage replaces a destroyed part, and this repair only mends damage:"
            f" {', '.join(map(spoken, hit))}.",
            "Leave out ",
            Option("salvaged", True),
            ". If the mending came cheap, give its ",
            Option("price"),
            ".",
        )
    changes = vessel.plan(wreck.order(vessel.catalogue[wreck.key]) for wreck in lost).changes
    order = RepairMade(
        mended=tuple(hit),
        mended_things=refitting.runs(hit),
        hits=hits,
        hits_left=refitting.runs(left),
        changes=changes,
        supplied=tuple(Supply(key=change.part) for change in changes if salvaged),
    )
    return [refitting.priced(vessel, order, terms, mending_charge(vessel, order))]


def overhaul(vessel: Vessel, terms: Terms) -> list[ShipEvent]:
    """Time in the yard that changes no part. It costs only what was agreed."""
    vessel.must_be("in service", "retired", to="overhaul")
    return [refitting.priced(vessel, RepairMade(), terms)]


def mending_charge(vessel: Vessel, repair: RepairMade) -> Charge:
    ship, hit = vessel.ship, {}
    for key in repair.mended:
        named = tuple(run.thing for run in repair.mended_things if run.key == key)
        # 1.0.0 charged for the whole of what it had marked as a whole.
        whole = repair.untracked and key in ship.untracked.hit_whole
        things = named or lots.damaged(vessel.things(key))
        hit[key] = lots.with_hits(vessel.things(key), 1) if whole else things
    # And it knew no tracks, so each part cost the one share of its price.
    rules = DamageRules() if repair.untracked else vessel.system.damage_rules
    left = tuple(run.thing for run in repair.hits_left)
    return price_repair(vessel.system, vessel.pack, ship.design, ship.things, hit, rules, left)


def _needs_repair(vessel: Vessel) -> bool:
    return bool(lots.damaged_aboard(vessel.ship.things) or outstanding(vessel.ship.wrecks))


def _must_be_damaged(lost: Sequence[Wreck], hit: Mapping[str, Things]) -> None:
    damaged = set(map(part_name, hit))
    if wrecked := [wreck.key for wreck in lost if part_name(wreck.key) not in damaged]:
        raise Refusal(
            f"{capital(spoken(wrecked[0]))} is destroyed, so it can only be replaced whole.",
            "Leave out ",
            Option("hits"),
            ".",
        )


def _some_hits(vessel: Vessel, key: str, things: Things, hits: int) -> tuple[Things, Things]:
    """The things with the hits to mend, and those of them that stay damaged with the hits left.

    Points and counted parts take their hits unit by unit. Any other part takes each as a whole.
    """
    structure = vessel.system.structure(vessel.pack, vessel.ship.design)
    singly = key in structure or isinstance(vessel.catalogue.get(key), Count)
    taken = max(thing.hits for thing in things)
    if singly:
        taken = int(sum(thing.units * thing.hits for thing in things))
    if hits > taken:
        raise BadValue(
            f"{capital(spoken(key))} has taken {many(taken, 'hit')}, not {hits:,}.",
            "Give fewer, or leave out ",
            Option("hits"),
            " to mend them all.",
        )
    amounts = _unit_by_unit(things, hits) if singly else ((t, min(t.hits, hits)) for t in things)
    mended, left = [], []
    for thing, amount in amounts:
        mended.append(thing._replace(hits=amount))
        left.append(thing._replace(hits=thing.hits - amount))
    return tuple(mended), lots.damaged(left)


def _unit_by_unit(things: Things, hits: int) -> Iterator[tuple[Thing, int]]:
    """Each unit is made sound before the next is begun, and the worst hit come first."""
    for thing in sorted(things, key=lots.damaged_first):
        whole = min(thing.units, Decimal(hits // thing.hits))
        end, hits = thing.first + whole, hits - int(whole) * thing.hits
        if whole:
            yield lots.part_of(thing, thing.first, end), thing.hits
        if hits and end < thing.end:
            yield lots.part_of(thing, end, end + 1), hits
            return


def _in_need(vessel: Vessel, parts: Sequence[str]) -> tuple[dict[str, Things], list[Wreck]]:
    """The damaged things and the wrecks that `parts` names."""
    hit = lots.damaged_aboard(vessel.ship.things)
    lost = list(outstanding(vessel.ship.wrecks))
    if not hit and not lost:
        raise Refusal(
            f"Nothing aboard {vessel.ship.name} is damaged or destroyed.",
            "For an overhaul, name no part and give its ",
            Option("days"),
            ".",
        )
    if not parts:
        return hit, lost
    chosen: dict[str, Things] = {}
    replaced: dict[int, Wreck] = {}
    for order in (naming.named(vessel, text) for text in parts):
        units = _count(vessel, order)
        if not [*_damaged(vessel, order, hit, units), *_destroyed(vessel, order, lost, {}, units)]:
            raise _sound(order, hit, lost)
        # Each order chooses among what those before it have left.
        still_hit = {key: lots.split(things, chosen.get(key, ()))[1] for key, things in hit.items()}
        still_lost = [
            wreck._replace(pieces=minus(wreck.pieces, replaced[place].pieces))
            if place in replaced
            else wreck
            for place, wreck in enumerate(lost)
        ]
        mended = dict(_damaged(vessel, order, still_hit, units))
        wrecks = dict(_destroyed(vessel, order, still_lost, mended, units))
        total = sum(map(lots.units_of, mended.values()), Decimal())
        total += sum(wreck.pieces.get(COUNTED, 0) for wreck in wrecks.values())
        if units and total < units:
            raise BadValue(
                f"Only {numeral(total)} of {spoken(order.part)} can be repaired,"
                f" not {numeral(units)}.",
                "Name it alone to repair them all.",
            )
        chosen |= {key: chosen.get(key, ()) + things for key, things in mended.items()}
        for place, wreck in wrecks.items():
            earlier = replaced[place].pieces if place in replaced else {}
            replaced[place] = wreck._replace(pieces=plus(earlier, wreck.pieces))
    return chosen, [replaced[place] for place in sorted(replaced)]


def _sound(order: Order, hit: dict[str, Things], lost: list[Wreck]) -> NotFound:
    known = list(dict.fromkeys([*hit, *(wreck.key for wreck in lost)]))
    name = order.part if order.number is None else f"{order.part}#{order.number}"
    name += f"={order.value}" if order.value else ""
    hint = "" if order.part in map(part_name, known) else did_you_mean(order.part, known)
    return NotFound(
        f"{quoted(name)} is neither damaged nor destroyed.",
        hint or f"In need of repair: {', '.join(map(spoken, known))}.",
    )


def _is_under(vessel: Vessel, order: Order, key: str) -> bool:
    part = vessel.catalogue.get(order.part)
    names = (order.part, part.name if part else None)
    return part_name(key) in names and (order.number is None or naming.is_numbered(key, order))


def _count(vessel: Vessel, order: Order) -> Decimal | None:
    """How many units an order asks for, if its part is counted."""
    part = vessel.catalogue.get(order.part)
    unfitted = order.part in vessel.system.structure(vessel.pack, vessel.ship.design)
    counted = unfitted or (isinstance(part, Level) and not (part.replaced or part.required))
    if not counted or order.value is None or snake(order.value) == "all":
        return None
    units = Decimal(as_decimal(parse_number(order.value, order.part)))
    if units <= 0 or units.scaleb(part.decimals if isinstance(part, Level) else 0) % 1:
        raise BadValue(
            f"{numeral(units)} of {spoken(order.part)} cannot be repaired.",
            "Give a whole number, or all.",
        )
    return units


def _is_described(vessel: Vessel, order: Order, value: str) -> bool:
    """Whether a numbered part is of the sort that the order spells out, if it does."""
    part, text = vessel.catalogue.get(order.part), repeats(order.value or "all")[1]
    if not isinstance(part, Several) or text.startswith(HELD) or snake(text) == "all":
        return True
    return not value.startswith(HELD) and part.matches(value, text)


def _damaged(
    vessel: Vessel, order: Order, hit: dict[str, Things], units: Decimal | None
) -> Iterator[tuple[str, Things]]:
    for key, things in hit.items():
        if not _is_under(vessel, order, key):
            continue
        if units:
            things = lots.choose(things, {COUNTED: units})[0]
        elif (order.value or "").startswith(HELD):
            things = tuple(
                thing for thing in things if thing.kind in parse_pieces(order.value or "")
            )
        if things and _is_described(vessel, order, vessel.ship.design.get(key, "")):
            yield key, things


def _destroyed(
    vessel: Vessel,
    order: Order,
    lost: list[Wreck],
    mended: dict[str, Things],
    units: Decimal | None,
) -> Iterator[tuple[int, Wreck]]:
    """A number goes first to the damaged units, and what is left of it to the destroyed."""
    typed = order.value or ""
    under = {
        place: (wreck, vessel.catalogue[wreck.key].loose(wreck.pieces))
        for place, wreck in enumerate(lost)
        if wreck.pieces and _is_under(vessel, order, wreck.key)
    }
    exact = {place: each for place, each in under.items() if each[1] == typed}
    for place, (wreck, value) in (exact or under).items():
        if units:
            left = min(units - lots.units_of(mended.get(wreck.key, ())), wreck.pieces[COUNTED])
            wreck = wreck._replace(pieces={COUNTED: left} if left > 0 else {})
        elif typed.startswith(HELD):
            named = parse_pieces(typed) if body(wreck.pieces) is None else {}
            wreck = wreck._replace(pieces={k: n for k, n in wreck.pieces.items() if k in named})
        if wreck.pieces and _is_described(vessel, order, value):
            yield place, wreck
