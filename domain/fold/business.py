"""What each event does to a ship's loans, stakes and crew."""

from collections.abc import Iterable

from keelbook.domain.crew import Hand
from keelbook.domain.events import crew, money, owners, service
from keelbook.domain.fold.clashes import clash, need
from keelbook.domain.loans import Loan
from keelbook.domain.names import label_key
from keelbook.domain.ship import Ship


def financed(event: money.ShipFinanced, ship: Ship) -> Ship:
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
    )
    return ship._replace(
        loans=(*ship.loans, loan) if event.additional else (loan,),
        loans_signed=loan.number,
        funded=ship.funded or bool(event.granted),
        ship_shares=ship.ship_shares + event.shares,
    )


def settled(event: money.LoanSettled, ship: Ship) -> Ship:
    left = tuple(loan for loan in ship.loans if loan.event != event.loan)
    if left == ship.loans:
        raise clash(event, f"settles the loan of event {event.loan}, which would not be running")
    return ship._replace(loans=left)


def handed_over(event: service.OwnershipTransferred, ship: Ship) -> Ship:
    if not event.with_loan:
        ship = ship._replace(loans=())
    if label_key(event.owner) == label_key(ship.owner or ""):
        return ship._replace(bought_for=event.price or ship.bought_for)
    # A buyer has a price of their own to find. Whoever is given the ship has none.
    funded = ship.funded and not event.price
    return ship._replace(bought_for=event.price, stakes={}, ship_shares=0, funded=funded)


def staked(event: owners.StakesChanged, ship: Ship) -> Ship:
    named = {label_key(holder) for holder, _ in event.stakes}
    kept = (stake for stake in ship.stakes.items() if label_key(stake[0]) not in named)
    return ship._replace(stakes=_pooled([*kept, *event.stakes]))


def owner_renamed(event: owners.OwnerRenamed, ship: Ship) -> Ship:
    return ship._replace(
        owner=event.of(ship.owner),
        keepers={item: event.of(keeper) for item, keeper in ship.keepers.items()},
        stakes=_pooled((event.of(holder), shares) for holder, shares in ship.stakes.items()),
    )


def hired(event: crew.HandHired, ship: Ship) -> Ship:
    need(ship, event, "yard", "in service", "retired")
    if ship.hand(event.name):
        raise clash(event, f"hires {event.name}, who would already be in the crew")
    return ship._replace(crew=(*ship.crew, Hand(event.name, event.post, event.price, event.date)))


def dismissed(event: crew.HandDismissed, ship: Ship) -> Ship:
    if not (leaving := ship.hand(event.name)):
        raise clash(event, f"dismisses {event.name}, who would not be in the crew")
    return ship._replace(crew=tuple(hand for hand in ship.crew if hand != leaving))


def _pooled(stakes: Iterable[tuple[str, int]]) -> dict[str, int]:
    pooled: dict[str, tuple[str, int]] = {}
    for holder, shares in stakes:
        name, held = pooled.get(label_key(holder), (holder, 0))
        pooled[label_key(holder)] = name, held + shares
    return {holder: shares for holder, shares in pooled.values() if shares}
