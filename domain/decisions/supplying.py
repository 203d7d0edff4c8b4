"""Parts that the owner brings: from a store, from a wreck, or bought as spares."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from keelbook.domain.accounts.stores import Item, Taking
from keelbook.domain.assessment import Line
from keelbook.domain.decisions.refitting import arriving, leaving
from keelbook.domain.errors import Command, Option, Refusal
from keelbook.domain.events.money import PartSold
from keelbook.domain.events.service import LoosePart, Run, SparesStored, Supply
from keelbook.domain.packs import weakest
from keelbook.domain.parts import (
    Change,
    Design,
    Level,
    Mounted,
    Order,
    Several,
    instances,
    part_name,
)
from keelbook.domain.parts.design import HELD, ONE, changed, is_body, minus
from keelbook.domain.parts.kinds import unused_key
from keelbook.domain.parts.lots import CRAFT, Things, choose, craft_lot, pieces_of, where_aboard
from keelbook.domain.parts.parsing import order_for
from keelbook.domain.pricing import price_retrofit
from keelbook.domain.rules.planning import Redesign
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.formatting import spoken
from keelbook.domain.values.names import label_key


@dataclass(frozen=True)
class Job:
    changes: tuple[Change, ...]
    supplied: tuple[Supply, ...] = ()


def plan_job(
    vessel: Vessel,
    fits: Sequence[str],
    removals: Sequence[str],
    takings: Sequence[Taking] = (),
    *,
    salvaged: bool = False,
) -> Job:
    """Take out, then fit the items from stores, then the rest."""
    design = vessel.plan((), removals).design if takings else vessel.ship.design
    supplied: list[Supply] = []
    for taking in takings:
        _check_item(vessel, taking.item, [each.item for each in takings])
        step = vessel.drawn(design).plan([taking.order])
        supplied += _placed(vessel, taking, step)
        design = step.design
    plan = vessel.plan([*(taking.order for taking in takings), *fits], removals)
    changes = {change.part: change for change in plan.changes}
    for supply in supplied:
        key, part = supply.key, vessel.catalogue[supply.key]
        own = pieces_of(run.thing for each in supplied if each.key == key for run in each.things)
        if minus(own, part.pieces(plan.design.get(key))):
            raise Refusal(
                f"Other work in this command would take item {supply.item} out again.",
                f"Fit it apart from other work on {spoken(key)}.",
                item=supply.item,
            )
        # It may take the place of one just like it, which changes no value.
        same = plan.design.get(key)
        changes.setdefault(key, Change(key, same, same, part.base_value))
    supplied += _own_craft(vessel, plan)
    if salvaged:
        found = [Supply(key=key) for key in changes if _lacking(vessel, changes[key], supplied)]
        if changes and not found:
            raise Refusal(
                "This work fits no part that would be bought, so nothing in it can be salvage.",
                "Leave out ",
                Option("salvaged", True),
                ".",
            )
        supplied += found
    return Job(tuple(changes.values()), tuple(supplied))


def from_store(vessel: Vessel, key: str, item: str, things: Things) -> Supply:
    if aboard := where_aboard(vessel.ship.things, things):
        there, thing = aboard
        when = "on this branch is" if vessel.on_branch else "on that day was"
        raise Refusal(
            f"Item {item} is {thing.id}, which {when} still aboard as {spoken(there)}.",
            "Take it out first, or fork a new branch."
            if vessel.on_branch
            else "Give a later date.",
            item=item,
        )
    for thing in things:
        vessel.system.check_fit(vessel.pack, vessel.ship.design, key, thing)
    runs = tuple(map(Run.of, things))
    return Supply(key=key, item=item, damaged=any(run.hits for run in runs), things=runs)


def spares(vessel: Vessel, parts: Sequence[str], price: int | None, salvaged: bool) -> SparesStored:
    """Buy parts for the owner's store at what the yard would ask, or record found ones."""
    vessel.must_be("in service", "retired", to="keep spares for")
    catalogue = vessel.system.catalogue(vessel.pack, {})
    typed = (order_for(catalogue, vessel.ship.design, text, fitting=True) for text in parts)
    orders = (each for order in typed for each in vessel.system.expand(vessel.pack, order))
    stored, lines = zip(
        *(spare for order in orders for spare in _spare(vessel, order)), strict=True
    )
    by_rule = 0 if salvaged else sum(line.amount for line in lines)
    price = by_rule if price is None else price
    return SparesStored(stored=stored, lines=lines, price=price, salvaged=salvaged)


def sell(taking: Taking, price: int | None, buyer: str, owners: Mapping[str, str]) -> PartSold:
    """A gift, or a sale to one of the book's `owners`, goes to that owner's store."""
    item, things, value = taking
    if buyer and label_key(buyer) == label_key(item.keeper or ""):
        raise Refusal(f"{item.keeper} already keeps item {item.item}.", "Name another owner.")
    known = owners.get(label_key(buyer))
    return PartSold(
        item=item.item,
        part=f"{item.part}={value.removeprefix('+')}",
        value=value,
        things=tuple(map(Run.of, things)),
        keeper=item.keeper,
        price=price or 0,
        buyer=known or buyer,
        kept=bool(known) or price is None,
    )


def _check_item(vessel: Vessel, item: Item, named: list[Item]) -> None:
    if item.system != (system := vessel.ship.system):
        raise Refusal(f"Item {item.item} is a {item.system} part and fits no {system} ship.")
    if named.count(item) > 1:
        raise Refusal(f"Item {item.item} is named twice.", "Name it once, with how many to take.")


def _placed(vessel: Vessel, taking: Taking, step: Redesign) -> Iterator[Supply]:
    """Loose weapons may go to several mounts."""
    item, left = taking.item, taking.things
    if len(step.changes) <= 1:
        key = step.changes[0].part if step.changes else vessel.catalogue[item.part].name
        yield from_store(vessel, key, item.item, left)
        return
    for change in step.changes:
        things, left = choose(left, arriving(vessel.catalogue[change.part], change))
        if things:
            yield from_store(vessel, change.part, item.item, things)


def _lacking(vessel: Vessel, change: Change, supplied: Sequence[Supply]) -> bool:
    own = (run.thing for supply in supplied if supply.key == change.part for run in supply.things)
    part = vessel.catalogue[change.part]
    return part.nature != "paper" and bool(minus(arriving(part, change), pieces_of(own)))


def _own_craft(vessel: Vessel, plan: Redesign) -> Iterator[Supply]:
    """A ship in service comes aboard as itself, and is not bought again."""
    for change in plan.changes:
        craft = plan.crafts.get(change.after or "")
        if craft is None or craft.ship is None:
            continue
        if label_key(craft.owner or "") != label_key(vessel.ship.owner or ""):
            raise Refusal(
                f"{craft.name} belongs to {craft.owner or 'nobody'}, not to this ship's owner.",
                Command("transfer"),
                " passes it on. For a new one like it, give NAME:SIZE:PRICE.",
            )
        if craft.ship == vessel.ship.id:
            raise Refusal(f"{craft.name} cannot carry itself.", "Name another craft.")
        marks = ((CRAFT, str(craft.ship)),)
        run = Run(lot=craft_lot(craft.ship), kind=str(change.after), marks=marks)
        yield Supply(key=change.part, things=(run,))


def _spare(vessel: Vessel, order: Order) -> Iterator[tuple[LoosePart, Line]]:
    part = vessel.catalogue[order.part]
    if not part.storable or part.nature == "paper":
        raise Refusal(
            f"{spoken(part.name)} is no thing that a store can hold.", "Fit it to the ship instead."
        )
    bare = vessel.drawn(_with_room(vessel, order))
    if isinstance(part, Level) and not part.replaced and order.value:
        order = replace(order, value=f"+{order.value.lstrip('+')}")
    plan = bare.plan([replace(order, number=None)])
    if any(craft.ship for craft in plan.crafts.values()):
        raise Refusal("That craft is a ship of the book, and needs no store.", "Leave it out.")
    found = [(c, pieces) for c in plan.changes if (pieces := arriving(part, c))]
    if not found:
        raise Refusal(f"That names no {spoken(part.name)} to store.", f"Write {part.syntax}.")
    for change, pieces in found:
        charge = price_retrofit(vessel.system, vessel.pack, bare.ship.design, [change])
        spare = LoosePart(part=part.name, value=part.loose(pieces))
        origin = weakest(line.origin for line in charge.lines if line.part)
        label, rule = f"{part.name}={spare.value}", "A spare costs its yard price"
        yield spare, Line(label, charge.yard_credits, part.name, "yard price", rule, origin)


def _with_room(vessel: Vessel, order: Order) -> Design:
    """The design as it would have to be for the spare to go in."""
    design, part = vessel.ship.design, vessel.catalogue[order.part]
    if isinstance(part, Mounted) and (order.value or "").startswith(HELD):
        mounts = {key: part.pieces(value) for key, value in instances(design, part.name).items()}
        # One weapon stays where a mount cannot stand empty.
        emptied = {
            key: part.assembled({kind: ONE for kind in pieces if is_body(kind)})
            or part.assembled(dict.fromkeys(pieces, ONE))
            for key, pieces in mounts.items()
        }
        return changed(design, (Change(key, after=value) for key, value in emptied.items()))
    if isinstance(part, Several) or (isinstance(part, Level) and not part.replaced):
        return design
    return changed(design, [Change(part.name, after=part.assembled({}))])


FIRST_NUMBER = 901
"""Secret numbered parts start here, so that they leave no gap among the others."""


def in_secret(vessel: Vessel, job: Job) -> Job:
    """The same additions, made so that work in the open can go on as if they were not there."""
    gone = leaving(vessel, job.changes, job.supplied)
    taken = {*vessel.ship.design, *vessel.reserved}
    changes, keys = [], {}
    for change in job.changes:
        key, part = change.part, vessel.catalogue[change.part]
        if key in gone or minus(part.pieces(change.before), part.pieces(change.after)):
            raise Refusal(
                f"A secret retrofit can only add, and this would take out {spoken(key)}.",
                "The players would miss it, so do that part in the open.",
            )
        if "#" in key and change.before is None:
            keys[key] = unused_key(key, {*taken, f"{part_name(key)}#{FIRST_NUMBER - 1}"})
            taken.add(keys[key])
        counted = isinstance(part, Level) and not part.replaced
        changes.append(replace(change, part=keys.get(key, key), relative=counted))
    supplied = (each.replace(key=keys.get(each.key, each.key)) for each in job.supplied)
    return Job(tuple(changes), tuple(supplied))
