"""Opening a book, and bringing its tables level with its log."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import Self

from keelbook.domain.errors import BadBook, Command, NotFound, Option
from keelbook.ledger.engine.edition import is_current
from keelbook.ledger.storage import open_storage
from keelbook.ledger.storage.base import NO_ROOM, PUT_BACK, sqlite_fault
from keelbook.ledger.storage.chain import BrokenChain, Track, no_progress
from keelbook.projections.tables.lookup import Tables

At = str | int | None
"""An event number, a date or a tag. `None` is now."""


class OpenBook:
    def __init__(self, location: str | os.PathLike[str], *, track: Track | None = None) -> None:
        self._storage = open_storage(location)
        self._track: Track = track or no_progress
        self._open_tables: Tables | None = None
        self._spare: Tables | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the file, which is then whole and safe to copy."""
        if self._spare:
            self._spare.connection.close()
            self._spare = None
        self._storage.close()

    @property
    def label(self) -> str:
        """The book's file or address, without any password."""
        return self._storage.label

    def exists(self) -> bool:
        """Whether anything has created the book yet."""
        with self._storage.explaining_faults():
            return self._storage.exists()

    @contextmanager
    def _reading(self) -> Iterator[Tables]:
        """The tables, level with the log and unchanging until the block ends."""
        if self._open_tables:
            yield self._open_tables
            return
        with self._storage.explaining_faults(), ExitStack() as afterwards:
            self._must_exist()
            afterwards.callback(self._close_if_disk_full)
            try:
                tables = self._level_tables()
            except sqlite3.OperationalError as error:
                if sqlite_fault(error) not in NO_ROOM:
                    raise
                memory = sqlite3.connect(":memory:", isolation_level=None)
                tables = self._level_copy(afterwards.enter_context(closing(memory)))
            tables.connection.execute("BEGIN")
            self._open_tables = tables
            try:
                yield tables
            finally:
                self._open_tables = None
                tables.connection.rollback()

    def _close_if_disk_full(self) -> None:
        """It is open without locks, so it must not stay so once there is room to write."""
        if self._storage.disk_full:
            self.close()

    def _must_exist(self) -> None:
        if not self._storage.exists():
            self._storage.must_have_lost_nothing()
            raise NotFound(
                f"There is no book at {self.label}.",
                "Start one with ",
                Command("new"),
                " or ",
                Command("demo"),
                ", or name another with ",
                Option("location"),
                ".",
            )

    def _level_copy(self, memory: sqlite3.Connection) -> Tables:
        """For when the disk has no room for the tables to catch up."""
        from keelbook.ledger.engine.catch_up import catch_up  # noqa: PLC0415

        with suppress(sqlite3.OperationalError):
            self._storage.connection.backup(memory)
        catch_up(self._storage, tables := Tables(memory), self._track)
        return tables

    def _level_tables(self) -> Tables:
        storage = self._storage
        storage.remember(self._track)
        tables = self._spare or Tables(storage.connection)
        # In this order, so that another writer cannot make the tables seem ahead of the log.
        progress, (number, digest) = tables.progress(), storage.head()
        at_head = progress is not None and (progress.position, progress.hash) == (number, digest)
        if progress and at_head and is_current(progress.release, tables):
            return tables
        from keelbook.ledger.engine.catch_up import catch_up, scratch_tables  # noqa: PLC0415

        diverged = progress is not None and not at_head and progress.position not in range(number)
        if diverged and not storage.tables_are_a_cache:
            raise BadBook(
                f"{self.label} has lost or changed events since it was last used.",
                Command("verify"),
                " says which; restore it from a backup with ",
                PUT_BACK,
                ".",
            )
        if not storage.writable and not self._spare:
            tables = self._spare = scratch_tables()
        try:
            catch_up(storage, tables, self._track, afresh=diverged)
        except BrokenChain:
            if not storage.tables_are_a_cache:
                raise
            # The cache may be of an earlier book at the same address.
            catch_up(storage, tables, self._track, afresh=True)
        return tables
