"""The log in a file, through eventsourcing's own module."""

from collections.abc import Sequence
from contextlib import closing
from typing import Any

from eventsourcing.persistence import InfrastructureFactory
from eventsourcing.sqlite import SQLiteConnection, SQLiteConnectionPool, SQLiteFactory
from eventsourcing.utils import Environment

from keelbook.ledger.storage.base import LOCK_SECONDS
from keelbook.ledger.storage.event_log import EventLog


class SqliteLog(EventLog):
    name = EventLog.name

    def __init__(self, uri: str, settings: Sequence[str]) -> None:
        self._pool = _Pool(uri, settings)
        super().__init__({"SQLITE_DBNAME": uri})

    def construct_factory(self, env: Environment) -> InfrastructureFactory[Any]:
        factory = SQLiteFactory(env)
        factory.datastore.pool = self._pool
        return factory


class _Pool(SQLiteConnectionPool):
    """eventsourcing has no setting for a connection's pragmas."""

    def __init__(self, uri: str, settings: Sequence[str]) -> None:
        super().__init__(db_name=uri, lock_timeout=LOCK_SECONDS)
        self._settings = settings

    def _create_connection(self) -> SQLiteConnection:
        connection = super()._create_connection()
        with closing(connection.cursor().sqlite_cursor) as cursor:
            for setting in self._settings:
                cursor.execute(setting)
        return connection
