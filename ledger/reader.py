"""Opening a book, and the questions that its tables answer without replaying anything."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Self

from keelbook.domain.errors import BadBook, NotFound
from keelbook.ledger.release import TABLES
from keelbook.ledger.storage import open_storage
from keelbook.projections.sheet import Sheet
from keelbook.projections.tables import NOW, Branch, Moment, Tables

if TYPE_CHECKING:
    from keelbook.ledger.chain import Track
    from keelbook.ledger.verification import Verification

At = str | int | None
"""An event number, a date or a tag. `None` is now."""


class Reader:
    """The part of `Book` that `show` and `verify --chain` need. It imports the rest on demand."""

    def __init__(self, location: str | os.PathLike[str], *, track: "Track | None" = None) -> None:
        self._storage = open_storage(location)
        self._track: Track = track or (lambda events, _total: events)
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

    def head(self) -> tuple[int, str]:
        """The number and hash of the last event."""
        with self._reading() as tables:
            return tables.position, tables.value("SELECT hash FROM book")

    def ships(self, *, branches: bool = False) -> list[str]:
        """The ships' names, oldest first. `branches` adds each what-if branch as `SHIP@NAME`."""
        with self._reading() as tables:
            return [line.ref for line in tables.every_branch() if branches or line.is_main]

    def show(self, ship: str, *, at: At = None) -> Sheet:
        """A ship's sheet. `ship` is `NAME` or `NAME@BRANCH`, here and everywhere."""
        with self._reading() as tables:
            branch = tables.branch(ship)
            return sheet_of(tables, branch, tables.moment(at, branch.ship))

    def verify(self, *, head: str | None = None, chain: bool = False) -> "Verification":
        """Check the events, triggers and tables, and work out each charge again. Writes nothing.

        `head` is a head hash noted earlier, or its start, which some event must still have.
        With `chain`, only the hashes are checked.
        """
        from keelbook.ledger.verification import noted_hash, verify_chain

        noted = None if head is None else noted_hash(head)
        with self._storage.explaining_faults():
            self._must_exist()
            if chain:
                return verify_chain(self._storage, noted, self._track)
            from keelbook.ledger.auditing import audit

            return audit(self._storage, noted, self._track)

    @contextmanager
    def _reading(self) -> Iterator[Tables]:
        """The tables, level with the log and unchanging until the block ends."""
        if self._open_tables:
            yield self._open_tables
            return
        with self._storage.explaining_faults():
            self._must_exist()
            tables = self._level_tables()
            tables.connection.execute("BEGIN")
            self._open_tables = tables
            try:
                yield tables
            finally:
                self._open_tables = None
                tables.connection.rollback()

    def _must_exist(self) -> None:
        if not self._storage.exists():
            raise NotFound(
                f"There is no book at {self.label}. Start one with `keelbook new` or"
                " `keelbook demo`, or name another with --book."
            )

    def _level_tables(self) -> Tables:
        storage = self._storage
        tables = self._spare or Tables(storage.connection)
        # In this order, so that another writer cannot make the tables seem ahead of the log.
        progress, (number, digest) = tables.progress(), storage.head()
        at_head = progress is not None and (progress.position, progress.hash) == (number, digest)
        if progress and at_head and progress.release == TABLES:
            return tables
        from keelbook.ledger.catching_up import catch_up, scratch_tables
        from keelbook.ledger.chain import BrokenChain

        diverged = progress is not None and not at_head and progress.position not in range(number)
        if diverged and not storage.tables_are_a_cache:
            raise BadBook(
                f"{self.label} has lost or changed events since it was last used."
                " `keelbook verify` says which; restore it from a backup."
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


def sheet_of(tables: Tables, branch: Branch, moment: Moment = NOW) -> Sheet:
    if moment == NOW:
        try:
            sheet = Sheet.from_json(
                tables.value("SELECT sheet FROM sheets WHERE branch = ?", branch.id)
            )
        except (ValueError, TypeError, KeyError) as error:
            raise sqlite3.DatabaseError("a stored sheet is not whole") from error
    else:
        from keelbook.projections.history import History
        from keelbook.projections.sheet_building import build_sheet

        sheet = build_sheet(History(tables).vessel(branch, moment))
    return sheet if branch.is_main else replace(sheet, ship=branch.ship_name, branch=branch.name)
