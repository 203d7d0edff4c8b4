"""What is particular to a book on a server. With one, the rest of the suite runs there too."""

import socket
import sqlite3
import sys
import traceback
from contextlib import closing
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

import psycopg
import pytest

from command_line import CommandLine
from keelbook.ledger import BadBook, Book
from keelbook.ledger.storage.event_log import EventLog
from ships import beagle, kestrel

on_server = pytest.mark.postgres


@pytest.fixture
def closed_port():
    """A port of this test's own, on which nothing answers."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("KEELBOOK_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://crew:hush@{server}/game",
        "POSTGRES://crew:hush@{server}/game",
        "postgresql://{server}/game?user=crew&password=hush",
        "postgresql://{server}/game?password=a@hush&sslpassword=hush",
        "postgresql://{server}/game?password=a&hush",
        "postgresql://{server}?password=a@hush",
        "postgresql://crew:hush@{server}/game?colour=red",
        "postgresql://crew:hush@{server}/game?schema=a;b",
        "postgresql://crew:a@hush@{server}/game",
        "postgresql://crew:1/hush@{server}/game",
        "postgresql://crew:1?hush@{server}/game",
        "postgresql://crew:hush%zz@{server}/game",
        "postgresql://crew:hush%ff@{server}/game",
        "postgresql://crew:hush@[{server}/game",
        "postgresql://crew:hush/game",
        "postgresql:/crew:hush@{server}/game",
        "postgresql//crew:hush@{server}/game",
        "postgresql+psycopg://crew:hush@{server}/game",
        "mysql://crew:hush@{server}/game",
        "crew:hush@{server}/game",
        "user=crew password=hush",
    ],
)
def test_no_address_gets_its_password_printed(address, closed_port, one_line):
    address = address.format(server=f"127.0.0.1:{closed_port.getsockname()[1]}")
    assert "hush" not in one_line(address, "new Wren --system points scale=4")
    with pytest.raises(BadBook) as raised:
        Book(address).fleet()
    assert "hush" not in "".join(traceback.format_exception(raised.value))


def test_an_address_given_for_a_file_is_not_repeated(keelbook, campaign):
    for line in ("backup", "dump --output"):
        message = keelbook.refused(f"{line} postgresql://crew:hush@server/game")
        assert "as --book" in message
        assert "hush" not in message


@pytest.mark.slow
@pytest.mark.parametrize("listening", [False, True])
def test_a_server_that_is_down_or_silent_gets_one_line(closed_port, one_line, listening):
    if listening:
        closed_port.listen()
    server = f"127.0.0.1:{closed_port.getsockname()[1]}"
    message = one_line(f"postgresql://crew:hush@{server}/game?connect_timeout=2", "fleet")
    assert f"postgresql://crew@{server}/game?schema=keelbook cannot be reached" in message


def test_a_missing_driver_names_the_extra(one_line, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert "--extra postgres" in one_line("postgresql:///game", "fleet")


@on_server
def test_dump_and_restore_move_a_book_to_a_server_and_back(keelbook):
    home = CommandLine("home.keelbook")
    home("demo")
    head = home.json("dump --output there.jsonl")["head"]
    assert keelbook.json("restore there.jsonl")["head"] == head
    assert keelbook.json("price Kestrel") == home.json("price Kestrel")
    keelbook("dump --output back.jsonl")
    assert Path("back.jsonl").read_bytes() == Path("there.jsonl").read_bytes()
    assert CommandLine("back.keelbook").json("restore back.jsonl")["head"] == head


@on_server
@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE LOG SET topic = 'ShipLost/1'",
        "DELETE FROM LOG WHERE originator_version = 9",
        "TRUNCATE LOG",
        "INSERT INTO LOG VALUES ('book', 11, 'ShipLost/1', '')",
        "INSERT INTO LOG VALUES ('other', 1, 'ShipLost/1', '')",
        "INSERT INTO LOG VALUES ('book', 9, '', '')"
        " ON CONFLICT (originator_id, originator_version) DO UPDATE SET topic = ''",
    ],
)
def test_the_log_refuses_all_but_the_next_event(book, backdoor, campaign, statement):
    with pytest.raises(psycopg.IntegrityError, match="append-only"):
        backdoor.run(statement)
    assert book.verify(head=campaign).ok


@on_server
def test_each_referees_cache_follows_the_log(book, location, monkeypatch, tmp_path):
    kestrel(book)
    monkeypatch.setenv("KEELBOOK_CACHE", str(tmp_path / "second"))
    with Book(location) as second:
        second.rename("Kestrel", "Wren")
    assert book.ships() == ["Wren"]
    assert len(list((tmp_path / "second").iterdir())) == 1


@on_server
@pytest.mark.parametrize("notes", [0, 1, 20], ids=["shorter", "as long", "longer"])
def test_the_cache_of_an_earlier_book_is_rebuilt(
    book, location, backdoor, campaign, monkeypatch, tmp_path, notes
):
    backdoor.run(f"DROP SCHEMA {location.rpartition('=')[2]} CASCADE")
    with monkeypatch.context() as elsewhere, Book(location) as successor:
        elsewhere.setenv("KEELBOOK_CACHE", str(tmp_path))
        kestrel(successor, "Wren")
        for _ in range(notes + 1):
            successor.note("Wren", "Under way.")
    assert book.ships() == ["Wren"]
    assert book.verify().ok


@on_server
def test_a_spoilt_cache_is_replaced_and_an_edited_one_found(cache, keelbook, campaign):
    (file,) = cache.iterdir()
    file.write_bytes(b"spoilt" * 1000)
    assert keelbook.json("show Kestrel")["owner"] == "Tern"
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute("UPDATE ships SET paid = 0")
    assert keelbook.json("verify", status=1)["fault"]["kind"] == "table"
    data = file.read_bytes()
    file.write_bytes(data[:-8192] + b"\xff" * 8192)
    keelbook("rebuild")
    keelbook("verify")


@on_server
def test_a_cache_that_cannot_be_made_gets_one_line(location, campaign, monkeypatch, one_line):
    Path("taken").touch()
    monkeypatch.setenv("KEELBOOK_CACHE", "taken")
    assert "set KEELBOOK_CACHE" in one_line(location, "fleet")


@on_server
def test_libpqs_password_sources_work_and_none_is_stored(cache, location, monkeypatch):
    url = urlsplit(location)
    if not url.password:
        pytest.skip("the server's URL has no password")
    password = unquote(url.password)
    bare = location.replace(f":{url.password}@", "@")
    printed = CommandLine(location)("demo").output
    printed += CommandLine(f"{bare}&password={quote(password)}")("note Kestrel One").output
    with monkeypatch.context() as patched:
        patched.setenv("PGPASSWORD", password)
        printed += CommandLine(f"{bare}&application_name=table")("note Kestrel Two").output
    Path("pgpass").write_text(f"*:*:*:*:{password}\n", encoding="utf-8")
    Path("pgpass").chmod(0o600)
    monkeypatch.setenv("PGPASSFILE", "pgpass")
    for line in ("note Kestrel Three", "dump", "rebuild --json", "backup copy"):
        printed += CommandLine(bare)(line).output
    (file,) = cache.iterdir()
    assert password not in printed + file.name
    assert password.encode() not in file.read_bytes() + Path("copy").read_bytes()
    wrong = CommandLine(location.replace(f":{url.password}@", ":hush@")).refused("fleet")
    assert "authentication failed" in wrong
    assert "hush" not in wrong


@on_server
def test_a_schema_that_is_no_book_or_a_newer_one_is_refused(location, backdoor, one_line):
    schema = location.rpartition("=")[2]
    assert "There is no book" in one_line(location, "fleet")
    backdoor.run(f"CREATE SCHEMA {schema}")
    backdoor.run("CREATE TABLE recipes (name text)")
    assert "is not a Keelbook book" in one_line(location, "demo")
    backdoor.run("DROP TABLE recipes")
    CommandLine(location.replace(schema, schema.upper()))("demo")
    backdoor.set_format(3)
    assert "newer release" in one_line(location, "fleet")
    assert "no word of SQL" in one_line(location.replace(schema, "order"), "demo")


@on_server
def test_a_read_only_session_reads_and_is_refused_a_write(location, campaign, one_line):
    watching = f"{location}&options={quote('-c default_transaction_read_only=on')}"
    assert CommandLine(watching).json("verify")["head"] == campaign
    assert "read-only" in one_line(watching, "note Kestrel Hello")


@on_server
def test_an_open_book_outlives_its_connections(location, backdoor):
    name = location.rpartition("=")[2]
    with Book(f"{location}&application_name={name}") as book:
        kestrel(book)
        backdoor.run(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            " WHERE application_name = ?",
            name,
        )
        with pytest.raises(BadBook, match="cannot be reached"):
            book.fleet()
        beagle(book)
        assert book.ships() == ["Kestrel", "Beagle"]


@on_server
def test_an_append_that_loses_its_connection_is_stored_once(book, backdoor, campaign, monkeypatch):
    append = EventLog.append

    def cut_off(log, records):
        process = book.storage._server.session.info.backend_pid
        backdoor.run("SELECT pg_terminate_backend(?, 5000)", process)
        append(log, records)

    monkeypatch.setattr(EventLog, "append", cut_off)
    book.note("Kestrel", "The tenth event.")
    assert backdoor.run("SELECT count(*) FROM LOG") == [(10,)]


@on_server
def test_a_lock_is_waited_for_once(book, backdoor, campaign, monkeypatch):
    monkeypatch.setattr("keelbook.ledger.storage.postgres_server.LOCK_SECONDS", 0.05)
    execute, tries = psycopg.Cursor.execute, []

    def counted(cursor, query, *arguments, **options):
        tries.extend(["insert"] * ("INSERT INTO" in str(query)))
        return execute(cursor, query, *arguments, **options)

    monkeypatch.setattr(psycopg.Cursor, "execute", counted)
    for mode in ("EXCLUSIVE", "ACCESS EXCLUSIVE"):
        with backdoor.connect() as holder, holder.transaction():
            holder.execute(f"LOCK TABLE keelbook_events IN {mode} MODE")
            with pytest.raises(BadBook, match="locked by another program"):
                book.note("Kestrel", "Waiting.")
    assert tries == ["insert"]


@on_server
def test_nothing_is_left_in_a_session_for_a_pooler_to_hand_on(book):
    kestrel(book)
    for _ in range(8):
        book.note("Kestrel", "Often enough for the driver to prepare it.")
    left = (
        "SELECT name FROM pg_prepared_statements"
        " UNION SELECT name FROM pg_settings WHERE source = 'session' AND setting != reset_val"
    )
    assert book.storage._server.session.execute(left).fetchall() == []


@on_server
def test_eventsourcings_variables_redirect_nothing(book, backdoor, monkeypatch):
    for name in ("POSTGRES_SCHEMA", "POSTGRES_DBNAME", "POSTGRES_GET_PASSWORD_TOPIC"):
        monkeypatch.setenv(name, "elsewhere")
        monkeypatch.setenv(f"KEELBOOK_{name}", "elsewhere")
    kestrel(book)
    assert backdoor.run("SELECT count(*) FROM LOG") == [(7,)]
