"""Every ship in the book, now or at a past moment."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from keelbook.domain.calendars import day_number
from keelbook.domain.errors import Unassessable
from keelbook.domain.fold import fold
from keelbook.domain.timeline import NOW, Moment
from keelbook.projections.tables.history import History
from keelbook.projections.tables.lookup import Tables


@dataclass(frozen=True)
class FleetEntry:
    ship: str
    system: str
    status: str
    owner: str | None
    price: int
    paid: int
    legal: bool
    ready: str | None
    yard: str
    place: str
    laid_up: bool
    """Yard work is still running on the day asked about, by default the book's latest."""
    fault: str | None = None
    """Why it cannot be assessed. It then has no price, and is not known to be legal."""


def fleet(tables: Tables, moment: Moment = NOW) -> list[FleetEntry]:
    rows = list(
        tables.rows(
            "SELECT date, name, system, status, owner, price, paid, legal, ready, yard, place,"
            " fault FROM ships JOIN sheets ON branch = id ORDER BY id"
        )
        if moment == NOW
        else _past_rows(tables, moment)
    )
    today = max(
        map(day_number, [moment.date] if moment.date else (row[0] for row in rows)), default=0
    )
    return [_entry(today, *row[1:]) for row in rows]


def _entry(today: int, name: str, system: str, status: str, *rest: Any) -> FleetEntry:
    owner, price, paid, legal, ready, yard, place, fault = rest
    busy = status in ("in service", "retired") and ready is not None and day_number(ready) > today
    return FleetEntry(
        name, system, status, owner, price or 0, paid, bool(legal), ready, yard, place, busy, fault
    )


def _past_rows(tables: Tables, moment: Moment) -> Iterator[tuple[Any, ...]]:
    history = History(tables)
    for line in (line for line in tables.every_branch() if line.is_main):
        price, legal, fault = None, None, None
        try:
            if ship := history.ship_if_any(line, moment):
                assessment = history.with_rules(ship).assessment
                price, legal = assessment.price, not assessment.violations
        except Unassessable as error:
            ship, fault = fold(history.events(line, moment), None), str(error)
        if ship:
            yield (
                *(ship.date, ship.name, ship.system, ship.status, ship.owner, price, ship.paid),
                *(legal, ship.ready, ship.yard, ship.place, fault),
            )
