"""Files of house rules as people write them, well and badly."""

import re
from decimal import Decimal

import pytest

from designs import Yard
from keelbook.domain.errors import BadPack
from keelbook.domain.packs import Pack
from keelbook.domain.packs.table import Matcher, leaves
from keelbook.domain.rules.house_rules import changed_figures, house_pack, house_pack_from
from keelbook.domain.rules.registry import SYSTEM_NAMES, get_system

DRIVE = (
    "{ jump_tons = 9, jump_cost = 7, manoeuvre_tons = 1, manoeuvre_cost = 1,"
    " plant_tons = 1, plant_cost = 1 }"
)


def load(text, system="bands"):
    return house_pack(get_system(system), text, "ours.toml")


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ('sizes.S1.cost = "Cr1,500,000"', "sizes.S1.cost = 1500000"),
        ('sizes.S1.cost = "MCr1.5"', "sizes.S1.cost = 1500000"),
        ('sizes.S1.cost = "1.5 million"', "sizes.S1.cost = 1500000"),
        ("Sizes.s1.Cost = 1.5e6", "sizes.S1.cost = 1500000"),
        ("armor.light.factor = 0.80", "armour.light.factor = 0.8"),
        ("tech-levels.9.qualities = 1.0", "tech_levels.9.qualities = 1"),
        ('funding.mortgage.down_percent = "20%"', "funding.mortgage.down_percent = 20"),
        ('funding.mortgage.settles_on_sale = "No"', "funding.mortgage.settles_on_sale = false"),
        ('restricted.Cloak = "Civilian"', 'restricted.cloak = "civilian"'),
        ('roll.trait.1 = "Smart"', 'roll.trait.1 = "smart"'),
        ('parts."Ore Mill" = { size = 1, cost = 2 }', "parts.ore_mill = { size = 1, cost = 2 }"),
        ('system = "Bands"\nname = "Us"\ndamage.4 = 2', 'pack.title = "Us"\ndamage.4 = 2'),
        ("damage.5 = 3\ndamage.4 = 2\ndamage.6 = 1", "damage.4 = 2\ndamage.5 = 3"),
        (
            'stated = "Armor"\narmour.light.value = 19',
            'pack.stated = ["armour.light.value"]\narmour.light.value = 19',
        ),
    ],
)
def test_a_file_as_typed_gives_the_pack_of_a_clean_one(typed, clean):
    assert load(typed).hash == load(clean).hash != get_system("bands").pack.hash


@pytest.mark.parametrize("text", ["", "# nothing yet", 'name = "Ours"', "factors.trait = 1.440"])
def test_a_file_that_changes_nothing_is_the_built_in_pack(text):
    assert load(text) is get_system("bands").pack


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[pack]\nsystem = "points"\n[costs]\nspeed = 1', "pack.system: these rules are for 'po"),
        ('system = "points"', "pack.system: these rules are for 'points', not bands"),
        ('name = "A"\npack.title = "B"', "pack.title: given twice"),
        ("pack = 3", "pack: needs a table"),
        ("pack.statd = []", "pack.statd: no such key. Did you mean stated?"),
        ('pack.open = ["roll"]', "pack.open: no such key"),
        (
            'stated = ["armuor"]\narmour.light.value = 19',
            "no figure in this file. Did you mean arm",
        ),
        ('[design]\nsize = "S3"', "design: no such key"),
        ("sizes.S1.cots = 1", "sizes.S1.cots: no such key. Did you mean cost?"),
        ("qualities.cargo_hld.min_tl = 9", "cargo_hld: no such key. Did you mean cargo_hold?"),
        ("[drawbacks.slugish]", "drawbacks.slugish: no such key. Did you mean sluggish?"),
        (
            'restricted.clok = "military"',
            "restricted.clok: no part that can go. Did you mean cloak",
        ),
        ('restricted.cloak = "navy"', "restricted.cloak: needs one of civilian, professional"),
        ('"retrofit.credits" = 3', "Write a path without quotes"),
        ("armour.light.value = 1\narmor.light.value = 2", "armour: given twice"),
        ("retrofit = 2", "retrofit: needs a table of its own, not 2"),
        ("[[retrofit]]", "retrofit: needs a table of its own, not a list"),
        ("retrofit.credits = true", "retrofit.credits: needs a number, not true"),
        ('retrofit.credits = "lots"', "retrofit.credits: needs a number"),
        ("retrofit.credits = [2]", "retrofit.credits: needs a number, not a list"),
        ("retrofit.credits.new = 2", "retrofit.credits: needs a number, not a table"),
        ("retrofit.credits = nan", "retrofit.credits: needs a number"),
        ("retrofit.credits = -inf", "retrofit.credits: needs a number"),
        ("retrofit.credits = 1979-05-27", "retrofit.credits: needs a number, not '1979-05-27'"),
        ("retrofit.credits = 1e999999", "retrofit.credits: is out of range"),
        pytest.param(f"retrofit.credits = 0x{'f' * 9000}", "credits: is past the limit", id="vast"),
        ("retrofit.credits = 0.1234567", "retrofit.credits: has more than 6 decimal places"),
        ("retrofit.credits = -1", "retrofit.credits: cannot be below 0"),
        ("retrofit.points = 2.5", "retrofit.points: needs a whole number, not 2.5"),
        ("sizes.S1.cost = 100.000", "sizes.S1.cost: needs a whole number. Write 100.000 without"),
        ("sizes.S1.cost = 1,500", "The line is 'sizes.S1.cost = 1,500'. Put an amount"),
        ("\n[sizes.S1]\ncost = Cr5\n", "The line is 'cost = Cr5'. Put an amount"),
        ('sizes.S1.about = "\\u001b[31m"', "sizes.S1.about holds the control character"),
        ("yard.build_days = 1e9", "yard.build_days: is past the limit of 365,000"),
        ("roll.tl.S1.1 = 12", "roll.tl.S1.1: needs a list in square brackets, given whole"),
        ("roll.tl.S1.1.2 = 12", "roll.tl.S1.1: needs a list in square brackets, given whole"),
        ("funding.mortgage.monthly_divisor = 0", "monthly_divisor: must be above 0"),
        ("funding.mortgage.down_percent = 101", "down_percent: is past the limit of 100"),
        (
            "funding.mortgage = { down_percent = 80, months_off_per_fifth_down = 120 }",
            "funding.mortgage.months: down_percent and months_off_per_fifth_down leave no month",
        ),
        ('ownership.tiers = ["civilian", "military"]', "ownership.tiers: lacks 'professional'"),
        ("ownership.tiers = []", "ownership.tiers: needs at least one tier"),
        ('ownership.tiers = ["military", "Military"]', "each with a name of its own"),
        ("parts.mill.size = 1", "parts.mill: a new entry needs cost."),
        ("parts.mill = { tons = 1, cost = 1 }", "parts.mill.tons: no such key. Keys here: about,"),
        ("parts.cloak = { size = 1, cost = 1 }", "parts.cloak: that name is taken"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_key_and_cause(text, message):
    with pytest.raises(BadPack, match=f"^ours.toml.*{re.escape(message)}"):
        load(text)


def test_a_name_one_slip_from_another_needs_an_about_to_count_as_new():
    with pytest.raises(BadPack, match="Did you mean kharos"):
        load("builders.pharos.market = 2", "points")
    pack = load('builders.pharos = { about = "Lighthouse tenders.", market = 2 }', "points")
    assert "pharos" in pack["builders"]
    with pytest.raises(BadPack, match="Did you mean propulsion"):
        load("rates.propulson = 1", "modular")


@pytest.mark.slow
@pytest.mark.parametrize("system", SYSTEM_NAMES)
def test_a_misspelt_table_or_figure_is_never_ignored(system):
    rules, tried = get_system(system), set()
    for path, value in leaves(rules.pack.data):
        keys = path.split(".")
        for depth, key in enumerate(keys):
            if (
                keys[-1] == "about"
                or len(key) < 5
                or not key.isalpha()
                or (keys[0], depth) in tried
            ):
                continue
            tried.add((keys[0], depth))
            document, slip = (
                value,
                key[0] + key[2] + key[1] + key[3:] + key[-1] * (key[1] == key[2]),
            )
            for each in reversed([*keys[:depth], slip, *keys[depth + 1 :]]):
                document = {each: document}
            with pytest.raises(BadPack, match=slip):
                house_pack_from(rules, document, base=rules.pack)
    assert len(tried) > 15


def test_only_what_is_changed_or_listed_takes_a_new_origin():
    pack = load(
        """
        pack.stated = ["armour.light", "damage.*"]
        armour.light.value = 20
        damage.4 = 2
        factors = { trait = 1.5, quality = 1.44 }
        """
    )
    origins = {
        "armour.light.value": "stated",  # confirmed, though it has not changed
        "armour.light.factor": "house",  # under a stated table, but not in the file
        "damage.4": "stated",
        "factors.trait": "house",
        "factors.quality": "stated",  # merely repeated
    }
    assert {path: pack.origin(path) for path in origins} == origins


def test_an_added_drive_letter_keeps_its_capitals_in_every_table():
    ratings = "performance.smaller_hulls.aa = [3, 0, 0, 0, 0, 0, 0, 0, 0, 0]"
    yard = Yard("cepheus", f"{ratings}\ndrives.AA = {DRIVE}")
    design = yard.design("hull_tons=100 jump_drive=aa")
    assert (design["jump_drive"], yard.assess(design).stats["jump"]) == ("AA", 3)


def test_an_added_hull_size_stands_among_its_neighbours():
    pack = load('hulls.150 = { code = "X", cost = 1, weeks = 1 }', "cepheus")
    assert list(pack["hulls"])[:3] == ["100", "150", "200"]


def test_one_edited_rating_changes_that_hull_alone():
    yard = Yard("cepheus", "performance.smaller_hulls.A = [2, 2, 0, 0, 0, 0, 0, 0, 0, 0]")
    jumps = [yard.assess(f"hull_tons={tons} jump_drive=A").stats["jump"] for tons in (100, 200)]
    assert jumps == [2, 2]


def test_a_row_with_no_figures_is_still_added():
    ship = Yard("bands", "[drawbacks.haunted]").assess("size=S3 haunted")
    assert ship.price == 16_875_000  # 22,500,000 x 0.75


def test_a_table_may_have_tiers_of_its_own():
    yard = Yard(
        "bands",
        """
        ownership.tiers = ["Civilian", "Professional", "Military", "Imperial Navy"]
        restricted.cloak = "imperial-navy"
        """,
    )
    design = yard.design("size=S3 tl=15 cloak ecm")
    assert set(design) - set(yard.system.strip(yard.pack, design, "military")) == {"cloak"}


def test_changed_figures_give_a_stored_pack_again():
    system = get_system("points")
    pack = load(
        """
        pack = { title = "Ours", stated = ["costs"] }
        costs = { armour = 5, speed = 4 }
        baseline.speed = 1
        builders.tessaract = { speed = 2, market = 1.20 }
        """,
        "points",
    )
    changes = changed_figures(Pack.parse(pack.text))
    assert changes == {
        "pack": {"system": "points", "title": "Ours", "stated": ["costs.speed", "costs.armour"]},
        "costs": {"speed": 4, "armour": 5},
        "builders": {"tessaract": {"speed": 2, "market": Decimal("1.2")}},
    }
    assert house_pack_from(system, changes).hash == pack.hash
    assert changed_figures(system.pack) == {}


@pytest.mark.parametrize("system", SYSTEM_NAMES)
def test_what_a_pack_says_of_its_figures_names_some(system):
    pack = get_system(system).pack
    paths = [path for path, _ in leaves(pack.data)]
    rows = {table: row for table, row in pack.meta["rows"].items() if isinstance(row, dict)}
    paths += [f"{table}.new.{key}" for table, row in rows.items() for key in row]
    for kind in ("stated", "derived", "house", "positive", "most", "choices"):
        for pattern in pack.meta.get(kind, ()):
            assert any(map(Matcher([pattern]).match, paths)), f"{kind}: {pattern}"
