"""A ship's cash, debt and value over the years."""

from collections import deque
from dataclasses import dataclass

from keelbook.domain.accounts.tally import Tally
from keelbook.domain.appraisal import appraise
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.timeline import Branch, Moment
from keelbook.domain.values.dates import add_months, day_number, months_ended
from keelbook.domain.values.names import label_key
from keelbook.projections.reports.sampling import thinned
from keelbook.projections.tables.history import History

MOST_DAYS = 120
"""Of the days with an event, and again of the months' ends."""


@dataclass(frozen=True)
class Fortune:
    """How things stood at the end of one day, for the owner of that day."""

    date: str
    owner: str | None
    cash: int
    """All that they had received by this ship, less all that they had paid for it."""
    debt: int
    """The loans' balances and the arrears."""
    value: int


def ship_fortunes(history: History, branch: Branch, moment: Moment) -> list[Fortune]:
    """From delivery to the campaign's day: each day with an event, and each month's end."""
    story = deque(history.story(branch, moment))
    last = story[-1][1]
    if (start := last.delivered) is None:
        return []
    today = history.tables.latest_date_from(last.date, moment)
    eventful = list(dict.fromkeys(ship.date for _, ship in story if ship.delivered))
    months = thinned(range(months_ended(start, today) + 1), MOST_DAYS)
    dates = {*thinned(eventful, MOST_DAYS), *(add_months(start, n) for n in months), today}
    tally, found = Tally(Ship(), (), history.pack_of), []
    for date in sorted(dates, key=day_number):
        while story and day_number(story[0][0].date) <= day_number(date):
            tally.enter(*story.popleft())
        found.append(_fortune(tally, date))
    return found


def _fortune(tally: Tally, date: str) -> Fortune:
    ship = tally.ship
    tab = tally.tabs.get(label_key(ship.owner or ""))
    value = int(appraise(tally.upkeep.vessel(ship), date).subtotal)
    return Fortune(date, ship.owner, tab.cash if tab else 0, tally.dues().debt(date), value)
