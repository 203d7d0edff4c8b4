"""Every ship in the book, now or at a past moment."""

from collections.abc import Iterator
from dataclasses import dataclass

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


def fleet(tables: Tables, moment: Moment = NOW) -> list[FleetEntry]:
    today = tables.date_at(moment)
    ships = _present(tables) if moment == NOW else _past(tables, moment)
    return [_entry(today, *each) for each in ships]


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
        upkeep=dues.upkeep,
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
        if sums.ship.system:
            yield ship_row(sums.ship, price, legal), dues, fault
