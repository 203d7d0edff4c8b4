"""Retrofits and sales, where a part has no price of its own."""

from fractions import Fraction

import pytest

from designs import Yard, taken_out, total
from keelbook.domain.errors import BadValue, NotFound
from keelbook.domain.parts import Order

yard = Yard("bands")
SPARROW = yard.template("sparrows_due")
PRICE = 50_388_480
FACTOR = Fraction("1.44")
CATALOGUE = yard.system.catalogue(yard.pack, {})
ARMOUR = CATALOGUE["armour"]


def assert_yard_cost(charge, amount):
    assert charge.yard_credits == round(amount)
    assert total(charge.lines) == round(amount * Fraction(5, 2))


def test_a_retrofit_costs_a_multiple_of_the_rise_in_price():
    assert_yard_cost(yard.retrofit(SPARROW, "jump_drive_2"), PRICE * (FACTOR - 1))


def test_taking_a_part_out_refunds_nothing():
    assert_yard_cost(yard.retrofit(SPARROW, removals="cargo_hold weapon"), 0)


def test_a_swap_is_never_free():
    rise = PRICE - PRICE / FACTOR
    assert_yard_cost(yard.retrofit(SPARROW, "stealth", "cargo_hold"), rise)
    assert_yard_cost(yard.retrofit(SPARROW, "weapon#1=8D:ap"), rise)
    assert_yard_cost(yard.retrofit(SPARROW, "cramped", "sluggish"), Fraction(PRICE, 3))


def test_curing_a_drawback_costs_the_rise_that_it_causes():
    assert_yard_cost(yard.retrofit(SPARROW, removals="sluggish"), Fraction(PRICE, 3))


def test_parts_come_out_before_a_cure_is_priced():
    charge = yard.retrofit(SPARROW, removals="sluggish cargo_hold")
    assert_yard_cost(charge, PRICE / FACTOR / 3)


@pytest.mark.parametrize("loss", ["cramped", "armour=light"])
def test_a_new_drawback_or_thinner_armour_pays_for_nothing_else(loss):
    assert_yard_cost(yard.retrofit(SPARROW, loss), 0)
    assert_yard_cost(yard.retrofit(SPARROW, f"{loss} fast"), PRICE * 3 // 4 * (FACTOR - 1))


@pytest.mark.parametrize(
    ("before", "after", "rise"),
    [
        ("light", "standard", 22_500_000 - 16_875_000),
        ("light", "reinforced", 32_400_000 - 16_875_000),
        ("reinforced", "heavy", 46_656_000 - 32_400_000),
        ("heavy", "reinforced", 0),
    ],
)
def test_armour_is_bought_by_the_steps_climbed(before, after, rise):
    assert_yard_cost(yard.retrofit(f"size=S3 armour={before}", f"armour={after}"), rise)


def test_size_and_tech_level_are_fixed_and_a_drawback_cannot_be_stored():
    catalogue = yard.system.catalogue(yard.pack, SPARROW)
    assert {part.name for part in catalogue if part.fixed} == {"size", "tl"}
    assert (catalogue["sluggish"].storable, catalogue["cargo_hold"].storable) == (False, True)


def test_a_sale_to_a_civilian_strips_a_warship_and_leaves_a_trader_alone():
    assert yard.system.strip(yard.pack, SPARROW, "civilian") == SPARROW
    stripped = yard.system.strip(yard.pack, yard.template("line_warship"), "civilian")
    assert stripped == {
        "size": "S3_large",
        "tl": "14",
        "armour": "reinforced",
        "weapon#3": "8D",
        "weapon#4": "8D",
        "hangar": "yes",
        "jump_drive_2": "yes",
    }
    assert yard.system.strip(yard.pack, stripped, "civilian") == stripped


def test_a_barred_gun_goes_whole_so_that_no_gun_is_both_aboard_and_stored():
    ship = yard.template("line_warship")
    changes = CATALOGUE.difference(ship, yard.system.strip(yard.pack, ship, "civilian"))
    assert [(c.after, taken_out(CATALOGUE[c.part], c)) for c in changes if "#" in c.part] == [
        (None, "12D:destructive"),
        (None, "8D:blast:smart"),
    ]


def test_barred_armour_loses_only_the_steps_that_it_must():
    at = Yard("bands", 'restricted."armour:reinforced" = "professional"')
    ship = at.design("size=S3 armour=heavy")
    for tier, armour, stored in (("professional", 28, "+1"), ("civilian", 24, "+2")):
        left = at.system.strip(at.pack, ship, tier)
        assert at.assess(left).stats["armour"] == armour
        assert taken_out(ARMOUR, *CATALOGUE.difference(ship, left)) == stored
        assert at.plan(left, f"armour={stored}").design == ship


@pytest.mark.parametrize(
    ("value", "plates"), [("minimal", 0), ("light", 1), (None, 2), ("reinforced", 3), ("heavy", 4)]
)
def test_armour_is_counted_plating(value, plates):
    pieces = ARMOUR.pieces(value)
    assert (sum(pieces.values()), ARMOUR.assembled(pieces)) == (plates, value)


@pytest.mark.parametrize(
    ("before", "named", "after"),
    [
        ("light", None, "minimal"),
        ("standard", None, "minimal"),
        ("heavy", "32", "minimal"),
        ("heavy", "-1", "reinforced"),
        ("standard", "+1", "light"),
    ],
)
def test_destroyed_armour_is_always_thinner(before, named, after):
    (change,) = ARMOUR.destroy(yard.design(f"size=S3 armour={before}"), Order("armour", named))
    assert change.now == after


def test_plating_that_is_not_there_cannot_be_destroyed():
    with pytest.raises(NotFound, match="no plating"):
        ARMOUR.destroy({"armour": "minimal"}, Order("armour"))
    with pytest.raises(BadValue, match="that many steps"):
        ARMOUR.destroy({"armour": "light"}, Order("armour", "-2"))


def test_drawbacks_and_qualities_that_are_no_equipment_are_paper():
    at = Yard("bands", "drawbacks.haunted = {}")
    catalogue = at.system.catalogue(at.pack, {})
    for name in ("sluggish", "haunted", "fast", "rugged"):
        assert (catalogue[name].nature, catalogue[name].storable) == ("paper", False)
    assert {catalogue[name].nature for name in ("cargo_hold", "ecm", "armour")} == {"fitted"}
