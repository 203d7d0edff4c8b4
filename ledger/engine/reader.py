"""Opening a book for reading, with its tables level with its log."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import TYPE_CHECKING, Self

from keelbook.domain.errors import BadBook, BadValue, Command, NotFound, Option, no_such_owner
from keelbook.domain.state.timeline import BOOK, Branch, Moment
from keelbook.domain.values.names import clean_name, label_key
from keelbook.ledger.release import is_current
from keelbook.ledger.storage import open_storage
from keelbook.ledger.storage.base import NO_ROOM, PUT_BACK, sqlite_fault
from keelbook.ledger.storage.chain import BrokenChain, Track, no_progress
from keelbook.ledger.storage.sqlite_connection import transaction
from keelbook.projections.reports.balance import Balance, balances
from keelbook.projections.reports.fleet import FleetEntry, fleet
from keelbook.projections.reports.sheets import sheet_of
from keelbook.projections.sheet import Sheet
from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.rows import BookRow

if TYPE_CHECKING:
    from keelbook.projections.tables.history import History

At = str | int | None
"""An event number, a date or a tag. `None` is now."""


class Reader:
    """Opens the tables, and gives the reports that need no events or rules. It imports quickly."""

    def __init__(self, location: str | os.PathLike[str], *, track: Track | None = None) -> None:
        self.storage = open_storage(location)
        self.track: Track = track or no_progress
        self.open_tables: Tables | None = None
        self._spare: Tables | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._spare:
            self._spare.connection.close()
            self._spare = None
        self.storage.close()

    @property
    def label(self) -> str:
        """The book's file or address, without any password."""
        return self.storage.label

    def exists(self) -> bool:
        with self.storage.explaining_faults():
            return self.storage.exists()

    @contextmanager
    def tables(self) -> Iterator[Tables]:
        """The tables, level with the log and unchanging until the block ends."""
        if self.open_tables:
            yield self.open_tables
            return
        with self.storage.explaining_faults(), ExitStack() as afterwards:
            self.must_exist()
            try:
                tables = self.level_tables()
            except sqlite3.OperationalError as error:
                if sqlite_fault(error) not in NO_ROOM:
                    raise
                memory = sqlite3.connect(":memory:", isolation_level=None)
                tables = self._level_copy(afterwards.enter_context(closing(memory)))
            tables.connection.execute("BEGIN")
            self.open_tables = tables
            try:
                yield tables
            finally:
                self.open_tables = None
                tables.connection.rollback()

    @contextmanager
    def trial_tables(self) -> Iterator[Tables]:
        """Tables to write in, even for a read-only or missing book. What is written never lasts."""
        from keelbook.ledger.engine.catch_up import scratch_tables  # noqa: PLC0415

        with ExitStack() as afterwards:
            exists = self.storage.exists()
            if exists and self.storage.writable:
                tables = self.level_tables()
            else:
                tables = scratch_tables()
                afterwards.callback(tables.connection.close)
                if exists:
                    self.level_tables().connection.backup(tables.connection)
            with transaction(tables.connection, keep=False):
                self.open_tables = tables
                try:
                    yield tables
                finally:
                    self.open_tables = None

    @contextmanager
    def history(
        self, ship: str | None, at: At = None
    ) -> Iterator[tuple["History", Branch, Moment]]:
        """Yield the history, the branch and the moment. With no `ship`, the branch is `BOOK`."""
        from keelbook.projections.tables.history import History  # noqa: PLC0415

        with self.tables() as tables:
            branch = BOOK if ship is None else tables.branch(ship)
            yield History(tables), branch, tables.moment(at, branch.ship)

    def head(self) -> tuple[int, str]:
        with self.tables() as tables:
            return tables.position, tables.head_hash

    def ships(self, *, branches: bool = False) -> list[str]:
        with self.tables() as tables:
            return [line.ref for line in tables.every_branch() if branches or line.is_main]

    def show(self, ship: str, *, at: At = None) -> Sheet:
        with self.tables() as tables:
            branch = tables.branch(ship)
            return sheet_of(tables, branch, tables.moment(at, branch.ship))

    def fleet(self, *, at: At = None, owner: str | None = None) -> list[FleetEntry]:
        with self.tables() as tables:
            ships = fleet(tables, tables.moment(at))
            if owner is None:
                return ships
            key = label_key(clean_name(owner, "owner"))
            own = [ship for ship in ships if label_key(ship.owner or "") == key]
            if not own and key not in (known := tables.owner_names()):
                raise no_such_owner(owner, known.values())
            return own

    def balance(self, owner: str | None = None, *, at: At = None) -> list[Balance]:
        with self.tables() as tables:
            moment = tables.moment(at)
            everyone = balances(tables, moment)
            if owner is None:
                return everyone
            key, known = label_key(clean_name(owner, "owner")), tables.owner_names()
            if found := [each for each in everyone if label_key(each.owner or "") == key]:
                return found
            if key in known:
                return [Balance(known[key], 0, 0, 0, 0, 0, tables.date_at(moment))]
            raise no_such_owner(owner, known.values())

    def owner_meant(self, name: str, is_owner: bool) -> str | None:
        with self.tables() as tables:
            return tables.owner_meant(name, is_owner)

    def must_be_outside_a_batch(self, deed: str) -> None:
        """Refuse inside a batch, which holds a transaction open on the connection."""
        if self.open_tables:
            raise BadValue(f"{deed} cannot be part of a batch.", "Do it by itself.")

    def must_exist(self) -> None:
        if not self.storage.exists():
            self.storage.must_have_lost_nothing()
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

    def must_be_whole(self) -> None:
        """Refuse a book that has lost events, as every read does, but without using its tables."""
        self.must_exist()
        # The caller reads the log next, so it finds any break itself, and needs no tables.
        with suppress(BrokenChain):
            self.storage.update_cache(self.track)
        with suppress(sqlite3.DatabaseError):
            self._diverged(Tables(self.storage.connection).progress(), *self.storage.head())

    def _diverged(self, progress: BookRow | None, number: int, digest: str) -> bool:
        """Whether the tables have read events that the log lacks. Refuses, except in a cache."""
        if progress is None or progress.position in range(number):
            return False
        diverged = (progress.position, progress.hash) != (number, digest)
        if diverged and not self.storage.tables_are_a_cache:
            raise BadBook(
                f"{self.label} has lost or changed events since it was last used.",
                Command("verify"),
                " says which; restore it from a backup with ",
                PUT_BACK,
                ".",
            )
        return diverged

    def _level_copy(self, memory: sqlite3.Connection) -> Tables:
        """Bring a copy of the tables up to date in memory, because the disk is full."""
        from keelbook.ledger.engine.catch_up import catch_up  # noqa: PLC0415

        with suppress(sqlite3.OperationalError):
            self.storage.connection.backup(memory)
        catch_up(self.storage, tables := Tables(memory), self.track)
        return tables

    def level_tables(self) -> Tables:
        storage = self.storage
        storage.update_cache(self.track)
        tables = self._spare or Tables(storage.connection)
        # In this order, so that another writer cannot make the tables seem ahead of the log.
        progress, (number, digest) = tables.progress(), storage.head()
        at_head = progress is not None and (progress.position, progress.hash) == (number, digest)
        if progress and at_head and is_current(progress.release, tables):
            return tables
        from keelbook.ledger.engine.catch_up import catch_up, scratch_tables  # noqa: PLC0415

        diverged = self._diverged(progress, number, digest)
        if not storage.writable and not self._spare:
            tables = self._spare = scratch_tables()
        try:
            catch_up(storage, tables, self.track, afresh=diverged)
        except BrokenChain:
            if not storage.tables_are_a_cache:
                raise
            # The cache may be of an earlier book at the same address.
            catch_up(storage, tables, self.track, afresh=True)
        return tables
