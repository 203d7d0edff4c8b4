"""Paid against price over the years, as positions to draw at."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from keelbook.domain.accounts.entries import spending
from keelbook.domain.amounts import credits, megacredits
from keelbook.domain.calendars import add_days, calendar_of, day_number
from keelbook.domain.events import ShipEvent, service
from keelbook.domain.events.base import Charged
from keelbook.domain.ship import Ship
from keelbook.projections.dossier.typesetting import share, thinned
from keelbook.projections.reports.summaries import summary

MOST_DAYS = 200
MOST_MARKS = 60
_GRID = 1000
_MOST_YEARS = 6

Story = Sequence[tuple[ShipEvent, Ship]]


@dataclass(frozen=True)
class Mark:
    x: str
    y: str
    label: str


@dataclass(frozen=True)
class Scale:
    first_day: int
    days: int
    floor: int
    ceiling: int

    def x(self, date: str) -> str:
        return share(day_number(date) - self.first_day, self.days)

    def y(self, amount: int) -> str:
        return share(self.ceiling - amount, self.ceiling - self.floor)

    def stairs(self, readings: Sequence[tuple[str, int]]) -> str:
        """An SVG path on a square grid, from the axis to the right edge."""
        span = self.ceiling - self.floor
        moves = (
            f"H{_GRID * (day_number(date) - self.first_day) // self.days}"
            f"V{_GRID * (self.ceiling - amount) // span}"
            for date, amount in readings
        )
        return f"M0 {_GRID * self.ceiling // span}{''.join(moves)}H{_GRID}"


@dataclass(frozen=True)
class Chart:
    scale: Scale
    price: str
    paid: str
    levels: list[Mark]
    years: list[Mark]
    refits: list[Mark]
    transfers: list[Mark]
    sampled: bool
    """Some days or marks are left out."""


def chart(story: Story, price_of: Callable[[Ship], int]) -> Chart:
    evenings = list({ship.date: ship for _, ship in story}.values())
    turns = [
        ship
        for ship, before in zip(evenings, [Ship(), *evenings], strict=False)
        if (ship.design, ship.pack, ship.paid) != (before.design, before.pack, before.paid)
    ]
    drawn = thinned(turns, MOST_DAYS)
    prices = [(ship.date, price_of(ship)) for ship in drawn]
    payments = [(ship.date, ship.paid) for ship in drawn]
    levels = _levels([amount for _, amount in prices + payments])
    first, last = evenings[0].date, evenings[-1].date
    days = day_number(last) - day_number(first)
    # The last change needs some line after it to be seen.
    scale = Scale(day_number(first), days + days // 12 + 1, levels[0], levels[-1])

    def marks(chosen: Story) -> list[Mark]:
        return [
            Mark(scale.x(ship.date), scale.y(ship.paid), f"{ship.date}: {summary(event)}")
            for event, ship in thinned(chosen, MOST_MARKS)
        ]

    refits = [(e, s) for e, s in story if isinstance(e, Charged) and s.delivered and _is_refit(e)]
    transfers = [(e, s) for e, s in story if isinstance(e, service.OwnershipTransferred)]
    return Chart(
        scale=scale,
        price=scale.stairs(prices),
        paid=scale.stairs(payments),
        levels=[Mark("0", scale.y(level), _brief(level, levels.step)) for level in levels],
        years=[Mark(scale.x(date), "100%", label) for date, label in _years(first, scale.days)],
        refits=marks(refits),
        transfers=marks(transfers),
        sampled=len(turns) > MOST_DAYS or max(len(refits), len(transfers)) > MOST_MARKS,
    )


def _is_refit(event: Charged) -> bool:
    return spending(event) in ("retrofit", "repair")


def _levels(amounts: Sequence[int]) -> range:
    """A few round figures that enclose the amounts, and zero."""
    low, high = min(0, *amounts), max(1, *amounts)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if 5 * step >= high - low)
    return range(low // step * step, high + step, step)


def _brief(amount: int, step: int) -> str:
    if amount <= 0 or step < 500_000:
        return credits(amount)
    return megacredits(amount)


def _years(first: str, days: int) -> Iterator[tuple[str, str]]:
    """New years' days to label, or the first date if the story is short."""
    imperial = calendar_of(first) == "imperial"
    start, end = (int(d[4:] if imperial else d[:4]) for d in (first, add_days(first, days)))
    dates = {y: f"001-{y:04}" if imperial else f"{y:04}-01-01" for y in range(start, end + 1)}
    years = [year for year, date in dates.items() if day_number(date) >= day_number(first)]
    if len(years) < 2:
        yield first, first
        return
    for year in years[:: (len(years) - 1) // _MOST_YEARS + 1]:
        yield dates[year], str(year)
