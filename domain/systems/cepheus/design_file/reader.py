"""Reading a design file's `[design]` table as orders."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial

from keelbook.domain import limits
from keelbook.domain.amounts import parse_whole
from keelbook.domain.errors import BadValue, did_you_mean, quoted
from keelbook.domain.parts import Order, design_tables
from keelbook.domain.systems.cepheus.design_file.layout import BY_CRAFT, COUNTED, TURRET_OPTIONS
from keelbook.domain.values.documents import Document
from keelbook.domain.values.names import clean_text, pick, snake

Reader = Callable[[str, object], Iterator[Order]]

_NUMBERED = ("turret", "custom", "carried_craft", "spare", *BY_CRAFT.values())


def read(table: Document) -> list[Order]:
    orders: list[Order] = []
    for key, value in _table("design", table).items():
        orders += _READERS.get(key, _plain)(key, value)
    seen: set[str] = set()
    for order in orders:
        if order.part in seen and order.part not in _NUMBERED:
            raise BadValue(f"The design gives {quoted(order.part)} twice.", "Keep one.")
        seen.add(order.part)
    return orders


def _plain(key: str, value: object) -> Iterator[Order]:
    """A part by its own name. The catalogue judges the name, since a table may have its own."""
    values = value if isinstance(value, list) else [value]
    nested = any(isinstance(item, dict | list) for item in values)
    if nested or (isinstance(value, list) and key not in _NUMBERED):
        hint = did_you_mean(key, _READERS) or f" Those that may are {', '.join(_READERS)}."
        raise BadValue(f"The design key {quoted(key)} cannot hold a table or list.", hint)
    return (design_tables.order(key, item) for item in values)


def _armour(key: str, value: object) -> Iterator[Order]:
    if not isinstance(value, dict | list):
        yield from _plain(key, value)
        return
    fields = _fields(key, value, required=("points",), optional=("type",))
    if "type" in fields:
        yield Order("armour_type", _text(f"{key}.type", fields["type"]))
    yield Order("armour", _text(f"{key}.points", fields["points"]))


def _computer(key: str, value: object) -> Iterator[Order]:
    if not isinstance(value, dict | list):
        yield from _plain(key, value)
        return
    fields = _fields(key, value, required=("model",), optional=("options",))
    options = _texts(f"{key}.options", fields.get("options", []))
    yield Order("computer", "/".join([_text(f"{key}.model", fields["model"]), *options]))


def _flags(key: str, value: object) -> Iterator[Order]:
    return (Order(snake(name), "yes") for name in _texts(key, value))


def _spares(key: str, value: object) -> Iterator[Order]:
    return (Order("spare", text) for text in _texts(key, value))


def _counted(key: str, value: object) -> Iterator[Order]:
    for name, number in _table(key, value).items():
        amount = int(number) if isinstance(number, bool) else number
        yield Order(name, _text(f"{key}.{name}", amount))


def _by_craft(part: str, key: str, value: object) -> Iterator[Order]:
    for entry in _list(key, value):
        fields = _fields(key, entry, required=("craft_tons",), optional=("count",))
        size = _text(f"{key}.craft_tons", fields["craft_tons"])
        yield from _times(f"{key}.count", fields.get("count", 1), part, size)


def _turrets(key: str, value: object) -> Iterator[Order]:
    for entry in _list(key, value):
        if isinstance(entry, str):
            yield design_tables.order("turret", entry)
            continue
        optional = ("count", "weapons", *TURRET_OPTIONS)
        fields = _fields(key, entry, required=("mount",), optional=optional)
        named = [_text(f"{key}.mount", fields["mount"])]
        named += [
            name for name in TURRET_OPTIONS if _true(f"{key}.{name}", fields.get(name, False))
        ]
        named += _texts(f"{key}.weapons", fields.get("weapons", []))
        yield from _times(f"{key}.count", fields.get("count", 1), "turret", ",".join(named))


def _carried_craft(key: str, value: object) -> Iterator[Order]:
    if not isinstance(value, dict):
        yield from _plain(key, value)
        return
    for typed, count in value.items():
        name = _text(f"{key} name", typed)
        yield from _times(f"{key}.{name}", count, "carried_craft", name)


def _unlisted(key: str, value: object) -> Iterator[Order]:
    for entry in _list(key, value):
        fields = _fields(key, entry, required=("name",), optional=("tons", "cost"))
        texts = (_text(f"{key}.{name}", fields.get(name, 0)) for name in ("name", "tons", "cost"))
        yield from _times(key, 1, "custom", ":".join(texts))


_READERS: dict[str, Reader] = {
    "armour": _armour,
    "armour_options": _flags,
    "computer": _computer,
    **dict.fromkeys((*COUNTED, "parts"), _counted),
    **{key: partial(_by_craft, part) for key, part in BY_CRAFT.items()},
    "turrets": _turrets,
    "carried_craft": _carried_craft,
    "spares": _spares,
    "unlisted": _unlisted,
}


def _times(where: str, count: object, part: str, value: str) -> Iterator[Order]:
    times = parse_whole(_text(where, count), f"The design key {quoted(where)}", limits.INSTANCES)
    if times < 0:
        raise BadValue(f"The design key {quoted(where)} cannot be negative.", "Give 0 or more.")
    if times:
        # The count is written even when it is 1, so that a name such as "4x4" is not taken for one.
        yield Order(part, f"{times}x{value}")


def _fields(
    where: str, value: object, required: tuple[str, ...], optional: tuple[str, ...]
) -> Document:
    known = (*required, *optional)
    fields = {
        pick(key, known, f"key of {where}"): item for key, item in _table(where, value).items()
    }
    if missing := [key for key in required if key not in fields]:
        raise BadValue(f"The design key {quoted(where)} lacks {missing[0]}.", "Add it.")
    return fields


def _table(where: str, value: object) -> Document:
    if not isinstance(value, dict):
        raise _wrong_shape(where, "a table, as in { name = value }", value)
    table: Document = {}
    for typed, item in value.items():
        if (key := snake(_text(f"{where} key", typed))) in table:
            raise BadValue(
                f"{quoted(where)} gives {quoted(key)} twice, in two spellings.", "Keep one."
            )
        table[key] = item
    return table


def _list(where: str, value: object) -> list[object]:
    if not isinstance(value, list):
        raise _wrong_shape(where, "a list in square brackets", value)
    return value


def _texts(where: str, value: object) -> list[str]:
    return [_text(where, item) for item in _list(where, value)]


def _text(where: str, value: object) -> str:
    if (
        isinstance(value, bool)
        or not isinstance(value, str | int | Decimal)
        or not str(value).strip()
    ):
        raise _wrong_shape(where, "a number or text", value)
    return clean_text(str(value), f"design key {quoted(where)}", limits.VALUE_LENGTH)


def _true(where: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise _wrong_shape(where, "true or false", value)
    return value


def _wrong_shape(where: str, shape: str, value: object) -> BadValue:
    return BadValue(f"The design key {quoted(where)} needs {shape}, not {quoted(value)}.")
