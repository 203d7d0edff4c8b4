"""The terms on which a backer pays for a ship."""

from collections.abc import Sequence
from fractions import Fraction

from keelbook.domain.amounts import credits, grouped, nearest, plain
from keelbook.domain.assessment import Line
from keelbook.domain.errors import Command, NotFound, Option, Refusal
from keelbook.domain.events.base import ShipEvent
from keelbook.domain.events.money import LoanSettled, PaymentMade, ShipFinanced
from keelbook.domain.state.loans import Loan, lease, running
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.names import pick, snake, words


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
    least = nearest(to_find * terms.down_percent / 100)
    down = least if down is None else down
    if to_find < 0 or down > to_find:
        raise Refusal(
            f"That is more than the {credits(to_find + in_shares)} to find.",
            "Offer less.",
            to_find=to_find + in_shares,
        )
    if down < least:
        raise Refusal(
            f"A {words(name)} needs {credits(least)} down.", "Offer that or more.", least=least
        )
    months, shortening = terms.months, terms.months_off_per_fifth_down
    # Some lenders keep the payment and shorten the loan; the others lower the payment.
    basis = to_find if shortening else to_find - down
    if shortening and months and down:
        months -= nearest(Fraction(5 * down * shortening, to_find))
        if months <= 0:
            raise Refusal("So much down leaves no loan to pay.", "Offer less, or buy outright.")
    divisor = terms.monthly_divisor
    instalment = Line(
        f"{words(name).capitalize()} payment",
        nearest(basis / divisor),
        arithmetic=f"{credits(basis)} / {grouped(divisor)}",
        rule=f"Monthly for {months} months" if months else "Monthly while the ship is held",
        origin=terms.origin("monthly_divisor", "months"),
    )
    return ShipFinanced(
        model=name,
        lender=lender,
        advanced=price - in_shares - down,
        principal=to_find - down if months and terms.settles_on_sale else 0,
        instalment=instalment,
        months=months or None,
        income_percent=plain(terms.income_percent),
        shares=shares,
        in_shares=in_shares,
    )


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


def pay(amount: int | None, payer: str, owed: int, date: str) -> PaymentMade:
    """`amount` is by default all that is `owed`."""
    if amount is None and owed <= 0:
        raise Refusal(
            f"Nothing is owed on {date}.",
            Command("today"),
            " moves the campaign on. Or give a sum.",
        )
    return PaymentMade(price=owed if amount is None else amount, payer=payer)


def settle(loans: Sequence[Loan], payer: str, owed: int, date: str) -> list[ShipEvent]:
    """End the loans, and pay what is left of them together with the bills that are `owed`."""
    due = owed + sum(loan.payoff(date) for loan in loans)
    ended = [LoanSettled(loan=loan.event) for loan in loans]
    return [*ended, PaymentMade(price=due, payer=payer)] if due > 0 else [*ended]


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
