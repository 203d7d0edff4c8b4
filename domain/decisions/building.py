"""At the yard: fitting on paper, and entering service."""

from collections.abc import Sequence
from dataclasses import dataclass

from keelbook.domain.decisions import legality
from keelbook.domain.errors import BadPack
from keelbook.domain.events import ShipEvent, yard
from keelbook.domain.events.service import ShipRecommissioned
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Change, Choice, Role
from keelbook.domain.parts.design import changed
from keelbook.domain.pricing import with_agreed_price
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.worksheet import Worksheet

_BY_ROLE: dict[Role, type[yard.YardWork]] = {
    "drive": yard.DriveFitted,
    "armour": yard.ArmourAdded,
    "weapon": yard.WeaponMounted,
    "fitting": yard.FittingInstalled,
    "record": yard.RecordChanged,
}


@dataclass(frozen=True)
class Terms:
    """What the referee settles about a piece of work."""

    price: int | None = None
    days: int | None = None
    yard: str = ""
    place: str = ""
    waive: Sequence[str] = ()

    def days_or(self, by_rule: int) -> int:
        return by_rule if self.days is None else self.days


def yard_work(vessel: Vessel, changes: Sequence[Change]) -> list[ShipEvent]:
    """One event for the hull, then one for each other part."""
    after = vessel.system.catalogue(vessel.pack, changed(vessel.ship.design, changes))
    hull: list[Change] = []
    events: list[ShipEvent] = []
    for change in changes:
        part = after.get(change.part) or vessel.catalogue[change.part]
        if part.role == "hull":
            hull.append(change)
        else:
            gone = change.after != change.before and part.kept(change) == change.after
            kind = yard.PartRemoved if gone and part.role != "record" else _BY_ROLE[part.role]
            events.append(kind(changes=(change,)))
    return [yard.HullChosen(changes=tuple(hull)), *events] if hull else events


def commission(vessel: Vessel, terms: Terms) -> list[ShipEvent]:
    if vessel.ship.status == "retired":
        return [ShipRecommissioned()]
    vessel.must_be("yard", to="commission")
    assessment = vessel.assessment
    sheet, days = Worksheet(vessel.pack), terms.days
    if days is None:
        days = assessment.build_days
    if days is None:
        days = sheet.common.yard.build_days
    invoice = yard.ShipCommissioned(
        design=tuple(sorted(vessel.ship.design.items())),
        lines=with_agreed_price(assessment.lines, terms.price),
        points=assessment.points,
        days=days,
        house_figures=sheet.house_figures(),
        yard=terms.yard,
        place=terms.place,
    )
    return [*legality.waivers((), vessel, terms.waive), invoice]


def acquire(
    vessel: Vessel, terms: Terms, *, condition: str, age: int | None, seller: str, owner: str | None
) -> list[ShipEvent]:
    vessel.must_be("yard", to="acquire")
    wear = yard_work(vessel, vessel.plan(vessel.system.condition(vessel.pack, condition)).changes)
    for event in wear:
        vessel = vessel.after(event)
    purchase = yard.ShipAcquired(
        design=tuple(sorted(vessel.ship.design.items())),
        lines=(yard.purchase_line(terms.price or 0),),
        points=vessel.assessment.points,
        place=terms.place,
        condition=condition,
        age=age,
        seller=seller,
        owner=owner,
    )
    return [*wear, *legality.waivers((), vessel, terms.waive), purchase]


def adopt(vessel: Vessel, pack: Pack) -> list[ShipEvent]:
    """Judge the ship by other figures from now on. What was paid stays paid."""
    if pack.hash == vessel.ship.pack:
        return []
    after = Vessel(vessel.ship, pack)
    # Planning nothing still refuses a part aboard that the new pack lacks.
    after.plan()
    prices = vessel.assessment.price, after.assessment.price
    return [yard.PackAdopted(pack=pack.hash, price_before=prices[0], price_after=prices[1])]


def check_covers(pack: Pack, vessel: Vessel) -> None:
    """Refuse a pack that lacks a part or an option that the ship has by its present one."""
    design = vessel.ship.design
    offered = vessel.system.catalogue(pack, {})

    def lacks(key: str, value: str) -> bool:
        old, new = vessel.catalogue.get(key), offered.get(key)
        if isinstance(old, Choice) and isinstance(new, Choice):
            return value in old.options and value not in new.options
        return new is None

    if lacking := [f"{key}={value}" for key, value in design.items() if lacks(key, value)]:
        raise BadPack(
            f"{vessel.ship.name} has {', '.join(lacking)}, which those rules lack.",
            "Add that to the file of house rules, or take it off the ship first.",
        )
