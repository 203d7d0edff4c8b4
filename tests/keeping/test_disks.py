"""What must outlast a kill or a power cut, and what must not."""

import os
import sqlite3
from pathlib import Path

import pytest

from keelbook.ledger.files.atomic import replacing


def names():
    return sorted(path.name for path in Path().iterdir())


def test_a_failed_write_leaves_the_old_file_and_nothing_else():
    Path("notes").write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), replacing(Path("notes")) as draft:
        draft.write_bytes(b"half")
        Path(f"{draft}-journal").touch()
        raise KeyboardInterrupt
    assert (names(), Path("notes").read_bytes()) == (["notes"], b"old")


@pytest.mark.file_book
def test_every_connection_to_a_book_flushes_its_commits(book, campaign, monkeypatch):
    connect, opened = sqlite3.connect, []

    def careless(*arguments, **options):
        opened.append(connection := connect(*arguments, **options))
        connection.execute("PRAGMA synchronous = OFF")
        return connection

    monkeypatch.setattr(sqlite3, "connect", careless)
    book.note("Kestrel", "For good.")
    settings = "SELECT * FROM pragma_synchronous, pragma_fullfsync"
    # The tables and the log share one. EXTRA is 3.
    assert [tuple(each.execute(settings).fetchone()) for each in opened] == [(3, 1)]


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot flush a folder")
def test_a_dump_is_flushed_before_it_takes_the_name_and_its_folder_after(
    keelbook, campaign, monkeypatch
):
    dump, flushed = Path("dump.jsonl"), []
    monkeypatch.setattr(os, "fsync", lambda d: flushed.append((os.fstat(d).st_ino, dump.exists())))
    keelbook(f"dump --output {dump}")
    assert flushed == [(dump.stat().st_ino, False), (Path().stat().st_ino, True)]
