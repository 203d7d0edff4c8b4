"""The log on PostgreSQL, through eventsourcing's own module."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, cast

from eventsourcing.persistence import (
    ApplicationRecorder,
    InfrastructureFactory,
    OperationalError,
    StoredEvent,
)
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore, PostgresFactory
from eventsourcing.utils import Environment
from psycopg import Connection, Cursor
from psycopg.errors import LockNotAvailable
from psycopg.rows import DictRow, dict_row
from psycopg.sql import SQL

from keelbook.ledger.storage.base import LOCK_SECONDS
from keelbook.ledger.storage.chain import Record
from keelbook.ledger.storage.event_log import EventLog
from keelbook.ledger.storage.postgres_address import CONNECT_SECONDS, Address
from keelbook.ledger.storage.stream import STREAM, Overtaken


class PostgresLog(EventLog):
    name = EventLog.name

    def __init__(self, address: Address, limits: str) -> None:
        self._datastore = _Datastore(address, limits)
        required = ("POSTGRES_DBNAME", "POSTGRES_HOST", "POSTGRES_USER", "POSTGRES_PASSWORD")
        super().__init__(dict.fromkeys(required, ""))

    def construct_factory(self, env: Environment) -> InfrastructureFactory[Any]:
        factory = PostgresFactory(env)
        factory.datastore = self._datastore
        return factory

    def construct_recorder(self) -> ApplicationRecorder:
        # One stream is in order by itself, and needs no lock on the table to keep it so.
        recorder = _Recorder(self._datastore, events_table_name="keelbook_events")
        return cast(ApplicationRecorder, recorder)


class _Datastore(PostgresDatastore):
    """Leaves nothing in a session, which a pooler such as PgBouncer hands on to others."""

    def __init__(self, address: Address, limits: str) -> None:
        super().__init__(
            *("", "", "", "", ""),
            schema=address.schema,
            connect_timeout=CONNECT_SECONDS,
            originator_id_type="text",
        )
        # A writer that hangs in the middle of an append must not hold up the rest for good.
        idle = f"SET LOCAL idle_in_transaction_session_timeout = '{LOCK_SECONDS}s'"
        self._limits = f"{limits}; {idle}"
        # Its own settings have no place for `sslmode`, `service` and the rest of libpq's.
        own = {"row_factory": dict_row, "autocommit": True, "prepare_threshold": None}
        self.pool.kwargs = {**address.parameters, **own}

    def after_connect_func(self) -> Callable[[Connection[Any]], None]:
        return lambda _: None

    @contextmanager
    def get_connection(self) -> Iterator[Connection[DictRow]]:
        try:
            with super().get_connection() as connection, connection.transaction():
                connection.execute(self._limits.encode())
                yield connection
        except OperationalError as error:
            # The recorder would take it for a lost connection, and wait nine times more.
            if isinstance(error.__cause__, LockNotAvailable):
                raise error.__cause__ from None
            raise


class _Recorder(PostgresAggregateRecorder):
    def _insert_stored_events(
        self, curs: Cursor[DictRow], stored_events: Sequence[StoredEvent], **_: Any
    ) -> None:
        """The log may have been replaced, since the writer read it, by another just as long."""
        super()._insert_stored_events(curs, stored_events)
        first = stored_events[0]
        record = Record(first.originator_version, first.topic, first.state)
        select = self.select_events_statement + SQL(" AND originator_version = %s")
        if row := curs.execute(select, (STREAM, record.number - 1)).fetchone():
            previous = Record(record.number - 1, row["topic"], bytes(row["state"]))
            if record != Record.sealed(previous.hash, record.number, record.topic, record.content):
                raise Overtaken
