"""Reaching a PostgreSQL server: its address, the session, and eventsourcing's recorder."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Self
from urllib.parse import unquote
from uuid import UUID

import psycopg
from eventsourcing.persistence import (
    IntegrityError,
    OperationalError,
    StoredEvent,
)
from eventsourcing.postgres import (
    PgStoredEvent,
    PostgresAggregateRecorder,
    PostgresDatastore,
)
from psycopg import Connection, Cursor
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus
from psycopg.rows import DictRow, dict_row, tuple_row
from psycopg.sql import SQL, Identifier

from keelbook.domain.errors import BadBook
from keelbook.ledger.storage.base import ADDRESS_FORM, LOCK_SECONDS
from keelbook.ledger.storage.chain import Record
from keelbook.ledger.storage.event_log import EventLog

DEFAULT_SCHEMA = "keelbook"
CONNECT_SECONDS = 5

# With a bare @, / or ? in a password, libpq would take the rest of it for a host, and print that.
_SHAPE = re.compile(r"(?:[^@/?]*@)?[^@/?]*(?:/[^@?]*(?:\?.*)?|\?[^@]*)?")
_UNREADABLE = (
    f"The book's address cannot be read. Write it as {ADDRESS_FORM}, with libpq's parameters only."
    " In a password, write @ / ? % & as %40 %2F %3F %25 %26, or put it in PGPASSWORD."
)
BAD_SCHEMA = (
    "A schema's name is up to 63 letters, digits and underscores, starts with a letter,"
    " and is no word of SQL. Choose another for ?schema=."
)


@dataclass(frozen=True)
class ServerAddress:
    """A `postgresql://` address, read without ever repeating its password."""

    parameters: dict[str, str] = field(repr=False)
    """The connection parameters. libpq fills in the rest from its own variables and files."""
    schema: str

    @classmethod
    def parse(cls, url: str) -> Self:
        rest = url.strip().partition("://")[2]
        if not _SHAPE.fullmatch(rest):
            raise BadBook(_UNREADABLE)
        place, _, query = rest.partition("?")
        schema, passed_on = DEFAULT_SCHEMA, []
        for setting in filter(None, query.split("&")):
            name, _, value = setting.partition("=")
            if name.lower() == "schema":
                schema = unquote(value).lower()
            else:
                passed_on.append(setting)
        if not re.fullmatch(r"[a-z][a-z0-9_]{0,62}", schema):
            raise BadBook(BAD_SCHEMA)
        return cls(_parameters(f"postgresql://{place}?{'&'.join(passed_on)}"), schema)

    @property
    def label(self) -> str:
        user, host, port, database = (
            self.parameters.get(name, "") for name in ("user", "host", "port", "dbname")
        )
        host = f"[{host}]" if ":" in host else host.replace("/", "%2F")
        server = f"{user and f'{user}@'}{host}{port and f':{port}'}"
        return f"postgresql://{server}/{database}?schema={self.schema}"


def _parameters(url: str) -> dict[str, str]:
    try:
        given = {name: str(value) for name, value in conninfo_to_dict(url).items()}
    except (psycopg.Error, UnicodeError):
        given = None
    # Raised out here, so that libpq's message, which quotes the address, is not attached.
    if given is None or not re.fullmatch(r"[0-9,]*", given.get("port", "")):
        raise BadBook(_UNREADABLE)
    wait = os.environ.get("PGCONNECT_TIMEOUT", str(CONNECT_SECONDS))
    defaults = {"connect_timeout": wait, "fallback_application_name": "keelbook"}
    return defaults | given | {"client_encoding": "utf8"}


class Server(PostgresDatastore):
    """One session, which eventsourcing uses in place of its pool.

    Nothing is set or prepared beyond a transaction, since a pooler such as PgBouncer hands the
    session on to others.
    """

    def __init__(self, address: ServerAddress) -> None:
        super().__init__("", "", "", "", "", schema=address.schema, originator_id_type="text")
        self._parameters: dict[str, Any] = address.parameters
        self._session: Connection[DictRow] | None = None

    @property
    def session(self) -> Connection[DictRow]:
        if self._session is None or self._session.closed:
            self._session = psycopg.connect(
                autocommit=True, prepare_threshold=None, row_factory=dict_row, **self._parameters
            )
        return self._session

    def disconnect(self) -> None:
        if self._session:
            self._session.close()

    def run(self, sql: str, *parameters: object) -> Cursor[Any]:
        # The name is letters, digits and underscores: `ServerAddress` has seen to that.
        sql = sql.replace("{schema}", f'"{self.schema}"')
        cursor = psycopg.ClientCursor(self.session, row_factory=tuple_row)
        # Sent as one message, the two are one transaction and one round trip.
        cursor.execute(f"{_timeout('lock_timeout')}; {sql}".encode(), parameters or None)
        cursor.nextset()
        return cursor

    def one(self, sql: str, *parameters: object) -> Any:
        return self.run(sql, *parameters).fetchone()

    @contextmanager
    def get_connection(self) -> Iterator[Connection[DictRow]]:
        """The session in the caller's transaction, or else in a new one."""
        session = self.session
        if session.info.transaction_status != TransactionStatus.IDLE:
            yield session
            return
        try:
            with session.transaction():
                # A writer that hangs in the middle of an append must not hold up the rest for good.
                self.run(_timeout("idle_in_transaction_session_timeout"))
                yield session
        except psycopg.IntegrityError as error:
            raise IntegrityError(error) from error
        except psycopg.Error as error:
            if session.broken:
                raise OperationalError(error) from error  # The recorder tries again on this.
            raise

    def register_type_adapters(self) -> None:
        """Do nothing. The insert casts its own rows, so a session needs no adapters."""


def _timeout(setting: str) -> str:
    return f"SELECT set_config('{setting}', '{LOCK_SECONDS}s', true)"


class Recorder(PostgresAggregateRecorder):
    def __init__(self, server: Server) -> None:
        super().__init__(server, events_table_name="keelbook_events")
        # An edit may have emptied a column, and `verify` must still read the row.
        self.select_events_statement = SQL(
            "SELECT originator_id, originator_version, coalesce(state, '') AS state,"
            " convert_to(coalesce(topic, ''), 'UTF8') AS topic FROM {} WHERE originator_id = %s"
        ).format(Identifier(server.schema, self.events_table_name))

    def construct_pg_stored_event(
        self, originator_id: UUID | str, originator_version: int, topic: str, state: bytes
    ) -> PgStoredEvent:
        return PgStoredEvent(originator_id, originator_version, topic, state)

    def _insert_stored_events(
        self, curs: Cursor[DictRow], stored_events: Sequence[StoredEvent], **_: Any
    ) -> None:
        super()._insert_stored_events(curs, stored_events)
        first = stored_events[0]
        EventLog(self).must_lead_to(Record(first.originator_version, first.topic, first.state))
