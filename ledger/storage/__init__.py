"""Where a book is kept."""

import os
from importlib.util import find_spec
from pathlib import Path

from keelbook.domain.errors import BadBook
from keelbook.ledger.storage.base import ADDRESS_FORM, Storage, is_address
from keelbook.ledger.storage.sqlite_file import SqliteFile

__all__ = ["Storage", "open_storage"]


def open_storage(location: str | os.PathLike[str]) -> Storage:
    text = os.fspath(location)
    if not is_address(text):
        return SqliteFile(Path(text))
    if not text.strip().lower().startswith(("postgresql://", "postgres://")):
        raise BadBook(f"A book is a file, or an address of the form {ADDRESS_FORM}.")
    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise BadBook(
            "A book on PostgreSQL needs the postgres extra: `uv sync --extra postgres`,"
            ' or `pip install ".[postgres]"` in a clone.'
        )
    from keelbook.ledger.storage.postgres import PostgresSchema  # noqa: PLC0415

    return PostgresSchema(text)
