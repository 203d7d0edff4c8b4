"""The chapter's rules and worked example, by number."""

from fractions import Fraction

import pytest
import tomli_w

from designs import Yard, total
from keelbook.domain.errors import BadValue
from keelbook.domain.rules.planning import plan
from keelbook.domain.rules.templates import find_template, misprints, templates
from keelbook.domain.values.documents import parse_toml

yard = Yard("bands")
BASE = 22_500_000
SPARROW = "size=S3 tl=12 weapon=8D:smart cargo_hold atmospheric sluggish"


def test_sparrows_due_costs_what_the_example_multiplies_out_to():
    assert yard.template("Sparrow's Due") == yard.design(SPARROW)
    ship = yard.assess(SPARROW)
    assert ship.price == BASE * Fraction("1.44") ** 3 * Fraction("0.75") == 50_388_480
    assert ship.stats["asking_price"] == 50_000_000
    assert ship.violations == ()
    assert misprints(find_template(yard.system, "sparrows_due").printed, ship) == {}


def test_sparrows_due_rests_on_no_house_figure():
    ship = yard.assess(SPARROW)
    assert ship.house_figures == ()
    assert {line.origin for line in ship.lines} == {"stated"}
    assert ship.remarks == ("The time to build, 180 days, is a house figure.",)


def test_the_text_states_a_standard_gun_but_no_standard_tech_level():
    assert [yard.pack.origin(f"standard.{key}") for key in ("damage", "tl")] == ["stated", "house"]


def test_the_trail_lists_each_factor_in_a_fixed_order_with_the_credits_it_added():
    ship = yard.assess("sluggish atmospheric cargo_hold weapon=8D:smart size=S3")
    assert [(line.part, line.amount) for line in ship.lines] == [
        ("size", 22_500_000),
        ("size", 0),  # TL 12
        ("size", 0),  # standard armour
        ("weapon#1", 0),
        ("weapon#1", 22_500_000 * 44 // 100),
        ("cargo_hold", 32_400_000 * 44 // 100),
        ("atmospheric", 46_656_000 * 44 // 100),
        ("sluggish", -67_184_640 // 4),
    ]


def test_a_small_starship_has_the_examples_figures():
    ship = yard.assess("size=S3")
    names = ("tl", "armour", "jump", "minimum_crew", "maximum_crew", "hardpoints")
    assert [ship.stats[name] for name in names] == [12, 24, 1, 2, 4, 1]
    assert ship.price == BASE


@pytest.mark.parametrize(
    ("orders", "figure"),
    [
        ("size=S1", "sizes.S1.cost"),
        ("size=S3_large", "sizes.S3_large.jump"),
        ("size=S3 tl=13", "tech_levels.13.factor"),
        ("size=S3 armour=light", "armour.light.factor"),
        ("size=S3 weapon=6D", "damage.6"),
        ("size=S3 weapon=8D:ap", "traits.ap.min_tl"),
        ("size=S3 tl=11 cargo_hold", "qualities.cargo_hold.min_tl"),
    ],
)
def test_a_craft_that_rests_on_a_lost_table_says_so(orders, figure):
    assert figure in yard.assess(orders).house_figures


def test_a_house_factor_marks_its_own_line_and_those_that_multiply_it():
    lines = yard.assess("size=S3 armour=reinforced cargo_hold").lines
    assert [line.part for line in lines if line.origin == "house"] == ["armour", "cargo_hold"]


@pytest.mark.parametrize(("tl", "price"), [(9, 16_875_000), (12, BASE), (15, 32_400_000)])
def test_newer_hulls_cost_more(tl, price):
    assert yard.assess(f"size=S3 tl={tl}").price == price


@pytest.mark.parametrize(
    ("steps", "value", "factor"),
    [("-2", 16, "0.5625"), ("-1", 20, "0.75"), ("+1", 28, "1.44"), ("+2", 32, "2.0736")],
)
def test_each_armour_step_multiplies_or_discounts(steps, value, factor):
    ship = yard.assess(f"size=S3 armour={steps}")
    assert (ship.stats["armour"], ship.price) == (value, BASE * Fraction(factor))


def test_the_first_weapon_is_free_and_further_mounts_multiply():
    assert yard.assess("size=S3 weapon").price == BASE
    assert yard.assess("size=S3_medium weapon=3x8D").price == 90_000_000 * 12 * 12 // 100


def test_each_trait_and_heavy_dice_multiply():
    ship = yard.assess("size=S3 weapon=10D:blast:smart:ap:destructive:auto:scope")
    assert ship.exact_price == BASE * Fraction("1.2") * Fraction("1.44") ** 6
    assert total(ship.lines) == ship.price


def test_each_weapon_needs_a_hardpoint():
    (violation,) = yard.assess("size=S3 weapon=3x8D").violations
    assert (violation.rule, violation.excess) == ("hardpoints_exceeded", 2)


@pytest.mark.parametrize(("tl", "cap"), [(9, 2), (10, 2), (11, 2), (12, 3), (13, 4), (15, 4)])
def test_tech_level_caps_qualities_but_not_drawbacks(tl, cap):
    qualities = ["cargo_hold", "atmospheric", "rugged", "fast", "workshop"]
    ship = f"size=S3 tl={tl} sluggish cramped {' '.join(qualities[:cap])}"
    assert yard.broken_rules(ship) == set()
    over = yard.assess(f"{ship} {qualities[cap]}")
    assert [violation.rule for violation in over.violations] == ["qualities_exceeded"]
    assert (over.budgets["slots"].used, over.budgets["slots"].limit) == (cap + 1, cap)


def test_tech_level_gates_qualities_and_traits():
    violations = yard.assess("size=S3 tl=10 jump_drive_2 weapon=8D:destructive:smart").violations
    assert [(v.rule, v.subject, v.excess) for v in violations] == [
        ("quality_above_tl", "jump_drive_2", 2),
        ("trait_above_tl", "weapon#1:destructive", 2),
    ]


def test_only_a_starship_jumps_and_longer_legs_are_qualities():
    assert yard.assess("size=S3 jump_drive_2").stats["jump"] == 2
    both = yard.assess("size=S3 tl=13 jump_drive_2 jump_drive_3")
    assert (both.stats["jump"], both.budgets["slots"].used, len(both.warnings)) == (3, 2, 1)
    assert yard.assess("size=S2 jump_drive_2").stats["jump"] == 0
    assert yard.broken_rules("size=S2 jump_drive_2") == {"starship_required"}


@pytest.mark.parametrize(
    ("orders", "asking"),
    [("size=S3", 23_000_000), ("size=S1 sluggish cramped", 56_000), ("size=S2", 1_500_000)],
)
def test_the_asking_price_has_two_significant_figures(orders, asking):
    assert yard.assess(orders).stats["asking_price"] == asking


def test_a_one_off_part_is_added_after_the_factors():
    assert yard.assess(f"{SPARROW} custom=Shrine:0:1520").price == 50_390_000


def test_the_fleet_is_legal_and_survives_its_files():
    for template in templates(yard.system):
        design = yard.template(template.key)
        assert yard.broken_rules(design) == set(), template.key
        text = tomli_w.dumps(yard.system.write_design(yard.pack, design))
        orders = yard.system.read_design(parse_toml(text, "file"))
        assert plan(yard.system, yard.pack, {}, orders).design == design


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        (["Size=s3", "TL=12"], "size=S3"),
        (["size=starship", "tech level=TL13"], "size=S3 tl=13"),
        (["size=3", "armor=28"], "size=S3 armour=reinforced"),
        (["size=S3", "armour", "armour"], "size=S3 armour=heavy"),
        (["size=S3", "weapon=8d6, Smart"], "size=S3 weapon=8D:smart"),
        (["size=S3", "weapon=8D smart blast"], "size=S3 weapon=8D:blast:smart"),
        (["size=S3", "weapon=armor piercing"], "size=S3 weapon=8D:ap"),
        (["size=S3", "weapon", "Cargo Hold"], "size=S3 weapon=8D cargo_hold"),
    ],
)
def test_parts_are_read_as_people_type_them(typed, clean):
    assert plan(yard.system, yard.pack, {}, typed).design == yard.design(clean)


@pytest.mark.parametrize(
    ("orders", "message"),
    [
        ("size=S9", "not a known size"),
        ("size=S3 tl=16", "from 9 to 15"),
        ("size=S3 armour=25", r"standard \(24\)"),
        ("size=S3 armour=+3", "cannot go that many steps"),
        ("size=S3 weapon=2", "dice or a count"),
        ("size=S3 weapon=40D", "No weapon does 40D"),
        ("size=S3 weapon=8D:smrt", "Did you mean smart"),
        ("size=S3 weapon=2000x12D:ap:auto", "the limit"),
    ],
)
def test_an_impossible_value_is_refused_with_the_way_out(orders, message):
    with pytest.raises(BadValue, match=message):
        yard.assess(orders)
