from fractions import Fraction

import pytest

from designs import Yard

YARD = Yard("cepheus")
BOAT = "hull_tons=30 manoeuvre_drive=sB power_plant=sB fuel_tons=4 controls=cockpit_1"


def broken(orders):
    return YARD.broken_rules(f"{BOAT} {orders}")


def test_a_small_craft_uses_its_own_tables_and_has_no_bridge():
    sheet = YARD.assess(BOAT)
    assert sheet.price == 1_300_000 + 2_000_000 + 3_500_000 + 200_000
    assert (sheet.stats["cargo_tons"], sheet.stats["thrust"]) == (30 - 9, 1)
    assert sheet.violations == ()


def test_a_small_craft_needs_a_drive_plant_and_controls_and_cannot_jump():
    assert YARD.broken_rules("hull_tons=30") == {"no_drive", "no_power_plant", "no_controls"}
    assert broken("jump_drive=A") == broken("power_plant=A") == {"wrong_hull"}
    assert broken("manoeuvre_drive=A") == {"drive_rating"}
    assert broken("manoeuvre_drive=sC") == {"plant_below_drive"}


def test_a_hull_changed_under_its_parts_lists_them():
    design = YARD.plan(YARD.template("cutter"), "hull_tons=200").design
    subjects = {violation.subject for violation in YARD.assess(design).violations}
    assert subjects >= {"controls", "extra_cabin_passengers", "manoeuvre_drive", "power_plant"}


@pytest.mark.parametrize(
    ("kind", "level", "cap"),
    [
        ("titanium_steel", 8, 8),
        ("titanium_steel", 12, 9),
        ("crystaliron", 15, 13),
        ("bonded_superdense", 15, 15),
        ("crystaliron", 0, 13),
    ],
)
def test_small_craft_armour_is_capped_by_type_and_tech_level(kind, level, cap):
    assert broken(f"tl={level} armour={kind}:{cap}") == set()
    assert broken(f"tl={level} armour={kind}:{cap + 1}") == {"armour_cap"}


def test_a_small_craft_carries_a_week_of_fuel_in_tenths():
    assert (broken("fuel_tons=0.5"), broken("fuel_tons=0.4")) == (set(), {"fuel"})
    yard = Yard("cepheus", "small_craft.drives.sB.plant_tons = 1.7")
    assert yard.assess(BOAT).stats["plant_fuel_tons_per_week"] == Fraction(1, 2)


def test_extra_cabin_and_airlocks_are_bought_apart():
    before, after = YARD.assess(BOAT), YARD.assess(f"{BOAT} extra_cabin=2 airlock")
    assert after.price - before.price == 3 * 50_000 + 200_000
    assert before.stats["cargo_tons"] - after.stats["cargo_tons"] == 4
    assert (before.stats["airlocks"], after.stats["airlocks"], after.stats["passengers"]) == (
        0,
        1,
        2,
    )


def test_a_craft_over_fifty_tons_needs_two_crew():
    assert YARD.assess("hull_tons=50").stats["minimum_crew"] == 1
    sheet = YARD.assess("hull_tons=55 cockpit_1 computer=1")
    assert sheet.stats["minimum_crew"] == 2
    assert sheet.warnings == ("the controls seat 1 of a crew of 2: fit larger controls",)


def test_a_small_craft_has_one_hardpoint_and_no_energy_bay():
    assert broken("turret=2xsingle") == {"hardpoints"}
    large = "hull_tons=95 manoeuvre_drive=sE power_plant=sE"
    assert broken(f"{large} missile_bank") == set()
    for bay in ("meson_gun", "particle_beam", "fusion_gun"):
        assert broken(f"{large} {bay}") == {"small_craft_bay"}


@pytest.mark.parametrize(
    ("plant", "limit"),
    [("sF", 0), ("sG", 1), ("sK", 1), ("sL", 2), ("sR", 2), ("sS", 3), ("sW", 3)],
)
def test_the_plant_limits_energy_weapons_but_not_missiles(plant, limit):
    assert broken(f"power_plant={plant} turret=triple:3xmissile_rack") == set()
    sheet = YARD.assess(f"{BOAT} power_plant={plant} turret=beam_laser,pulse_laser,particle_beam")
    assert sheet.stats["energy_weapon_limit"] == limit
    assert sum(v.excess for v in sheet.violations if v.rule == "energy_weapons") == 3 - limit


def test_a_cutter_module_goes_in_the_berth_at_its_printed_price():
    sheet = YARD.assess(YARD.plan(YARD.template("cutter"), "cutter_module=commuter").design)
    assert (sheet.price, sheet.stats["cargo_tons"]) == (18_364_500 + 2_500_000, Fraction(43, 10))
    assert broken("cutter_module=cargo") == {"tonnage"}
