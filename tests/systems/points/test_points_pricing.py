"""Points, credits and retrofits. A point at Scale 4 is Cr2,250."""

import pytest

from designs import Yard, total
from keelbook.domain.assessment import Standing
from keelbook.domain.errors import BadValue
from keelbook.domain.rules.templates import find_template, misprints

yard = Yard("points")
KHAROS = "scale=4 builder=kharos"


def points(orders):
    return yard.assess(orders).points


@pytest.mark.parametrize("scale", [1, 8, 12])
def test_scales_outside_2_to_7_are_refused_with_the_reason(scale):
    with pytest.raises(BadValue, match=r"from 2 to 7.*escape pods.*stations"):
        yard.design(f"scale={scale}")


def test_a_bare_scale_4_hull_has_the_published_baseline_for_nothing():
    bare = yard.assess("scale=4")
    baseline = {"speed": 1, "handling": -3, "armour": 0, "hardpoints": 0, "module_slots": 0}
    baseline |= {"cargo": 0, "hull_points": 16, "system_points": 11, "power_capacity": 7}
    baseline |= {"heat_threshold": 9, "heat_dissipation": 2}
    assert {name: bare.stats[name] for name in baseline} == baseline
    assert (bare.price, bare.budgets["points"].limit, bare.violations) == (0, 190, ())


@pytest.mark.parametrize(
    ("stat", "cost"),
    [("speed", 3), ("hull_points", 1), ("cargo", 1), ("system_points", 3), ("heat_threshold", 3)],
)
def test_kharos_charges_its_published_prices(stat, cost):
    ship = yard.assess(f"{KHAROS} {stat}")
    assert (ship.points, ship.price, ship.violations) == (cost, cost * 2_250, ())


def test_speed_costs_crown_meridian_four():
    assert points("scale=4 builder=Crown-Meridian speed=3") == 2 * 4


def test_a_value_sets_the_stat_and_a_plus_adds_to_it():
    stats = yard.assess("scale=4 speed=3 speed=+1 handling=-1 handling=+2 deflection=2/1").stats
    names = ("speed", "handling", "deflection_fore", "deflection_aft")
    assert [stats[name] for name in names] == [4, 1, 2, 1]


def test_hull_points_are_bought_in_whole_blocks():
    # Scale 7 has 70 Hull Points and blocks of 5, at 2 points each.
    assert yard.assess("scale=7 hull_points").stats["hull_points"] == 75
    assert [points(f"scale=7 hull_points={value}") for value in (71, 75, 76)] == [2, 2, 4]


@pytest.mark.parametrize(
    ("tier", "expected"),
    [("civilian", 12 + 12 + 5), ("professional", 11 + 11 + 5), ("military", 20)],
)
def test_a_discount_is_rounded_up_once_for_each_stat(tier, expected):
    # 12 x 85% = 10.2 and 5 x 85% = 4.25; 12 x 65% = 7.8 and 5 x 65% = 3.25, so 8 + 8 + 4.
    assert points(f"scale=4 tier={tier} armour=2 hardpoints=3 deflection_aft=1") == expected


def test_the_discount_applies_to_nothing_else():
    rest = "speed handling hull_points system_points power_capacity heat_threshold cargo berths"
    rest += " module_slots heat_dissipation"
    assert points(f"scale=4 tier=military {rest}") == points(f"scale=4 {rest}") == 27


@pytest.mark.parametrize(("tier", "price"), [("corporate", 10_800), ("military", 20_250)])
def test_the_tier_multiplies_the_price(tier, price):
    assert yard.assess(f"{KHAROS} tier={tier} speed=2").price == price  # 6,750 x 1.6 or x 3


def test_the_bill_runs_points_tier_market_condition_then_flat_fittings():
    dear = Yard("points", "builders.kharos.market = 1.1")
    orders = f"{KHAROS} tier=professional speed=3 condition=worn fittings=Cr5,000 fitting=galley:8k"
    ship = dear.assess(orders)
    assert [(line.part, line.amount) for line in ship.lines] == [
        ("speed", 13_500),
        ("tier", 8_100),  # to 21,600
        ("builder", 2_160),  # to 23,760
        ("condition", -11_880),
        ("fittings", 5_000),
        ("fitting#1", 8_000),
    ]
    assert ship.lines[0].arithmetic == "2 steps x 3 points x Cr2,250"
    assert (ship.points, ship.price, ship.stats["bare_hull_price"]) == (6, 24_880, 11_880)


def test_fittings_are_added_to_and_taken_from_as_money():
    design = yard.design("scale=4 fittings=MCr1.5 fittings=+500 fittings=Paint:2,000")
    assert yard.assess(design).price == 1_502_500
    assert yard.plan(design, "", "fittings=1.5M fitting=paint").design == {
        "scale": "4",
        "fittings": "500",
    }


def test_acquisition_and_certification_change_nothing_in_the_build():
    plain = yard.assess("scale=4 armour=3")
    papered = yard.assess("scale=4 armour=3 acquisition=military pattern_certification crew=4")
    assert (papered.lines, papered.violations) == (plain.lines, plain.violations)
    assert papered.stats["heat_dissipation"] == 2
    assert (papered.stats["acquisition"], papered.stats["crew"]) == ("military", 4)


def test_published_figures_alone_rest_on_no_house_figure_but_the_build_time():
    ship = yard.assess(f"{KHAROS} speed=3 heat_threshold=9 heat_dissipation=3 fittings=100")
    assert {line.origin for line in ship.lines} == {"stated"}
    assert set(ship.house_figures) <= {"yard.build_days"}


def test_a_house_figure_marks_its_own_line_and_no_other():
    ship = yard.assess(f"{KHAROS} speed=3 armour=1 heat_dissipation=3")
    assert [line.origin for line in ship.lines] == ["stated", "house", "stated"]
    assert "costs.armour" in ship.house_figures


def test_the_worked_kharos_freighter_is_legal_at_108_points():
    ship = yard.assess(yard.template("kharos_freighter"))
    assert (ship.points, ship.budgets["points"].limit, ship.violations) == (108, 190, ())
    assert [ship.stats[name] for name in ("armour", "hardpoints", "heat_dissipation")] == [2, 4, 2]
    assert ship.price == 108 * 2_250 - 4_000  # less the house saving for Basic Automation


def test_the_model_20_at_68_points_is_cr153_000():
    ship = yard.assess(yard.template("model_20"))
    assert (ship.points, ship.price) == (68, 153_000)
    assert misprints(find_template(yard.system, "Model 20").printed, ship) == {}


def test_the_catalogue_range_is_shown_as_a_guide():
    ship = yard.assess(yard.template("model_20"))
    guide = ship.stats["catalogue_price_low"], ship.stats["catalogue_price_high"]
    assert guide == (255_000, 340_000)  # 153,000 / 60% and / 45%
    assert "43.7% of the catalogue price of Cr350,000, outside" in ship.remarks[0]
    assert ship.violations == ()


def test_spending_past_the_budget_is_a_violation():
    assert yard.broken_rules(f"{KHAROS} cargo=190") == set()
    [violation] = yard.assess(f"{KHAROS} cargo=193").violations
    assert (violation.rule, violation.excess) == ("points_budget", 3)


def test_a_retrofit_is_twice_the_points_and_two_and_a_half_times_the_credits():
    charge = yard.retrofit(KHAROS, "speed=+1")
    assert (charge.points, charge.yard_credits, total(charge.lines)) == (6, 6_750, 16_875)
    assert {line.origin for line in charge.lines} == {"stated"}


def test_95_unspent_points_buy_47_and_not_48():
    design = yard.design(f"{KHAROS} cargo=95")
    assert yard.assess(design).stats["retrofit_points_left"] == 47

    def excesses(more):
        fits = f"hull_points=+{more}"
        standing = Standing(points_spent=95 + yard.retrofit(design, fits).points)
        ship = yard.assess(yard.plan(design, fits).design, standing)
        assert ship.price == (95 + more) * 2_250
        return [(violation.rule, violation.excess) for violation in ship.violations]

    assert excesses(47) == []
    assert excesses(48) == [("points_budget", 1)]


def test_splitting_a_retrofit_never_changes_the_total():
    hull = "scale=4 tier=military"
    steps = [yard.retrofit(f"{hull} deflection_fore={n}", "deflection_fore") for n in range(4)]
    whole = yard.retrofit(hull, "deflection_fore=4")
    assert sum(step.points for step in steps) == whole.points == 2 * 13  # 20 x 65%
    assert (
        sum(total(step.lines) for step in steps) == total(whole.lines) == 219_375
    )  # x 6,750 x 2.5


def test_condition_does_not_mark_down_a_retrofit():
    assert total(yard.retrofit(f"{KHAROS} condition=salvage", "speed").lines) == 16_875


def test_a_cheaper_ai_core_does_not_pay_for_the_rest_of_a_retrofit():
    charge = yard.retrofit(f"{KHAROS} cargo=10", "speed ai_core=basic")
    assert (charge.points, total(charge.lines)) == (6, 16_875)


def test_a_better_ai_core_costs_the_difference():
    assert yard.retrofit("scale=4 ai_core=professional", "ai_core=advanced").points == 2 * (18 - 8)


def test_raising_the_system_above_standard_buys_it_again():
    charge = yard.retrofit("scale=4 above_standard=reactor", "above_standard_tier=military")
    assert (charge.points, total(charge.lines)) == (16, 45_000)  # 8 x 2,250 x 2.5


def test_scale_tier_and_builder_are_fixed_in_service():
    parts = yard.system.catalogue(yard.pack, {})
    assert {part.name for part in parts if part.fixed} == {"scale", "tier", "builder"}
    assert {part.name for part in parts if part.required} == {"scale"}
