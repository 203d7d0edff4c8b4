"""`Book`: a ship's log."""

from collections.abc import Sequence

from keelbook.domain.errors import Refusal
from keelbook.ledger.api import inputs
from keelbook.ledger.engine.open_book import At
from keelbook.ledger.engine.session import Session
from keelbook.projections.reports.log import LogEntry, LogFilter, log
from keelbook.projections.reports.part_query import PartQuery


class LogCommands(Session):
    def log(
        self,
        ship: str | None = None,
        *,
        at: At = None,
        all_branches: bool = False,
        since: str | None = None,
        until: str | None = None,
        types: str | Sequence[str] = (),
        author: str | None = None,
        part: str | None = None,
    ) -> list[LogEntry]:
        """A ship's events, oldest first, with those that were taken back.

        With no ship, the events that concern none, such as an owner's deposits.
        """
        if part is not None and ship is None:
            raise Refusal("A part belongs to a ship.", "Name the ship too.")
        with self._looking(ship, at) as (history, branch, moment):
            query = None if part is None else PartQuery.aboard(history, branch, part)
            first, last = (date and history.tables.date(date) for date in (since, until))
            wanted = LogFilter(first or None, last or None, inputs.several(types), author)
            return wanted(log(history, branch, moment, every_branch=all_branches, query=query))
