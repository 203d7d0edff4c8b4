"""`Book`: what a ship costs to run, has cost, and is worth."""

from keelbook.domain.errors import (
    BadValue,
    Option,
)
from keelbook.domain.values.dates import day_number
from keelbook.ledger.engine.open_book import At
from keelbook.ledger.engine.session import Session
from keelbook.projections.reports.accounts import accounts, closing_date
from keelbook.projections.reports.costs import MonthlyCosts, monthly_costs
from keelbook.projections.reports.statement import Statement, statement
from keelbook.projections.reports.value import Valuation, valuation
from keelbook.projections.tables.tallies import tally


class AccountCommands(Session):
    def costs(self, ship: str, *, at: At = None) -> MonthlyCosts:
        """The monthly bill: upkeep by the system's rules, and any loan."""
        with self._looking(ship, at) as (history, branch, moment):
            date = closing_date(history, branch, moment)
            loans = accounts(history, branch, moment, date).instalments
            return monthly_costs(history.vessel(branch, moment), date, loans)

    def statement(
        self, ship: str, *, since: str | None = None, until: str | None = None, at: At = None
    ) -> Statement:
        """What was due, paid and owed, by owner. It runs to the book's latest date by default."""
        with self._looking(ship, at) as (history, branch, moment):
            tables = history.tables
            first = None if since is None else tables.date(since)
            last = closing_date(history, branch, moment) if until is None else tables.date(until)
            if first and day_number(first) > day_number(last):
                raise BadValue(
                    f"The period starts on {first}, after its end, {last}.",
                    "Mend ",
                    Option("until"),
                    ".",
                )
            return statement(branch.ref, accounts(history, branch, moment, last), first)

    def value(self, ship: str, *, at: At = None) -> Valuation:
        """What a ship would fetch, line by line, with its debt and each holder's equity."""
        with self._looking(ship, at) as (history, branch, moment):
            vessel = history.vessel(branch, moment)
            date = history.tables.latest_date_from(vessel.ship.date, moment)
            return valuation(branch.ref, vessel, tally(history, branch, moment).dues(), date)
