"""Warnings that any command may give: a doubtful date or name, or an overdrawn purse."""

from collections.abc import Iterator, Sequence

from keelbook.domain.amounts import credits
from keelbook.domain.errors import did_you_mean
from keelbook.domain.events import Event, ShipEvent, money, owners, service, yard
from keelbook.domain.values.dates import YEAR, day_number
from keelbook.domain.values.names import label_key
from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.postings import made_by

LONGEST_JUMP_YEARS = 50
_ON_THE_HULL = ("purchase", "retrofit", "repair", "spares")


def leaps(tables: Tables, events: Sequence[Event], previous: str | None) -> Iterator[str]:
    """Warn of a date very long after `previous`, the date that the campaign had reached."""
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


def overdrafts(tables: Tables, events: Sequence[Event]) -> Iterator[str]:
    """Warn of each owner who paid cash in these written events and is now overdrawn."""
    payers = {
        label_key(owner): owner
        for event in events
        if event.branch and event.date
        for posting in made_by(tables, event.branch, event.date, event.number)
        if posting.payer.kind == "cash" and posting.amount > 0 and (owner := posting.payer.owner)
        if posting.kind not in _ON_THE_HULL or _has_used_their_purse(tables, owner)
    }
    for payer in payers.values():
        if (left := tables.cash(payer)) < 0:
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
            return [holder for holder, shares in event.stakes if shares]
        case service.ComponentsStripped():
            return [event.keeper]
        case money.PartSold():
            return [event.buyer]
    return []


def _has_used_their_purse(tables: Tables, owner: str) -> bool:
    """A table that only designs ships never deposits their price, and needs no warning."""
    return any(not row.ship for row in tables.owners(owner))
