"""Retrofits and sales, where a part has no price of its own."""

from fractions import Fraction

import pytest

from designs import Yard, total

yard = Yard("bands")
SPARROW = yard.template("sparrows_due")
PRICE = 50_388_480
FACTOR = Fraction("1.44")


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
        "weapon#2": "8D:smart",
        "weapon#3": "8D",
        "weapon#4": "8D",
        "hangar": "yes",
        "jump_drive_2": "yes",
    }
    assert yard.system.strip(yard.pack, stripped, "civilian") == stripped
