"""`Book`, the public API, and the errors that it raises. See docs/api.md."""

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
    from keelbook.ledger.book import Book

__all__ = [
    "BadBook",
    "BadPack",
    "BadValue",
    "Book",
    "Clash",
    "IllegalDesign",
    "NotFound",
    "Refusal",
]


def __getattr__(name: str) -> object:
    # `show` needs only `reader`, and would take twice as long with all of `Book` imported.
    if name == "Book":
        from keelbook.ledger.book import Book

        return Book
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
