"""A loan as it runs."""

from dataclasses import dataclass, replace
from fractions import Fraction
from keelbook.domain.amounts import nearest
from keelbook.domain.assessment import Line
from keelbook.domain.calendars import add_months, day_number
from keelbook.domain.events import ShipEvent, money, service, yard
from keelbook.domain.events.base import Charged
from keelbook.domain.ship import Ship
from keelbook.domain.timeline import NEVER
from keelbook.domain.timeline import Branch
from keelbook.domain.timeline import Moment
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
