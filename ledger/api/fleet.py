"""`Book`: the lists of ships and of owners, which for the present need no events or rules."""

from keelbook.domain.values.names import clean_name, label_key
from keelbook.ledger.engine.open_book import At
from keelbook.ledger.engine.session import Session
from keelbook.projections.reports.balance import Balance, balances
from keelbook.projections.reports.fleet import FleetEntry, fleet
from keelbook.projections.tables.owners import no_such_owner, owner_names


class FleetCommands(Session):
    def fleet(self, *, at: At = None, owner: str | None = None) -> list[FleetEntry]:
        """Every ship, or one owner's, with its upkeep and debt, and whether it is laid up."""
        with self._reading() as tables:
            ships = fleet(tables, tables.moment(at))
            if owner is None:
                return ships
            key = label_key(clean_name(owner, "owner"))
            own = [ship for ship in ships if label_key(ship.owner or "") == key]
            if not own and key not in (known := owner_names(tables)):
                raise no_such_owner(owner, known.values())
            return own

    def balance(self, owner: str | None = None, *, at: At = None) -> list[Balance]:
        """Each owner's cash, unpaid bills, loans, ships' value and net worth, or one owner's."""
        with self._reading() as tables:
            moment = tables.moment(at)
            everyone = balances(tables, moment)
            if owner is None:
                return everyone
            key, known = label_key(clean_name(owner, "owner")), owner_names(tables)
            if found := [each for each in everyone if label_key(each.owner or "") == key]:
                return found
            if key in known:
                return [Balance(known[key], 0, 0, 0, 0, 0, tables.date_at(moment))]
            raise no_such_owner(owner, known.values())
