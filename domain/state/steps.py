"""What each event does to a ship's name, status, owner, design, debts, stakes, crew and cargo."""

from fractions import Fraction
from functools import reduce, singledispatch
from typing import Any

from keelbook.domain.amounts import plain
from keelbook.domain.events import cargo, money, owners, service, yard
from keelbook.domain.events.base import Alteration, Charged, ShipEvent
from keelbook.domain.events.book import SecretRevealed
from keelbook.domain.parts import Change
from keelbook.domain.state.cargo import CargoLot, after_losing, loaded, lot_called, unloaded
from keelbook.domain.state.clashes import clash, need
from keelbook.domain.state.loans import Loan
from keelbook.domain.state.ship import Ship, Status, breach
from keelbook.domain.state.stakes import pooled, restaked
from keelbook.domain.values.bills import OwnBill
from keelbook.domain.values.crew import Hand
from keelbook.domain.values.dates import add_days, day_number
from keelbook.domain.values.harm import DatedHarm, has_passed
from keelbook.domain.values.names import label_key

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
        if event.ship_owner and label_key(owner or "") != label_key(ship.owner or ""):
            ship = ship._replace(stakes={})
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
    if ship.points_spent is not None:
        ship = ship._replace(stripped=(*ship.stripped, *event.changes))
    return _altered(event, ship)


@step.register
def _transferred(event: service.OwnershipTransferred, ship: Ship) -> Ship:
    if ship.status == "lost" and event.kind in ("salvage", "capture"):
        ship = ship._replace(status="in service" if ship.delivered else "yard")
    need(ship, event, "yard", "in service", "retired")
    if event.tier is not None:
        ship = ship._replace(tier=event.tier, caps=ship.caps if event.unstripped else event.caps)
    return _handed_over(event, ship)._replace(owner=event.owner)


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
        ship = ship._replace(loans=(), crew=(), bills=(), cargo=())
    return ship._replace(status=status)


@step.register
def _in_service_only(event: service.PartsDamaged | service.SparesStored, ship: Ship) -> Ship:
    need(ship, event, "in service", "retired")
    return ship


@step.register
def _harmed(event: service.HarmDone, ship: Ship) -> Ship:
    need(ship, event, "in service", "retired")
    kept = (each for each in ship.harms if not has_passed(each.harm.part, each.date, ship.date))
    lost = (harm.amount for harm in event.harms if harm.kind == "cargo")
    return ship._replace(
        harms=(*kept, *(DatedHarm(ship.date, harm) for harm in event.harms)),
        cargo=reduce(after_losing, lost, ship.cargo),
    )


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


@step.register
def _financed(event: money.ShipFinanced, ship: Ship) -> Ship:
    need(ship, event, "in service", "retired")
    if event.once and ship.funded:
        raise clash(event, "would fund the ship a second time")
    loan = Loan(
        number=ship.loans_signed + 1,
        event=event.number,
        signed=event.date,
        model=event.model,
        lender=event.lender,
        advanced=event.advanced,
        principal=event.principal,
        monthly=event.instalment.amount,
        months=event.months,
        income_percent=event.income_percent,
        origin=event.instalment.origin,
        arithmetic=event.instalment.arithmetic,
        rule=event.instalment.rule,
        rate=event.terms.rate if event.terms else None,
    )
    return ship._replace(
        loans=(*ship.loans, loan) if event.additional else (loan,),
        loans_signed=loan.number,
        funded=ship.funded or bool(event.granted),
        ship_shares=ship.ship_shares + event.shares,
    )


@step.register
def _settled(event: money.LoanSettled, ship: Ship) -> Ship:
    left = tuple(loan for loan in ship.loans if loan.event != event.loan)
    if left == ship.loans:
        raise clash(event, f"settles the loan of event {event.loan}, which would not be running")
    return ship._replace(loans=left)


@step.register
def _reduced(event: money.LoanReduced, ship: Ship) -> Ship:
    loan = next((each for each in ship.loans if each.event == event.loan), None)
    if loan is None or not 0 < event.price <= loan.balance(event.date):
        raise clash(event, f"pays off more than would be left of the loan of event {event.loan}")
    loans = (each.reduced(event.price, event.date) if each is loan else each for each in ship.loans)
    return ship._replace(
        loans=tuple(each for each in loans if each.principal or each.event != event.loan)
    )


@step.register
def _billed(event: money.BillSet, ship: Ship) -> Ship:
    need(ship, event, "yard", "in service", "retired")
    old = ship.bill(event.label)
    # A new figure for the same bill keeps its due dates.
    since = old.since if old and old.months == event.months else event.date
    new = OwnBill(event.label, event.category or event.label, event.price, event.months, since)
    return ship._replace(bills=tuple(b for b in (*ship.bills, new) if b is not old and b.amount))


@step.register
def _loaded(event: cargo.CargoLoaded, ship: Ship) -> Ship:
    need(ship, event, "in service", "retired")
    return ship._replace(cargo=loaded(ship.cargo, CargoLot(event.name, event.tons, event.price)))


@step.register
def _unloaded(event: cargo.CargoUnloaded, ship: Ship) -> Ship:
    lot = lot_called(ship.cargo, event.name)
    if lot is None or lot.tons < event.tons:
        raise clash(event, f"unloads more {event.name} than would be aboard")
    return ship._replace(cargo=unloaded(ship.cargo, lot, event.tons))


def _handed_over(event: service.OwnershipTransferred, ship: Ship) -> Ship:
    if not event.with_loan:
        ship = ship._replace(loans=())
    if not event.changes_hands and label_key(event.owner) == label_key(ship.owner or ""):
        return ship._replace(bought_for=event.price or ship.bought_for)
    return ship._replace(
        bought_for=event.price,
        stakes={},
        former_stakes=(ship.owner, ship.stakes),
        ship_shares=0,
        # A buyer has a price of their own to find. Whoever is given the ship has none.
        funded=ship.funded and not event.price,
        crew=() if event.crew_leaves else ship.crew,
        bills=(),
    )


@step.register
def _staked(event: owners.StakesChanged, ship: Ship) -> Ship:
    return ship._replace(stakes=restaked(ship.stakes, event.stakes))


@step.register
def _owner_renamed(event: owners.OwnerRenamed, ship: Ship) -> Ship:
    return ship._replace(
        owner=event.of(ship.owner),
        keepers={item: event.of(keeper) for item, keeper in ship.keepers.items()},
        stakes=pooled((event.of(holder), shares) for holder, shares in ship.stakes.items()),
    )


@step.register
def _hired(event: money.HandHired, ship: Ship) -> Ship:
    need(ship, event, "yard", "in service", "retired")
    hand = ship.hand(event.name)
    if not event.further:
        if hand:
            raise clash(event, f"hires {event.name}, who would already be in the crew")
        hired = Hand(event.name, event.post, event.price, event.date, origin=event.origin)
        return ship._replace(crew=(*ship.crew, hired))
    if not hand:
        raise clash(event, f"gives another post to {event.name}, who would not be in the crew")
    if event.post in hand.posts:
        raise clash(event, f"gives {event.name} a post that they would already hold")
    busier = hand._replace(also=(*hand.also, event.post), salary=event.price, origin=event.origin)
    return ship._replace(crew=tuple(busier if each == hand else each for each in ship.crew))


@step.register
def _dismissed(event: money.HandDismissed, ship: Ship) -> Ship:
    if not (leaving := ship.hand(event.name)):
        raise clash(event, f"dismisses {event.name}, who would not be in the crew")
    return ship._replace(crew=tuple(hand for hand in ship.crew if hand != leaving))
