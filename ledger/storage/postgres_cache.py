"""This computer's copy of a server's book. It is itself a book, and can restore lost events."""

import os
import sqlite3
from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from keelbook.ledger.storage.base import COMPANIONS
from keelbook.ledger.storage.sqlite_connection import transaction
from keelbook.ledger.storage.sqlite_file import SqliteFile, create_log

HashAt = Callable[[int], str | None]


class Cache(SqliteFile):
    def prepare(self) -> None:
        """Create the cache if it is missing, or add a log to one that has only tables."""
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self.has_log():
            self.create()

    def has_log(self) -> bool:
        listed = "SELECT 1 FROM sqlite_master WHERE name = 'stored_events'"
        return self.path.is_file() and bool(self.connection.execute(listed).fetchall())

    def shared_with(self, hash_at: HashAt) -> tuple[int, int]:
        """Return how many of the cache's events the other log shares, and the cache's length."""
        length, digest = self.head()
        if not length or hash_at(length) == digest:
            return length, length
        # A hash stands for every event up to it, so two logs that differ once differ from there on.
        numbers = range(1, length)
        return bisect_left(numbers, True, key=lambda n: hash_at(n) != self.log.hash_at(n)), length

    def set_aside(self) -> Path:
        """Save the cache under another name, empty it, and return the saved file."""
        file = self.path.with_name(f"{self.path.stem}-{self.head()[1][:12]}.keelbook")
        self.copy_to(file)
        with transaction(self.connection):
            self.connection.execute("DROP TABLE stored_events")
            create_log(self.connection)
            with suppress(sqlite3.OperationalError):
                # Without their record of progress, the tables are made again.
                self.connection.execute("DELETE FROM book")
        return file

    def discard(self) -> None:
        self.close()
        for ending in (*COMPANIONS, ""):
            with suppress(OSError):
                Path(f"{self.path}{ending}").unlink()


def cache_folder() -> Path:
    chosen = os.environ.get("KEELBOOK_CACHE")
    return Path(chosen).expanduser().absolute() if chosen else user_cache_path("keelbook", False)
