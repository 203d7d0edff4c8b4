from fractions import Fraction

import pytest

from designs import Yard, total
from keelbook.domain.errors import Refusal

YARD = Yard("cepheus")
SHIP = "hull_tons=200 jump_drive=A manoeuvre_drive=A power_plant=A fuel_tons=24 stateroom=2"
LARGE = "hull_tons=2000 manoeuvre_drive=K power_plant=K fuel_tons=20"


def stats(orders):
    return YARD.assess(orders).stats


def added(orders, to=SHIP):
    """The credits and tons that `orders` add."""
    before, after = YARD.assess(to), YARD.assess(f"{to} {orders}")
    return after.price - before.price, before.stats["cargo_tons"] - after.stats["cargo_tons"]


def broken(orders, on=SHIP):
    return YARD.broken_rules(f"{on} {orders}")


def warned(orders, word):
    return any(word in warning for warning in YARD.assess(orders).warnings)


def test_a_plain_starship_is_legal_and_its_lines_sum_to_its_price():
    sheet = YARD.assess(SHIP)
    assert sheet.price == total(sheet.lines) == (8 + 10 + 4 + 8 + 1 + 1) * 10**6
    assert sheet.budgets["tons"].used == 10 + 2 + 4 + 24 + 10 + 8 + 2
    assert (sheet.budgets["tons"].limit, sheet.stats["cargo_tons"]) == (200, 140)
    assert sheet.violations == sheet.house_figures == ()
    assert all(line.arithmetic and line.rule for line in sheet.lines)
    assert [line.label for line in sheet.lines if not line.part] == ["Bridge (10 tons)"]


def test_hull_size_fixes_code_price_and_weeks():
    sheet = YARD.assess("hull_tons=500")
    assert (sheet.stats["hull_code"], sheet.lines[0].amount) == ("5", 32_000_000)
    assert (sheet.stats["weeks"], sheet.build_days) == (68, 68 * 7)
    with pytest.raises(Refusal, match="The hull tables have"):
        YARD.design("hull_tons=250")


def test_configuration_scales_the_hull_price():
    assert added("configuration=streamlined") == (800_000, 0)
    assert added("configuration=distributed") == (-800_000, 0)


def test_streamlining_includes_scoops_and_a_distributed_hull_has_none():
    assert added("fuel_scoops") == (1_000_000, 0)
    assert added("fuel_scoops", f"{SHIP} streamlined") == (0, 0)
    assert stats(f"{SHIP} streamlined")["fuel_scoops"] == 1
    assert broken("distributed fuel_scoops") == {"scoops"}


def test_the_hull_and_how_it_was_bought_cannot_change_in_service():
    fixed = {part.name for part in YARD.system.catalogue(YARD.pack, {}) if part.fixed}
    assert fixed == {"hull_tons", "configuration", "standard_design", "architect_fee"}


@pytest.mark.parametrize(("size", "points"), [(10, (0, 1)), (90, (1, 2)), (1000, (20, 20))])
def test_hull_points_round_down_and_structure_rounds_up(size, points):
    sheet = stats(f"hull_tons={size}")
    assert (sheet["hull_points"], sheet["structure_points"]) == points


def test_armour_is_bought_in_increments():
    assert added("armour=bonded_superdense:12") == (8_000_000, 20)
    assert added("armour=3") == added("armour=4") == (800_000, 20)
    assert added("armour=2", "hull_tons=10") == (55_000, 1)


def test_coatings_are_priced_by_the_hull_ton_and_fitted_once():
    assert added("reflec stealth self_sealing") == (200 * 210_000, 0)
    sheet = stats(f"{SHIP} armour=2 reflec stealth")
    assert (sheet["armour_against_lasers"], sheet["detection_dm"]) == (5, -4)
    with pytest.raises(Refusal, match="one or none"):
        YARD.design(f"{SHIP} reflec=2")


def test_a_vessel_needs_a_plant_and_a_drive():
    assert YARD.broken_rules("hull_tons=200") == {"no_power_plant", "no_drive"}
    assert broken("manoeuvre_drive=none") == broken("jump_drive=none") == set()


def test_letter_and_hull_set_the_rating_and_a_dash_is_none():
    sheet = stats("hull_tons=1200 jump_drive=J manoeuvre_drive=Z")
    assert (sheet["jump"], sheet["thrust"]) == (2, 6)
    assert broken("hull_tons=100 manoeuvre_drive=D power_plant=D") == {"drive_rating"}


def test_the_plant_is_no_lower_than_either_drive():
    (violation,) = YARD.assess(f"{SHIP} jump_drive=B").violations
    assert violation.rule == "plant_below_drive"
    assert violation.message == "power plant A is below jump drive B: fit power_plant=B"
    assert YARD.assess(f"{SHIP} manoeuvre_drive=D").violations[0].excess == 3


def test_fuel_covers_two_weeks_and_the_shortest_jump():
    assert broken("fuel_tons=22") == set()
    (violation,) = YARD.assess(f"{SHIP} fuel_tons=19").violations
    assert (violation.rule, violation.excess) == ("fuel", 3)
    assert violation.message.endswith("fit fuel_tons=22")
    sheet = stats("hull_tons=400 jump_drive=H power_plant=H fuel_tons=208")
    assert (sheet["jump_fuel_tons"], sheet["jumps"], sheet["fuel_weeks"]) == (160, 1, 6)


def test_tanks_too_small_for_the_full_range_only_warn():
    orders = f"{SHIP} jump_drive=B power_plant=B"
    assert warned(orders, "fit fuel_tons=44")
    assert YARD.broken_rules(orders) == set()


def test_spares_take_tons_and_credits_but_lie_idle():
    assert added("spare=power_plant:B spare=computer:2 spare=bridge") == (17_160_000, 17)
    assert added("spare=electronics:advanced") == (2_000_000, 3)
    assert stats(f"{SHIP} spare=jump_drive:C")["jump"] == 1
    assert broken("spare=jump_drive:Z") == {"drive_rating"}
    assert broken("spare=power_plant:sA") == {"wrong_hull"}


@pytest.mark.parametrize(
    ("size", "tons"), [(200, 10), (300, 20), (1000, 20), (2000, 40), (3000, 60)]
)
def test_the_bridge_goes_by_hull_size(size, tons):
    lines = {line.label: line.amount for line in YARD.assess(f"hull_tons={size}").lines}
    assert lines[f"Bridge ({tons} tons)"] == size * 5000


def test_computer_options_add_half_each():
    assert added("computer=3") == (2_000_000, 0)
    assert added("computer=3 bis") == (3_000_000, 0)
    assert added("computer=3/bis/fib") == (4_000_000, 0)
    assert broken("fib") == {"no_computer"}


def test_each_program_must_fit_the_computer():
    assert added("jump_control=3 fire_control=3 auto_repair jump_course_tape=2")[0] == 11_302_000
    assert broken("computer=3 jump_control=3 fire_control=3 evade=2") == set()
    assert broken("computer=3 evade=3") == broken("jump_control") == {"computer_rating"}
    assert broken("computer=1/bis jump_control=2") == set()
    assert broken("computer=1/bis fire_control=2") == {"computer_rating"}


@pytest.mark.parametrize(("name", "cap"), [("auto_repair", 2), ("evade", 3), ("fire_control", 5)])
def test_programs_have_level_caps(name, cap):
    assert broken(f"computer=7 {name}={cap}") == set()
    assert broken(f"computer=7 {name}={cap + 1}") == {"software_level"}


def test_jump_control_covers_jumps_up_to_its_level():
    assert warned(f"{SHIP} jump_drive=B jump_control=1", "fit jump_control=2")
    assert not warned(f"{SHIP} jump_control=1", "Jump Control")


def test_standard_electronics_are_free():
    assert stats(SHIP)["sensors_dm"] == -4
    assert added("electronics=standard") == (0, 0)
    assert added("electronics=very_advanced") == (4_000_000, 5)


@pytest.mark.parametrize(
    ("orders", "cost", "tons"),
    [
        ("low_berth=3", 150_000, Fraction(3, 2)),
        ("barracks=10", 1_000_000, 20),
        ("detention_cell", 250_000, 2),
        ("library", 4_000_000, 4),
        ("vault", 6_000_000, 12),
        ("escape_pod=4", 400_000, 2),
        ("repair_drones", 400_000, 2),
        ("shuttle", 24_500_000, Fraction(245, 2)),
        ("custom_hangar=10", 2_600_000, 13),
        ("launch_tube=30", 375_000_000, 750),
        ("launch_tube=2x10", 250_000_000, 500),
        ("custom=smelter:4:90000", 90_000, 4),
    ],
)
def test_fittings_hangars_and_tubes_have_their_size_and_price(orders, cost, tons):
    assert added(orders) == (cost, tons)


def test_fittings_show_what_they_give():
    sheet = stats(
        f"{SHIP} fuel_processor=3 laboratory=2 luxuries vault probe_drones=4 launch_tube=10"
    )
    expected = {"refines_tons_per_day": 60, "scientists": 2, "steward_levels": 1, "vault_tons": 6}
    expected |= {"probes": 20, "launches_per_round": 10, "ships_locker": 1, "airlocks": 2}
    assert {name: sheet[name] for name in expected} == expected


def test_repair_drones_need_the_program_or_an_operator():
    assert warned(f"{SHIP} repair_drones", "skilled operator")
    assert not warned(f"{SHIP} repair_drones auto_repair", "skilled operator")


def test_a_carried_craft_costs_its_own_price_and_needs_a_hangar():
    assert added("carried_craft=launch") == (4_797_000, 0)
    assert broken("carried_craft=launch") == broken("atv carried_craft=launch") == {"hangar"}
    assert broken("life_boat carried_craft=2xfighter") == set()
    assert broken("life_boat custom_hangar=10 craft=fighter craft=launch") == set()
    assert broken("life_boat carried_craft=3xfighter") == {"hangar"}


def test_each_turret_or_bay_takes_a_hardpoint():
    assert broken("turret missile_bank meson_screen") == set()
    assert broken("turret=2xsingle missile_bank") == {"hardpoints"}
    assert added("fusion_gun nuclear_damper") == (58_000_000, 100)


def test_a_turret_holds_its_number_of_weapons_in_any_mix():
    assert added("turret=triple:beam_laser,missile_rack,sandcaster") == (3_000_000, 0)
    assert broken("turret=double:3xsandcaster") == {"turret_capacity"}


def test_pop_up_and_fixed_mounts_change_tons_and_price():
    assert added("turret=double+pop_up") == (1_500_000, 1)
    assert added("turret=double+fixed:pulse_laser") == (750_000, 0)


def test_ammunition_is_bought_apart():
    assert added("smart_missile=18 sand_barrel=20") == (45_000 + 10_000, Fraction(5, 2))


def test_cargo_cannot_be_negative():
    assert broken("fuel_tons=164") == set()
    (violation,) = YARD.assess(f"{SHIP} fuel_tons=164.5").violations
    assert (violation.rule, violation.excess) == ("tonnage", Fraction(1, 2))


def test_a_standard_design_is_a_tenth_off_all_but_ammunition():
    assert added("standard_design", f"{SHIP} smart_missile=12") == (-3_200_000, 0)


def test_an_architect_adds_a_hundredth_and_a_month():
    assert added("architect_fee") == (320_000, 0)
    assert YARD.assess(f"{SHIP} architect_fee").build_days == 44 * 7 + 30
    assert broken("architect_fee standard_design") == {"design_fee"}


def test_only_a_class_a_yard_builds_starships():
    assert (stats(SHIP)["starport"], stats(LARGE)["starport"]) == ("A", "A or B")


def test_tons_give_deck_squares_and_volume():
    assert (stats(SHIP)["deck_squares"], stats(SHIP)["cubic_metres"]) == (400, 2800)


def test_parts_above_the_tech_level_only_warn():
    orders = f"{SHIP} tl=9 computer=3 fire_control=2"
    assert warned(orders, "Fire Control/2 is TL10")
    assert (stats(orders)["minimum_tech_level"], YARD.broken_rules(orders)) == (11, set())


def test_warp_doubles_plant_fuel_and_needs_no_jump_fuel():
    sheet = stats(f"{SHIP} warp_drive=B power_plant=B")
    assert (sheet["parsecs_per_week"], sheet["jump_fuel_tons"], sheet["fuel_weeks"]) == (2, 0, 6)
    assert (broken("warp fuel_tons=4"), broken("warp fuel_tons=3")) == (set(), {"fuel"})


def test_teleport_takes_no_time_and_no_extra_fuel():
    assert stats(f"{SHIP} teleport")["transit_days"] == 0
    assert broken("teleport fuel_tons=2") == set()


def test_hyperspace_doubles_the_tons_and_the_hull_must_fit_the_portal():
    assert added("hyperspace") == (0, 10)
    assert stats(f"{SHIP} hyperspace manoeuvre_drive=C")["parsecs_per_day"] == 3
    sheet = YARD.assess("hull_tons=5000 hyperspace_drive=W power_plant=W fuel_tons=42")
    assert [(v.rule, v.excess) for v in sheet.violations] == [("hyperspace_portal", 600)]


def test_fission_doubles_the_plant_and_burns_two_weeks_of_fuel_a_year():
    assert added("fission") == (8_000_000, 4)
    assert stats(f"{SHIP} fission fuel_tons=22")["fuel_weeks"] == 52


def test_antimatter_needs_no_tankage():
    assert broken("antimatter fuel_tons=20") == set()
