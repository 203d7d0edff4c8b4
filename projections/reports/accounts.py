"""A ship's accounts at a moment."""

from dataclasses import dataclass, replace
from fractions import Fraction

from keelbook.domain.amounts import nearest
from keelbook.domain.assessment import Line
from keelbook.domain.calendars import add_months, day_number
from keelbook.domain.events import ShipEvent, money, service, yard
from keelbook.domain.events.base import Charged
from keelbook.domain.ship import Ship
from keelbook.projections.reports.costs import upkeep
from keelbook.domain.accounts.entries import spending
from keelbook.projections.reports.summaries import summary
from keelbook.projections.tables.history import History
from keelbook.domain.timeline import NEVER
from keelbook.domain.timeline import Branch
from keelbook.domain.timeline import Moment
from keelbook.domain.accounts.accrual import Accounts








def accounts(history: History, branch: Branch, moment: Moment, until: str) -> Accounts:
    story = history.story(branch, Moment(moment.event, until))
    return Accounts(story, until, history.pack_of, summary)


def closing_date(history: History, branch: Branch, moment: Moment) -> str:
    """The day that accounts run to: the one asked for, or else the campaign's latest."""
    if moment.date:
        return moment.date
    own = history.ship(branch, moment).date
    latest = history.tables.latest_date() if moment.event == NEVER else None
    return max(own, latest or own, key=day_number)


