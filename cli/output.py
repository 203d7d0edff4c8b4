"""Where an export or dump goes: standard output, or a file that is whole or not there."""

import sys
from collections.abc import Iterable
from pathlib import Path

from keelbook.cli.call import Call
from keelbook.domain.errors import Refusal
from keelbook.ledger.files.atomic import replacing, write_text
from keelbook.ledger.storage.base import COMPANIONS
from keelbook.ledger.storage.sqlite_file import HEADER


def write_output(call: Call, path: str | Path | None, text: str | Iterable[str]) -> None:
    """Write `text`, or its pieces, to `path`. With no path, or `-`, to standard output."""
    pieces = [text] if isinstance(text, str) else text
    if path is None or str(path) == "-":
        sys.stdout.writelines(pieces)
        return
    try:
        given = Path(path)
        if given.exists() and not given.is_file():
            # A device or a pipe cannot be replaced, only written to.
            write_text(given, pieces)
        elif _is_a_book(given.resolve(), call.location):
            raise Refusal(f"{path} is a book, which would be lost.", "Give --output another name.")
        else:
            with replacing(given.resolve()) as draft:
                write_text(draft, pieces)
    except OSError as error:
        raise Refusal(
            f"Cannot write {path}: {error.strerror}.", "Choose another --output."
        ) from None


def _is_a_book(target: Path, location: str) -> bool:
    own = Path(location).resolve()
    if target in [Path(f"{own}{suffix}") for suffix in ("", *COMPANIONS)]:
        return True
    if not target.exists():
        return False
    # Closing a file drops this process's locks on it, so the open book is never opened here.
    if own.exists() and target.samefile(own):
        return True
    with target.open("rb") as file:
        return file.read(len(HEADER)) == HEADER
