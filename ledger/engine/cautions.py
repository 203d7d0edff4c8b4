"""What any command should say once it is written: a doubtful date or name, or an empty purse."""

from collections.abc import Iterator, Sequence

from keelbook.domain.amounts import credits
from keelbook.domain.errors import did_you_mean
from keelbook.domain.events import Event, ShipEvent, money, owners, service, yard
from keelbook.domain.events.base import Charged
from keelbook.domain.values.dates import YEAR, day_number
from keelbook.projections.tables.lookup import Tables

LONGEST_JUMP_YEARS = 50


def leaps(tables: Tables, events: Sequence[Event], previous: str | None) -> Iterator[str]:
    """`previous` is the date that the campaign had reached."""
    if previous and events and isinstance(last := events[-1], ShipEvent):
        days = day_number(last.date) - day_number(previous)
        if days > LONGEST_JUMP_YEARS * YEAR:
            entry = "the entry" if tables.for_players else f"event {last.number}"
            yield (
                f"{last.date} is {days // YEAR:,} years after {previous}, and monthly bills run"
                f" until then. If that is a slip, amend the date of {entry}."
            )


def near_names(tables: Tables, events: Sequence[Event]) -> Iterator[str]:
    for name in dict.fromkeys(name for event in events for name in _named(event) if name):
        if all(row.since >= events[0].number for row in tables.owners(name)):
            known = (row.owner for row in tables.owners() if row.since < events[0].number)
            if hint := did_you_mean(name, filter(None, known)):
                yield f"{name} is new to the book.{hint}"


def overdrafts(tables: Tables, events: Sequence[Event], owner: str | None) -> Iterator[str]:
    """`owner` is the ship's, now that the events are written."""
    for payer in dict.fromkeys(_payer(tables, event, owner) for event in events):
        if payer and (left := tables.cash(payer)) < 0:
            yield f"{payer} is overdrawn: cash is negative, at {credits(left)}."


def _named(event: Event) -> Sequence[str | None]:
    match event:
        case yard.ShipLaidDown() | yard.ShipAcquired() | service.OwnershipTransferred():
            return [event.owner]
        case owners.MoneyDeposited():
            return [event.owner]
        case owners.MoneyWithdrawn():
            return [event.owner, event.to]
        case owners.StakesChanged():
            return [holder for holder, _ in event.stakes]
        case service.ComponentsStripped():
            return [event.keeper]
        case money.PartSold():
            return [event.buyer]
    return []


def _payer(tables: Tables, event: Event, owner: str | None) -> str | None:
    match event:
        case owners.MoneyWithdrawn():
            return event.owner
        case money.PaymentMade():
            return event.payer
        case money.ExpenseIncurred() | owners.ProfitShared():
            return owner
        case money.PartSold() if event.kept and event.price:
            return _with_a_purse(tables, event.buyer)
        case service.OwnershipTransferred() | service.SparesStored() if event.price:
            return _with_a_purse(tables, owner)
        case Charged() if event.credits > 0:
            return _with_a_purse(tables, owner)
    return None


def _with_a_purse(tables: Tables, owner: str | None) -> str | None:
    """A table that only designs ships never deposits their price, and needs no warning."""
    return owner if any(not row.ship for row in tables.owners(owner or "")) else None
