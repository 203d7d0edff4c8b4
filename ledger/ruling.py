"""`Book`: catalogues, templates and house rules."""

from keelbook.ledger.desk import Desk


class Ruling(Desk):
    pass
