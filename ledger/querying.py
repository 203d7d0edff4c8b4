"""`Book`: read-only SQL."""

from keelbook.ledger.desk import Desk


class Querying(Desk):
    pass
