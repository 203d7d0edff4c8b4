"""Reading the files that users name."""

from pathlib import Path
from typing import NamedTuple

from keelbook.domain import limits
from keelbook.domain.errors import BadValue, Command, Option, Remedy, quoted

_OTHER_KINDS: dict[bytes, tuple[str, Remedy]] = {
    b'{"keelbook":"dump"': ("the dump of a whole book", ["Use ", Command("restore"), "."]),
    b"SQLite format 3": (
        "a whole book or database",
        ["Name a book with ", Option("location"), "."],
    ),
    b"PK\x03\x04": ("a workbook or archive", ["Name a text file."]),
    b"\xd0\xcf\x11\xe0": ("a workbook or document", ["Name a text file."]),
    b"%PDF-": ("a PDF", ["Copy its text into a .txt file."]),
}
"""How the files that are most often named by mistake begin."""

_GUESSES = {"sloppy-windows-1252": "Windows-1252", "macroman": "Mac Roman"}


class Decoded(NamedTuple):
    text: str
    guessed: str = ""
    """The encoding, if it had to be guessed."""


def read_text(path: Path) -> str:
    """A file in UTF-8, UTF-16 or Windows-1252, within the limit of size."""
    return decode(read_bytes(path), str(path)).text


def read_bytes(path: Path) -> bytes:
    """Read the file, but stop as soon as it is known to be past the size limit."""
    try:
        with path.expanduser().open("rb") as file:
            return file.read(limits.FILE_BYTES + 1)
    except (OSError, RuntimeError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else str(error).rstrip(".")
        raise BadValue(f"Cannot read {path}: {cause}.", "Check its name.") from None


def check_size(size: int, source: str) -> None:
    if size > limits.FILE_BYTES:
        raise BadValue(f"{source} is over {limits.FILE_BYTES // 2**20} MB, the limit.", "Split it.")


def decode(data: bytes, source: str, encoding: str | None = None) -> Decoded:
    from ftfy import guess_bytes  # noqa: PLC0415

    for start, (kind, remedy) in _OTHER_KINDS.items():
        if data.startswith(start):
            raise BadValue(f"{source} is {kind}.", *remedy)
    check_size(len(data), source)
    unreadable = BadValue(
        f"{source} is not text that can be read{f' as {encoding}' if encoding else ''}.",
        "Save it again as UTF-8.",
    )
    try:
        text, found = (data.decode(encoding), "") if encoding else guess_bytes(data)
    except LookupError:
        raise BadValue(
            f"{quoted(encoding)} is not a known encoding.",
            "Name one such as utf-8, windows-1251 or shift-jis.",
        ) from None
    except ValueError:
        raise unreadable from None
    if "\0" in text:
        raise unreadable
    return Decoded(text.removeprefix("\ufeff"), _GUESSES.get(found, ""))
