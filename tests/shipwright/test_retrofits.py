import pytest

from keelbook.domain.solver.solver import NoSolution
from ships import POINT, SPEED_RETROFIT, beagle, kestrel, parts, refused


def in_service(book, template, system):
    book.new("Tern", template=template, system=system)
    book.commission("Tern")


def changed(solution):
    return {change.part: change.after for change in solution.changes}


def test_a_retrofit_is_left_on_a_branch_that_merges_at_its_price(book, keelbook):
    kestrel(book)
    answer = keelbook.json("solve Kestrel speed=4 --note 'outrun the customs'")
    assert (answer["credits"], answer["points"]) == (SPEED_RETROFIT, 6)
    assert (answer["branch"], book.show("Kestrel").stats["speed"]) == ("shipwright", 3)
    assert book.merge("Kestrel@shipwright").credits == SPEED_RETROFIT
    assert book.show("Kestrel").stats["speed"] == 4


def test_each_answer_gets_a_fresh_branch_unless_one_is_named(book):
    kestrel(book)
    made = [book.solve_retrofit("Kestrel", "speed=+1", branch=n).branch for n in (None, None, "x")]
    assert made == ["shipwright", "shipwright-2", "x"]
    with refused(book, "already has a branch x"):
        book.solve_retrofit("Kestrel", "speed=4", branch="x")


def test_the_branch_is_not_made_if_its_work_is_refused(book):
    kestrel(book)
    with refused(book, "before"):
        book.solve_retrofit("Kestrel", "speed=4", date="001-1100")


def test_a_ship_that_meets_the_demands_is_left_alone_and_so_is_a_quote(book, keelbook):
    kestrel(book)
    head = book.head()
    assert "already meets the demands" in keelbook("solve Kestrel speed=2").stdout
    assert keelbook.json("solve Kestrel speed=4 --quote")["credits"] == SPEED_RETROFIT
    assert book.head() == head


def test_a_ship_at_the_yard_pays_yard_prices(book):
    kestrel(book, commissioned=False)
    found = book.solve_retrofit("Kestrel", "speed=4", "cargo=1")
    assert (found.credits, found.points, changed(found)) == (3 * POINT, 3, {"speed": 4})
    assert book.merge("Kestrel@shipwright").credits == 3 * POINT


def test_an_unfinished_ship_is_made_legal_in_its_own_hull(book):
    book.new("Tern", "hull_tons=400", system="cepheus")
    book.solve_retrofit("Tern", "jump=1")
    sheet = book.show("Tern@shipwright")
    assert sheet.legal and not sheet.warnings
    assert (parts(sheet)["hull_tons"], sheet.stats["configuration"]) == (400, "standard")


@pytest.mark.parametrize(
    ("system", "template", "demand"),
    [("cepheus", "corvette", "low_berth"), ("modular", "free_trader", "bridge_standard")],
)
def test_the_yard_refunds_nothing_by_taking_out_what_can_stay(book, system, template, demand):
    book.new("Tern", template=template, system=system)
    found = book.solve_retrofit("Tern", demand, "custom=flag:0:100", quote=True)
    assert set(changed(found)) - {demand} == {"custom#1"}


def test_the_points_of_a_retrofit_are_doubled_against_the_budget(book):
    kestrel(book)
    with refused(book, r"hull_points=200 \(the most is 103\)", NoSolution):  # 16 + (190 - 16) // 2
        book.solve_retrofit("Kestrel", "hull_points=200")


def test_the_most_of_a_stat_is_capped_by_the_cost_of_the_work(book):
    kestrel(book)
    found = book.solve_retrofit("Kestrel", maximise="speed", budget=3 * SPEED_RETROFIT - 1)
    assert (found.stats["speed"], found.credits) == (5, 2 * SPEED_RETROFIT)


def test_a_new_drive_brings_its_plant_and_fuel_and_takes_only_cargo(book):
    in_service(book, "merchant_trader", "cepheus")
    found = book.solve_retrofit("Tern", "jump=2")
    # Forty tons to jump, and the four weeks that it had, at two tons a week.
    assert changed(found) == {"jump_drive": "B", "power_plant": "B", "fuel_tons": 48}
    assert found.credits == (20_000_000 + 16_000_000) * 5 // 2


def test_a_modular_ship_gives_up_its_old_drive_before_a_hold(book):
    in_service(book, "free_trader", "modular")
    found = book.solve_retrofit("Tern", "jump=2")
    assert changed(found) == {"jump_drive_1": 0, "jump_drive_2": 1, "cargo_hold": 3}


def test_parts_come_out_only_by_leave_and_only_as_many_as_must(book):
    in_service(book, "merchant_trader", "cepheus")  # 85 tons of cargo, ten 4-ton staterooms
    with refused(book, "the most is 85.*\n.*\n.*allow_remove=", NoSolution):
        book.solve_retrofit("Tern", "cargo_tons=92")
    for leave in ("staterooms", ["stateroom"]):
        found = book.solve_retrofit("Tern", "cargo_tons=92", allow_remove=leave)
        assert (changed(found), found.credits) == ({"stateroom": 8}, 0)
    assert changed(book.solve_retrofit("Tern", "stateroom<=7")) == {"stateroom": 7}
    assert changed(book.solve_retrofit("Tern", "library", allow_remove="all")) == {"library": 1}


def test_a_turret_aboard_meets_a_demand_for_one(book):
    beagle(book)
    assert not book.solve_retrofit("Beagle", "turret=single").changes
    assert changed(book.solve_retrofit("Beagle", "turret=2xsingle")) == {"turret#2": "single"}


def test_a_waived_rule_stays_waived_and_gets_no_worse(book):
    book.new("Tern", template="type_y_yacht", system="modular")  # one slot over its frame
    book.commission("Tern", waive="slots_exceeded", note="as printed")
    found = book.solve_retrofit("Tern", "mail_vault")
    assert changed(found) == {"mail_vault": 1, "cargo_hold": 0}
    assert [breach.waived for breach in found.violations] == [True]


def test_what_cannot_be_retrofitted_is_refused(book):
    kestrel(book)
    with refused(book, "scale is settled at the yard", NoSolution):
        book.solve_retrofit("Kestrel", "scale=5")
    with refused(book, "no workshop aboard"):
        book.solve_retrofit("Kestrel", "speed=4", allow_remove="workshop")
    book.lose("Kestrel")
    with refused(book, "it is lost"):
        book.solve_retrofit("Kestrel", "speed=4")
