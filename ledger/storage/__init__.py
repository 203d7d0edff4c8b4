"""Where a book is kept."""

import os
import re
from pathlib import Path

from keelbook.domain.errors import BadBook
from keelbook.ledger.storage.base import Storage
from keelbook.ledger.storage.sqlite_file import SqliteFile

__all__ = ["ADDRESS_FORM", "Storage", "is_address", "open_storage"]

ADDRESS_FORM = "postgresql://USER@HOST/DATABASE?schema=NAME"
# Mistyped addresses too: taken for a file's name, one would show its password in messages.
_ADDRESS = r"(?i)\w\w://|^\s*postgres(ql)?(:|//)|\bpassword\s*=|\w\w:[^/\\]*@"


def is_address(location: str) -> bool:
    return (":" in location or "=" in location) and re.search(_ADDRESS, location) is not None


def open_storage(location: str | os.PathLike[str]) -> Storage:
    text = os.fspath(location)
    if not is_address(text):
        return SqliteFile(Path(text))
    if not text.strip().lower().startswith(("postgresql://", "postgres://")):
        raise BadBook(f"A book is a file, or an address of the form {ADDRESS_FORM}.")
    from importlib.util import find_spec

    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise BadBook(
            "A book on PostgreSQL needs the postgres extra: `uv sync --extra postgres`,"
            ' or `pip install ".[postgres]"` in a clone.'
        )
    from keelbook.ledger.storage.postgres import PostgresSchema

    return PostgresSchema(text)
