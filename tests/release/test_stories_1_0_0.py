"""Books in which 1.0.0 made mistakes. What it recorded stands in every later release."""

import gzip
import json
from pathlib import Path

import pytest

from keelbook.projections.json_form import dumps
from promises import holds

pytestmark = pytest.mark.slow

FROZEN = Path(__file__).parent / "stories_1_0_0"
SHOWN = json.loads((FROZEN / "shown.json").read_text(encoding="utf-8"))

# Eight of the ten staterooms were hit twice. 1.0.0 counted 16, and there are only 10 to damage.
SHOWN["parts-repeated_damage"]["sheets"]["B"]["damaged"] = ["jump_drive", "stateroom=10"]


def assert_as_shown(book, shown):
    assert book.ships(branches=True) == list(shown["sheets"])
    sheets = {ref: book.show(ref) for ref in shown["sheets"]}
    now = {
        "sheets": sheets,
        "designs": {ref: {p.part: p.value for p in each.parts} for ref, each in sheets.items()},
        "store": book.store(gone=True),
        "accounts": {ship: book.statement(ship).owners for ship in book.ships()},
    }
    now = json.loads(dumps(now))
    assert now["designs"] == shown["designs"]
    for subject in ("sheets", "store", "accounts"):
        assert holds(now[subject], shown[subject]), (now[subject], shown[subject])


@pytest.mark.parametrize("story", SHOWN)
def test_it_opens_verifies_rebuilds_and_takes_new_commands(book, story):
    dump = gzip.decompress((FROZEN / f"{story}.jsonl.gz").read_bytes())
    Path("dump.jsonl").write_bytes(dump)
    book.restore("dump.jsonl")
    assert_as_shown(book, SHOWN[story])
    book.rebuild()
    assert_as_shown(book, SHOWN[story])

    for ship in book.ships():
        before = book.show(ship)
        book.branch(ship, "bell")
        book.fit(f"{ship}@bell", "custom=Bell:0:400")
        # In service, 2.5 times its price. At the yard nothing is paid yet.
        charge = 0 if before.status == "yard" else 1_000
        assert book.merge(f"{ship}@bell").paid == before.paid + charge
        assert book.undo(ship).sheet.parts == before.parts

    assert book.verify(head=SHOWN[story]["head"]).ok
    assert "".join(book.dump()).encode().startswith(dump)
