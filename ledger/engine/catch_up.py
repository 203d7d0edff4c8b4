"""Bringing the tables level with the log."""

import sqlite3
from collections.abc import Iterable
from contextlib import ExitStack
from itertools import islice

from keelbook.ledger.engine.helpers import helpers_for
from keelbook.ledger.engine.rebuilding import rebuild, unexamined
from keelbook.ledger.release import is_current, projection_version
from keelbook.ledger.storage import Storage
from keelbook.ledger.storage.chain import Record, Track, checked
from keelbook.ledger.storage.sqlite_file import transaction
from keelbook.projections.tables import schema
from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.projector import Projector


def catch_up(storage: Storage, tables: Tables, track: Track, *, afresh: bool = False) -> None:
    """Project what is new, or everything if the tables are missing or of another version."""
    with ExitStack() as afterwards, transaction(tables.connection):
        progress = None if afresh else tables.progress()
        if progress and not is_current(progress.release, tables):
            progress = None
        position, previous = progress[:2] if progress else (0, "")
        unread = storage.head()[0] - position
        if progress:
            records = track(storage.log.read(position), unread)
            Projector(tables).project(checked(records, position, previous))
        else:
            helpers = afterwards.enter_context(helpers_for(storage, unread, unexamined))
            _drop_all(tables)
            # Read as a helper reads: no further, whatever is appended meanwhile.
            records = islice(storage.log.read(), unread) if helpers else storage.log.read()
            rebuild(tables, checked(track(records, unread)), unexamined, track, helpers)
        sign(tables)


def scratch_tables(records: Iterable[Record] = ()) -> Tables:
    """Tables of these records alone, in a temporary database that goes when it is closed."""
    tables = Tables(sqlite3.connect("", isolation_level=None))
    try:
        with transaction(tables.connection):
            rebuild(tables, records, unexamined)
            sign(tables)
    except BaseException:
        tables.connection.close()
        raise
    return tables


def copy_tables(source: Tables, target: Tables) -> None:
    """Replace the target's tables, which is quicker than projecting the same events again."""
    with transaction(target.connection):
        _drop_all(target)
        schema.create_tables(target.connection)
        for name, (columns, _) in schema.TABLES.items():
            insert = f"INSERT INTO {name} VALUES ({', '.join('?' * len(columns))})"
            target.connection.executemany(insert, source.rows(f"SELECT * FROM {name}"))
        schema.create_indexes(target.connection)


def sign(tables: Tables) -> None:
    tables.connection.execute("UPDATE book SET release = ?", (projection_version(tables),))


def _drop_all(tables: Tables) -> None:
    """Go by what each one is now: an edit may have put a table in the place of a view."""
    # Some builds of SQLite zero every freed page, and these hold nothing that the log does not.
    tables.connection.execute("PRAGMA secure_delete = FAST")
    listing = "SELECT type, lower(name) FROM sqlite_master WHERE type IN ('table', 'view')"
    for kind, name in list(tables.rows(listing)):
        if name in schema.TABLES or name in schema.VIEWS:
            tables.connection.execute(f"DROP {kind} {name}")
