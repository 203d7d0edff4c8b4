"""Events in a ship's accounts and payroll. They happen on `main` only."""

from typing import Self

from keelbook.domain.assessment import Line
from keelbook.domain.events.base import Owned, Priced, ShipEvent
from keelbook.domain.events.renumbering import EventNumber, NumberedText
from keelbook.domain.events.service import HandlesThings
from keelbook.domain.packs import Origin


class ShipFinanced(Owned):
    """The terms as signed, so that no later change of pack alters them."""

    version = 3

    model: str
    lender: str = ""
    advanced: int
    """What the backer put towards the ship."""
    principal: int
    """How much of that is a debt, paid off evenly, whose balance falls due on a sale."""
    instalment: Line
    months: int | None
    """`None` runs for as long as the ship is held."""
    income_percent: str = "0"
    additional: bool = False
    """The loans already running go on beside it."""
    shares: int = 0
    in_shares: int = 0
    """How much of the price those ship shares met."""
    once: bool = False
    """It was signed on the understanding that nothing else has been granted."""

    @property
    def granted(self) -> int:
        """What it puts towards the ship that is not a debt."""
        return self.advanced - self.principal + self.in_shares


class LoanSettled(ShipEvent):
    """What is left of it falls due, and its instalments end."""

    loan: EventNumber
    """The event that signed it."""


class PaymentMade(Priced):
    payer: str | None = None
    """Whose bills it pays, or "" for nobody's. Earlier releases left out the present owner."""


class IncomeReceived(Priced, Owned):
    label: str = ""


class ExpenseIncurred(Priced, Owned):
    label: str = ""


class PartSold(Priced, HandlesThings):
    """Recorded on the ship that the part came from."""

    item: NumberedText
    part: str
    keeper: str | None = None
    """The seller, as the store then had it."""
    buyer: str = ""
    value: str = ""
    """What was sold, as the value that would fit it."""
    kept: bool = False
    """The buyer is an owner in the book, in whose store it is now a new item."""


class HandHired(Priced):
    """The price is a month's salary."""

    version = 2

    name: str
    post: str
    origin: Origin = "agreed"
    """Another origin is that of the rule's wage, which they took."""
    further: bool = False
    """They are in the crew already, and the price replaces their salary."""

    def repriced(self, price: int) -> Self:
        return self.replace(price=price, origin="agreed")


class HandDismissed(ShipEvent):
    name: str


STORED = (
    ShipFinanced,
    LoanSettled,
    PaymentMade,
    IncomeReceived,
    ExpenseIncurred,
    PartSold,
    HandHired,
    HandDismissed,
)
