"""Caps, mounts, slots, berths and core systems."""

import pytest

from designs import Yard
from keelbook.domain.errors import BadValue

yard = Yard("points")


def breaches(design):
    return [(v.rule, v.subject, v.excess) for v in yard.assess(design).violations]


def test_a_scale_4_civilian_is_capped_at_armour_2_and_4_hardpoint_points():
    assert breaches("scale=4 armor=2 hardpoints=4") == []
    over = "scale=4 armour=3 hardpoints=6"
    assert breaches(over) == [("tier_cap", "armour", 1), ("tier_cap", "hardpoints", 2)]
    assert yard.assess(over).violations[0].message == (
        "armour 3 is 1 over the civilian cap of 2 at Scale 4: fit armour=2"
    )


def test_deflection_and_screens_are_open_to_every_tier():
    ship = yard.assess("scale=4 deflection_fore=9 screen=heavy")
    assert ship.violations == ()
    assert (ship.points, ship.stats["deflection_aft"]) == (9 * 5, 0)
    assert (ship.stats["screen_power"], ship.stats["power_with_screen"]) == (4, 7 - 4)


def test_a_screen_that_outdraws_the_reactor_is_a_warning():
    greedy = Yard("points", "screens.heavy.power = 9")
    assert "2 more Power" in greedy.assess("scale=4 screen=heavy").warnings[0]


def test_heat_dissipation_is_4_points_a_step_for_two_steps():
    assert yard.assess("scale=4 tier=military").stats["heat_dissipation"] == 4
    ship = yard.assess("scale=4 heat_dissipation=+2")
    assert (ship.stats["heat_dissipation"], ship.points, ship.violations) == (4, 8, ())
    assert breaches("scale=4 heat_dissipation=5") == [("heat_steps", "", 1)]


@pytest.mark.parametrize(("builder", "count"), [("kharos", 1), ("antaean", 1), ("shoiyan", 0)])
def test_kharos_and_antaean_hulls_note_their_thermal_drawback(builder, count):
    remarks = yard.assess(f"scale=4 builder={builder}").remarks
    assert sum("thermal drawback" in remark for remark in remarks) == count


def test_mounts_share_out_the_hardpoint_points():
    mounts = "light_mount mount=standard heavy_mount mount=capital"
    ship = yard.assess(f"scale=7 hardpoints=10 {mounts}")
    assert (ship.stats["hardpoints_used"], ship.violations) == (1 + 2 + 3 + 4, ())
    assert breaches(f"scale=7 hardpoints=8 {mounts}") == [("mount_capacity", "", 2)]


def test_no_mount_may_be_larger_than_the_scale_permits():
    assert breaches("scale=4 hardpoints=4 mount=capital") == [("mount_scale", "capital", 2)]


def test_a_weapon_needs_an_open_mount_at_least_its_size():
    hull = "scale=4 hardpoints=4 mount=heavy mount=light"
    assert breaches(f"{hull} weapon=light weapon=standard:Beam") == []
    assert breaches(f"{hull} weapon=2xstandard") == [("weapon_mount", "standard", 1)]
    assert breaches("scale=4 mount=light:sealed weapon=light") == [("weapon_mount", "light", 1)]


def test_a_weapon_is_removed_by_its_name_or_size():
    design = yard.design("scale=4 weapon=light:Pom-Pom weapon=heavy:Railgun")
    assert yard.plan(design, "", "weapon=pom-pom heavy_weapon").design == {"scale": "4"}


def test_a_shuttle_bay_takes_two_slots_and_a_luxury_cabin_block_three():
    modules = "shuttle_bay luxury_cabin_block"
    assert yard.assess(f"scale=4 module_slots=6 {modules}").stats["open_slots"] == 1
    assert breaches(f"scale=4 module_slots=3 {modules}") == [("module_slots", "", 2)]


def test_a_custom_part_takes_module_slots_and_credits_but_no_points():
    ship = yard.assess("scale=4 tier=military custom=smelter:2:90,000")
    assert (ship.points, ship.price, ship.budgets["slots"].used) == (0, 90_000, 2)


def test_the_slot_guideline_is_a_warning_and_not_a_gate():
    assert yard.assess("scale=4 module_slots=6").warnings == ()
    ship = yard.assess("scale=4 module_slots=9")
    assert ship.violations == ()
    assert ship.warnings == ("Scale 4 hulls usually have 2 to 6 module slots, not 9.",)
    assert "Antaean discount" in yard.assess("scale=4 builder=antaean slots=9").warnings[0]


@pytest.mark.parametrize(
    ("tier", "grade", "awkward"),
    [("civilian", "standard", 1), ("professional", "enhanced", 0), ("military", "military", 0)],
)
def test_slot_grades_follow_the_tier_and_a_military_module_is_awkward_without_them(
    tier, grade, awkward
):
    ship = yard.assess(f"scale=4 tier={tier} module_slots=2 jamming_suite")
    assert (ship.stats["slot_grade"], ship.violations) == (grade, ())
    assert len(ship.findings) == sum("Bane Die" in remark for remark in ship.remarks) == awkward


def test_cargo_comes_in_blocks_that_grow_with_scale():
    tons = [yard.assess(f"scale={scale} cargo=3").stats["cargo_tons"] for scale in (5, 7)]
    assert tons == [3 * 40, 3 * 100]


def test_a_scale_7_carrier_fits_400_troops_in_one_point_of_berths():
    carrier = "scale=7 tier=military berths=1 barracks_bunk=400"
    assert (yard.assess(carrier).points, breaches(carrier)) == (1, [])
    assert breaches(f"{carrier} hot_berthing=no") == [("berth_slots", "", 100)]


def test_a_scale_5_liner_spends_20_points_on_400_luxury_cabins():
    liner = yard.assess("scale=5 berths=20 luxury_cabins=400")
    assert (liner.points, liner.violations, liner.stats["passengers"]) == (20, (), 400)
    [short] = yard.assess("scale=5 berths=19 luxury_cabins=400").violations
    assert short.message.endswith("40 too many: fit berths=20")


@pytest.mark.parametrize(
    "mix", ["passengers=6 luxury_cabin=2", "bunks=20", "passengers=20 hot_berthing"]
)
def test_ten_berth_slots_take_any_mix_that_totals_ten(mix):
    ship = yard.assess(f"scale=3 berths=1 {mix}")
    assert (ship.stats["berth_slots"], ship.stats["berth_slots_used"]) == (10, 10)


def test_hot_berthing_never_raises_the_complement():
    ship = yard.assess("scale=3 berths=1 passengers=20 hot_berthing crew=2 complement=12")
    assert ship.warnings == ("There are beds for 22, but life support for only 12.",)


def test_military_sensors_cost_10_points_and_never_go_on_a_civilian_hull():
    warship = yard.assess("scale=3 tier=military military_sensors")
    assert (warship.points, warship.violations) == (10, ())
    assert warship.stats["sensor_range"] == "extreme"
    assert yard.broken_rules("scale=3 sensors=military") == {"sensors_tier"}


@pytest.mark.parametrize(
    ("orders", "points", "channels"),
    [
        ("", 0, 1),
        ("ai_core=professional", 8, 2),
        ("builder=viridian ai_core=advanced", 18, 3),
        ("tier=professional ai_core=advanced", 8, 3),
        ("tier=military", 0, 4),
    ],
)
def test_an_ai_core_costs_8_points_one_grade_up_and_18_two(orders, points, channels):
    ship = yard.assess(f"scale=4 {orders}")
    assert (ship.points, ship.stats["ai_channels"], ship.violations) == (points, channels, ())


def test_a_military_directive_core_is_for_military_hulls_only():
    core = "ai_core=military_directive"
    assert yard.broken_rules(f"scale=4 tier=professional {core}") == {"ai_core_tier"}
    assert yard.broken_rules(f"scale=4 {core}") == {"ai_core_tier", "ai_core_steps"}


def test_a_lower_ai_core_saves_credits_and_no_points():
    ship = yard.assess("scale=4 speed=6 ai_core=basic_automation")
    assert (ship.points, ship.price) == (20, 20 * 2_250 - 4_000)
    assert yard.assess("scale=4 ai_core=basic").price == 0


def test_the_saving_on_a_lower_core_is_a_tenth_of_the_price_at_most():
    ship = yard.assess("scale=2 tier=military ai_core=basic speed=4 armour=2")
    assert ship.price == 43_200  # (12 + 8) x 800, less 10%, x 3


def test_optional_core_systems_come_out_of_the_budget():
    ship = yard.assess("scale=4 slipstream atmospheric landing_gear")
    assert ship.budgets["points"].used == 15 + 6 + 4
    assert yard.assess("scale=4").stats["landing_systems"] == "no"


def test_one_system_above_standard_costs_8_points_lifts_its_caps_and_is_a_finding():
    ship = yard.assess("scale=4 above_standard=reactor power_capacity=14 heat_threshold=16")
    assert (ship.points, ship.violations) == (8 + 7 * 3 + 7 * 2, ())
    assert "reactor system is Licensed" in ship.findings[0]
    over = "scale=4 above_standard=reactor power_capacity=15 armour=3"
    assert breaches(over) == [("tier_cap", "armour", 1), ("tier_cap", "power_capacity", 1)]


def test_a_second_system_above_standard_replaces_the_first():
    design = "scale=4 above_standard=armor armour=4 above_standard=reactor"
    assert breaches(design) == [("tier_cap", "armour", 2)]


def test_a_military_system_on_a_civilian_hull_is_evidence():
    ship = yard.assess("scale=4 above_standard=frame above_standard_tier=military armour=6")
    assert ship.violations == ()
    assert "Military equipment, above the civilian standard: that is evidence" in ship.findings[0]


@pytest.mark.parametrize(
    "orders",
    [
        "tier=military above_standard=frame",
        "above_standard_tier=military",
    ],
)
def test_an_exception_that_lifts_nothing_is_a_warning(orders):
    [warning] = yard.assess(f"scale=4 {orders}").warnings
    assert "above_standard" in warning


def test_a_proprietary_component_needs_its_tier_or_the_one_exception():
    assert breaches("scale=4 fire_control_core") == [("component_tier", "fire_control_core", 1)]
    assert breaches("scale=4 fire_control_core above_standard=fire_control") == []


@pytest.mark.parametrize(
    ("orders", "status"),
    [
        ("", "integrated"),
        ("foreign_system=engine:kharos", "integrated"),
        ("foreign_system=Reactor:Crown-Meridian", "patchwork"),
        ("integration=patchwork", "patchwork"),
    ],
)
def test_a_system_from_another_builder_makes_a_ship_patchwork(orders, status):
    assert yard.assess(f"scale=4 builder=kharos {orders}").stats["integration"] == status


def test_a_larger_scale_under_old_stats_is_a_violation_and_no_refund():
    grown = yard.plan(yard.design("scale=4 hull_points=20"), "scale=5").design
    assert breaches(grown) == [("below_baseline", "hull_points", 28 - 20)]
    assert (yard.assess(grown).points, yard.assess(grown).stats["hull_points"]) == (0, 28)


def test_a_design_without_a_scale_is_unfinished():
    assert breaches({}) == [("scale_missing", "", 1)]


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ("hull_points=4", r"from 16 up.*hull_points=\+1"),
        ("speed=2.5", "steps of 1"),
        ("builder=karos", "Did you mean kharos"),
        ("mount=huge", "mount size"),
        ("mount=light:ajar", "sealed"),
        ("heavy_mount=some", "how many"),
        ("deflection=2/", "needs a number"),
        ("fittings", "needs a sum"),
        ("fittings=-5", "cannot be negative"),
        ("fitting=galley", "NAME:COST"),
        ("foreign_system=engine", "SYSTEM:BUILDER"),
    ],
)
def test_an_impossible_value_is_refused_with_its_cause(order, message):
    with pytest.raises(BadValue, match=message):
        yard.design(f"scale=4 {order}")
