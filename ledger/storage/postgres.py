"""A book in one PostgreSQL schema, with its projections in a cache on this computer."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

import psycopg

from keelbook.domain.errors import BadBook, Command, Option, Refusal
from keelbook.ledger import release
from keelbook.ledger.storage import postgres_schema
from keelbook.ledger.storage.base import (
    DAMAGE,
    LOCK_SECONDS,
    Keep,
    Log,
    Row,
    Step,
    Storage,
    sqlite_cause,
    sqlite_fault,
)
from keelbook.ledger.storage.chain import Record, Track, checked
from keelbook.ledger.storage.postgres_address import BAD_SCHEMA, Address
from keelbook.ledger.storage.postgres_cache import Cache, cache_folder
from keelbook.ledger.storage.sqlite_file import (
    APPLICATION_ID,
    SqliteFile,
    connect,
    insert,
    lay_out,
    transaction,
)
from keelbook.ledger.storage.stream import PAGE, STREAM, Overtaken

if TYPE_CHECKING:
    from keelbook.ledger.storage.event_log import EventLog

_EVENTS = "{schema}.keelbook_events"


class PostgresSchema(Storage):
    tables_are_a_cache = True

    def __init__(self, url: str) -> None:
        self._address = Address.parse(url)
        self._session: psycopg.Connection[Any] | None = None
        self.label = self._address.label
        self.path = Path(f"{self._address.schema}.jsonl")

    def format(self) -> int | None:
        name = self._address.schema
        quoted, relations = self._one(
            "SELECT quote_ident(%s), array(SELECT relname::text FROM pg_class"
            " JOIN pg_namespace n ON n.oid = relnamespace WHERE nspname = %s)",
            *(name, name),
        )
        if quoted != name:
            raise BadBook(BAD_SCHEMA)
        if not relations:
            return None
        marked = "keelbook_format" in relations
        found = self._one("SELECT max(format) FROM {schema}.keelbook_format")[0] if marked else None
        if found is None:
            raise BadBook(f"{self.label} is not a Keelbook book.", "Name another schema.")
        return int(found)

    def create(self) -> None:
        with self._alone():
            if self.format() is not None:
                return
            # `IF NOT EXISTS` would still ask for the right to create schemas.
            if self._one("SELECT to_regnamespace(%s)", self._address.schema)[0] is None:
                self._run("CREATE SCHEMA {schema}")
            self._run(postgres_schema.TABLES)
            self._run(postgres_schema.GUARDING)
            self._run("INSERT INTO {schema}.keelbook_format VALUES (%s)", release.FORMAT)

    def head(self) -> tuple[int, str]:
        row = self._one(
            f"SELECT originator_version, substr(state, 10, 64) FROM {_EVENTS}"
            f" WHERE originator_id = '{STREAM}' ORDER BY originator_version DESC LIMIT 1"
        )
        return (row[0], (row[1] or b"").decode("latin-1")) if row else (0, "")

    def hash_at(self, number: int) -> str | None:
        row = self._one(
            f"SELECT substr(state, 10, 64) FROM {_EVENTS}"
            f" WHERE originator_id = '{STREAM}' AND originator_version = %s",
            number,
        )
        return (row[0] or b"").decode("latin-1") if row else None

    def fill(self, records: Iterable[Record]) -> None:
        with self._server.transaction():
            self._run(f"LOCK TABLE {_EVENTS} IN EXCLUSIVE MODE")
            if self.head()[0]:
                raise Overtaken
            self._load(records)

    def replace(self, log: Log, keep: Keep) -> None:
        with self._alone():
            self._run(f"LOCK TABLE {_EVENTS} IN EXCLUSIVE MODE")
            records = iter(log.records())
            if not self.stray() and all(each == next(records, None) for each in self.scan()):
                # Nothing is lost, so there is nothing to keep, and any writer has the right.
                self._load(records)
                return
            # Unchecked and unguarded: a broken chain is a reason to replace a book.
            with keep() as file, closing(connect(file, "mode=rwc")) as copy, transaction(copy):
                lay_out(copy, guarded=False)
                insert(copy, self.scan())
                lay_out(copy)
            self._run(f"ALTER TABLE {_EVENTS} DISABLE TRIGGER USER")
            self._run(f"DELETE FROM {_EVENTS}")
            self._run(f"ALTER TABLE {_EVENTS} ENABLE TRIGGER USER")
            self._run(postgres_schema.GUARDING)
            self._load(log.records())

    def _load(self, records: Iterable[Record]) -> None:
        load = f"COPY {_EVENTS} (originator_id, originator_version, topic, state) FROM STDIN"
        with self._server.cursor().copy(self._sql(load)) as copy:
            for record in records:
                copy.write_row((STREAM, *record))
        # Without statistics, the server sorts the rest of the log for each page that is read.
        self._run(f"ANALYZE {_EVENTS}")

    def remember(self, track: Track) -> None:
        connection, cache = self.connection, self._cache
        # In this order, so that another writer cannot make the copy seem ahead of the log.
        if cache.head() == (head := self.head()):
            return
        shared, length = cache.shared_with(self.hash_at)
        if shared < length:
            if shared or not head[0]:
                raise self._loss(shared, length, head[0])
            cache.set_aside()  # Another book has taken this address.
        with transaction(connection):
            length, digest = cache.head()
            unread = track(self.scan(length), head[0] - length)
            insert(connection, checked(unread, length, digest))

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

    def forget(self, log: Log | None = None) -> Path | None:
        self.connection  # noqa: B018  (Opening it makes the cache, or mends it.)
        shared, length = self._cache.shared_with((log or self).hash_at)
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

    def stray(self) -> tuple[object, object] | None:
        row: tuple[object, object] | None = self._one(
            f"SELECT originator_id, originator_version FROM {_EVENTS}"
            f" WHERE (originator_id = '{STREAM}' AND originator_version > 0) IS NOT TRUE"
            " ORDER BY originator_version LIMIT 1"
        )
        return row

    def unguarded(self) -> list[str]:
        rows = self._run(
            "SELECT tgname, pg_get_triggerdef(t.oid), prosrc"
            " FROM pg_trigger t JOIN pg_proc p ON p.oid = tgfoid"
            f" WHERE tgrelid = '{_EVENTS}'::regclass AND tgenabled IN ('O', 'A') AND tgqual IS NULL"
        )
        guard = postgres_schema.GUARD.split()
        found = {name: definition for name, definition, body in rows if body.split() == guard}
        return [
            name
            for name, (deed, scope) in postgres_schema.TRIGGERS.items()
            if not all(words in found.get(name, "") for words in (f"BEFORE {deed} ON", scope))
        ]

    def guard(self) -> None:
        with self._alone():
            self._run(postgres_schema.GUARDING)

    def copy_to(self, file: Path) -> None:
        with closing(SqliteFile(file)) as copy:
            copy.create()
            copy.fill(checked(self.scan()))

    def migrate(self, start: int, steps: Sequence[Step]) -> None:
        with self._alone():
            if self.format() == start:
                self._run("SET LOCAL search_path = {schema}")
                for statement in (sql for step in steps for sql in step.postgres):
                    self._server.execute(statement.encode())
                self._run("UPDATE keelbook_format SET format = %s", start + len(steps))

    def discard_damaged_cache(self, error: BaseException) -> bool:
        if sqlite_fault(error) not in DAMAGE:
            return False
        super().close()
        self._cache.discard()
        return True

    def close(self) -> None:
        super().close()
        self.disk_full = False
        if "_cache" in self.__dict__:
            self.__dict__.pop("_cache").close()
        if self._session:
            self._session.close()

    def _page(self, after: int) -> Sequence[Row]:
        return self._run(
            "SELECT originator_version, convert_to(coalesce(topic, ''), 'UTF8'),"
            f" coalesce(state, '') FROM {_EVENTS} WHERE originator_id = '{STREAM}'"
            f" AND originator_version > %s ORDER BY originator_version LIMIT {PAGE}",
            after,
        ).fetchall()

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
        connection, self.disk_full = self._cache.connection, self._cache.disk_full
        return connection

    @cached_property
    def _cache(self) -> Cache:
        """Named after where libpq really went, which its variables and files may have decided."""
        server, schema = self._server.info, self._address.schema
        key = sha256(repr((server.host, server.port, server.dbname, schema)).encode()).hexdigest()
        return Cache(cache_folder() / f"{schema}-{key[:16]}.sqlite")

    def _open_log(self) -> "EventLog":
        from keelbook.ledger.storage.postgres_log import PostgresLog  # noqa: PLC0415

        return PostgresLog(self._address, _limits())

    @property
    def _server(self) -> psycopg.Connection[Any]:
        if self._session is None or self._session.closed:
            parameters: dict[str, Any] = self._address.parameters
            self._session = psycopg.connect(
                autocommit=True,
                prepare_threshold=None,
                cursor_factory=psycopg.ClientCursor,
                **parameters,
            )
        return self._session

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """A transaction in which nobody else creates or alters this book."""
        with self._server.transaction():
            lock = "SELECT pg_advisory_xact_lock(%s, hashtext(%s))"
            self._run(lock, APPLICATION_ID, self._address.schema)
            yield

    def _sql(self, text: str) -> bytes:
        # The name is letters, digits and underscores: `Address` has seen to that.
        return text.replace("{schema}", f'"{self._address.schema}"').encode()

    def _run(self, text: str, *parameters: object) -> psycopg.Cursor[Any]:
        # Sent as one message, the two are one transaction and one round trip.
        cursor = self._server.execute(self._sql(f"{_limits()}; {text}"), parameters or None)
        cursor.nextset()
        return cursor

    def _one(self, text: str, *parameters: object) -> Any:
        return self._run(text, *parameters).fetchone()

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
        said = cause.diag.message_primary or str(cause).partition("\n")[0]
        said = " ".join(said.rpartition("failed: ")[2].split()).removeprefix("FATAL: ").rstrip(".")
        if isinstance(cause, psycopg.errors.InsufficientPrivilege):
            return BadBook(
                f"{self.label} cannot be used: {said}.",
                "Ask the server's administrator for the right.",
            )
        if cause.sqlstate is None or cause.sqlstate.startswith(("08", "57")):
            return BadBook(
                f"{self.label} cannot be reached: {said}.",
                "Check the address, the password and the server.",
            )
        return BadBook(f"{self.label} cannot be used: {said}.", "Check the server, and try again.")

    def _no_cache(self, cause: object) -> BadBook:
        return BadBook(
            f"{self.label} cannot use its cache in {cache_folder()}: {cause}.",
            "Run ",
            Command("rebuild"),
            ", or set KEELBOOK_CACHE to a folder with room.",
        )


def _limits() -> str:
    """For one transaction only, since behind a pooler the next may be in another session."""
    return f"SELECT set_config('lock_timeout', '{LOCK_SECONDS}s', true)"


def _events(count: int) -> str:
    return f"{count:,} event{'' if count == 1 else 's'}"
