import pytest

from keelbook.ledger import Clash
from ships import STATEROOM, beagle, kestrel, parts, refused


@pytest.fixture
def item(book):
    """Two staterooms out of Beagle, with a sister ship to put them in."""
    beagle(book)
    beagle(book, "Basset")
    (stored,) = book.remove("Beagle", "stateroom=2", date="100-1105").stored
    return stored.item


def test_a_stored_part_is_fitted_for_the_labour_and_its_trail_follows_it(book, item):
    result = book.retrofit("Basset", from_store=item)
    assert (result.credits, parts(result.sheet)["stateroom"]) == (2 * STATEROOM * 3 // 2, 6)
    assert (result.sheet.date, book.store()) == ("100-1105", [])
    (trail,) = book.store("tern", gone=True)
    assert (trail.from_ship, trail.status, trail.to_ship) == ("Beagle", "fitted", "Basset")
    assert f"store item {item}" in [lot.how for lot in book.blame("Basset")]


def test_a_part_cannot_be_in_two_ships_through_undo_or_redo(book, item):
    book.retrofit("Basset", from_store=item)
    with refused(book, "was fitted to Basset", Clash):
        book.retrofit("Beagle", from_store=item)
    with refused(book, f"item {item} was fitted in event", Clash):
        book.undo("Beagle")
    book.undo("Basset")
    book.sell(item, price=1)
    with refused(book, "would be both", Clash):
        book.redo("Basset")


def test_a_branch_only_plans_to_take_a_part_and_the_merge_looks_again(book, item):
    book.branch("Basset", "plan")
    book.retrofit("Basset@plan", from_store=item)
    assert len(book.store()) == 1
    assert book.merge("Basset@plan", date="100-1105").credits == 2 * STATEROOM * 3 // 2
    assert book.store() == []
    book.undo("Basset")
    book.sell(item, price=1)
    with refused(book, "was sold", Clash):
        book.merge("Basset@plan", date="100-1105")


def test_a_part_cannot_be_fitted_before_it_came_out(book, item):
    with refused(book, "would not be in a store by then", Clash):
        book.retrofit("Basset", from_store=item, date="050-1105")


def test_a_part_fits_only_its_own_system_and_only_once(book, item):
    kestrel(book)
    with refused(book, "fits no points ship"):
        book.retrofit("Kestrel", from_store=item)
    with refused(book, "named twice"):
        book.retrofit("Basset", from_store=[item, item])


def test_the_store_stays_with_its_keeper_who_is_paid_for_a_sale(book, item):
    book.transfer("Beagle", to="Auk Lines", date="200-1105")
    assert (len(book.store("Tern")), book.store("Auk Lines")) == (1, [])
    book.sell(item, price="300k")
    assert {a.owner: a.sales for a in book.statement("Beagle").owners}["Tern"] == 300_000


def test_a_damaged_part_is_still_damaged_in_another_ship(book, item):
    book.damage("Beagle", "turret")
    (turret,) = book.remove("Beagle", "turret").stored
    assert book.show("Beagle").damaged == ()
    assert book.retrofit("Basset", from_store=turret.item).sheet.damaged == ("turret#2",)
