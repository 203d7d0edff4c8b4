"""A ship in service: buying back, lost systems, condition, salvage and papers.

A point at Scale 4 is Cr2,250, and a retrofit is twice the points and 2.5 times the credits.
"""

from decimal import Decimal
from itertools import combinations

import pytest
import tomli_w

from designs import Yard, total
from keelbook.domain.assessment import Standing
from keelbook.domain.errors import Refusal
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Change, Order, Thing
from keelbook.domain.parts.design import changed
from keelbook.domain.rules.planning import plan
from keelbook.domain.values.documents import parse_toml
from keelbook.domain.worksheet import Worksheet

yard = Yard("points")
system, pack = yard.system, yard.pack
PICKET = yard.template("shoiyan_picket")
STRIPPED = system.strip(pack, PICKET, "civilian")


def bill(design, fits="", removals=""):
    charge = yard.retrofit(design, fits, removals)
    return charge.points, total(charge.lines)


def destroyed(design, part):
    return changed(design, system.catalogue(pack, design)[part].destroy(design, Order(part)))


def made_for(orders):
    marks = tuple(system.marks(pack, yard.design(orders)).items())
    return Thing("T1-1", Decimal(0), Decimal(1), "", marks=marks)


@pytest.mark.parametrize(
    ("fits", "points"),
    [
        ("sensors=extended", 4),
        ("ai_core=advanced", 18),
        ("sensors=extended ai_core=advanced", 22),
        ("sensors=tactical", 7),
        ("ai_core=military", 18 + 8),
        ("encrypted_comms", 3),
    ],
)
def test_what_was_stripped_is_bought_back_with_points_and_credits(fits, points):
    assert bill(STRIPPED, fits) == (2 * points, points * 2_250 * 3 * 2.5)


def test_a_stripped_hull_buys_grades_from_its_holders_standard():
    design = system.strip(pack, PICKET, "professional")
    sheet = Worksheet(pack, Standing(tier="professional"))
    change = Change("ai_core", "professional", "advanced", "military")
    assert system.list_price(sheet, design, change)[:2] == (8 * 2_250 * 3, 8)


@pytest.mark.parametrize("tier", ["civilian", "professional", "military"])
@pytest.mark.parametrize("part", ["sensors", "ai_core"])
def test_raising_a_grade_costs_the_same_in_one_retrofit_or_two(tier, part):
    def step(old, new):
        return bill(f"scale=4 tier={tier} cargo=30 {part}={old}", f"{part}={new}")

    for low, middle, high in combinations(
        ("destroyed", *system.catalogue(pack, {})[part].options), 3
    ):
        (first, paid), (second, more) = step(low, middle), step(middle, high)
        assert first + second == step(low, high)[0]
        assert low == "destroyed" or paid + more == step(low, high)[1]


def test_a_lower_grade_is_bought_as_at_the_yard():
    assert bill("scale=4 ai_core=advanced", "ai_core=professional") == (16, 8 * 2_250 * 2.5)


def test_the_saving_on_a_low_core_does_not_mark_down_other_work():
    assert bill("scale=4 ai_core=basic", "speed") == (8, 4 * 2_250 * 2.5)


def test_giving_back_the_saving_on_a_low_core_rests_on_a_house_figure():
    charge = yard.retrofit(yard.template("kharos_freighter"), "ai_core=civilian")
    assert (charge.points, total(charge.lines)) == (0, 4_000 * 2.5)
    assert {line.origin for line in charge.lines} == {"house"}
    assert system.catalogue(pack, {})["ai_core"].origin == "house"


def test_the_text_only_implies_that_a_professional_may_mount_military_sensors():
    assert pack.origin("sensors.military.tier") == "derived"


def test_building_or_opening_a_mount_is_a_retrofit():
    design = "scale=4 hardpoints=4 mount=heavy mount=light:sealed"
    assert bill(design, "mount=standard", "mount=heavy") == (4, 2 * 2_250 * 2.5)
    assert bill(design, "mount#2=light") == (2, 2_250 * 2.5)
    assert bill(design, "", "mount=heavy") == (0, 0)


def test_a_used_ships_condition_multiplies_its_price():
    worn = plan(system, pack, yard.template("model_20"), system.condition(pack, "Worn")).design
    assert yard.assess(worn).price == 76_500
    assert system.condition(pack, "factory new") == [Order("condition", "new")]
    assert system.condition(pack, "smells of goat") == []


def test_bettering_the_condition_costs_what_it_adds_to_the_hull():
    worn = {**yard.template("model_20"), "condition": "worn"}
    assert bill(worn, "condition=new") == bill(worn, "", "condition") == (0, 76_500 * 2.5)
    assert bill(worn, "condition=used") == (0, 153_000 * 0.25 * 2.5)
    assert bill(worn, "condition=salvage") == (0, 0)


@pytest.mark.parametrize("template", ["kharos_freighter", "model_20", "shoiyan_picket"])
def test_a_destroyed_core_or_sensor_suite_leaves_no_working_one(template):
    whole = yard.template(template)
    wreck = destroyed(destroyed(whole, "ai_core"), "sensors")
    ship = yard.assess(wreck)
    stats = [ship.stats[name] for name in ("ai_core", "ai_channels", "sensors", "sensor_range")]
    assert stats == ["none", 0, "none", "none"]
    assert (len(ship.warnings), ship.violations) == (2, ())
    lowest = yard.plan(whole, "ai_core=basic sensors=standard").design
    assert ship.price == yard.assess(lowest).price
    stripped = system.strip(pack, wreck, "civilian")
    assert stripped["ai_core"] == stripped["sensors"] == "none"
    table = parse_toml(tomli_w.dumps(system.write_design(pack, wreck)), "design")
    assert plan(system, pack, {}, system.read_design(table)).design == wreck


@pytest.mark.parametrize(
    ("part", "grade", "points", "price"),
    [
        ("ai_core", "basic", 0, 4_000),
        ("ai_core", "civilian", 0, 2 * 4_000),
        ("ai_core", "professional", 8, 2 * 4_000 + 8 * 2_250),
        ("sensors", "standard", 0, 3 * 2_250),
        ("sensors", "extended", 4, 4 * 2_250),
    ],
)
def test_no_grade_replaces_a_destroyed_one_for_nothing(part, grade, points, price):
    wreck = destroyed(yard.template("model_20"), part)
    assert bill(wreck, f"{part}={grade}") == (2 * points, price * 2.5)
    assert yard.assess(yard.plan(wreck, f"{part}={grade}").design).stats[part] == grade


@pytest.mark.parametrize(
    ("key", "builder", "status"),
    [
        ("speed", "shoiyan", "patchwork"),
        ("sensors", "independent", "patchwork"),
        ("speed", "kharos", "integrated"),
        ("weapon#1", "shoiyan", "integrated"),
    ],
)
def test_another_builders_system_from_a_store_makes_a_ship_patchwork(key, builder, status):
    own = Thing("T1-2", Decimal(0), Decimal(1), "")
    things = {key: (own, made_for(f"scale=4 builder={builder}"))}
    ship = yard.assess("scale=4 builder=kharos", Standing(things=things))
    assert ship.stats["integration"] == status


def test_a_system_fits_only_the_scale_that_it_was_made_for():
    design, small = yard.design("scale=4"), made_for("scale=2")
    with pytest.raises(Refusal, match="made for a Scale 2 hull, and this one is Scale 4"):
        system.check_fit(pack, design, "speed", small)
    system.check_fit(pack, design, "weapon#1", small)
    system.check_fit(pack, design, "speed", small._replace(marks=()))
    system.check_fit(pack, design, "speed", made_for("scale=4 builder=kharos"))


@pytest.mark.parametrize(
    ("rating", "lacking"),
    [
        ("open", [0, 0, 0]),
        ("licensed", [1, 0, 0]),
        ("restricted", [1, 1, 0]),
        ("military", [1, 1, 0]),
    ],
)
def test_an_owner_needs_papers_for_the_hulls_acquisition(rating, lacking):
    design = yard.design(f"scale=4 acquisition={rating}")
    tiers = pack.common.ownership.tiers
    assert [len(system.paperwork(pack, design, tier)) for tier in tiers] == lacking


def test_an_owner_needs_papers_for_the_availability_of_its_systems():
    acquisition, availability = system.paperwork(pack, PICKET, "professional")
    assert "Availability is Military" in availability
    assert acquisition.endswith("a professional owner's papers go no higher than Licensed.")
    assert len(system.paperwork(pack, STRIPPED, "civilian")) == 1
    raised = yard.design("scale=4 above_standard=reactor")
    assert (
        "reactor system's Availability is Licensed" in system.paperwork(pack, raised, "civilian")[0]
    )
    assert system.paperwork(pack, raised, "professional") == ()


@pytest.mark.parametrize("tier", ["civilian", "professional"])
def test_weapons_over_the_buyers_cap_are_stripped(tier):
    arms = "hardpoints=7 mount=capital mount=heavy weapon=capital weapon=heavy"
    design = yard.design(f"scale=6 tier=military {arms}")
    left = system.strip(pack, design, tier)
    assert ("weapon#1" in left, left["weapon#2"], left["mount#1"]) == (False, "heavy", "capital")
    assert system.strip(pack, design, "military") == design


@pytest.mark.parametrize(
    ("entry", "orders", "part", "left"),
    [
        ("ai_core:advanced", "ai_core=advanced", "ai_core", "professional"),
        ("ai_core:civilian", "tier=military", "ai_core", "basic"),
        ("ai_core:basic", "ai_core=basic", "ai_core", "none"),
        ("sensors:standard", "tier=military", "sensors", "none"),
        ("encrypted_comms", "tier=military encrypted_comms=no", "encrypted_comms", "no"),
    ],
)
def test_a_restricted_grade_falls_and_never_rises(entry, orders, part, left):
    strict = Yard("points", f'restricted."{entry}" = "military"')
    stripped = system.strip(strict.pack, strict.design(f"scale=4 {orders}"), "civilian")
    assert stripped[part] == left
    assert system.strip(strict.pack, stripped, "civilian") == stripped


def test_speed_and_handling_have_caps_that_the_system_above_standard_raises():
    # Scale 4: Speed 8 and HandlesThings 3 for a civilian, 10 and 4 for a professional.
    assert yard.broken_rules("scale=4 speed=8 handling=3") == set()
    for stat, system_name, most in (("speed", "engine", 10), ("handling", "thrusters", 4)):
        over = yard.assess(f"scale=4 {stat}={most}")
        assert f"caps.civilian.4.{stat}" in over.house_figures
        assert [violation.subject for violation in over.violations] == [stat]
        raised = f"scale=4 above_standard={system_name} {stat}="
        assert yard.broken_rules(f"{raised}{most}") == set()
        assert yard.broken_rules(f"{raised}{most + 1}") == {"tier_cap"}


def test_a_ship_whose_pack_has_no_drive_caps_stays_legal():
    document = parse_toml(pack.text, "pack")
    for rows in document["caps"].values():
        for row in rows.values():
            del row["speed"], row["handling"]
    old = system.stored_pack(Pack(document).text)
    ship = system.assess(old, yard.design("scale=4 speed=30 above_standard=engine"))
    assert ship.violations == ()
    assert "no cap on the engine" in ship.warnings[0]
