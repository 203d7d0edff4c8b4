"""`Book`: what can be answered without replaying anything."""

from keelbook.domain.errors import BadValue
from keelbook.ledger.audit.report import Verification, noted_hash, verify_chain
from keelbook.ledger.engine.open_book import At, OpenBook
from keelbook.ledger.engine.sheets import sheet_of
from keelbook.projections.sheet import Sheet


class Reader(OpenBook):
    """The part of `Book` that `show` and `verify --chain` need, which is quick to import."""

    def head(self) -> tuple[int, str]:
        """The number and hash of the last event."""
        with self._reading() as tables:
            return tables.position, tables.value("SELECT hash FROM book")

    def ships(self, *, branches: bool = False) -> list[str]:
        """The ships' names, oldest first. `branches` adds each what-if branch as `SHIP@NAME`."""
        with self._reading() as tables:
            return [line.ref for line in tables.every_branch() if branches or line.is_main]

    def show(self, ship: str, *, at: At = None) -> Sheet:
        """A ship's sheet. `ship` is `NAME` or `NAME@BRANCH`, here and everywhere."""
        with self._reading() as tables:
            branch = tables.branch(ship)
            return sheet_of(tables, branch, tables.moment(at, branch.ship))

    def verify(self, *, head: str | None = None, chain: bool = False) -> Verification:
        """Check the events, triggers and tables, and work out each charge again. Writes nothing.

        `head` is a head hash noted earlier, or its start, which some event must still have.
        With `chain`, only the hashes are checked.
        """

        noted = None if head is None else noted_hash(head)
        with self._storage.explaining_faults():
            self._must_exist()
            if chain:
                return verify_chain(self._storage, noted, self._track)
            self._must_be_outside_a_batch("Verifying")
            from keelbook.ledger.audit.replay import audit  # noqa: PLC0415

            return audit(self._storage, noted, self._track)

    def _must_be_outside_a_batch(self, deed: str) -> None:
        """For what needs the connection to itself: a batch holds a transaction open on it."""
        if self._open_tables:
            raise BadValue(f"{deed} cannot be part of a batch.", "Do it by itself.")
