"""From events to a ship. An event that no longer fits what went before it is a clash."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cache, reduce
from typing import Any, TypeVar

from keelbook.domain import wrecks
from keelbook.domain.amounts import plain
from keelbook.domain.calendars import add_days, day_number
from keelbook.domain.errors import Clash
from keelbook.domain.events import money, service, yard
from keelbook.domain.events.base import Alteration, Charged, ShipEvent
from keelbook.domain.parts import Change
from keelbook.domain.ship import Ship, Status

Fields = dict[str, Any]
E = TypeVar("E", bound=ShipEvent)
_STEPS: dict[type, Callable[[Ship, Any], Fields]] = {}


def fold(events: Iterable[ShipEvent], ship: Ship | None = None) -> Ship:
    return reduce(apply, events, ship or Ship())


def apply(ship: Ship, event: ShipEvent) -> Ship:
    if not ship.system and not isinstance(event, yard.ShipLaidDown):
        raise clash(event, "would come before the ship was laid down")
    fields = _step_for(event.__class__)(ship, event)
    return ship._replace(date=event.date or ship.date, event=event.number, **fields)


def clash(event: ShipEvent, why: str) -> Clash:
    return Clash(f"event {event.number} ({event.type}, {event.date}) {why}")


@cache
def _step_for(kind: type) -> Callable[[Ship, Any], Fields]:
    for base in kind.__mro__:
        if base in _STEPS:
            return _STEPS[base]
    raise TypeError(f"No step folds {kind.__name__}")


def _folds(*kinds: type[E]) -> Callable[[Callable[[Ship, E], Fields]], None]:
    return lambda step: _STEPS.update(dict.fromkeys(kinds, step))


@_folds(yard.ShipLaidDown)
def _laid_down(ship: Ship, event: yard.ShipLaidDown) -> Fields:
    named = {"id": event.number, "name": event.name, "owner": event.owner}
    return named | {"system": event.system, "pack": event.pack}


@_folds(yard.YardWork)
def _yard_work(ship: Ship, event: yard.YardWork) -> Fields:
    _need(ship, event, "yard")
    return _altered(ship, event)


@_folds(yard.RuleWaived)
def _waived(ship: Ship, event: yard.RuleWaived) -> Fields:
    return {"waivers": {**ship.waivers, breach(event.rule, event.subject): event.excess}}


def breach(rule: str, subject: str) -> str:
    return f"{rule}/{subject}"


@_folds(yard.Delivery)
def _delivered(ship: Ship, event: yard.Delivery) -> Fields:
    _need(ship, event, "yard")
    if differing := sorted({key for key, _ in set(event.design) ^ set(ship.design.items())}):
        raise clash(event, f"paid for a design with another {', '.join(differing)}")
    fields = _charged(ship, event) | {"status": "in service", "bought_for": event.credits}
    fields |= {"delivered": fields.get("ready", event.date), "age": 0}
    if isinstance(event, yard.ShipAcquired):
        fields |= {"condition": event.condition, "age": event.age}
        fields["owner"] = event.owner or ship.owner
    return fields


@_folds(yard.PackAdopted)
def _adopted(ship: Ship, event: yard.PackAdopted) -> Fields:
    return {"pack": event.pack}


@_folds(service.Refit)
def _refitted(ship: Ship, event: service.Refit) -> Fields:
    if isinstance(event, service.BranchMerged) and event.at_yard:
        _need(ship, event, "yard")
        return _altered(ship, event)
    _need(ship, event, "in service", "retired")
    if isinstance(event, service.RepairMade):
        if sound := [key for key in event.mended if key not in ship.damaged]:
            raise clash(event, f"repairs {', '.join(sound)}, which would not be damaged")
        left = {key: units for key, units in ship.damaged.items() if key not in event.mended}
        ship = ship._replace(damaged=left)
    fields = _altered(ship, event) | _charged(ship, event)
    if still_damaged := [supply.key for supply in event.supplied if supply.damaged]:
        fields["damaged"] = {**fields["damaged"], **dict.fromkeys(still_damaged)}
    if event.restored:
        fields["wrecks"] = wrecks.tallied(ship.wrecks, event.restored, -1)
        if any(amount.startswith("-") for amount in fields["wrecks"].values()):
            raise clash(event, "puts back a part that would not have been destroyed")
    return fields


@_folds(service.PartsDamaged)
def _damaged(ship: Ship, event: service.PartsDamaged) -> Fields:
    _need(ship, event, "in service", "retired")
    damaged = dict(ship.damaged)
    for hit in event.hits:
        if (hit.units or "#" in hit.key) and hit.key not in ship.design:
            raise clash(event, f"damages {hit.key}, which would not be aboard")
        before = damaged.get(hit.key, 0)
        whole = hit.units is None or before is None
        damaged[hit.key] = None if whole else (before or 0) + (hit.units or 0)
    return {"damaged": damaged}


@_folds(service.PartsDestroyed)
def _destroyed(ship: Ship, event: service.PartsDestroyed) -> Fields:
    _need(ship, event, "in service", "retired")
    return _altered(ship, event) | {"wrecks": wrecks.tallied(ship.wrecks, event.wrecks, 1)}


@_folds(service.ComponentsStripped)
def _stripped(ship: Ship, event: service.ComponentsStripped) -> Fields:
    return _altered(ship, event)


@_folds(service.OwnershipTransferred)
def _transferred(ship: Ship, event: service.OwnershipTransferred) -> Fields:
    fields: Fields = {"owner": event.owner, "bought_for": event.price}
    if ship.status == "lost" and event.kind in ("salvage", "capture"):
        fields["status"] = "in service" if ship.delivered else "yard"
    else:
        _need(ship, event, "yard", "in service", "retired")
    if event.tier is not None:
        fields["tier"] = event.tier
        fields["caps"] = ship.caps if event.unstripped else event.caps
    return fields


@_folds(service.ShipRenamed)
def _renamed(ship: Ship, event: service.ShipRenamed) -> Fields:
    return {"name": event.name}


_PASSAGES: dict[type[ShipEvent], tuple[Status, tuple[Status, ...]]] = {
    service.ShipRetired: ("retired", ("in service",)),
    service.ShipRecommissioned: ("in service", ("retired",)),
    service.ShipLost: ("lost", ("yard", "in service", "retired")),
    service.ShipScrapped: ("scrapped", ("yard", "in service", "retired", "lost")),
}


@_folds(*_PASSAGES)
def _passed(ship: Ship, event: ShipEvent) -> Fields:
    status, allowed = _PASSAGES[type(event)]
    _need(ship, event, *allowed)
    return {"status": status}


def statuses_before(kind: type[ShipEvent]) -> tuple[Status, ...]:
    return _PASSAGES[kind][1]


@_folds(money.ShipFinanced)
def _financed(ship: Ship, event: money.ShipFinanced) -> Fields:
    _need(ship, event, "in service", "retired")
    return {}


_RECORDS: tuple[type[ShipEvent], ...] = (
    yard.DiceRolled,
    service.NoteRecorded,
    money.PaymentMade,
    money.IncomeReceived,
    money.ExpenseIncurred,
    money.PartSold,
)


@_folds(*_RECORDS)
def _recorded(ship: Ship, event: ShipEvent) -> Fields:
    return {}


def described(status: Status) -> str:
    return "at the yard" if status == "yard" else status


def _need(ship: Ship, event: ShipEvent, *allowed: Status) -> None:
    if ship.status not in allowed:
        found, wanted = described(ship.status), described(allowed[0])
        raise clash(event, f"needs the ship {wanted}, but it would be {found}")


def _altered(ship: Ship, event: Alteration) -> Fields:
    design, changed_by, damaged = dict(ship.design), dict(ship.changed_by), ship.damaged
    for change in event.changes:
        key = change.part
        value = _outcome(change, design.get(key), event)
        if key in damaged:
            damaged = _damage_left(damaged, change)
        if value is None:
            design.pop(key, None)
        else:
            design[key] = value
        changed_by[key] = event.number
    return {"design": design, "changed_by": changed_by, "damaged": damaged}


def _outcome(change: Change, found: str | None, event: Alteration) -> str | None:
    if found == change.before:
        return change.after
    if change.relative and change.was and change.now and change.base:
        level = Fraction(found or change.base) + Fraction(change.now) - Fraction(change.was)
        if level >= min(Fraction(change.base), Fraction(change.now)):
            return None if level == Fraction(change.base) else plain(level)
    there = found or change.base or "absent"
    raise clash(event, f"found {change.part} {change.was or 'absent'}, but it would be {there}")


def _damage_left(damaged: Mapping[str, int | None], change: Change) -> dict[str, int | None]:
    """Damaged units are the first to go, and adding sound ones mends nothing."""
    left = dict(damaged)
    units = left.pop(change.part)
    was, now = change.was or "", change.now or ""
    if units is not None and was.isdigit() and now.isdigit():
        units = min(units, int(was)) - max(int(was) - int(now), 0)
        return left | ({change.part: units} if units > 0 else {})
    return left | ({change.part: None} if change.relative and change.after else {})


def _charged(ship: Ship, event: Charged) -> Fields:
    fields: Fields = {"paid": ship.paid + event.credits}
    if event.house_figures:
        fields["house_figures"] = sorted({*ship.house_figures, *event.house_figures})
    if event.points is not None:
        fields["points_spent"] = (ship.points_spent or 0) + event.points
    if event.days or event.yard or event.place:
        # Work ordered while the ship is still in the yard waits its turn.
        start = max(ship.ready or event.date, event.date, key=day_number)
        fields |= {"ready": add_days(start, event.days), "yard": event.yard, "place": event.place}
    return fields
