"""The rows that say what has happened to things, and the store items that follow from them."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from pydantic import TypeAdapter

from keelbook.domain.accounts.stores import Item, Movement, Shelf, Taking
from keelbook.domain.errors import Command, NotFound, Refusal, quoted
from keelbook.domain.parts.lots import craft_lot, lot_event
from keelbook.domain.state.moves import Move
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.timeline import NEVER
from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.rows import IS_CRAFT, ItemRow, MoveRow
from keelbook.projections.tables.views import VIEWS

_MOVE_JSON = TypeAdapter(Move, config={"defer_build": True})


def move_rows(ship: Ship, day: int) -> Iterator[MoveRow]:
    """For the last event folded into a ship."""
    for line, move in enumerate(ship.moves, start=1):
        yield MoveRow(
            ship=ship.id,
            day=day,
            event=ship.event,
            line=line,
            date=ship.date,
            thing=move.thing.id,
            what=move.what,
            place=move.place,
            part=move.key,
            owner=move.owner,
            amount=move.amount,
            item=move.item,
            from_item=move.from_item,
            lot=move.thing.lot,
            units=float(move.thing.units),
            kind=move.thing.kind,
            move=_MOVE_JSON.dump_json(move).decode(),
        )


def item_rows(tables: Tables, name: str) -> Iterator[ItemRow]:
    for line, item in enumerate(shelf(tables, name).listing(), start=1):
        yield ItemRow(
            item=name,
            line=line,
            part=item.part,
            value=item.value,
            damaged=item.damaged,
            ship=tables.value("SELECT ship FROM events WHERE number = ?", item.event),
            event=item.event,
            date=item.date,
            keeper=item.keeper,
            status=item.status,
            gone_event=item.gone_event,
            gone_date=item.gone_date,
            count=float(item.count),
            things=" ".join(item.things),
            buyer=item.buyer,
            price=item.price,
        )


def in_store(tables: Tables, *, gone: bool) -> list[Item]:
    return _items(tables, "1" if gone else "gone_event IS NULL")


def stored_by(tables: Tables, event: int) -> list[Item]:
    return _items(tables, "item GLOB ?", f"{event}-*")


def taken_from(tables: Tables, ship: str) -> list[Item]:
    return _items(tables, "from_ship = ?", ship)


def ships_touched(tables: Tables, lot_or_item: str, event: int) -> set[int]:
    """`event` is the one that made it."""
    rows = tables.rows(
        "SELECT ship FROM thing_moves WHERE lot = ?1 OR item = ?1 OR from_item = ?1"
        " UNION SELECT ship FROM events WHERE number = ?2 AND ship IS NOT NULL",
        *(lot_or_item, min(event, NEVER)),
    )
    return {ship for (ship,) in rows}


def _items(tables: Tables, condition: str, *parameters: object) -> list[Item]:
    order = "event, length(item), item, gone_event"
    # The players' tables have no views.
    sql = f"SELECT * FROM ({VIEWS['store']}) WHERE {condition} ORDER BY {order}"
    return [item for item in map(_item, tables.rows(sql, *parameters)) if tables.shows(item.keeper)]


def item_number(typed: str) -> tuple[str, str | None] | None:
    """`57-1:4` is four out of item `57-1`."""
    found = re.fullmatch(r"#?([0-9]+)[-.:/]([0-9]+)(?:\s*[:xX]\s*(.*))?", typed.strip())
    return (f"{found[1]}-{found[2]}", found[3]) if found else None


def named(tables: Tables, typed: str) -> Taking:
    """As `available`, for a number that a user gave."""
    must_take_item_numbers(tables)
    return available(tables, typed)


def must_take_item_numbers(tables: Tables) -> None:
    if tables.for_players:
        raise Refusal(
            "The players' view knows no item by its number.", "Name a ship and one of its parts."
        )


def available(tables: Tables, typed: str) -> Taking:
    name, count = item_number(typed) or ("", None)
    if tables.value("SELECT 1 FROM store_items WHERE item = ?", name):
        return shelf(tables, name).take(count)
    cause = f"No store holds an item {quoted(typed)}.{_whereabouts(tables, typed)}"
    raise NotFound(cause, Command("store"), " lists the items.", item=name)


def shelf(tables: Tables, item: str) -> Shelf:
    return Shelf(item, _movements(tables, "m.item = ?1 OR m.from_item = ?1", item))


def carriages(tables: Tables) -> dict[tuple[int, int], list[MoveRow]]:
    """The moves of each ship of the book that has been aboard another, by craft and carrier."""
    found: dict[tuple[int, int], list[MoveRow]] = {}
    for move in tables.select(MoveRow, IS_CRAFT):
        found.setdefault((lot_event(move.lot), move.ship), []).append(move)
    return found


def craft_movements(tables: Tables, craft: int) -> list[Movement]:
    return _movements(tables, "m.lot = ?", craft_lot(craft))


def _movements(tables: Tables, condition: str, parameter: object) -> list[Movement]:
    rows = tables.rows(
        "SELECT m.event, m.date, s.name, s.system, m.move"
        f" FROM thing_moves m JOIN ships s ON s.id = m.ship WHERE {condition}"
        " ORDER BY m.day, m.event, m.line",
        parameter,
    )
    return [Movement._make((*row[:4], _MOVE_JSON.validate_json(row[4]))) for row in rows]


def _whereabouts(tables: Tables, typed: str) -> str:
    """For whoever gives a thing's id in the place of an item's number."""
    lot = typed.strip().capitalize().partition(".")[0]
    if not (moves := _movements(tables, "m.lot = ?", lot)):
        return ""
    last = moves[-1]
    where = {"aboard": f"aboard {last.ship}", "in store": f"in item {last.move.item}"}
    place = where.get(last.move.place, last.move.place)
    return f" That is a thing, and {last.move.thing.id} is {place}."


def _item(row: tuple[Any, ...]) -> Item:
    fields = dict(zip(Item.__dataclass_fields__, row, strict=True))
    count = Decimal(str(fields["count"]))
    fields["count"] = count if count % 1 else int(count)
    fields["damaged"], fields["things"] = bool(fields["damaged"]), tuple(fields["things"].split())
    return Item(**fields)


def item_names(tables: Tables) -> set[str]:
    return {row.item for row in tables.select(ItemRow)}


def items_moved(tables: Tables) -> set[str]:
    rows = tables.rows(
        "SELECT item FROM thing_moves WHERE item NOT NULL"
        " UNION SELECT from_item FROM thing_moves WHERE from_item NOT NULL"
    )
    return {item for (item,) in rows}


def events_of(tables: Tables, item: str) -> tuple[int, ...]:
    moves = tables.select(MoveRow, "item = ?1 OR from_item = ?1", item)
    return tuple(dict.fromkeys(move.event for move in moves))
