"""What a book needs from the place where it is kept."""

import re
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Protocol

from keelbook.domain.errors import BadBook, BadValue, Command, Option, Refusal, Remedy
from keelbook.ledger import release
from keelbook.ledger.storage.chain import Record, Track
from keelbook.ledger.storage.event_log import EventLog

ADDRESS_FORM = "postgresql://USER@HOST/DATABASE?schema=NAME"
# This matches mistyped addresses too. As a file's name, one would show its password in messages.
_ADDRESS = r"(?i)\w\w://|^\s*postgres(ql)?(:|//)|\bpassword\s*=|\w\w:[^/\\]*@"


def is_address(location: str) -> bool:
    return (":" in location or "=" in location) and re.search(_ADDRESS, location) is not None


COMPANIONS = ("-journal", "-wal", "-shm")
"""The endings of the files that SQLite may put beside a database."""

LOCK_SECONDS = 60
DAMAGE = ("NOTADB", "CORRUPT")
NO_ROOM = ("FULL", "IOERR", "CANTOPEN", "READONLY")
"""The ways in which SQLite fails on a full disk."""

BackupFile = Callable[[], AbstractContextManager[Path]]
"""Gives an empty file, in which to save a book before it is replaced."""


class RecordSource(Protocol):
    """A checked log, which can be read more than once."""

    def records(self) -> Iterable[Record]: ...

    def hash_at(self, number: int) -> str | None: ...


class Migration(NamedTuple):
    """The SQL that takes a book from one format to the next. It changes no event."""

    sqlite: Sequence[str]
    postgres: Sequence[str]


class Storage(ABC):
    """A log of events, and an SQLite database for their projections."""

    label: str
    """How messages name the book. It never holds a password."""
    path: Path
    """The book's file, or the name that a dump of it would have."""
    writable: bool = True
    tables_are_a_cache: bool = False
    """Whether the tables are stored apart from the log, so that a mismatch is not tampering."""

    @abstractmethod
    def format(self) -> int | None:
        """The book's format number, or `None` if there is no book yet. Refuses other data."""

    @abstractmethod
    def create(self) -> None:
        """Make an empty book. Do nothing if another writer has just made it."""

    @abstractmethod
    def fill(self, records: Iterable[Record]) -> None:
        """Append a whole log in one transaction. Raises `Overtaken` unless the book is empty."""

    @abstractmethod
    def replace(self, source: RecordSource, backup_file: BackupFile) -> None:
        """Save the book and put these records in its place, while other writers are kept out."""

    @abstractmethod
    def stray_row(self) -> tuple[object, object] | None:
        """The stream and number of the first row of the log that is outside the chain."""

    @abstractmethod
    def missing_triggers(self) -> list[str]:
        """The log's triggers that are missing or altered."""

    @abstractmethod
    def restore_triggers(self) -> None:
        """Put the log's triggers back."""

    @abstractmethod
    def copy_to(self, file: Path) -> None:
        """Write the book, as it is at one moment, to a new SQLite file."""

    @abstractmethod
    def migrate(self, start: int, steps: Sequence[Migration]) -> None:
        """Run the steps in one transaction, if the book is still in format `start`."""

    @abstractmethod
    def _connect(self) -> sqlite3.Connection: ...

    @abstractmethod
    def _open_log(self) -> EventLog: ...

    def exists(self) -> bool:
        """Whether there is a book here yet. Refuses one that this release cannot use."""
        found = self.format()
        if found is not None and found > release.FORMAT:
            raise BadBook(
                f"{self.label} is in format {found}, from a newer release.", "Upgrade Keelbook."
            )
        if found is not None and any(map(any, migrations_from(found, self.label))):
            raise BadBook(
                f"{self.label} is in format {found}, from an older release.",
                Command("upgrade"),
                " backs it up and converts it.",
            )
        return found is not None

    def mark_format(self) -> None:
        """Before a write, so that an older release refuses the book and does not misread it."""
        if (found := self.format()) is not None and found < release.FORMAT:
            self.migrate(found, migrations_from(found, self.label))

    def must_be_writable(self) -> None:
        if not self.writable:
            raise self._known_fault("READONLY")

    def head(self) -> tuple[int, str]:
        return self.log.head()

    @cached_property
    def connection(self) -> sqlite3.Connection:
        """The database of the projections."""
        return self._connect()

    @cached_property
    def log(self) -> EventLog:
        return self._open_log()

    def update_cache(self, track: Track) -> None:
        """Bring any local copy of the log up to date. Refuses a log that has lost some of it."""
        return

    def must_have_lost_nothing(self) -> None:
        """Refuse if the book is missing although this computer has a cached copy of it."""
        return

    def set_aside_cache(self, source: RecordSource | None = None) -> Path | None:
        """If the cache has events that `source` (or the book) lacks, save it and say where."""
        return None

    def is_damaged(self) -> bool:
        """Whether the book is a file too damaged to open."""
        return False

    def discard_damaged_cache(self, error: BaseException) -> bool:
        """Delete the cache if the error shows that it is damaged. Return whether it was."""
        return False

    def close(self) -> None:
        self.__dict__.pop("log", None)
        if "connection" in self.__dict__:
            self.__dict__.pop("connection").close()

    @contextmanager
    def explaining_faults(self) -> Iterator[None]:
        """Turn a database's errors into one line that names the cause and the way out."""
        try:
            yield
        except Exception as error:
            if isinstance(error, Refusal) or (fault := self._fault(error)) is None:
                raise
            raise fault from error

    def _fault(self, error: BaseException) -> Refusal | None:
        if isinstance(error, UnicodeEncodeError) and error.reason == "surrogates not allowed":
            return BadValue("Some of the text given is not valid Unicode.", "Type it again.")
        if (kind := sqlite_fault(error)) is None:
            return None
        exact = getattr(sqlite_cause(error), "sqlite_errorname", "").removeprefix("SQLITE_")
        for name in (exact, kind):
            if name in _FAULTS:
                return self._known_fault(name)
        cause = f"{self.label} cannot be read: {str(sqlite_cause(error)).rstrip('.')}."
        return BadBook(cause, "Try ", Command("verify"), ", then ", Command("rebuild"), ".")

    def _known_fault(self, kind: str) -> BadBook:
        cause, remedy = _FAULTS[kind]
        return BadBook(f"{self.label} {cause}", *remedy, fault=kind)


def sqlite_cause(error: BaseException | None) -> sqlite3.Error | None:
    """The SQLite error behind this one, if any. eventsourcing wraps them in its own errors."""
    while error is not None and not isinstance(error, sqlite3.Error):
        error = None if isinstance(error, BadBook) else error.__cause__
    return error


def sqlite_fault(error: BaseException) -> str | None:
    """SQLite's name for the kind of error behind this one, such as `BUSY`."""
    cause = sqlite_cause(error)
    return None if cause is None else getattr(cause, "sqlite_errorname", "_ERROR").split("_")[1]


PUT_BACK = Command("restore", "FILE", Option("replace", True))

_FAULTS: dict[str, tuple[str, Remedy]] = {
    "NOTADB": ("is not a Keelbook book.", ["Name another file with ", Option("location"), "."]),
    "CORRUPT": ("is damaged or cut short.", ["Put a backup in its place with ", PUT_BACK, "."]),
    "FULL": ("cannot be written: the disk is full.", ["Free some space and try again."]),
    "IOERR": (
        "cannot be written or read: the disk is full or failing.",
        ["Check it and try again."],
    ),
    "READONLY": ("is read-only.", ["Make it and its folder writable, or work on a copy."]),
    "READONLY_ROLLBACK": (
        "holds a write that was cut short, which cannot be cleared while it is only being read.",
        ["Copy it with its -journal file to a folder of your own, and open it there."],
    ),
    "READONLY_DBMOVED": ("was moved or replaced while it was open.", ["Open it again."]),
    "CANTOPEN": (
        "cannot be opened.",
        ["Check that its folder exists and that you may write there."],
    ),
    "BUSY": ("is locked by another program.", ["Close that, and try again."]),
}
"""The cause and remedy to show for each of SQLite's error names."""

MIGRATIONS: dict[int, Migration] = {1: Migration(sqlite=(), postgres=())}
"""Keyed by the format that they start from. A book that needs no SQL opens without `upgrade`."""


def migrations_from(start: int, label: str) -> list[Migration]:
    if start < release.FORMAT and start not in MIGRATIONS:
        raise BadBook(
            f"{label} is marked as format {start}, which no release has written.",
            "Restore it from a backup.",
        )
    return [MIGRATIONS[number] for number in range(start, release.FORMAT)]
