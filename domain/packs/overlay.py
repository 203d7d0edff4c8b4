"""Laying a table's own figures over a pack."""

import re
from decimal import Decimal
from typing import Any

from jsonschema import Draft202012Validator, ValidationError

from keelbook.domain import limits
from keelbook.domain.amounts import as_decimal, parse_credits, parse_number
from keelbook.domain.documents import Document
from keelbook.domain.errors import BadPack, BadValue, did_you_mean, quoted
from keelbook.domain.names import clean_text, snake
from keelbook.domain.packs.pack import Pack, leaves, matcher, merged
from keelbook.domain.packs.schema import pack_schema

_KINDS = {
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "string": "text in quotes",
    "array": "a list in square brackets",
    "object": "a table of its own",
}


def lay_over(pack: Pack, rules: Document) -> Pack:
    """`pack` with the figures in `rules` changed. Each is house unless listed as stated."""
    schema = pack_schema(pack)
    rules = _tidy(rules, schema, "")
    errors = Draft202012Validator(schema).iter_errors(rules)
    if error := min(errors, key=lambda error: len(error.path), default=None):
        raise BadPack(_explain(error, pack))
    header = rules.pop("pack", {})
    given, before = dict(leaves(rules)), dict(leaves(pack.data))
    for pattern in header.get("stated", ()):
        if not any(map(matcher([pattern]).match, given)):
            hint = did_you_mean(pattern, given)
            raise BadPack(f"pack.stated: {quoted(pattern)} names no figure in this file.{hint}")
    stated = matcher(header.get("stated", ()))
    overrides = {
        path: "stated" if stated.match(path) else "house"
        for path, value in given.items()
        if stated.match(path) or before.get(path) != value
    }
    if not overrides:
        return pack
    meta = merged(pack.meta, {"overrides": overrides, "title": header.get("title", "House rules")})
    return Pack({"pack": meta, **merged(pack.data, rules)})


def changes_from(base: Pack, pack: Pack) -> Document:
    """The rules that `lay_over` needs to make `pack` of `base`."""
    before = dict(leaves(base.data))
    rules: Document = {}
    overrides = pack.meta.get("overrides", {})
    for path, value in leaves(pack.data):
        if path in overrides or before.get(path) != value:
            for key in reversed(path.split(".")):
                value = {key: value}
            rules = merged(rules, value)
    if not rules:
        return {}
    stated = [path for path, origin in overrides.items() if origin == "stated"]
    header = {"system": pack.system, "title": pack.meta.get("title", "House rules")}
    return {"pack": header | ({"stated": stated} if stated else {}), **rules}


def _tidy(value: Any, schema: Document, path: str) -> Any:
    """Respell keys, options and amounts the way that the schema has them."""
    kind = schema.get("type")
    if isinstance(value, dict) and kind == "object":
        return _tidy_table(value, schema, path)
    if isinstance(value, list) and kind == "array":
        return [_tidy(item, schema["items"], path) for item in value]
    if isinstance(value, str | Decimal) and kind in ("integer", "number"):
        return _amount(str(value), path)
    if isinstance(value, str):
        options = schema.get("enum", [schema.get("const")])
        spellings = {snake(option): option for option in options if isinstance(option, str)}
        return spellings.get(snake(value), clean_text(value, f"value of {path}"))
    return value


def _tidy_table(table: Document, schema: Document, path: str) -> Document:
    known = {snake(key): key for key in schema["properties"]}
    tidied: Document = {}
    for typed, value in table.items():
        key = known.get(snake(typed), snake(typed))
        where = f"{path}.{key}".lstrip(".")
        inner = schema["properties"].get(key, schema["additionalProperties"])
        if key not in schema["properties"] and not re.fullmatch(r"[\w:]{1,60}", key):
            raise BadPack(f"{quoted(where)}: a key has up to 60 letters, digits and underscores.")
        if not inner:
            hint = did_you_mean(key, known.values()) or f" Keys here: {', '.join(known.values())}."
            raise BadPack(f"{where}: no such key.{hint}")
        if key in tidied:
            raise BadPack(f"{where}: given twice, in two spellings. Keep one.")
        tidied[key] = _tidy(value, inner, where)
    return tidied


def _amount(text: str, path: str) -> int | Decimal:
    try:
        return as_decimal(parse_number(text, path, limits.CREDITS))
    except BadValue:
        if re.search(r"(?i)cr|\d\s*[kmb]$", text):
            return parse_credits(text, path, signed=True)
        raise


def _explain(error: ValidationError, pack: Pack) -> str:
    keys = [str(key) for key in error.path]
    path, wanted = ".".join(keys), error.validator_value
    match error.validator:
        case "required":
            neighbours: Any = pack.data
            for key in keys[:-1]:
                neighbours = neighbours.get(key, {})
            needs = ", ".join(map(str, wanted))  # type: ignore[arg-type]
            return f"{path}: a new entry needs {needs}.{did_you_mean(keys[-1], neighbours)}"
        case "type":
            return f"{path}: needs {_KINDS[str(wanted)]}, not {quoted(error.instance)}."
        case "const":
            return f"{path}: these rules are for {quoted(error.instance)}, not {wanted}."
        case "minimum":
            return f"{path}: cannot be below {wanted}."
        case "exclusiveMinimum":
            return f"{path}: must be above {wanted}."
        case "maximum" | "maxLength" | "maxItems":
            return f"{path}: is past the limit of {wanted:,}."
        case _:
            return f"{path}: {error.message}."
