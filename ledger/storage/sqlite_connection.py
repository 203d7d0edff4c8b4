"""Connections to a book's file, and transactions that leave everything in that one file.

A book uses SQLite's rollback journal, so a commit waits for readers. Long jobs read a `snapshot`.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any
from weakref import WeakSet

from keelbook.ledger.storage.base import LOCK_SECONDS

# A commit needs both to survive a power cut. On macOS, plain fsync leaves it in the drive's cache.
DURABLE = ("PRAGMA fullfsync = ON", "PRAGMA synchronous = EXTRA")
SPILL_PAGES = 10_000
"""A write holds this many changed pages (40 MB) in memory before it locks readers out."""


class Connection(sqlite3.Connection):
    """Closes its cursors when a transaction ends.

    A half-read cursor keeps the file locked, even after `close`, and a traceback can keep it alive.
    """

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._cursors: WeakSet[sqlite3.Cursor] = WeakSet()

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        cursor = super().execute(sql, parameters)
        self._cursors.add(cursor)
        return cursor

    def rollback(self) -> None:
        self._close_cursors()
        super().rollback()

    def close(self) -> None:
        self._close_cursors()
        super().close()

    def _close_cursors(self) -> None:
        for cursor in self._cursors:
            cursor.close()
        self._cursors.clear()


def uri(path: PurePath, mode: str) -> str:
    # SQLite takes a Windows share only as a path, not as the URI's host.
    place = path.as_uri().removeprefix("file://")
    return f"file://{'' if place.startswith('/') else '//'}{place}?{mode}"


def connect(path: Path, mode: str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        uri(path, mode), uri=True, timeout=LOCK_SECONDS, isolation_level=None, factory=Connection
    )
    try:
        for setting in DURABLE:
            connection.execute(setting)
    except BaseException:
        connection.close()
        raise
    return connection


@contextmanager
def transaction(connection: sqlite3.Connection, *, keep: bool = True) -> Iterator[None]:
    """Write while other writers wait. Without `keep`, it is a trial that never reaches the disk."""
    connection.execute(f"PRAGMA cache_spill = {SPILL_PAGES if keep else 'OFF'}")
    in_wal = _set_journal(connection, "delete" if keep else "memory") == "wal"
    # A deferred BEGIN fails at once, without waiting, if another writer has got in first.
    connection.execute("BEGIN IMMEDIATE")
    try:
        yield
        if keep:
            connection.commit()
    finally:
        connection.rollback()
    if keep and in_wal:
        # The commit stands, even if there is no room to move it into the book's own file.
        with suppress(sqlite3.OperationalError):
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()


def _set_journal(connection: sqlite3.Connection, mode: str) -> str:
    """This converts a book that 1.x left in WAL mode, unless another program has it open.

    A book in format 1 keeps its mode, since those releases may still open it, and need that.
    """
    state = "SELECT user_version, journal_mode FROM pragma_user_version, pragma_journal_mode"
    if connection.execute(state).fetchall() == [(1, "wal")]:
        return "wal"
    try:
        ((found,),) = connection.execute(f"PRAGMA journal_mode = {mode}")
    except sqlite3.OperationalError:
        ((found,),) = connection.execute("PRAGMA journal_mode")
        if found != "wal":
            raise
    return str(found)


@contextmanager
def snapshot(source: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    """A temporary copy of a database, which can be read at length while others write."""
    with closing(sqlite3.connect("", isolation_level=None)) as copy:
        _copy(source, copy)
        yield copy


def save_as(source: sqlite3.Connection, file: Path) -> None:
    with closing(connect(file, "mode=rwc")) as copy:
        _copy(source, copy)
        _set_journal(copy, "delete")


def _copy(source: sqlite3.Connection, copy: sqlite3.Connection) -> None:
    source.execute("SAVEPOINT copying")
    try:
        # Take the read lock first, with a timeout. `backup` would wait for it forever.
        source.execute("PRAGMA schema_version").fetchall()
        source.backup(copy)
    finally:
        source.execute("RELEASE copying")
