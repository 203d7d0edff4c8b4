"""A writer in a process of its own, for test_processes.py. It takes jobs as JSON on stdin."""

import json
import os
import signal
import sqlite3
import sys
import tempfile
from collections import Counter
from functools import wraps
from pathlib import Path

from keelbook.ledger import Book, Refusal
from keelbook.ledger.api import keep
from keelbook.ledger.engine import catch_up
from keelbook.ledger.storage.event_log import EventLog
from keelbook.ledger.storage.sqlite_file import FileLog, SqliteFile


def tell(message):
    print(json.dumps(message), flush=True)


def story(location, report):
    with Book(location) as book:
        book.new("Kestrel", "scale=4", "builder=kharos", system="points")
        report("done")
        book.fit("Kestrel", "speed=3", "cargo=10")
        report("done")
        book.commission("Kestrel")
        report("done")


def muster(book):
    """Two ships, a lot in store and a plan: all that the errands need."""
    for ship in ("Auk", "Bee"):
        book.acquire(ship, template="merchant_trader", price="24M", owner="Tern")
    book.retrofit("Auk", "standard_missile=12")
    book.retrofit("Auk", "low_berth=8", spare=True)
    book.branch("Bee", "plan")
    book.fit("Bee@plan", "custom=Shrine:0:1000")


def house_rules(book, name):
    rules = Path(f"{name}.toml")
    rules.write_text('[pack]\nsystem = "cepheus"\n[retrofit]\ncredits = 2\n', encoding="utf-8")
    return book.use_rules("cepheus", rules, all=True)


def lot(book):
    return book.store()[0].item


ERRANDS = {
    "spare": lambda book, name: book.retrofit("Bee", "stateroom=2", spare=True),
    "fit of a lot": lambda book, name: book.retrofit("Bee", from_store=f"{lot(book)}:1"),
    "sale of a lot": lambda book, name: book.sell(f"{lot(book)}:2", price=900),
    "use": lambda book, name: book.use("Auk", "standard_missile=3"),
    "damage roll": lambda book, name: book.damage("Auk", roll=4, seed=1),
    "deposit": lambda book, name: book.deposit(name, 500),
    "withdrawal": lambda book, name: book.withdraw("Tern", 70, to=name),
    "loan": lambda book, name: book.finance("Auk", price="1M", additional=True),
    "hand": lambda book, name: book.hire("Auk", name, post="steward", salary=2_000),
    "secret": lambda book, name: book.expense("Bee", 40, "A bribe", secret=True),
    "merge into": lambda book, name: book.merge_into("Bee@plan", ["Auk", "Bee"]),
    "house rules": house_rules,
}
"""Each is one command, and they can be run in any order."""


class Fuse:
    """Counts the databases' steps in each phase of writing, and kills the process at one."""

    def __init__(self, job):
        self.fatal, self.phase, self.steps = (job["phase"], job["step"]), "deciding", Counter()
        connect = sqlite3.connect

        def watched(*arguments, **options):
            connection = connect(*arguments, **options)
            connection.set_trace_callback(self.step)
            connection.set_progress_handler(self.step, 10)
            return connection

        sqlite3.connect = watched
        self.mark(SqliteFile, "create", "creating")
        self.mark(EventLog if job["on_server"] else FileLog, "append", "appending")
        self.mark(catch_up, "catch_up", "projecting")
        if job["on_server"]:
            from psycopg import Connection

            from keelbook.ledger.storage.postgres import PostgresSchema

            self.mark(PostgresSchema, "create", "creating")
            self.mark(Connection, "wait", None)

    def step(self, *_):
        self.steps[self.phase] += 1
        if (self.phase, self.steps[self.phase]) == self.fatal:
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))

    def mark(self, owner, name, phase):
        function = getattr(owner, name)

        @wraps(function)
        def marked(*arguments, **options):
            outer, self.phase = self.phase, phase or self.phase
            try:
                self.step()
                result = function(*arguments, **options)
                self.step()
                return result
            finally:
                self.phase = outer

        setattr(owner, name, marked)


def doomed(job):
    fuse = Fuse(job)
    if job["phase"] == "writing":
        # The system kills it in the middle of a commit, once a file has this many bytes.
        import resource

        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (job["step"], job["step"]))
    if "file" in job:
        fuse.mark(keep, "replace_book", "replacing")
        fuse.mark(Path, "replace", None)
        with Book(job["location"]) as book:
            book.restore(job["file"], replace=True)
    elif job.get("errand"):
        with Book(job["location"]) as book:
            ERRANDS[job["errand"]](book, "Ana")
            tell("done")
    else:
        story(job["location"], tell)
    tell(fuse.steps)


def serve(on_server):
    """Fork a writer for each job, with everything imported and every validator built."""
    if on_server:
        import keelbook.ledger.storage.postgres  # noqa: F401
    with tempfile.TemporaryDirectory() as folder:
        story(warm := Path(folder, "warm.keelbook"), str)
        with Book(warm) as book:
            book.acquire("Auk", template="merchant_trader", price="24M")
    for line in sys.stdin:
        if (child := os.fork()) == 0:
            doomed(json.loads(line))
            os._exit(0)
        tell(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))


def crowd(name):
    tell("ready")
    job = json.loads(input())
    with Book(job["location"], author=name) as book:
        book.new(name, "scale=4", system="points")
        try:
            book.new("Shared", "scale=4", system="points")
            tell("won")
        except Refusal as refusal:
            tell(str(refusal))
        for _ in range(job["turns"]):
            book.fit("Shared", "cargo=+1", "hull_points=+1")
        tell("waiting")
        for errand in json.loads(input()):
            ERRANDS[errand](book, name)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["serve", where]:
            serve(where == "server")
        case ["once"]:
            doomed(json.loads(input()))
        case ["crowd", name]:
            crowd(name)
