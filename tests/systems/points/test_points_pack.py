"""The house figures fit what the text says of the lost tables, and a table can replace them."""

from decimal import Decimal
from itertools import pairwise

import pytest

from designs import Yard, total
from keelbook.domain.errors import BadPack
from keelbook.domain.packs.table import Matcher, leaves

yard = Yard("points")
figures = yard.pack.data


def test_budgets_climb_slowly_and_baselines_steeply():
    scales = figures["scales"]
    assert 100 <= scales["3"]["points"] <= 110
    assert scales["7"]["points"] < 2 * 190
    assert scales["7"]["hull_points"] >= 4 * 16
    for smaller, larger in pairwise(scales.values()):
        assert all(smaller[name] <= larger[name] for name in smaller)


def test_each_tiers_caps_are_above_those_of_the_tier_below():
    for lower, higher in pairwise(figures["caps"].values()):
        for scale, caps in lower.items():
            assert all(caps[name] < higher[scale][name] for name in caps)


@pytest.mark.parametrize("builder", [name for name in figures["builders"] if name != "independent"])
def test_every_named_builder_is_cheap_at_something_and_dear_at_something(builder):
    own = figures["builders"][builder]
    gaps = [own[name] - cost for name, cost in figures["costs"].items() if name in own]
    assert min(gaps) < 0 < max(gaps)


def test_every_rate_stays_whole_through_the_tier_and_retrofit_multipliers():
    for scale in figures["scales"].values():
        for factor in ("1", "1.6", "3", "2.5", "4", "7.5"):
            assert scale["credits_per_point"] * Decimal(factor) % 1 == 0


def test_every_claim_of_origin_names_a_figure():
    paths = [path for path, _ in leaves(figures)]
    for pattern in yard.pack.meta["stated"] + yard.pack.meta["derived"]:
        assert any(map(Matcher([pattern]).match, paths)), pattern


def test_a_table_can_add_a_builder_a_module_and_a_part():
    table = Yard(
        "points",
        """
        builders.tessaract = { market = 1.2, speed = 2, deflection = 1 }
        modules.brig = { slots = 0.5, cost = 700 }
        parts.figurehead = { size = 1, cost = 50 }
        """,
    )
    ship = table.assess("scale=4 builder=tessaract speed deflection slots=2 brig=2 figurehead")
    assert (ship.points, ship.budgets["slots"].used, ship.violations) == (2 + 2 + 8, 2, ())
    assert ship.price == 32_400 + 1_400 + 50  # 12 x 2,250 x 1.2, then the flat sums


def test_a_table_can_cap_speed_and_the_salvaged_engine_lifts_it():
    table = Yard("points", "caps.civilian.4.speed = 3\ncaps.professional.4.speed = 5")
    assert table.broken_rules("scale=4 speed=5") == {"tier_cap"}
    assert table.broken_rules("scale=4 speed=5 above_standard=engine") == set()


def test_figures_copied_from_the_book_are_no_longer_marked_house():
    table = Yard("points", 'pack.stated = ["costs"]\ncosts.armour = 7')
    [line] = table.assess("scale=4 armour=1").lines
    assert (line.amount, line.origin) == (7 * 2_250, "stated")


def test_a_pack_of_zeroes_still_builds_refits_and_strips():
    positive = Matcher(yard.pack.meta["positive"])
    zeroes = [
        f"{path} = 0"
        for path, value in leaves(figures)
        if type(value) in (int, Decimal) and not positive.match(path)
    ]
    table = Yard("points", "\n".join(zeroes))
    design = table.template("shoiyan_picket")
    assert table.assess(design).price == total(table.retrofit(design, "speed").lines) == 0
    assert "armour" not in table.system.strip(table.pack, design, "civilian")


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("caps.civilian.4.armuor = 3", "no such cap. Did you mean armour"),
        ("caps.civilian.4.hull_points = 3", "no such cap"),
        ("builders.kharos.sped = 2", "Did you mean speed"),
        ("builders.karos.speed = 2", "Did you mean kharos"),
        ("scales.4.cargo_block = 0", "must be above 0"),
        ('tiers.civilian.sensors = "keen"', "needs one of standard"),
        ('tiers.civilian.ai_core = "military"', "bars that grade"),
        ('ownership.tiers = ["anyone"]', "has just civilian"),
        ('restricted.tier = "military"', "a sale cannot change that"),
        ("modules.custom = { slots = 1, cost = 1 }", "taken"),
        ("modules.speed = { slots = 1, cost = 1 }", "two parts"),
        ("catalogue_guide.lowest_percent = 70", "cannot be above"),
    ],
)
def test_house_rules_that_cannot_work_are_refused(rules, message):
    with pytest.raises(BadPack, match=message):
        Yard("points", rules)
