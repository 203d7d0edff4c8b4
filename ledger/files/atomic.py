"""Writing a file so that it appears whole or not at all."""

import os
import secrets
import sqlite3
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from keelbook.domain.errors import BadValue, Option
from keelbook.ledger.storage.address import is_address

COMPANIONS = ("-wal", "-shm", "-journal")
_DRAFTS = f".keelbook-{'[0-9a-f]' * 12}.part"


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
    """Give a draft to write, which then takes the target's place in one step."""
    with _draft_in(target.parent) as draft:
        yield draft
        _flush(draft)
        draft.replace(target)
        flush_folder(target.parent)


@contextmanager
def new_file(file: Path, book: Path) -> Iterator[Path]:
    """The same for a backup, which replaces nothing."""
    target = Path(os.path.realpath(file))
    try:
        _check_free(file, target, book)
        with _draft_in(target.parent) as draft:
            yield draft
            _flush(draft)
            try:
                os.link(draft, target)
            except OSError:
                # A USB stick has no hard links. Claim the name, in case another has since.
                target.touch(exist_ok=False)
                draft.replace(target)
            flush_folder(target.parent)
    except OSError as error:
        raise BadValue(f"Cannot write {file}: {error.strerror}.", "Name another file.") from None


def write_text(path: Path, pieces: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(pieces)


def flush_folder(folder: Path) -> None:
    """Make a change of names outlast a power cut. Windows and some disks have no way to."""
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
    """An empty file that is removed afterwards, by the next writer if this one is killed."""
    for name in {path.name.partition(".part")[0] for path in folder.glob(f"{_DRAFTS}*")}:
        with suppress(OSError), _claiming(left := folder / f"{name}.part") as abandoned:
            if abandoned:
                _remove(left)
    draft = folder / f".keelbook-{secrets.token_hex(6)}.part"
    with _claiming(draft, wait=5):
        try:
            draft.touch(exist_ok=False)
            yield draft
        finally:
            _remove(draft)


@contextmanager
def _claiming(draft: Path, wait: int = 0) -> Iterator[bool]:
    """Whether this process now has the draft's lock. On a disk without locks, none ever has.

    The lock is SQLite's, which works on every system and goes when its holder dies.
    """
    lock, claimed = Path(f"{draft}-lock"), False
    try:
        with ExitStack() as held:
            with suppress(sqlite3.Error):
                while not claimed:
                    connection = held.enter_context(closing(sqlite3.connect(lock, timeout=wait)))
                    connection.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
                    # Another writer's sweep may have removed the file before it was locked.
                    claimed = lock.exists()
            try:
                yield claimed
            finally:
                if claimed:
                    with suppress(OSError):
                        lock.unlink()
    finally:
        # Windows removes no file that is open.
        if (os.name == "nt" or wait) and not draft.exists():
            with suppress(OSError):
                lock.unlink()


def _remove(draft: Path) -> None:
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
