"""The rows of each table. See docs/api.md."""

from typing import Any, NamedTuple


class BookRow(NamedTuple):
    """How far into the log the tables have read, and which release wrote them."""

    id: int
    position: int
    hash: str
    calendar: str | None
    release: str


class EventRow(NamedTuple):
    number: int
    command: int
    ship: int | None
    branch: int | None
    version: int
    type: str
    secret: int | None
    date: str
    recorded: str
    author: str
    note: str
    imported: str
    data: str


class PackRow(NamedTuple):
    """A stored pack, and the `event` that holds its text."""

    hash: str
    system: str
    event: int


class ShipRow(NamedTuple):
    id: int
    name: str
    key: str
    system: str
    status: str
    owner: str | None
    date: str
    day: int
    price: int | None
    paid: int
    legal: int | None
    ready: str | None
    yard: str
    place: str


class BranchRow(NamedTuple):
    id: int
    ship: int
    name: str
    parent: int | None = None
    fork_event: int | None = None
    fork_date: str | None = None
    closed: int = 0
    undone: int = 0


class TagRow(NamedTuple):
    id: int
    ship: int | None
    at_event: int
    at_date: str | None
    name: str


class TimelineRow(NamedTuple):
    """An event counted on a branch from the command `since` to the command `until`.

    `until` is `None` while it still counts. `note` and `price` are as amended.
    """

    branch: int
    event: int
    since: int
    until: int | None
    day: int | None
    date: str
    note: str | None
    price: int | None


class SnapshotRow(NamedTuple):
    """A saved state, which keeps a long fold short. `newest` is the latest command in it.

    The ship, its dues, the owners named so far and the companies are JSON.
    """

    branch: int
    day: int
    event: int
    newest: int
    ship: str
    dues: str
    named: str
    companies: str


class SheetRow(NamedTuple):
    """The book's own story has one too, with no sheet. Its `stakes` are those of each company."""

    branch: int
    sheet: str | None
    fault: str | None
    dues: str
    worth: str
    stakes: str


class OwnerRow(NamedTuple):
    """An owner's cash and unpaid bills, as of one ship's last event. Ship 0 is the book itself.

    `since` is the first event that names them. The sums are text, since the payments of an earlier
    release may sum past 64 bits.
    """

    ship: int
    key: str
    owner: str | None
    since: int
    cash: str
    owed: str


class PostingRow(NamedTuple):
    """A monthly bill has the `day` and `event` of the entry that follows it, and is `billed`."""

    branch: int
    day: int
    event: int
    line: int
    billed: int
    date: str
    kind: str
    category: str
    label: str
    label_key: str | None
    amount: int
    origin: str
    from_account: str
    from_owner: str | None
    from_name: str
    to_account: str
    to_owner: str | None
    to_name: str


class PartRow(NamedTuple):
    branch: int
    part: str
    value: str
    event: int


class BudgetRow(NamedTuple):
    branch: int
    budget: str
    used: float
    available: float


class PriceLineRow(NamedTuple):
    branch: int
    line: int
    amount: int
    event: int
    part: str
    label: str
    arithmetic: str
    rule: str
    origin: str


IS_CRAFT = "lot GLOB '*-0'"
"""The moves of carried craft. A letter before the star would make SQLite use the wrong index."""


class MoveRow(NamedTuple):
    """A step in a thing's life on main. `item` is the store item that it entered, if any."""

    ship: int
    day: int
    event: int
    line: int
    date: str
    thing: str
    what: str
    place: str
    part: str
    owner: str | None
    amount: int | None
    item: str | None
    from_item: str | None
    lot: str
    units: float
    kind: str
    move: str


class ItemRow(NamedTuple):
    """An item in a store, or the part of one that has left it."""

    item: str
    line: int
    part: str
    value: str
    damaged: int
    ship: int
    event: int
    date: str
    keeper: str | None
    status: str
    gone_event: int | None
    gone_date: str | None
    count: float  # type: ignore[assignment]
    things: str
    buyer: str | None
    price: int | None


class TableSpec(NamedTuple):
    name: str
    key: tuple[str, ...]


TABLES: dict[Any, TableSpec] = {
    BookRow: TableSpec("book", ("id",)),
    EventRow: TableSpec("events", ("number",)),
    PackRow: TableSpec("packs", ("hash",)),
    ShipRow: TableSpec("ships", ("id",)),
    BranchRow: TableSpec("branches", ("id",)),
    TagRow: TableSpec("tags", ("id",)),
    TimelineRow: TableSpec("timeline", ("branch", "event", "since")),
    SnapshotRow: TableSpec("snapshots", ("branch", "day", "event")),
    SheetRow: TableSpec("sheets", ("branch",)),
    OwnerRow: TableSpec("owners", ("ship", "key")),
    PostingRow: TableSpec("postings", ("branch", "day", "event", "line")),
    PartRow: TableSpec("parts", ("branch", "part")),
    BudgetRow: TableSpec("budgets", ("branch", "budget")),
    PriceLineRow: TableSpec("price_lines", ("branch", "line")),
    MoveRow: TableSpec("thing_moves", ("ship", "day", "event", "line")),
    ItemRow: TableSpec("store_items", ("item", "line")),
}
"""By the type of their rows."""

PLAYERS = "players_"
"""In a book with a secret, each table has a twin with this prefix, of the open entries alone."""
