"""A folder of published pages, which may hold other people's files too.

A page ends in a seal: the hash of its name and its text. So the folder needs no list of what was
written, which a crash could leave stale, and a page that someone edits or renames becomes theirs.
"""

import hashlib
import os
from collections.abc import Mapping
from pathlib import Path

from keelbook.domain.errors import Refusal
from keelbook.ledger.files.atomic import replacing

_SEAL = b"<!-- Keelbook replaces or removes this page only while it matches "
_SEAL_ROOM = 200


def fill(folder: Path, pages: Mapping[str, str]) -> list[str]:
    """Make `pages` the only published ones in `folder`, and return the names of those removed."""
    try:
        if os.path.lexists(folder) and not folder.is_dir():
            raise Refusal(f"{folder} is not a folder.", "Name a folder, or a new one.")
        ours = {path.name for path in folder.glob("*.html") if _is_ours(path)}
        if taken := [name for name in pages if name not in ours and os.path.lexists(folder / name)]:
            raise Refusal(
                f"Publishing would overwrite what Keelbook did not write in {folder},"
                " or what has been changed since:",
                "Move those files away, or name another folder.",
                details=taken,
            )
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in pages.items():
            page = _sealed(name, text.encode() + b"\n")
            if name not in ours or (folder / name).read_bytes() != page:
                with replacing(folder / name) as draft:
                    draft.write_bytes(page)
        stale = sorted(ours - pages.keys())
        for name in stale:
            (folder / name).unlink(missing_ok=True)
    except OSError as error:
        cause = f"Cannot publish in {folder}: {error.strerror}."
        raise Refusal(cause, "Name another folder.") from None
    return stale


def _sealed(name: str, text: bytes) -> bytes:
    digest = hashlib.sha256(os.fsencode(name) + b"\n" + text.replace(b"\r", b"")).hexdigest()
    return text + _SEAL + f"{digest} -->\n".encode()


def _is_ours(path: Path) -> bool:
    if path.is_symlink() or not path.is_file() or not os.access(path, os.R_OK):
        return False
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - _SEAL_ROOM, 0))
        if _SEAL not in file.read():
            return False
    # Git on Windows changes the ends of lines, and nobody means that as an edit.
    page = path.read_bytes().replace(b"\r", b"")
    return page == _sealed(path.name, page.rpartition(_SEAL)[0])
