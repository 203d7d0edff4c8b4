"""A table's own figures for the modular system."""

import pytest

from designs import Yard
from keelbook.domain.errors import BadPack
from keelbook.domain.rules.planning import plan
from keelbook.domain.values.dice import Dice


def test_an_owner_of_the_book_can_put_in_a_lost_price():
    rules = 'pack.stated = ["weapons"]\nweapons.sandcaster.cost = "MCr0.25"'
    ship = Yard("modular", rules).assess("frame=V double_turret=sandcaster")
    assert (ship.price, ship.house_figures) == (20_000_000 + 300_000 + 2 * 250_000, ())


def test_house_rules_add_frames_modules_mounts_and_weapons():
    yard = Yard(
        "modular",
        """
        rates.exotic = 1_000_000
        modules.gravity_sail = { type = "Exotic", slots = 1.5, power = 0, thrust = 1 }
        mounts.quad_turret = { type = "weapon", slots = 2, power = 4, weapons = 4 }
        weapons.plasma_gun.cost = 700_000
        parts.shrine = { size = 1, cost = 5_000 }
        [frames.IX]
        scale = 9
        slots = 100
        hull = 600
        structure = 300
        armour = 12
        max_thrust = 1
        crew = 200
        cost = 800_000_000
        """,
    )
    ship = yard.assess("frame=9 gravity_sail turret=quad:plasma_gun shrine=2")
    assert ship.price == 800_000_000 + 1_500_000 + 600_000 + 4 * 700_000 + 10_000
    assert (ship.budgets["slots"].used * 2, ship.stats["thrust"]) == (3 + 4 + 4, 1)
    assert (ship.stats["modules"], ship.build_days) == (4, 270)
    assert {line.origin for line in ship.lines} == {"house"}


def test_zeroes_break_nothing():
    yard = Yard(
        "modular",
        """
        frames.III = { slots = 0, crew = 0, cost = 0 }
        modules.jump_drive_1.fuel_per_jump = 0
        modules.cargo_hold = { slots = 0, cargo_tons = 0 }
        modules.smugglers_cache.cargo_tons = 0
        crew.fewest = 0
        power.jump_percent = 0
        """,
    )
    ship = yard.assess("frame=III jump_drive_1 cargo_hold smugglers_cache")
    assert (ship.stats["jump"], ship.stats["cargo_tons"], ship.warnings) == (1, 0, ())
    for seed in range(20):
        orders = yard.system.roll(yard.pack, Dice(seed)).orders
        assert "bridge_standard" in plan(yard.system, yard.pack, {}, orders).design


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("modules.brig.slot = 2", "modules.brig.slot: no such key"),
        ('modules.brig.type = "specail"', "modules.brig.type: .*Did you mean special"),
        ("weapons.empty.cost = 1", "weapons.empty: that name is taken"),
        ("mounts.single_turret.weapons = 0", "must be above 0"),
        ("mounts.single_turret.weapons = 1_000_000_000", "past the limit"),
        ("complexity.bands.simple.modules_per_optimal = 0", "must be above 0"),
        ('roll.frame.1 = "XI"', "roll.frame.1: "),
        ('roll.role.1 = "pirate"', "roll.role.1: "),
        ("roll.plants = []", "roll.plants: needs one or more"),
        ('roll.plants = ["brig"]', "roll.plants: needs one or more"),
        ('roll.essentials = ["frame=I"]', "roll.essentials: .*not a module"),
        ('quirks.1.modules = ["single_turret=axe"]', "quirks.1.modules: "),
        ('roles.yacht.modules = ["luxury_suit"]', "roles.yacht.modules: .*luxury_suite"),
        ('roles.yacht.quarters = "vault"', "roles.yacht.quarters: needs a module"),
        ('roles.yacht.spare = "single_turret"', "roles.yacht.spare: "),
    ],
)
def test_a_bad_rule_is_refused_with_its_key(rules, message):
    with pytest.raises(BadPack, match=message):
        Yard("modular", rules)
