"""Reading the files that users hand over, within the limits."""

import json
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from keelbook.domain import limits
from keelbook.domain.errors import BadValue, Refusal

Document = dict[str, Any]


@contextmanager
def naming(source: str) -> Iterator[None]:
    """Put the name of a file, or of a place in it, before any refusal."""
    try:
        yield
    except Refusal as error:
        raise error.within(source) from None


def parse_toml(text: str, source: str) -> Document:
    return _parse(lambda: tomllib.loads(text, parse_float=Decimal), source, "TOML")


def parse_json(text: str, source: str) -> Document:
    return _parse(lambda: json.loads(text, parse_float=Decimal), source, "JSON")


def _parse(load: Callable[[], object], source: str, language: str) -> Document:
    too_deep = BadValue(f"{source} nests deeper than {limits.NESTING} levels.", "Flatten it.")
    try:
        document = load()
    except RecursionError:
        raise too_deep from None
    except (ValueError, ArithmeticError) as error:
        raise BadValue(f"{source} is not valid {language}: {error}.") from None
    if not isinstance(document, dict):
        raise BadValue(f"{source} must hold one {language} object, with names and values.")
    level: list[Any] = [document]
    for _ in range(limits.NESTING + 1):
        level = [child for node in level for child in _children(node)]
    if level:
        raise too_deep
    return document


def _children(node: object) -> list[Any]:
    if isinstance(node, dict):
        return list(node.values())
    return node if isinstance(node, list) else []


def canonical(content: object) -> bytes:
    return json.dumps(content, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()
