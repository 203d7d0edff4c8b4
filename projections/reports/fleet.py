"""Every ship in the book, now or at a past moment."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from keelbook.domain.accounts.dues import Dues
from keelbook.domain.errors import Unassessable
from keelbook.domain.state.timeline import NOW, Moment
from keelbook.domain.values.dates import day_number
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
    upkeep: int = 0
    """A month's, without loans."""
    arrears: int = 0
    debt: int = 0
    """The loans' balances and the arrears."""


def fleet(tables: Tables, moment: Moment = NOW) -> list[FleetEntry]:
    today = tables.date_at(moment)
    rows = _present_rows(tables) if moment == NOW else _past_rows(tables, moment)
    return [_entry(today, *row) for row in rows]


def _entry(today: str, dues: Dues, name: str, system: str, status: str, *rest: Any) -> FleetEntry:
    owner, price, paid, legal, ready, yard, place, fault = rest
    waiting = ready is not None and day_number(ready) > day_number(today)
    busy = status in ("in service", "retired") and waiting
    told = (name, system, status, owner, price or 0, paid, bool(legal), ready, yard, place)
    return FleetEntry(*told, busy, fault, dues.upkeep, dues.arrears(today), dues.debt(today))


def _present_rows(tables: Tables) -> Iterator[tuple[Any, ...]]:
    rows = tables.rows(
        "SELECT dues, name, system, status, owner, price, paid, legal, ready, yard, place,"
        " fault FROM ships JOIN sheets ON branch = id ORDER BY id"
    )
    return ((Dues.from_json(dues), *rest) for dues, *rest in rows)


def _past_rows(tables: Tables, moment: Moment) -> Iterator[tuple[Any, ...]]:
    from keelbook.projections.tables.history import History  # noqa: PLC0415
    from keelbook.projections.tables.tallies import bare_tally, tally  # noqa: PLC0415

    history = History(tables)
    for line in (line for line in tables.every_branch() if line.is_main):
        price, legal, fault = None, None, None
        try:
            sums = tally(history, line, moment)
            if sums.ship.system:
                assessment = sums.upkeep.vessel(sums.ship).assessment
                price, legal = assessment.price, not assessment.violations
            dues = sums.dues()
        except Unassessable as error:
            sums, fault = bare_tally(history.events(line, moment)), str(error)
            dues = sums.dues()
        if (ship := sums.ship).system:
            yield (
                *(dues, ship.name, ship.system, ship.status, ship.owner, price, ship.paid),
                *(legal, ship.ready, ship.yard, ship.place, fault),
            )
