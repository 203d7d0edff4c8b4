from fractions import Fraction

import pytest

from designs import Yard

YARD = Yard("cepheus")
SHIP = "hull_tons=200 jump_drive=A manoeuvre_drive=A power_plant=A fuel_tons=24 computer=2"
LARGE = "hull_tons=2000 manoeuvre_drive=K power_plant=K fuel_tons=20"

# The switch, a design, a figure, and how much the other reading changes it.
FIGURES = [
    ("turret_ton_is_fire_control", f"{SHIP} turret", "cargo_tons", -1),
    ("every_hardpoint_takes_fire_control", f"{SHIP} turret", "cargo_tons", 1),
    ("every_hardpoint_takes_fire_control", f"{SHIP} turret=single+fixed", "cargo_tons", 2),
    ("pop_up_includes_fire_control", f"{SHIP} turret=single+pop_up", "cargo_tons", -1),
    ("screens_take_hardpoints", f"{SHIP} meson_screen", "hardpoints_used", 1),
    (
        "whole_armour_increments",
        "hull_tons=1000 armour=crystaliron:11",
        "cargo_tons",
        Fraction(25, 2),
    ),
    ("whole_armour_increments", "hull_tons=1000 armour=crystaliron:11", "price", -5_000_000),
    ("armour_on_table_hull_price", "hull_tons=100 streamlined armour=2", "price", 10_000),
    ("round_up_controls", "hull_tons=30 cockpit_1", "price", -50_000),
    ("charge_unlisted_software", SHIP, "price", 100_000),
    ("charge_unlisted_software", f"{SHIP} jump_control=1", "price", 0),
    ("fuel_in_price", f"{SHIP} standard_design", "price", 24 * 500),
    ("fuel_in_price", f"{SHIP} fission", "price", 20 * 500 + 4 * 1_000_000),
    ("discount_ammunition", f"{SHIP} standard_design smart_missile=120", "price", -30_000),
    ("discount_carried_craft", f"{SHIP} standard_design craft=launch", "price", -479_700),
    ("gunner_per_weapon", f"{SHIP} turret=triple:3xbeam_laser", "minimum_crew", 2),
    ("round_up_crew", SHIP, "full_crew", -1),
    ("command_limit_covers_officers", SHIP, "full_crew", -2),
]
# The switch, a design that is legal as the pack stands, and the rule that it then breaks.
RULES = [
    ("programs_run_together", f"{SHIP} jump_control=1 fire_control=2", "computer_rating"),
    ("enforce_tech_level", f"{SHIP} tl=9 stealth", "tech_level"),
    ("enforce_armories", f"{SHIP} military", "armories"),
    ("enforce_marine_limit", f"{SHIP} marines=10", "marines"),
    ("enforce_briefing_rooms", LARGE, "briefing_rooms"),
]


def other_reading(switch):
    value = str(not YARD.pack["readings"].read(switch)).lower()
    return Yard("cepheus", f"readings.{switch} = {value}")


@pytest.mark.parametrize(("switch", "orders", "figure", "change"), FIGURES)
def test_a_reading_changes_its_figure(switch, orders, figure, change):
    usual, other = (yard.assess(orders) for yard in (YARD, other_reading(switch)))
    before, after = ({"price": sheet.price, **sheet.stats}[figure] for sheet in (usual, other))
    assert after - before == change


@pytest.mark.parametrize(("switch", "orders", "rule"), RULES)
def test_a_reading_makes_a_violation(switch, orders, rule):
    assert YARD.broken_rules(orders) == set()
    assert other_reading(switch).broken_rules(orders) == {rule}


def test_the_table_says_what_a_capital_ship_is():
    yard = Yard(
        "cepheus", "[readings]\nenforce_briefing_rooms = true\ncapital_ship_over_tons = 2000"
    )
    assert yard.broken_rules(LARGE) == set()


def test_any_damage_may_destroy_a_craft_with_no_hull_points(book, tmp_path):
    (rules := tmp_path / "rules.toml").write_text("readings.first_damage_wrecks_hulless = true")
    book.new("F", template="fighter", rules=rules)
    book.commission("F")
    assert book.damage("F", roll=0).sheet.status == "in service"
    assert book.damage("F", roll=1).sheet.status == "lost"


@pytest.mark.parametrize(("crewed", "navigators"), [("true", 1), ("false", 0)])
def test_a_spare_jump_drive_may_keep_its_navigator(book, tmp_path, crewed, navigators):
    (rules := tmp_path / "rules.toml").write_text(f"readings.spares_are_crewed = {crewed}")
    book.new("B", "spare=jump_drive:A", template="merchant_trader", rules=rules)
    book.commission("B")
    book.destroy("B", "jump_drive")
    assert sum("navigator" in line.label for line in book.costs("B").lines) == navigators


def test_every_reading_is_derived_and_tried_above():
    tried = {case[0] for case in FIGURES + RULES} | {"capital_ship_over_tons"}
    tried |= {"first_damage_wrecks_hulless", "spares_are_crewed"}
    assert {name: YARD.pack.origin(f"readings.{name}") for name in YARD.pack["readings"]} == (
        dict.fromkeys(tried, "derived")
    )


def test_unlisted_jump_control_gives_the_traders_printed_price():
    yard = other_reading("charge_unlisted_software")
    assert yard.assess(yard.template("merchant_trader")).price == 34_929_000
