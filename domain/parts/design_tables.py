"""The plain form of a design file's `[design]` table: one key for each part."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

from keelbook.domain.amounts import as_decimal
from keelbook.domain.errors import BadValue, quoted
from keelbook.domain.parts import (
    Catalogue,
    Choice,
    Craft,
    CraftRef,
    Design,
    Flag,
    Level,
    Order,
    Several,
    part_name,
)
from keelbook.domain.parts.kinds import DESTROYED, LOST, BuiltIn, repeats
from keelbook.domain.values.documents import Document


def read(table: Document) -> list[Order]:
    return [
        order(key, value)
        for key, given in table.items()
        for value in (given if isinstance(given, list) else [given])
    ]


def order(key: str, value: object) -> Order:
    """The order that sets a part to a value from a file."""
    if isinstance(value, bool):
        value = "yes" if value else "no"
    if not isinstance(value, str | int | Decimal):
        raise BadValue(f"design key {quoted(key)} needs a number, text, true or false.")
    if "=" in key:
        raise BadValue(f"design key {quoted(key)} holds an equals sign.", "Write PART = VALUE.")
    return Order.parse(f"{key}={value}")


def write(catalogue: Catalogue, design: Design) -> Document:
    table: Document = {}
    for key in catalogue.ordered(design):
        value = design[key]
        match catalogue[key]:
            case Craft():
                # The event at which a craft was pinned means nothing in another book.
                craft = replace(CraftRef.parse(value), event=None)
                table.setdefault(part_name(key), []).append(_once(str(craft)))
            case Several():
                table.setdefault(part_name(key), []).append(_once(value))
            case Flag():
                table[key] = value == "yes"
            case BuiltIn() if value == LOST:
                table[key] = DESTROYED
            case Level():
                table[key] = as_decimal(Fraction(value))
            case _:
                table[key] = int(value) if value.isdigit() else value
    return table


def _once(value: str) -> str:
    """A name such as `4x4 rover` must not be read back as four rovers."""
    return value if repeats(value)[1] == value else f"1x{value}"


def schema(catalogue: Catalogue) -> Document:
    properties: Document = {}
    for part in catalogue:
        shape: dict[str, Any]
        match part:
            case Several():
                shape = {"type": "array", "items": {"type": "string", "examples": [part.example]}}
            case Flag():
                shape = {"type": "boolean"}
            case Choice(options=options):
                # A table's own rules may add options, so these are offered, not enforced.
                examples = [int(option) if option.isdigit() else option for option in options]
                shape = {"type": ["string", "integer"], "examples": examples}
            case _:
                shape = {"type": "number"}
        properties[part.name] = {**shape, "description": part.about}
    required = [part.name for part in catalogue if part.required]
    return {"type": "object", "properties": properties, "required": required}
