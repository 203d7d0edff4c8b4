"""Events in a ship's accounts and payroll. They happen on `main` only."""

from typing import Self

from keelbook.domain.assessment import Line
from keelbook.domain.events.base import Model, NamesCreditors, Owned, Priced, ShipEvent
from keelbook.domain.events.renumbering import EventNumber, NumberedText
from keelbook.domain.events.service import HandlesThings
from keelbook.domain.packs import Origin
from keelbook.domain.pricing.loans import LoanTerms, loan_sums
from keelbook.domain.values.bills import BillKind


class ShipFinanced(Owned, NamesCreditors):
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
    terms: LoanTerms | None = None
    down: int = 0
    """Earlier releases recorded neither, so their loans' money down cannot be corrected."""

    def repriced(self, price: int) -> Self | None:
        if self.terms is None:
            return None
        return self.replace(down=price, **loan_sums(self.model, self.terms, price)._asdict())

    @property
    def creditors(self) -> tuple[str, ...]:
        return (self.lender,)

    @property
    def granted(self) -> int:
        """What it puts towards the ship that is not a debt."""
        return self.advanced - self.principal + self.in_shares


class LoanSettled(ShipEvent):
    """What is left of it falls due, and its instalments end."""

    loan: EventNumber
    """The event that signed it."""


class LoanReduced(Priced, Owned, NamesCreditors):
    """Part of its balance is paid off, in cash."""

    version = 1

    loan: EventNumber


class PaymentShare(Model):
    kind: BillKind
    name: str = ""
    amount: int


class PaymentMade(Priced, NamesCreditors):
    version = 2

    payer: str | None = None
    """Whose bills it pays, or "" for nobody's. Earlier releases left out the present owner."""
    shares: tuple[PaymentShare, ...] = ()
    """The creditors that it pays. Any rest of the price meets other bills, or is held as credit."""

    @property
    def creditors(self) -> tuple[str, ...]:
        return tuple(share.name for share in self.shares if share.kind != "bill")


class BillSet(Priced):
    """A bill of the table's own, in the place of any with that label. A price of 0 ends it."""

    label: str
    category: str = ""
    months: int


class IncomeReceived(Priced, Owned):
    label: str = ""
    category: str = ""


class ExpenseIncurred(Priced, Owned):
    label: str = ""
    category: str = ""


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


class HandHired(Priced, NamesCreditors):
    """The price is a month's salary."""

    version = 2

    name: str
    post: str
    origin: Origin = "agreed"
    """Another origin is that of the rule's wage, which they took."""
    further: bool = False
    """They are in the crew already, and the price replaces their salary."""

    @property
    def creditors(self) -> tuple[str, ...]:
        return (self.name,)

    def repriced(self, price: int) -> Self:
        return self.replace(price=price, origin="agreed")


class HandDismissed(ShipEvent):
    name: str


STORED = (
    ShipFinanced,
    LoanSettled,
    LoanReduced,
    PaymentMade,
    BillSet,
    IncomeReceived,
    ExpenseIncurred,
    PartSold,
    HandHired,
    HandDismissed,
)
