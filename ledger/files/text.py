"""Reading the files that users name."""

from pathlib import Path

from keelbook.domain import limits
from keelbook.domain.errors import BadValue

_OTHER_KINDS = {
    b'{"keelbook":"dump"': "the dump of a whole book. Use `keelbook restore`",
    b"SQLite format 3": "a whole book or database. Name a book with --book",
    b"PK\x03\x04": "a workbook or archive. In the spreadsheet, save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "a workbook or document. In the spreadsheet, save the sheet as CSV",
}
"""How the files that are most often named by mistake begin."""


def read_text(path: Path) -> str:
    """A file in UTF-8, UTF-16 or Windows-1252, within the limit of size."""
    from ftfy import guess_bytes  # noqa: PLC0415

    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise BadValue(f"Cannot read {path}: {error.strerror}.", "Check its name.") from None
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise BadValue(f"{path} is {kind}.")
    if len(data) > limits.FILE_BYTES:
        raise BadValue(f"{path} is over {limits.FILE_BYTES // 2**20} MB, the limit.", "Split it.")
    unreadable = BadValue(f"{path} is not text that can be read.", "Save it again as UTF-8.")
    try:
        text, _ = guess_bytes(data)
    except UnicodeError:
        raise unreadable from None
    if "\0" in text:
        raise unreadable
    return text.removeprefix("\ufeff")
