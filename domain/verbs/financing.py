"""The terms on which a backer pays for a ship."""

from fractions import Fraction

from keelbook.domain.amounts import credits, grouped, nearest, plain
from keelbook.domain.assessment import Line
from keelbook.domain.errors import Refusal
from keelbook.domain.events.money import ShipFinanced
from keelbook.domain.names import pick, snake, words
from keelbook.domain.vessel import Vessel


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
    )
