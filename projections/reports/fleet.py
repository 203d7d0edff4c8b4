"""Every ship in the book, now or at a past moment."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from keelbook.domain.accounts.dues import Dues
from keelbook.domain.errors import Unassessable
from keelbook.domain.state.timeline import NOW, Moment
from keelbook.domain.values.dates import day_number
from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.rows import ShipRow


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
    aboard: str | None = None
    """The ship that carries it, and in whose price it is counted."""


def fleet(tables: Tables, moment: Moment = NOW) -> list[FleetEntry]:
    today = tables.date_at(moment)
    ships = _present(tables) if moment == NOW else _past(tables, moment)
    carriers = tables.carriers() if moment == NOW else _past_carriers(tables, moment)
    return [replace(_entry(today, *each), aboard=carriers.get(each[0].id)) for each in ships]


def _entry(today: str, ship: ShipRow, dues: Dues, fault: str | None) -> FleetEntry:
    waiting = ship.ready is not None and day_number(ship.ready) > day_number(today)
    return FleetEntry(
        ship=ship.name,
        system=ship.system,
        status=ship.status,
        owner=ship.owner,
        price=ship.price or 0,
        paid=ship.paid,
        legal=bool(ship.legal),
        ready=ship.ready,
        yard=ship.yard,
        place=ship.place,
        laid_up=ship.status in ("in service", "retired") and waiting,
        fault=fault,
        upkeep=dues.schedule.upkeep,
        arrears=dues.arrears(today),
        debt=dues.debt(today),
    )


def _present(tables: Tables) -> Iterator[tuple[ShipRow, Dues, str | None]]:
    for ship in tables.ships():
        if stored := tables.sheet(ship.id):
            yield ship, Dues.from_json(stored.dues), stored.fault


def _past(tables: Tables, moment: Moment) -> Iterator[tuple[ShipRow, Dues, str | None]]:
    from keelbook.projections.tables.history import History  # noqa: PLC0415
    from keelbook.projections.tables.settling import ship_row  # noqa: PLC0415
    from keelbook.projections.tables.tallies import tally_despite_faults  # noqa: PLC0415

    history = History(tables)
    for line in (line for line in tables.every_branch() if line.is_main):
        sums, _ = tally_despite_faults(history, line, moment)
        if not sums.ship.system:
            continue
        try:
            assessment = history.with_rules(sums.ship).assessment
        except Unassessable as error:
            yield ship_row(sums.ship, None, None), sums.dues(), str(error)
        else:
            row = ship_row(sums.ship, assessment.price, not assessment.violations)
            yield row, sums.dues(), None


def _past_carriers(tables: Tables, moment: Moment) -> dict[int, str]:
    from keelbook.projections.tables.history import History  # noqa: PLC0415

    history = History(tables)
    found: dict[int, str] = {}
    for line in (line for line in tables.every_branch() if line.is_main):
        with suppress(Unassessable):
            if ship := history.ship_if_any(line, moment):
                found |= dict.fromkeys(ship.crafts, ship.name)
    return found
