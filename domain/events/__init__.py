"""Everything that can happen in a book, in the game's words."""

from keelbook.domain.events import book, cargo, money, owners, service, yard
from keelbook.domain.events.base import Event, ShipEvent

__all__ = ["EVENT_TYPES", "Event", "ShipEvent"]

EVENT_TYPES: dict[str, type[Event]] = {
    kind.topic(): kind
    for module in (book, yard, service, money, owners, cargo)
    for kind in module.STORED
}
"""By name and present version. A name that has been released is never given another meaning."""
