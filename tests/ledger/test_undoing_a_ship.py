"""What undo says, and its last step: the laying down."""

import pytest

from keelbook.ledger import Book, NotFound, PlayersBook
from ships import beagle, kestrel, refused


def test_undo_and_redo_say_what_they_did(book):
    kestrel(book)
    book.retrofit("Kestrel", "speed=+1")
    undone, redone = book.undo("Kestrel"), book.redo("Kestrel")
    assert undone.remarks == ("That gives back Cr16,875 and 6 points.",)
    assert redone.remarks == ("That costs Cr16,875 and 6 points.",)
    told = [entry.summary for entry in book.log("Kestrel")[-2:]]
    assert told == [undone.events[0].summary, redone.events[0].summary]
    assert all("speed 3 -> 4" in each for each in told)


@pytest.fixture
def wren(book):
    """Laid down by mistake, with all that undo passes over."""
    book.new("Wren", "scale=4", system="points", owner="Auk")
    book.tag("Wren", "start")
    book.branch("Wren", "plan")
    book.fit("Wren@plan", "speed=3")
    return book.show("Wren"), book.show("Wren@plan")


def test_the_ship_leaves_every_list_and_comes_back_whole(book, wren, keelbook, location):
    for _ in range(2):
        assert "name is free" in keelbook("undo Wren").stdout
        for _ in range(2):
            assert book.ships(branches=True) == book.fleet() == book.balance() == []
            assert book.verify().ok
            book.rebuild()
        with PlayersBook(location) as players:
            assert players.fleet() == []
        for command in (book.show, book.undo, book.log):
            with refused(book, "no ship called", NotFound):
                command("Wren")
        book.redo("wren")
        assert (book.show("Wren"), book.show("Wren@plan")) == wren
        assert all(entry.counts for entry in book.log("Wren"))
    assert book.verify().ok


def test_the_name_is_free_and_redo_waits_for_it(book, wren):
    book.undo("Wren")
    beagle(book, "Wren")
    assert book.ships(branches=True) == ["Wren"]
    with refused(book, "rename this one"):
        book.redo("Wren")
    book.rename("Wren", "Beagle")
    assert book.redo("Wren").sheet.system == "points"
    assert book.ships() == ["Wren", "Beagle"] and book.verify().ok


def test_a_ship_refitted_to_its_plan_keeps_the_refit(book, wren):
    kestrel(book)
    book.fit("Wren@plan", "cargo=10", "hardpoints=1")
    book.merge_into("Wren@plan", "Kestrel", prefer="ours")
    before = book.show("Kestrel")
    book.undo("Wren")
    assert book.show("Kestrel") == before and book.log("Kestrel", all_branches=True)
    assert book.price_part("Kestrel").paid == before.paid
    assert book.verify().ok


@pytest.mark.file_book
def test_a_copy_pulls_it_unless_the_ship_has_gone_on_there(book, wren):
    for name in ("idle.keelbook", "busy.keelbook"):
        book.backup(name)
    book.undo("Wren")
    with Book("idle.keelbook") as idle, Book("busy.keelbook") as busy:
        kestrel(idle)
        idle.pull(book.label)
        assert idle.ships() == ["Kestrel"] and idle.verify().ok
        busy.fit("Wren", "speed=2")
        with refused(busy, "Both copies"):
            busy.pull(book.label)
        with refused(book, "Both copies"):
            book.pull("busy.keelbook")
