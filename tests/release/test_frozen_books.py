"""A book and a dump of each release, which every later release must open whole."""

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
FOLDERS = ("book_1_1_0", "book_2_0_0")


def thawed(folder, name):
    return gzip.decompress((HERE / folder / f"{name}.gz").read_bytes())


@pytest.fixture(params=["book", "dump"])
def frozen(request, folder, book, tmp_path):
    file = tmp_path / "frozen"
    if request.param == "dump":
        file.write_bytes(thawed(folder, "dump.jsonl"))
        book.restore(file)
        yield book
        return
    file.write_bytes(thawed(folder, "book.keelbook"))
    with Book(file) as copy:
        copy.upgrade()
        yield copy


def check(book, folder, **more):
    expected = json.loads(thawed(folder, "expected.json"))
    assert book.verify(head=expected.pop("head")).ok
    sheets = {ref: book.show(ref) for ref in book.ships(branches=True)}
    shown = {"sheets": sheets, "balances": book.balance(), "store": book.store(), **more}
    assert holds(json.loads(dumps(shown)), expected)


@pytest.mark.parametrize("folder", ["book_1_1_0"])
def test_a_book_of_1_1_0_opens_whole_and_takes_new_events(frozen, folder):
    check(frozen, folder)
    frozen.deposit("Guild", 500)
    # Deposited, less what went to the brokers, with a quarter of six payouts.
    assert frozen.balance("Guild")[0].cash == 90_000 - 10_000 + 6 * 4_000 // 4 + 500


@pytest.mark.parametrize("folder", ["book_2_0_0"])
def test_a_book_of_2_0_0_opens_whole_and_takes_new_events(frozen, folder):
    check(frozen, folder, cash=[(n.date, n.amount) for n in frozen.statement("Tern").entries])
    frozen.deposit("Bren", 500)
    # Bren holds two shares in five of Tern, which paid out Cr10,000.
    assert frozen.balance("Bren")[0].cash == 10_000 * 2 // 5 + 500


@pytest.mark.skipif("dev" in RELEASE, reason="a book is frozen when a version is released")
def test_the_frozen_books_use_every_type_of_event():
    logs = [thawed(folder, "dump.jsonl") for folder in FOLDERS]
    logs.append((HERE / "format_1" / "dump.jsonl").read_bytes())
    used = {json.loads(line)["type"] for dump in logs for line in dump.splitlines()[1:]}
    assert set(EVENT_TYPES) - used == set(), "Freeze another book beside these, for the release"
