"""Changes of hands, the stripping that a legal sale brings, and what an inspection finds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from keelbook.domain.decisions import legality, refitting
from keelbook.domain.decisions.building import Terms
from keelbook.domain.decisions.supplying import plan_job
from keelbook.domain.errors import Command, Option, Refusal
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.service import (
    ComponentsStripped,
    OwnershipTransferred,
    RetrofitApplied,
    ShipLost,
    ShipScrapped,
    TransferKind,
)
from keelbook.domain.parts import Change
from keelbook.domain.parts.restrictions import rank
from keelbook.domain.state.invariants import broken_lease
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.steps import statuses_before
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.formatting import said, spoken
from keelbook.domain.values.names import label_key, pick


@dataclass(frozen=True)
class Deal:
    owner: str
    kind: TransferKind = "sale"
    tier: str | None = None
    price: int = 0
    unstripped: bool = False
    keeper: str | None = None
    with_loan: bool = False
    with_crew: bool = False
    unpaid: int = 0
    """The present owner's bills."""


def transfer(vessel: Vessel, deal: Deal) -> list[ShipEvent]:
    ship = vessel.ship
    seized = deal.kind in ("capture", "salvage")
    if not (seized and ship.status == "lost"):
        vessel.must_be("yard", "in service", "retired", to="transfer")
        if deal.tier is None and label_key(deal.owner) == label_key(ship.owner or ""):
            raise Refusal(f"{ship.name} already belongs to {ship.owner}.", "Name another owner.")
    staying = label_key(deal.owner) == label_key(ship.owner or "")
    tiers = vessel.pack.common.ownership.tiers
    tier = None if deal.tier is None else pick(deal.tier, tiers, "tier")
    caps = tier if tier is not None and _below_build(vessel, tier) else None
    # No selling authority stands between a prize and those who take it.
    unstripped = caps is not None and (deal.unstripped or seized)
    sale = OwnershipTransferred(
        owner=deal.owner,
        kind=deal.kind,
        tier=tier,
        caps=caps,
        price=deal.price,
        unstripped=unstripped,
        with_loan=deal.with_loan or staying,
        arrears=0 if ship.owner else max(deal.unpaid, 0),
        crew_leaves=not (deal.with_crew or staying),
        changes_hands=not staying,
    )
    must_not_be_leased(sale, ship, "sell" if deal.kind == "sale" or deal.price else "give away")
    if caps is None or unstripped or not (changes := _above(vessel, caps)):
        return [sale]
    gone = refitting.leaving(vessel, changes)
    stripping = ComponentsStripped(
        tier=caps,
        changes=changes,
        things=refitting.runs(gone),
        stored=refitting.storable(vessel, gone),
        keeper=deal.keeper,
    )
    return [stripping, sale]


def along_with(craft: Vessel, event: ShipEvent) -> list[ShipEvent]:
    """What becomes of a craft when this happens to the ship that has it aboard."""
    ship = craft.ship
    if isinstance(event, ShipLost):
        return [] if ship.status == "lost" else [ShipLost()]
    if not isinstance(event, OwnershipTransferred):
        return []
    if label_key(ship.owner or "") == label_key(event.owner) and ship.status != "lost":
        return []
    deal = Deal(event.owner, event.kind, event.tier, 0, event.unstripped, with_loan=event.with_loan)
    return transfer(craft, replace(deal, with_crew=not event.crew_leaves))


def lose(vessel: Vessel, escaped: Sequence[int]) -> list[ShipEvent]:
    """`escaped` are the craft aboard that got away."""
    vessel.must_be(*statuses_before(ShipLost), to="lose")
    if not escaped:
        return [ShipLost()]
    job = plan_job(vessel, (), [vessel.ship.crafts[craft] for craft in escaped])
    return [refitting.priced(vessel, RetrofitApplied(changes=job.changes), Terms(0, 0)), ShipLost()]


def scrap(vessel: Vessel, price: int) -> ShipScrapped:
    vessel.must_be(*statuses_before(ShipScrapped), to="scrap")
    must_not_be_leased(event := ShipScrapped(price=price), vessel.ship, "scrap")
    return event


def must_not_be_leased(event: ShipEvent, ship: Ship, verb: str) -> None:
    if hired := broken_lease(event, ship):
        lessor = f"its lessor, {hired.lender}" if hired.lender else hired.lessor
        raise Refusal(
            f"{ship.name} is leased, so {ship.owner or 'its lessee'} cannot {verb} it:"
            f" it belongs to {lessor}.",
            Command("pay", Option("settle", True)),
            " buys it out. A transfer with no price can return it to the lessor, or with ",
            Option("with_loan", True),
            " pass the lease on.",
            lessor=hired.lender,
        )


def findings(vessel: Vessel) -> list[str]:
    """Everything that a competent inspection would hold against the ship."""
    tier = vessel.ship.tier
    above = _above(vessel, tier) if tier is not None and _below_build(vessel, tier) else ()
    unwaived = (v for v in vessel.assessment.violations if not legality.is_waived(vessel.ship, v))
    return [
        *(f"a {tier} owner may not hold {_thing(change)}{_cap(change)}" for change in above),
        *vessel.assessment.findings,
        *(f"{violation.rule}: {violation.message}" for violation in unwaived),
    ]


def paperwork(vessel: Vessel) -> Sequence[str]:
    tier, pack = vessel.ship.tier, vessel.pack
    known = tier is not None and tier in pack.common.ownership.tiers
    return vessel.system.paperwork(pack, vessel.ship.design, str(tier)) if known else ()


def tier_of(vessel: Vessel) -> str:
    """The last that a transfer named, or else the one that the ship was built to."""
    return vessel.ship.tier or vessel.system.built_tier(vessel.pack, vessel.ship.design)


def restricted_for(vessel: Vessel) -> str | None:
    """The highest tier of owner for whom something aboard would be stripped, if there is one."""
    lower = (
        tier for tier in vessel.pack.common.ownership.tiers[::-1] if _below_build(vessel, tier)
    )
    return next((tier for tier in lower if _above(vessel, tier)), None)


def _below_build(vessel: Vessel, tier: str) -> bool:
    built = vessel.system.built_tier(vessel.pack, vessel.ship.design)
    known = tier in vessel.pack.common.ownership.tiers
    return known and rank(vessel.pack, tier) < rank(vessel.pack, built)


def _above(vessel: Vessel, tier: str) -> tuple[Change, ...]:
    design = vessel.ship.design
    return tuple(
        vessel.catalogue.difference(design, vessel.system.strip(vessel.pack, design, tier))
    )


def _thing(change: Change) -> str:
    return said(change.part, str(change.was))


def _cap(change: Change) -> str:
    return "" if change.now in (None, "no", "0") else f" (the limit is {spoken(str(change.now))})"
