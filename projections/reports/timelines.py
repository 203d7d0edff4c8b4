"""What the charts draw: a ship's money, and each part's time aboard."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from keelbook.domain.accounts.tally import Tally
from keelbook.domain.appraisal import appraise
from keelbook.domain.parts import Catalogue, Count, Part, Thing
from keelbook.domain.parts.design import COUNTED
from keelbook.domain.parts.lots import pieces_of, split
from keelbook.domain.state.moves import Move, MoveKind
from keelbook.domain.state.timeline import Branch, Moment
from keelbook.domain.values.dates import add_months, day_number, months_ended
from keelbook.domain.values.formatting import spoken
from keelbook.projections.sheet_building import said_of
from keelbook.projections.tables.history import History

T = TypeVar("T")


def thinned(items: Sequence[T], most: int) -> list[T]:
    """At most `most` items, evenly spread, with the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[step * (len(items) - 1) // (most - 1)] for step in range(most)]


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
    tally, found = Tally(history.pack_of), []
    for date in sorted(dates, key=day_number):
        while story and day_number(story[0][0].date) <= day_number(date):
            tally.enter(*story.popleft())
        found.append(_fortune(tally, date))
    return found


def _fortune(tally: Tally, date: str) -> Fortune:
    ship, dues = tally.ship, tally.dues()
    value = int(appraise(tally.upkeep.vessel(ship), date).subtotal)
    return Fortune(
        date, ship.owner, dues.on(date).total(ship.owner, "cash"), dues.debt(date), value
    )


@dataclass(frozen=True)
class Life:
    """Things in one place aboard, which came together and left together."""

    part: str
    said: str
    since: str
    came: MoveKind
    until: str | None
    """`None` while it is aboard."""
    went: MoveKind | None
    hits: tuple[str, ...]
    """The days on which any of it was damaged."""


@dataclass(frozen=True)
class Lives:
    until: str
    """The campaign's day."""
    parts: tuple[Life, ...]
    """In the order of the sheet, and within one part oldest first."""


@dataclass(frozen=True)
class _Stay:
    key: str
    things: tuple[Thing, ...]
    since: str
    came: MoveKind
    hits: tuple[tuple[str, Thing], ...] = ()
    until: str | None = None
    went: MoveKind | None = None


def part_lives(history: History, branch: Branch, moment: Moment) -> Lives:
    vessel = history.vessel(branch, moment)
    stays = _Stays()
    for event, ship in history.story(branch, moment):
        stays.follow(event.date, ship.moves)
    every = [*stays.aboard, *stays.ended]
    catalogue = vessel.catalogue
    keys = catalogue.ordered(dict.fromkeys(stay.key for stay in every))
    places = {key: place for place, key in enumerate(keys)}
    every.sort(key=lambda stay: (places[stay.key], day_number(stay.since)))
    today = history.tables.latest_date_from(vessel.ship.date, moment)
    return Lives(today, tuple(_life(stay, catalogue) for stay in every))


class _Stays:
    def __init__(self) -> None:
        self.aboard: list[_Stay] = []
        self.ended: list[_Stay] = []

    def follow(self, date: str, moves: Iterable[Move]) -> None:
        together: dict[tuple[int, str, MoveKind], tuple[Thing, ...]] = {}
        for move in moves:
            with_the_ship = move.what in ("lost with the ship", "scrapped") and not move.crossing
            kind = (-1 if with_the_ship else move.crossing, move.key, move.what)
            together[kind] = (*together.get(kind, ()), move.thing)
        for (crossing, key, what), things in together.items():
            if crossing > 0:
                self.aboard.append(_Stay(key, things, date, what))
            elif crossing < 0:
                self.aboard = list(self._without(key, things, date, what))
            elif what == "damaged":
                hits = tuple((date, thing) for thing in things)
                self.aboard = [
                    replace(stay, hits=stay.hits + hits) if stay.key == key else stay
                    for stay in self.aboard
                ]

    def _without(
        self, key: str, gone: tuple[Thing, ...], date: str, how: MoveKind
    ) -> Iterator[_Stay]:
        for stay in self.aboard:
            leaving, staying = split(stay.things, gone if stay.key == key else ())
            if leaving:
                self.ended.append(replace(stay, things=leaving, until=date, went=how))
            if staying:
                yield replace(stay, things=staying) if leaving else stay


def _life(stay: _Stay, catalogue: Catalogue) -> Life:
    hits = dict.fromkeys(date for date, thing in stay.hits if split(stay.things, [thing])[0])
    said = _said(stay, catalogue[stay.key])
    return Life(stay.key, said, stay.since, stay.came, stay.until, stay.went, tuple(hits))


def _said(stay: _Stay, part: Part) -> str:
    """What the ship was delivered with is a level, such as speed 4, and the rest a rise on it."""
    pieces = pieces_of(stay.things)
    if stay.came in ("built", "came with the ship") and stay.things[0].first == 0:
        return said_of(
            part, stay.key, part.assembled(pieces) or part.base_value or part.loose(pieces)
        )
    if COUNTED in pieces and not isinstance(part, Count):
        return f"{spoken(stay.key)} {part.loose(pieces)}"
    return said_of(part, stay.key, part.loose(pieces))
