"""Checking house rules as people type them, against a JSON Schema made from the system's pack."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import reduce
from typing import TYPE_CHECKING, Any

from keelbook.domain import limits
from keelbook.domain.amounts import as_decimal, parse_credits, parse_number
from keelbook.domain.errors import BadPack, BadValue, did_you_mean, quoted
from keelbook.domain.packs.pack import Pack
from keelbook.domain.packs.table import Matcher, merged
from keelbook.domain.values.documents import Document
from keelbook.domain.values.names import clean_text, snake

if TYPE_CHECKING:
    from jsonschema import ValidationError

DIALECT = "https://json-schema.org/draft/2020-12/schema"
HEADER = ("system", "title", "stated")
"""The keys of `[pack]` in a file of house rules."""


def pack_schema(pack: Pack) -> Document:
    schema = _Schemas(pack).of(pack.data, "")
    paths = {"type": "array", "items": {"type": "string"}}
    header = {
        "system": {"const": pack.system},
        "title": {"type": "string", "maxLength": limits.NAME_LENGTH},
        "stated": {**paths, "description": "Figures here that are copied from a rule text."},
    }
    schema["properties"]["pack"] = _closed(header)
    return {"$schema": DIALECT, "title": f"Keelbook house rules for {pack.system}", **schema}


def _closed(properties: Document) -> Document:
    return {"type": "object", "properties": properties, "additionalProperties": False}


class _Schemas:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.signed, self.positive, self.fractional = (
            Matcher(pack.meta.get(kind, ())) for kind in ("signed", "positive", "fractional")
        )
        self.ceilings: list[tuple[Matcher, int]] = [
            (Matcher([pattern]), most) for pattern, most in pack.meta.get("most", {}).items()
        ]

    def of(self, value: Any, path: str) -> Document:
        if (examples := self.pack.said("either", path)) is None:
            return self._like(value, path)
        # Each keyword of a schema bears on one type only, so the two can be one schema.
        first, second = (self._like(example, path) for example in examples)
        return first | second | {"type": [first["type"], second["type"]]}

    def _like(self, value: Any, path: str) -> Document:
        if isinstance(value, dict):
            return self._table(value, path)
        if isinstance(value, list):
            items = self._like(self._widest(value) if value else "", path)
            return {"type": "array", "items": items, "maxItems": limits.INSTANCES}
        if (options := self.pack.said("choices", path)) is not None:
            return {"enum": options}
        if isinstance(value, bool):
            return {"type": "boolean"}
        if isinstance(value, str):
            return {"type": "string", "maxLength": limits.VALUE_LENGTH, "examples": [value]}
        whole = isinstance(value, int) and not self.fractional.match(path)
        most = self._most(path)
        schema: Document = {"type": "integer" if whole else "number", "maximum": most}
        if self.positive.match(path):
            return schema | {"exclusiveMinimum": 0}
        return schema | {"minimum": -most if self.signed.match(path) else 0}

    def _most(self, path: str) -> int:
        named = (most for pattern, most in self.ceilings if pattern.match(path))
        return min(named, default=limits.CREDITS)

    def _table(self, table: Document, path: str) -> Document:
        prefix = f"{path}." if path else ""
        schema = _closed({key: self.of(value, prefix + key) for key, value in table.items()})
        if about := self.pack.said("about", path):
            schema["description"] = about
        if not self.pack.is_open(path):
            return schema
        given = self.pack.said("rows", path)
        rows = [*table.values(), *([] if given is None else [given])]
        example = self._widest(rows)
        schema["additionalProperties"] = self.of(example, f"{prefix}NAME")
        if isinstance(example, dict):
            # Any row may have the figures that its neighbours have; a new one needs the usual ones.
            usual = [key for key in example if key != "about" and all(key in row for row in rows)]
            schema["additionalProperties"]["required"] = self.pack.said("needs", path) or usual
            schema["properties"] = {key: self.of(example, prefix + key) for key in table}
        return schema

    def _widest(self, values: list[Any]) -> Any:
        """One value with the shape of them all: every key, and decimals if any has them."""
        if not all(isinstance(value, dict) for value in values):
            decimals = (value for value in values if isinstance(value, Decimal))
            return next(decimals, next(filter(None, values), values[0]))
        keys = reduce(merged, values)
        return {key: self._widest([row[key] for row in values if key in row]) for key in keys}


def check_typos(known: Document, table: Document, prefix: str = "") -> None:
    """Refuse a new entry whose name is one typo from an old one's, unless it has an `about`."""
    describable = any(isinstance(row, dict) and "about" in row for row in known.values())
    for key, entry in table.items():
        is_row = isinstance(entry, dict)
        if key in known:
            if is_row and isinstance(known[key], dict):
                check_typos(known[key], entry, f"{prefix}{key}.")
            continue
        # Rows that take no description have too many figures to be written whole by mistake.
        doubtful = describable and not entry.get("about") if is_row else True
        if doubtful and (meant := [name for name in known if _one_typo_apart(key, name)]):
            way = "give it an about" if is_row else "choose a name less like that one"
            raise BadPack(
                f"{prefix}{key}: no such key.", f"Did you mean {meant[0]}? If it is new, {way}."
            )


def _one_typo_apart(typed: str, name: str) -> bool:
    """One letter added, dropped, changed or swapped. Codes and numbered series are never typos."""
    if len(name) < 5 or re.sub(r"\d", "", typed) == re.sub(r"\d", "", name):
        return False
    return bool(_shortenings(typed) & _shortenings(name))


def _shortenings(word: str) -> set[str]:
    return {word[:place] + word[place + 1 :] for place in range(len(word) + 1)}


_KINDS = {
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "string": "text in quotes",
    "array": "a list in square brackets, given whole",
    "object": "a table of its own",
}
_AMOUNT = r"(?i)[+-]?([km]?cr ?)?\d[\d,.]*( ?[km]?cr)?"
_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def read_rules(pack: Pack, typed: Document) -> Document:
    """`typed` in the pack's own spellings. Whatever does not fit the pack is refused."""
    rules, schema = _with_header(typed), pack_schema(pack)
    # First, since rules for another system would otherwise be refused for their keys.
    if isinstance(system := rules["pack"].get("system"), str) and snake(system) != pack.system:
        raise BadPack(f"pack.system: these rules are for {quoted(system)}, not {pack.system}.")
    rules = _Speller(pack, rules).table(rules, schema, "")
    from jsonschema import Draft202012Validator  # noqa: PLC0415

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
        kind, wanted = schema.get("type"), schema
        if isinstance(kind, list):
            kind = _meant(value, kind)
            schema = schema | {"type": kind}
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
            raise BadPack(f"{path}: needs {_wanted(wanted)}, not {_told(value)}.")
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


def _meant(value: Any, kinds: list[str]) -> str:
    """Which of a figure's two types a value is. Text that is plainly an amount is a number."""
    if isinstance(value, dict) and "object" in kinds:
        return "object"
    is_text = isinstance(value, str) and not re.fullmatch(_AMOUNT, value.strip())
    return "string" if is_text and "string" in kinds else kinds[0]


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
    if kinds := schema.get("type"):
        return " or ".join(_KINDS[kind] for kind in ([kinds] if isinstance(kinds, str) else kinds))
    return f"one of {', '.join(schema.get('enum') or [schema['const']])}"


def _told(value: object) -> str:
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    if isinstance(value, bool | int | Decimal):
        return str(value).lower()[:60]
    return quoted(value)


def _explain(error: "ValidationError", pack: Pack) -> str:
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
