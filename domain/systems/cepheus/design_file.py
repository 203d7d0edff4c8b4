"""A design file's `[design]` table: reading it as orders, writing it, and its JSON Schema."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import groupby

from keelbook.domain import limits
from keelbook.domain.amounts import as_decimal, parse_whole
from keelbook.domain.errors import BadValue, Refusal, did_you_mean, quoted
from keelbook.domain.packs import Pack
from keelbook.domain.parts import (
    DESTROYED,
    Catalogue,
    CraftRef,
    Design,
    Order,
    design_tables,
    instances,
)
from keelbook.domain.rules.templates import built_in_craft
from keelbook.domain.system import System
from keelbook.domain.systems.cepheus.figures import CepheusFigures, figures_of
from keelbook.domain.systems.cepheus.turrets import Turret
from keelbook.domain.systems.cepheus.vessel import DEFAULTS
from keelbook.domain.values.documents import Document
from keelbook.domain.values.names import clean_text, pick, snake

COUNTED = ("software", "accommodations", "components", "hangars", "bays", "screens", "ammunition")
"""Tables of part names and numbers. Each has the name of the pack's table of those parts."""

BY_CRAFT = {"custom_hangars": "custom_hangar", "launch_tubes": "launch_tube"}
"""Lists of `{ craft_tons, count }`, and the part that each holds."""

TURRET_OPTIONS = ("pop_up", "fixed")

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


def write(system: System, pack: Pack, design: Design) -> Document:
    left, figures = dict(design), figures_of(pack)
    sections: Document = {}
    if "armour" in left or "armour_type" in left:
        kind = left.pop("armour_type", DEFAULTS["armour_type"])
        sections["armour"] = {"type": kind, "points": int(left.pop("armour", 0))}
    sections["armour_options"] = [name for name in figures.armour.options if left.pop(name, None)]
    if "computer" in left:
        model = left.pop("computer")
        sections["computer"] = {"model": int(model) if model.isdecimal() else model}
        if options := [name for name in figures.computers.options if left.pop(name, None)]:
            sections["computer"]["options"] = options
    for section in (*COUNTED, "parts"):
        aboard = {name: left.pop(name) for name in figures.counted[section] if name in left}
        sections[section] = {name: 1 if n == "yes" else int(n) for name, n in aboard.items()}
    for section, part in BY_CRAFT.items():
        sections[section] = [
            {"craft_tons": as_decimal(Fraction(size)), "count": count}
            for size, count in _runs(_take(left, part))
        ]
    sections["turrets"] = [_turret(value, count) for value, count in _runs(_take(left, "turret"))]
    craft: Counter[str] = Counter()
    for value, count in Counter(_take(left, "carried_craft")).items():
        craft[_craft_key(system, pack, CraftRef.parse(value))] += count
    sections["carried_craft"] = dict(craft)
    sections["spares"] = _take(left, "spare")
    sections["unlisted"] = [_unlisted_table(value) for value in _take(left, "custom")]
    plain = design_tables.write(system.catalogue(pack, design), left)
    return plain | {key: section for key, section in sections.items() if section}


def _take(left: dict[str, str], part: str) -> list[str]:
    return [left.pop(key) for key in instances(left, part)]


def _runs(values: list[str]) -> list[tuple[str, int]]:
    return [(value, len(list(run))) for value, run in groupby(values)]


def _turret(value: str, count: int) -> Document:
    turret = Turret.stored(value)
    option = {turret.option: True} if turret.option else {}
    return {"mount": turret.mount, **option, "count": count, "weapons": list(turret.weapons)}


def _craft_key(system: System, pack: Pack, craft: CraftRef) -> str:
    """A built-in's key, or else the size and price, which mean the same in any book."""
    unpinned = replace(craft, event=None)
    try:
        built_in = built_in_craft(system, pack, craft.name) == unpinned
    except Refusal:
        built_in = False
    return craft.name if built_in else str(unpinned)


def _unlisted_table(value: str) -> Document:
    name, tons, cost = value.rsplit(":", 2)
    figures = {"tons": as_decimal(Fraction(tons)), "cost": int(cost)}
    return {"name": name} | {key: figure for key, figure in figures.items() if figure}


_COUNT = {"type": "integer", "minimum": 0}
_TEXT = {"type": "string"}


def schema(figures: CepheusFigures, catalogue: Catalogue) -> Document:
    whole = design_tables.schema(catalogue)
    plain = whole["properties"]
    armour = _record("points", type=plain["armour_type"], points=_COUNT)
    options = _array(_offered(figures.computers.options))
    computer = _record("model", model=plain["computer"], options=options)
    turret = _record(
        "mount",
        mount=_offered(figures.turrets),
        count=_COUNT,
        weapons=_array(_offered(figures.turret_weapons)),
        **{option: {"type": "boolean"} for option in TURRET_OPTIONS},
    )
    by_craft = _record("craft_tons", craft_tons={"type": "number"}, count=_COUNT)
    unlisted = _record(
        "name", name=_TEXT, tons={"type": "number"}, cost={"type": ["integer", "string"]}
    )
    whole["properties"] = plain | {
        "armour": {"anyOf": [armour, plain["armour"], _TEXT]},
        "electronics": {"anyOf": [plain["electronics"], {"const": DESTROYED}]},
        "armour_options": _array(_offered(figures.armour.options)),
        "computer": {"anyOf": [computer, plain["computer"]]},
        **{
            section: _counts(catalogue, figures.counted[section]) for section in (*COUNTED, "parts")
        },
        **{section: _array(by_craft) for section in BY_CRAFT},
        "turrets": _array({"anyOf": [turret, _TEXT]}),
        "carried_craft": {"anyOf": [_counts(catalogue, ()), plain["carried_craft"]]},
        "spares": plain["spare"],
        "unlisted": _array(unlisted),
    }
    return whole


def _record(required: str, /, **properties: object) -> Document:
    closed = {"required": [required], "additionalProperties": False}
    return {"type": "object", "properties": properties, **closed}


def _array(item: Document) -> Document:
    return {"type": "array", "items": item}


def _offered(names: Iterable[str]) -> Document:
    """A table's own rules may add names, so these are not enforced."""
    return {**_TEXT, "examples": list(names)}


def _counts(catalogue: Catalogue, names: Iterable[str]) -> Document:
    properties = {name: {**_COUNT, "description": catalogue[name].about} for name in names}
    return {"type": "object", "properties": properties, "additionalProperties": _COUNT}
