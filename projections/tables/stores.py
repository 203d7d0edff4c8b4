"""Parts that have come off ships: who keeps each, and where it went."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from keelbook.domain.errors import Clash, Command, NotFound, quoted
from keelbook.projections.tables.lookup import Tables

IN_STORE = "in store"


@dataclass(frozen=True)
class Item:
    item: str
    """The event that stored it, and its place among that event's parts: `57-1`."""
    part: str
    value: str
    damaged: bool
    system: str
    from_ship: str
    event: int
    date: str
    keeper: str | None
    status: str
    """`in store`, `fitted` or `sold`."""
    gone_event: int | None
    gone_date: str | None
    to_ship: str | None


def items(tables: Tables, condition: str = "1", *parameters: object) -> list[Item]:
    sql = f"SELECT * FROM store WHERE {condition} ORDER BY event, length(item), item"
    return [
        Item(item, part, value, bool(damaged), *rest)
        for item, part, value, damaged, *rest in tables.rows(sql, *parameters)
    ]


def available(tables: Tables, typed: str) -> Item:
    name = re.sub(r"[.:/]", "-", typed.strip().removeprefix("#"))
    for item in items(tables, "item = ?", name):
        if item.status == IN_STORE:
            return item
        where = f"fitted to {item.to_ship}" if item.to_ship else "sold"
        raise Clash(
            f"Item {name} ({item.part}) was {where} on {item.gone_date} (event {item.gone_event}).",
            Command("store"),
            " lists what is left.",
        )
    raise NotFound(f"No store holds an item {quoted(typed)}.", Command("store"), " lists them.")


def check_moves(tables: Tables, events: Iterable[int]) -> None:
    """Each item that these events moved must be stored before it leaves, and leave only once."""
    sql = "SELECT item FROM store_moves WHERE event = ?"
    for item in sorted({item for event in events for (item,) in tables.rows(sql, event)}):
        moves = list(
            tables.rows(
                "SELECT m.move, m.event, s.name FROM moves m JOIN ships s ON s.id = m.ship"
                " WHERE m.item = ? ORDER BY m.day, m.event",
                item,
            )
        )
        uses = [
            f"{move} in event {event} of {ship}" for move, event, ship in moves if move != "stored"
        ]
        if len(uses) > 1:
            raise Clash(f"item {item} would be both {' and '.join(uses)}")
        if uses and moves[0][0] != "stored":
            raise Clash(f"item {item} was {uses[0]}, and would not be in a store by then")
