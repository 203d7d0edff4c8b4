import random

import pytest
import tomli_w

from designs import Yard, total
from keelbook.domain.packs.pack import added_figures
from keelbook.domain.rules.planning import plan
from keelbook.domain.rules.templates import find_template, misprints
from keelbook.domain.values.documents import parse_toml

TEMPLATES = ["trader", "corsair", "picket_fighter", "line_battleship"]


@pytest.mark.parametrize("key", TEMPLATES)
def test_each_template_is_legal_and_matches_its_printed_ratings(yard, key):
    ship, printed = yard.assess(yard.template(key)), find_template(yard.system, key).printed
    assert (ship.violations, ship.warnings) == ((), ())
    assert set(printed) <= set(ship.stats)
    assert misprints(printed, ship) == {}


def test_the_traders_bill_adds_up(yard):
    ship = yard.assess(yard.template("trader"))
    hull = 8_000_000 + 1_600_000 + 10_000_000 + 1_000_000  # with armour, shaping and bridge
    drives = 10_000_000 + 4_000_000 + 8_000_000 + 100_000
    arms = 4 * 500_000 + 2 * 250_000 + 6 * 200_000 + 20 * 500
    assert ship.price == total(ship.lines) == hull + drives + arms + 10 * 500_000
    assert ship.stats["cargo_tons"] == 200 - (10 + 10 + 20) - 18 - 22 - (5 + 3 + 1) - 40


@pytest.mark.parametrize("key", TEMPLATES)
def test_a_design_file_gives_back_the_same_design(yard, key):
    extra = "refinery=0 fuel=+0.5 grapple=20 battery=laser:1:tl9 pilot_skill=2"
    design = yard.plan(yard.template(key), extra).design
    text = tomli_w.dumps(yard.system.write_design(yard.pack, design))
    orders = yard.system.read_design(parse_toml(text, key))
    assert plan(yard.system, yard.pack, {}, orders).design == design


def test_a_line_is_stated_only_where_the_text_gives_its_figures(yard):
    ship = yard.assess("hull_tons=400 streamlined armour jump=0 hangar=10 grapple=100 lasers=2")
    stated = {line.part for line in ship.lines if line.amount and line.origin == "stated"}
    assert stated == {"configuration", "hangar", "grapple#1"}
    assert {"hulls.400", "weapons.laser.cost"} <= set(ship.house_figures)
    assert "hangar.cost_per_ton" not in ship.house_figures


@pytest.mark.parametrize(
    ("fits", "removals", "at_the_yard"),
    [
        ("jump_drive=B power_plant=B", "", 20_000_000 + 16_000_000),
        ("battery=missile:2", "battery#1", 2 * 750_000 + 2 * 200_000),
        ("battery#1=laser:6", "", 2 * 500_000 + 2 * 200_000),
        ("hangar=10 grapple=100", "", 1_000_000 + 1_000_000),
        ("stateroom=+2", "", 1_000_000),
        ("milspec", "", 4_000_000),
        ("high_passengers=4 pilot_skill=2", "armour", 0),
    ],
)
def test_a_retrofit_costs_two_and_a_half_times_the_new_parts(yard, fits, removals, at_the_yard):
    charge = yard.retrofit(yard.template("trader"), fits, removals)
    assert (total(charge.lines), charge.points) == (at_the_yard * 5 // 2, None)


def test_the_hull_its_shape_and_a_planetoids_walls_are_fixed(yard):
    def fixed(orders):
        catalogue = yard.system.catalogue(yard.pack, yard.design(orders))
        return {part.name for part in catalogue if part.fixed}

    built = {"hull_tons", "tl", "configuration", "planetoid"}
    assert fixed("hull_tons=200") == built
    assert fixed("hull_tons=200 planetoid") == built | {"armour"}


def test_a_civilian_sale_strips_a_warship_and_leaves_a_trader(yard):
    def sold(design):
        return yard.system.strip(yard.pack, design, "civilian")

    trader, warship = yard.template("trader"), yard.template("line_battleship")
    assert sold(trader) == trader
    lost = {key.partition("#")[0] for key in warship.keys() - sold(warship).keys()}
    assert lost == {"spinal_mount", "battery", "screen", "standard_missile", "avionics"}
    assert sold(sold(warship)) == sold(warship)
    assert yard.broken_rules(sold(warship)) == set()


@pytest.mark.parametrize(
    ("barred", "left"),
    [("D", "C"), ("DC", "B"), ("DCB", "zero")],  # A has no rating in 400 tons.
)
def test_a_stripped_drive_falls_to_the_best_that_is_lawful_and_works(barred, left):
    rules = "".join(f'restricted."jump_drive:{letter}" = "military"\n' for letter in barred)
    yard = Yard("hybrid", rules)
    sold = yard.system.strip(yard.pack, yard.design("hull_tons=400 jump=D"), "civilian")
    assert sold == {"hull_tons": "400", "jump_drive": left}


def test_ammunition_is_supplies_and_tanks_are_not(yard):
    parts = yard.system.catalogue(yard.pack, {})
    supplies = {part.name for part in parts if part.nature == "supplies"}
    assert supplies == {"sand_canister", "standard_missile", "nuclear_missile"}


def test_an_older_pack_gets_the_same_classes(yard):
    added = added_figures(yard.system.folder)
    assert added["classes"] == yard.pack.data["classes"]


@pytest.mark.parametrize("orders", ["", "tl=12 fuel=0.5 hangar=0.25 pilot_skill=3 grapple=20"])
def test_each_value_is_assembled_again_from_its_pieces(yard, orders):
    design = yard.design(f"hull_tons=200 {orders}")
    catalogue = yard.system.catalogue(yard.pack, design)
    for key in {*design, *(part.name for part in catalogue)}:
        assert catalogue[key].assembled(catalogue[key].pieces(design.get(key))) == design.get(key)


def test_missiles_need_a_professional_owner(yard):
    design = yard.design("hull_tons=200 battery=missile:2")
    assert yard.system.strip(yard.pack, design, "professional") == design
    assert yard.system.strip(yard.pack, design, "civilian") == {"hull_tons": "200"}


@pytest.mark.parametrize("seed", range(40))
def test_any_piece_of_a_design_in_any_hull_and_order_is_assessed(yard, seed):
    dice = random.Random(seed)
    whole = yard.plan(yard.template("line_battleship"), "planetoid airframe grapple=9000").design
    pieces = dict(dice.sample(sorted(whole.items()), dice.randrange(len(whole))))
    design = pieces | {"hull_tons": str(dice.randint(1, 9 * 10 ** dice.randint(0, 5)))}
    ship = yard.assess(design)
    assert total(ship.lines) == ship.price
    assert yard.assess(dict(reversed(design.items()))) == ship
