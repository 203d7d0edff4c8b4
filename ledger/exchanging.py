"""`Book`: importing and exporting."""

from keelbook.ledger.desk import Desk


class Exchanging(Desk):
    pass
