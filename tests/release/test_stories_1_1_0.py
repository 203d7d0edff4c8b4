"""Books in which 1.1.0 made mistakes. What it recorded stands in every later release.

A referee may have put such a mistake right by hand, and a mend must not then pay them twice.
"""

import gzip
import json
from pathlib import Path

import pytest

from stories import shown

FROZEN = Path(__file__).parent / "stories_1_1_0"
BOOKS = json.loads((FROZEN / "shown.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "story", [pytest.param(n, marks=pytest.mark.slow) if "millennium" in n else n for n in BOOKS]
)
def test_it_restores_verifies_and_shows_the_same_ships_stores_and_purses(book, story):
    then = BOOKS[story]
    dump = gzip.decompress((FROZEN / f"{story}.jsonl.gz").read_bytes())
    Path("dump.jsonl").write_bytes(dump)
    book.restore("dump.jsonl")

    assert book.verify(head=then["head"]).ok
    assert shown(book, then["last_date"]) == then["shown"]
    assert "".join(book.dump()).encode() == dump


def test_every_frozen_book_is_checked():
    assert {file.name for file in FROZEN.glob("*.gz")} == {f"{name}.jsonl.gz" for name in BOOKS}
