import pytest

from keelbook.ledger import IllegalDesign
from ships import KESTREL, POINT, SPEED_RETROFIT, STATEROOM, beagle, kestrel, parts, refused


def test_a_retrofit_costs_twice_the_points_and_two_and_a_half_times_the_credits(book):
    kestrel(book)
    result = book.retrofit("Kestrel", "speed=+1")
    assert (result.credits, result.points) == (SPEED_RETROFIT, 6)
    assert (result.price, result.paid) == (KESTREL + 6_750, KESTREL + SPEED_RETROFIT)
    assert result.sheet.budgets["points"].used == 16 + 6


def test_a_quote_is_the_charge_and_writes_nothing(book):
    kestrel(book)
    head = book.head()
    quote = book.retrofit("Kestrel", "speed=+1", quote=True)
    assert (quote.credits, quote.recorded, book.head()) == (SPEED_RETROFIT, False, head)


def test_95_unspent_points_buy_47_of_retrofits_and_not_48(book):
    book.new("Tramp", "scale=4", "builder=kharos", "cargo=95", system="points")
    book.commission("Tramp")
    book.retrofit("Tramp", "cargo=+47")
    with refused(book, "points budget", IllegalDesign):
        book.retrofit("Tramp", "cargo=+1")


@pytest.mark.parametrize("order", ["scale=5", "tier=military"])
def test_what_the_yard_settles_cannot_be_retrofitted(book, order):
    kestrel(book)
    with refused(book, "cannot be retrofitted"):
        book.retrofit("Kestrel", order)


def test_an_agreed_price_is_a_line_of_its_own(book):
    kestrel(book)
    result = book.retrofit("Kestrel", "speed=+1", price="Cr15,000")
    assert [line.amount for line in result.lines] == [6_750, 10_125, 15_000 - SPEED_RETROFIT]


def test_removing_gives_back_no_points_and_no_credits_unless_sold(book):
    kestrel(book)
    kept = book.remove("Kestrel", "cargo=2")
    assert (kept.paid, kept.sheet.budgets["points"].used) == (KESTREL, 16)
    assert book.remove("Kestrel", "cargo=3", price=1_000).paid == KESTREL - 1_000
    assert book.retrofit("Kestrel", "cargo=+1").points == 2


def test_a_replacement_is_a_purchase_of_the_new_part(book):
    beagle(book)
    assert book.retrofit("Beagle", "power_plant=B").credits == 16_000_000 * 5 // 2
    assert [(item.part, item.value) for item in book.store()] == [("power_plant", "A")]


def test_a_salvaged_part_costs_the_labour_alone(book):
    beagle(book)
    result = book.retrofit("Beagle", "stateroom=+2", salvaged=True)
    assert result.credits == 2 * STATEROOM * 3 // 2
    assert "retrofit.labour" in result.sheet.house_figures


def test_the_price_trail_sets_retrofits_against_day_one(book):
    kestrel(book)
    refit = book.retrofit("Kestrel", "speed=+1", date="100-1106").events[0].number
    trail = book.price("Kestrel")
    assert (trail.delivery, trail.retrofits) == (KESTREL, SPEED_RETROFIT)
    assert (trail.day_one, trail.retrofit_premium) == (6_750, 10_125)
    (speed,) = [line for line in trail.lines if line.part == "speed"]
    assert (speed.amount, speed.event, speed.date) == (9 * POINT, refit, "100-1106")
    assert all(line.rule and line.origin for line in (*trail.lines, *trail.payments))


def test_yard_time_queues_and_the_fleet_shows_who_is_laid_up(book):
    kestrel(book)
    book.retrofit("Kestrel", "speed=+1", date="100-1105", yard="Slip 4", place="Verge")
    sheet = book.retrofit("Kestrel", "cargo=+1", date="102-1105", days=10, yard="Slip 4").sheet
    assert (sheet.ready, sheet.yard) == ("117-1105", "Slip 4")  # 100 + 7 + 10
    days = ("099-1105", "100-1105", "116-1105", "117-1105")
    assert [book.fleet(at=day)[0].laid_up for day in days] == [False, True, True, False]
    assert book.fleet(at="365-1104") == []


def test_battle_is_recorded_however_illegal_the_result(book):
    beagle(book)
    sheet = book.destroy("Beagle", "power_plant").sheet
    assert (sheet.legal, sheet.destroyed) == (False, ("power_plant=A",))
    assert book.store(gone=True) == []
    book.retrofit("Beagle", "stateroom=+1")
    mended = book.repair("Beagle")
    assert (mended.legal, mended.credits, mended.sheet.destroyed) == (True, 20_000_000, ())


def test_putting_back_a_destroyed_part_costs_no_points(book):
    kestrel(book)
    book.destroy("Kestrel", "speed=1", "cargo=4")
    assert book.repair("Kestrel", "speed").points == 0
    assert book.retrofit("Kestrel", "cargo=+1").points == 0
    beyond = book.retrofit("Kestrel", "cargo=+5")  # three put back, two new
    assert (beyond.points, beyond.sheet.destroyed) == (2 * 2, ())


def test_a_turrets_weapons_are_hit_destroyed_and_put_back_one_by_one(book):
    beagle(book)
    book.retrofit("Beagle", "turret=triple:pulse_laser,pulse_laser,sandcaster")
    assert book.damage("Beagle", "sandcaster").sheet.damaged == ("turret#2",)
    book.undo("Beagle")
    wrecked = book.destroy("Beagle", "pulse_laser=2", "sandcaster").sheet
    assert wrecked.destroyed == (*["turret=+pulse_laser"] * 2, "turret=+sandcaster")
    assert book.repair("Beagle", "sandcaster").credits == 250_000 * 5 // 2
    assert book.retrofit("Beagle", "pulse_laser").sheet.destroyed == ("turret=+pulse_laser",)
    assert book.repair("Beagle").sheet.destroyed == ()


def test_a_repair_costs_a_quarter_of_what_was_hit(book):
    beagle(book)
    sheet = book.damage("Beagle", "stateroom=2", "jump_drive", "hull=all").sheet
    assert sheet.damaged == ("stateroom=2", "jump_drive", "hull")
    assert book.repair("Beagle", "stateroom").credits == 2 * STATEROOM // 4
    assert book.repair("Beagle").credits == 10_000_000 // 4 + 4 * 10_000
    assert book.price("Beagle").repairs == (2 * STATEROOM + 10_000_000) // 4 + 4 * 10_000
    with refused(book, "Nothing aboard"):
        book.repair("Beagle")
    with refused(book, "no low berth aboard"):
        book.damage("Beagle", "low_berth")


def picket(book):
    hull = "scale=4 tier=military armour=4 hardpoints=6 hull_points=20 sensors=military"
    book.new("Picket", *hull.split(), system="points", owner="Navy")
    book.commission("Picket")


def test_a_sale_downward_strips_the_ship_and_records_each_thing(book):
    picket(book)
    points = book.show("Picket").budgets["points"].used
    sale = book.transfer("Picket", to="Tern", tier="Civilian", price="1M", date="001-1110")
    stripped = {change.part: (change.before, change.after) for change in sale.stripped}
    assert (stripped["armour"], stripped["hardpoints"]) == ((4, 2), (6, 4))
    assert {"sensors", "fire_control_core", "encrypted_comms"} <= set(stripped)
    assert (sale.sheet.stats["hull_points"], sale.sheet.budgets["points"].used) == (20, points)
    assert sale.legal
    assert book.inspect("Picket").clean
    assert {item.keeper for item in book.store()} == {"Navy"}
    assert book.title("Picket")[-1].stripped == sale.stripped
    with refused(book, "tier cap"):
        book.retrofit("Picket", "armour=3")


@pytest.mark.parametrize("how", [{"unstripped": True}, {"kind": "capture"}])
def test_an_inspection_finds_a_ship_that_was_not_stripped(book, how):
    picket(book)
    assert book.inspect("Picket").clean
    assert book.transfer("Picket", to="Tern", tier="civilian", **how).stripped == ()
    assert any("armour 4" in finding for finding in book.inspect("Picket").findings)
    assert book.transfer("Picket", to="Tern", tier="civilian").stripped
    assert book.inspect("Picket").clean


def test_the_title_is_the_chain_of_owners(book):
    kestrel(book)
    book.transfer("Kestrel", to="Corsairs", kind="capture", date="001-1106")
    book.lose("Kestrel", date="001-1107")
    with refused(book, "kind='salvage'"):
        book.transfer("Kestrel", to="Wreckers")
    book.transfer("Kestrel", to="Wreckers", kind="salvage", date="001-1108")
    book.transfer("Kestrel", to="Tern", price=20_000, date="001-1109")
    assert [(link.owner, link.kind, link.price) for link in book.title("Kestrel")] == [
        ("Tern", "built", KESTREL),
        ("Corsairs", "capture", None),
        ("Wreckers", "salvage", None),
        ("Tern", "sale", 20_000),
    ]
    assert book.show("Kestrel").status == "in service"


def test_a_ship_is_retired_brought_back_and_scrapped(book):
    kestrel(book)
    assert book.retire("Kestrel").sheet.status == "retired"
    back = book.commission("Kestrel")
    assert (back.sheet.status, back.paid) == ("in service", KESTREL)
    book.scrap("Kestrel", price=5_000)
    with refused(book, "it is scrapped"):
        book.retrofit("Kestrel", "speed=+1")


def test_a_name_is_only_a_label(book):
    kestrel(book)
    book.branch("Kestrel", "plan")
    book.rename("Kestrel", "Second Wind", date="001-1106")
    assert book.ships(branches=True) == ["Second Wind", "Second Wind@plan"]
    assert book.show("second wind", at="365-1105").ship == "Kestrel"
    kestrel(book)
    with refused(book, "two ships would be called Kestrel"):
        book.undo("Second Wind")


def test_blame_keeps_lots_apart_and_remembers_what_has_gone(book):
    beagle(book)
    book.transfer("Beagle", to="Auk Lines", date="001-1106")
    book.retrofit("Beagle", "stateroom=+2", date="002-1106", author="purser")
    book.destroy("Beagle", "stateroom", "turret", date="003-1106")
    lots = [lot for lot in book.blame("Beagle", gone=True) if lot.part == "stateroom"]
    assert [(lot.value, lot.date, lot.author, lot.owner, lot.cost) for lot in lots] == [
        (4, "001-1105", "referee", "Tern", 4 * STATEROOM),
        (1, "002-1106", "purser", "Auk Lines", STATEROOM * 5 // 2),
        (1, "002-1106", "purser", "Auk Lines", STATEROOM * 5 // 2),
    ]
    assert [lot.gone and lot.gone.how for lot in lots] == [None, None, "destroyed"]
    assert {lot.part for lot in book.blame("Beagle")} == set(parts(book.show("Beagle")))


def test_a_part_that_the_yard_fits_free_still_costs_something_to_repair(book):
    kestrel(book)
    book.damage("Kestrel", "sensors")
    (line,) = book.repair("Kestrel").lines
    # A quarter of a thousandth of its price.
    assert (line.amount, line.origin) == (KESTREL // 1_000 // 4, "house")
