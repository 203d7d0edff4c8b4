"""A ship's accounts at a moment."""

from keelbook.domain.accounts.accrual import Accounts
from keelbook.domain.calendars import day_number
from keelbook.domain.timeline import NEVER, Branch, Moment
from keelbook.projections.reports.summaries import summary
from keelbook.projections.tables.history import History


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
