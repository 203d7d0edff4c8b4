"""Saying that an event does not fit."""

from keelbook.domain.errors import Clash
from keelbook.domain.events import ShipEvent
from keelbook.domain.state.ship import Ship, Status, described
from keelbook.domain.values.formatting import in_words


def clash(event: ShipEvent, why: str) -> Clash:
    return Clash(
        f"event {event.number} ({event.called}, {event.date}) {in_words(why)}", event=event.number
    )


def need(ship: Ship, event: ShipEvent, *allowed: Status) -> None:
    if ship.status not in allowed:
        found, wanted = described(ship.status), described(allowed[0])
        raise clash(event, f"needs the ship {wanted}, but it would be {found}")
