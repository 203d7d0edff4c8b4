"""Each refit and repair of a ship, with its bill."""

from dataclasses import dataclass

from keelbook.domain.accounts.entries import Spending, spending
from keelbook.domain.assessment import Line
from keelbook.domain.events.service import Refit
from keelbook.domain.timeline import Branch, Moment
from keelbook.projections.reports.summaries import summary
from keelbook.projections.tables.history import History


@dataclass(frozen=True)
class YardVisit:
    date: str
    kind: Spending
    summary: str
    note: str
    yard: str
    days: int
    lines: tuple[Line, ...]
    credits: int
    """`lines` sum to it."""
    points: int | None
    day_one: int
    """What the same purchases would have cost when the ship was built."""


def yard_visits(history: History, branch: Branch, moment: Moment) -> list[YardVisit]:
    return [
        YardVisit(
            date=event.date,
            kind=spending(event),
            summary=summary(event),
            note=event.note,
            yard=event.yard,
            days=event.days,
            lines=event.payments,
            credits=event.credits,
            points=event.points,
            day_one=event.yard_credits,
        )
        for event, ship in history.story(branch, moment)
        if isinstance(event, Refit) and ship.delivered
    ]
