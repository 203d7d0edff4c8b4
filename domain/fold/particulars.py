"""What each event does to a ship's name, status, owner, design and sums."""

from fractions import Fraction
from functools import singledispatch
from typing import Any

from keelbook.domain.amounts import plain
from keelbook.domain.calendars import add_days, day_number
from keelbook.domain.events import money, owners, service, yard
from keelbook.domain.events.base import Alteration, Charged, ShipEvent
from keelbook.domain.events.secrets import SecretRevealed
from keelbook.domain.fold import business
from keelbook.domain.fold.clashes import clash, need
from keelbook.domain.parts import Change
from keelbook.domain.ship import Ship, Status, breach

_PASSAGES: dict[type[ShipEvent], tuple[Status, tuple[Status, ...]]] = {
    service.ShipRetired: ("retired", ("in service",)),
    service.ShipRecommissioned: ("in service", ("retired",)),
    service.ShipLost: ("lost", ("yard", "in service", "retired")),
    service.ShipScrapped: ("scrapped", ("yard", "in service", "retired", "lost")),
}


def statuses_before(kind: type[ShipEvent]) -> tuple[Status, ...]:
    return _PASSAGES[kind][1]


@singledispatch
def step(event: ShipEvent, ship: Ship) -> Ship:
    raise TypeError(f"No step folds {event.type}")


@step.register
def _laid_down(event: yard.ShipLaidDown, ship: Ship) -> Ship:
    return ship._replace(
        id=event.number, name=event.name, owner=event.owner, system=event.system, pack=event.pack
    )


@step.register
def _yard_work(event: yard.YardWork, ship: Ship) -> Ship:
    need(ship, event, "yard")
    return _altered(event, ship)


@step.register
def _waived(event: yard.RuleWaived, ship: Ship) -> Ship:
    return ship._replace(waivers={**ship.waivers, breach(event.rule, event.subject): event.excess})


@step.register
def _delivered(event: yard.Delivery, ship: Ship) -> Ship:
    need(ship, event, "yard")
    if differing := sorted({key for key, _ in set(event.design) ^ set(ship.design.items())}):
        raise clash(event, f"paid for a design with another {', '.join(differing)}")
    ship = _charged(event, ship)._replace(delivery=event.number)
    ship = ship._replace(
        status="in service", bought_for=event.credits, delivered=ship.ready or event.date, age=0
    )
    if isinstance(event, yard.ShipAcquired):
        owner = event.owner or ship.owner
        return ship._replace(condition=event.condition, age=event.age, owner=owner)
    return ship


@step.register
def _adopted(event: yard.PackAdopted, ship: Ship) -> Ship:
    return ship._replace(pack=event.pack)


@step.register
def _refitted(event: service.Refit, ship: Ship) -> Ship:
    if isinstance(event, service.BranchMerged) and event.at_yard:
        need(ship, event, "yard")
        return _altered(event, ship)
    need(ship, event, "in service", "retired")
    return _charged(event, _altered(event, ship))


@step.register
def _depleted(event: service.PartsDestroyed | service.SuppliesUsed, ship: Ship) -> Ship:
    need(ship, event, "in service", "retired")
    return _altered(event, ship)


@step.register
def _stripped(event: service.ComponentsStripped, ship: Ship) -> Ship:
    return _altered(event, ship)


@step.register
def _transferred(event: service.OwnershipTransferred, ship: Ship) -> Ship:
    if ship.status == "lost" and event.kind in ("salvage", "capture"):
        ship = ship._replace(status="in service" if ship.delivered else "yard")
    need(ship, event, "yard", "in service", "retired")
    if event.tier is not None:
        ship = ship._replace(tier=event.tier, caps=ship.caps if event.unstripped else event.caps)
    return business.handed_over(event, ship)._replace(owner=event.owner)


@step.register
def _renamed(event: service.ShipRenamed, ship: Ship) -> Ship:
    return ship._replace(name=event.name)


@step.register
def _passed(
    event: service.ShipRetired
    | service.ShipRecommissioned
    | service.ShipLost
    | service.ShipScrapped,
    ship: Ship,
) -> Ship:
    status, allowed = _PASSAGES[type(event)]
    need(ship, event, *allowed)
    if status in ("lost", "scrapped"):
        ship = ship._replace(loans=(), crew=())
    return ship._replace(status=status)


@step.register
def _in_service_only(event: service.PartsDamaged | service.SparesStored, ship: Ship) -> Ship:
    need(ship, event, "in service", "retired")
    return ship


@step.register
def _recorded(
    event: yard.DiceRolled
    | service.NoteRecorded
    | SecretRevealed
    | money.PaymentMade
    | money.IncomeReceived
    | money.ExpenseIncurred
    | money.PartSold
    | owners.ProfitShared,
    ship: Ship,
) -> Ship:
    return ship


step.register(business.financed)
step.register(business.settled)
step.register(business.staked)
step.register(business.owner_renamed)
step.register(business.hired)
step.register(business.dismissed)


def _altered(event: Alteration, ship: Ship) -> Ship:
    design, changed_by = dict(ship.design), dict(ship.changed_by)
    for change in event.changes:
        key = change.part
        if (value := _outcome(change, design.get(key), event)) is None:
            design.pop(key, None)
        else:
            design[key] = value
        changed_by[key] = event.number
    return ship._replace(design=design, changed_by=changed_by)


def _outcome(change: Change, found: str | None, event: Alteration) -> str | None:
    if found == change.before:
        return change.after
    if change.relative and change.was and change.now and change.base:
        level = Fraction(found or change.base) + Fraction(change.now) - Fraction(change.was)
        if level >= min(Fraction(change.base), Fraction(change.now)):
            return None if level == Fraction(change.base) else plain(level)
    there = found or change.base or "absent"
    raise clash(event, f"found {change.part} {change.was or 'absent'}, but it would be {there}")


def _charged(event: Charged, ship: Ship) -> Ship:
    changed: dict[str, Any] = {"paid": ship.paid + event.credits}
    if event.house_figures:
        changed["house_figures"] = tuple(sorted({*ship.house_figures, *event.house_figures}))
    if event.points is not None:
        changed["points_spent"] = (ship.points_spent or 0) + event.points
    if event.days or event.yard or event.place:
        # Work ordered while the ship is still in the yard waits its turn.
        start = max(ship.ready or ship.date, ship.date, key=day_number)
        changed |= {"ready": add_days(start, event.days), "yard": event.yard, "place": event.place}
    return ship._replace(**changed)
