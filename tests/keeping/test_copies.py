"""Backups, dumps and upgrades."""

import json
from pathlib import Path

import pytest

from command_line import CommandLine
from keelbook.ledger import BadBook, BadValue, Book, release
from keelbook.ledger.storage import event_log, open_storage
from keelbook.ledger.storage.base import MIGRATIONS, Migration
from keelbook.ledger.storage.chain import RECORD_BYTES

DUMP = Path("campaign.jsonl")


@pytest.fixture
def lines(book, campaign):
    return [line.encode() for line in book.dump()]


@pytest.fixture
def other(new_location):
    with Book(new_location()) as opened:
        yield opened


def test_a_backup_is_one_file_that_is_the_same_book(keelbook, book, campaign, tmp_path):
    assert keelbook.json("backup copy.keelbook")["head"] == campaign
    with Book("copy.keelbook") as copy:
        assert copy.verify() == book.verify()
        assert copy.show("Kestrel") == book.show("Kestrel")
        copy.note("Kestrel", "It can be written to.")
    assert [path.name for path in tmp_path.iterdir()] == ["copy.keelbook"]


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("taken", "never overwrites"),
        (".", "never overwrites"),
        ("missing/copy", "Cannot write"),
        ("stale", "left from another database"),
    ],
)
def test_a_backup_replaces_nothing(keelbook, campaign, tmp_path, target, cause):
    for name in ("taken", "stale-wal"):
        Path(name).write_bytes(b"mine")
    assert cause in keelbook.refused(f"backup {target}")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"mine", b"mine"]


def test_a_broken_chain_is_neither_backed_up_nor_dumped(keelbook, backdoor, campaign, tmp_path):
    backdoor.drop_triggers()
    backdoor.edit(8, b"100-1106", b"101-1106")
    for line in ("backup copy.keelbook", f"dump --output {DUMP}"):
        assert "Event 8 does not match" in keelbook.refused(line)
    assert not list(tmp_path.iterdir())
    # What comes before the break can be saved.
    DUMP.write_bytes(keelbook("dump", status=1).stdout_bytes)
    assert CommandLine("saved.keelbook").json(f"restore {DUMP}")["events"] == 7


def test_a_dump_is_a_header_and_a_line_an_event_and_only_grows(keelbook, book, campaign):
    dumped = keelbook("dump").stdout_bytes
    header, *events = map(json.loads, dumped.splitlines())
    assert header == {"keelbook": "dump", "format": 1}
    assert [event["number"] for event in events] == list(range(1, 10))
    assert (events[-1]["type"], events[-1]["hash"]) == ("NoteRecorded/1", campaign)
    assert b"\r" not in dumped
    assert keelbook("dump --json").stdout_bytes == dumped
    assert keelbook.json(f"dump --output {DUMP}")["head"] == campaign
    assert DUMP.read_bytes() == dumped
    book.note("Kestrel", "More.")
    keelbook(f"dump --output {DUMP}")
    assert DUMP.read_bytes().startswith(dumped + b'{"number":10,')


def test_a_dump_ends_where_the_book_did_when_it_began(book, campaign):
    dump = book.dump()
    book.note("Kestrel", "Meanwhile.")
    assert json.loads(list(dump)[-1])["hash"] == dump.head == campaign


def test_no_character_breaks_a_dumps_line(book, campaign, forge, other):
    note = "one\u2028two\x85three\nfour \U0001f680"
    head = other.restore(forge(book.dump(), lambda e: e[8]["content"].update(note=note))).head
    text = "".join(other.dump())
    assert len(text.splitlines()) == 10
    DUMP.write_text(text, encoding="utf-8")
    with Book("third.keelbook") as third:
        assert third.restore(DUMP).head == head


RESAVED = {
    "as written": lambda lines: b"".join(lines),
    "CRLF": lambda lines: b"".join(lines).replace(b"\n", b"\r\n"),
    "a BOM": lambda lines: b"\xef\xbb\xbf" + b"".join(lines),
    "UTF-16": lambda lines: b"".join(lines).decode().replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, no BOM": lambda lines: b"".join(lines).decode().encode("utf-16-be"),
    "UTF-32": lambda lines: b"".join(lines).decode().encode("utf-32"),
    "blank lines": lambda lines: b"\n" + b" \n\n".join(lines) + b"\n\n",
    "no last newline": lambda lines: b"".join(lines).rstrip(),
    "re-spaced, sorted and escaped": lambda lines: "\n".join(
        json.dumps(json.loads(line), sort_keys=True) for line in lines
    ).encode(),
}


@pytest.mark.parametrize("case", RESAVED)
def test_a_restored_book_is_the_same_book(book, campaign, lines, other, case):
    DUMP.write_bytes(RESAVED[case](lines))
    assert other.restore(DUMP).head == campaign
    assert other.verify() == book.verify()
    assert other.price("Kestrel") == book.price("Kestrel")
    assert [line.encode() for line in other.dump()] == lines
    assert other.note("Kestrel", "It goes on.").recorded


def test_restore_fills_an_empty_book_and_no_other(book, location, campaign, lines, new_location):
    DUMP.write_bytes(b"".join(lines))
    with pytest.raises(BadBook, match="never overwrites"):
        book.restore(DUMP)
    storage = open_storage(empty := new_location())
    storage.create()
    storage.close()
    assert CommandLine(empty).json(f"restore {DUMP}")["head"] == campaign


def last(old, new):
    return lambda lines: [*lines[:-1], lines[-1].replace(old, new)]


SPOILT = {
    "empty": ("not a Keelbook dump", lambda lines: []),
    "no header": ("not a Keelbook dump", lambda lines: lines[1:]),
    "garbled by PowerShell": (
        "UTF-16, as from PowerShell's >, which can change accented letters. Make it again with"
        " `keelbook dump --output FILE`",
        lambda lines: [b"".join(lines).decode("cp437").encode("utf-16")],
    ),
    "the start of a book": ("campaign.jsonl is", lambda lines: [b"SQLite format 3\0"]),
    "newer": ("newer release", lambda lines: [lines[0].replace(b"1", b"2"), *lines[1:]]),
    "edited": ("line 10, event 9 does not match", last(b"Paid off", b"Seized")),
    "a line lost": ("line 5, event 4 is missing", lambda lines: lines[:4] + lines[5:]),
    "a line twice": ("event 9 appears twice", lambda lines: [*lines, lines[-1]]),
    "cut in a line": ("line 10, is not valid JSON", lambda lines: [b"".join(lines)[:-30]]),
    "cut in a command": ("event 6 is missing from the command", lambda lines: lines[:6]),
    "Latin-1": ("line 10, is not UTF-8", last("é".encode(), b"\xe9")),
    "half a character": ("not an event", last(b"Paid", b"\\ud800")),
    "a fraction": ("not an event", last(b'"command":9', b'"command":9.5')),
    "another shape": ("not an event", lambda lines: [*lines, b'{"number": "10"}']),
    "a huge number": ("line 11,", lambda lines: [*lines, b'{"number":' + b"9" * 9999 + b"}"]),
    "nested": ("nests deeper", lambda lines: [*lines, b"[" * 100_000]),
    "a long line": ("over 20 MB", lambda lines: [*lines, b"x" * (RECORD_BYTES + 2**20)]),
    "blanks": ("mostly blank", lambda lines: [b"\n" * 2**20]),
}


@pytest.mark.parametrize("case", SPOILT)
def test_a_spoilt_dump_is_refused_and_creates_nothing(lines, new_location, one_line, case):
    cause, spoil = SPOILT[case]
    DUMP.write_bytes(b"".join(spoil(lines)))
    assert cause in one_line(target := new_location(), f"restore {DUMP}")
    assert "There is no book" in one_line(target, "verify")


FORGED = {
    "Upgrade Keelbook": lambda events: events[8].update(type="ShipHaunted/1"),
    "event 9 is no valid": lambda events: events[8]["content"].update(ghost=1),
    "event 9 is out of its place": lambda events: events[8]["content"].update(number=3),
    "event 2 holds a pack": lambda events: events[1]["content"].update(text=""),
    "paid for a design": lambda events: events[6]["content"].update(design=[]),
    "event 3 names a pack": lambda events: events[2]["content"].update(pack="nowhere"),
    "clash": lambda events: events[6]["content"].update(ship=99, branch=99),
}


@pytest.mark.parametrize("cause", FORGED)
def test_good_hashes_do_not_get_nonsense_restored(book, campaign, forge, other, cause):
    with pytest.raises(BadValue, match=cause):
        other.restore(forge(book.dump(), FORGED[cause]))
    assert not other.exists()


def test_a_missing_or_huge_file_is_refused(keelbook):
    assert "Cannot read" in keelbook.refused(f"restore {DUMP}")
    with DUMP.open("wb") as file:
        file.truncate(2**30)
    assert "not a Keelbook dump" in keelbook.refused(f"restore {DUMP}")
    DUMP.unlink()


def format_3(monkeypatch, *statements):
    monkeypatch.setattr(release, "FORMAT", 3)
    monkeypatch.setitem(MIGRATIONS, 2, Migration(statements, statements))


def test_an_upgrade_backs_up_and_then_takes_its_steps(keelbook, backdoor, campaign, monkeypatch):
    assert keelbook.json("upgrade") == {"format_before": 2, "format": 2, "backup": None}
    with monkeypatch.context() as later:
        format_3(later, "CREATE TABLE annex (n integer)", "INSERT INTO annex VALUES (7)")
        assert "`keelbook upgrade`" in keelbook.refused("show Kestrel")
        done = keelbook.json("upgrade")
        assert (done["format_before"], done["format"]) == (2, 3)
        assert backdoor.run("SELECT n FROM annex") == [(7,)]
        assert keelbook.json("verify")["head"] == campaign
        assert "already in format 3" in keelbook("upgrade").stdout
    assert "newer release" in keelbook.refused("show Kestrel")
    if backdoor.is_file:
        assert Path(done["backup"]).name == "campaign.format-2.keelbook"
        assert CommandLine(done["backup"]).json("verify")["head"] == campaign
    else:
        assert CommandLine("old").json(f"restore {done['backup']}")["head"] == campaign


def test_a_failed_step_or_backup_leaves_the_old_format(keelbook, backdoor, campaign, monkeypatch):
    with monkeypatch.context() as later:
        format_3(later, "CREATE TABLE annex (n integer)", "DELETE FROM nowhere")
        assert "Cannot write" in keelbook.refused("upgrade --backup missing/old.keelbook")
        assert "nowhere" in keelbook.refused("upgrade --backup old.keelbook")
    assert keelbook.json("verify")["ok"]
    backdoor.run("CREATE TABLE annex (n integer)")  # which fails if the first half was kept


def test_a_format_that_no_release_wrote_is_not_upgraded(location, backdoor, campaign, one_line):
    backdoor.set_format(0)
    assert "no release has written" in one_line(location, "upgrade")


def test_a_book_in_format_1_is_read_as_it_is_and_marked_by_its_first_write(
    keelbook, book, backdoor, campaign
):
    backdoor.set_format(1)
    keelbook("rebuild")
    keelbook("retrofit Kestrel speed=+1 --quote")
    assert book.storage.format() == 1
    keelbook("note Kestrel Hello")
    assert book.storage.format() == 2


def test_a_log_of_several_pages_is_restored_whole(book, campaign, new_location, monkeypatch):
    monkeypatch.setattr(event_log, "PAGE", 2)
    book.backup("copy")
    with Book(new_location()) as other:
        other.restore("copy")
        assert [record.number for record in other.storage.log.read(page=2)] == list(range(1, 10))
        assert other.head() == (9, campaign)
