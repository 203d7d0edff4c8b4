"""Every design of a small space is tried, and the shipwright must match the cheapest.

A design counts if its sheet has no violation, and none of the warnings of a ship that cannot work.
"""

from functools import cache
from itertools import product

import pytest

from designs import Yard, total
from keelbook.domain.assessment import Standing
from keelbook.domain.pricing import price_retrofit
from keelbook.domain.solver.solver import NoSolution
from keelbook.ledger import Book

pytestmark = pytest.mark.slow

NEW = {
    "cepheus": (
        "",
        "hull_tons>=100 hull_tons<=200",
        {
            "hull_tons": (100, 200),
            "configuration": ("distributed",),
            "jump_drive": (None, "A", "B"),
            "manoeuvre_drive": (None, "A", "B"),
            "power_plant": ("A", "B"),
            "fuel_tons": (4, 22, 24, 44),
            "computer": (1,),
            "bis": (None, "yes"),
            "jump_control": (None, 1, 2),
            "stateroom": (1, 2),
        },
        {"jump": (0, 1, 2), "thrust": (1, 2), "cargo_tons": (0, 55, 120, 160)},
    ),
    "hybrid": (
        "jump_drive=none",
        "hull_tons>=96 hull_tons<=104",
        {
            "hull_tons": range(96, 105),
            "planetoid": (None, "yes"),
            "manoeuvre_drive": ("A", "B", "C"),
            "power_plant": ("zero", "A", "B", "C"),
            "stateroom": (None, 1, 2),
        },
        {"thrust": (1, 3), "cargo_tons": (0, 68, 72, 86, 92, 95)},
    ),
    "modular": (
        "bridge_standard=1",
        "scale>=2 scale<=3 smugglers_cache==0 smugglers_cache_standalone==0",
        {
            "frame": ("II", "III"),
            "bridge_standard": (1,),
            "m_drive_basic": (None, 1, 2),
            "m_drive_enhanced": (None, 1),
            "jump_drive_1": (None, 1),
            "fuel_storage": (None, 1),
            "fusion_plant_small": (None, 1, 2),
            "fusion_plant_standard": (None, 1),
            "emergency_generator": (None, 1),
            "barracks": (1,),
            "cargo_hold": (None, 1, 2, 3),
        },
        {"jump": (0, 1), "thrust": (1, 2), "cargo_tons": (0, 40, 70, 120)},
    ),
    "points": (
        "",
        "scale<=4",
        {
            "scale": (2, 3, 4),
            "tier": (None, "professional"),
            "builder": (None, "kharos", "crown_meridian", "antaean", "shoiyan", "viridian"),
            "armour": (1, 3),
            "speed": (2, 8),
            "cargo": (2, 4, 8),
            "above_standard": (None, "frame"),
            "above_standard_tier": (None, "military"),
        },
        {"armour": (1, 3), "speed": (2, 8), "cargo_tons": (40,)},
    ),
}

# The ship, the parts that the retrofit may change, and demands no lower than its stats.
RETROFITS = {
    "cepheus": (
        "hull_tons=200 jump_drive=A manoeuvre_drive=A power_plant=C fuel_tons=26 computer=1"
        " stateroom=2 armour=2",
        {
            "jump_drive": ("A", "B"),
            "manoeuvre_drive": ("A", "B"),
            "power_plant": ("A", "B", "C"),
            "fuel_tons": (26, 44, 46),
            "armour": (2, 4),
            "armour_type": (None, "crystaliron"),
        },
        {"jump": (1, 2), "thrust": (1, 2), "armour": (2, 4), "cargo_tons": (0, 97, 135)},
    ),
    "hybrid": (
        "hull_tons=200 jump_drive=A manoeuvre_drive=A power_plant=C stateroom=4",
        {
            "jump_drive": ("A", "B", "C"),
            "manoeuvre_drive": ("A", "B", "C", "D"),
            "power_plant": ("A", "B", "C", "D"),
        },
        {"jump": (1, 2, 3), "thrust": (1, 4), "cargo_tons": (0, 96, 125), "power_plant": (3,)},
    ),
    "modular": (
        "frame=III bridge_standard m_drive_basic jump_drive_1 fuel_storage fusion_plant_small"
        " barracks cargo_hold=3",
        {
            "m_drive_basic": (1, 2),
            "jump_drive_1": (None, 1),
            "jump_drive_2": (None, 1),
            "fusion_plant_small": (None, 1, 2),
            "fusion_plant_standard": (None, 1),
            "emergency_generator": (None, 1),
            "cargo_hold": (None, 1, 2, 3),
        },
        {"jump": (1, 2), "thrust": (1, 2), "cargo_tons": (0, 40, 120)},
    ),
    "points": (
        "scale=4 builder=kharos speed=3 armour=2 cargo=121",
        {
            "speed": (3, 4, 8),
            "armour": (2, 3, 5),
            "above_standard": (None, "frame", "engine"),
            "above_standard_tier": (None, "professional", "military"),
        },
        {"speed": (3, 4, 8), "armour": (2, 3, 5)},
    ),
}


def combinations(choices):
    return (dict(zip(choices, values, strict=True)) for values in product(*choices.values()))


def designs(choices, over=()):
    for chosen in combinations(choices):
        yield {key: str(v) for key, v in {**dict(over), **chosen}.items() if v is not None}


def works(assessment):
    advice = [text for text in assessment.warnings if "above_standard" not in text]
    return not assessment.violations and not advice


def least(costed, wanted):
    meeting = (c for c, stats in costed if all(stats[name] >= wanted[name] for name in wanted))
    return min(meeting, default=None)


def solved(solve, wanted, *limits, **options):
    try:
        return solve(*limits, *(f"{name}={v}" for name, v in wanted.items()), **options).credits
    except NoSolution:
        return None


@cache
def working_designs(system):
    yard = Yard(system)
    assessed = map(yard.assess, designs(NEW[system][2]))
    return [(each.price, each.stats) for each in assessed if works(each)]


@pytest.mark.parametrize("system", NEW)
def test_a_new_design_costs_what_the_cheapest_of_all_designs_does(system, location):
    fixed, limits, _, demands = NEW[system]
    within = f"{fixed} {limits}".split()
    for wanted in combinations(demands):
        found = solved(Book(location).solve, wanted, *within, system=system)
        assert found == least(working_designs(system), wanted), wanted


@pytest.mark.parametrize(
    ("system", "stat", "budget", "wanted"),
    [
        ("cepheus", "cargo_tons", 30_000_000, {"jump": 1, "thrust": 1}),
        ("cepheus", "thrust", 39_000_000, {"jump": 1}),
        ("hybrid", "cargo_tons", 13_900_000, {"thrust": 1}),
        ("modular", "cargo_tons", 2_300_000, {"thrust": 1}),
    ],
)
def test_the_most_of_a_stat_is_the_most_of_any_design_within_the_budget(
    system, stat, budget, wanted, book
):
    fixed, limits, _, _ = NEW[system]
    affordable = [
        (stats[stat], -price)
        for price, stats in working_designs(system)
        if price <= budget and all(stats[name] >= wanted[name] for name in wanted)
    ]
    demands = [*f"{fixed} {limits}".split(), *(f"{name}={v}" for name, v in wanted.items())]
    found = book.solve(*demands, system=system, maximise=stat, budget=budget)
    assert (found.stats[stat], -found.price) == max(affordable)


@pytest.mark.parametrize(
    ("system", "terms"),
    [*product(RETROFITS, ["steep"]), ("modular", "graded"), ("modular", "trade_in")],
)
def test_a_retrofit_costs_what_the_cheapest_of_all_retrofits_does(system, terms, book):
    orders, choices, demands = RETROFITS[system]
    if terms != "steep":
        # A ship that meets the demands already is left alone, whatever its parts would fetch.
        demands = demands | {"thrust": (2,)}
    book.new("Tern", *orders.split(), system=system)
    book.commission("Tern")
    book.adopt("Tern", settings=f"retrofit.terms={terms}")
    yard = Yard(system)
    ship, costed = yard.design(orders), []
    catalogue, spent = yard.system.catalogue(yard.pack, ship), yard.assess(ship).points
    for design in designs(choices, over=ship):
        if works(yard.assess(design)):
            changes = catalogue.difference(ship, design)
            sound = dict.fromkeys(ship, 0)
            charge = price_retrofit(
                yard.system, yard.pack, ship, changes, tradable=sound, terms=terms
            )
            after = yard.assess(design, Standing(spent and spent + charge.points))
            costed += [(total(charge.lines), after.stats)] if works(after) else []
    no_caches = ["smugglers_cache==0", "smugglers_cache_standalone==0"] * (system == "modular")
    for wanted in combinations(demands):
        found = solved(book.solve_retrofit, wanted, "Tern", *no_caches, quote=True)
        assert found == least(costed, wanted), wanted
