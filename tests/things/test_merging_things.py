import pytest

from ships import STATEROOM, parts

NEW_ROOM = STATEROOM * 5 // 2
LABOUR = STATEROOM * 3 // 2


def test_a_branchs_losses_never_cross(book, trader):
    book.branch("B", "w")
    book.destroy("B@w", "stateroom=6")
    book.fit("B@w", "stateroom=+1")
    merge = book.merge("B@w")
    assert (parts(merge.sheet)["stateroom"], merge.credits) == (11, NEW_ROOM)


def test_nor_does_their_repair(book, trader):
    book.branch("B", "w")
    book.destroy("B@w", "stateroom=6", "jump_drive")
    book.repair("B@w")
    assert not book.merge("B@w").recorded


def test_a_branchs_stripping_never_crosses(book, used):
    used("M", "meridian_escort")
    book.branch("M", "w")
    book.transfer("M@w", to="Auk", tier="civilian")
    book.fit("M@w", "cargo=+1", "armour=+1")
    merge = book.merge("M@w", waive=["tier_cap"], note="Plated past the cap")
    assert {change.part: change.after for change in merge.changes} == {"cargo": 3, "armour": 4 + 1}


def test_only_what_came_from_the_store_is_the_owners(book, trader):
    (item,) = book.remove("B", "stateroom").stored
    book.branch("B", "w")
    book.retrofit("B@w", from_store=item.item, date="100-1105")
    book.fit("B@w", "stateroom=+10", date="050-1105", backdate=True)
    assert book.merge("B@w").credits == LABOUR + 10 * NEW_ROOM


def test_a_stored_pair_and_a_new_room(book, trader):
    book.retrofit("B", "stateroom=+2")
    (item,) = book.remove("B", "stateroom=2").stored
    book.branch("B", "w")
    book.retrofit("B@w", from_store=item.item)
    book.fit("B@w", "stateroom=+1")
    assert (book.merge("B@w").credits, book.store()) == (2 * LABOUR + NEW_ROOM, [])


def test_a_branch_brings_its_parents_work_with_it_once(book, used):
    used("F", "merchant_freighter")
    book.branch("F", "a")
    book.fit("F@a", "turret=single:pulse_laser")
    book.branch("F@a", "b")
    book.fit("F@b", "turret#1=single:beam_laser")
    book.merge("F@b")
    assert not book.merge("F@a").recorded


@pytest.mark.parametrize(
    ("part", "first", "second"),
    [("turret", "single:beam_laser", "single:sandcaster"), ("custom", "Bell:0:9", "Mast:0:7")],
)
def test_the_same_kind_put_back_is_no_change(book, used, part, first, second):
    used("A", "merchant_trader", f"{part}={first}", f"{part}={second}")
    book.branch("A", "p")
    book.remove("A@p", f"{part}#1")
    book.fit("A@p", f"{part}={first}")
    assert not book.merge("A@p").recorded
    book.remove("A@p", f"{part}=all")
    book.fit("A@p", f"{part}={second}", f"{part}={first}")
    assert not book.merge("A@p").recorded
