"""From events to a ship. An event that no longer fits what went before it is a clash."""

from collections.abc import Callable, Iterable

from keelbook.domain.errors import assessing
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.yard import ShipLaidDown
from keelbook.domain.packs import Pack
from keelbook.domain.state import steps, thing_steps
from keelbook.domain.state.clashes import clash
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.steps import statuses_before
from keelbook.domain.state.timeline import BOOK

__all__ = ["Packs", "apply", "clash", "fold", "statuses_before"]

Packs = Callable[[Ship], Pack]
"""Finds a ship's stored pack."""


def fold(events: Iterable[ShipEvent], packs: Packs | None, ship: Ship | None = None) -> Ship:
    ship = ship or Ship()
    for event in events:
        ship = apply(ship, event, packs)
    return ship


def apply(ship: Ship, event: ShipEvent, packs: Packs | None) -> Ship:
    """With no `packs` its things are left out, as for a ship whose rules cannot be had."""
    if event.branch == BOOK.id:
        return ship.reaching(event.date, event.number)
    if not ship.system and not isinstance(event, ShipLaidDown):
        raise clash(event, "would come before the ship was laid down")
    after = steps.step(event, ship.reaching(event.date or ship.date, event.number))
    if packs and isinstance(event, thing_steps.EVENTS) and after.delivered is not None:
        pack = packs(after)
        with assessing(after.name):
            return thing_steps.step(event, ship, after, pack)
    return after
