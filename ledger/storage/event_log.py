"""A book's events, as one stream in eventsourcing's event store."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, cast

from eventsourcing.persistence import (
    AggregateRecorder,
    EventStore,
    IntegrityError,
    JSONTranscoder,
    Mapper,
    StoredEvent,
)

from keelbook.ledger.storage.chain import GENESIS, Record

STREAM = "book"
PAGE = 1_000


class Overtaken(Exception):
    """Another writer appended first."""


class RecordMapper(Mapper[str]):
    """A record's number is its version in the stream, so two writers cannot both take it."""

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        record: Record = domain_event
        return StoredEvent(STREAM, record.number, record.topic, record.state)

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        # Our recorders select the topic as bytes, since an edit may have left anything there.
        topic = cast(bytes, stored_event.topic).decode(errors="replace")
        return Record(stored_event.originator_version, topic, stored_event.state)


class EventLog:
    """Every append and read of the log, whichever database the recorder is for."""

    def __init__(self, recorder: AggregateRecorder) -> None:
        self._store = EventStore(RecordMapper(JSONTranscoder()), recorder)

    def append(self, records: Sequence[Record]) -> None:
        """Add a command's records, all or none."""
        try:
            self._put(records)
        except IntegrityError:
            # After a lost connection, a retry may collide with its own first try, which is fine.
            if self.record(records[0].number) != records[0]:
                raise Overtaken from None

    def must_lead_to(self, record: Record) -> None:
        """Raise `Overtaken` if `record` does not chain onto the log, as after a restore."""
        previous = self.hash_at(record.number - 1)
        if previous and record != Record.sealed(
            previous, record.number, record.topic, record.content
        ):
            raise Overtaken

    def extend(self, records: Iterable[Record]) -> None:
        """Add any number of records, a page at a time, in the caller's transaction."""
        remaining = iter(records)
        while page := list(islice(remaining, PAGE)):
            self._put(page)

    def read(self, after: int = 0, page: int = PAGE) -> Iterator[Record]:
        while records := self._get(gt=after, limit=page):
            yield from records
            after = records[-1].number

    def record(self, number: int) -> Record | None:
        return next(iter(self._get(gt=number - 1, lte=number)), None)

    def hash_at(self, number: int) -> str | None:
        record = self.record(number)
        return record.hash if record else None

    def head(self) -> tuple[int, str]:
        """The last event's number and hash."""
        last = self._get(desc=True, limit=1)
        return (last[0].number, last[0].hash) if last else (0, GENESIS)

    def _put(self, records: Sequence[Record]) -> None:
        self._store.put(cast(Any, records))

    def _get(self, **selection: Any) -> list[Record]:
        return cast(list[Record], list(self._store.get(STREAM, **selection)))
