"""What every kind of import is given."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from keelbook.ledger.engine.inputs import File
from keelbook.ledger.engine.stamps import Signed
from keelbook.ledger.engine.writer import Writer

if TYPE_CHECKING:
    from keelbook.ledger.book import Book


@dataclass(frozen=True)
class Destination:
    """Where an import writes, with the user's options for new ships and for signing."""

    book: "Book"
    writer: Writer
    owner: str | None
    rules: File | None
    signed: Signed
