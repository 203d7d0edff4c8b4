"""A book and a dump of 1.1.0, which every later release must open whole."""

import gzip
import json
from pathlib import Path

import pytest

from keelbook.domain.events import EVENT_TYPES
from keelbook.ledger import Book
from keelbook.ledger.release import RELEASE
from keelbook.projections.json_form import dumps
from promises import holds

HERE = Path(__file__).parent


def thawed(name):
    return gzip.decompress((HERE / "book_1_1_0" / f"{name}.gz").read_bytes())


@pytest.fixture(params=["book", "dump"])
def frozen(request, book, tmp_path):
    file = tmp_path / "frozen"
    if request.param == "dump":
        file.write_bytes(thawed("dump.jsonl"))
        book.restore(file)
        yield book
        return
    file.write_bytes(thawed("book.keelbook"))
    with Book(file) as copy:
        copy.upgrade()
        yield copy


def test_it_opens_whole_and_takes_new_events(frozen):
    expected = json.loads(thawed("expected.json"))
    assert frozen.verify(head=expected.pop("head")).ok
    sheets = {ref: frozen.show(ref) for ref in frozen.ships(branches=True)}
    shown = {"sheets": sheets, "balances": frozen.balance(), "store": frozen.store()}
    assert holds(json.loads(dumps(shown)), expected)
    frozen.deposit("Guild", 500)
    # Deposited, less what went to the brokers, with a quarter of six payouts.
    assert frozen.balance("Guild")[0].cash == 90_000 - 10_000 + 6 * 4_000 // 4 + 500


@pytest.mark.skipif("dev" in RELEASE, reason="a book is frozen when a version is released")
def test_the_frozen_books_use_every_type_of_event():
    logs = thawed("dump.jsonl"), (HERE / "format_1" / "dump.jsonl").read_bytes()
    used = {json.loads(line)["type"] for dump in logs for line in dump.splitlines()[1:]}
    assert set(EVENT_TYPES) - used == set(), "Freeze another book beside these, for the release"
