"""Whole ships: the templates, the dice, refits and sales."""

from functools import cache

import pytest
import tomli_w

from designs import Yard, total
from keelbook.domain.rules.planning import plan
from keelbook.domain.rules.templates import find_template, misprints, templates
from keelbook.domain.values.dice import Dice
from keelbook.domain.values.documents import parse_toml

yard = Yard("modular")


def built(orders):
    return plan(yard.system, yard.pack, {}, orders).design


@cache
def rolled():
    return [built(yard.system.roll(yard.pack, Dice(seed)).orders) for seed in range(1000)]


@pytest.mark.parametrize(
    ("key", "modules", "slots", "draw", "generation", "state", "price", "printed_price"),
    [
        ("type_a", 18, 20, 8, 10, "normal", 28_450_000, 37_000_000),
        ("type_s", 8, 10, 7, 4, "strained", 10_800_000, 15_000_000),
        ("type_p", 11, 14, 11, 10, "strained", 17_100_000, 30_000_000),
        ("type_y", 13, 15, 14, 4, "overloaded", 16_150_000, 25_000_000),
        ("type_m", 18, 29, 28, 20, "overloaded", 67_000_000, 120_000_000),
    ],
)
def test_the_tables_win_over_a_templates_printed_totals(
    key, modules, slots, draw, generation, state, price, printed_price
):
    ship = yard.assess(yard.template(key))
    assert (ship.stats["modules"], ship.budgets["slots"].used) == (modules, slots)
    assert (ship.budgets["power"].used, ship.budgets["power"].limit) == (draw, generation)
    assert (ship.stats["power_state"], ship.price, total(ship.lines)) == (state, price, price)
    differences = misprints(find_template(yard.system, key).printed, ship)
    assert differences["price"] == (printed_price, price)
    assert differences["power_used"] == (draw + generation, draw)


def test_only_the_yacht_is_illegal_as_printed():
    broken = {t.key: yard.broken_rules(yard.template(t.key)) for t in templates(yard.system)}
    assert {key: rules for key, rules in broken.items() if rules} == {
        "type_y_yacht": {"slots_exceeded"}
    }


def test_the_scout_rests_on_no_house_figure_but_the_traders_airlocks_do():
    assert yard.assess(yard.template("scout")).house_figures == ()
    assert "modules.airlock.slots" in yard.assess(yard.template("free_trader")).house_figures


def test_a_design_survives_its_file_and_any_order_of_fitting():
    odd = yard.design("frame=II triple_turret=beam,pulse fixed_mount bulk custom=Still:0.5:900")
    for design in [odd, *rolled()[:10], *(yard.template(t.key) for t in templates(yard.system))]:
        text = tomli_w.dumps(yard.system.write_design(yard.pack, design))
        assert built(yard.system.read_design(parse_toml(text, "file"))) == design
        assert yard.assess(dict(reversed(design.items()))) == yard.assess(design)


def test_a_thousand_seeds_give_a_thousand_legal_powered_and_berthed_ships():
    for design in rolled():
        ship = yard.assess(design)
        assert (ship.violations, ship.warnings) == ((), ()), design
        assert min(ship.stats["thrust"], ship.stats["jumps"]) >= 1, design
    assert {design["frame"] for design in rolled()} == {"III", "IV", "V", "VI"}
    assert len({design["problem"] for design in rolled()}) == 36


def test_a_role_gets_modules_that_suit_it():
    needs = {
        "explorer": "science_lab",
        "yacht": "luxury_suite",
        "trader": "cargo_hold",
        "patrol": "double_turret#1",
        "mercenary": "double_turret#1",
        "courier": "mail_vault",
    }
    assert {design["role"] for design in rolled()} == set(needs)
    for design in rolled():
        assert needs[design["role"]] in design, design
        assert ("smugglers_cache" in design) == (design["quirk"] == "3"), design


def test_the_dice_are_read_on_the_quick_tables():
    for seed in range(30):
        dice = Dice(seed)
        design = built(yard.system.roll(yard.pack, dice).orders)
        frame, role, quirk, problem = (roll.result for roll in dice.rolls[:4])
        assert design["frame"] == ["III", "IV", "V", "V", "VI", "III"][frame - 1]
        roles = ["explorer", "yacht", "trader", "patrol", "mercenary", "courier"]
        assert design["role"] == roles[role - 1]
        assert (design["quirk"], design["problem"]) == (str(quirk), str(problem))


def test_quirks_and_problems_are_free_remarks_and_the_three_lost_ones_are_house():
    ship = yard.assess("frame=V quirk=5 problem=44")
    assert "Quirk 5: The money behind her came from organised crime." in ship.remarks
    assert "Problem 44: Two hundred hours are missing from the log." in ship.remarks
    assert ship.price == 20_000_000
    problems = yard.pack["problems"]
    house = [roll for roll in problems if yard.assess(f"frame=V problem={roll}").house_figures]
    assert house == ["23", "34", "55"]


@pytest.mark.parametrize(
    ("fits", "removals", "yard_price", "days"),
    [
        ("cargo_hold=+2", "", 100_000, 14),
        ("", "cargo_hold=3", 0, 21),
        ("jump_drive_2", "jump_drive_1", 6_000_000, 14),
        ("double_turret#1=beam_laser", "", 2 * 200_000, 7),
        ("problem=11", "", 0, 0),
    ],
)
def test_a_refit_buys_the_new_module_and_takes_a_week_a_module(fits, removals, yard_price, days):
    ship = "frame=V cargo_hold=4 jump_drive_1 double_turret=pulse_laser"
    charge = yard.retrofit(ship, fits, removals)
    assert (total(charge.lines), charge.days, charge.points) == (yard_price * 5 // 2, days, None)


def test_a_custom_design_is_slower_to_refit_but_its_new_modules_cost_the_same():
    charge = yard.retrofit("frame=V custom_design", "cargo_hold=3")
    assert (total(charge.lines), charge.days) == (375_000, 32)  # 21 days x 1.5, rounded up


def test_the_five_funding_models_have_the_same_house_terms():
    funding = yard.pack["funding"]
    models = {name: funding[name] for name in funding if isinstance(funding.read(name), dict)}
    assert set(models) == {"mortgage", "lease", "subsidised", "cooperative", "salvage"}
    for terms in models.values():
        assert set(terms) == set(models["mortgage"])
        assert terms.origin() == "house"


@pytest.mark.parametrize("frame", ["I", "II", "III", "IV", "V", "VI", "VII", "VIII"])
def test_a_roll_on_any_chosen_frame_is_legal(frame):
    for seed in range(12):
        design = built(yard.system.roll_of_size(yard.pack, Dice(seed), frame).orders)
        assert (design["frame"], yard.broken_rules(design)) == (frame, set())
