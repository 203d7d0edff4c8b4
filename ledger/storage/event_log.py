"""The book's events, as one stream of an eventsourcing application."""

from collections.abc import Iterator, Sequence

from eventsourcing.application import Application
from eventsourcing.persistence import IntegrityError, StoredEvent
from eventsourcing.utils import Environment, EnvType

from keelbook.ledger.storage.chain import Record
from keelbook.ledger.storage.stream import PAGE, STREAM, Overtaken


class EventLog(Application[str]):
    """An event's version in the stream is its number, so two writers cannot both take it."""

    name = "keelbook"

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # The default lets variables of the process override these, and so redirect the book.
        return Environment(name, {"ORIGINATOR_ID_TYPE": "text", "CREATE_TABLE": "n", **(env or {})})

    def append(self, records: Sequence[Record]) -> None:
        """All of the records or none."""
        try:
            self.recorder.insert_events([StoredEvent(STREAM, *record) for record in records])
        except IntegrityError:
            # A retry after a lost connection collides with its own first try, whose token it has.
            if next(self.read(records[0].number - 1, page=1), None) != records[0]:
                raise Overtaken from None

    def read(self, after: int = 0, page: int = PAGE) -> Iterator[Record]:
        while True:
            events = self.recorder.select_events(STREAM, gt=after, limit=page)
            for event in events:
                # An editor may have saved the blob as text, or emptied it.
                state = event.state if isinstance(event.state, bytes) else str(event.state).encode()
                yield Record(event.originator_version, event.topic, state)
            if len(events) < page:
                return
            after = events[-1].originator_version
