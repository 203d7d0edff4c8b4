"""The postings that one event makes."""

from collections.abc import Callable
from fractions import Fraction
from typing import Literal

from keelbook.domain.accounts.dues import Billing
from keelbook.domain.accounts.postings import OUTSIDE, Account, Posting, cash, claim, spread
from keelbook.domain.amounts import apportioned, nearest
from keelbook.domain.events import ShipEvent, cargo, money, owners, service, yard
from keelbook.domain.events.base import Charged, Owned
from keelbook.domain.state.cargo import cost_of
from keelbook.domain.state.loans import Loan, running
from keelbook.domain.state.ship import Ship
from keelbook.domain.values.formatting import many
from keelbook.domain.values.names import label_key, words

Spending = Literal["yard", "purchase", "retrofit", "repair"]
Summary = Callable[[ShipEvent], str]

_NO_PROFIT = ("deposit", "withdrawal", "transfer", "payout", "purchase", "sale", "advance", "loan")
"""A deposit or withdrawal in any other category is the owner's income or expense."""


def spending(event: Charged) -> Spending:
    match event:
        case yard.ShipCommissioned():
            return "yard"
        case yard.ShipAcquired():
            return "purchase"
        case service.RepairMade():
            return "repair"
        case _:
            return "retrofit"


class EventPoster:
    """`summary` labels the postings that have no label of their own."""

    def __init__(
        self, billing: Billing, event: ShipEvent, before: Ship, after: Ship, summary: Summary
    ) -> None:
        self._billing, self._event, self._summary = billing, event, summary
        self._before, self._after = before, after
        self._owner = event.owner_or(before.owner) if isinstance(event, Owned) else before.owner

    def post(self) -> None:
        self._of_the_hull()
        self._of_the_loans()
        self._of_trade()
        self._of_the_hold()
        self._of_the_purse()
        modern = not self._event.is_from_release_1
        self._billing.use_credit(self._before.owner, self._event.number, into_purses=modern)

    def _of_the_hull(self) -> None:
        purse = cash(self._owner)
        match event := self._event:
            case yard.ShipAcquired():
                buyer, seller = cash(event.owner or self._owner), claim(event.seller)
                bought = f"Bought {self._after.name}" + (event.seller and f" from {event.seller}")
                self._move("purchase", buyer, seller, event.credits, bought)
                paid, label = self._billing.purse_of(event.seller), f"Sold {self._after.name}"
                self._move("purchase", seller, paid, event.credits, label)
            case yard.Delivery():
                self._move("purchase", purse, OUTSIDE, event.credits, f"Built {self._after.name}")
            case Charged():
                self._move(spending(event), purse, OUTSIDE, sum(n.amount for n in event.lines))
                if isinstance(event, service.RetrofitApplied):
                    self._move("spares", OUTSIDE, purse, event.sold_for or 0)
            case service.OwnershipTransferred():
                label = f"Sale of {self._after.name} to {event.owner}"
                self._move("purchase", cash(event.owner), purse, event.price, label)
                for debt, owed in spread(event.arrears, self._billing.balances.debts(self._owner)):
                    taken = debt._replace(owner=event.owner)
                    self._move("purchase", taken, debt, owed, "Unpaid bills passed on")
            case service.ShipScrapped():
                self._move("purchase", OUTSIDE, purse, event.price)

    def _of_the_loans(self) -> None:
        event, owner = self._event, self._before.owner
        still_running = {loan.event for loan in self._after.loans}
        for loan in self._before.loans:
            debt = Account("loan", owner, loan.lender)
            if isinstance(event, money.LoanReduced) and event.loan == loan.event:
                self._billing.pay(cash(self._owner), [(debt, event.price)], event.number)
            elif loan.event not in still_running:
                self._call_in(loan)
            elif isinstance(event, service.OwnershipTransferred):
                taken, balance = debt._replace(owner=event.owner), loan.balance(event.date)
                self._move("purchase", taken, debt, balance, "Loan passed on")
        if isinstance(event, money.ShipFinanced):
            purse, lender = cash(self._owner), claim(event.lender)
            # The whole price was entered as paid in cash, and this much of it was not.
            self._move("purchase", purse, OUTSIDE, -event.in_shares, "Met by ship shares")
            source, name = self._billing.purse_of(event.lender), words(event.model).capitalize()
            self._move(
                "advance", source, lender, event.advanced, f"{name} to {owner or 'the ship'}"
            )
            label = f"{name} from {event.lender}" if event.lender else name
            self._move(
                "advance", Account("loan", owner, event.lender), purse, event.principal, label
            )
            self._move("advance", lender, purse, event.advanced - event.principal, label)

    def _call_in(self, loan: Loan) -> None:
        date, owner = self._event.date, self._before.owner
        bills = Account("instalments", owner, loan.lender)
        if loan.principal:
            debt, label = Account("loan", owner, loan.lender), "Balance of the loan"
            self._move("finance", bills, debt, loan.balance(date), label, "loan")
        elif isinstance(self._event, money.LoanSettled):
            label = "Buying out the backer"
            self._move("finance", bills, claim(loan.lender), loan.payoff(date), label, "loan")

    def _of_trade(self) -> None:
        purse = cash(self._owner)
        match event := self._event:
            case money.PaymentMade():
                self._pay(event)
            case money.ExpenseIncurred():
                label = event.label or "Expense"
                self._move("expense", purse, OUTSIDE, event.price, label, event.category)
            case money.IncomeReceived():
                label = event.label or "Income"
                self._move("income", OUTSIDE, purse, event.price, label, event.category)
                self._backers_share(event.price)
            case money.PartSold():
                # A sale of the ship may since have been entered before the part came off it.
                keepers = {} if event.untracked else self._after.keepers
                seller = cash(keepers.get(event.item, event.keeper))
                buyer = cash(event.buyer) if event.kept else OUTSIDE
                self._move("spares", buyer, seller, event.price)
            case service.SparesStored():
                self._move("spares", purse, OUTSIDE, event.price)

    def _pay(self, event: money.PaymentMade) -> None:
        payer, billing = self._owner if event.payer is None else event.payer or None, self._billing
        named = [(Account(each.kind, payer, each.name), each.amount) for each in event.shares]
        modern, shares = not event.is_from_release_1, spread(event.price, named)
        billing.pay(cash(payer), shares, event.number)
        left = event.price - sum(amount for _, amount in shares)
        shares = spread(left, billing.balances.debts(payer))
        ahead = (Account("credit", payer), left - sum(amount for _, amount in shares))
        billing.pay(cash(payer), [*shares, ahead], event.number, into_purses=modern)

    def _backers_share(self, income: int) -> None:
        for loan in running(self._before.loans, self._event.date):
            share = nearest(income * Fraction(loan.income_percent) / 100)
            bills, label = Account("instalments", self._before.owner, loan.lender), "Backer's share"
            self._move("finance", bills, claim(loan.lender), share, f"{label} of income", "backer")

    def _of_the_hold(self) -> None:
        before, after = self._before, self._after
        hold, gone = Account("cargo", before.owner), cost_of(before.cargo) - cost_of(after.cargo)
        match event := self._event:
            case cargo.CargoLoaded():
                self._move("cargo", cash(self._owner), hold, event.price, _lot("Bought", event))
            case cargo.CargoUnloaded():
                self._move("cargo", hold, OUTSIDE, gone, _lot("Cost of", event))
                self._move("cargo", OUTSIDE, cash(self._owner), event.price, _lot("Sold", event))
                self._backers_share(max(event.price - gone, 0))
            case service.OwnershipTransferred():
                buyers = hold._replace(owner=after.owner)
                self._move("purchase", hold, buyers, cost_of(after.cargo), "Cargo passed on")
            case _:
                self._move("cargo", hold, OUTSIDE, gone, "Cargo lost", "cargo lost")

    def _of_the_purse(self) -> None:
        match event := self._event:
            case owners.MoneyDeposited():
                kind, label = "income" if _is_trade(event) else "deposit", event.label or "Deposit"
                self._move(kind, OUTSIDE, cash(event.owner), event.price, label, event.category)
            case owners.MoneyWithdrawn():
                kind = "expense" if _is_trade(event) else "transfer" if event.to else "withdrawal"
                payee = cash(event.to) if event.to else OUTSIDE
                label = event.label or (
                    f"{event.owner} to {event.to}" if event.to else "Withdrawal"
                )
                self._move(kind, cash(event.owner), payee, event.price, label, event.category)
            case owners.ProfitShared():
                portions = apportioned(event.price, [shares for _, shares in event.stakes])
                for (holder, _), portion in zip(event.stakes, portions, strict=True):
                    label = f"{event.label or 'Profit'}: {holder}'s share"
                    self._move("payout", cash(self._owner), cash(holder), portion, label)

    def _move(
        self,
        kind: str,
        payer: Account,
        payee: Account,
        amount: int,
        label: str = "",
        category: str = "",
    ) -> None:
        if amount and not payer == payee == OUTSIDE:
            event, label = self._event, label or self._summary(self._event)
            self._billing.post(
                Posting(
                    event.date, event.number, kind, category or kind, label, payer, payee, amount
                )
            )


def _is_trade(event: owners.MoneyDeposited | owners.MoneyWithdrawn) -> bool:
    return bool(event.category) and label_key(event.category) not in _NO_PROFIT


def _lot(deed: str, event: cargo.CargoMoved) -> str:
    return f"{deed} {many(Fraction(event.tons), 'ton')} of {event.name}"
