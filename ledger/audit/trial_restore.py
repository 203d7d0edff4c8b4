"""Trying out a dump or backup in temporary databases, so that a bad one changes nothing."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from keelbook.domain.errors import BadBook, BadValue
from keelbook.ledger import release
from keelbook.ledger.audit.soundness import IncoherentEvents, expecting_coherence, sound
from keelbook.ledger.engine.catch_up import scratch_tables
from keelbook.ledger.files.dump import UNEDITED, DumpFile
from keelbook.ledger.storage.chain import BrokenChain, Record, Track, checked
from keelbook.ledger.storage.event_log import EventLog
from keelbook.ledger.storage.sqlite_file import HEADER, SqliteFile, temporary_log
from keelbook.projections.tables.lookup import Tables


class TrialRestore:
    """A dump's or backup's records, all checked, and the tables that they make."""

    def __init__(self, log: EventLog, file: Path, track: Track) -> None:
        self._log, self._track = log, track
        self._load(file)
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
        return self._track(self._log.read(), self._log.head()[0])

    def hash_at(self, number: int) -> str | None:
        return self._log.hash_at(number)

    def _load(self, file: Path) -> None:
        """Read the file once, since it may be a pipe, or change."""
        try:
            with file.open("rb") as opened:
                if not opened.peek(len(HEADER)).startswith(HEADER):
                    self._load_dump(DumpFile(opened, str(file)))
                    return
        except OSError as error:
            raise BadValue(f"Cannot read {file}: {error.strerror}.", "Check its name.") from None
        self._load_backup(file)

    def _load_dump(self, dump: DumpFile) -> None:
        try:
            self._copy(dump)
        except BrokenChain as broken:
            found = f"event {broken.number} {broken.fault}"
            raise BadValue(f"At {dump.place} {found}.", *dump.remedy) from None

    def _load_backup(self, file: Path) -> None:
        other = "Use another backup."
        try:
            with closing(SqliteFile(file, read_only=True)) as backup, backup.explaining_faults():
                if (found := backup.format()) is None:
                    raise BadValue(f"{file} holds no book.", other)
                if found > release.FORMAT:
                    cause = f"{file} is in format {found}, from a newer release."
                    raise BadValue(cause, "Upgrade Keelbook.")
                self._copy(backup.log.read())
        except BrokenChain as broken:
            raise BadValue(f"In {file}, event {broken.number} {broken.fault}.", other) from None
        except BadBook as error:
            raise BadValue(error.cause, other) from None

    def _copy(self, records: Iterable[Record]) -> None:
        self._log.extend(checked(self._track(records, 0)))


@contextmanager
def trial_restore(file: Path, track: Track) -> Iterator[TrialRestore]:
    with temporary_log() as log:
        trial = TrialRestore(log, file, track)
        with closing(trial.tables.connection):
            yield trial
