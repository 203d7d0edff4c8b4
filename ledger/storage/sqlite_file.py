"""A book in one SQLite file, which holds both its events and its projections."""

import os
import sqlite3
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path

from eventsourcing.persistence import IntegrityError
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteCursor, SQLiteDatastore

from keelbook.domain.errors import BadBook
from keelbook.ledger import release
from keelbook.ledger.storage.base import (
    DAMAGE,
    BackupFile,
    Migration,
    RecordSource,
    Storage,
    sqlite_fault,
)
from keelbook.ledger.storage.chain import Record
from keelbook.ledger.storage.event_log import STREAM, EventLog, Overtaken
from keelbook.ledger.storage.sqlite_connection import connect, save_as, transaction

APPLICATION_ID = int.from_bytes(b"Keel")

HEADER = b"SQLite format 3\x00"

_TABLE = """CREATE TABLE IF NOT EXISTS stored_events (
    originator_id TEXT, originator_version INTEGER, topic TEXT, state BLOB,
    PRIMARY KEY (originator_id, originator_version)
)"""
_REFUSE = "BEGIN SELECT RAISE(ABORT, 'A Keelbook book is append-only'); END"
# `verify` compares these with the book's word for word, so they are part of the format.
_TRIGGERS = {
    "no_update": f"BEFORE UPDATE ON stored_events {_REFUSE}",
    "no_delete": f"BEFORE DELETE ON stored_events {_REFUSE}",
    # INSERT OR REPLACE would get past the other two.
    "next_number_only": f"""BEFORE INSERT ON stored_events
        WHEN NEW.originator_id IS NOT '{STREAM}' OR NEW.rowid != -1
        OR NEW.originator_version IS NOT 1 + (
            SELECT coalesce(max(originator_version), 0) FROM stored_events
            WHERE originator_id = '{STREAM}'
        )
        {_REFUSE}""",
}
_IN_STREAM = f"originator_id = '{STREAM}' AND typeof(originator_version) = 'integer'"


class SqliteFile(Storage):
    def __init__(self, path: Path, label: str | None = None, *, read_only: bool = False) -> None:
        self.label = label or str(path)
        self.path = Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111
        self.writable = not read_only and (
            not os.path.isfile(self.path)  # noqa: PTH113
            or (_may_write(self.path) and _may_write(self.path.parent))
        )

    def format(self) -> int | None:
        if not os.path.exists(self.path):  # noqa: PTH110
            return None
        if not self.path.is_file():
            raise BadBook(f"{self.label} is not a file.", "Name a book, such as campaign.keelbook.")
        application, version, page_size, objects = self.connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version, pragma_page_size"
        ).fetchone()
        # SQLite reads a file of one byte as an empty database, and pads out a last page cut short.
        ragged = self.path.stat().st_size % page_size and not self._has_unmerged_pages()
        if not (application or version or objects or ragged):
            return None
        if application != APPLICATION_ID:
            raise self._known_fault("NOTADB")
        if ragged:
            raise self._known_fault("CORRUPT")
        return int(version)

    def create(self) -> None:
        folder = self.path.parent
        if not os.path.isdir(folder):  # noqa: PTH112
            raise BadBook(f"{self.label} cannot be created: its folder does not exist.", "Make it.")
        if not _may_write(folder):
            raise BadBook(
                f"{self.label} cannot be created: its folder is read-only.", "Use another."
            )
        with closing(connect(self.path, "mode=rwc")) as connection, transaction(connection):
            create_log(connection)

    def is_damaged(self) -> bool:
        try:
            self.format()
        except sqlite3.DatabaseError as error:
            return sqlite_fault(error) in DAMAGE
        except BadBook as error:
            return error.figures.get("fault") == "CORRUPT"
        return False

    def fill(self, records: Iterable[Record]) -> None:
        with transaction(self.connection):
            if self.head()[0]:
                raise Overtaken
            self.log.extend(records)

    def replace(self, source: RecordSource, backup_file: BackupFile) -> None:
        """SQLite copies the pages in one transaction, so a kill leaves the old book or the new."""
        ((page_size,),) = self.connection.execute("PRAGMA page_size").fetchall()
        self.close()
        with closing(sqlite3.connect("", isolation_level=None)) as fresh:
            fresh.execute(f"PRAGMA page_size = {page_size}")
            with transaction(fresh):
                create_log(fresh)
                FileLog(fresh).extend(source.records())
            with closing(connect(self.path, "mode=rw")) as book:
                # The lock outlasts the commit, so that nothing is written between the two copies.
                book.executescript(
                    "PRAGMA journal_mode = DELETE;"
                    " BEGIN EXCLUSIVE; PRAGMA locking_mode = EXCLUSIVE; COMMIT"
                )
                with backup_file() as file:
                    save_as(book, file)
                fresh.backup(book)

    def stray_row(self) -> tuple[object, object] | None:
        row: tuple[object, object] | None = self.connection.execute(
            "SELECT originator_id, originator_version FROM stored_events"
            f" WHERE ({_IN_STREAM} AND originator_version > 0) IS NOT 1"
            " ORDER BY originator_version LIMIT 1"
        ).fetchone()
        return row

    def missing_triggers(self) -> list[str]:
        listing = "SELECT name, sql FROM sqlite_master WHERE type = 'trigger'"
        found = {name: sql.split() for name, sql in self.connection.execute(listing)}
        return [
            name
            for name, body in _TRIGGERS.items()
            if found.get(name) != f"CREATE TRIGGER {name} {body}".split()
        ]

    def restore_triggers(self) -> None:
        with transaction(self.connection):
            for name, body in _TRIGGERS.items():
                self.connection.execute(f"DROP TRIGGER IF EXISTS {name}")
                self.connection.execute(f"CREATE TRIGGER {name} {body}")

    def copy_to(self, file: Path) -> None:
        save_as(self.connection, file)

    def migrate(self, start: int, steps: Sequence[Migration]) -> None:
        with transaction(self.connection):
            if self.format() == start:
                for statement in (sql for step in steps for sql in step.sqlite):
                    self.connection.execute(statement)
                self.connection.execute(f"PRAGMA user_version = {start + len(steps)}")

    def _connect(self) -> sqlite3.Connection:
        if self.writable:
            return connect(self.path, "mode=rw")
        # To read a book that 1.x left in WAL mode, SQLite would otherwise make files beside it.
        at_rest_in_wal = _is_in_wal_mode(self.path) and not Path(f"{self.path}-wal").exists()
        return connect(self.path, "immutable=1" if at_rest_in_wal else "mode=ro")

    def _open_log(self) -> EventLog:
        return FileLog(self.connection)

    def _has_unmerged_pages(self) -> bool:
        log = Path(f"{self.path}-wal")
        return log.exists() and log.stat().st_size > 0


def _is_in_wal_mode(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return file.read(20)[18:] == b"\x02\x02"
    return False


def create_log(connection: sqlite3.Connection, *, triggers: bool = True) -> None:
    """Make a database a book. Without `triggers`, its log takes events with any numbers."""
    connection.execute(_TABLE)
    for name, body in _TRIGGERS.items() if triggers else ():
        connection.execute(f"CREATE TRIGGER IF NOT EXISTS {name} {body}")
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {release.FORMAT}")


class FileLog(EventLog):
    def __init__(self, connection: sqlite3.Connection) -> None:
        recorder = SQLiteAggregateRecorder(_ConnectionDatastore(connection))
        # An edit may have left any type in any column, and `verify` must still read the row.
        recorder.select_events_statement = (
            "SELECT originator_id, originator_version, CAST(ifnull(topic, '') AS BLOB) AS topic,"
            " CAST(ifnull(state, '') AS BLOB) AS state FROM stored_events"
            " WHERE originator_id = ? AND typeof(originator_version) = 'integer' "
        )
        super().__init__(recorder)
        self._connection = connection

    def append(self, records: Sequence[Record]) -> None:
        with transaction(self._connection):
            self.must_lead_to(records[0])
            super().append(records)


@contextmanager
def temporary_log() -> Iterator[EventLog]:
    """An empty log in a database that SQLite deletes afterwards."""
    with closing(sqlite3.connect("", isolation_level=None)) as connection:
        create_log(connection, triggers=False)
        yield FileLog(connection)


class _ConnectionDatastore(SQLiteDatastore):
    """Lends eventsourcing an open connection. Its pool would put the file in WAL mode."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        super().__init__("", originator_id_type="text")
        self._connection = connection

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteCursor]:
        """A write joins the connection's transaction, if it has one."""
        connection = self._connection
        begin = commit and not connection.in_transaction
        try:
            with (
                transaction(connection) if begin else nullcontext(),
                closing(connection.cursor()) as cursor,
            ):
                cursor.row_factory = sqlite3.Row
                yield SQLiteCursor(cursor)
        except sqlite3.IntegrityError as error:
            raise IntegrityError(error) from error


def _may_write(path: Path) -> bool:
    # The bits are checked too, so that an administrator also respects a file marked read-only.
    marked = path.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH)
    return os.access(path, os.W_OK) and (bool(marked) or (os.name == "nt" and path.is_dir()))
