"""A loan as it runs."""

from dataclasses import dataclass
from fractions import Fraction

from keelbook.domain.amounts import nearest
from keelbook.domain.calendars import add_months
from keelbook.domain.events import money


@dataclass(frozen=True)
class Loan:
    terms: money.ShipFinanced
    instalments: int = 0

    @property
    def balance(self) -> int:
        months = self.terms.months or 1
        return nearest(Fraction(self.terms.principal * max(months - self.instalments, 0), months))

    @property
    def next_date(self) -> str:
        return add_months(self.terms.date, self.instalments + 1)
