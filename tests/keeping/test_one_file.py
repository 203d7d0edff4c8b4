"""A book is one file, whoever has it open, and whichever release left it."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

from command_line import CommandLine
from keelbook.cli.web.app import create_app
from keelbook.ledger import BadBook, Book
from keelbook.ledger.storage import sqlite_connection
from keelbook.projections import site
from ships import kestrel

pytestmark = pytest.mark.file_book

IDLE_SCRIPT = """
import sys
from keelbook.ledger import Book
book = Book(sys.argv[1])
book.rename("Kestrel", "Wren")
book.batch(lambda book: (book.note("Wren", "Never finished."), input("idle\\n")))
"""

CUT_SHORT = """
import os, sqlite3, sys
book = sqlite3.connect(sys.argv[1])
book.executescript("PRAGMA cache_size = 1; BEGIN; DELETE FROM sheets;"
                   " CREATE TABLE half AS SELECT zeroblob(100000)")
os._exit(0)
"""


@pytest.fixture
def impatient(monkeypatch):
    """Whoever would have to wait for a lock is refused at once."""
    monkeypatch.setattr(sqlite_connection, "LOCK_SECONDS", 0)
    monkeypatch.setattr("keelbook.ledger.engine.unit_of_work.LOCK_SECONDS", 0)


def beside(file):
    return sorted(path.name.removeprefix(file.name) for path in file.parent.glob(f"{file.name}?*"))


def in_wal_mode(file):
    return Path(file).read_bytes()[18:20] == b"\x02\x02"


def contents(file):
    with Book(file) as book:
        report = book.verify()
        assert report.ok, report.fault
        return report.events, book.ships()


def test_a_copy_of_an_open_book_has_every_command(book, location):
    kestrel(book)
    for events in (8, 9, 10):
        book.note("Kestrel", "Under way.")
        assert beside(location) == []
        assert contents(shutil.copy(location, "copy")) == (events, ["Kestrel"])


def test_a_batch_of_any_size_leaves_the_file_alone_until_it_ends(
    book, location, campaign, impatient, monkeypatch
):
    def notes(book):
        book.storage.connection.execute("PRAGMA cache_size = 1")
        for _ in range(10):
            book.note("Kestrel", "x" * 10_000)
        assert contents(location) == (9, ["Kestrel"])
        assert (location.read_bytes(), beside(location)) == (before, [])

    monkeypatch.setattr(sqlite_connection, "SPILL_PAGES", 1)
    before = location.read_bytes()
    book.batch(notes)
    assert contents(location) == (19, ["Kestrel"])


def test_a_backup_can_be_copied_over_a_book_whose_program_was_killed(book, location, campaign):
    book.backup("backup")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", IDLE_SCRIPT, location], **pipes) as script:
        assert script.stdout.readline() == "idle\n"
        script.kill()
    assert beside(location) == []
    assert contents(shutil.copy(location, "copy")) == (10, ["Wren"])
    shutil.copy("backup", location)
    assert contents(location) == (9, ["Kestrel"])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot replace an open file")
def test_a_book_replaced_while_open_takes_no_write_that_would_be_lost(book, location, campaign):
    book.fleet()
    Path(shutil.copy(location, location.with_name("synchronised"))).replace(location)
    with pytest.raises(BadBook, match="moved or replaced while it was open"):
        book.note("Kestrel", "Into a file with no name.")


def test_a_write_cut_short_is_cleared_by_whoever_may_write(keelbook, location, campaign):
    subprocess.run([sys.executable, "-c", CUT_SHORT, location], check=True)
    assert beside(location) == ["-journal"]
    location.chmod(0o444)
    assert "Copy it with its -journal file" in keelbook.refused("fleet")
    location.chmod(0o644)
    assert (contents(location), beside(location)) == ((9, ["Kestrel"]), [])


@pytest.fixture(params=["closed", "killed"])
def old(request, book, location, backdoor, campaign, tmp_path):
    """A book of ten events in WAL mode. If its program was killed, the tenth is beside it."""
    file = tmp_path / "old" / "old.keelbook"
    file.parent.mkdir()
    with Book(shutil.copy(location, "ahead")) as ahead:
        ahead.rename("Kestrel", "Wren")
    with backdoor.connect() as connection:
        connection.executescript(
            "PRAGMA user_version = 1; PRAGMA journal_mode = WAL; ATTACH 'ahead' AS a;"
            " INSERT INTO stored_events SELECT * FROM a.stored_events LIMIT 9, 1"
        )
        if request.param == "killed":
            shutil.copy(location, file)
            shutil.copy(f"{location}-wal", f"{file}-wal")
            shutil.copy(f"{location}-shm", f"{file}-shm")
    return file if file.exists() else Path(shutil.copy(location, file))


def test_a_book_in_wal_mode_stays_so_when_read_and_is_converted_by_a_write(old):
    with Book(old) as book:
        assert (book.ships(), in_wal_mode(old)) == (["Wren"], True)
        book.rename("Wren", "Auk")
        assert (in_wal_mode(old), beside(old)) == (False, [])
        assert contents(shutil.copy(old, "copy")) == (11, ["Auk"])


def test_upgrading_a_book_in_wal_mode_first_saves_it_whole_as_it_was(old):
    assert CommandLine(old).json("upgrade --backup saved")["format_before"] == 1
    assert in_wal_mode("saved")
    assert contents(shutil.copy("saved", "copy")) == contents(old) == (10, ["Wren"])


@pytest.mark.parametrize("locked", ["file", "folder"])
def test_a_read_only_book_in_wal_mode_is_read_as_it_lies(old, locked):
    if locked == "folder" and sys.platform == "win32":
        pytest.skip("Windows has no read-only folders")
    before = old.read_bytes(), beside(old)
    (path := old if locked == "file" else old.parent).chmod(0o555)
    assert contents(old) == (10, ["Wren"])
    assert (old.read_bytes(), beside(old)) == before
    path.chmod(0o755)


def test_a_book_held_in_wal_mode_still_takes_each_command_into_its_file(old, impatient):
    with Book(old) as book:
        with closing(sqlite3.connect(old)) as other:
            other.execute("SELECT * FROM book").fetchall()
            book.rename("Wren", "Auk")
            assert contents(shutil.copy(old, "copy")) == (11, ["Auk"])
        book.note("Auk", "Alone at last.")
        assert (in_wal_mode(old), beside(old)) == (False, [])


@pytest.mark.parametrize("copied_over", [False, True])
def test_a_book_in_wal_mode_is_replaced(old, copied_over):
    CommandLine("other")("new Auk --system points scale=4")
    if copied_over:
        shutil.copy("other", old)
    kept = CommandLine(old).json("restore other --replace")["replaced"]
    assert (beside(old), contents(old)) == ([], (4, ["Auk"]))
    assert copied_over or contents(kept) == (10, ["Wren"])


@pytest.mark.parametrize(
    "job",
    [Book.verify, lambda book: list(book.dump()), lambda book: book.backup("backup")],
    ids=["verify", "dump", "backup"],
)
def test_a_long_read_keeps_no_writer_waiting(book, location, campaign, impatient, job):
    def writing_meanwhile(events, _total):
        for number, event in enumerate(events):
            if number == 4:
                book.note("Kestrel", "Meanwhile.")
            yield event

    with Book(location, track=writing_meanwhile) as reader:
        assert getattr(job(reader), "ok", True)
    assert contents(location)[0] > 9


def test_publishing_keeps_no_writer_waiting(book, location, campaign, impatient, monkeypatch):
    make = site.site

    def writing_meanwhile(*arguments, **options):
        book.note("Kestrel", "Meanwhile.")
        return make(*arguments, **options)

    monkeypatch.setattr(site, "site", writing_meanwhile)
    with Book(location) as reader:
        reader.publish("site")
    assert book.head()[0] == 10


def test_a_copy_does_not_wait_for_a_lock_without_limit(book, backdoor, campaign, impatient):
    connection = book.storage.connection
    with backdoor.connect() as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(sqlite3.OperationalError, match="locked"):
            sqlite_connection.save_as(connection, Path("copy").absolute())


@pytest.fixture
def failing_fleet(monkeypatch):
    """`fleet` fails in the middle of a query, which stays alive, as it does in a traceback."""
    queries = []

    def fail(tables, *_, **__):
        queries.append(tables.rows("SELECT * FROM stored_events"))
        raise ZeroDivisionError

    monkeypatch.setattr("keelbook.ledger.engine.reader.fleet", fail)


def test_a_read_that_fails_leaves_no_lock(keelbook, book, campaign, impatient, failing_fleet):
    with suppress(ZeroDivisionError):
        book.fleet()
    assert keelbook.json("note Kestrel Hello")["recorded"]


def test_a_workbench_request_that_fails_closes_its_book(
    keelbook, location, campaign, impatient, failing_fleet
):
    keelbook("backup backup")
    assert create_app(location).test_client().get("/").status_code == 500
    assert keelbook.json("restore backup --replace")["head"] == campaign
