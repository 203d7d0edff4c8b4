"""Everything that can happen in a book, in the game's words."""

from keelbook.domain.errors import BadBook
from keelbook.domain.events import book, money, service, yard
from keelbook.domain.events.base import Event, ShipEvent

__all__ = ["EVENT_TYPES", "Event", "ShipEvent", "event_type"]

EVENT_TYPES: dict[str, type[Event]] = {
    kind.topic(): kind for module in (book, yard, service, money) for kind in module.STORED
}
"""By stored name and version. A name that has been released is never given another meaning."""


def event_type(topic: str) -> type[Event]:
    try:
        return EVENT_TYPES[topic]
    except KeyError:
        raise BadBook(
            f"The book holds a {topic!a} event, which only a newer release can read.",
            "Upgrade Keelbook.",
        ) from None
