"""One line of an owner's accounts."""

from dataclasses import dataclass
from typing import Literal

from keelbook.domain.events.base import Charged
from keelbook.domain.events.service import RepairMade
from keelbook.domain.events.yard import ShipAcquired, ShipCommissioned

Spending = Literal["yard", "purchase", "retrofit", "repair"]


@dataclass(frozen=True)
class Entry:
    date: str
    owner: str | None
    category: str
    label: str
    event: int | None
    """`None` for a monthly bill, which no event records."""
    due: int = 0
    paid: int = 0
    received: int = 0
    borrowed: int = 0
    """The change in the balance of the loan."""
    origin: str = "stated"


def spending(event: Charged) -> Spending:
    match event:
        case ShipCommissioned():
            return "yard"
        case ShipAcquired():
            return "purchase"
        case RepairMade():
            return "repair"
        case _:
            return "retrofit"
