import pytest

from ships import STATEROOM, beagle, kestrel, parts, refused


@pytest.fixture(autouse=True)
def plan(book):
    for name in ("Beagle", "Basset", "Borzoi"):
        beagle(book, name)
    book.branch("Beagle", "rooms")
    book.fit("Beagle@rooms", "stateroom=+2")


def rooms(book):
    return [parts(book.show(name))["stateroom"] for name in ("Beagle", "Basset", "Borzoi")]


def test_each_is_priced_on_its_own_state(keelbook, book):
    book.adopt("Borzoi", settings="retrofit.terms=trade_in")
    result = keelbook.json("merge Beagle@rooms --into basset --into Borzoi --into Basset")
    charges = [2 * STATEROOM * 5 // 2, 2 * STATEROOM * 11 // 10]
    assert ([ship["credits"] for ship in result["ships"]], result["credits"]) == (
        charges,
        sum(charges),
    )
    assert rooms(book) == [4, 6, 6]
    assert "Merged Beagle@rooms" in keelbook("log Basset --all").stdout
    assert not book.merge_into("Beagle@rooms", "Basset").recorded
    assert book.verify().ok


def test_a_quote_writes_nothing(keelbook, book):
    assert (
        "In all Cr5,000,000"
        in keelbook("merge Beagle@rooms --into Basset --into Beagle --quote").stdout
    )
    assert rooms(book) == [4, 4, 4]


def test_none_is_refitted_if_one_stands_in_the_way(book):
    book.retrofit("Borzoi", "custom=Ballast:125:0")
    with refused(book, "(?s)because of Borzoi.*would not be legal"):
        book.merge_into("Beagle@rooms", ["Basset", "Borzoi"])
    kestrel(book)
    with refused(book, "because of Kestrel: It is a points ship"):
        book.merge_into("Beagle@rooms", ["Basset", "Kestrel"])


def test_one_undo_takes_it_back_on_all_and_one_redo_puts_it_back(book):
    merged = book.merge_into("Beagle@rooms", ["Basset", "Borzoi"])
    book.income("Basset", 1_000)
    assert "Basset" in book.undo("Borzoi").remarks[-1]
    assert rooms(book) == [4, 4, 4]
    book.redo("Borzoi")
    assert rooms(book) == [4, 6, 6]
    book.amend(merged.events[-1].number, price=1)
    assert [book.price(name).retrofits for name in ("Basset", "Borzoi")] == [2_500_000, 1]
    book.revert(merged.events[0].number)
    assert rooms(book) == [4, 4, 4]
    assert book.verify().ok


def test_it_is_not_undone_beneath_a_sisters_later_work(book):
    book.merge_into("Beagle@rooms", ["Basset", "Borzoi"])
    book.retrofit("Basset", "stateroom=8")
    with refused(book, "found stateroom 6"):
        book.undo("Borzoi")


def test_one_stored_item_cannot_go_to_two_ships(book):
    (item,) = book.remove("Beagle", "turret").stored
    book.branch("Beagle", "gun")
    book.retrofit("Beagle@gun", from_store=item.item)
    book.remove("Basset", "turret", price=1)
    with refused(book, "because of Basset: Item .* was fitted to Beagle"):
        book.merge_into("Beagle@gun", ["Beagle", "Basset"])
