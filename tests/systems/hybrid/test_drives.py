from fractions import Fraction

import pytest

from keelbook.domain.errors import BadValue

SHIP = "hull_tons=200 jump_drive=B manoeuvre_drive=C power_plant=C"


def test_a_letter_and_a_hull_give_the_rating(stats):
    sheet = stats(f"{SHIP} refinery=D")
    assert [sheet[name] for name in ("jump", "thrust", "power_plant", "refinery")] == [2, 3, 3, 4]


@pytest.mark.parametrize(
    ("tons", "jump"), [(200, 3), (201, 2), (300, 2), (90, 0), (91, 3), (901, 3)]
)
def test_a_hull_between_sizes_uses_the_larger_for_potential(stats, tons, jump):
    assert stats(f"hull_tons={tons} jump_drive=C")["jump"] == jump


@pytest.mark.parametrize("tons", [1, 10, *range(100, 1_001, 100)])
def test_every_hull_can_have_each_rating_exactly(stats, tons):
    ratings = [1, 2, 3, 4, 5, 6]
    assert [stats(f"hull_tons={tons} jump={n}")["jump"] for n in ratings] == ratings


def test_a_rating_picks_the_smallest_letter_that_reaches_it(yard):
    design = yard.design("jump_drive=2 thrust=6 power_plant=0 hull_tons=400")
    assert design == yard.design("hull_tons=400 jump_drive=D manoeuvre_drive=M power_plant=zero")
    with pytest.raises(BadValue, match="not a known jump drive"):
        yard.design("hull_tons=400 jump_drive=7")


@pytest.mark.parametrize("letter", ["A", "P"])
def test_a_drive_too_small_or_large_for_its_hull_has_no_rating(violation, letter):
    broken = violation(f"hull_tons=400 jump_drive={letter}")
    assert (broken.rule, broken.subject) == ("drive_potential", "jump_drive")
    assert "from jump_drive=B to jump_drive=N" in broken.message


def test_the_plant_must_reach_both_drives(yard, violation):
    broken = violation("hull_tons=200 jump_drive=B manoeuvre_drive=C power_plant=A")
    assert (broken.rule, broken.excess) == ("power_plant", 2)
    assert broken.message.endswith("below manoeuvre drive C (rating 3): fit power_plant=C")
    assert "has no power plant: fit power_plant=A" in violation("hull_tons=200 jump=A").message
    assert violation("hull_tons=200 thrust=0").message.endswith("fit power_plant=zero")
    # B and C both rate 1 in 400 tons.
    assert yard.broken_rules("hull_tons=400 jump_drive=C power_plant=B") == set()


def test_jump_0_is_a_tenth_of_jump_1_and_burns_as_much(added, stats):
    # Jump-1 in 400 tons is drive B: 15 tons and MCr20. A tenth is 1.5 tons, rounded up.
    assert added("hull_tons=400", "jump_drive=0") == (2 + 40, 2_000_000)
    sheet = stats("hull_tons=400 jump_drive=0")
    assert (sheet["jump"], sheet["jump_range_au"], sheet["jump_fuel_tons"]) == (0, 10_000, 40)


def test_manoeuvre_0_gives_a_hundredth_of_a_g(added, stats):
    assert added("hull_tons=200", "manoeuvre_drive=0") == (1, 400_000)
    assert stats("hull_tons=200 manoeuvre_drive=0")["thrust"] == Fraction(1, 100)


def test_plant_0_burns_as_much_as_plant_1(added):
    assert added("hull_tons=200", "power_plant=0") == (1 + 2, 800_000)
    assert added("hull_tons=200", "power_plant=A") == (4 + 2, 8_000_000)


def test_a_small_craft_rounds_zero_rated_drives_at_its_own_scale(stats):
    assert stats("hull_tons=2 power_plant=0")["drive_tons"] == Fraction(1, 100)
    assert stats("hull_tons=2000 power_plant=0")["drive_tons"] == 4


@pytest.mark.parametrize(("refinery", "percent"), [("0", 1), ("A", 10), ("F", 60)])
def test_a_refinery_does_10_percent_an_hour_a_rating_or_1_at_zero(stats, refinery, percent):
    sheet = stats(f"{SHIP} refinery={refinery}")
    assert sheet["refining_percent_per_hour"] == percent
    assert sheet["refining_tons_per_hour"] == Fraction(46 * percent, 100)


def test_fuel_is_10_percent_a_parsec_and_1_percent_a_g(yard, stats):
    sheet = stats(SHIP)
    assert (sheet["jump_fuel_tons"], sheet["plant_fuel_tons"], sheet["fuel_tons"]) == (40, 6, 46)
    assert yard.assess(SHIP).budgets["tons"].used == 20 + 15 + 5 + 10 + 46
    assert stats("hull_tons=200 jump=B thrust=A power_plant=B")["plant_fuel_tons"] == 2


def test_plant_fuel_lasts_two_weeks_or_four_at_low_power(stats):
    usual, doubled = stats(SHIP), stats(f"{SHIP} fuel=+6")
    assert (usual["endurance_weeks"], usual["low_power_endurance_weeks"]) == (2, 4)
    assert (doubled["fuel_tons"], doubled["endurance_weeks"]) == (52, 4)


def test_tanks_set_too_small_are_a_violation(violation):
    broken = violation(f"{SHIP} fuel=40")
    assert (broken.rule, broken.excess) == ("fuel", 6)
    assert "fit fuel_tons=46" in broken.message


def test_the_engine_room_is_a_tenth_of_the_drives_and_holds_the_heat_coil(yard):
    ship = yard.assess(SHIP)
    assert ship.stats["engine_room_tons"] == Fraction(15 + 5 + 10, 10)
    assert any("coil" in remark for remark in ship.remarks)
