"""A Foundry actor as a draft, with each place where its figures differ from the rules'."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from keelbook.domain.amounts import Exact, as_decimal, credits, nearest, plain
from keelbook.domain.assessment import Assessment, Stat
from keelbook.domain.errors import BadValue
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Order, part_name
from keelbook.domain.rules.design_files import FiledDraft
from keelbook.domain.rules.house_rules import house_pack_from
from keelbook.domain.rules.planning import plan
from keelbook.domain.rules.templates import figures, templates
from keelbook.domain.system import System
from keelbook.domain.systems.cepheus.figures import figures_of
from keelbook.domain.systems.cepheus.foundry.actor import (
    FLAG,
    MEGACREDIT,
    UNPRICED,
    Actor,
    BilledPart,
    ItemisedWorksheet,
    parse_actor,
)
from keelbook.domain.systems.cepheus.foundry.names import BALANCE, configuration_in
from keelbook.domain.systems.cepheus.foundry.parts import PartMatcher, Weighed
from keelbook.domain.systems.cepheus.hull import hull_for
from keelbook.domain.systems.cepheus.vessel import CepheusVessel
from keelbook.domain.systems.cepheus.wording import listed, tons
from keelbook.domain.values.documents import Document, parse_toml
from keelbook.domain.worksheet import Worksheet

_FITTED_LAST = ("power", "armament")
"""A plant is sized by the drives, and weapons go into the mounts."""

_HAIR = Fraction(1, 1000)
"""Foundry's sums are in floating point, so a smaller gap in tons is no difference."""

_STORED_PRICE_STEP = MEGACREDIT // 10


def read(system: System, document: Document) -> FiledDraft | None:
    actor = parse_actor(document)
    if actor is None:
        return None
    rules = parse_toml(actor.rules, f"flags.{FLAG}.rules")
    pack = house_pack_from(system, rules, f"flags.{FLAG}.rules") if rules else system.pack
    size, items = _weighed(actor)
    hull_tons, resized = hull_for(pack, size)
    catalogue = system.catalogue(pack, {})
    outfit = PartMatcher(pack, catalogue, hull_tons, actor.system, _craft_sizes(system))
    as_parts = _fit(pack, actor, items, outfit)
    orders = (Order("hull_tons", str(hull_tons)), *outfit.orders())
    sheet = ItemisedWorksheet(pack)
    design = plan(system, pack, {}, orders).design
    system.work_out(sheet, design)
    damaged = tuple(outfit.damage.damaged(CepheusVessel(Worksheet(pack), design), actor))
    price = _summed_price(actor, items)
    remarks = (
        *resized,
        *outfit.remarks,
        *outfit.damage.remarks,
        *_left_over(actor, items, as_parts),
        *_differences(as_parts, sheet.charges),
        *_stale_price(actor, price),
    )
    printed = _printed(actor, size, price, items, sheet.assessment())
    destroyed = tuple(outfit.damage.destroyed)
    return FiledDraft(
        actor.name, orders, remarks, printed, damaged=damaged, destroyed=destroyed, rules=rules
    )


def _weighed(actor: Actor) -> tuple[Fraction, list[Weighed]]:
    """The hull's tons, and each component of which there is any."""
    hull = next((component for component in actor.items if component.is_hull), None)
    size = (hull and hull.tons(Fraction(0))) or Fraction(actor.system.mass)
    if size <= 0:
        raise BadValue(
            "the ship has no size.", "In Foundry, give it a base hull or a mass in tons."
        )
    cost = hull.cost(size, Fraction(0)) if hull else Fraction(0)
    return size, [
        Weighed(each, Fraction(0) if each.is_hull else each.tons(size), each.cost(size, cost))
        for each in actor.items
        if each.system.quantity
    ]


def _craft_sizes(system: System) -> dict[str, Fraction]:
    small = figures_of(system.pack).small_craft.hulls
    sizes = {each.key: each.design["hull_tons"] for each in templates(system)}
    return {key: Fraction(size) for key, size in sizes.items() if size in small}


def _fit(
    pack: Pack, actor: Actor, items: list[Weighed], outfit: PartMatcher
) -> dict[str, list[Weighed]]:
    """Fit every component, and return them by the part that each became."""
    totals, as_parts = actor.system, dict[str, list[Weighed]]()
    hull = ""
    for item in sorted(items, key=lambda item: item.subtype in _FITTED_LAST):
        if item.subtype == "cargo" or (item.name == BALANCE and not item.component.custom):
            continue
        if not item.component.is_hull:
            as_parts.setdefault(outfit.add(item), []).append(item)
        elif hull:
            outfit.remarks.append(f"Left out, as a second base hull: {item.name}.")
        else:
            hull = item.name
            outfit.damage.note(item.component, ())
            as_parts.setdefault("hull_tons", []).append(item)
    fuel = sum(item.tons for item in as_parts.get("fuel_tons", ())) or Fraction(totals.fuel)
    stated = {
        "configuration": configuration_in(hull, figures_of(pack).configurations),
        "fuel_tons": fuel and plain(Fraction(nearest(fuel * 100), 100)),
        "tech_level": totals.tech_level and str(int(totals.tech_level)),
        "standard_design": totals.is_mass_produced and "yes",
    }
    outfit.chosen = actor.parts | outfit.chosen | {k: str(v) for k, v in stated.items() if v}
    return as_parts


def _summed_price(actor: Actor, items: list[Weighed]) -> Exact:
    price = sum(item.cost for item in items if item.subtype not in UNPRICED)
    return price * (1 - Fraction(actor.system.discount)) if actor.system.is_mass_produced else price


def _printed(
    actor: Actor, size: Fraction, price: Exact, items: list[Weighed], ours: Assessment
) -> dict[str, Stat]:
    """The file's totals, where they differ from the rules'."""
    totals = actor.system
    theirs = {
        "price": price or Fraction(totals.ship_value) * MEGACREDIT,
        "hull_tons": size,
        "cargo_tons": size - sum(item.tons for item in items if item.subtype != "cargo"),
        "jump": Fraction(totals.jump),
        "thrust": Fraction(totals.thrust),
    }
    computed = figures(ours)
    return {
        name: nearest(value) if name == "price" else Fraction(as_decimal(value))
        for name, value in theirs.items()
        if (value or name == "cargo_tons")
        and abs(Fraction(value) - Fraction(computed[name])) >= (1 if name == "price" else _HAIR)
    }


def _left_over(
    actor: Actor, items: list[Weighed], as_parts: dict[str, list[Weighed]]
) -> Iterator[str]:
    if unknown := [item.name for item in as_parts.get("custom", ()) if not item.component.custom]:
        yield f"Entered as custom parts, at the file's tons and prices: {listed(unknown)}."
    goods = [item.name for item in items if item.subtype == "cargo" and item.tons]
    if goods or actor.others:
        yield f"Left out, as cargo or gear: {listed([*goods, *actor.others])}."
    for what, sum_ in (("cash", actor.system.cash), ("common funds", actor.system.common_funds)):
        if amount := nearest(Fraction(sum_)):
            left = f"Left out: the ship's {what} of {credits(amount)}."
            yield f"{left} An owner's purse holds money here, so deposit it there."


def _differences(as_parts: dict[str, list[Weighed]], charges: list[BilledPart]) -> Iterator[str]:
    together = {"configuration": "hull_tons"}
    for part, items in as_parts.items():
        own = [c for c in charges if together.get(c.part, part_name(c.part)) == part]
        theirs, ours = _tons_and_cost(items), _tons_and_cost(own)
        alike = abs(theirs[0] - ours[0]) < _HAIR and abs(theirs[1] - ours[1]) < 1
        if part != "custom" and not alike:
            name = "hull, bridge and fire control" if part == "hull_tons" else part
            yield f"{name}: the file has {_both(*theirs)}, the rules {_both(*ours)}."


def _tons_and_cost(things: Sequence[Weighed | BilledPart]) -> tuple[Fraction, Fraction]:
    return Fraction(sum(each.tons for each in things)), Fraction(sum(each.cost for each in things))


def _both(size: Exact, cost: Exact) -> str:
    return f"{tons(size)} and {credits(nearest(cost))}"


def _stale_price(actor: Actor, summed: Exact) -> Iterator[str]:
    stored = Fraction(actor.system.ship_value) * MEGACREDIT
    if stored and summed and abs(stored - summed) > _STORED_PRICE_STEP:
        yield f"The file stores a price of {credits(nearest(stored))}, which is not its parts' sum."
