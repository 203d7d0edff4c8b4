"""The entries that one event makes in its owners' accounts."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from keelbook.domain.amounts import apportioned, nearest
from keelbook.domain.events import ShipEvent, money, owners, service, yard
from keelbook.domain.events.base import Charged, Owned
from keelbook.domain.events.service import RepairMade
from keelbook.domain.events.yard import ShipAcquired, ShipCommissioned
from keelbook.domain.state.loans import running
from keelbook.domain.state.ship import Ship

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


Summary = Callable[[ShipEvent], str]


class Postings:
    """`summary` labels the entries that have no label of their own."""

    def __init__(self, event: ShipEvent, before: Ship, after: Ship, summary: Summary) -> None:
        self._event, self._before, self._after, self._summary = event, before, after, summary
        self._owner = event.owner_or(before.owner) if isinstance(event, Owned) else before.owner
        self._entries: list[Entry] = []
        self._of_the_hull()
        self._of_the_loans()
        self._of_trade()
        self._of_the_purse()

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._entries)

    def _of_the_hull(self) -> None:
        owner = self._owner
        match event := self._event:
            case yard.Delivery():
                buyer = event.owner if isinstance(event, yard.ShipAcquired) else None
                self._settled(buyer or owner, "purchase", event.credits)
            case Charged():
                self._settled(owner, spending(event), sum(line.amount for line in event.lines))
                if isinstance(event, service.RetrofitApplied):
                    self._post(owner, "sale", received=event.sold_for or 0)
            case service.OwnershipTransferred():
                self._post(owner, "sale", received=event.price)
                self._settled(event.owner, "purchase", event.price)
                self._post(owner, "sale", "Unpaid bills handed over", due=-event.arrears)
                self._post(event.owner, "purchase", "Unpaid bills taken over", due=event.arrears)
            case service.ShipScrapped():
                self._post(owner, "sale", received=event.price)

    def _of_the_loans(self) -> None:
        event, owner = self._event, self._before.owner
        for loan in self._before.loans:
            if loan not in self._after.loans:
                balance = loan.balance(event.date)
                due = loan.payoff(event.date) if isinstance(event, money.LoanSettled) else balance
                label = "Balance of the loan" if loan.principal else "Buying out the backer"
                self._post(owner, "finance", label, due=due, borrowed=-balance)
            elif isinstance(event, service.OwnershipTransferred):
                balance = loan.balance(event.date)
                self._post(owner, "sale", "Loan handed over", borrowed=-balance)
                self._post(event.owner, "purchase", "Loan taken over", borrowed=balance)
        if isinstance(event, money.ShipFinanced):
            # The whole price was entered as paid in cash, and this much of it was not.
            self._settled(owner, "purchase", -event.in_shares, "Met by ship shares")
            self._post(owner, "advance", received=event.advanced, borrowed=event.principal)

    def _of_trade(self) -> None:
        owner = self._owner
        match event := self._event:
            case money.PaymentMade():
                payer = owner if event.payer is None else event.payer or None
                self._post(payer, "payment", paid=event.price)
            case money.ExpenseIncurred():
                self._settled(owner, "expense", event.price)
            case money.IncomeReceived():
                self._post(owner, "income", received=event.price)
                for loan in running(self._before.loans, event.date):
                    share = nearest(event.price * Fraction(loan.income_percent) / 100)
                    self._post(self._before.owner, "finance", "Backer's share of income", due=share)
            case money.PartSold():
                # A sale of the ship may since have been entered before the part came off it.
                keepers = {} if event.untracked else self._after.keepers
                self._post(keepers.get(event.item, event.keeper), "sale", received=event.price)
                if event.kept:
                    self._settled(event.buyer, "spares", event.price)
            case service.SparesStored():
                self._settled(owner, "spares", event.price)

    def _of_the_purse(self) -> None:
        match event := self._event:
            case owners.MoneyDeposited():
                self._post(event.owner, "deposit", received=event.price)
            case owners.MoneyWithdrawn():
                self._settled(event.owner, "transfer" if event.to else "withdrawal", event.price)
                self._post(event.to, "transfer", received=event.price if event.to else 0)
            case owners.ProfitShared():
                # It is no cost of the ship's, so it is taken off what the owner received.
                self._post(self._owner, "payout", received=-event.price)
                portions = apportioned(event.price, [shares for _, shares in event.stakes])
                for (holder, _), portion in zip(event.stakes, portions, strict=True):
                    self._post(holder, "payout", "Share of the profit", received=portion)

    def _settled(self, owner: str | None, category: str, amount: int, label: str = "") -> None:
        self._post(owner, category, label, due=amount, paid=amount)

    def _post(self, owner: str | None, category: str, label: str = "", **sums: int) -> None:
        if any(sums.values()):
            date, label = self._event.date, label or self._summary(self._event)
            entry = Entry(date, owner, category, label, self._event.number, **sums)  # type: ignore[arg-type]
            self._entries.append(entry)
