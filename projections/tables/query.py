"""A user's own SQL, run so that it can only read, and only for so long."""

import math
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass

from keelbook.domain import limits
from keelbook.domain.errors import BadValue, Option, Refusal, did_you_mean

Cell = int | float | str | None
Parameters = Sequence[Cell] | Mapping[str, Cell]

SECONDS = 10
ANSWER_CHARACTERS = 100_000_000

_READING = {sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_RECURSIVE}
_DESCRIBING_PRAGMAS = {"table_info", "table_xinfo", "table_list", "index_list", "index_info"}
_BARRED_FUNCTIONS = {"load_extension", "fts3_tokenizer"}
_FAULTS_OF_THE_BOOK = ("SQLITE_CORRUPT", "SQLITE_IOERR", "SQLITE_NOTADB", "SQLITE_BUSY")


@dataclass(frozen=True)
class Answer:
    columns: tuple[str, ...]
    """A name that comes twice is numbered: `name`, `name_2`."""
    rows: tuple[Mapping[str, Cell], ...]
    """A blob is given in hexadecimal, and an infinity as text."""


def ask(
    connection: sqlite3.Connection, sql: str, parameters: Parameters, max_rows: int, seconds: int
) -> Answer:
    """Call it inside a transaction, where SQLite refuses the VACUUM that no authorizer sees."""
    try:
        with _guarded(connection, seconds), closing(connection.execute(sql, parameters)) as cursor:
            if cursor.description is None:
                raise Refusal(
                    "That asks nothing.", "Write one SELECT, such as SELECT * FROM fleet."
                )
            columns = _distinct([column[0] for column in cursor.description])
            rows = (dict(zip(columns, row, strict=True)) for row in _within(cursor, max_rows))
            return Answer(columns, tuple(rows))
    except (OverflowError, ValueError) as error:
        raise BadValue(f"The query or a parameter cannot be read: {error}.") from None
    except sqlite3.Error as error:
        kind = getattr(error, "sqlite_errorname", "")
        if kind.startswith(_FAULTS_OF_THE_BOOK):
            raise
        raise _refusal(connection, kind, str(error), seconds) from None


@contextmanager
def _guarded(connection: sqlite3.Connection, seconds: int) -> Iterator[None]:
    deadline = time.monotonic() + seconds
    (was_read_only,) = connection.execute("PRAGMA query_only").fetchone()
    connection.execute("PRAGMA query_only = ON")
    longest = connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, limits.FILE_BYTES)
    connection.set_progress_handler(lambda: time.monotonic() > deadline, 1_000)
    connection.set_authorizer(_authorise)
    try:
        yield
    finally:
        connection.set_authorizer(None)
        connection.set_progress_handler(None, 0)
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, longest)
        connection.execute(f"PRAGMA query_only = {was_read_only}")


def _authorise(action: int, first: str | None, second: str | None, *_: str | None) -> int:
    match action:
        case sqlite3.SQLITE_FUNCTION:
            allowed = second not in _BARRED_FUNCTIONS
        case sqlite3.SQLITE_PRAGMA:
            allowed = (first or "").lower() in _DESCRIBING_PRAGMAS
        case sqlite3.SQLITE_UPDATE:
            # Some releases of SQLite ask this as they first set up `json_each`, and write nothing.
            allowed = first == "sqlite_master"
        case _:
            allowed = action in _READING
    return sqlite3.SQLITE_OK if allowed else sqlite3.SQLITE_DENY


def _within(cursor: sqlite3.Cursor, max_rows: int) -> Iterator[list[Cell]]:
    size = 0
    for count, row in enumerate(cursor, start=1):
        cells = [_cell(value) for value in row]
        size += sum(len(cell) for cell in cells if isinstance(cell, str))
        if count > max_rows:
            raise Refusal(
                f"The answer has over {max_rows:,} rows.",
                "Add a LIMIT, or ",
                Option("max_rows"),
                ".",
            )
        if size > ANSWER_CHARACTERS:
            raise Refusal(f"The answer has over {ANSWER_CHARACTERS:,} characters.", "Ask for less.")
        yield cells


def _cell(value: Cell | bytes) -> Cell:
    if isinstance(value, bytes):
        return value.hex()
    return str(value) if isinstance(value, float) and math.isinf(value) else value


def _distinct(names: Sequence[str]) -> tuple[str, ...]:
    taken: dict[str, None] = {}
    for name in names:
        free, number = name, 1
        while free in taken:
            number += 1
            free = f"{name}_{number}"
        taken[free] = None
    return tuple(taken)


def _refusal(connection: sqlite3.Connection, kind: str, message: str, seconds: int) -> Refusal:
    barred = ("not authorized", "authorization denied", "VACUUM", "cannot modify", "be modified")
    if kind == "SQLITE_READONLY" or any(words in message for words in barred):
        return Refusal(
            "A query can only read.", "Write one SELECT; Keelbook's commands change the book."
        )
    if kind == "SQLITE_INTERRUPT":
        return Refusal(
            f"The query was stopped at its limit of {seconds} s.",
            "Narrow it, or add ",
            Option("max_seconds"),
            ".",
            seconds=seconds,
        )
    if "one statement at a time" in message:
        return Refusal("A query is one statement.", "Run each on its own.")
    if "binding" in message:
        return Refusal(
            f"{message.rstrip('.')}.", "Give each :NAME a value with ", Option("params"), "."
        )
    cause, _, name = message.partition(": ")
    described = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
    hint = ""
    if cause in ("no such table", "no such column"):
        known = (row[cause == "no such column"] for row in connection.execute(described))
        hint = did_you_mean(name.rpartition(".")[2], known)
    return Refusal(
        f"SQLite says: {message.rstrip('.')}.",
        hint,
        " PRAGMA table_list names the tables and views.",
    )
