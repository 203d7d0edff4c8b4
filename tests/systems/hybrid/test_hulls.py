from fractions import Fraction

import pytest

from designs import Yard
from keelbook.domain.errors import BadValue


def hull_price(yard, tons):
    return yard.assess(f"hull_tons={tons}").lines[0].amount


@pytest.mark.parametrize("tons", [2, 20, 200, 2_000, 20_000, 200_000])
def test_hulls_and_drives_scale_by_powers_of_ten(yard, added, stats, tons):
    scale = Fraction(tons, 200)
    assert hull_price(yard, tons) == 8_000_000 * scale
    assert added(f"hull_tons={tons}", "manoeuvre_drive=B") == (3 * scale, 8_000_000 * scale)
    assert stats(f"hull_tons={tons} manoeuvre_drive=B")["thrust"] == 2


def test_hulls_run_from_1_to_900000_tons(yard):
    for tons in (1, 900_000):
        assert yard.broken_rules(f"hull_tons={tons} manoeuvre_drive=1 power_plant=1") == set()
    for tons in ("0", "900001", "2.5"):
        with pytest.raises(BadValue, match="hull_tons"):
            yard.design(f"hull_tons={tons}")


def test_only_the_hull_size_is_required(yard, stats):
    with pytest.raises(BadValue, match="needs hull_tons"):
        yard.design("tl=12")
    assert stats("hull_tons=200")["tl"] == 12


def test_a_hull_between_sizes_pays_the_larger_ones_rate():
    yard = Yard("hybrid", "hulls = { 100 = 2_000_000, 500 = 32_000_000 }")
    assert hull_price(yard, 450) == 32_000_000 * 450 // 500
    assert hull_price(yard, 95) == 2_000_000 * 95 // 100


def test_a_larger_hull_never_costs_less(yard):
    listed = [row * 10**power for power in range(6) for row in range(1, 10)]
    sizes = sorted({*listed, *(tons + 1 for tons in listed[:-1])})
    assert [hull_price(yard, tons) for tons in sizes] == [40_000 * tons for tons in sizes]
    for rating in range(1, 7):
        prices = [
            yard.assess(f"hull_tons={tons} jump={rating} thrust={rating} plant={rating}").price
            for tons in sizes
        ]
        assert prices == sorted(prices)


@pytest.mark.parametrize(
    ("configuration", "tons", "cost", "scoops"),
    [
        ("unstreamlined", 0, 0, "no"),
        ("streamlined", 15, 15_000_000, "yes"),
        ("airframe", 30, 30_000_000, "yes"),
    ],
)
def test_shaping_takes_tons_and_credits_and_gives_scoops(
    added, stats, configuration, tons, cost, scoops
):
    assert added("hull_tons=300", f"configuration={configuration}") == (tons, cost)
    assert stats(f"hull_tons=300 {configuration}")["fuel_scoops"] == scoops


def test_shaping_a_small_craft_is_pro_rata(added):
    assert added("hull_tons=30", "streamlined") == (Fraction(3, 2), 1_500_000)


def test_a_planetoid_is_always_unstreamlined(yard, violation):
    assert yard.broken_rules("hull_tons=400 planetoid") == set()
    broken = violation("hull_tons=400 planetoid streamlined")
    assert broken.rule == "planetoid_configuration"
    assert "fit configuration=unstreamlined" in broken.message


def test_an_armoured_planetoid_is_buffered(yard, added, stats):
    rock = yard.assess("hull_tons=400 planetoid")
    assert rock.budgets["tons"].used == 80 + 20
    assert rock.price == 400 * 4_000 + 4 * 500_000
    assert added("hull_tons=400 planetoid", "armour") == (60, 400 * 1_000)
    buffered = stats("hull_tons=400 planetoid armour")
    assert (buffered["armour_material"], buffered["laser_defence"]) == ("buffered rock", 800)


@pytest.mark.parametrize(
    ("tl", "material", "percent"),
    [(9, "titanium steel", 5), (10, "crystaliron", 20), (14, "bonded superdense", 50)],
)
def test_armour_is_the_best_of_the_tech_level(added, stats, tl, material, percent):
    assert added(f"hull_tons=200 tl={tl}", "armour") == (10, 8_000_000 * percent // 100)
    assert stats(f"hull_tons=200 tl={tl} armour")["armour_material"] == material


def test_a_part_ahead_of_its_time_is_a_warning(yard):
    early = yard.assess("hull_tons=2000 tl=6 armour milspec screen=meson battery=laser:1")
    assert early.violations == ()
    assert sum("this one is TL6" in warning for warning in early.warnings) == 4


@pytest.mark.parametrize(
    ("tons", "bridge"), [(99, 0), (100, 20), (1_000, 20), (1_100, 22), (900_000, 18_000)]
)
def test_a_bridge_is_2_percent_or_20_tons_from_100_tons_up(yard, tons, bridge):
    assert yard.assess(f"hull_tons={tons}").budgets["tons"].used == bridge


@pytest.mark.parametrize(("tons", "size_class"), [(9, 1), (10, 2), (200, 3), (900_000, 6)])
def test_sensors_rate_tech_level_times_size_class(stats, tons, size_class):
    sheet = stats(f"hull_tons={tons} tl=13")
    assert (sheet["size_class"], sheet["sensor_rating"]) == (size_class, 13 * size_class)


def test_milspec_avionics_double_range_and_are_the_best_of_their_day(added, stats):
    basic, milspec = stats("hull_tons=200"), stats("hull_tons=200 avionics=milspec")
    assert (basic["weapon_range_multiplier"], basic["qsds_sensors"]) == (1, "A1 P3 J0")
    assert (milspec["weapon_range_multiplier"], milspec["qsds_sensors"]) == (2, "best at TL12")
    assert added("hull_tons=200 tl=10", "milspec") == (2, 1_000_000)
    assert added("hull_tons=200 tl=12", "milspec") == (5, 4_000_000)


def test_cargo_is_the_space_left_and_is_free(yard):
    ship = yard.assess("hull_tons=200 stateroom=3 low_berth=3 custom=smelter:4:Cr90,000")
    assert ship.stats["cargo_tons"] == 200 - 20 - 12 - Fraction(3, 2) - 4
    assert ship.price == 8_000_000 + 1_000_000 + 1_500_000 + 150_000 + 90_000


def test_parts_cannot_take_more_tons_than_the_hull(yard, violation):
    assert yard.broken_rules("hull_tons=100 hangar=80") == set()
    broken = violation("hull_tons=100 hangar=83")
    assert (broken.rule, broken.excess) == ("tonnage", 3)
    assert "remove 3 tons" in broken.message


@pytest.mark.parametrize(("tons", "weeks"), [(1, 28), (200, 44), (250, 52), (900_000, 428)])
def test_build_time_goes_by_hull_size(yard, tons, weeks):
    assert yard.assess(f"hull_tons={tons}").build_days == 7 * weeks
