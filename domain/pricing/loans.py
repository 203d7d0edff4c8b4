"""The arithmetic of a loan, from its terms and the money down."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from keelbook.domain.amounts import annuity, credits, grouped, nearest
from keelbook.domain.assessment import Line
from keelbook.domain.errors import Option, Refusal
from keelbook.domain.packs import Origin
from keelbook.domain.values.names import words


@dataclass(frozen=True)
class LoanTerms:
    """All but the money down, so that it can be corrected."""

    to_find: int
    """The price, less any grant and ship shares."""
    grant: int = 0
    least_down: int = 0
    months: int = 0
    """0 is for as long as the ship is held."""
    months_off_per_fifth: int = 0
    divisor: str = ""
    rate: str | None = None
    """A plain loan has a yearly percentage in the place of a divisor."""
    is_debt: bool = True
    origin: Origin = "stated"


class LoanSums(NamedTuple):
    advanced: int
    principal: int
    instalment: Line
    months: int | None


def loan_sums(model: str, terms: LoanTerms, down: int) -> LoanSums:
    name, to_find = words(model), terms.to_find
    if down > to_find:
        cause = f"{credits(down)} down is more than the {credits(to_find)} to find."
        raise Refusal(cause, "Offer less.", to_find=to_find)
    if down < (least := terms.least_down):
        raise Refusal(f"A {name} needs {credits(least)} down.", "Offer that or more.", least=least)
    lent, months = to_find - down, terms.months
    if terms.months_off_per_fifth and months and down:
        months -= 5 * down // to_find * terms.months_off_per_fifth
        if months <= 0:
            raise Refusal(
                f"{credits(down)} down leaves no term for a {name}.",
                "Offer less, or take a plain loan for the rest with ",
                Option("months", "N"),
                ".",
            )
    rule = f"Monthly for {months} months" if months else "Monthly while the ship is held"
    amount, arithmetic = _instalment(terms, lent, months)
    instalment = Line(f"{name.capitalize()} payment", amount, "", arithmetic, rule, terms.origin)
    principal = lent if months and terms.is_debt else 0
    return LoanSums(lent + terms.grant, principal, instalment, months or None)


def _instalment(terms: LoanTerms, lent: int, months: int) -> tuple[int, str]:
    if terms.rate is not None:
        arithmetic = f"{credits(lent)} over {months} months at {terms.rate}% a year"
        return ceil(annuity(lent, terms.rate, months)), arithmetic
    # Some lenders keep the payment and shorten the loan; the others lower the payment.
    basis, divisor = terms.to_find if terms.months_off_per_fifth else lent, Fraction(terms.divisor)
    amount = nearest(basis / divisor)
    if months and amount * months < lent:
        return ceil(Fraction(lent, months)), f"{credits(lent)} / {months}, to repay the advance"
    return amount, f"{credits(basis)} / {grouped(divisor)}"
