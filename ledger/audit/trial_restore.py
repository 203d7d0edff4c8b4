"""Trying out a dump or backup in temporary databases, so that a bad one changes nothing."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from keelbook.domain.errors import BadBook, BadValue
from keelbook.ledger import release
from keelbook.ledger.audit.soundness import IncoherentEvents, expecting_coherence, sound
from keelbook.ledger.engine.catch_up import scratch_tables
from keelbook.ledger.files.dump import UNEDITED, DumpFile
from keelbook.ledger.storage.chain import BrokenChain, Record, Track, checked
from keelbook.ledger.storage.sqlite_file import HEADER, SqliteFile
from keelbook.projections.tables.lookup import Tables

_INSERT = "INSERT INTO records VALUES (?, ?, ?)"


class TrialRestore:
    """A dump's or backup's records, all checked, and the tables that they make."""

    def __init__(self, spool: sqlite3.Connection, file: Path, track: Track) -> None:
        self._spool, self._track = spool, track
        self._count = self._take(file)
        try:
            with expecting_coherence():
                self.tables: Tables = scratch_tables(sound(self.records()))
        except IncoherentEvents as error:
            raise BadValue(f"The events in {file} clash: {error}.", UNEDITED) from None
        except BrokenChain as broken:
            raise BadValue(f"In {file}, event {broken.number} {broken.fault}.", UNEDITED) from None
        except BadBook as error:
            raise error.within(f"{file} cannot be restored", BadValue) from None

    def records(self) -> Iterable[Record]:
        rows = self._spool.execute("SELECT * FROM records ORDER BY number")
        return self._track(map(Record._make, rows), self._count)

    def hash_at(self, number: int) -> str | None:
        row = self._spool.execute("SELECT * FROM records WHERE number = ?", (number,)).fetchone()
        return Record(*row).hash if row else None

    def _take(self, file: Path) -> int:
        """Read the file once, since it may be a pipe, or change."""
        self._spool.execute("CREATE TABLE records (number INTEGER PRIMARY KEY, topic, state)")
        try:
            with file.open("rb") as opened:
                if not opened.peek(len(HEADER)).startswith(HEADER):
                    return self._take_dump(DumpFile(opened, str(file)))
        except OSError as error:
            raise BadValue(f"Cannot read {file}: {error.strerror}.", "Check its name.") from None
        return self._take_backup(file)

    def _take_dump(self, dump: DumpFile) -> int:
        try:
            return self._spooled(dump)
        except BrokenChain as broken:
            found = f"event {broken.number} {broken.fault}"
            raise BadValue(f"At {dump.place} {found}.", *dump.remedy) from None

    def _take_backup(self, file: Path) -> int:
        other = "Use another backup."
        try:
            with closing(SqliteFile(file, read_only=True)) as backup, backup.explaining_faults():
                if (found := backup.format()) is None:
                    raise BadValue(f"{file} holds no book.", other)
                if found > release.FORMAT:
                    cause = f"{file} is in format {found}, from a newer release."
                    raise BadValue(cause, "Upgrade Keelbook.")
                return self._spooled(backup.scan())
        except BrokenChain as broken:
            raise BadValue(f"In {file}, event {broken.number} {broken.fault}.", other) from None
        except BadBook as error:
            raise BadValue(error.cause, other) from None

    def _spooled(self, records: Iterable[Record]) -> int:
        with self._spool:
            return self._spool.executemany(_INSERT, checked(self._track(records, 0))).rowcount


@contextmanager
def trial_restore(file: Path, track: Track) -> Iterator[TrialRestore]:
    with closing(sqlite3.connect("")) as spool:
        trial = TrialRestore(spool, file, track)
        with closing(trial.tables.connection):
            yield trial
