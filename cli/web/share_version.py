"""The tag that phones poll, which changes when they have something new to show."""

import hmac
import secrets
from collections.abc import Iterator, Sequence

from keelbook.ledger import PlayersBook


class VersionTag:
    def __init__(self, owners: Sequence[str]) -> None:
        self._owners = owners
        # The entries hold numbers and times that the players may not know, so their hash is keyed.
        self._key = secrets.token_bytes(32)
        self._latest = ("", "")
        """The version of all the open entries, and its tag. It is worked out once for each."""

    def of(self, book: PlayersBook) -> str:
        with book.reader.tables():
            version, (known, tag) = book.version(), self._latest
            if version != known:
                seen = repr(list(_seen_by(self._owners, book))) if self._owners else version
                tag = hmac.new(self._key, seen.encode(), "sha256").hexdigest()
                self._latest = version, tag
        return tag


def _seen_by(owners: Sequence[str], book: PlayersBook) -> Iterator[object]:
    """A party's own entries, and whatever a rival's entry can change on its pages."""
    with book.reader.tables() as tables:
        yield tables.today()
        for ship in tables.ships():
            yield list(
                tables.rows("SELECT count(*), max(number) FROM events WHERE ship = ?", ship.id)
            )
        # A ship's history names its former owners as they are now called.
        yield tables.value("SELECT count(*) FROM events WHERE type = 'OwnerRenamed'")
    yield from (book.log(), book.fleet(), book.balance(), book.store(gone=True))
    # A year keeps it quick in a long book. An older correction still moves the opening cash.
    yield from (book.statement(owner, since="-1y", owner=True) for owner in owners)
