"""Corners that random campaigns came upon, each in its fewest commands."""

import gzip
from pathlib import Path

import pytest

from keelbook.ledger import Refusal


@pytest.fixture
def old_book(book):
    """Written by 1.0.0. Each test tells its ship's story."""
    dump = Path(__file__).with_name("corners_1_0_0.jsonl.gz")
    Path("dump.jsonl").write_bytes(gzip.decompress(dump.read_bytes()))
    book.restore("dump.jsonl")
    return book


def armour_of(sheet):
    return {each.part: each.value for each in sheet.parts}.get("armour", "standard")


def test_a_branch_cannot_fit_from_a_store_a_mount_that_it_still_has(book):
    book.new("Auk", "size=S3_large", "tl=14", "weapon=6D", system="bands")
    book.commission("Auk")
    book.branch("Auk", "plan")
    (item,) = book.remove("Auk", "weapon#1").stored
    with pytest.raises(Refusal, match="still aboard as weapon #1"):
        book.retrofit("Auk@plan", from_store=item.item)


def test_an_old_repair_stands_though_its_part_had_gone(old_book):
    """Stealth was damaged and repaired, and then its removal was backdated to before both."""
    assert old_book.show("Ghost").damaged == ()
    assert old_book.verify().ok


def test_old_armour_lost_whole_is_put_back_whole(old_book):
    """Both lost reinforced armour, which left them standard. One was repaired."""
    whole, plate = old_book.show("Whole"), old_book.show("Plate")
    assert (armour_of(whole), whole.destroyed) == ("reinforced", ())
    assert (armour_of(plate), plate.destroyed) == ("standard", ("armour=reinforced",))
    repaired = old_book.repair("Plate").sheet
    assert (armour_of(repaired), repaired.destroyed) == ("reinforced", ())


def test_old_damage_is_listed_in_its_old_order(old_book):
    """Two staterooms and then two berths were damaged, and one stateroom was taken out."""
    assert old_book.show("Order").damaged == ("low_berth=2", "stateroom=1")
