"""Who has served aboard a ship, and when."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from keelbook.domain.events import ShipEvent
from keelbook.domain.state.ship import Ship
from keelbook.domain.values.crew import Hand, duties


@dataclass(frozen=True)
class Service:
    name: str
    post: str
    salary: int
    since: str
    until: str | None = None
    also: tuple[str, ...] = ()
    """Further posts, which the one salary covers."""

    @property
    def duties(self) -> str:
        return duties(self.post, self.also)


def roster(story: Iterable[tuple[ShipEvent, Ship]]) -> list[Service]:
    terms: list[Service] = []
    serving: dict[str, int] = {}
    crew: tuple[Hand, ...] = ()
    for event, ship in story:
        if ship.crew == crew:
            continue
        crew = ship.crew
        for name in serving.keys() - {hand.name for hand in crew}:
            place = serving.pop(name)
            terms[place] = replace(terms[place], until=event.date)
        for hand in crew:
            term = Service(hand.name, hand.post, hand.salary, hand.since, also=hand.also)
            if hand.name in serving:
                terms[serving[hand.name]] = term
            else:
                serving[hand.name] = len(terms)
                terms.append(term)
    return terms
