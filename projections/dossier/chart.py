"""Paid against price over the years, as positions to draw at."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from keelbook.domain.accounts.entries import spending
from keelbook.domain.events import ShipEvent, service
from keelbook.domain.events.base import Charged
from keelbook.domain.state.ship import Ship
from keelbook.projections.dossier.scales import Sums, Years
from keelbook.projections.reports.sampling import thinned
from keelbook.projections.reports.summaries import summary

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


def chart(story: Story, today: str, price_of: Callable[[Ship], int]) -> Chart:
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
            Mark(years.x(ship.date), sums.y(ship.paid), f"{ship.date}: {summary(event)}")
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
