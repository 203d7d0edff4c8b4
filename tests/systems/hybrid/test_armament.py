from fractions import Fraction

import pytest

from keelbook.domain.errors import BadValue


def test_each_weapon_is_a_ton_and_each_battery_one_more(added):
    assert added("hull_tons=200", "battery=laser:4") == (5, 4 * 500_000 + 4 * 200_000)
    assert added("hull_tons=200", "battery=2xlaser:2") == (6, 4 * 500_000 + 4 * 200_000)


def test_emplacements_are_bought_whole(added):
    assert added("hull_tons=200", "battery=laser:4:triple") == (7, 4 * 500_000 + 2 * 1_000_000)
    assert added("hull_tons=2000", "battery=meson:51") == (101, 51 * 1_000_000 + 2 * 1_000_000)


def test_emplacements_and_fire_control_stop_at_10_percent(yard, violation):
    assert yard.broken_rules("hull_tons=200 battery=laser:19 sand_canister=100") == set()
    broken = violation("hull_tons=200 battery=laser:10 battery=sand:10")
    assert (broken.rule, broken.excess) == ("emplacement_limit", 2)
    assert "22 tons of the 20 allowed" in broken.message


def test_screens_and_the_spinal_mount_count_towards_the_limit(violation):
    broken = violation("hull_tons=1000 spinal_mount=meson screen=damper")
    assert (broken.rule, broken.excess) == ("emplacement_limit", 100 + 1 + 50 - 100)


@pytest.mark.parametrize("value", ["laser:2+missile:2", "laser,sand:4", "laser:pa"])
def test_only_like_weapons_share_a_battery(yard, value):
    with pytest.raises(BadValue, match="Only like weapons"):
        yard.design(f"hull_tons=200 battery={value}")


@pytest.mark.parametrize("emplacement", ["turret", "triple", "barbette", "bay_50", "bay_100"])
@pytest.mark.parametrize(
    ("weapon", "barred"),
    [
        ("laser", {"barbette"}),
        ("missile", {"barbette"}),
        ("sandcaster", {"barbette"}),
        ("particle_accelerator", {"turret", "triple"}),
        ("meson_gun", {"turret", "triple", "barbette"}),
    ],
)
def test_each_weapon_fits_only_its_emplacements(yard, weapon, barred, emplacement):
    broken = yard.broken_rules(f"hull_tons=2000 battery={weapon}:1:{emplacement}")
    assert broken == ({"emplacement_type"} if emplacement in barred else set())


def test_a_wrong_emplacement_is_mended_by_the_order_suggested(yard, violation):
    design = yard.design("hull_tons=2000 battery=meson:2:turret")
    order = violation(design).message.rpartition("fit ")[2]
    assert yard.broken_rules(yard.plan(design, order).design) == set()


def test_a_spinal_mount_is_a_share_of_the_hull_with_a_least_size(added):
    assert added("hull_tons=20000", "spinal_mount=meson_gun") == (1_001, 1_000 * 1_000_000)
    assert added("hull_tons=1500", "spinal_mount=pa") == (101, 100 * 4_000_000)


def test_no_battery_shares_the_spinal_mounts_type(yard, violation):
    ship = "hull_tons=20000 spinal_mount=meson_gun battery=pa:5"
    assert yard.broken_rules(ship) == set()
    broken = violation(f"{ship} battery=meson:50")
    assert broken.rule == "spinal_mount"
    assert broken.message.endswith("remove battery#2")


def test_a_spinal_mount_is_a_particle_accelerator_or_meson_gun(yard):
    with pytest.raises(BadValue, match="particle_accelerator, meson_gun"):
        yard.design("hull_tons=20000 spinal_mount=laser")


def test_screens_fill_a_50_or_100_ton_bay(yard, added):
    assert added("hull_tons=2000", "screen=nuclear_damper") == (50, 50_000_000 + 1_000_000)
    assert added("hull_tons=2000", "screen=meson_screen:100") == (100, 120_000_000 + 2_000_000)
    with pytest.raises(BadValue, match="not a known bay"):
        yard.design("hull_tons=2000 screen=meson_screen:turret")


def test_canisters_say_how_long_the_sand_lasts(added, stats):
    assert added("hull_tons=200", "sand_canisters=25") == (Fraction(5, 4), 25 * 500)
    assert stats("hull_tons=200 battery=sand:2 sand_canisters=25")["sand_turns"] == 12
