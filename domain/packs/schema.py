"""The JSON Schema of a system's house rules, worked out from its own pack."""

from decimal import Decimal
from functools import reduce
from typing import Any

from keelbook.domain import limits
from keelbook.domain.packs.pack import Pack
from keelbook.domain.packs.paths import Matcher, merged
from keelbook.domain.values.documents import Document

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
        if isinstance(value, dict):
            return self._table(value, path)
        if isinstance(value, list):
            example = self._widest(value) if value else ""
            return {"type": "array", "items": self.of(example, path), "maxItems": limits.INSTANCES}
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
        if not isinstance(values[0], dict):
            decimals = (value for value in values if isinstance(value, Decimal))
            return next(decimals, next(filter(None, values), values[0]))
        keys = reduce(merged, values)
        return {key: self._widest([row[key] for row in values if key in row]) for key in keys}
