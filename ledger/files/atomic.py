"""Writing a file so that it appears whole or not at all."""

import os
import secrets
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from keelbook.domain.errors import BadValue, Option
from keelbook.ledger.storage.base import COMPANIONS, is_address


def file_path(given: str | os.PathLike[str]) -> Path:
    if is_address(os.fspath(given)):
        raise BadValue(
            "That is a server's address.",
            "Give it as ",
            Option("location"),
            ", and name a file here.",
        )
    return Path(os.path.expanduser(given))  # noqa: PTH111


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a temporary file to write, and then rename it over the target in one step."""
    with _draft_in(target.parent) as draft:
        yield draft
        _flush(draft)
        draft.replace(target)
        flush_folder(target.parent)


@contextmanager
def new_file(file: Path, book: Path) -> Iterator[Path]:
    """Like `replacing`, but refuse to overwrite a file. Backups are written this way."""
    target = Path(os.path.realpath(file))
    try:
        _check_free(file, target, book)
        with _draft_in(target.parent) as draft:
            yield draft
            _flush(draft)
            try:
                os.link(draft, target)
            except OSError:
                # A USB stick has no hard links. `touch` fails if the name was taken meanwhile.
                target.touch(exist_ok=False)
                draft.replace(target)
            flush_folder(target.parent)
    except OSError as error:
        raise BadValue(f"Cannot write {file}: {error.strerror}.", "Name another file.") from None


def write_text(path: Path, pieces: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(pieces)


def flush_folder(folder: Path) -> None:
    """Make a rename survive a power cut, where the system and the disk allow it."""
    with suppress(OSError):
        _flush(folder, os.O_RDONLY)


def _flush(path: Path, mode: int = os.O_RDWR) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            import fcntl  # noqa: PLC0415

            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)


@contextmanager
def _draft_in(folder: Path) -> Iterator[Path]:
    """An empty temporary file. It is beside its target, since a rename cannot cross disks."""
    draft = folder / f".keelbook-{secrets.token_hex(6)}.part"
    draft.touch(exist_ok=False)
    try:
        yield draft
    finally:
        for ending in (*COMPANIONS, ""):
            with suppress(OSError):
                Path(f"{draft}{ending}").unlink()


def _check_free(file: Path, target: Path, book: Path) -> None:
    if target.exists():
        raise BadValue(f"{file} already exists, and a backup never overwrites.", "Name a new file.")
    if target in (Path(f"{book}{ending}") for ending in COMPANIONS):
        raise BadValue(f"{file} is a name that the book itself needs.", "Choose another.")
    for ending in ("-wal", "-journal"):
        # SQLite would play another database's leftover log into the new file.
        if Path(f"{target}{ending}").exists():
            raise BadValue(f"{file}{ending} is left from another database.", "Choose another name.")
