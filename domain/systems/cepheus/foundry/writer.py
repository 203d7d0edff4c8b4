"""A ship as a Foundry actor whose components add up, by twodsix's sums, to its price."""

import hashlib
import html
import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

import tomli_w

from keelbook.domain.amounts import Exact, credits, nearest, plain
from keelbook.domain.assessment import AT_THE_YARD, Assessment, Standing
from keelbook.domain.packs import Pack
from keelbook.domain.parts import DESTROYED, Design, Thing, part_name
from keelbook.domain.parts.design import HELD, is_body
from keelbook.domain.rules.house_rules import changed_figures
from keelbook.domain.system import System
from keelbook.domain.systems.cepheus import wording
from keelbook.domain.systems.cepheus.damage import hits_on, points, points_left
from keelbook.domain.systems.cepheus.description import describe
from keelbook.domain.systems.cepheus.engineering import ENGINES, engine_name, rating
from keelbook.domain.systems.cepheus.figures import CepheusWeapon
from keelbook.domain.systems.cepheus.fittings import hangar_name
from keelbook.domain.systems.cepheus.foundry.actor import (
    FLAG,
    MEGACREDIT,
    UNPRICED,
    BilledPart,
    ItemisedWorksheet,
)
from keelbook.domain.systems.cepheus.foundry.names import BALANCE, DRIVE_TYPES, SUBTYPES
from keelbook.domain.systems.cepheus.vessel import CepheusVessel
from keelbook.domain.systems.cepheus.wording import capital, spoken
from keelbook.domain.values.documents import Document
from keelbook.domain.worksheet import Worksheet

_IN_OTHER_FIELDS = ("configuration", "standard_design", "tech_level")


@dataclass(frozen=True)
class Mortgage:
    """What is owed on a ship, in credits."""

    monthly: int
    balance: int


def write(
    system: System,
    name: str,
    pack: Pack,
    design: Design,
    standing: Standing = AT_THE_YARD,
    mortgage: Mortgage | None = None,
) -> str:
    """`standing` says what is damaged."""
    sheet = ItemisedWorksheet(pack)
    system.work_out(sheet, design)
    vessel, assessment = CepheusVessel(sheet, design), sheet.assessment()
    items = list(_components(vessel, sheet.charges, standing))
    items += _balance(vessel, items)
    for place, item in enumerate(items):
        item["_id"] = hashlib.sha256(f"{name}/{place}".encode()).hexdigest()[:16]
    billed = {charge.part for charge in sheet.charges}.union(_IN_OTHER_FIELDS)
    unbilled = {key: value for key, value in design.items() if key not in billed}
    if vessel.blind:
        unbilled["electronics"] = DESTROYED
    rules = changed_figures(pack)
    hurt = CepheusVessel(Worksheet(pack, standing), design)
    left = points_left(hurt)
    hits = {key: hits_on(hurt, key) for key in ("hold", "electronics") if key not in billed}
    hits["structure"] = points(hurt)["structure"] - left["structure"]
    own = {"parts": unbilled, "hits": hits, "rules": tomli_w.dumps(rules) if rules else ""}
    actor = {
        "name": name,
        "type": "ship",
        "img": "systems/twodsix/assets/icons/default_ship.png",
        "system": _totals(name, vessel, assessment, items, left) | _finances(mortgage),
        "items": items,
        "flags": {FLAG: own},
    }
    return json.dumps(actor, indent=2, default=_number)


def _number(value: Fraction) -> int | float:
    """Convert an exact number for export, since Foundry's numbers are floats."""
    return int(value) if value.denominator == 1 else float(value)


def _item(
    name: str, subtype: str, cost: Exact, tons: Exact = 0, quantity: int = 1, **fields: object
) -> Document:
    system = {
        "subtype": subtype,
        "quantity": quantity,
        "weight": Fraction(tons, quantity),
        "price": Fraction(cost, quantity * MEGACREDIT),
        "pricingBasis": "perUnit",
        "status": "operational",
    }
    return {"name": capital(name), "type": "component", "system": system | fields}


def _components(
    vessel: CepheusVessel, charges: list[BilledPart], standing: Standing
) -> Iterator[Document]:
    by_part: dict[str, list[BilledPart]] = {}
    for charge in charges:
        by_part.setdefault(charge.part, []).append(charge)
    hull, *built_in = by_part.pop("hull_tons")
    cost = hull.cost + sum(charge.cost for charge in by_part.pop("configuration", ()))
    name = f"{spoken(vessel.chosen('configuration'))} hull"
    yield _item(name, "hull", cost, vessel.tons, isBaseHull=True)
    for charge in built_in:
        if charge.label.startswith("Bridge"):
            bridge = _item("bridge", "bridge", charge.cost, charge.tons)
            yield from _by_state(bridge, standing.things.get("bridge", ()))
        else:
            yield _item("fire control stations", "otherInternal", charge.cost, charge.tons)
    by_part.pop("standard_design", None)
    for key, own in by_part.items():
        whole = BilledPart(key, own[0].label, Fraction(0))
        whole.cost += sum(charge.cost for charge in own)
        whole.tons += sum(charge.tons for charge in own)
        # Lost points of armour are on the ship's gauge.
        things = () if key == "armour" else standing.things.get(key, ())
        if key in vessel.turrets:
            yield from _turret(vessel, whole, things)
        else:
            yield from _by_state(_part(vessel, whole), things)


def _by_state(item: Document, things: Iterable[Thing]) -> Iterator[Document]:
    """A component has one status and one count of hits, so a lot may be several components."""
    fields, units = item["system"], defaultdict[int, Decimal](Decimal)
    for thing in things:
        units[thing.hits] += thing.units
    sound, hit = fields["quantity"], []
    for hits in sorted(filter(None, units), reverse=True):
        if quantity := min(math.ceil(units[hits]), sound):
            sound -= quantity
            hit.append({"status": "damaged", "quantity": quantity, "hits": hits})
    for state in [{"quantity": sound}] * bool(sound) + hit:
        yield item | {"system": fields | state}


def _damage_dice(weapon: CepheusWeapon) -> dict[str, str]:
    """Foundry rolls `2d6`. A launcher has no dice of its own."""
    return {"damage": weapon.damage.lower(), "range": weapon.range}


def _part(vessel: CepheusVessel, charge: BilledPart) -> Document:
    key, figures, value = charge.part, vessel.figures, vessel.design[charge.part]
    part = part_name(key)
    spare = "spare " if part == "spare" else ""
    if spare:
        part, _, value = value.partition(":")

    def item(name: str, subtype: str, quantity: int = 1, **fields: object) -> Document:
        return _item(spare + name, subtype, charge.cost, charge.tons, quantity, **fields)

    if part in ENGINES:
        name = engine_name(vessel, part, value)
        if part not in DRIVE_TYPES:
            return item(name, "power", rating=value)
        kind = "other" if spare else DRIVE_TYPES[part]
        return item(name, "drive", rating=str(rating(vessel, value)), driveType=kind)
    for table, subtype in SUBTYPES.items():
        if part in figures.counted[table]:
            if table == "software":
                return item(f"{spoken(part)}/{value}", subtype, rating=value)
            name = hangar_name(part, figures.hangars[part]) if subtype == "dock" else spoken(part)
            name = f"{spoken(part)} bay" if table == "bays" else name
            if subtype == "dock" and not name.endswith("hangar"):
                name, subtype = spoken(part), "drone" if "drone" in part else "otherInternal"
            row = figures.counted[table][part]
            arms = _damage_dice(row) if isinstance(row, CepheusWeapon) else {}
            return item(name, subtype, vessel.count(part), **arms)
    match part:
        case "armour":
            return item(f"{spoken(vessel.chosen('armour_type'))} armour", "armor", rating=value)
        case "fuel_tons":
            return item("fuel", "fuel")
        case "bridge":
            return item("bridge", "bridge")
        case "controls":
            return item(spoken(value), "bridge")
        case "computer":
            return item(f"computer Model {value}", "computer", rating=f"Model/{value}")
        case "electronics":
            return item(f"{spoken(value)} electronics", "electronics")
        case "cutter_module":
            return item(f"{spoken(value)} module", "otherInternal")
        case "custom_hangar" | "launch_tube":
            return item(f"{spoken(part.removeprefix('custom_'))} for {value}-ton craft", "dock")
        case "carried_craft":
            craft = vessel.craft[key]
            return item("", "vehicle", rating=f"{plain(craft.size)} tons") | {"name": craft.name}
        case "custom":
            flags = {FLAG: {"custom": True}}
            return item("", "otherInternal") | {"name": charge.label, "flags": flags}
        case "architect_fee":
            return item("architect's fee", "other")
    if part in figures.computers.options:
        return item(f"computer option {spoken(part)}", "computer")
    coating = part in figures.armour.options
    return item(spoken(part), "otherExternal" if coating else "otherInternal", vessel.count(part))


def _turret(
    vessel: CepheusVessel, charge: BilledPart, things: Sequence[Thing]
) -> Iterator[Document]:
    turret = vessel.turrets[charge.part]
    number = list(vessel.turrets).index(charge.part) + 1
    weapons = Counter(turret.weapons)
    costs = {
        name: count * vessel.figures.turret_weapons[name].cost for name, count in weapons.items()
    }
    housing = charge.cost - sum(costs.values())
    popup = turret.option == "pop_up"
    mount = _item(f"{turret.noun} #{number}", "mount", housing, charge.tons, isPopup=popup)
    yield from _by_state(mount, (thing for thing in things if is_body(thing.kind)))
    for name, count in weapons.items():
        fields = {
            "shortdescr": f"In #{number}",
            **_damage_dice(vessel.figures.turret_weapons[name]),
        }
        weapon = _item(spoken(name), "armament", costs[name], 0, count, **fields)
        yield from _by_state(weapon, (thing for thing in things if thing.kind == HELD + name))


def _discount(vessel: CepheusVessel) -> Fraction:
    return vessel.figures.general.standard_design_discount_percent / 100


def _sum(items: list[Document], field: str, *subtypes: str) -> Fraction:
    """Over the items of those subtypes, or with none named, over all that twodsix prices."""
    chosen = [item["system"] for item in items]
    chosen = [
        fields
        for fields in chosen
        if (fields["subtype"] in subtypes if subtypes else fields["subtype"] not in UNPRICED)
    ]
    return sum((fields[field] * fields["quantity"] for fields in chosen), Fraction(0))


def _balance(vessel: CepheusVessel, items: list[Document]) -> list[Document]:
    """twodsix prices no ammunition or craft, and discounts all else. One item makes that up."""
    share = 1 - _discount(vessel) if "standard_design" in vessel.design else 1
    gap = vessel.sheet.subtotal / share - _sum(items, "price") * MEGACREDIT if share else 0
    about = "What the rules price in full, and twodsix would leave out or discount."
    return [_item(BALANCE, "other", gap, shortdescr=about)] if gap else []


def _finances(mortgage: Mortgage | None) -> Document:
    if mortgage is None:
        return {"mortgageCost": "0"}
    owed = f"Mortgage: {credits(mortgage.monthly)} a month, {credits(mortgage.balance)} to repay."
    return {"mortgageCost": str(mortgage.monthly), "financeNotes": f"<p>{owed}</p>"}


def _totals(
    name: str,
    vessel: CepheusVessel,
    assessment: Assessment,
    items: list[Document],
    left: dict[str, int],
) -> Document:
    stats, price, figures = assessment.stats, assessment.price, vessel.figures
    term = int(figures.funding["mortgage"].monthly_divisor)
    maintenance = price / figures.running.maintenance.yearly_divisor / 12
    fuel, ammunition = _sum(items, "weight", "fuel"), _sum(items, "weight", "ammo")

    def gauge(most: object) -> Document:
        return {"value": most, "max": most, "min": 0}

    armour = capital(spoken(vessel.chosen("armour_type"))) if stats["armour"] else ""
    return {
        "techLevel": stats.get("tech_level", 0),
        "shipValue": plain(Fraction(price, MEGACREDIT)),
        "maintenanceCost": str(nearest(maintenance)),
        "isMassProduced": "standard_design" in vessel.design,
        "financeValues": {"massProductionDiscount": _discount(vessel), "mortgagePaymentTerm": term},
        "shipStats": {
            "mass": {"value": 0, "max": vessel.tons, "min": 0},
            "hull": gauge(stats["hull_points"]) | {"value": left["hull"]},
            "fuel": {**gauge(math.ceil(fuel)), "isRefined": True},
            "armor": {**gauge(stats["armour"]), "value": left["armour"], "name": armour},
            "drives": {"jDrive": {"rating": stats["jump"]}, "mDrive": {"rating": stats["thrust"]}},
        },
        "weightStats": {
            "systems": assessment.budgets["tons"].used - fuel - ammunition,
            "cargo": ammunition,
            "fuel": fuel,
            "vehicles": 0,
            "available": stats["cargo_tons"],
        },
        "cargo": f"<p>Capacity: {wording.tons(Fraction(stats['cargo_tons']))}</p>",
        "description": f"<p>{html.escape(describe(name, vessel, assessment).strip())}</p>",
    }
