"""`Book`: read-only SQL."""

from keelbook.domain import limits
from keelbook.ledger.api import inputs
from keelbook.ledger.engine.unit_of_work import UnitOfWork
from keelbook.projections.tables.query import SECONDS, Answer, Parameters, ask


class QueryCommands(UnitOfWork):
    def query(
        self,
        sql: str,
        params: Parameters = (),
        *,
        max_rows: int = limits.ROWS,
        max_seconds: int = SECONDS,
    ) -> Answer:
        """Run one statement that only reads. docs/queries.md describes the tables.

        `params` fill its `?` or `:name` marks. An answer past either limit is refused, never cut.
        """
        rows = inputs.count(max_rows, "The limit on rows") or 0
        seconds = inputs.count(max_seconds, "The limit on seconds") or 0
        with self._reading() as tables:
            return ask(tables.connection, sql, params, rows, seconds)
