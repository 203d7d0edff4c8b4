"""A rebuild or verify that is shared among processes gives just what one process would."""

import gzip
import os
import sys
import tempfile
from pathlib import Path

import pytest

from keelbook.ledger import Book
from keelbook.ledger.engine import helpers
from keelbook.projections.tables import schema
from ships import beagle, kestrel

pytestmark = pytest.mark.file_book

FROZEN = Path(__file__).parents[1] / "release"
BOOKS = {
    "1.0.0": lambda: (FROZEN / "format_1" / "book.keelbook").read_bytes(),
    "1.1.0": lambda: gzip.decompress((FROZEN / "book_1_1_0" / "book.keelbook.gz").read_bytes()),
}


@pytest.fixture
def share_out(monkeypatch, tmp_path_factory):
    """From the call on, any book is large. Gives whether each helper succeeded."""
    scratch, outcomes = tmp_path_factory.mktemp("scratch"), []
    succeeded = helpers.Helper.succeeded

    def noted(helper):
        outcomes.append(succeeded(helper))
        return outcomes[-1]

    def from_now_on():
        monkeypatch.setattr(helpers, "WORTH_SHARING", 1)
        monkeypatch.setattr(helpers.Helper, "succeeded", noted)
        monkeypatch.setattr(os, "cpu_count", lambda: 8)
        monkeypatch.setattr(tempfile, "tempdir", str(scratch))
        return outcomes

    yield from_now_on
    assert list(scratch.iterdir()) == []


def rows(backdoor):
    order = {name: ", ".join(key) for name, (_, key) in schema.TABLES.items()}
    return {name: backdoor.run(f"SELECT * FROM {name} ORDER BY {order[name]}") for name in order}


@pytest.mark.parametrize("release", BOOKS)
def test_the_tables_and_the_report_are_the_same(book, location, backdoor, share_out, release):
    location.write_bytes(BOOKS[release]())
    book.rebuild()
    tables, report = rows(backdoor), book.verify()
    outcomes = share_out()
    book.rebuild()
    assert (rows(backdoor), book.verify(), outcomes) == (tables, report, [True] * 2)
    assert report.ok and report.charges


def test_what_spans_ships_is_put_together_again(book, backdoor, share_out):
    for name in ("Auk", "Skua", "Tern"):
        book.new(name, system="cepheus", template="merchant_trader", owner="Guild")
        book.commission(name)
    (item,) = book.remove("Auk", "stateroom=2").stored
    book.retrofit("Skua", from_store=[f"{item.item}:1"])
    book.sell(item.item, price=9, to="Broker")
    book.income("Tern", 5, secret=True)
    book.undo("Tern")
    book.rename_owner("Guild", "League")
    book.undo("Skua")
    tables, outcomes = rows(backdoor), share_out()
    book.rebuild()
    assert (rows(backdoor), outcomes) == (tables, [True])


@pytest.mark.parametrize("mishap", ["1 / 0", "pass", "no such program", None])
def test_the_work_of_a_lost_helper_is_done_without_it(
    book, backdoor, share_out, monkeypatch, mishap
):
    kestrel(book)
    beagle(book)
    tables, report, outcomes = rows(backdoor), book.verify(), share_out()
    if starts := mishap in ("1 / 0", "pass"):
        monkeypatch.setattr(helpers, "_PROGRAM", f"import sys; sys.stdin.buffer.read(); {mishap}")
    else:
        monkeypatch.setattr(sys, "executable", mishap)
    book.rebuild()
    assert (rows(backdoor), book.verify()) == (tables, report)
    assert outcomes == ([False] * 2 if starts else [])


def test_a_fault_in_a_helpers_share_is_reported(book, backdoor, share_out):
    kestrel(book)
    backdoor.run("UPDATE parts SET value = '9' WHERE part = 'speed'")
    outcomes = share_out()
    assert "`parts` differs" in book.verify().fault.message
    assert outcomes == [True]


def test_tables_that_are_behind_the_log_are_verified_by_one_process(book, backdoor, share_out):
    kestrel(book)
    tables = rows(backdoor)
    book.retrofit("Kestrel", "speed=+1")
    for name, kept in tables.items():
        backdoor.run(f"DELETE FROM {name}")
        for row in kept:
            backdoor.run(f"INSERT INTO {name} VALUES ({', '.join('?' * len(row))})", *row)
    outcomes = share_out()
    report = book.verify()
    assert (report.ok, report.charges, outcomes) == (True, 2, [])


def test_a_text_that_looks_like_a_ships_id_changes_no_share(location, backdoor, share_out):
    with Book(location, author='"ship":1') as book:
        kestrel(book)
        book.note("Kestrel", '{"ship":2}')
        tables, outcomes = rows(backdoor), share_out()
        book.rebuild()
    assert (rows(backdoor), outcomes) == (tables, [True])
