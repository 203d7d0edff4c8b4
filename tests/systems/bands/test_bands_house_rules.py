"""A table's own figures for the bands system."""

import pytest

from designs import Yard
from keelbook.domain.errors import BadPack
from keelbook.domain.rules.planning import plan
from keelbook.domain.values.dice import Dice


def test_an_owner_of_the_book_can_put_in_a_lost_table():
    rules = 'pack.stated = ["armour"]\narmour.reinforced = { value = 30, factor = 1.5 }'
    ship = Yard("bands", rules).assess("size=S3 armour=30")
    assert (ship.price, ship.house_figures) == (33_750_000, ())


def test_a_raised_minimum_binds_even_what_the_example_has():
    yard = Yard("bands", "qualities.cargo_hold.min_tl = 13")
    assert yard.broken_rules(yard.template("sparrows_due")) == {"quality_above_tl"}


def test_house_rules_add_rows_to_every_open_table():
    yard = Yard(
        "bands",
        """
        sizes.S4 = { cost = 1000, minimum_crew = 1, maximum_crew = 1, hardpoints = 1, jump = 1 }
        tech_levels.16 = { factor = 2, qualities = 5 }
        armour.adamant = { value = 40, factor = 3 }
        damage.20 = 5
        traits.long_burn.min_tl = 16
        qualities.jump_drive_4 = { min_tl = 16, jump = 4 }
        drawbacks.haunted = {}
        parts.shrine = { size = 0, cost = 7 }
        roll.size = { 1 = "S4", 2 = "S4", 3 = "S4", 4 = "S4", 5 = "S4", 6 = "S4" }
        roll.tl.S4 = { 1 = [16], 2 = [16], 3 = [16], 4 = [16], 5 = [16], 6 = [16] }
        """,
    )
    ship = yard.assess("size=S4 tl=16 armour=40 weapon=20D:long_burn jump_drive_4 haunted shrine")
    assert ship.price == 46_656 + 7  # 1,000 x 2 x 3 x 5 x 1.44 x 1.44 x 0.75
    assert (ship.stats["jump"], ship.violations) == (4, ())
    orders = yard.system.roll(yard.pack, Dice(1)).orders
    assert plan(yard.system, yard.pack, {}, orders).design["tl"] == "16"


def test_zeroes_break_nothing():
    rules = "sizes.S1 = { cost = 0, hardpoints = 0 }\ntech_levels.12.qualities = 0"
    yard = Yard("bands", rules)
    assert yard.assess("size=S1 sluggish").stats["asking_price"] == 0
    for seed in range(20):
        orders = yard.system.roll(yard.pack, Dice(seed)).orders
        assert yard.broken_rules(plan(yard.system, yard.pack, {}, orders).design) == set()


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("factors.qualty = 2", "factors.qualty: no such key"),
        ("factors.drawback = 0", "must be above 0"),
        ("damage.9D = 2", "damage.9d: a key here is a number"),
        ("standard.tl = 7", "standard.tl: "),
        ("standard.damage = 30", "standard.damage: "),
        ("armour.light.value = 24", "has that value too"),
        ("armour.30 = { value = 30, factor = 2 }", "armour.30: that name"),
        ("qualities.sluggish.min_tl = 9", "two parts have that name"),
        ("sizes.S1.minimum_crew = 9", "above maximum_crew"),
        ('roll.size.1 = "S3_large"', "roll.size.1: .*row of roll.tl"),
        ('roll.quality.11 = "cargo_hld"', "roll.quality.11: .*cargo_hold"),
        ("roll.tl.S1.1 = []", "roll.tl.S1.1: needs at least one"),
        ("roll.tl.S1.1 = [8]", "roll.tl.S1.1: "),
        ('names.11.free = " "', "names.11.free: The name is empty"),
    ],
)
def test_a_bad_rule_is_refused_with_its_key(rules, message):
    with pytest.raises(BadPack, match=message):
        Yard("bands", rules)
