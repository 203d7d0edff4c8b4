"""In 1.0.0 a ship that lost light armour was left with standard, which is thicker."""

import gzip
from pathlib import Path

import pytest

from keelbook.ledger import Refusal
from ships import parts


def test_one_repair_puts_it_back(book):
    ship, step = "Thin", "light"
    dump = Path(__file__).with_name("thin_armour_1_0_0.jsonl.gz")
    Path("dump.jsonl").write_bytes(gzip.decompress(dump.read_bytes()))
    book.restore("dump.jsonl")
    assert book.show(ship).destroyed == (f"armour={step}",)
    repair = book.repair(ship)
    assert (parts(repair.sheet)["armour"], repair.sheet.destroyed, repair.credits) == (step, (), 0)
    with pytest.raises(Refusal, match="Nothing aboard"):
        book.repair(ship)
    assert book.verify().ok
    assert book.undo(ship).sheet.destroyed == (f"armour={step}",)
