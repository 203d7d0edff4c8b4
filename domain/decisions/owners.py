"""Owners and hands: names, purses, stakes and the payroll."""

from collections.abc import Mapping, Sequence

from keelbook.domain.accounts.upkeep import posts
from keelbook.domain.amounts import nearest
from keelbook.domain.errors import Command, NotFound, Refusal, did_you_mean, no_such_owner, quoted
from keelbook.domain.events.money import HandHired
from keelbook.domain.events.owners import (
    CompanyStakesChanged,
    MoneyWithdrawn,
    OwnerRenamed,
    ProfitShared,
    StakesChanged,
)
from keelbook.domain.state.owners import OwnerNames
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.stakes import Companies, Stakes
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.crew import Hand, filled, place_for
from keelbook.domain.values.names import label_key, snake, words


def stake(vessel: Vessel, stakes: Sequence[tuple[str, int]]) -> list[StakesChanged]:
    vessel.must_be("yard", "in service", "retired", to="take a stake in")
    changed = _changed(vessel.ship.name, vessel.ship.stakes, stakes)
    return [StakesChanged(stakes=changed)] if changed else []


def stake_in_company(
    owner: str, holders: Stakes, stakes: Sequence[tuple[str, int]]
) -> list[CompanyStakesChanged]:
    changed = _changed(owner, holders, stakes)
    return [CompanyStakesChanged(owner=owner, stakes=changed)] if changed else []


def _changed(
    name: str, holders: Stakes, stakes: Sequence[tuple[str, int]]
) -> tuple[tuple[str, int], ...]:
    """Only the holders whose shares change are recorded."""
    held = {label_key(holder): shares for holder, shares in holders.items()}
    for holder, shares in stakes:
        if not shares and label_key(holder) not in held:
            cause = f"{quoted(holder)} holds no shares in {name}."
            raise NotFound(cause, did_you_mean(holder, holders) or "Give 1 or more.")
    return tuple(each for each in stakes if each[1] != held.get(label_key(each[0])))


def payout(name: str, payer: str | None, stakes: Stakes, amount: int, label: str) -> ProfitShared:
    if not stakes:
        raise Refusal(f"Nobody holds a stake in {name}.", Command("stake"), " records who does.")
    return ProfitShared(
        price=amount, stakes=tuple(stakes.items()), label=label, ship_owner=payer or ""
    )


def payout_of_ship(ship: Ship, companies: Companies, amount: int, label: str) -> ProfitShared:
    """With no stakes of its own, by those that its sale ended, or else by its owner's."""
    owners = (ship.owner, companies.get(label_key(ship.owner or ""), {}))
    choices = (ship.owner, ship.stakes), ship.former_stakes, owners
    payer, stakes = next((each for each in choices if each[1]), owners)
    return payout(ship.name, payer, stakes, amount, label)


def withdraw(owner: str, amount: int, label: str, to: str) -> MoneyWithdrawn:
    if label_key(to) == label_key(owner):
        raise Refusal(f"{owner} would be paying {to}.", "Name another owner.")
    return MoneyWithdrawn(owner=owner, price=amount, label=label, to=to)


def rename(known: Mapping[str, str], names: OwnerNames, old: str, new: str) -> OwnerRenamed | None:
    """`known` has the book's owners by their `label_key`. `None` if nothing would change."""
    if (was := known.get(label_key(old))) is None:
        raise no_such_owner(old, known.values())
    joined = label_key(new) in known and label_key(new) != label_key(old)
    new = known[label_key(new)] if joined else new
    ids = (*(names.ids(new) if joined else ()), *names.ids(was))
    return None if new == was else OwnerRenamed(old=was, new=new, joined=joined, ids=ids)


def hire(vessel: Vessel, name: str, post: str, salary: int | None) -> HandHired:
    """The salary is by default the rule's wage for their place, or what they are paid already."""
    vessel.must_be("yard", "in service", "retired", to="hire for")
    post, hand = snake(post), vessel.ship.hand(name)
    if hand and post in hand.posts:
        raise Refusal(
            f"{hand.name} is {vessel.ship.name}'s {words(post)} already.",
            "To change their salary, ",
            Command("dismiss"),
            " them and hire them again.",
        )
    hired = HandHired(name=hand.name if hand else name, post=post, further=hand is not None)
    if salary is not None:
        return hired.repriced(salary)
    if hand:
        return hired.repriced(hand.salary)
    required = posts(vessel)
    place = place_for(post, required, filled(required, vessel.ship.crew))
    paid_as, system = place.name if place else post, vessel.system
    wage = nearest(system.wage(vessel.pack, paid_as))
    return hired.replace(price=wage, origin=system.wage_origin(vessel.pack, paid_as))


def hands_called(vessel: Vessel, names: Sequence[str]) -> list[Hand]:
    """With no names, the whole crew."""
    ship, crew = vessel.ship, [hand.name for hand in vessel.ship.crew]
    for name in names:
        if not ship.hand(name):
            roster = f"The crew: {', '.join(crew)}." if crew else "Nobody is hired."
            cause = f"{quoted(name)} is not in {ship.name}'s crew."
            raise NotFound(cause, did_you_mean(name, crew) or roster)
    wanted = set(map(label_key, names or crew))
    return [hand for hand in ship.crew if label_key(hand.name) in wanted]


def take_on(vessel: Vessel, hands: Sequence[Hand]) -> list[HandHired]:
    """Hands from another ship keep their posts and salaries."""
    vessel.must_be("yard", "in service", "retired", to="hire for")
    return [
        HandHired(name=hand.name, post=post, price=hand.salary, origin=hand.origin, further=n > 0)
        for hand in hands
        for n, post in enumerate(hand.posts)
    ]
