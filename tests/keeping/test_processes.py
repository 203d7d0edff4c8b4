"""Real writers: killed at any point, and eight at once."""

import json
import os
import random
import subprocess
import sys
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import pytest

from keelbook.ledger import Book
from keelbook.ledger.storage import open_storage
from ships import parts

from .writer_process import ERRANDS, muster

WRITER = [sys.executable, str(Path(__file__).with_name("writer_process.py"))]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
CAN_FORK = hasattr(os, "fork")

# The book's length after each command: `new` writes four events, `fit` two, `commission` one.
LENGTHS = [0, 4, 6, 7]
PHASES = ("creating", "deciding", "appending", "projecting")


@pytest.fixture
def run_writer(location):
    """Runs one doomed writer, and gives its exit status and what it said."""
    on_server = not isinstance(location, Path)

    def job(location, phase, step, errand=None):
        fields = {"location": str(location), "on_server": on_server, "phase": phase, "step": step}
        return json.dumps(fields | {"errand": errand})

    def spawned(*details):
        once = [*WRITER, "once"]
        done = subprocess.run(once, input=job(*details), capture_output=True, encoding="utf-8")
        return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]

    def forked(*details):
        print(job(*details), file=server.stdin, flush=True)
        said = []
        while not isinstance(message := json.loads(server.stdout.readline()), int):
            said.append(message)
        return message, said

    if CAN_FORK:
        where = "server" if on_server else "file"
        with subprocess.Popen([*WRITER, "serve", where], **PIPES) as server:
            yield forked
    else:
        yield spawned


@pytest.mark.slow
def test_a_writer_killed_at_any_point_loses_nothing_it_reported(run_writer, location, new_location):
    status, (*_, steps) = run_writer(location, "never", 0)
    assert status == 0
    spans = {phase: range(1, steps[phase] + 1) for phase in PHASES}
    if CAN_FORK and isinstance(location, Path):
        spans["writing"] = range(1, location.stat().st_size)
    dice, each = random.Random(1105), (60 if CAN_FORK else 12) // len(spans)
    # A server's short phases have fewer steps than their share, so the longest makes it up.
    points = [(p, s) for p, span in spans.items() for s in dice.sample(span, min(each, len(span)))]
    spare = [("projecting", s) for s in spans["projecting"] if ("projecting", s) not in points]
    points += dice.sample(spare, each * len(spans) - len(points))

    outcomes = Counter()
    for phase, latest in points:
        # A server's steps vary a little in number, so the last of a phase may not come.
        for step in range(latest, 0, -1):
            status, said = run_writer(place := new_location(), *(point := (phase, step)))
            if status or isinstance(location, Path):
                break
        assert status not in (0, 1), f"{point} did not kill it"
        with Book(place) as book:
            length = 0
            if book.exists():
                report = book.verify()
                assert report.ok, (point, report.fault)
                length = report.events
            assert length in LENGTHS[len(said) : len(said) + 2], point
            book.new("Wren", "scale=4", system="points")
            assert book.ships() == (["Kestrel", "Wren"] if length else ["Wren"])
        outcomes["absent" if length == LENGTHS[len(said)] else "whole"] += 1
    assert outcomes.keys() == {"absent", "whole"}


@pytest.mark.slow
def test_each_kind_of_command_is_whole_or_absent_after_a_kill(
    run_writer, book, location, new_location
):
    def state(book):
        ships = [(book.show(ship), book.crew(ship)) for ship in book.ships()]
        return book.head()[0], ships, book.store(), book.balance()

    dice, outcomes = random.Random(1105), Counter()
    with Book(unharmed := new_location()) as twin:
        muster(twin)
        muster(book)
        after = state(twin)
        for errand in ERRANDS:
            status, (_, steps) = run_writer(unharmed, "never", 0, errand)
            before, after = after, state(twin)
            assert status == 0 and before != after
            # Each writer gets further than the last, until the command is in the book.
            for phase in (*PHASES[1:], "never"):
                step = dice.randint(1, steps.get(phase, 1))
                status, said = run_writer(location, phase, step, errand)
                assert status != 1, (errand, phase, step)
                found = state(book)
                assert found == after or (found == before and not said), (errand, phase, step)
                outcomes[found == after] += status != 0
                if found == after:
                    break
    assert outcomes[True] and outcomes[False] >= len(ERRANDS)
    assert book.verify().ok


@pytest.mark.slow
def test_eight_writers_racing_to_create_a_book_and_work_on_its_ships_lose_nothing(location):
    names, turns, backups = [f"Crew {number}" for number in range(8)], 3, []
    with ExitStack() as stack, Book(location) as book:
        crowd = [
            stack.enter_context(subprocess.Popen([*WRITER, "crowd", name], **PIPES))
            for name in names
        ]
        for writer in crowd:
            assert json.loads(writer.stdout.readline()) == "ready"
        for writer in crowd:
            job = {"location": str(location), "turns": turns}
            print(json.dumps(job), file=writer.stdin, flush=True)
        answers = [json.loads(writer.stdout.readline()) for writer in crowd]
        assert [json.loads(writer.stdout.readline()) for writer in crowd] == ["waiting"] * 8
        muster(book)
        cash = book.balance("Tern")[0].cash
        for number, writer in enumerate(crowd):
            # Two writers run each errand.
            print(json.dumps(list(ERRANDS)[number % 4 :: 4]), file=writer.stdin, flush=True)
        for number in range(2):
            backups.append(book.backup(f"backup{number}.keelbook"))
            assert book.verify().ok
        assert [writer.wait() for writer in crowd] == [0] * 8

        assert answers.count("won") == 1
        assert all(answer == "won" or "already" in answer for answer in answers)
        assert sorted(book.ships()) == ["Auk", "Bee", *names, "Shared"]
        assert parts(book.show("Shared"))["cargo"] == 8 * turns
        fitters = Counter(entry.author for entry in book.log("Shared", part="cargo"))
        assert fitters == dict.fromkeys(names, turns)
        auk, bee = book.show("Auk"), book.show("Bee")
        assert parts(auk)["standard_missile"] == 12 - 2 * 3
        assert [item.count for item in book.store()] == [8 - 2 * 1 - 2 * 2, 2, 2]
        assert [[key for key in parts(s) if "custom" in key] for s in (auk, bee)] == [
            ["custom#1"]
        ] * 2
        assert len(book.crew("Auk")) == 2
        purses = {each.owner: each for each in book.balance()}
        tern, hands = purses["Tern"], [purses[name] for name in names if name in purses]
        assert sorted(each.cash for each in hands) == [70, 70, 500, 500]
        assert tern.loans == 2 * 1_000_000
        # Twice over: a loan, a sale, two staterooms, a withdrawal and a bribe.
        yard = sum(
            e.credits or 0
            for ship in ("Auk", "Bee")
            for e in book.log(ship)
            if e.changes and e.author in names
        )
        assert tern.cash == cash - yard + 2 * (1_000_000 + 900 - 2 * 500_000 - 70 - 40)
        for backup in backups:
            with Book(backup.location) as copy:
                assert copy.verify(head=backup.head).ok
            assert book.verify(head=backup.head, chain=True).noted_event == backup.events


def test_an_append_repeated_after_a_lost_answer_is_entered_once(book, location, campaign):
    storage = open_storage(location)
    storage.log.append(list(storage.log.read(8)))
    storage.close()
    assert book.head() == (9, campaign)


FOUR_THREADS = """
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from keelbook.ledger import Book

def begin(name):
    with Book(name) as book:
        start.wait()
        book.acquire("Auk", template="merchant_trader", price=1)
        return book.verify().ok

sys.setswitchinterval(1e-5)
start = Barrier(4)
print(list(ThreadPoolExecutor(4).map(begin, "abcd")))
"""


@pytest.mark.slow
def test_threads_can_use_each_type_of_event_for_the_first_time_together():
    done = subprocess.run([sys.executable, "-c", FOUR_THREADS], capture_output=True, text=True)
    assert (done.stderr, done.stdout.strip()) == ("", str([True] * 4))
