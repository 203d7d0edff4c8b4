"""The supplement's tables and rules, by number."""

from fractions import Fraction

import pytest

from designs import Yard, total
from keelbook.domain.errors import BadValue
from keelbook.domain.worksheet import Worksheet

yard = Yard("modular")
FRAME_V = 20_000_000


def stats(orders):
    return yard.assess(orders).stats


def cost(orders):
    return yard.assess(f"frame=V {orders}").price - FRAME_V


def broken(orders):
    return {v.rule: v for v in yard.assess(f"bridge_standard {orders}").violations}


@pytest.mark.parametrize(
    ("frame", "slots", "hull", "structure", "armour", "thrust", "crew", "price"),
    [
        ("I", 4, 20, 10, 2, 6, 1, 200_000),
        ("II", 6, 40, 20, 2, 5, 1, 500_000),
        ("III", 10, 60, 30, 3, 4, 2, 2_000_000),
        ("IV", 14, 80, 40, 4, 4, 4, 8_000_000),
        ("V", 20, 120, 60, 5, 3, 8, 20_000_000),
        ("VI", 30, 160, 80, 6, 3, 15, 50_000_000),
        ("VII", 45, 240, 120, 8, 2, 40, 120_000_000),
        ("VIII", 70, 400, 200, 10, 1, 100, 300_000_000),
    ],
)
def test_the_frame_sets_the_base_figures(
    frame, slots, hull, structure, armour, thrust, crew, price
):
    ship = yard.assess(f"frame={frame}")
    names = ("hull", "structure", "armour", "max_thrust", "frame_crew")
    assert [ship.stats[name] for name in names] == [hull, structure, armour, thrust, crew]
    assert (ship.budgets["slots"].limit, ship.price, ship.house_figures) == (slots, price, ())


# Each type's rate, then its modules as name:slots:power.
CATALOGUE = [
    (500_000, "m_drive_basic:1:2 m_drive_enhanced:2:4 m_drive_military:3:8 refinery:1:2"),
    (500_000, "drop_pod_bay:1:0 small_craft_bay:2:1 hangar_bay:4:2"),
    (2_000_000, "jump_drive_1:2:0 jump_drive_2:3:0 jump_drive_3:4:0 jump_drive_4:5:0"),
    (100_000, "fuel_storage:1:0"),
    (500_000, "fusion_plant_small:1:0 fusion_plant_standard:2:0 fusion_plant_heavy:3:0"),
    (500_000, "solar_array:1:0 battery_array:1:0 emergency_generator:0.5:0"),
    (200_000, "standard_quarters:1:1 low_berth_bay:1:2 barracks:1:1 luxury_suite:1:1"),
    (200_000, "medical_bay:1:2 science_lab:1:2 workshop:1:1 hydroponics:1:2"),
    (200_000, "life_support_extended:1:1"),
    (500_000, "bridge_standard:1:1 bridge_combat:1:2 computer_standard:1:1 computer_advanced:1:2"),
    (500_000, "computer_military:2:4 ai_core_housing:1:2 sensor_array_enhanced:1:2"),
    (500_000, "sensor_array_long_range:2:3 drone_control_suite:1:1"),
    (50_000, "cargo_hold:1:0 cargo_hold_specialized:1:0 fuel_scoop:1:0 mail_vault:1:0"),
    (50_000, "smugglers_cache:0.5:0 vehicle_bay:2:0"),
    (300_000, "single_turret:1:1 double_turret:1:2 triple_turret:1:3 fixed_mount:0.5:1"),
    (5_000_000, "spinal_mount:4:6"),
    (400_000, "armor_light:1:0 armor_medium:2:0 armor_heavy:3:0 point_defense_system:1:2"),
    (400_000, "ecm_suite:1:2 decoy_launcher:1:0 screen_generator:2:4 hull_reinforcement:1:0"),
    (300_000, "grav_deck:2:3 brig:1:1 vault:1:0 stealth_coating:2:1 streamlining:1:0"),
    (300_000, "external_docking_collar:1:0 salvage_rig:2:2 passenger_lounge:1:1"),
    (300_000, "recycling_plant:1:2"),
]


@pytest.mark.parametrize(("rate", "modules"), CATALOGUE)
def test_a_module_costs_its_slots_at_its_types_rate(rate, modules):
    for name, slots, power in (entry.split(":") for entry in modules.split()):
        ship = yard.assess(f"frame=V {name}")
        assert ship.budgets["slots"].used == Fraction(slots), name
        assert ship.budgets["power"].used == int(power), name
        assert ship.price == FRAME_V + Fraction(slots) * rate, name
        assert {line.origin for line in ship.lines} == {"stated"}, name


@pytest.mark.parametrize(
    ("mount", "price"),
    [
        ("double_turret=beam_laser", 700_000),
        ("single_turret=pulse_laser", 300_000 + 100_000),
        ("triple_turret=particle_beam", 300_000 + 3 * 500_000),
        ("triple_turret=railgun+empty", 300_000 + 400_000),
        ("fixed_mount=railgun", 150_000 + 400_000),
        ("missile_rack", 300_000 + 200_000),
        ("torpedo_bay=2", 2 * (2 * 300_000 + 500_000)),
    ],
)
def test_a_mount_costs_its_slots_and_each_weapon(mount, price):
    assert cost(mount) == price


def test_the_bill_shows_its_arithmetic_and_marks_only_the_house_lines():
    ship = yard.assess("frame=V cargo_hold=4 airlock spinal_mount=meson_gun")
    assert [(line.part, line.arithmetic, line.origin) for line in ship.lines] == [
        ("frame", "1 x Cr20,000,000", "stated"),
        ("cargo_hold", "4 x 1 slot x Cr50,000", "stated"),
        ("airlock", "1 x 1 slot x Cr300,000", "house"),
        ("spinal_mount#1", "1 x 4 slots x Cr5,000,000", "stated"),
        ("spinal_mount#1", "1 x Cr1,000,000", "house"),
    ]
    assert "weapons.meson_gun.cost" in ship.house_figures


def test_modules_add_to_the_frames_ratings():
    ship = stats(
        "frame=V m_drive_basic m_drive_enhanced armour_light armour_medium hull_reinforcement=2"
        " cargo_hold=2 cargo_hold_specialised standard_quarters=2 luxury_suite barracks"
        " low_berth_bay=3 passenger_lounge hydroponics recycling_plant"
    )
    assert (ship["thrust"], ship["armour"], ship["hull"]) == (1 + 2, 5 + 1 + 2, 120 + 20)
    assert (ship["cargo_tons"], ship["staterooms"], ship["bunks"]) == (80 + 20, 8 + 1, 8)
    assert (ship["low_berths"], ship["fare_bonus_percent"]) == (30, 20)
    assert ship["life_support_saving_percent"] == 75


@pytest.mark.parametrize(
    ("modules", "slots", "tons", "hidden"),
    [
        ("smugglers_cache", Fraction(1, 2), 5, 5),
        ("smugglers_cache cargo_hold", 1, 40, 5),
        ("smugglers_cache=9 cargo_hold", Fraction(3, 2), 45, 45),
        ("smugglers_cache_standalone cargo_hold", Fraction(3, 2), 45, 5),
    ],
)
def test_a_cache_cut_from_a_hold_takes_no_slot(modules, slots, tons, hidden):
    ship = yard.assess(f"frame=V {modules}")
    assert ship.budgets["slots"].used == slots
    assert (ship.stats["cargo_tons"], ship.stats["hidden_cargo_tons"]) == (tons, hidden)


@pytest.mark.parametrize(("jump", "jumps"), [(1, 12), (2, 6), (3, 3), (4, 2)])
def test_the_drives_row_decides_the_fuel_for_a_jump(jump, jumps):
    ship = stats(f"frame=VI jump_drive_1 jump_drive_{jump} fuel_storage=6")
    assert (ship["jump"], ship["jumps"]) == (jump, jumps)


def test_a_jump_takes_half_of_generation_and_adds_no_draw():
    ship = yard.assess("frame=V jump_drive_2 fusion_plant_heavy solar_array emergency_generator")
    assert (ship.budgets["power"].used, ship.budgets["power"].limit) == (0, 20 + 2 + 2)
    assert ship.stats["jump_power"] == 12


@pytest.mark.parametrize(
    ("power", "warned"), [("", True), ("battery_array", True), ("solar_array", False)]
)
def test_a_ship_that_generates_no_power_is_warned_that_it_cannot_jump(power, warned):
    ship = yard.assess(f"frame=V bridge_standard jump_drive_1 fuel_storage {power}")
    assert ship.violations == ()
    assert (
        any("cannot jump" in text and "no power plant" in text for text in ship.warnings) == warned
    )


def test_batteries_store_power_and_generate_none():
    ship = yard.assess("frame=V battery_array=2")
    assert ship.budgets["power"].limit == 0
    assert (ship.stats["stored_power"], ship.stats["recharge_hours"]) == (20, 4)


@pytest.mark.parametrize(
    ("draw", "state"), [(4, "normal"), (5, "strained"), (7, "strained"), (8, "overloaded")]
)
def test_power_states_are_not_violations(draw, state):
    ship = yard.assess(f"frame=V fusion_plant_small bridge_standard barracks={draw - 1}")
    assert (ship.stats["power_state"], ship.violations) == (state, ())
    assert any(state in warning for warning in ship.warnings) == (state != "normal")
    assert ("power.overloaded" in ship.house_figures) == (state == "overloaded")


@pytest.mark.parametrize(
    ("modules", "complexity", "per_mille", "optimal", "skeleton"),
    [
        (0, 0, 1, 1, 1),
        (10, 2, 1, 5, 3),
        (11, 3, 2, 6, 3),
        (20, 4, 2, 10, 5),
        (21, 5, 3, 14, 7),
        (30, 6, 3, 20, 10),
        (31, 7, 5, 31, 16),
    ],
)
def test_complexity_counts_modules_and_sets_crews_and_maintenance(
    modules, complexity, per_mille, optimal, skeleton
):
    ship = stats(f"frame=VIII vehicle_bay={modules}")
    assert ship["complexity"] == complexity
    assert (ship["optimal_crew"], ship["skeleton_crew"]) == (optimal, skeleton)
    assert ship["maintenance_per_year"] == (300_000_000 + modules * 100_000) * per_mille // 1000


def test_automation_saves_crew_down_to_one():
    ship = stats("frame=VI ai_core_housing computer_advanced computer_military cargo_hold=17")
    assert (ship["frame_crew"], ship["minimum_crew"], ship["short_handed_crew"]) == (15, 11, 6)
    assert (ship["optimal_crew"], ship["skeleton_crew"]) == (10 - 4, 1)
    assert stats("frame=III ai_core_housing=2")["minimum_crew"] == 1


def test_a_months_upkeep_is_a_twelfth_of_the_maintenance():
    design, sheet = yard.template("mercenary_cruiser"), Worksheet(yard.pack)
    yard.system.upkeep(sheet, design, yard.assess(design))
    maintenance = sheet.bill()[0]
    assert (maintenance.amount, maintenance.origin) == (11_167, "stated")  # 67,000,000 x 0.2% / 12


@pytest.mark.parametrize(
    ("savers", "percent"),
    [
        ("", 100),
        ("hydroponics=2", 50),
        ("recycling_plant", 25),
        ("hydroponics recycling_plant", 25),
    ],
)
def test_life_support_is_billed_and_the_best_saving_cuts_it(savers, percent):
    design = yard.design(
        f"frame=V standard_quarters=2 luxury_suite barracks low_berth_bay {savers}"
    )
    yard.system.upkeep(sheet := Worksheet(yard.pack), design, yard.assess(design))
    lines = [line for line in sheet.bill() if line.label.startswith("Life support")]
    assert total(lines) == (9 * 2_000 + 8 * 1_000 + 10 * 100) * percent // 100
    assert {line.origin for line in lines} == {"house"}


def test_too_many_slots_is_a_violation():
    assert not broken("frame=I cargo_hold=3")
    violation = broken("frame=I cargo_hold=3 emergency_generator")["slots_exceeded"]
    assert violation.excess == Fraction(1, 2)
    assert "4.5 slots, 0.5 over the 4" in violation.message


def test_a_ship_needs_a_bridge_of_either_kind():
    assert yard.broken_rules("frame=V") == {"bridge_required"}
    assert yard.broken_rules("frame=V bridge_combat") == set()


def test_thrust_stays_within_the_frames():
    assert not broken("frame=V m_drive_military")
    assert broken("frame=V m_drive_military m_drive_enhanced")["thrust_exceeded"].excess == 2


def test_armour_stays_within_three_of_the_frames():
    assert not broken("frame=V armour_light armour_medium")
    assert broken("frame=V armour_heavy armour_light")["armour_exceeded"].excess == 1


def test_a_scoop_needs_streamlining():
    assert set(broken("frame=V fuel_scoop")) == {"streamlining_required"}
    assert not broken("frame=V fuel_scoop streamlining")


def test_a_meson_gun_needs_a_spinal_mount():
    assert set(broken("frame=V single_turret=meson_gun")) == {"spinal_mount_required"}
    assert not broken("frame=V spinal_mount=meson_gun")


def test_unlike_weapons_in_a_turret_are_a_violation():
    violation = broken("frame=V double_turret=beam_laser,pulse_laser")["unlike_weapons"]
    assert violation.subject == "double_turret#1"
    assert not broken("frame=V triple_turret=beam_laser,beam_laser")


def test_more_weapons_than_places_are_refused():
    with pytest.raises(BadValue, match="holds 2, not 3"):
        yard.design("frame=V double_turret=beam,beam,beam")


@pytest.mark.parametrize(
    ("modules", "warning"),
    [
        ("standard_quarters", "beds for 4 of a minimum crew of 8"),
        ("barracks jump_drive_3 fuel_storage", "jump_drive_3 cannot jump"),
        ("barracks spinal_mount=pulse_laser", "built for a railgun or meson gun"),
        ("barracks bulk custom_design", "both as one of a run and as a one-off"),
    ],
)
def test_too_few_beds_or_too_little_fuel_is_only_a_warning(modules, warning):
    ship = yard.assess(f"frame=V bridge_standard fusion_plant_heavy {modules}")
    assert ship.violations == ()
    assert [warning in given for given in ship.warnings] == [True]


def test_bulk_and_custom_prices_apply_only_when_asked_for():
    prices = [yard.assess(f"frame=V bridge {terms}").price for terms in ("", "bulk", "one_off")]
    assert prices == [20_500_000, 18_450_000, 24_600_000]


def test_a_multiplier_over_a_house_price_is_house():
    origins = [yard.assess(f"frame=V {part} bulk").lines[-1].origin for part in ("brig", "airlock")]
    assert origins == ["stated", "house"]


def test_a_build_takes_a_month_a_scale_and_half_again_if_custom():
    assert yard.assess("frame=V").build_days == 150
    assert yard.assess("frame=V custom_design").build_days == 225


def test_a_one_off_part_fills_slots_and_keeps_its_agreed_price():
    ship = yard.assess("frame=V bulk custom=Smelter:2.5:90000 custom=Mural:0:1000")
    assert ship.price == 18_000_000 + 91_000
    assert (ship.budgets["slots"].used, ship.stats["modules"]) == (Fraction(5, 2), 1)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("frame=5", "frame=V"),
        ("frame=scale_v", "frame=V"),
        ("Scale=viii", "frame=VIII"),
        ("frame=V standard_bridge Basic-M-Drive", "frame=V bridge_standard m_drive_basic"),
        ("frame=V heavy_armor smuggler's_cache", "frame=V armour_heavy smugglers_cache"),
        ("frame=V long-range_sensor_array", "frame=V sensor_array_long_range"),
        ("frame=V turret=double:Beam-Lasers", "frame=V double_turret=beam_laser"),
        ("frame=V double_turret=beam+beam", "frame=V double_turret=beam_laser"),
        ("frame=V double_turret=beam,pulse", "frame=V double_turret=pulse_laser+beam_laser"),
        ("frame=V spinal_mount=mass_driver", "frame=V spinal_mount=railgun"),
        ("frame=V fixed_mount fixed_mount=2", "frame=V fixed_mount=2xempty"),
    ],
)
def test_parts_are_read_as_people_type_them(typed, clean):
    assert yard.design(typed) == yard.design(clean)


@pytest.mark.parametrize(
    ("orders", "message"),
    [
        ("frame=IX", "not a known frame"),
        ("frame=V beam_laser", "single_turret=beam_laser"),
        ("frame=V single_turret=bean_laser", "Did you mean beam_laser"),
        ("frame=V single_turret=2 single_turret=1", "There are 2"),
        ("frame=V cargo_hold=1.5", "steps of 1"),
    ],
)
def test_an_impossible_value_is_refused_with_the_way_out(orders, message):
    with pytest.raises(BadValue, match=message):
        yard.design(orders)
