"""House rules as people type them, respelt the way that the pack has them, and checked."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import lru_cache
from typing import Any

from jsonschema import Draft202012Validator, ValidationError

from keelbook.domain import limits
from keelbook.domain.amounts import as_decimal, parse_credits, parse_number
from keelbook.domain.errors import BadPack, BadValue, did_you_mean, quoted
from keelbook.domain.packs.pack import Pack
from keelbook.domain.packs.schema import HEADER, pack_schema
from keelbook.domain.values.documents import Document
from keelbook.domain.values.names import clean_text, snake

_KINDS = {
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "string": "text in quotes",
    "array": "a list in square brackets, given whole",
    "object": "a table of its own",
}
_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_schema_of = lru_cache(maxsize=8)(pack_schema)


def read_rules(pack: Pack, typed: Document) -> Document:
    """`typed` in the pack's own spellings. Whatever does not fit the pack is refused."""
    rules, schema = _with_header(typed), _schema_of(pack)
    # First, since rules for another system would otherwise be refused for their keys.
    if isinstance(system := rules["pack"].get("system"), str) and snake(system) != pack.system:
        raise BadPack(f"pack.system: these rules are for {quoted(system)}, not {pack.system}.")
    rules = _Speller(pack, rules).table(rules, schema, "")
    errors = Draft202012Validator(schema).iter_errors(rules)
    if error := min(errors, key=lambda error: len(error.path), default=None):
        raise BadPack(_explain(error, pack))
    return rules


def _with_header(typed: Document) -> Document:
    """Gather under `[pack]` the lines that a design file would have at its top."""
    rules: Document = {}
    lines: list[tuple[str, Any]] = []
    for key, value in typed.items():
        if snake(key) == "pack":
            if not isinstance(value, dict):
                raise BadPack("pack: needs a table of its own, with system, title or stated.")
            lines += value.items()
        elif snake(key) in (*HEADER, "name") and not isinstance(value, dict):
            lines.append((key, value))
        else:
            rules[key] = value
    header: Document = {}
    for key, value in lines:
        key = "title" if snake(key) == "name" else snake(key)
        if header.setdefault(key, value) != value:
            raise BadPack(f"pack.{key}: given twice.", "Keep one.")
    return {"pack": header, **rules}


class _Speller:
    def __init__(self, pack: Pack, rules: Document) -> None:
        self.names = {word for word in _keys(pack.data) if re.fullmatch(r"[a-z]\w{2,}", word)}
        # A new drive letter is in several tables, and must be spelt alike in all of them.
        self.capitalised = {
            snake(key): re.sub(r"[\s\-_]+", "_", key.strip())
            for key in sorted(_keys(rules), reverse=True)
        }

    def table(self, table: Document, schema: Document, path: str) -> Document:
        known = {snake(key): key for key in schema["properties"]}
        tidied: Document = {}
        for typed, value in table.items():
            key = known.get(snake(typed)) or self._new_key(typed, known.values())
            where = f"{path}.{key}".lstrip(".")
            if key in tidied:
                raise BadPack(f"{where}: given twice, in two spellings.", "Keep one.")
            if key in schema["properties"]:
                tidied[key] = self._value(value, schema["properties"][key], where)
            else:
                tidied[key] = self._new_entry(key, value, schema, where)
        return tidied

    def _new_key(self, typed: str, neighbours: Iterable[str]) -> str:
        capitals = [key != key.lower() for key in neighbours]
        return self.capitalised[snake(typed)] if 2 * sum(capitals) > len(capitals) else snake(typed)

    def _new_entry(self, key: str, value: Any, table: Document, where: str) -> Any:
        schema, neighbours = table["additionalProperties"], table["properties"]
        if "." in key:
            raise BadPack(f"{quoted(where)}: a name holds no dot.", "Write a path without quotes.")
        if not re.fullmatch(r"[\w:]{1,60}", key):
            raise BadPack(f"{quoted(where)}: a key has up to 60 letters, digits and underscores.")
        if not schema:
            hint = did_you_mean(key, neighbours) or f" Keys here: {', '.join(neighbours)}."
            raise BadPack(f"{where}: no such key.", hint)
        entry = self._value(value, schema, where)
        # A row with no figures, such as a drawback, still needs something to show that it is there.
        return {"about": ""} if entry == {} and "about" in schema.get("properties", ()) else entry

    def _value(self, value: Any, schema: Document, path: str) -> Any:
        kind = schema.get("type")
        if isinstance(value, dict) and kind == "object":
            return self.table(value, schema, path)
        if isinstance(value, list) and kind == "array":
            if len(value) > limits.INSTANCES:
                raise BadPack(f"{path}: is past the limit of {limits.INSTANCES:,} entries.")
            return [self._value(item, schema["items"], path) for item in value]
        if isinstance(value, str):
            return self._text(clean_text(value, f"value of {path}"), schema, path)
        if isinstance(value, int) and abs(value) > limits.CREDITS:
            raise BadPack(f"{path}: is past the limit of {limits.CREDITS:,}.")
        if isinstance(value, Decimal | float) and kind in ("integer", "number"):
            return _amount(str(value), kind, path)
        if isinstance(value, dict | list):
            raise BadPack(f"{path}: needs {_wanted(schema)}, not {_told(value)}.")
        return value

    def _text(self, text: str, schema: Document, path: str) -> Any:
        match schema.get("type"):
            case "integer" | "number" as kind:
                return _amount(text.removesuffix("%") if "percent" in path else text, kind, path)
            case "boolean":
                return _SWITCHES.get(snake(text), text)
            case "array" if schema["items"].get("type", "string") == "string":
                return [self._text(text, schema["items"], path)]
            case "string" if path == "ownership.tiers" or path.startswith("restricted."):
                return snake(text)
            case "string":
                names_a_row = self.names.intersection(schema.get("examples", ()))
                return snake(text) if names_a_row and snake(text) in self.names else text
        options = schema.get("enum", [schema.get("const")])
        return next((each for each in options if snake(str(each)) == snake(text)), text)


def _keys(table: Document) -> Iterator[str]:
    for key, value in table.items():
        yield key
        if isinstance(value, dict):
            yield from _keys(value)


def _amount(text: str, kind: str, path: str) -> int | Decimal:
    if kind == "integer" and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
        raise BadPack(f"{path}: needs a whole number.", f"Write {text} without the point.")
    try:
        return as_decimal(parse_number(text, f"{path}:", limits.CREDITS))
    except BadValue:
        if re.search(r"(?i)cr|\d\s*([kmb]|bn|thousand|million|billion)$", text):
            return parse_credits(text, f"{path}:", signed=True)
        raise


def _wanted(schema: Document) -> str:
    if "type" in schema:
        return _KINDS[schema["type"]]
    return f"one of {', '.join(schema.get('enum') or [schema['const']])}"


def _told(value: object) -> str:
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    if isinstance(value, bool | int | Decimal):
        return str(value).lower()[:60]
    return quoted(value)


def _explain(error: ValidationError, pack: Pack) -> str:
    keys = [key for key in error.path if isinstance(key, str)]
    path = ".".join(keys)
    wanted: Any = error.validator_value
    instance: Any = error.instance
    schema: Any = error.schema
    match error.validator:
        case "required":
            neighbours: Any = pack.data
            for key in keys[:-1]:
                neighbours = neighbours.get(key, {})
            needs = ", ".join(key for key in wanted if key not in instance)
            return f"{path}: a new entry needs {needs}.{did_you_mean(keys[-1], neighbours)}"
        case "type" | "enum" | "const":
            return f"{path}: needs {_wanted(schema)}, not {_told(instance)}."
        case "minimum":
            return f"{path}: cannot be below {wanted:,}."
        case "exclusiveMinimum":
            return f"{path}: must be above {wanted}."
        case "maximum" | "maxLength" | "maxItems":
            return f"{path}: is past the limit of {wanted:,}."
        case _:
            return f"{path}: {error.message}."
