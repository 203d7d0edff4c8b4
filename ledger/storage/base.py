"""What a book needs from the place where it is kept."""

import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from keelbook.domain.errors import BadBook

if TYPE_CHECKING:
    from keelbook.ledger.storage.event_log import EventLog

LOCK_SECONDS = 60


class Storage(ABC):
    """A log of events, and an SQLite database for their projections."""

    label: str
    """How messages name the book. It never holds a password."""
    writable: bool = True
    tables_are_a_cache: bool = False
    """The tables lie apart from the log, so it is no sign of tampering if they disagree."""

    @abstractmethod
    def exists(self) -> bool:
        """Whether there is a book here yet. Refuses anything that is not one. Creates nothing."""

    @abstractmethod
    def create(self) -> None:
        """Make an empty book, unless another writer just has."""

    @abstractmethod
    def head(self) -> tuple[int, str]:
        """The last event's number and hash."""

    @abstractmethod
    def _connect(self) -> sqlite3.Connection: ...

    @abstractmethod
    def _environment(self) -> dict[str, str]:
        """The settings for eventsourcing."""

    @cached_property
    def connection(self) -> sqlite3.Connection:
        """The database of the projections."""
        return self._connect()

    @cached_property
    def log(self) -> "EventLog":
        from keelbook.ledger.storage.event_log import EventLog

        return EventLog(self._environment())

    def close(self) -> None:
        for name in ("log", "connection"):
            if name in self.__dict__:
                self.__dict__.pop(name).close()

    @contextmanager
    def explaining_faults(self) -> Iterator[None]:
        """Turn a database's errors into one line that names the cause and the way out."""
        try:
            yield
        except Exception as error:
            if (fault := self._fault(error)) is None:
                raise
            raise BadBook(f"{self.label} {fault}") from error

    def _fault(self, error: BaseException) -> str | None:
        cause = sqlite_cause(error)
        if cause is None:
            return None
        kind = getattr(cause, "sqlite_errorname", "SQLITE_ERROR").split("_")[1]
        return _FAULTS.get(kind, f"cannot be read: {cause}. Try `keelbook verify`, then `rebuild`.")


def sqlite_cause(error: BaseException | None) -> sqlite3.Error | None:
    """eventsourcing wraps the driver's errors in its own."""
    while error is not None and not isinstance(error, sqlite3.Error):
        error = None if isinstance(error, BadBook) else error.__cause__
    return error


_FAULTS = {
    "NOTADB": "is not a Keelbook book. Name another file with --book.",
    "CORRUPT": "is damaged or cut short. Restore it from a backup.",
    "FULL": "cannot be written: the disk is full. Free some space and try again.",
    "IOERR": "cannot be written or read: the disk is full or failing. Check it and try again.",
    "READONLY": "is read-only. Make it and its folder writable, or work on a copy.",
    "CANTOPEN": "cannot be opened. Check that its folder exists and that you may write there.",
    "BUSY": "is locked by another program. Close that, and try again.",
}
