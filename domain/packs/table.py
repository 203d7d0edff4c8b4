"""Untyped tables of figures, the dotted paths that name them, and where each figure comes from."""

import re
from collections.abc import Callable, Iterable, Iterator
from fnmatch import translate
from typing import Any, Protocol

from keelbook.domain.errors import BadPack
from keelbook.domain.values.documents import Document
from keelbook.domain.values.origins import Origin, weakest


def leaves(data: Document, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Every figure under `data`, by its dotted path."""
    for key, value in data.items():
        if isinstance(value, dict):
            yield from leaves(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def is_figure(path: str) -> bool:
    """Whether a path names a figure, as against a row's description."""
    return not path.endswith(".about")


def merged(under: Document, over: Document) -> Document:
    result = dict(under)
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(under.get(key), dict)
        result[key] = merged(under[key], value) if both_tables else value
    return result


class Matcher:
    """Matches a dotted path that one of the glob patterns names, or that lies under one."""

    def __init__(self, patterns: Iterable[str]) -> None:
        # Most are plain, and compiling a hundred would delay every command.
        stems = {f"{pattern}." for pattern in patterns}
        globs = {stem for stem in stems if re.search(r"[*?\[]", stem)}
        self._plain = tuple(stems - globs)
        self._globs = re.compile("|".join(translate(f"{glob}*") for glob in globs) or "(?!)")

    def match(self, path: str) -> bool:
        stem = f"{path}."
        return stem.startswith(self._plain) or bool(self._globs.match(stem))


def joined(under: Document, over: Document) -> Document:
    """As `merged`, but the lists of patterns in `[pack]` are added together."""
    document = merged(under, {"pack": {}} | over)
    for key, patterns in under["pack"].items():
        if isinstance(patterns, list):
            own = over.get("pack", {}).get(key, [])
            document["pack"][key] = [each for each in patterns if each not in own] + own
    return document


Convert = Callable[[Any], Any]


def _as_it_is(value: object) -> object:
    return value


class Source(Protocol):
    system: str

    def origin(self, path: str) -> Origin: ...


class Table:
    """One table of a pack. It can record the path of each figure that is read from it."""

    __slots__ = ("_data", "_figures", "_inner", "_pack", "_prefix", "_reads")

    def __init__(self, pack: Source, data: Document, prefix: str) -> None:
        self._pack, self._data, self._prefix = pack, data, prefix
        self._reads: list[str] | None = None
        self._inner: dict[str | int, Table] = {}
        self._figures: dict[tuple[str | int, Convert], tuple[str, Any]] = {}

    def recording(self, reads: list[str] | None) -> "Table":
        """A view that appends each path read to `reads`, and shares converted figures."""
        twin = object.__new__(Table)
        twin._pack, twin._data, twin._prefix = self._pack, self._data, self._prefix
        twin._inner, twin._figures, twin._reads = self._inner, self._figures, reads
        return twin

    def __getitem__(self, key: str | int) -> "Table":
        if key not in self._inner:
            self._inner[key] = Table(self._pack, self._get(key), f"{self._prefix}{key}.")
        return self._inner[key].recording(self._reads)

    def __contains__(self, key: object) -> bool:
        return str(key) in self._data

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def has_table(self, key: str | int) -> bool:
        return isinstance(self._data.get(str(key)), dict)

    def read(self, key: str | int, default: object = None) -> Any:
        if default is not None and str(key) not in self._data:
            return default
        return self.figure(key, _as_it_is)

    def figure(self, key: str | int, convert: Convert) -> Any:
        try:
            path, value = self._figures[key, convert]
        except KeyError:
            path, value = f"{self._prefix}{key}", convert(self._get(key))
            self._figures[key, convert] = path, value
        if self._reads is not None:
            self._reads.append(path)
        return value

    def caption(self, key: str | int = "about") -> str:
        """Descriptive text. No result rests on it, so it is not recorded as a read."""
        return str(self._data.get(str(key), ""))

    def origin(self, *keys: str | int) -> Origin:
        """The weakest origin among the named figures, or among all of this table's."""
        chosen = {key: self._data[key] for key in map(str, keys or self._data) if key in self._data}
        paths = (path for path, _ in leaves(chosen, self._prefix) if is_figure(path))
        return weakest(map(self._pack.origin, paths))

    def _get(self, key: str | int) -> Any:
        try:
            return self._data[str(key)]
        except KeyError:
            path = f"{self._prefix}{key}"
            raise BadPack(
                f"The {self._pack.system} pack has no {path}, which this design needs.",
                "Add it in a file of house rules, or take the part out.",
                key=path,
            ) from None
