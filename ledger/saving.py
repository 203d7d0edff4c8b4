"""Writing a backup so that it appears whole or not at all, and replaces nothing."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from keelbook.domain.errors import BadValue
from keelbook.ledger.storage import is_address

_COMPANIONS = ("-wal", "-shm", "-journal")


def file_path(given: str | os.PathLike[str]) -> Path:
    if is_address(os.fspath(given)):
        raise BadValue("That is a server's address, which goes after --book. Name a file here.")
    return Path(os.path.expanduser(given))  # noqa: PTH111


@contextmanager
def new_file(file: Path, book: Path) -> Iterator[Path]:
    """Give a draft to write, which then takes the file's name."""
    target = Path(os.path.realpath(file))
    draft = target.parent / f".keelbook-{secrets.token_hex(6)}.part"
    try:
        _check_free(file, target, book)
        draft.touch(exist_ok=False)
        try:
            yield draft
            # Claims the name, in case another has since. A hard link would fail on a USB stick.
            target.touch(exist_ok=False)
            draft.replace(target)
        finally:
            for ending in ("", *_COMPANIONS):
                with suppress(OSError):
                    Path(f"{draft}{ending}").unlink()
    except OSError as error:
        raise BadValue(f"Cannot write {file}: {error.strerror}. Name another file.") from None


def _check_free(file: Path, target: Path, book: Path) -> None:
    if target.exists():
        raise BadValue(f"{file} already exists, and a backup never overwrites. Name a new file.")
    if target in (Path(f"{book}{ending}") for ending in _COMPANIONS):
        raise BadValue(f"{file} is a name that the book itself needs. Choose another.")
    for ending in ("-wal", "-journal"):
        # SQLite would play another database's leftover log into the new file.
        if Path(f"{target}{ending}").exists():
            raise BadValue(f"{file}{ending} is left from another database. Choose another name.")
