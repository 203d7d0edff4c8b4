"""`Book`: the list of ships, which for the present needs no events or rules."""

from keelbook.domain.names import clean_name, label_key
from keelbook.ledger.engine.open_book import At
from keelbook.ledger.engine.session import Session
from keelbook.projections.reports.fleet import FleetEntry, fleet


class FleetCommands(Session):
    def fleet(self, *, at: At = None, owner: str | None = None) -> list[FleetEntry]:
        """Every ship, or one owner's, with its upkeep and debt, and whether it is laid up."""
        with self._reading() as tables:
            ships = fleet(tables, tables.moment(at))
            if owner is None:
                return ships
            from keelbook.projections.tables.tallies import no_such_owner, owner_names  # noqa: PLC0415

            key = label_key(clean_name(owner, "owner"))
            own = [ship for ship in ships if label_key(ship.owner or "") == key]
            if not own and key not in (known := owner_names(tables)):
                raise no_such_owner(owner, known.values())
            return own
