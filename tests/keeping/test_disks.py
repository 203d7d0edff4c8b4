"""What must outlast a kill or a power cut, and what must not."""

import os
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from keelbook.ledger.files.atomic import replacing

KILLED = """
import os, pathlib
from keelbook.ledger.files.atomic import new_file
with new_file(pathlib.Path("copy"), pathlib.Path("book")) as draft:
    draft.write_bytes(b"half")
    pathlib.Path(f"{draft}-wal").touch()
    os._exit(9)
"""


def names():
    return sorted(path.name for path in Path().iterdir())


def test_a_backup_clears_away_what_a_killed_one_left(book, campaign):
    assert subprocess.run([sys.executable, "-c", KILLED]).returncode == 9
    assert any(name.endswith(".part") for name in names())
    Path(".keelbook-notes.part").touch()
    book.backup("copy")
    assert names() == [".keelbook-notes.part", "copy"]


def test_a_draft_that_is_still_being_written_is_left_alone(book, campaign):
    with replacing(Path("slow")) as draft:
        draft.write_bytes(b"whole")
        book.backup("copy")
    assert (names(), Path("slow").read_bytes()) == (["copy", "slow"], b"whole")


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
    # One for the tables and one for the log. FULL is 2.
    assert [tuple(each.execute(settings).fetchone()) for each in opened] == [(2, 1), (2, 1)]


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot flush a folder")
def test_a_dump_is_flushed_before_it_takes_the_name_and_its_folder_after(
    keelbook, campaign, monkeypatch
):
    dump, flushed = Path("dump.jsonl"), []
    monkeypatch.setattr(os, "fsync", lambda d: flushed.append((os.fstat(d).st_ino, dump.exists())))
    keelbook(f"dump --output {dump}")
    assert flushed == [(dump.stat().st_ino, False), (Path().stat().st_ino, True)]
