from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest

from designs import Yard, total
from keelbook.domain.rules.planning import plan
from keelbook.domain.rules.templates import built_in_craft, find_template, misprints, templates
from keelbook.domain.values.documents import parse_toml

YARD = Yard("cepheus")
FILE = Path(__file__).with_name("vessels.toml")
VESSELS = parse_toml(FILE.read_text(encoding="utf-8"), FILE.name)


def exact(figures):
    return {key: Fraction(n) for key, n in figures.items() if isinstance(n, int | Decimal)}


@pytest.mark.parametrize("key", VESSELS)
def test_each_vessel_gives_its_recomputed_figures(key):
    sheet, expected = YARD.assess(YARD.template(key)), exact(VESSELS[key]["recomputed"])
    stats, printed = sheet.stats, find_template(YARD.system, key).printed
    if "fuel_tons" in expected:
        # The Raider's printed endurance is for its printed Jump-1.
        parsecs = Fraction(printed["jump"], stats["jump"] or 1)
        needed = printed["jumps"] * stats["jump_fuel_tons"] * parsecs
        needed += printed["fuel_weeks"] * stats["plant_fuel_tons_per_week"]
        assert needed == expected.pop("fuel_tons")
    assert stats["fuel_tons"] == printed["fuel_tons"]
    assert sheet.price == total(sheet.lines) == expected.pop("price")
    assert {name: stats[name] for name in expected} == expected


@pytest.mark.parametrize("key", [key for key in VESSELS if "explained" in VESSELS[key]])
def test_each_explained_variant_gives_its_cargo_and_price(key):
    explained = VESSELS[key]["explained"]
    orders = YARD.system.read_design(find_template(YARD.system, key).design | explained["changes"])
    design = plan(
        YARD.system,
        YARD.pack,
        {},
        orders,
        find_craft=lambda name: built_in_craft(YARD.system, YARD.pack, name),
    ).design
    sheet = YARD.assess(design)
    assert {"cargo_tons": sheet.stats["cargo_tons"], "price": sheet.price} == exact(explained)


@pytest.mark.parametrize("key", [template.key for template in templates(YARD.system)])
def test_every_published_vessel_is_legal_and_rests_on_no_house_figure(key):
    sheet = YARD.assess(YARD.template(key))
    assert sheet.violations == ()
    assert not [figure for figure in sheet.house_figures if not figure.startswith("custom#")]


@pytest.mark.parametrize("key", ["launch", "ships_boat", "pinnace"])
def test_the_simplest_small_craft_match_print_in_every_figure(key):
    printed = find_template(YARD.system, key).printed
    assert misprints(printed, YARD.assess(YARD.template(key))) == {}


@pytest.mark.parametrize("key", ["merchant_liner", "research_vessel"])
def test_further_vessels_match_their_printed_cargo(key):
    printed = find_template(YARD.system, key).printed
    assert YARD.assess(YARD.template(key)).stats["cargo_tons"] == printed["cargo_tons"]
