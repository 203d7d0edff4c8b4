"""Every ship in the book, now or at a past moment."""

from dataclasses import dataclass
from typing import Any

from keelbook.domain.calendars import day_number
from keelbook.projections.tables.history import History
from keelbook.projections.tables.lookup import NOW, Moment, Tables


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


def fleet(tables: Tables, moment: Moment = NOW) -> list[FleetEntry]:
    rows = list(
        tables.rows(
            "SELECT date, name, system, status, owner, price, paid, legal, ready, yard, place"
            " FROM ships ORDER BY id"
        )
        if moment == NOW
        else _past_rows(tables, moment)
    )
    today = max(
        map(day_number, [moment.date] if moment.date else (row[0] for row in rows)), default=0
    )
    return [_entry(today, *row[1:]) for row in rows]


def _entry(today: int, name: str, system: str, status: str, *rest: Any) -> FleetEntry:
    owner, price, paid, legal, ready, yard, place = rest
    busy = status in ("in service", "retired") and ready is not None and day_number(ready) > today
    return FleetEntry(
        name, system, status, owner, price, paid, bool(legal), ready, yard, place, busy
    )


def _past_rows(tables: Tables, moment: Moment) -> list[tuple[Any, ...]]:
    history = History(tables)
    mains = [line for line in tables.every_branch() if line.is_main]
    ships = filter(None, (history.ship_if_any(line, moment) for line in mains))
    return [
        (
            *(ship.date, ship.name, ship.system, ship.status, ship.owner, assessment.price),
            *(ship.paid, not assessment.violations, ship.ready, ship.yard, ship.place),
        )
        for ship in ships
        for assessment in [history.with_rules(ship).assessment]
    ]
