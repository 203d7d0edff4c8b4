"""A book in one PostgreSQL schema, with its projections in a cache on this computer."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from hashlib import sha256
from pathlib import Path

import psycopg

from keelbook.domain.errors import BadBook, Command, Option, Refusal
from keelbook.ledger import release
from keelbook.ledger.storage.base import (
    DAMAGE,
    BackupFile,
    Migration,
    RecordSource,
    Storage,
    sqlite_cause,
    sqlite_fault,
)
from keelbook.ledger.storage.chain import Record, Track, checked
from keelbook.ledger.storage.event_log import STREAM, EventLog, Overtaken
from keelbook.ledger.storage.postgres_cache import Cache, cache_folder
from keelbook.ledger.storage.postgres_server import BAD_SCHEMA, Recorder, Server, ServerAddress
from keelbook.ledger.storage.sqlite_connection import connect, transaction
from keelbook.ledger.storage.sqlite_file import APPLICATION_ID, FileLog, SqliteFile, create_log

CREATE_TABLES = """
    CREATE TABLE {schema}.keelbook_format (format integer NOT NULL);
    CREATE TYPE {schema}.stored_event_text AS (
        originator_id text, originator_version bigint, topic text, state bytea
    );
    CREATE TABLE {schema}.keelbook_events (
        originator_id text, originator_version bigint, topic text, state bytea,
        notification_id bigint GENERATED ALWAYS AS IDENTITY,
        PRIMARY KEY (originator_id, originator_version)
    )
"""

# `verify` compares this with the book's word for word, so it is part of the format.
TRIGGER_BODY = f"""
    BEGIN
        IF TG_OP = 'INSERT' THEN
            IF NEW.originator_id = '{STREAM}' AND (NEW.originator_version = 1 OR EXISTS (
                SELECT FROM keelbook_events WHERE originator_id = '{STREAM}'
                AND originator_version = NEW.originator_version - 1
            )) THEN
                RETURN NEW;
            END IF;
        END IF;
        RAISE integrity_constraint_violation USING MESSAGE = 'A Keelbook book is append-only';
    END
"""

TRIGGERS = {
    "no_update": ("UPDATE", "STATEMENT"),
    "no_delete": ("DELETE", "STATEMENT"),
    "no_truncate": ("TRUNCATE", "STATEMENT"),
    "next_number_only": ("INSERT", "ROW"),
}

# A plan made while the table is empty would read all of it for each row of a restore.
CREATE_TRIGGERS = f"""
    CREATE OR REPLACE FUNCTION {{schema}}.append_only() RETURNS trigger LANGUAGE plpgsql
    SET search_path = {{schema}}, pg_temp SET enable_seqscan = off AS $${TRIGGER_BODY}$$;
""" + "".join(
    f"""
    DROP TRIGGER IF EXISTS {name} ON {{schema}}.keelbook_events;
    CREATE TRIGGER {name} BEFORE {operation} ON {{schema}}.keelbook_events
    FOR EACH {scope} EXECUTE FUNCTION {{schema}}.append_only();
    """
    for name, (operation, scope) in TRIGGERS.items()
)


_EVENTS = "{schema}.keelbook_events"


class PostgresSchema(Storage):
    tables_are_a_cache = True

    def __init__(self, url: str) -> None:
        self._address = ServerAddress.parse(url)
        self._server = Server(self._address)
        self.label = self._address.label
        self.path = Path(f"{self._address.schema}.jsonl")

    def format(self) -> int | None:
        name = self._address.schema
        quoted, relations = self._server.one(
            "SELECT quote_ident(%s), array(SELECT relname::text FROM pg_class"
            " JOIN pg_namespace n ON n.oid = relnamespace WHERE nspname = %s)",
            *(name, name),
        )
        if quoted != name:
            raise BadBook(BAD_SCHEMA)
        if not relations:
            return None
        found = None
        if "keelbook_format" in relations:
            (found,) = self._server.one("SELECT max(format) FROM {schema}.keelbook_format")
        if found is None:
            raise BadBook(f"{self.label} is not a Keelbook book.", "Name another schema.")
        return int(found)

    def create(self) -> None:
        with self._exclusive():
            if self.format() is not None:
                return
            # `IF NOT EXISTS` would still ask for the right to create schemas.
            if self._server.one("SELECT to_regnamespace(%s)", self._address.schema)[0] is None:
                self._server.run("CREATE SCHEMA {schema}")
            self._server.run(CREATE_TABLES)
            self._server.run(CREATE_TRIGGERS)
            self._server.run("INSERT INTO {schema}.keelbook_format VALUES (%s)", release.FORMAT)

    def fill(self, records: Iterable[Record]) -> None:
        with self._server.session.transaction():
            self._server.run(f"LOCK TABLE {_EVENTS} IN EXCLUSIVE MODE")
            if self.head()[0]:
                raise Overtaken
            self._load(records)

    def replace(self, source: RecordSource, backup_file: BackupFile) -> None:
        with self._exclusive():
            self._server.run(f"LOCK TABLE {_EVENTS} IN EXCLUSIVE MODE")
            records = iter(source.records())
            if not self.stray_row() and all(
                each == next(records, None) for each in self.log.read()
            ):
                # The source only adds events, so this needs no backup and no owner's rights.
                self._load(records)
                return
            # Save the old log unchecked, since a broken chain may be why it is being replaced.
            with (
                backup_file() as file,
                closing(connect(file, "mode=rwc")) as copy,
                transaction(copy),
            ):
                create_log(copy, triggers=False)
                FileLog(copy).extend(self.log.read())
                create_log(copy)
            self._server.run(f"ALTER TABLE {_EVENTS} DISABLE TRIGGER USER")
            self._server.run(f"DELETE FROM {_EVENTS}")
            self._server.run(f"ALTER TABLE {_EVENTS} ENABLE TRIGGER USER")
            self._server.run(CREATE_TRIGGERS)
            self._load(source.records())

    def _load(self, records: Iterable[Record]) -> None:
        self.log.extend(records)
        # Without statistics, the server sorts the rest of the log for each page that is read.
        self._server.run(f"ANALYZE {_EVENTS}")

    def update_cache(self, track: Track) -> None:
        connection, cache = self.connection, self._cache
        # Read the cache's head first, or another writer could make it seem ahead of the log.
        if cache.head() == (head := self.head()):
            return
        shared, length = cache.shared_with(self.log.hash_at)
        if shared < length:
            if shared or not head[0]:
                raise self._loss(shared, length, head[0])
            cache.set_aside()  # Another book has taken this address.
        with transaction(connection):
            length, digest = cache.head()
            unread = track(self.log.read(length), head[0] - length)
            cache.log.extend(checked(unread, length, digest))

    def must_have_lost_nothing(self) -> None:
        if self._cache.has_log() and (length := self._cache.head()[0]):
            raise BadBook(
                f"There is no book at {self.label}, but this computer has"
                f" {_events(length)} of one.",
                Command("restore", str(self._cache.path)),
                " puts them back, or ",
                Command("new"),
                " starts another book.",
                lost=length,
                copy=str(self._cache.path),
            )

    def set_aside_cache(self, source: RecordSource | None = None) -> Path | None:
        self.connection  # noqa: B018  (Opening it makes the cache, or mends it.)
        shared, length = self._cache.shared_with((source or self.log).hash_at)
        return self._cache.set_aside() if shared < length else None

    def _loss(self, shared: int, length: int, on_server: int) -> BadBook:
        since = f", and has taken {_events(on_server - shared)} since" if on_server > shared else ""
        return BadBook(
            f"{self.label} has lost {_events(length - shared)} after event {shared}{since}."
            " This computer has a copy of what was lost.",
            Command("restore", str(self._cache.path), Option("replace", True)),
            f" puts it back{' in place of the newer events' if since else ''}. ",
            Command("rebuild"),
            " accepts the server's book as it is. Each keeps a copy of what it gives up.",
            lost=length - shared,
            copy=str(self._cache.path),
        )

    def stray_row(self) -> tuple[object, object] | None:
        row: tuple[object, object] | None = self._server.one(
            f"SELECT originator_id, originator_version FROM {_EVENTS}"
            f" WHERE (originator_id = '{STREAM}' AND originator_version > 0) IS NOT TRUE"
            " ORDER BY originator_version LIMIT 1"
        )
        return row

    def missing_triggers(self) -> list[str]:
        rows = self._server.run(
            "SELECT tgname, pg_get_triggerdef(t.oid), prosrc"
            " FROM pg_trigger t JOIN pg_proc p ON p.oid = tgfoid"
            f" WHERE tgrelid = '{_EVENTS}'::regclass AND tgenabled IN ('O', 'A') AND tgqual IS NULL"
        )
        expected = TRIGGER_BODY.split()
        found = {name: definition for name, definition, body in rows if body.split() == expected}
        return [
            name
            for name, (operation, scope) in TRIGGERS.items()
            if not all(words in found.get(name, "") for words in (f"BEFORE {operation} ON", scope))
        ]

    def restore_triggers(self) -> None:
        with self._exclusive():
            self._server.run(CREATE_TRIGGERS)

    def copy_to(self, file: Path) -> None:
        with closing(SqliteFile(file)) as copy:
            copy.create()
            copy.fill(checked(self.log.read()))

    def migrate(self, start: int, steps: Sequence[Migration]) -> None:
        with self._exclusive():
            if self.format() == start:
                self._server.run("SET LOCAL search_path = {schema}")
                for statement in (sql for step in steps for sql in step.postgres):
                    self._server.session.execute(statement.encode())
                self._server.run("UPDATE keelbook_format SET format = %s", start + len(steps))

    def discard_damaged_cache(self, error: BaseException) -> bool:
        if sqlite_fault(error) not in DAMAGE:
            return False
        super().close()
        self._cache.discard()
        return True

    def close(self) -> None:
        super().close()
        if "_cache" in self.__dict__:
            self.__dict__.pop("_cache").close()
        self._server.disconnect()

    def _connect(self) -> sqlite3.Connection:
        try:
            return self._open_cache()
        except sqlite3.DatabaseError as error:
            if not self.discard_damaged_cache(error):
                raise
            return self._open_cache()

    def _open_cache(self) -> sqlite3.Connection:
        try:
            self._cache.prepare()
        except OSError as error:
            raise self._no_cache(error.strerror) from None
        return self._cache.connection

    @cached_property
    def _cache(self) -> Cache:
        """The cache is named after the server really reached, which `PG*` settings may choose."""
        server, schema = self._server.session.info, self._address.schema
        key = sha256(repr((server.host, server.port, server.dbname, schema)).encode()).hexdigest()
        return Cache(cache_folder() / f"{schema}-{key[:16]}.sqlite")

    def _open_log(self) -> EventLog:
        return EventLog(Recorder(self._server))

    @contextmanager
    def _exclusive(self) -> Iterator[None]:
        """A transaction in which nobody else creates or alters this book."""
        with self._server.session.transaction():
            lock = "SELECT pg_advisory_xact_lock(%s, hashtext(%s))"
            self._server.run(lock, APPLICATION_ID, self._address.schema)
            yield

    def _fault(self, error: BaseException) -> Refusal | None:
        if in_cache := sqlite_cause(error):
            return self._no_cache(in_cache)
        cause: BaseException | None = error
        while cause is not None and not isinstance(cause, psycopg.Error):
            cause = cause.__cause__
        if cause is None:
            return super()._fault(error)
        if isinstance(cause, psycopg.errors.LockNotAvailable):
            return self._known_fault("BUSY")
        # libpq and the server never quote a password.
        message = cause.diag.message_primary or str(cause).partition("\n")[0]
        message = (
            " ".join(message.rpartition("failed: ")[2].split()).removeprefix("FATAL: ").rstrip(".")
        )
        if isinstance(cause, psycopg.errors.InsufficientPrivilege):
            return BadBook(
                f"{self.label} cannot be used: {message}.",
                "Ask the server's administrator for the right.",
            )
        if cause.sqlstate is None or cause.sqlstate.startswith(("08", "57")):
            return BadBook(
                f"{self.label} cannot be reached: {message}.",
                "Check the address, the password and the server.",
            )
        return BadBook(
            f"{self.label} cannot be used: {message}.", "Check the server, and try again."
        )

    def _no_cache(self, cause: object) -> BadBook:
        return BadBook(
            f"{self.label} cannot use its cache in {cache_folder()}: {cause}.",
            "Run ",
            Command("rebuild"),
            ", or set KEELBOOK_CACHE to a folder with room.",
        )


def _events(count: int) -> str:
    return f"{count:,} event{'' if count == 1 else 's'}"
