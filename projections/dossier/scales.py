"""Where a date or a sum is drawn. Lengths are percentages, so a chart fits any width."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from typing import NamedTuple, Self

from keelbook.domain.amounts import credits, grouped, megacredits
from keelbook.domain.values.dates import add_days, calendar_of, day_number
from keelbook.projections.sheet import Number

_GRID = 1000
_MOST_YEARS = 5


class Tick(NamedTuple):
    place: str
    label: str


def share(part: Number, whole: Number) -> str:
    """An SVG length: `part` as a percentage of `whole`, kept inside it."""
    fraction = Fraction(min(max(part, 0), whole)) / Fraction(whole) if whole > 0 else 0
    return f"{grouped(round(Fraction(100 * fraction), 1))}%"


def year_of(date: str) -> int:
    return int(date[4:] if calendar_of(date) == "imperial" else date[:4])


@dataclass(frozen=True)
class Years:
    first: str
    days: int

    @classmethod
    def between(cls, first: str, last: str) -> Self:
        days = day_number(last) - day_number(first)
        # The last change needs some line after it to be seen.
        return cls(first, days + days // 12 + 1)

    def day(self, date: str) -> int:
        return day_number(date) - day_number(self.first)

    def x(self, date: str) -> str:
        return share(self.day(date), self.days)

    def width(self, since: str, until: str | None) -> str:
        """With no `until`, to the right edge."""
        return share((self.day(until) if until else self.days) - self.day(since), self.days)

    def ticks(self) -> Iterator[Tick]:
        """New years' days, or the first date if the story is short."""
        imperial = calendar_of(self.first) == "imperial"
        start, end = year_of(self.first), year_of(add_days(self.first, self.days))
        dates = {y: f"001-{y:04}" if imperial else f"{y:04}-01-01" for y in range(start, end + 1)}
        years = [year for year, date in dates.items() if self.day(date) >= 0]
        if len(years) < 2:
            yield Tick("0%", self.first)
            return
        for year in years[:: (len(years) - 1) // _MOST_YEARS + 1]:
            yield Tick(self.x(dates[year]), str(year))


@dataclass(frozen=True)
class Sums:
    levels: range

    @classmethod
    def around(cls, amounts: Sequence[int]) -> Self:
        """A few round figures that enclose the amounts, and zero."""
        low, high = min(0, *amounts), max(1, *amounts)
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for step in steps if 5 * step >= high - low)
        return cls(range(low // step * step, high + step, step))

    def y(self, amount: int) -> str:
        return share(self.levels[-1] - amount, self.levels[-1] - self.levels[0])

    def ticks(self) -> Iterator[Tick]:
        for level in self.levels:
            brief = megacredits if level and self.levels.step >= 500_000 else credits
            yield Tick(self.y(level), ("-" if level < 0 else "") + brief(abs(level)))

    def stairs(self, years: Years, readings: Sequence[tuple[str, int]]) -> str:
        """An SVG path on a square grid, from the axis to the right edge."""
        ceiling, span = self.levels[-1], self.levels[-1] - self.levels[0]
        moves = (
            f"H{_GRID * years.day(date) // years.days}V{_GRID * (ceiling - amount) // span}"
            for date, amount in readings
        )
        return f"M0 {_GRID * ceiling // span}{''.join(moves)}H{_GRID}"
