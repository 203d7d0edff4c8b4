from fractions import Fraction

import pytest

from designs import Yard
from keelbook.domain.errors import BadPack


def test_a_figure_from_the_book_replaces_the_house_one():
    yard = Yard("hybrid", 'pack.stated = ["hulls"]\nhulls.200 = "MCr20"')
    line = yard.assess("hull_tons=2000").lines[0]
    assert (line.amount, line.origin) == (200_000_000, "stated")


@pytest.mark.parametrize(("stated", "origin"), [("", "house"), (', "hulls"', "stated")])
def test_armour_is_no_better_founded_than_the_hull_price_that_it_multiplies(stated, origin):
    rules = f"""
        pack.stated = ["armour"{stated}]
        hulls.200 = 9_000_000
        armour.crystaliron = {{ tl = 10, hull_percent = 5, price_percent = 10 }}
        armour.titanium_steel.tl = 7
        armour.bonded_superdense.tl = 14
    """
    line = Yard("hybrid", rules).assess("hull_tons=200 armour").lines[1]
    assert (line.part, line.amount, line.origin) == ("armour", 900_000, origin)


def test_a_typed_tech_level_outlasts_a_new_default(yard):
    house = Yard("hybrid", "tech_level.default = 9")
    assert house.assess(yard.design("hull_tons=200 tl=12")).stats["tl"] == 12
    assert house.assess("hull_tons=200").stats["tl"] == 9


def test_a_table_may_drop_the_power_rule():
    yard = Yard("hybrid", "power.must_match_drives = false")
    assert yard.broken_rules("hull_tons=200 jump_drive=B power_plant=A") == set()


def test_a_table_may_round_zero_rated_prices_to_the_megacredit():
    yard = Yard("hybrid", "zero_rated.cost_step = 1_000_000")
    assert yard.assess("hull_tons=200 thrust=0").lines[1].amount == 1_000_000


def test_a_hull_beyond_a_tables_scales_is_a_violation(yard):
    house = Yard("hybrid", "scaling.factors = [0.1, 1]")
    (broken,) = house.assess(yard.design("hull_tons=1000")).violations
    assert (broken.rule, broken.excess) == ("hull_size", 100)


def test_rows_added_to_open_tables_can_be_fitted():
    yard = Yard(
        "hybrid",
        """
        size_classes.5000 = 8
        build_weeks.4500 = 1
        configurations.ring = { tons = 0.5, cost = 0, scoops = false, grapples = true }
        armour.coherent = { tl = 15, hull_percent = 2.5, price_percent = 60 }
        milspec.prescient = { tl = 15, tons = 7, cost = 1 }
        emplacements.blister = { kind = "barbette", tons = 7, cost = 1 }
        weapons.rail = { tl = 9, tons = 3, cost = 1, fits = ["barbette"], damage = ["surface"] }
        screens.net = {tl = 9, cost_per_ton = 1, rating_per_ton_tl = 2, defends_against = ["rail"]}
        parts.bridge = { size = 3, cost = 1 }
        [spinal_mounts.lance]
        weapon = "meson_gun"
        hull_percent = 0
        minimum_tons = 200
        cost_per_ton = 1
        rating_per_ton_tl = 3
        """,
    )
    ship = yard.assess("tons=4400 tl=15 ring armour milspec rail=3:blister net spine=lance bridge")
    assert ship.violations == ()
    assert ship.budgets["tons"].used == 22 + 110 + 88 + 7 + (2 * 7 + 1) + 50 + 201 + 3
    assert ship.stats["rail_defence"] == 2 * 4_400 + 50 * 2 * 15
    assert ship.stats["meson_gun_offence"] == 200 * 3 * 15
    assert (ship.stats["size_class"], ship.build_days) == (8, 7)


def test_figures_may_be_zero_or_fractional():
    yard = Yard(
        "hybrid",
        """
        fuel = { percent_per_parsec = 0, percent_per_g = 0 }
        armament = { hull_percent = 0, fire_control_tons = 0.5 }
        zero_rated.share_percent = 0
        """,
    )
    ship = yard.assess("hull_tons=200 jump=A power_plant=A refinery=0 lasers=1")
    assert (ship.stats["fuel_tons"], ship.stats["drive_tons"]) == (0, 14)
    assert [broken.excess for broken in ship.violations] == [Fraction(3, 2)]


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("hangar.cost_per_tonne = 1", "Did you mean cost_per_ton"),
        ("crew.people_per_medic = 0", "must be above 0"),
        ("defence.armour_multiplier = 0", "must be above 0"),
        ("bridge.cost_per_100_tons = 0.5", "whole number"),
        ("crew = { people_per_medic = 2, crew_per_commander = 2 }", "whole crew"),
        ("scaling.factors = []", "must include 1"),
        ("size_classes.huge = 7", "plain digits"),
        ("tech_level.default = 30", "tech_level.default"),
        ('weapons.laser.defends_against = ["misile"]', "Did you mean missile"),
        ('spinal_mounts.meson_gun.weapon = "sandcaster"', "not a weapon that does damage"),
        ("weapons.laser.fits = []", "weapons.laser.fits"),
        ("weapons.laser.tons = 101", "weapons.laser.fits"),
        ('emplacements = { bay_50.kind = "turret", bay_100.kind = "turret" }', "screens need"),
        ('emplacements."a:b" = { kind = "bay", tons = 1, cost = 1 }', "no colon"),
        ("configurations.hangar = { tons = 0, cost = 0, scoops = true, grapples = true }", "else"),
        ("\n".join(f"potential.{letter}.100 = 0" for letter in "ABCDEF"), "no drive works in 100"),
    ],
)
def test_house_rules_that_could_not_work_are_refused(rules, message):
    with pytest.raises(BadPack, match=message):
        Yard("hybrid", rules)
