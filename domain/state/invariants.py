"""What must be true of every book, however it was written. Each rule is stated here alone.

The fold refuses an event that does not fit its own ship, and `accounts/stores.py` a thing that
would be in two places.
"""

from collections.abc import Callable, Iterable, Iterator
from graphlib import CycleError

from keelbook.domain.amounts import Exact
from keelbook.domain.events.base import ShipEvent
from keelbook.domain.events.money import ShipFinanced
from keelbook.domain.events.owners import CompanyStakesChanged, OwnerRenamed
from keelbook.domain.events.service import OwnershipTransferred, ShipLost, ShipScrapped
from keelbook.domain.events.yard import ShipAcquired, ShipCommissioned
from keelbook.domain.state.cargo import tons_of
from keelbook.domain.state.loans import Loan, lease
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.stakes import Stakes, innermost_first, restaked
from keelbook.domain.values.formatting import many
from keelbook.domain.values.names import label_key

CHANGES_OF_HANDS = (OwnershipTransferred, ShipScrapped, ShipFinanced)
"""These deal with the ship itself, so only its owner can have made them."""

CHANGES_OF_STANDING = (
    ShipCommissioned,
    ShipAcquired,
    OwnershipTransferred,
    ShipLost,
    ShipScrapped,
    OwnerRenamed,
)
"""These decide whether a ship may be aboard another."""


def of_a_deal(event: ShipEvent, before: Ship) -> Iterator[str]:
    """`before` is the ship as the event finds it."""
    if not isinstance(event, CHANGES_OF_HANDS):
        return
    dealer, owner = event.owner_or(before.owner), before.owner
    if label_key(dealer or "") != label_key(owner or ""):
        yield f"{before.name} would belong to {owner or 'nobody'}, not to {dealer or 'nobody'}"
    if hired := broken_lease(event, before):
        yield f"{before.name} would be leased from {hired.lessor}, who alone can sell it"


def broken_lease(event: ShipEvent, ship: Ship) -> Loan | None:
    """A lessee may return a ship, pass the lease on or have it seized, but not sell or scrap it."""
    if (hired := lease(ship.loans)) is None:
        return None
    if isinstance(event, OwnershipTransferred):
        returned = label_key(event.owner) == label_key(hired.lender)
        allowed = returned or event.with_loan or event.kind in ("capture", "salvage")
        return hired if event.price or not allowed else None
    return hired if isinstance(event, ShipScrapped) else None


def of_a_craft(craft: int, carrier: Ship, find: Callable[[int], Ship | None]) -> Iterator[str]:
    """A ship that is aboard another has its owner and shares its fate. `find` gives any ship."""
    ship = find(craft)
    if ship is None or ship.delivered is None:
        yield f"a craft would be aboard {carrier.name}, but not yet in service"
        return
    aboard = f"{ship.name} would be aboard {carrier.name}"
    if "scrapped" in (ship.status, carrier.status):
        yield f"{aboard}, though one of them is scrapped"
    elif (ship.status == "lost") != (carrier.status == "lost"):
        yield f"{aboard}, though only one of them is lost"
    if label_key(ship.owner or "") != label_key(carrier.owner or ""):
        yield f"{aboard}, but have another owner"
    if _carries(ship, carrier.id, find, set()):
        yield f"{aboard}, and so aboard itself"


def _carries(ship: Ship, other: int, find: Callable[[int], Ship | None], seen: set[int]) -> bool:
    inner = (find(craft) for craft in ship.crafts.keys() - seen)
    seen = seen | ship.crafts.keys()
    return other in seen or any(each and _carries(each, other, find, seen) for each in inner)


def of_a_hold(ship: Ship, room: Exact | None) -> Iterator[str]:
    """As a loading leaves it. Only a later refit or hit may squeeze the cargo."""
    if room is not None and (aboard := tons_of(ship.cargo)) > room:
        yield f"{ship.name} would have {many(aboard, 'ton')} in a hold of {many(room, 'ton')}"


def of_companies(changes: Iterable[CompanyStakesChanged]) -> Iterator[tuple[str, list[int]]]:
    """No company holds shares in itself, even through others. Each cause has its events."""
    companies: dict[str, Stakes] = {}
    latest: dict[str, CompanyStakesChanged] = {}
    for event in changes:
        key = label_key(event.owner)
        companies[key], latest[key] = restaked(companies.get(key, {}), event.stakes), event
        try:
            innermost_first(companies)
        except CycleError as error:
            circle = [latest[each] for each in reversed(error.args[1])]
            told = ", which holds shares in ".join(each.owner for each in circle[1:])
            cause = f"stakes would run in a circle: {circle[0].owner} holds shares in {told}"
            yield cause, [each.number for each in circle]
            return
