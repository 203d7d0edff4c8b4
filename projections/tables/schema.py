"""The tables and views that a book's events are projected into. See docs/queries.md."""

import sqlite3
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sqlite_utils import Database

_Columns = dict[str, type]


def _of(kind: type, names: str) -> _Columns:
    return dict.fromkeys(names.split(), kind)


TABLES: dict[str, tuple[_Columns, tuple[str, ...]]] = {
    "book": (_of(int, "id position") | _of(str, "hash calendar release"), ("id",)),
    "events": (
        _of(int, "number command ship branch version")
        | _of(str, "type")
        | _of(int, "secret")
        | _of(str, "date recorded author note imported data"),
        ("number",),
    ),
    "packs": (_of(str, "hash system") | _of(int, "event"), ("hash",)),
    "ships": (
        _of(int, "id")
        | _of(str, "name key system status owner date")
        | _of(int, "day price paid legal")
        | _of(str, "ready yard place"),
        ("id",),
    ),
    "branches": (
        _of(int, "id ship")
        | _of(str, "name")
        | _of(int, "parent fork_event")
        | _of(str, "fork_date")
        | _of(int, "closed"),
        ("id",),
    ),
    "tags": (_of(int, "id ship at_event") | _of(str, "at_date name"), ("id",)),
    "timeline": (
        _of(int, "branch event since until day") | _of(str, "date note") | _of(int, "price"),
        ("branch", "event", "since"),
    ),
    "snapshots": (
        _of(int, "branch day event newest") | _of(str, "ship tabs"),
        ("branch", "day", "event"),
    ),
    "sheets": (_of(int, "branch") | _of(str, "sheet fault dues worth"), ("branch",)),
    # The sums are text, since the payments of an earlier release may sum past 64 bits.
    "owners": (
        _of(int, "ship") | _of(str, "key owner") | _of(int, "since") | _of(str, "cash owed"),
        ("ship", "key"),
    ),
    "parts": (_of(int, "branch") | _of(str, "part value") | _of(int, "event"), ("branch", "part")),
    "budgets": (
        _of(int, "branch") | _of(str, "budget") | _of(float, "used available"),
        ("branch", "budget"),
    ),
    "price_lines": (
        _of(int, "branch line amount event") | _of(str, "part label arithmetic rule origin"),
        ("branch", "line"),
    ),
    "thing_moves": (
        _of(int, "ship day event line")
        | _of(str, "date thing what place part owner")
        | _of(int, "amount")
        | _of(str, "item from_item lot")
        | _of(float, "units")
        | _of(str, "kind move"),
        ("ship", "day", "event", "line"),
    ),
    "store_items": (
        _of(str, "item")
        | _of(int, "line")
        | _of(str, "part value")
        | _of(int, "damaged ship event")
        | _of(str, "date keeper status")
        | _of(int, "gone_event")
        | _of(str, "gone_date")
        | _of(float, "count")
        | _of(str, "things buyer")
        | _of(int, "price"),
        ("item", "line"),
    ),
}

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
        WHERE t.until IS NULL
    """,
    "parts_aboard": """
        SELECT s.name AS ship, b.name AS branch, p.part, p.value, p.event
        FROM parts p JOIN branches b ON b.id = p.branch JOIN ships s ON s.id = b.ship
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
    """Make every table and view, none of which may exist. Indexes come once they are filled."""
    database = _database(connection)
    for name, (columns, key) in TABLES.items():
        database.table(name).create(columns, pk=key if len(key) > 1 else key[0])
    for name, select in VIEWS.items():
        database.create_view(name, select)


def create_indexes(connection: sqlite3.Connection) -> None:
    database = _database(connection)
    for table, columns in _INDEXES:
        database.table(table).create_index(columns.split(), if_not_exists=True)
    for name, index in _PARTIAL_INDEXES.items():
        database.execute(f"CREATE INDEX IF NOT EXISTS idx_{name} ON {index}")


def _database(connection: sqlite3.Connection) -> "Database":
    # Only a new or rebuilt book needs it, and it imports numpy wherever that is installed.
    from sqlite_utils import Database  # noqa: PLC0415

    return Database(connection, execute_plugins=False)
