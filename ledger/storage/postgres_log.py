"""The log on PostgreSQL, through eventsourcing's own module."""

from typing import Any

from eventsourcing.persistence import InfrastructureFactory
from eventsourcing.postgres import PostgresFactory
from eventsourcing.utils import Environment
from psycopg.rows import dict_row

from keelbook.ledger.storage.base import LOCK_SECONDS
from keelbook.ledger.storage.event_log import EventLog
from keelbook.ledger.storage.postgres_address import CONNECT_SECONDS, Address


class PostgresLog(EventLog):
    name = EventLog.name

    def __init__(self, address: Address) -> None:
        self._address = address
        super().__init__(
            dict.fromkeys(
                ("POSTGRES_DBNAME", "POSTGRES_HOST", "POSTGRES_USER", "POSTGRES_PASSWORD"), ""
            )
            | {
                "POSTGRES_SCHEMA": address.schema,
                "POSTGRES_POOL_SIZE": "1",
                "POSTGRES_CONNECT_TIMEOUT": str(CONNECT_SECONDS),
                "POSTGRES_LOCK_TIMEOUT": str(LOCK_SECONDS),
                "POSTGRES_IDLE_IN_TRANSACTION_SESSION_TIMEOUT": str(LOCK_SECONDS),
            }
        )

    def construct_factory(self, env: Environment) -> InfrastructureFactory[Any]:
        factory = PostgresFactory(env)
        # Its own settings have no place for `sslmode`, `service` and the rest of libpq's.
        factory.datastore.pool.kwargs = {**self._address.parameters, "row_factory": dict_row}
        return factory
