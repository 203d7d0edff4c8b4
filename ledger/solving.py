"""`Book`: the shipwright."""

from keelbook.ledger.desk import Desk


class Solving(Desk):
    pass
