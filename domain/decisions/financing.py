"""Loans and bills: signing them, and paying them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import cast

from keelbook.domain import limits
from keelbook.domain.accounts.postings import Account, Balances, spread
from keelbook.domain.amounts import credits, grouped, nearest, plain
from keelbook.domain.errors import (
    BadValue,
    Command,
    NotFound,
    Option,
    Refusal,
    did_you_mean,
    quoted,
)
from keelbook.domain.events.base import ShipEvent
from keelbook.domain.events.money import (
    BillSet,
    LoanReduced,
    LoanSettled,
    PaymentMade,
    PaymentShare,
    ShipFinanced,
)
from keelbook.domain.pricing.loans import LoanTerms, loan_sums
from keelbook.domain.state.loans import PLAIN_LOAN, Loan, lease, running
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.bills import BillKind
from keelbook.domain.values.formatting import capital
from keelbook.domain.values.names import label_key, pick, snake, words

Debts = list[tuple[Account, int]]

_KINDS_OF_BILL = {"wages": ("wages",), "upkeep": ("upkeep", "bill"), "loan": ("instalments",)}
_PERIODS = {"month": 1, "year": 12}


def finance(
    vessel: Vessel,
    model: str,
    *,
    price: int | None = None,
    down: int | None = None,
    shares: int = 0,
    lender: str = "",
) -> ShipFinanced:
    """`price` defaults to what the owner paid for the ship, or else its yard price."""
    models = vessel.pack.common.funding
    name = pick(snake(model).replace("ized", "ised"), models, "funding model")
    terms = models[name]
    if price is None:
        price = vessel.ship.bought_for or vessel.assessment.price
    in_shares = shares * terms.share_value
    if shares and not in_shares:
        raise Refusal(f"A {words(name)} takes no ship shares.", "Leave them out.")
    to_find = nearest(price * terms.price_percent / 100) - in_shares
    if to_find < 0:
        cause = f"That is more than the {credits(to_find + in_shares)} to find."
        raise Refusal(cause, "Offer less.", to_find=to_find + in_shares)
    agreed = LoanTerms(
        to_find=to_find,
        grant=price - in_shares - to_find,
        least_down=nearest(to_find * terms.down_percent / 100),
        months=terms.months,
        months_off_per_fifth=terms.months_off_per_fifth_down,
        divisor=str(terms.monthly_divisor),
        is_debt=terms.settles_on_sale,
        origin=terms.origin("monthly_divisor", "months"),
    )
    offer = _offer(name, agreed, agreed.least_down if down is None else down, lender)
    return offer.replace(
        income_percent=plain(terms.income_percent), shares=shares, in_shares=in_shares
    )


def plain_loan(price: int, months: int, rate: Fraction, down: int, lender: str) -> ShipFinanced:
    """`rate` is a yearly percentage of the falling balance."""
    if not 0 < months <= limits.LOAN_MONTHS:
        cause = f"A loan cannot run for {months:,} months."
        raise BadValue(cause, f"Give from 1 to {limits.LOAN_MONTHS:,}.", limit=limits.LOAN_MONTHS)
    if not 0 <= rate <= limits.LOAN_PERCENT:
        cause, most = f"A loan cannot bear {grouped(rate)}% a year.", limits.LOAN_PERCENT
        raise BadValue(cause, f"Give from 0 to {most:,}.", limit=most)
    if price <= down:
        raise BadValue("That would be a loan of nothing.", "Borrow Cr1 or more.")
    terms = LoanTerms(to_find=price, months=months, rate=plain(rate), origin="agreed")
    return _offer(PLAIN_LOAN, terms, down, lender)


def _offer(model: str, terms: LoanTerms, down: int, lender: str) -> ShipFinanced:
    sums = loan_sums(model, terms, down)._asdict()
    return ShipFinanced(model=model, lender=lender, terms=terms, down=down, **sums)


def signed(vessel: Vessel, offer: ShipFinanced, date: str, *, additional: bool) -> ShipFinanced:
    """The offer, unless it would pay for the same ship twice."""
    ship, model = vessel.ship, words(offer.model)
    if (hired := lease(ship.loans)) and not additional:
        raise Refusal(
            f"{ship.name} is already funded: it is leased from {hired.lessor}.",
            Command("pay", Option("settle", True)),
            " buys it out, and ",
            Option("additional", True),
            " takes a loan beside the lease.",
        )
    if offer.granted and (ship.funded or (additional and running(ship.loans, date))):
        what = "ship shares" if offer.in_shares else f"the {model} model"
        raise Refusal(
            f"{ship.name} is already funded, and {what} would pay for it again.",
            "Borrow by a plain mortgage instead, or ",
            Command("revert"),
            " the first funding.",
        )
    cost = (ship.bought_for or vessel.assessment.price) + max(ship.paid - ship.bought_for, 0)
    if offer.granted > cost:
        raise Refusal(
            f"That would grant {credits(offer.granted)} for a ship that cost {credits(cost)}.",
            "Give a lower ",
            Option("price"),
            ".",
            cost=cost,
        )
    return offer.replace(additional=additional, once=bool(offer.granted))


def to_settle(ship: Ship, number: int | None, date: str) -> tuple[Loan, ...]:
    """The loan with that number, or signed by that event. By default, all that are running."""
    loans = running(ship.loans, date)
    if number is None:
        if not loans:
            raise Refusal(f"{ship.name} has no loan to settle on {date}.")
        return loans
    found = [loan for loan in loans if loan.number == number]
    if not found and number > ship.loans_signed:
        found = [loan for loan in loans if loan.event == number]
    if found:
        return tuple(found)
    listing = f"It has {' and '.join(map(str, loans))}." if loans else "It has none."
    raise NotFound(f"{ship.name} has no loan {number} running.", listing, loan=number)


def pay(
    amount: int | None, payer: str, balances: Balances, date: str, towards: str | None = None
) -> PaymentMade:
    """`amount` is by default all that is owed, or all of it `towards` one kind or creditor."""
    debts, owed = balances.debts(payer), balances.owed(payer)
    if towards is not None:
        debts = _owed_towards(towards, debts, date)
        owed = sum(each for _, each in debts)
        if amount is not None and amount > owed:
            cause = f"Only {credits(owed)} is owed for {towards}, not {credits(amount)}."
            raise Refusal(cause, "Leave out the sum to pay all of that.", owed=owed)
    if amount is None and owed <= 0:
        raise Refusal(
            f"Nothing is owed on {date}.",
            Command("today"),
            " moves the campaign on. Or give a sum.",
        )
    return _payment(owed if amount is None else amount, payer, debts)


def _owed_towards(towards: str, debts: Debts, date: str) -> Debts:
    kinds, key = _KINDS_OF_BILL.get(snake(towards), ()), label_key(towards)
    owing = [(account, owed) for account, owed in debts if owed > 0]
    if found := [
        d for d in owing if d[0].kind in kinds or (not kinds and label_key(d[0].name) == key)
    ]:
        return found
    if kinds:
        raise Refusal(
            f"Nothing is owed for {towards} on {date}.", Command("show"), " says what is."
        )
    names = ", ".join(["wages", "upkeep", "loan", *(each.name for each, _ in owing if each.name)])
    raise NotFound(f"Nothing is owed for {quoted(towards)}.", f"Name one of these: {names}.")


def _payment(price: int, payer: str, debts: Debts) -> PaymentMade:
    shares = (
        PaymentShare(kind=cast(BillKind, a.kind), name=a.name, amount=n)
        for a, n in spread(price, debts)
    )
    return PaymentMade(price=price, payer=payer, shares=tuple(shares))


def reduce_loan(ship: Ship, amount: int, number: int | None, date: str) -> LoanReduced:
    """Pay off part of one loan's balance."""
    loan, *others = loans = to_settle(ship, number, date)
    if others:
        cause = f"{ship.name} has {' and '.join(map(str, loans))}."
        raise Refusal(cause, "Say which with ", Option("loan", "N"), ".")
    if not loan.principal:
        cause = f"{capital(str(loan))} has no balance to pay off."
        raise Refusal(cause, Command("pay", Option("settle", True)), " buys the backer out.")
    if amount > (balance := loan.balance(date)):
        cause = f"Only {credits(balance)} is left of {loan}, not {credits(amount)}."
        raise Refusal(cause, "Pay that or less.", balance=balance)
    return LoanReduced(price=amount, loan=loan.event)


def settle(loans: Sequence[Loan], payer: str, balances: Balances, date: str) -> list[ShipEvent]:
    """End the loans, and pay what is left of them together with the bills that are owed."""
    payoffs = [(Account("instalments", payer, loan.lender), loan.payoff(date)) for loan in loans]
    due = balances.owed(payer) + sum(amount for _, amount in payoffs)
    ended = [LoanSettled(loan=loan.event) for loan in loans]
    paid = [_payment(due, payer, [*balances.debts(payer), *payoffs])] if due > 0 else []
    return [*ended, *paid]


def own_bill(vessel: Vessel, amount: int, label: str, every: str, category: str) -> BillSet:
    vessel.must_be("yard", "in service", "retired", to="set a bill for")
    months = _PERIODS[pick(snake(every).removesuffix("ly"), _PERIODS, "period")]
    if not label:
        raise BadValue("A regular bill needs a label.", "Say what it is for.")
    old, names = vessel.ship.bill(label), [bill.label for bill in vessel.ship.bills]
    if not (amount or old):
        cause = f"{vessel.ship.name} has no bill called {quoted(label)} to end."
        raise NotFound(
            cause, did_you_mean(label, names) or f"It has: {', '.join(names) or 'none'}."
        )
    label, category = old.label if old else label, category or (old.category if old else "")
    return BillSet(price=amount, label=label, category=category, months=months)


def must_be_bought(vessel: Vessel) -> None:
    if vessel.ship.status == "yard":
        raise Refusal(
            f"{vessel.ship.name} is not bought yet.",
            Command("commission"),
            " or ",
            Command("acquire"),
            " it.",
        )
    vessel.must_be("in service", "retired", to="finance")
