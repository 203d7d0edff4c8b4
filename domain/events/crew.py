"""Events in a ship's payroll. They happen on `main` only."""

from keelbook.domain.events.base import Priced, ShipEvent


class HandHired(Priced):
    """The price is a month's salary."""

    name: str
    post: str


class HandDismissed(ShipEvent):
    name: str


STORED = (HandHired, HandDismissed)
