"""Bringing the tables level with the log."""

import sqlite3
from collections.abc import Iterable

from keelbook.domain.errors import Clash
from keelbook.ledger.release import is_current, projection_version
from keelbook.ledger.storage import Storage
from keelbook.ledger.storage.chain import Record, Track, checked
from keelbook.ledger.storage.sqlite_connection import transaction
from keelbook.projections.tables import players
from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.projector import Projector
from keelbook.projections.tables.rows import TABLES


def catch_up(storage: Storage, tables: Tables, track: Track, *, afresh: bool = False) -> None:
    """Project what is new, or everything if the tables are missing or of another version."""
    with transaction(tables.connection):
        progress = None if afresh else tables.progress()
        if progress and is_current(progress.release, tables):
            position = progress.position
            records = track(storage.log.read(position), storage.head()[0] - position)
            Projector(tables).project(checked(records, position, progress.hash))
        else:
            _rebuild(tables, checked(track(storage.log.read(), storage.head()[0])))
        tables.mark_version(projection_version(tables))
        update_players(tables)


def update_players(tables: Tables) -> None:
    """Bring the players' tables up to date.

    An earlier release may have let an open entry depend on a secret. They are then left behind,
    so that the referee's book still opens.
    """
    tables.execute("SAVEPOINT players")
    try:
        players.follow(tables)
    except Clash:
        tables.execute("ROLLBACK TO players")
    tables.execute("RELEASE players")


def scratch_tables(records: Iterable[Record] = ()) -> Tables:
    """Tables of these records alone, in a temporary database that goes when it is closed."""
    tables = Tables(sqlite3.connect("", isolation_level=None))
    try:
        with transaction(tables.connection):
            _rebuild(tables, records)
            tables.mark_version(projection_version(tables))
    except BaseException:
        tables.connection.close()
        raise
    return tables


def copy_tables(source: Tables, target: Tables) -> None:
    """Replace the target's tables, which is quicker than projecting the same events again."""
    from keelbook.projections.tables import schema  # noqa: PLC0415

    with transaction(target.connection):
        schema.create_tables(target.connection)
        for kind in TABLES:
            schema.fill(target.connection, kind, source.select(kind))
        schema.create_indexes(target.connection)
        update_players(target)


def _rebuild(tables: Tables, records: Iterable[Record]) -> None:
    for _ in Projector(tables).rebuild(records):
        pass
