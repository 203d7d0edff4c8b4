"""A ship's accounts at a moment, or those of the book's own story."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from keelbook.domain.accounts.accrual import Accounts
from keelbook.domain.errors import Unassessable
from keelbook.domain.events import ShipEvent
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.timeline import BOOK, Branch, Moment
from keelbook.domain.values.crew import Hand
from keelbook.projections.reports.summaries import summary
from keelbook.projections.tables.history import History
from keelbook.projections.tables.tallies import story_of


def accounts(history: History, branch: Branch, moment: Moment, until: str) -> Accounts:
    story = history.story(branch, Moment(moment.event, until))
    return Accounts(story, until, history.pack_of, summary)


def every_account(history: History, moment: Moment, until: str) -> list[tuple[Branch, Accounts]]:
    """A ship whose rules cannot be had is entered without its upkeep."""

    def of(branch: Branch) -> Accounts:
        events = list(history.events(branch, Moment(moment.event, until)))
        try:
            return Accounts(story_of(events, history.pack_of), until, history.pack_of, summary)
        except Unassessable:
            return Accounts(story_of(events, None), until, None, summary)

    return [(line, of(line)) for line in (BOOK, *history.tables.every_branch()) if line.is_main]


def closing_date(history: History, branch: Branch, moment: Moment) -> str:
    """The day that accounts run to: the one asked for, or else the campaign's day by then."""
    if moment.date:
        return moment.date
    return history.tables.latest_date_from(history.ship(branch, moment).date, moment)


@dataclass(frozen=True)
class Service:
    name: str
    post: str
    salary: int
    since: str
    until: str | None = None


def roster(story: Iterable[tuple[ShipEvent, Ship]]) -> list[Service]:
    terms: list[Service] = []
    serving: dict[Hand, int] = {}
    for event, ship in story:
        for hand in serving.keys() - set(ship.crew):
            place = serving.pop(hand)
            terms[place] = replace(terms[place], until=event.date)
        for hand in ship.crew:
            if hand not in serving:
                serving[hand] = len(terms)
                terms.append(Service(*hand))
    return terms
