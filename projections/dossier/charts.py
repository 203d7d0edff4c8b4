"""The dossier's charts. Lengths are percentages, so a chart fits any width."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, count, pairwise
from typing import NamedTuple, Self

from keelbook.domain.accounts.entries import spending
from keelbook.domain.amounts import credits, grouped, megacredits
from keelbook.domain.assessment import Line
from keelbook.domain.events import Event, ShipEvent, service
from keelbook.domain.events.base import Charged
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.dates import add_days, calendar_of, day_number
from keelbook.projections.reports.timelines import Fortune, Lives, thinned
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


MOST_DAYS = 200
MOST_MARKS = 60

Story = Sequence[tuple[ShipEvent, Ship]]


@dataclass(frozen=True)
class Mark:
    x: str
    y: str
    label: str


@dataclass(frozen=True)
class Chart:
    years: Years
    sums: Sums
    price: str
    paid: str
    refits: list[Mark]
    transfers: list[Mark]
    sampled: bool
    """Some days or marks are left out."""


def chart(
    story: Story, today: str, price_of: Callable[[Ship], int], told: Callable[[Event], str]
) -> Chart:
    evenings = list({ship.date: ship for _, ship in story}.values())
    turns = [
        ship
        for ship, before in zip(evenings, [Ship(), *evenings], strict=False)
        if (ship.design, ship.pack, ship.paid) != (before.design, before.pack, before.paid)
    ]
    drawn = thinned(turns, MOST_DAYS)
    prices = [(ship.date, price_of(ship)) for ship in drawn]
    payments = [(ship.date, ship.paid) for ship in drawn]
    sums = Sums.around([amount for _, amount in prices + payments])
    years = Years.between(evenings[0].date, today)

    def marks(chosen: Story) -> list[Mark]:
        return [
            Mark(years.x(ship.date), sums.y(ship.paid), f"{ship.date}: {told(event)}")
            for event, ship in thinned(chosen, MOST_MARKS)
        ]

    refits = [(e, s) for e, s in story if isinstance(e, Charged) and s.delivered and _is_refit(e)]
    transfers = [(e, s) for e, s in story if isinstance(e, service.OwnershipTransferred)]
    return Chart(
        years=years,
        sums=sums,
        price=sums.stairs(years, prices),
        paid=sums.stairs(years, payments),
        refits=marks(refits),
        transfers=marks(transfers),
        sampled=len(turns) > MOST_DAYS or max(len(refits), len(transfers)) > MOST_MARKS,
    )


def _is_refit(event: Charged) -> bool:
    return spending(event) in ("retrofit", "repair")


@dataclass(frozen=True)
class FortunesPlot:
    years: Years
    sums: Sums
    paths: Mapping[str, str]
    handovers: list[Fortune]
    """The first reading under each later owner."""
    yearly: list[Fortune]
    """The last reading of each year, for those who cannot see the lines."""


def fortunes_plot(readings: Sequence[Fortune]) -> FortunesPlot:
    series = {
        name: [(each.date, getattr(each, name)) for each in readings]
        for name in ("value", "debt", "cash")
    }
    years = Years.between(readings[0].date, readings[-1].date)
    sums = Sums.around([amount for line in series.values() for _, amount in line])
    return FortunesPlot(
        years=years,
        sums=sums,
        paths={name: sums.stairs(years, line) for name, line in series.items()},
        handovers=[now for was, now in pairwise(readings) if now.owner != was.owner],
        yearly=list({year_of(each.date): each for each in readings}.values()),
    )


def lives_axis(lives: Lives) -> Years:
    return Years.between(min((life.since for life in lives.parts), key=day_number), lives.until)


MOST_STEPS = 22


@dataclass(frozen=True)
class Bar:
    label: str
    amount: int
    house: bool
    left: str
    width: str


def waterfall(vessel: Vessel) -> list[Bar]:
    """One step for each line that costs anything, and last the price, which they sum to."""
    bundles = _bundles(vessel, [line for line in vessel.assessment.lines if line.amount])
    levels = [0, *accumulate(_sum(lines) for _, lines in bundles)]
    floor, span = min(levels), max(levels) - min(levels)

    def step(label: str, start: int, end: int, house: bool) -> Bar:
        left, width = share(min(start, end) - floor, span), share(abs(end - start), span)
        return Bar(label, end - start, house, left, width)

    steps = [
        step(label, start, end, any(line.origin == "house" for line in lines))
        for (label, lines), start, end in zip(bundles, levels, levels[1:], strict=False)
    ]
    return [*steps, step("Price", 0, levels[-1], False)]


def _bundles(vessel: Vessel, lines: list[Line]) -> list[tuple[str, list[Line]]]:
    """A long bill is told by the catalogue's groups."""
    if len(lines) <= MOST_STEPS:
        return [(line.label, [line]) for line in lines]
    groups: dict[str, list[Line]] = {}
    for line in lines:
        part = vessel.catalogue.get(line.part) if line.part else None
        groups.setdefault(part.group if part else line.label, []).append(line)
    return [
        (f"{group} ({len(members)} lines)" if members[1:] else members[0].label, members)
        for group, members in groups.items()
    ]


def _sum(lines: Iterable[Line]) -> int:
    return sum(line.amount for line in lines)
