"""Putting a backup back, and making good what a server has lost."""

import json
import random
import re
import shlex
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from command_line import CommandLine
from keelbook.ledger import BadBook, BadValue, Book
from keelbook.ledger.storage import open_storage, sqlite_connection
from keelbook.ledger.storage.chain import Record
from keelbook.ledger.storage.event_log import Overtaken

WRITER = [sys.executable, str(Path(__file__).with_name("writer_process.py"))]


@pytest.fixture
def later(book, campaign):
    """A backup and a dump of nine events, and the head hash of the book after two more."""
    book.backup("backup.keelbook")
    Path("dump.jsonl").write_bytes("".join(book.dump()).encode())
    book.note("Kestrel", "Ten.")
    book.rename("Kestrel", "Wren")
    head = book.head()[1]
    book.close()
    return head


def head_of(location):
    with Book(location) as book:
        report = book.verify()
    assert report.ok, report.fault
    return report.head


@pytest.mark.parametrize("file", ["backup.keelbook", "dump.jsonl"])
def test_replace_puts_a_copy_back_and_keeps_the_book(keelbook, location, campaign, later, file):
    before = Path(file).read_bytes()
    assert "Add --replace" in keelbook.refused(f"restore {file}")
    first = keelbook.json(f"restore {file} --replace")
    assert (first["head"], head_of(location)) == (campaign, campaign)
    assert first["replaced"].endswith(".replaced-1.keelbook")
    keelbook("note Kestrel Again")
    assert ".replaced-2.keelbook." in keelbook(["restore", first["replaced"], "--replace"]).stdout
    assert head_of(location) == head_of(first["replaced"]) == later
    assert Path(file).read_bytes() == before
    assert not list(Path().glob("backup.keelbook?*"))


@pytest.mark.parametrize("flag", ["", "--replace"])
def test_a_backup_fills_a_missing_book(campaign, later, new_location, flag):
    done = CommandLine(new_location()).json(f"restore backup.keelbook {flag}")
    assert (done["head"], done["replaced"]) == (campaign, None)


def test_a_bad_backup_replaces_nothing(location, later, one_line):
    whole = Path("backup.keelbook").read_bytes()
    Path("short").write_bytes(whole[:-100])
    Path("edited").write_bytes(whole.replace(b"Paid off", b"Paid out"))
    assert "short is damaged" in one_line(location, "restore short --replace")
    assert "event 9 does not match" in one_line(location, "restore edited --replace")
    assert head_of(location) == later


def test_a_batch_cannot_replace_the_book_under_itself(book, later):
    with pytest.raises(BadValue, match="part of a batch"):
        book.batch(lambda _: book.restore("dump.jsonl", replace=True))
    assert book.head()[1] == later


def test_a_book_with_a_broken_chain_is_replaced_and_kept(book, backdoor, campaign, later):
    backdoor.drop_triggers()
    backdoor.edit(8, b"100-1106", b"101-1106")
    kept = book.restore("dump.jsonl", replace=True).replaced
    assert book.verify().ok
    with Book(kept) as old:
        assert old.verify().fault.event == 8


@pytest.mark.file_book
@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[:-100],
        lambda data: data[:8192],
        lambda data: b"\xff" * 4096 + data[4096:],
        lambda data: data[:4096] + b"\xff" * 20_480 + data[24_576:],
    ],
    ids=["ragged", "cut short", "no header", "bad pages"],
)
def test_a_damaged_file_is_replaced_and_kept(book, location, campaign, later, spoil):
    location.write_bytes(damaged := spoil(location.read_bytes()))
    kept = Path(book.restore("backup.keelbook", replace=True).replaced)
    book.close()
    assert head_of(location) == campaign
    assert kept.read_bytes()[100:] == damaged[100:]
    assert set(location.parent.iterdir()) == {location, kept}


@pytest.mark.file_book
def test_a_locked_book_or_its_own_file_is_refused(book, location, backdoor, later, monkeypatch):
    monkeypatch.setattr(sqlite_connection, "LOCK_SECONDS", 0)
    monkeypatch.setattr("keelbook.ledger.engine.unit_of_work.LOCK_SECONDS", 0)
    with pytest.raises(BadValue, match="is the book itself"):
        book.restore(location, replace=True)
    with backdoor.connect() as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(BadBook, match="locked by another program"):
            book.restore("dump.jsonl", replace=True)
    assert head_of(location) == later


@pytest.mark.file_book
def test_another_programs_database_is_not_replaced(later, tmp_path, one_line):
    with closing(sqlite3.connect(recipes := tmp_path / "recipes")) as connection:
        connection.execute("CREATE TABLE recipes (name)")
    assert "not a Keelbook book" in one_line(recipes, "restore dump.jsonl --replace")


@pytest.mark.slow
@pytest.mark.parametrize("damaged", [False, True])
def test_a_kill_at_any_point_leaves_the_old_book_or_the_new(
    book, location, new_location, campaign, later, damaged
):
    on_server = not isinstance(location, Path)
    if on_server and damaged:
        pytest.skip("only a file can be past opening")
    book.backup("old.keelbook")
    old = Path("old.keelbook").read_bytes()[: -100 if damaged else None]

    def killed_at(step):
        place = new_location()
        if on_server:
            CommandLine(place)("restore old.keelbook")
        else:
            place.write_bytes(old)
        job = {"location": str(place), "on_server": on_server, "phase": "replacing", "step": step}
        job |= {"file": "backup.keelbook"}
        done = subprocess.run(
            [*WRITER, "once"], input=json.dumps(job).encode(), stdout=subprocess.PIPE
        )
        return place, done

    steps = json.loads(killed_at(0)[1].stdout)["replacing"]
    outcomes = set()
    # The step that commits is among the last.
    for step in {1, steps, *random.Random(1106).sample(range(1, steps), 3), steps - 3}:
        place, _ = killed_at(step)
        if damaged and place.read_bytes() == old:
            outcomes.add(later)
        elif (found := head_of(place)) == campaign:
            folder = Path() if on_server else place.parent
            name = place.rpartition("=")[2] if on_server else "campaign"
            kept = folder / f"{name}.replaced-1.keelbook"
            assert kept.read_bytes() == old if damaged else head_of(kept) == later
            outcomes.add(found)
        else:
            outcomes.add(found)
        assert CommandLine(place).json("restore dump.jsonl --replace")["head"] == campaign
    assert outcomes == {campaign, later}


@pytest.fixture
def rolled_back(backdoor, later):
    """The server is as it was two events ago."""
    backdoor.run("ALTER TABLE LOG DISABLE TRIGGER USER")
    backdoor.run("DELETE FROM LOG WHERE originator_version > 9")
    backdoor.run("ALTER TABLE LOG ENABLE TRIGGER USER")


def offered(message):
    return shlex.split(re.search("`keelbook (restore .*?)`", message)[1], posix=False)


@pytest.mark.postgres
@pytest.mark.parametrize("since", [0, 1, 2, 3])
def test_what_a_server_has_lost_is_counted_and_put_back(
    keelbook, location, later, rolled_back, since, monkeypatch
):
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("KEELBOOK_CACHE", "another computer")
        for _ in range(since):
            keelbook("note Kestrel Meanwhile")
    for line in ("fleet", "note Wren Hello", "show Wren"):
        message = keelbook.refused(line)
        assert "has lost 2 events after event 9" in message
    done = json.loads(keelbook([*offered(message), "--json"]).stdout)
    assert head_of(location) == later
    if since:
        assert CommandLine(done["replaced"]).json("verify")["events"] == 9 + since
    else:
        assert done["replaced"] is None


@pytest.mark.parametrize("line", ["dump", "dump --output dump.jsonl", "backup new.keelbook"])
def test_a_book_that_has_lost_events_is_not_saved(keelbook, backdoor, later, line):
    keelbook("dump --output dump.jsonl")
    good = Path("dump.jsonl").read_bytes()
    backdoor.drop_triggers()
    backdoor.run("DELETE FROM LOG WHERE originator_version > 9")
    assert "has lost" in keelbook.refused(line)
    assert keelbook.refused(line) == keelbook.refused("balance")
    assert Path("dump.jsonl").read_bytes() == good
    assert not Path("new.keelbook").exists()
    keelbook("rebuild")
    keelbook(line)


@pytest.mark.postgres
def test_a_computer_that_only_dumps_notices_a_loss(keelbook, later, request, monkeypatch):
    monkeypatch.setenv("KEELBOOK_CACHE", "another computer")
    keelbook("dump --output nightly.jsonl")
    request.getfixturevalue("rolled_back")
    assert "has lost 2 events" in keelbook.refused("dump --output nightly.jsonl")


@pytest.mark.postgres
def test_what_a_server_still_has_can_be_pulled(location, campaign, rolled_back):
    with Book("mine.keelbook") as mine:
        mine.pull(location)
        assert mine.head() == (9, campaign)


@pytest.mark.file_book
def test_an_open_book_goes_on_from_what_is_put_back(keelbook, book, later):
    assert book.ships() == ["Wren"]
    keelbook("restore backup.keelbook --replace")
    book.rename("Kestrel", "Auk")
    assert (book.ships(), book.verify().ok, book.head()[0]) == (["Auk"], True, 10)


@pytest.mark.file_book
def test_a_dump_that_is_overtaken_by_a_restore_stops(keelbook, book, later):
    dump = book.dump()
    keelbook("restore backup.keelbook --replace")
    with pytest.raises(BadBook, match="lost events while it was being dumped"):
        list(dump)


@pytest.mark.postgres
def test_rebuild_accepts_a_loss_and_keeps_the_events(book, campaign, later, rolled_back):
    done = book.rebuild()
    assert (done.head, head_of(done.replaced), book.ships()) == (campaign, later, ["Kestrel"])


@pytest.mark.postgres
def test_a_book_lost_whole_is_offered_back(keelbook, location, backdoor, later):
    backdoor.run(f"DROP SCHEMA {location.rpartition('=')[2]} CASCADE")
    message = keelbook.refused("fleet")
    assert "this computer has 11 events" in message
    keelbook(offered(message))
    assert head_of(location) == later


def test_an_event_decided_on_a_replaced_log_is_not_appended(location, campaign):
    with closing(open_storage(location)) as storage, pytest.raises(Overtaken):
        storage.log.append([Record.sealed("0" * 64, 10, "NoteRecorded/1", b"{}")])
    assert head_of(location) == campaign
