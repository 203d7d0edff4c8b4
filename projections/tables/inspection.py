"""Finding where stored tables differ from those that the events give."""

from collections.abc import Iterator
from contextlib import closing
from itertools import zip_longest
from typing import Any

from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.rows import TABLES
from keelbook.projections.tables.views import VIEWS


def misshapen(stored: Tables, blank: Tables) -> Iterator[str]:
    """Tables and views of another definition. A user's own tables and indexes are no concern."""
    views = {} if stored.prefix else VIEWS
    for name in (*(table.name for table in TABLES.values()), *views):
        shape = _shape(stored, name)
        if shape != _shape(blank, name) and (shape or name in VIEWS):
            yield stored.prefix + name


def _shape(tables: Tables, name: str) -> list[object]:
    shape: list[object] = []
    name = tables.prefix + name
    listing = "SELECT type, sql FROM sqlite_master WHERE tbl_name = ? AND type != 'index'"
    for kind, sql in list(tables.rows(listing, name)):
        if kind == "table":
            shape += tables.rows("SELECT name, type, pk FROM pragma_table_info(?)", name)
        else:
            # How the name is quoted, before the AS, depends on the release of sqlite-utils.
            shape.append((kind, sql.partition(" AS ")[2].split()))
    return shape


def first_difference(kind: Any, stored: Tables, fresh: Tables) -> dict[str, object] | None:
    """The key of the first row of a table that differs."""
    name, key = TABLES[kind]
    select = f"SELECT * FROM {name} ORDER BY {', '.join(key)}"
    with (
        closing(stored.execute(select)) as found,
        closing(fresh.execute(select)) as expected,
    ):
        pair = next((pair for pair in zip_longest(expected, found) if pair[0] != pair[1]), None)
    if pair is None:
        return None
    row = kind._make(pair[0] or pair[1])
    return {column: getattr(row, column) for column in key}


def file_damage(tables: Tables) -> str | None:
    found: str = tables.value("PRAGMA integrity_check(1)")
    return None if found == "ok" else found.splitlines()[-1]
