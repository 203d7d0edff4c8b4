"""A book in one SQLite file, which holds both its events and its projections."""

import os
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

from keelbook.domain.errors import BadBook
from keelbook.ledger.release import FORMAT
from keelbook.ledger.storage.base import LOCK_SECONDS, Storage

APPLICATION_ID = int.from_bytes(b"Keel")

_APPEND_ONLY = "SELECT RAISE(ABORT, 'A Keelbook book is append-only')"
_SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS stored_events (
        originator_id TEXT, originator_version INTEGER, topic TEXT, state BLOB,
        PRIMARY KEY (originator_id, originator_version)
    );
    CREATE TRIGGER IF NOT EXISTS no_update BEFORE UPDATE ON stored_events
        BEGIN {_APPEND_ONLY}; END;
    CREATE TRIGGER IF NOT EXISTS no_delete BEFORE DELETE ON stored_events
        BEGIN {_APPEND_ONLY}; END;
    -- INSERT OR REPLACE would get past the other two.
    CREATE TRIGGER IF NOT EXISTS next_number_only BEFORE INSERT ON stored_events
        WHEN NEW.originator_id IS NOT 'book' OR NEW.rowid != -1
        OR NEW.originator_version IS NOT 1 + (
            SELECT coalesce(max(originator_version), 0) FROM stored_events
            WHERE originator_id = 'book'
        )
        BEGIN {_APPEND_ONLY}; END;
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""


class SqliteFile(Storage):
    def __init__(self, path: Path) -> None:
        self.label = str(path)
        self.path = Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111
        self.writable = not os.path.isfile(self.path) or (  # noqa: PTH113
            _may_write(self.path) and _may_write(self.path.parent)
        )

    def exists(self) -> bool:
        if not os.path.exists(self.path):  # noqa: PTH110
            return False
        if not self.path.is_file():
            raise BadBook(f"{self.label} is not a file. Name a book, such as campaign.keelbook.")
        application, version, objects = self.connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        # SQLite reads a file of one byte as an empty database, too.
        if not application and not objects and self.path.stat().st_size != 1:
            return False
        if application != APPLICATION_ID:
            raise BadBook(f"{self.label} is not a Keelbook book. Name another file with --book.")
        if version > FORMAT:
            raise BadBook(
                f"{self.label} is in format {version}, from a newer release. Upgrade Keelbook."
            )
        return True

    def create(self) -> None:
        with closing(self._open("mode=rwc")) as connection:
            connection.execute("PRAGMA journal_mode = WAL")
            connection.executescript(_SCHEMA)

    def head(self) -> tuple[int, str]:
        row = self.connection.execute(
            "SELECT originator_version, CAST(substr(state, 10, 64) AS TEXT) FROM stored_events"
            " WHERE originator_id = 'book' ORDER BY originator_version DESC LIMIT 1"
        ).fetchone()
        return (row[0], row[1]) if row else (0, "")

    def _connect(self) -> sqlite3.Connection:
        return self._open(self._mode())

    def _environment(self) -> dict[str, str]:
        return {
            "PERSISTENCE_MODULE": "eventsourcing.sqlite",
            "SQLITE_DBNAME": f"{self.path.as_uri()}?{self._mode()}",
            "SQLITE_LOCK_TIMEOUT": str(LOCK_SECONDS),
        }

    def _mode(self) -> str:
        if self.writable:
            return "mode=rw"
        # `immutable` leaves no files behind, but cannot see what is still in a write-ahead log.
        return "mode=ro" if Path(f"{self.path}-wal").exists() else "immutable=1"

    def _open(self, mode: str) -> sqlite3.Connection:
        uri = f"{self.path.as_uri()}?{mode}"
        return sqlite3.connect(uri, uri=True, timeout=LOCK_SECONDS, isolation_level=None)


def _may_write(path: Path) -> bool:
    # The bits are checked too, so that an administrator also respects a file marked read-only.
    marked = path.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH)
    return os.access(path, os.W_OK) and (bool(marked) or (os.name == "nt" and path.is_dir()))
