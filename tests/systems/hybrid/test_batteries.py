import pytest

from designs import taken_out, total
from keelbook.domain.errors import BadValue, NotFound

LASER = 500_000 + 200_000  # with its turret


@pytest.fixture
def trader(yard):
    """Four lasers in battery#1, and two sandcasters in battery#2."""
    return yard.template("trader")


@pytest.fixture
def battery(yard):
    return yard.system.catalogue(yard.pack, {})["battery"]


@pytest.mark.parametrize(
    ("order", "added"),
    [
        ("battery#1=laser:5", 1),
        ("battery=+laser", 1),
        ("battery#1=+beam_laser+laser", 2),
        ("battery=+12xlasers", 12),
    ],
)
def test_growing_a_battery_charges_only_what_is_added(yard, trader, order, added):
    assert yard.plan(trader, order).design == {**trader, "battery#1": f"laser:{4 + added}:turret"}
    assert total(yard.retrofit(trader, order).lines) == added * LASER * 5 // 2


@pytest.mark.parametrize(("added", "bays"), [(1, 0), (2, 1)])
def test_a_bay_is_bought_only_when_the_last_is_full(yard, added, bays):
    charge = yard.retrofit("hull_tons=2000 battery=laser:49:bay_50", f"battery=+{added}xlaser")
    assert charge.yard_credits == added * 500_000 + bays * 1_000_000


@pytest.mark.parametrize(
    ("value", "price"),
    [
        ("laser:4:turret:tl14", 4 * LASER),
        ("laser:4:double", 4 * 500_000 + 2 * 500_000),
        ("missile:4", 4 * (750_000 + 200_000)),
    ],
)
def test_another_weapon_emplacement_or_tech_level_is_a_new_battery(yard, trader, value, price):
    assert yard.retrofit(trader, f"battery#1={value}").yard_credits == price


@pytest.mark.parametrize("orders", [("battery#1=laser:3", ""), ("", "battery=+laser")])
def test_shrinking_is_free_and_takes_out_only_the_weapon(yard, trader, battery, orders):
    (change,) = yard.plan(trader, *orders).changes
    assert (change.after, taken_out(battery, change)) == ("laser:3:turret", "+laser")
    assert total(yard.retrofit(trader, *orders).lines) == 0


def test_an_emptied_battery_is_only_its_fire_control(yard, added):
    design = yard.plan(yard.design("hull_tons=200 lasers=4"), "", "battery=+4xlaser").design
    assert design == yard.design("hull_tons=200 battery=laser:empty")
    assert added("hull_tons=200", "battery=laser:empty") == (1, 0)
    stats = yard.assess(design).stats
    assert (stats["gunners"], "laser_offence" in stats) == (0, False)
    assert yard.retrofit(design, "battery=+laser").yard_credits == LASER


@pytest.mark.parametrize(
    "value", ["laser:1:turret", "missile:600:bay_100:tl9", "laser:empty:turret"]
)
def test_a_battery_is_assembled_again_from_its_pieces(battery, value):
    pieces = battery.pieces(value)
    assert battery.read(battery.loose(pieces)) == battery.assembled(pieces) == value
    assert battery.loose_pieces(value) == pieces


@pytest.mark.parametrize(
    ("fits", "removals", "error", "message"),
    [
        ("battery=+missile", "", NotFound, "Fit a battery with it"),
        ("battery#2=+laser", "", NotFound, "Fit a battery with it"),
        ("", "battery=+5xlaser", NotFound, "only 4 of the 5"),
        ("battery=+lazer", "", BadValue, "Did you mean laser"),
        ("battery#1=+2", "", BadValue, "12xlaser"),
        ("battery=+", "", BadValue, "weapon"),
    ],
)
def test_weapons_that_cannot_go_in_or_out_are_refused(yard, trader, fits, removals, error, message):
    with pytest.raises(error, match=message):
        yard.plan(trader, fits, removals)
