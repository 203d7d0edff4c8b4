"""Putting a log in a book's place, and keeping the book that was there."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from keelbook.domain.errors import BadBook, BadValue
from keelbook.ledger.files.atomic import flush_folder, new_file, replacing
from keelbook.ledger.storage import Storage
from keelbook.ledger.storage.base import COMPANIONS, RecordSource
from keelbook.ledger.storage.sqlite_file import SqliteFile


def replace_book(storage: Storage, source: RecordSource) -> Path | None:
    """Replace the book's log. Return the file that the old book was saved in, if one was needed."""
    kept = _free_name(storage.path)

    @contextmanager
    def backup_file() -> Iterator[Path]:
        try:
            with new_file(kept, storage.path) as draft:
                yield draft
        except BadValue as error:
            raise BadBook(error.cause, "The old book must be kept there, so make room.") from None

    if storage.is_damaged():
        storage.close()
        try:
            _swap_files(storage.path, source, kept)
        except OSError as error:
            cause = f"{storage.label} cannot be replaced: {error.strerror}."
            raise BadBook(cause, "Close whatever has it open, and check the disk.") from None
    else:
        storage.replace(source, backup_file)
    return kept if kept.exists() else None


def _swap_files(book: Path, source: RecordSource, kept: Path) -> None:
    """Replace a book that SQLite cannot open: copy its bytes to `kept`, and swap in a new file."""
    with replacing(book) as draft:
        with closing(SqliteFile(draft)) as fresh:
            fresh.create()
            fresh.fill(source.records())
        shutil.copymode(book, draft)
        with new_file(kept, book) as copy:
            shutil.copyfile(book, copy)
        # Move the old journals away first, or SQLite would apply them to the new file.
        for ending in COMPANIONS:
            if (companion := Path(f"{book}{ending}")).exists():
                companion.replace(f"{kept}{ending}")
        flush_folder(book.parent)


def _free_name(book: Path) -> Path:
    names = (book.with_name(f"{book.stem}.replaced-{number}.keelbook") for number in count(1))
    return next(
        name
        for name in names
        if not any(os.path.lexists(f"{name}{ending}") for ending in ("", *COMPANIONS))
    )
