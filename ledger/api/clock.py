"""`Book`: the campaign's date."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from keelbook.domain.accounts.dues import Dues
from keelbook.domain.decisions import corrections
from keelbook.domain.errors import no_such_owner
from keelbook.domain.values.dates import add_days, day_number
from keelbook.domain.values.names import label_key
from keelbook.ledger.engine.stamps import first_stamp, opening_date
from keelbook.ledger.engine.work import enter_own
from keelbook.ledger.engine.writer import Writer
from keelbook.projections.reports.log import LogEntry
from keelbook.projections.tables import secrets
from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.postings import stored_period
from keelbook.projections.tables.rows import ShipRow

if TYPE_CHECKING:
    from keelbook.ledger.book import Book


@dataclass(frozen=True)
class BillDue:
    date: str
    ship: str
    owner: str | None
    label: str
    amount: int


@dataclass(frozen=True)
class LeftYard:
    date: str
    ship: str


@dataclass(frozen=True)
class Today:
    date: str
    previous: str | None = None
    """The date that the campaign has just moved on from."""
    recorded: bool = False
    events: tuple[LogEntry, ...] = ()
    bills: tuple[BillDue, ...] = ()
    """Those that fell due meanwhile, in order."""
    left_yard: tuple[LeftYard, ...] = ()
    warnings: tuple[str, ...] = ()


def today(
    book: "Book",
    date: str | None = None,
    *,
    owner: str | None = None,
    note: str = "",
    author: str | None = None,
) -> Today:
    """Say what day the campaign has reached. Given a `date`, such as `+2w`, move it on to then.

    With `owner`, it lists only what happened meanwhile to that owner's ships.
    """
    if date is None:
        with book.reader.tables() as tables:
            return Today(tables.today() or opening_date(tables.calendar))

    def command(writer: Writer) -> Today:
        stamp = first_stamp(writer, {"date": date, "note": note, "author": author})
        previous, tables = writer.today, writer.tables
        moving = corrections.move_on(previous, stamp.date)
        # A secret may be all that has brought the campaign this far.
        moved = stamp.date != previous or secrets.has_any(tables)
        result = enter_own(writer, [moving] if moved else [], stamp)
        since = previous or stamp.date
        ships = _ships_of(tables, owner)
        bills = (b for ship in ships for b in bills_due(tables, ship, since, stamp.date))
        return Today(
            date=stamp.date,
            previous=previous,
            recorded=result.recorded,
            events=result.events,
            bills=tuple(sorted(bills, key=lambda bill: day_number(bill.date))),
            left_yard=tuple(_left_yard(ships, since, stamp.date)),
            warnings=result.warnings,
        )

    # It says what the referee knows, and is decided on no ship, so secrets do not come into it.
    return book.unit_of_work.write(command, creating=True, on_ships=False)


def bills_due(tables: Tables, ship: ShipRow, since: str, until: str) -> list[BillDue]:
    """After `since`, and by `until`. A day's upkeep is one bill, as is each instalment."""
    if not (stored := tables.sheet(ship.id)):
        return []
    sums: Counter[tuple[str, str]] = Counter()
    dues = Dues.from_json(stored.dues)
    for each in stored_period(tables, ship.id, dues, add_days(since, 1), until).postings:
        if each.event is None and each.kind != "payment":
            is_upkeep = each.payer.kind in ("wages", "upkeep")
            sums[each.date, "Upkeep" if is_upkeep else each.label] += each.amount
    return [BillDue(day, ship.name, ship.owner, label, n) for (day, label), n in sums.items()]


def _ships_of(tables: Tables, owner: str | None) -> list[ShipRow]:
    if owner is None:
        return tables.ships()
    if not tables.owners(owner):
        raise no_such_owner(owner, tables.owner_names().values())
    return [ship for ship in tables.ships() if label_key(ship.owner or "") == label_key(owner)]


def _left_yard(ships: list[ShipRow], since: str, until: str) -> Iterator[LeftYard]:
    for ship in ships:
        afloat = ship.status in ("in service", "retired")
        if (
            afloat
            and ship.ready
            and day_number(since) < day_number(ship.ready) <= day_number(until)
        ):
            yield LeftYard(ship.ready, ship.name)
