"""A book and a dump in format 1, which every later release must open whole."""

import json
import shutil
from pathlib import Path

import pytest

from keelbook.domain.events import EVENT_TYPES
from keelbook.ledger import Book
from keelbook.projections.json_form import dumps
from promises import holds

FROZEN = Path(__file__).parent / "format_1"
EXPECTED = json.loads((FROZEN / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture(params=["book", "rebuilt book", "dump"])
def frozen(request, book, tmp_path):
    if request.param == "dump":
        book.restore(FROZEN / "dump.jsonl")
        yield book
        return
    with Book(shutil.copy(FROZEN / "book.keelbook", tmp_path)) as copy:
        copy.upgrade()
        if request.param == "rebuilt book":
            copy.rebuild()
        yield copy


def test_it_opens_whole_and_takes_new_events(frozen):
    report = frozen.verify(head=EXPECTED["head"])
    assert report.ok
    assert frozen.ships(branches=True) == list(EXPECTED["sheets"])
    for ref, sheet in EXPECTED["sheets"].items():
        assert holds(json.loads(dumps(frozen.show(ref))), sheet), ref
    assert frozen.show("Sparrow's Due").price == 22_500_000 * 144**3 * 75 // 100**4
    assert frozen.commission("Model 20").paid == 68 * 2_250


def test_it_uses_every_type_of_event_in_all_five_systems():
    lines = (FROZEN / "dump.jsonl").read_text(encoding="utf-8").splitlines()[1:]
    used = {json.loads(line)["type"] for line in lines}
    # docs/format.md lists them: those of the book, the yard, service and money.
    assert len(used) == 11 + 13 + 13 + 5
    assert {topic.partition("/")[0] for topic in used} <= {k.__name__ for k in EVENT_TYPES.values()}
    assert len({sheet["system"] for sheet in EXPECTED["sheets"].values()}) == 5
