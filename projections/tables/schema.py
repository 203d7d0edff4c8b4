"""Making and filling the tables and views, by sqlite-utils. See docs/queries.md.

sqlite-utils is slow to import, so an everyday command does without this module.
"""

import sqlite3
from collections.abc import Iterable
from itertools import chain
from typing import Any, get_args

from sqlite_utils import Database
from sqlite_utils.db import Table, View

from keelbook.projections.tables.rows import TABLES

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
    "secrets": "events (secret) WHERE secret NOT NULL",
    "imported": "events (number, imported) WHERE imported != ''",
    "finds": "events (number) WHERE type = 'BranchMerged' AND instr(data, '\"found\":')",
    "crafts": "thing_moves (ship) WHERE lot GLOB 'T*-0'",
    "items": "thing_moves (item) WHERE item NOT NULL",
    "from_items": "thing_moves (from_item) WHERE from_item NOT NULL",
}

VIEWS = {
    "fleet": "SELECT name AS ship, system, status, owner, price, paid, date, ready FROM ships",
    "history": """
        SELECT s.name AS ship, b.name AS branch, e.number AS event, e.type, t.date, t.day,
               e.author, coalesce(t.note, e.note) AS note, t.price AS amended_price, e.data
        FROM timeline t
        JOIN events e ON e.number = t.event
        JOIN branches b ON b.id = t.branch
        JOIN ships s ON s.id = b.ship
        WHERE t.until IS NULL AND t.day NOT NULL AND NOT b.undone
    """,
    "parts_aboard": """
        SELECT s.name AS ship, b.name AS branch, p.part, p.value, p.event
        FROM parts p JOIN branches b ON b.id = p.branch JOIN ships s ON s.id = b.ship
        WHERE NOT b.undone
    """,
    "part_changes": """
        SELECT h.ship, h.branch, h.event, h.type, h.date, h.day, h.author,
               json_extract(c.value, '$.part') AS part,
               coalesce(json_extract(c.value, '$.before'), json_extract(c.value, '$.base')) AS was,
               coalesce(json_extract(c.value, '$.after'), json_extract(c.value, '$.base')) AS now
        FROM history h, json_each(h.data, '$.changes') c
    """,
    "spending": """
        SELECT ship, branch, event, type, date, day, note,
               CASE WHEN sold_for IS NULL THEN coalesce(amended_price, billed)
                    ELSE billed - coalesce(amended_price, sold_for) END AS credits
        FROM (
            SELECT h.*, json_extract(h.data, '$.sold_for') AS sold_for,
                   (SELECT coalesce(sum(json_extract(l.value, '$.amount')), 0)
                    FROM json_each(h.data, '$.lines') l) AS billed
            FROM history h
            WHERE h.type IN ('ShipCommissioned', 'ShipAcquired', 'RetrofitApplied',
                             'BranchMerged', 'RepairMade')
        )
    """,
    "transfers": """
        SELECT ship, event, date, day, json_extract(data, '$.owner') AS owner,
               coalesce(json_extract(data, '$.kind'), 'sale') AS kind,
               json_extract(data, '$.tier') AS tier,
               coalesce(amended_price, json_extract(data, '$.price'), 0) AS price
        FROM history WHERE type = 'OwnershipTransferred' AND branch = 'main'
    """,
    "cash": """
        SELECT ship, event, type, date, day, json_extract(data, '$.label') AS label, note,
               coalesce(amended_price, json_extract(data, '$.price'), 0)
               * CASE WHEN type IN ('IncomeReceived', 'PartSold') THEN 1 ELSE -1 END AS credits
        FROM history
        WHERE type IN ('IncomeReceived', 'PartSold', 'PaymentMade', 'ExpenseIncurred',
                       'SparesStored')
            AND branch = 'main'
    """,
    "trace": """
        SELECT m.thing, m.lot, m.event, m.date, m.day, m.what, s.name AS ship, m.owner, m.amount,
               m.part, m.kind, m.units, m.place, coalesce(m.item, m.from_item) AS item
        FROM thing_moves m JOIN ships s ON s.id = m.ship
    """,
    "store": """
        SELECT i.item, i.part, i.value, i.damaged, s.system, s.name AS from_ship, i.event, i.date,
               i.keeper, i.status, i.gone_event, i.gone_date,
               (SELECT name FROM ships JOIN events e ON e.ship = ships.id
                WHERE e.number = i.gone_event AND i.status = 'fitted') AS to_ship,
               i.count, i.things, i.buyer, i.price
        FROM store_items i JOIN ships s ON s.id = i.ship
    """,
}


def create_tables(connection: sqlite3.Connection) -> None:
    """Make every table and view afresh. Indexes come once they are filled."""
    database = _database(connection)
    # Some builds of SQLite zero every freed page, and these hold nothing that the log does not.
    database.execute("PRAGMA secure_delete = FAST")
    # Go by what each one is now: an edit may have put a table in the place of a view.
    existing: list[Table | View] = [*database.views, *database.tables]
    for found in existing:
        if found.name.lower() in (*VIEWS, *(table.name for table in TABLES.values())):
            found.drop()
    for kind, (name, key) in TABLES.items():
        database.table(name).create(column_types(kind), pk=key if len(key) > 1 else key[0])
    for name, select in VIEWS.items():
        database.create_view(name, select)


def create_indexes(connection: sqlite3.Connection) -> None:
    database = _database(connection)
    for table, columns in _INDEXES:
        database.table(table).create_index(columns.split(), if_not_exists=True)
    for name, index in _PARTIAL_INDEXES.items():
        database.execute(f"CREATE INDEX IF NOT EXISTS idx_{name} ON {index}")


def fill(connection: sqlite3.Connection, kind: Any, rows: Iterable[tuple[Any, ...]]) -> None:
    table = _database(connection).table(TABLES[kind].name)
    table.insert_all(chain([kind._fields], rows))


def column_types(kind: type) -> dict[str, type]:
    """Any column may be null, so `int | None` is `int`."""
    return {name: (*get_args(hint), hint)[0] for name, hint in kind.__annotations__.items()}


def _database(connection: sqlite3.Connection) -> Database:
    return Database(connection, recursive_triggers=False, execute_plugins=False)
