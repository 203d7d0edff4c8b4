"""Making and filling the tables and views, by sqlite-utils. See docs/api.md.

sqlite-utils is slow to import, so an everyday command does without this module.
"""

import sqlite3
from collections.abc import Iterable
from itertools import chain
from typing import Any, get_args

from sqlite_utils import Database
from sqlite_utils.db import Table, View

from keelbook.projections.tables.rows import IS_CRAFT, PLAYERS, TABLES
from keelbook.projections.tables.views import VIEWS

_INDEXES = (
    ("events", "branch"),
    ("ships", "key"),
    ("ships", "day"),
    ("branches", "ship"),
    ("tags", "ship"),
    ("timeline", "branch day event"),
    ("owners", "key"),
    ("thing_moves", "lot"),
)
_PARTIAL_INDEXES = {
    "renamings": "events (branch) WHERE type = 'OwnerRenamed'",
    "companies": "events (branch) WHERE type = 'CompanyStakesChanged'",
    "secrets": "events (secret) WHERE secret NOT NULL",
    "imported": "events (number, imported) WHERE imported != ''",
    "finds": "events (number) WHERE type = 'BranchMerged' AND instr(data, '\"found\":')",
    "labels": "postings (label_key, event) WHERE label_key NOT NULL",
    "crafts": f"thing_moves (ship) WHERE {IS_CRAFT}",
    "items": "thing_moves (item) WHERE item NOT NULL",
    "from_items": "thing_moves (from_item) WHERE from_item NOT NULL",
}


def create_tables(connection: sqlite3.Connection, prefix: str = "") -> None:
    """Make one set of tables afresh. Indexes come once they are filled.

    The players' set follows from the referee's, and so goes with it.
    """
    database = _database(connection)
    # Some builds of SQLite zero every freed page, and these hold nothing that the log does not.
    database.execute("PRAGMA secure_delete = FAST")
    views = {} if prefix else VIEWS
    ours = {each + table.name for each in (prefix, PLAYERS) for table in TABLES.values()}
    # Go by what each one is now: an edit may have put a table in the place of a view.
    existing: list[Table | View] = [*database.views, *database.tables]
    for found in existing:
        if found.name.lower() in (*views, *ours):
            found.drop()
    for kind, (name, key) in TABLES.items():
        database.table(prefix + name).create(column_types(kind), pk=key if len(key) > 1 else key[0])
    for name, select in views.items():
        database.create_view(name, select)


def create_indexes(connection: sqlite3.Connection, prefix: str = "") -> None:
    database = _database(connection)
    for table, columns in _INDEXES:
        database.table(prefix + table).create_index(columns.split(), if_not_exists=True)
    for name, index in _PARTIAL_INDEXES.items():
        database.execute(f"CREATE INDEX IF NOT EXISTS idx_{prefix}{name} ON {prefix}{index}")


def fill(
    connection: sqlite3.Connection, kind: Any, rows: Iterable[tuple[Any, ...]], prefix: str = ""
) -> None:
    table = _database(connection).table(prefix + TABLES[kind].name)
    table.insert_all(chain([kind._fields], rows))


def column_types(kind: type) -> dict[str, type]:
    """Any column may be null, so `int | None` is `int`."""
    return {name: (*get_args(hint), hint)[0] for name, hint in kind.__annotations__.items()}


def _database(connection: sqlite3.Connection) -> Database:
    return Database(connection, recursive_triggers=False, execute_plugins=False)
