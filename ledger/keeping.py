"""`Book`: verifying, rebuilding, backing up and restoring."""

from keelbook.ledger.desk import Desk


class Keeping(Desk):
    pass
