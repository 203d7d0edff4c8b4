import pytest

from ships import beagle, refused

UPKEEP = round(33_200_000 / 1000 / 12) + 4 * 2_000 + 6_000 + 5_000 + 4_000


def vacant(book, ship="Beagle"):
    return {each.post: each.count for each in book.show(ship).vacant}


def test_a_hired_hand_replaces_the_rules_wage_from_their_date(keelbook, book):
    beagle(book)
    assert vacant(book) == {"pilot": 1, "navigator": 1, "engineer": 1}
    book.hire("Beagle", "Ana", post="Pilot", salary=7_500, date="050-1105")
    book.hire("Beagle", "Bren", post="engineer")
    assert "extra hand" in book.hire("Beagle", "Cato", post="steward").remarks[0]
    assert vacant(book) == {"navigator": 1}
    assert "navigator" in keelbook("show Beagle").stdout.partition("Vacant posts")[2]
    assert book.costs("Beagle").total == UPKEEP + 1_500 + 3_000
    book.dismiss("Beagle", "ana", date="080-1105")
    # Months end on days 40, 70 and 101.
    assert book.show("Beagle", at="101-1105").arrears == 3 * UPKEEP + 1_500 + 2 * 3_000
    assert [each.until for each in book.crew("Beagle", gone=True)] == ["080-1105", None, None]
    assert "Ana" not in keelbook("crew Beagle").stdout


def test_the_roster_holds_each_hand_once(book):
    beagle(book)
    hiring = book.hire("Beagle", "Marta", post="pilot").events[0].number
    with refused(book, "pilot since 010-1105"):
        book.hire("Beagle", "marta", post="medic")
    with refused(book, "not in Beagle's crew. Did you mean Marta"):
        book.dismiss("Beagle", "Martha")
    with refused(book, "negative"):
        book.hire("Beagle", "Bren", post="medic", salary=-1)
    book.dismiss("Beagle", "Marta")
    with refused(book, "would not be in the crew"):
        book.revert(hiring)


@pytest.mark.parametrize(
    ("system", "parts"),
    [("bands", "size=S3"), ("hybrid", "hull_tons=200"), ("points", "scale=4 crew=2")],
)
def test_a_pilot_fills_a_place_where_the_rules_give_no_wages(book, system, parts):
    book.new("Wren", *parts.split(), system=system)
    broken = [each.rule for each in book.show("Wren").violations]
    book.commission("Wren", waive=broken, note="a bare hull")
    places, bill = sum(vacant(book, "Wren").values()), book.costs("Wren").total
    book.hire("Wren", "Ana", post="pilot", salary=900)
    assert sum(vacant(book, "Wren").values()) == places - 1
    assert book.costs("Wren").total == bill + 900
