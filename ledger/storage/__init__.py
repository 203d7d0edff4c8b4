"""Where a book is kept."""

import os
from pathlib import Path

from keelbook.ledger.storage.base import Storage
from keelbook.ledger.storage.sqlite_file import SqliteFile

__all__ = ["Storage", "open_storage"]


def open_storage(location: str | os.PathLike[str]) -> Storage:
    return SqliteFile(Path(location))
