"""`Book`, the public API, and the errors that it raises. See docs/api.md."""

from importlib import import_module
from typing import TYPE_CHECKING

from keelbook.domain.errors import (
    BadBook,
    BadPack,
    BadValue,
    Clash,
    IllegalDesign,
    NotFound,
    Refusal,
)

if TYPE_CHECKING:
    from keelbook.domain.shipwright.conflicts import NoSolution
    from keelbook.ledger.book import Book

__all__ = [
    "BadBook",
    "BadPack",
    "BadValue",
    "Book",
    "Clash",
    "IllegalDesign",
    "NoSolution",
    "NotFound",
    "Refusal",
]

# `show` needs only `reader`, and would take twice as long with these imported.
_ON_DEMAND = {"Book": "keelbook.ledger.book", "NoSolution": "keelbook.domain.shipwright.conflicts"}


def __getattr__(name: str) -> object:
    if name in _ON_DEMAND:
        return getattr(import_module(_ON_DEMAND[name]), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
