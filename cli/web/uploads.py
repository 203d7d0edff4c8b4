"""Files sent with a form. A browser forgets one once it is sent, so the last few are kept here."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import current_app, request

from keelbook.cli.web.fields import Upload, prefixed
from keelbook.domain import limits


@contextmanager
def uploads() -> Iterator[dict[str, Upload]]:
    """Those of this request, and those that a field `kept:NAME` names by their digest."""
    kept = {digest: (name, data) for digest, name, data in list(current_app.config["UPLOADS"])}
    again = {
        field: kept[digest] for field, digest in prefixed(request.form, "kept:") if digest in kept
    }
    files = {field: file for field, file in request.files.items() if file.filename}
    if not (again or files):
        yield {}
        return
    with TemporaryDirectory(prefix="keelbook-") as folder:
        found = {}
        for number, field in enumerate({**again, **files}):
            name = (files[field].filename or "") if field in files else again[field][0]
            # Of a file's name, only a plain suffix reaches the disk.
            suffix = re.search(r"\.[A-Za-z]{1,9}\Z", name)
            path = Path(folder, f"upload-{number}{suffix[0] if suffix else ''}")
            if field in files:
                files[field].save(path)
            else:
                path.write_bytes(again[field][1])
            found[field] = Upload(name, path, _keep(name, path, set(kept)))
        yield found


def _keep(name: str, path: Path, kept: set[str]) -> str:
    """Its digest, or nothing for a backup that is too large to hold in memory."""
    if path.stat().st_size > limits.FILE_BYTES:
        return ""
    data = path.read_bytes()
    digest = hashlib.sha256(name.encode() + data).hexdigest()
    if digest not in kept:
        current_app.config["UPLOADS"].appendleft((digest, name, data))
    return digest
