import pytest

from keelbook.ledger import BadValue, Book, IllegalDesign, NotFound
from ships import KESTREL, POINT, beagle, kestrel, parts, refused


def test_events_say_what_happened_in_the_games_words(book):
    book.new("Beagle", "hull_tons=200", system="cepheus")
    book.fit("Beagle", "jump_drive=A", "armour=2", "turret=single", "stateroom=2")
    book.remove("Beagle", "stateroom")
    assert [entry.type for entry in book.log("Beagle")] == [
        "ShipLaidDown",
        "HullChosen",
        "DriveFitted",
        "ArmourAdded",
        "WeaponMounted",
        "FittingInstalled",
        "PartRemoved",
    ]


def test_a_value_sets_a_plus_adds_and_a_bare_part_adds_one(book):
    kestrel(book, commissioned=False)
    speeds = [
        book.fit("Kestrel", order).sheet.stats["speed"]
        for order in ("speed=2", "speed=+2", "speed")
    ]
    assert speeds == [2, 4, 5]


def test_names_match_in_any_case_and_spelling(book):
    beagle(book, commissioned=False)
    sheet = book.fit(" bEAGLE ", "Maneuver-Drive=b", "ARMOR=2").sheet
    assert (parts(sheet)["manoeuvre_drive"], parts(sheet)["armour"]) == ("B", 2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda book: book.fit("Kestrel", "sped=3"), "Did you mean speed"),
        (lambda book: book.fit("Kestrl", "speed=3"), "Did you mean Kestrel"),
        (lambda book: book.show("Kestrel@mian"), "Did you mean main"),
        (lambda book: book.fit("Kestrel", "cargo=2", "speed=fast"), "speed needs a number"),
        (lambda book: book.fit("Kestrel", "cargo=1e999999"), "out of range"),
        (lambda book: book.fit("Kestrel", "cargo=-1"), "remove cargo=1"),
        (lambda book: book.remove("Kestrel", "scale"), "needs its scale"),
        (lambda book: book.remove("Kestrel", "armour"), "no armour aboard"),
        (lambda book: book.new("KESTREL", "scale=3", system="points"), "already has a ship"),
        (lambda book: book.new("A@B", "scale=3", system="points"), "marks a branch"),
        (lambda book: book.new("x" * 201, "scale=3", system="points"), "Shorten it to 200"),
        (lambda book: book.new("Bell\x1b[2J", "scale=3", system="points"), "control character"),
        (lambda book: book.new("Wren", system="points"), "needs scale"),
        (lambda book: book.new("Wren", system="pionts"), "Did you mean points"),
        (lambda book: book.new("Wren", template="free_tradr"), "Did you mean free_trader"),
        (lambda book: book.note("Kestrel", "x" * 10_001), "Shorten it to 10,000"),
        (lambda book: book.retrofit("Kestrel", "speed=4"), "Use Book.fit"),
    ],
)
def test_bad_input_is_refused_with_the_way_out(book, call, message):
    kestrel(book, commissioned=False)
    with refused(book, message):
        call(book)


def test_a_read_or_a_refused_first_write_creates_no_book(book):
    with pytest.raises(NotFound, match="There is no book"):
        book.fleet()
    with pytest.raises(BadValue):
        book.new("Wren", "scale=1", system="points")
    assert not book.exists()


def test_a_fit_that_changes_nothing_writes_nothing(book):
    kestrel(book, commissioned=False)
    head = book.head()
    assert not book.fit("Kestrel", "speed=3").recorded
    assert book.head() == head


def test_the_yard_records_an_illegal_design_but_will_not_commission_it(book):
    beagle(book, commissioned=False)
    sheet = book.fit("Beagle", "jump_drive=B").sheet
    assert [breach.rule for breach in sheet.violations] == ["plant_below_drive"]
    with refused(book, 'fit "power plant=B"', IllegalDesign):
        book.commission("Beagle")


def test_commissioning_pays_the_yard_price_and_ends_fitting(book):
    kestrel(book, commissioned=False)
    assert (book.show("Kestrel").price, book.show("Kestrel").paid) == (KESTREL, 0)
    assert book.commission("Kestrel").paid == KESTREL
    with refused(book, "Use Book.retrofit"):
        book.fit("Kestrel", "speed=4")
    with refused(book, "it is in service"):
        book.commission("Kestrel")


def test_a_waiver_needs_a_reason_lasts_and_covers_nothing_worse(book):
    kestrel(book, commissioned=False)
    book.fit("Kestrel", "armour=3")
    with refused(book, "Add note="):
        book.commission("Kestrel", waive="tier_cap")
    with refused(book, "Did you mean tier cap"):
        book.commission("Kestrel", waive="tier_caps", note="why")
    sheet = book.commission("Kestrel", waive="Tier-Cap", note="A prototype").sheet
    assert [(breach.rule, breach.waived) for breach in sheet.violations] == [("tier_cap", True)]
    book.retrofit("Kestrel", "speed=+1")
    book.retrofit("Kestrel", "armour=2")
    book.retrofit("Kestrel", "armour=3")
    for worse in ("armour=4", "hardpoints=5"):
        with refused(book, "tier cap", IllegalDesign):
            book.retrofit("Kestrel", worse)


def test_a_template_is_ordinary_events_with_its_misprints_beside_them(book):
    result = book.new("Tramp", template="free_trader")
    assert result.price == 28_450_000
    assert ("power_used", 18, 8) in [(d.name, d.before, d.after) for d in result.misprints]
    assert {"ShipLaidDown", "HullChosen", "DriveFitted"} <= {e.type for e in book.log("Tramp")}


def test_a_roll_records_its_seed_and_repeats(book):
    first, second = (book.roll(system="bands", seed=7) for _ in range(2))
    assert second.ship == f"{first.ship} 2"
    assert first.sheet.parts == second.sheet.parts
    (rolled,) = book.log(first.ship, types="DiceRolled")
    assert rolled.seed == 7


def test_a_sister_ship_has_the_design_and_none_of_the_past(book):
    kestrel(book)
    book.retrofit("Kestrel", "speed=+1")
    sister = book.clone("Kestrel", "Merlin").sheet
    assert (sister.status, sister.paid, sister.price) == ("yard", 0, KESTREL + 3 * POINT)
    assert sister.budgets["points"].used == 16 + 3
    assert book.clone("Kestrel", "Hobby", at="001-1105").price == KESTREL


def test_a_used_ship_has_its_price_and_no_yard_invoice(book):
    book.acquire(
        "Old Salt", template="model_20", price="90k", condition="worn", age=30, owner="Tern"
    )
    book.note("Old Salt", "Two years on", date="001-1107")
    sheet, trail = book.show("Old Salt"), book.price("Old Salt")
    assert (sheet.price, sheet.paid, sheet.condition, sheet.age) == (
        153_000 // 2,
        90_000,
        "worn",
        32,
    )
    assert [(line.kind, line.amount) for line in trail.payments] == [("purchase", 90_000)]
    assert sheet.ready is None
    assert {lot.cost for lot in book.blame("Old Salt")} == {None}


def test_a_carried_craft_is_pinned_as_it_was_when_taken_aboard(book):
    book.new("Gig", template="launch")
    beagle(book, commissioned=False)
    carried = book.fit("Beagle", "carried_craft=gig")
    assert carried.price - carried.price_before == book.show("Gig").price
    book.fit("Gig", "armour=2")
    book.fit("Beagle", "stateroom=+1")
    assert book.remove("Beagle", "stateroom").price == carried.price


def test_dates_default_to_the_latest_and_may_not_go_back_unasked(book):
    kestrel(book)
    assert book.retrofit("Kestrel", "speed=4").events[0].date == "010-1105"
    book.note("Kestrel", "Later", date="5-1107")
    assert book.new("Wren", "scale=3", system="points").sheet.date == "005-1107"
    with refused(book, "add backdate=True"):
        book.retrofit("Kestrel", "speed=5", date="300-1106")
    with refused(book, "not an Imperial date"):
        book.retrofit("Kestrel", "speed=5", date="2026-01-01")


def test_the_first_date_or_the_calendar_asked_for_settles_a_books_calendar(book, new_location):
    book.new("Wren", "scale=3", system="points", date="26 Dec 2026")
    assert book.commission("Wren", days=10).sheet.ready == "2027-01-05"
    with refused(book, "keeps ISO dates"):
        book.note("Wren", "Then", date="001-1105")
    with Book(new_location(), calendar="ISO") as other:
        assert other.new("Wren", "scale=3", system="points").sheet.date[4] == "-"


def test_a_batch_is_written_whole_or_not_at_all(book):
    kestrel(book)

    def two_refits(book):
        book.retrofit("Kestrel", "speed=+1")
        return book.retrofit("Kestrel", "armour=9")

    with refused(book, "tier cap"):
        book.batch(two_refits)

    def forgiving(book):
        with pytest.raises(IllegalDesign):
            two_refits(book)
        book.retrofit("Kestrel", "cargo=+1", quote=True)

    book.batch(forgiving)
    stats = book.show("Kestrel").stats
    assert (stats["speed"], stats["armour"], stats["cargo"]) == (4, 0, 10)
