"""Bringing the tables level with the log."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from keelbook.ledger.chain import Record, checked
from keelbook.ledger.release import TABLES
from keelbook.ledger.storage import Storage
from keelbook.projections.projector import Projector
from keelbook.projections.tables import Tables

Track = Callable[[Iterable[Record], int], Iterable[Record]]
"""Wraps the records of a long job, given how many there are, to show its progress."""


@contextmanager
def transaction(connection: sqlite3.Connection, *, keep: bool = True) -> Iterator[None]:
    # A deferred BEGIN fails at once, without waiting, if another writer has got in first.
    connection.execute("BEGIN IMMEDIATE")
    try:
        yield
        if keep:
            connection.commit()
    finally:
        connection.rollback()


def catch_up(
    storage: Storage, tables: Tables, track: Track | None, *, afresh: bool = False
) -> None:
    """Project what is new, or everything if the tables are missing or from another release."""
    with transaction(tables.connection):
        progress = None if afresh else tables.progress()
        if progress and progress.release != TABLES:
            progress = None
        position, previous = progress[:2] if progress else (0, "")
        records: Iterable[Record] = checked(storage.log.read(position), position, previous)
        if track:
            records = track(records, storage.head()[0] - position)
        if progress:
            Projector(tables).project(records)
        else:
            Projector(tables).rebuild(records, TABLES)


def scratch_tables(records: Iterable[Record] = ()) -> Tables:
    """Tables of these records alone, in a temporary database that goes when it is closed."""
    tables = Tables(sqlite3.connect("", isolation_level=None))
    with transaction(tables.connection):
        Projector(tables).rebuild(records, TABLES)
    return tables
