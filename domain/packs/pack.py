"""A pack, and the view through which rules read its figures."""

import hashlib
import re
import tomllib
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fnmatch import fnmatchcase, translate
from fractions import Fraction
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Literal

from keelbook.domain.documents import Document
from keelbook.domain.errors import BadPack

Origin = Literal["stated", "derived", "house"]
ORIGINS: tuple[Origin, ...] = ("stated", "derived", "house")

# Making a `Fraction` is slow, and rules read the same few figures again and again.
_exact = lru_cache(maxsize=4096)(Fraction)


def weakest(origins: Iterable[Origin]) -> Origin:
    """A result is only as well founded as the weakest figure in it."""
    found = set(origins)
    return "house" if "house" in found else "derived" if "derived" in found else "stated"


def leaves(data: Document, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Every figure under `data`, by its dotted path."""
    for key, value in data.items():
        if isinstance(value, dict):
            yield from leaves(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def is_figure(path: str) -> bool:
    """No result rests on a row's description."""
    return not path.endswith(".about")


def merged(under: Document, over: Document) -> Document:
    result = dict(under)
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(under.get(key), dict)
        result[key] = merged(under[key], value) if both_tables else value
    return result


def matcher(patterns: Iterable[str]) -> re.Pattern[str]:
    """Match a dotted path that one of the glob patterns names, or that lies under one."""
    forms = [translate(form) for pattern in patterns for form in (pattern, f"{pattern}.*")]
    return re.compile("|".join(forms) or "(?!)")


def _names(pattern: str, path: str) -> bool:
    return pattern.count(".") == path.count(".") and fnmatchcase(path, pattern)


class Pack:
    """A system's figures. The `[pack]` table describes the others: see docs/house-rules.md."""

    def __init__(self, document: Document) -> None:
        self.meta: Document = document["pack"]
        self.data: Document = {key: value for key, value in document.items() if key != "pack"}
        self.system: str = self.meta["system"]
        self.notice: str = self.meta.get("notice", "")
        """The credit that goes with its figures wherever they are copied."""
        self._origins: dict[str, Origin] = dict(self.meta.get("overrides", {}))
        self._root = Table(self, self.data, "", None)

    @staticmethod
    @lru_cache(maxsize=32)
    def parse(text: str) -> "Pack":
        pack = Pack(tomllib.loads(text, parse_float=Decimal))
        pack.text = text
        return pack

    @classmethod
    def built_in(cls, file: Path) -> "Pack":
        """A system's own pack, laid over the figures that every system shares."""
        common, own = (
            tomllib.loads(path.read_text(encoding="utf-8"), parse_float=Decimal)
            for path in (Path(__file__).with_name("common.toml"), file)
        )
        document = merged(merged(own, common), own)
        for key, patterns in common["pack"].items():
            if isinstance(patterns, list):
                document["pack"][key] = patterns + own["pack"].get(key, [])
        return cls(document)

    @cached_property
    def text(self) -> str:
        """The whole pack as a book stores it."""
        import tomli_w

        return tomli_w.dumps({"pack": self.meta, **self.data})

    @cached_property
    def hash(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()

    @cached_property
    def _claims(self) -> list[tuple[Origin, re.Pattern[str]]]:
        return [(origin, matcher(self.meta.get(origin, ()))) for origin in reversed(ORIGINS)]

    def origin(self, path: str) -> Origin:
        """The weakest origin claimed for a figure. An unclaimed figure is a house figure."""
        if path not in self._origins:
            claimed = (origin for origin, pattern in self._claims if pattern.match(path))
            self._origins[path] = next(claimed, "house")
        return self._origins[path]

    def said(self, kind: str, path: str) -> Any:
        """What `[pack.about]`, `[pack.choices]` or `[pack.rows]` has for a path, if anything."""
        entries = self.meta.get(kind, {}).items()
        return next((value for pattern, value in entries if _names(pattern, path)), None)

    def is_open(self, path: str) -> bool:
        """Whether house rules may add rows to a table."""
        return any(_names(pattern, path) for pattern in self.meta["open"])

    def __getitem__(self, key: str) -> "Table":
        return self._root[key]


class Table:
    """One table of a pack. Given a list of reads, it notes there each figure that it hands out."""

    def __init__(self, pack: Pack, data: Document, prefix: str, reads: list[str] | None) -> None:
        self._pack, self._data, self._prefix, self._reads = pack, data, prefix, reads
        self._tables: dict[str | int, Table] = {}

    def __getitem__(self, key: str | int) -> "Table":
        if key not in self._tables:
            prefix = f"{self._prefix}{key}."
            self._tables[key] = Table(self._pack, self._get(key), prefix, self._reads)
        return self._tables[key]

    def __contains__(self, key: object) -> bool:
        return str(key) in self._data

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def rows(self) -> Iterator[tuple[str, "Table"]]:
        return ((key, self[key]) for key, value in self._data.items() if isinstance(value, dict))

    def number(self, key: str | int, default: int | None = None) -> Fraction:
        return _exact(self._read(key, default))

    def whole(self, key: str | int, default: int | None = None) -> int:
        return int(self._read(key, default))

    def flag(self, key: str) -> bool:
        return bool(self._read(key, False))

    def text(self, key: str | int, default: str | None = None) -> str:
        return str(self._read(key, default))

    def texts(self, key: str | int) -> tuple[str, ...]:
        return tuple(map(str, self._read(key, ())))

    def numbers(self, key: str | int) -> tuple[Fraction, ...]:
        return tuple(map(_exact, self._read(key, ())))

    def caption(self, key: str | int = "about") -> str:
        """Descriptive text. No result rests on it, so it is not noted as a figure."""
        return str(self._data.get(str(key), ""))

    def origin(self, *keys: str | int) -> Origin:
        """The weakest origin among the named figures, or among all of this table's."""
        named = set(map(str, keys)) or set(self._data)
        chosen = {key: value for key, value in self._data.items() if key in named}
        paths = (path for path, _ in leaves(chosen, self._prefix) if is_figure(path))
        return weakest(map(self._pack.origin, paths))

    def _read(self, key: str | int, default: object) -> Any:
        if default is not None and str(key) not in self._data:
            return default
        if self._reads is not None:
            self._reads.append(f"{self._prefix}{key}")
        return self._get(key)

    def _get(self, key: str | int) -> Any:
        try:
            return self._data[str(key)]
        except KeyError:
            raise BadPack(
                f"The {self._pack.system} pack has no {self._prefix}{key}, which this design needs."
                " Add it in a file of house rules, or take the part out."
            ) from None
