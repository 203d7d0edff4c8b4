"""Trying out a dump in temporary databases, so that a bad one leaves the book untouched."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from keelbook.domain.errors import BadBook, BadValue
from keelbook.ledger.audit.soundness import IncoherentEvents, expecting_coherence, sound
from keelbook.ledger.engine.catch_up import scratch_tables
from keelbook.ledger.files.dump import UNEDITED, DumpFile
from keelbook.ledger.storage.chain import BrokenChain, Record, Track, checked
from keelbook.projections.tables.lookup import Tables

_INSERT = "INSERT INTO records VALUES (?, ?, ?)"


class TrialRestore:
    """A dump's records, all checked, and the tables that they make."""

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

    def _take(self, file: Path) -> int:
        """Read the file once, since it may be a pipe, or change."""
        self._spool.execute("CREATE TABLE records (number INTEGER PRIMARY KEY, topic, state)")
        try:
            with file.open("rb") as opened, self._spool:
                dump = DumpFile(opened, str(file))
                records = checked(self._track(dump, 0))
                return self._spool.executemany(_INSERT, records).rowcount
        except OSError as error:
            raise BadValue(f"Cannot read {file}: {error.strerror}.", "Check its name.") from None
        except BrokenChain as broken:
            found = f"event {broken.number} {broken.fault}"
            raise BadValue(f"At {dump.place} {found}.", UNEDITED) from None


@contextmanager
def trial_restore(file: Path, track: Track) -> Iterator[TrialRestore]:
    with closing(sqlite3.connect("")) as spool:
        trial = TrialRestore(spool, file, track)
        with closing(trial.tables.connection):
            yield trial
