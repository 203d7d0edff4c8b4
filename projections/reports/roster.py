"""Everyone who has been on a ship's payroll."""

from collections.abc import Iterable
from dataclasses import replace

from keelbook.domain.crew import Hand
from keelbook.domain.events import ShipEvent
from keelbook.domain.frozen import Frozen
from keelbook.domain.ship import Ship


class Service(Frozen):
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
