"""Nested tables of figures, and the dotted paths that name them."""

import re
from collections.abc import Iterable, Iterator
from fnmatch import translate
from typing import Any

from keelbook.domain.values.documents import Document


def leaves(data: Document, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Every figure under `data`, by its dotted path."""
    for key, value in data.items():
        if isinstance(value, dict):
            yield from leaves(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def is_figure(path: str) -> bool:
    """All but a row's description, on which no result rests."""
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
            document["pack"][key] = patterns + over.get("pack", {}).get(key, [])
    return document
