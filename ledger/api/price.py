"""`Book`: how a price was reached."""

from keelbook.ledger.engine.open_book import At
from keelbook.ledger.engine.session import Session
from keelbook.projections.reports.part_price import PartPrice, part_price
from keelbook.projections.reports.part_query import PartQuery
from keelbook.projections.reports.price_trail import PriceTrail, price_trail


class PriceCommands(Session):
    def price(self, ship: str, *, at: At = None) -> PriceTrail:
        """The audit: every line of the price and of what was paid, with its event and origin."""
        with self._looking(ship, at) as (history, branch, moment):
            return price_trail(history, branch, moment)

    def price_part(
        self, ship: str, part: str | None = None, *, at: At = None, last: int | None = None
    ) -> PartPrice:
        """The arithmetic of all that a part has cost, from the rule to the credit.

        With no part, that of every charge whole. `last` keeps to so many of the latest charges.
        """
        with self._looking(ship, at) as (history, branch, moment):
            query = None if part is None else PartQuery.aboard(history, branch, part)
            return part_price(history, branch, moment, query, last)
