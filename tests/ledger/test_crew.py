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
    assert "extra hand" in book.hire("Beagle", "Cato", post="purser").remarks[0]
    assert vacant(book) == {"navigator": 1}
    assert "navigator" in keelbook("show Beagle").stdout.partition("Vacant posts")[2]
    assert book.costs("Beagle").total == UPKEEP + 1_500 + 3_000
    book.dismiss("Beagle", "ana", date="080-1105")
    # Months end on days 40, 70 and 101.
    # Ana costs Cr1,500 more than the rule's pilot, for 20 of 30 days and then for 10 of 31.
    ana = 1_000 + (2_419 + 4_065 - 6_000)
    assert book.show("Beagle", at="101-1105").arrears == 3 * UPKEEP + ana + 2_000 + 3_000
    assert [each.until for each in book.crew("Beagle", gone=True)] == ["080-1105", None, None]
    assert "Ana" not in keelbook("crew Beagle").stdout


def test_the_roster_holds_each_hand_once(book):
    beagle(book)
    hiring = book.hire("Beagle", "Marta", post="pilot").events[0].number
    with refused(book, "pilot already"):
        book.hire("Beagle", "marta", post="Pilot")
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


def trader(book):
    """It has ten staterooms, each of which sleeps two, and needs a crew of three."""
    book.acquire("B", template="merchant_trader", price="20M", owner="Tern", date="001-1105")


def test_the_sheet_counts_the_hands_who_are_hired(book):
    trader(book)
    before = book.show("B")
    assert (before.stats["crew"], before.stats["passenger_staterooms"]) == (3, 8)
    for post in ("pilot", "navigator", "engineer", "steward", "medic", "gunner"):
        book.hire("B", post.title(), post=post)
    after = book.show("B")
    assert (after.stats["crew"], after.stats["passenger_staterooms"]) == (6, 7)
    assert after.stats["passengers"] == before.stats["passengers"] - 2
    assert (after.price, after.legal) == (before.price, before.legal)


def test_more_hands_than_beds_is_a_warning(book):
    beagle(book)
    for number in range(9):
        book.hire("Beagle", f"Hand {number}", post="deckhand")
    sheet = book.show("Beagle")
    assert sheet.legal
    assert "a crew of 9 has too few staterooms: fit stateroom=5" in sheet.warnings


def test_a_hand_holds_two_posts_at_one_salary(keelbook, book):
    beagle(book)
    hiring = book.hire("Beagle", "Ana", post="pilot").events[0].number
    book.hire("Beagle", "ana", post="navigator", salary=8_000)
    assert vacant(book) == {"engineer": 1}
    assert book.show("Beagle").stats["crew"] == 2
    assert book.costs("Beagle").total == UPKEEP - 6_000 - 5_000 + 8_000
    assert "pilot and navigator" in keelbook("crew Beagle").stdout
    book.hire("Beagle", "Ana", post="medic")
    (ana,) = book.crew("Beagle", gone=True)
    assert (ana.post, ana.also, ana.salary) == ("pilot", ("navigator", "medic"), 8_000)
    with refused(book, "would not be in the crew"):
        book.revert(hiring)


def test_a_salary_says_whether_it_was_agreed(book):
    trader(book)
    book.hire("B", "Ana", post="pilot", salary=6_000)
    book.hire("B", "Al", post="purser")
    lines = {line.label: (line.amount, line.origin) for line in book.costs("B").lines}
    assert lines["Salary, Ana (pilot)"] == (6_000, "agreed")
    assert lines["Salary, Al (purser)"] == (3_000, "stated")


@pytest.mark.parametrize("post", ["medic", "steward"])
def test_the_full_crew_has_places_that_the_minimum_lacks(book, post):
    trader(book)
    assert not book.hire("B", "Ana", post=post).remarks


def test_hired_hands_need_beds_in_hybrid_too(book):
    book.acquire("H", template="trader", system="hybrid", price=1)
    passengers = book.show("H").stats["passengers"]
    for number in range(21 - passengers):  # Its ten staterooms sleep twenty.
        sheet = book.hire("H", f"Hand {number}", post="deckhand").sheet
    assert "Too few staterooms to sleep 21: fit stateroom=11." in sheet.warnings
