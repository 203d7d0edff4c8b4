"""Ways round Keelbook and into a book, as anyone with the file or the server's password has."""

import hashlib
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from command_line import CommandLine
from ships import kestrel


class Backdoor:
    def __init__(self, location):
        self.location, self.is_file = location, isinstance(location, Path)
        self.table = "stored_events" if self.is_file else "keelbook_events"

    def connect(self):
        if self.is_file:
            return closing(sqlite3.connect(self.location, isolation_level=None))
        import psycopg

        url, _, schema = self.location.rpartition("schema=")
        return psycopg.connect(url[:-1], autocommit=True, options=f"-c search_path={schema}")

    def run(self, sql, *parameters):
        """`LOG` stands for the table of events."""
        sql = sql.replace("LOG", self.table).replace("?", "?" if self.is_file else "%s")
        with self.connect() as connection:
            cursor = connection.execute(sql, parameters)
            return cursor.fetchall() if cursor.description else None

    def drop_triggers(self):
        for name in ("no_update", "no_delete", "next_number_only"):
            self.run(f"DROP TRIGGER {name}" + ("" if self.is_file else " ON LOG"))

    def insert(self, stream, number, topic, state):
        columns = "originator_id, originator_version, topic, state"
        self.run(f"INSERT INTO LOG ({columns}) VALUES (?, ?, ?, ?)", stream, number, topic, state)

    def event(self, number):
        return self.run("SELECT topic, state FROM LOG WHERE originator_version = ?", number)[0]

    def edit(self, number, old, new):
        state = self.event(number)[1]
        assert old in state
        update = "UPDATE LOG SET state = ? WHERE originator_version = ?"
        self.run(update, state.replace(old, new, 1), number)

    def renumber(self, old, new):
        self.run("UPDATE LOG SET originator_version = ? WHERE originator_version = ?", new, old)

    def set_format(self, number):
        on_server = f"UPDATE keelbook_format SET format = {number}"
        self.run(f"PRAGMA user_version = {number}" if self.is_file else on_server)


@pytest.fixture
def backdoor(location):
    return Backdoor(location)


@pytest.fixture
def campaign(book):
    """Nine events: the book, the pack, the keel, the hull, two parts, and 7 to 9 in service."""
    kestrel(book)
    book.retrofit("Kestrel", "speed=+1", date="100-1106")
    book.note("Kestrel", "Paid off at Zéphyr.")
    head = book.head()
    assert head[0] == 9
    book.close()
    return head[1]


@pytest.fixture
def forge():
    """Change a dump's events and give them all new hashes, by the recipe in docs/format.md."""

    def forged(lines, change):
        header, *events = map(json.loads, lines)
        change(events)
        previous = ""
        for event in events:
            content = json.dumps(
                event["content"], sort_keys=True, separators=(",", ":"), ensure_ascii=False
            )
            text = f"{previous}\n{event['number']}\n{event['type']}\n{content}"
            event["hash"] = previous = hashlib.sha256(text.encode()).hexdigest()
        file = Path("forged.jsonl")
        file.write_text("".join(f"{json.dumps(line)}\n" for line in [header, *events]), "utf-8")
        return file

    return forged


@pytest.fixture
def one_line():
    """Run a command that must be refused in one line, and leave the book's folder as it was."""

    def contents(folder):
        return {path: path.is_file() and path.read_bytes() for path in folder.glob("*")}

    def refused(location, line):
        folder = location.parent if isinstance(location, Path) else Path()
        before = contents(folder)
        message = CommandLine(location).refused(line)
        assert message.count("\n") == 1
        assert contents(folder) == before
        return message

    return refused
