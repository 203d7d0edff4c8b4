"""Reading the files that users name."""

from pathlib import Path

from keelbook.domain import limits
from keelbook.domain.errors import BadValue


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise BadValue(f"Cannot read {path}: {error.strerror}. Check its name.") from None
    if len(data) > limits.FILE_BYTES:
        raise BadValue(f"{path} is over {limits.FILE_BYTES // 2**20} MB, the limit. Split it.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadValue(f"{path} is not UTF-8 text. Save it again with that encoding.") from None
