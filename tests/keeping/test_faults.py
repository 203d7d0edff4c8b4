"""Files and disks that go wrong: each gets one line, and the file is left as it was."""

import os
import shutil
import sqlite3
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

import pytest

from command_line import CommandLine
from keelbook.ledger import BadBook, Book
from keelbook.ledger.storage.sqlite_connection import uri
from keelbook.projections.tables.rows import TABLES
from ships import KESTREL, SPEED_RETROFIT, kestrel

pytestmark = pytest.mark.file_book

NEW = "new Wren --system points scale=4"
COMMANDS = (NEW, "show Kestrel", "verify", "rebuild", "dump", "backup b", "restore d", "upgrade")


@pytest.mark.parametrize("content", [b"x", b"\n", b"Dear diary", bytes(range(256)) * 32], ids=len)
def test_a_file_that_is_no_book(location, one_line, content):
    location.write_bytes(content)
    for line in COMMANDS:
        assert "is not a Keelbook book" in one_line(location, line)


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_another_programs_database(location, backdoor, one_line, journal):
    backdoor.run(f"PRAGMA journal_mode = {journal}")
    backdoor.run("CREATE TABLE stored_events (recipe)")
    for line in COMMANDS:
        assert "is not a Keelbook book" in one_line(location, line)


@pytest.mark.parametrize("end", [100, 4096, 50_000, -4096, -100, -1])
def test_a_book_cut_short(location, campaign, one_line, end):
    location.write_bytes(location.read_bytes()[:end])
    for line in COMMANDS:
        assert "is damaged or cut short" in one_line(location, line)


def test_a_spoilt_page_fails_verification(keelbook, location, backdoor, campaign):
    ((page,),) = backdoor.run("SELECT rootpage FROM sqlite_master WHERE name = 'idx_ships_key'")
    data = bytearray(location.read_bytes())
    data[data.index(b"kestrel", (page - 1) * 4096)] = ord("z")
    location.write_bytes(data)
    assert keelbook.json("verify", status=1)["fault"]["kind"] == "file"


def test_a_book_from_a_newer_release(location, backdoor, campaign, one_line):
    backdoor.set_format(3)
    for line in COMMANDS:
        assert "format 3, from a newer release. Upgrade Keelbook" in one_line(location, line)


def test_a_folder_or_a_missing_one(tmp_path, one_line):
    (tmp_path / "folder").mkdir()
    for line in COMMANDS:
        assert "is not a file" in one_line(tmp_path / "folder", line)
    assert "its folder does not exist" in one_line(tmp_path / "missing" / "book", NEW)
    assert "cannot be opened" in one_line(tmp_path / ("long" * 100), NEW)


def test_reading_a_missing_book_creates_nothing(location, one_line):
    for line in set(COMMANDS) - {NEW, "restore d"}:
        assert "There is no book" in one_line(location, line)


@pytest.mark.parametrize(
    "name", ["my campaign", "a#b", "50%25 off", "Zéphyr's", "a@b", "a?mode=memory", ":memory:"]
)
def test_an_odd_name_is_just_a_files_name(tmp_path, name):
    if os.name == "nt" and set(name) & set("?:"):
        pytest.skip("Windows allows no such name")
    CommandLine(name)(NEW)
    assert CommandLine(name).json("verify")["events"] == 4
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_windows_share_is_opened_as_a_path():
    assert uri(PureWindowsPath(r"\\nas\games\a b"), "mode=rw") == "file:////nas/games/a%20b?mode=rw"
    assert uri(PureWindowsPath(r"C:\games\a"), "mode=rw") == "file:///C:/games/a?mode=rw"


@pytest.fixture(params=["file", "folder"])
def lock(request, location):
    """Makes the book's file, or its folder, read-only."""
    if request.param == "folder" and os.name == "nt":
        pytest.skip("Windows has no read-only folders")
    path = location if request.param == "file" else location.parent
    yield lambda: path.chmod(0o555)
    path.chmod(0o755)


@pytest.mark.parametrize("tables", ["kept", "dropped"])
def test_a_read_only_book_is_read_and_not_written(
    keelbook, location, backdoor, campaign, lock, one_line, tables
):
    if tables == "dropped":
        backdoor.run("DROP TABLE sheets")
    lock()
    before = location.read_bytes()
    assert keelbook.json("show Kestrel")["paid"] == KESTREL + SPEED_RETROFIT
    for line in ("verify", "dump", "backup b", "log Kestrel", "retrofit Kestrel cargo=+1 --quote"):
        keelbook(line)
    for line in (NEW, "note Kestrel Hello", "rebuild"):
        assert "is read-only" in one_line(location, line)
    assert location.read_bytes() == before
    assert list(location.parent.iterdir()) == [location]


@contextmanager
def room_for(size):
    """The system refuses to write a file past this size, as it does on a full disk."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def long_notes(book):
    for _ in range(10):
        book.note("Kestrel", "x" * 10_000)


@pytest.mark.parametrize("room", [0, 40_000])
def test_a_full_disk_refuses_a_command_whole(book, location, campaign, room):
    before = location.read_bytes()
    with pytest.raises(BadBook, match="the disk is full"), room_for(room), book:
        book.batch(long_notes)
    assert location.read_bytes() == before
    assert book.verify().head == campaign


@pytest.mark.parametrize("room", [0, 40_000], ids=["none", "too little for the tables"])
@pytest.mark.parametrize("tables", ["kept", "dropped"])
def test_a_full_disk_is_still_read(keelbook, book, backdoor, campaign, room, tables):
    dumped = keelbook("dump").stdout
    if tables == "dropped":
        backdoor.run("DROP TABLE sheets")
    with room_for(room):
        assert book.show("Kestrel").paid == KESTREL + SPEED_RETROFIT
        assert "".join(book.dump()) == dumped
        assert tables == "dropped" or book.retrofit("Kestrel", "cargo=+1", quote=True).credits
    assert book.note("Kestrel", "There is room again.").recorded


def test_a_command_that_fits_in_the_log_stands_though_its_tables_do_not(
    book, location, backdoor, campaign
):
    # The ten notes take 100,000 bytes in the log, and as much again in the tables.
    with room_for(location.stat().st_size + 140_000):
        book.batch(long_notes)
    assert backdoor.run("SELECT position FROM book") == [(9,)]
    report = book.verify()
    assert (report.ok, report.events, book.head()[0]) == (True, 19, 19)


def test_a_full_database_is_called_a_full_disk(book, campaign, monkeypatch):
    connect = sqlite3.connect

    def disk_full(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA max_page_count = 1")
        return connection

    monkeypatch.setattr(sqlite3, "connect", disk_full)
    with pytest.raises(BadBook, match=r"the disk is full\. Free some space"):
        book.batch(long_notes)
    assert book.head() == (9, campaign)


def test_a_full_disk_leaves_no_half_of_a_backup(book, campaign, tmp_path):
    with pytest.raises(BadBook, match=r"^copy .* the disk is full"), room_for(40_000):
        book.backup("copy")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("table", [table.name for table in TABLES.values()])
def test_a_dropped_table_is_rebuilt_at_the_next_use(book, backdoor, campaign, table):
    backdoor.run(f"DROP TABLE {table}")
    assert book.verify().remarks
    assert book.show("Kestrel").paid == KESTREL + SPEED_RETROFIT
    assert (book.verify().ok, book.verify().remarks) == (True, ())


def test_stale_tables_verify_and_then_catch_up(book, location, backdoor, campaign):
    with Book(shutil.copy(location, "ahead")) as ahead:
        ahead.rename("Kestrel", "Wren")
    with backdoor.connect() as connection:
        connection.execute("ATTACH 'ahead' AS a")
        connection.execute("INSERT INTO stored_events SELECT * FROM a.stored_events LIMIT 9, 1")
    assert (book.verify().ok, book.verify().events) == (True, 10)
    assert backdoor.run("SELECT name FROM ships") == [("Kestrel",)]
    assert book.ships() == ["Wren"]


def test_another_releases_tables_are_rebuilt(book, backdoor, campaign):
    backdoor.run("UPDATE book SET release = '0.9.0/1'")
    backdoor.run("DELETE FROM sheets")
    assert book.show("Kestrel").owner == "Tern"


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE LOG SET topic = 'ShipLost/1'",
        "DELETE FROM LOG WHERE originator_version = 9",
        "DELETE FROM LOG",
        "REPLACE INTO LOG VALUES ('book', 9, 'ShipLost/1', '')",
        "REPLACE INTO LOG (rowid, originator_id, originator_version) VALUES (9, 'book', 10)",
        "INSERT INTO LOG VALUES ('book', 11, 'ShipLost/1', '')",
        "INSERT INTO LOG VALUES ('other', 10, 'ShipLost/1', '')",
    ],
)
def test_the_log_refuses_all_but_the_next_event(book, backdoor, campaign, statement):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        backdoor.run(statement)
    assert book.verify(head=campaign).ok


def test_a_closed_book_is_one_file_even_after_a_refusal(keelbook, location, campaign):
    keelbook("retrofit Kestrel cargo=+1")
    keelbook.refused("retrofit Kestrel speed=99")
    keelbook("log Kestrel")
    assert list(location.parent.iterdir()) == [location]
    assert CommandLine(shutil.copy(location, "alone")).json("verify")["events"] == 10


def test_eventsourcings_variables_redirect_nothing(book, monkeypatch):
    strays = {
        "PERSISTENCE_MODULE": "eventsourcing.popo",
        "INFRASTRUCTURE_FACTORY": "eventsourcing.popo",
        "SQLITE_DBNAME": "elsewhere.db",
        "ORIGINATOR_ID_TYPE": "uuid",
        "IS_SNAPSHOTTING_ENABLED": "y",
        "CIPHER_TOPIC": "no.such:Thing",
        "COMPRESSOR_TOPIC": "no.such:Thing",
        "APPLICATION_RECORDER_TOPIC": "no.such:Thing",
    }
    for name, value in strays.items():
        for prefix in ("", "KEELBOOK_", "EVENTLOG_"):
            monkeypatch.setenv(prefix + name, value)
    kestrel(book)
    assert book.verify().events == 7
    assert not Path("elsewhere.db").exists()
