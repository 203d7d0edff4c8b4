"""Sales to a lower tier, and what holds for any design."""

import random

import pytest
import tomli_w

from designs import Yard, total
from keelbook.domain.assessment import Standing
from keelbook.domain.rules.planning import plan
from keelbook.domain.rules.templates import templates
from keelbook.domain.values.documents import parse_toml

yard = Yard("points")
TIERS = ("civilian", "professional", "military")
COMPONENTS = ("fire_control_core", "encrypted_comms", "defensive_coordination_processor")
TEMPLATES = [template.key for template in templates(yard.system)]
ORDERS = (
    "speed handling armour=+2 hardpoints=+3 hull_points system_points power_capacity=+3 cargo"
    " heat_threshold=+3 heat_dissipation deflection berths module_slots=+2 mount=light mount=heavy"
    " mount=standard weapon=light weapon=standard:Beam screen=light jamming_suite passenger_berth"
    " sensors=extended sensors=military ai_core=basic ai_core=advanced above_standard=frame"
    " above_standard=weapons above_standard=fire_control above_standard_tier=military"
    " fire_control_core encrypted_comms=no hot_berthing condition=used fittings=999"
    " fitting=galley:5 foreign_system=engine:kharos slipstream_drive"
)


def strip(design, tier, at=yard):
    return at.system.strip(at.pack, design, tier)


def record(design, tier, at=yard):
    changes = at.system.catalogue(at.pack, design).difference(design, strip(design, tier, at))
    return {change.part: (change.was, change.now) for change in changes}


def random_designs(count):
    dice = random.Random(20)
    for _ in range(count):
        hull = f"scale={dice.randint(2, 7)} tier={dice.choice(TIERS)}"
        yield yard.design(" ".join([hull, *dice.choices(ORDERS.split(), k=dice.randint(2, 14))]))


def test_a_sale_to_a_civilian_records_each_thing_removed():
    assert record(yard.template("shoiyan_picket"), "civilian") == {
        "armour": ("5", "2"),
        "hardpoints": ("8", "4"),
        "power_capacity": ("15", "11"),
        "heat_threshold": ("16", "13"),
        "sensors": ("military", "standard"),
        "ai_core": ("military", "civilian"),
        **dict.fromkeys(COMPONENTS, ("yes", "no")),
        # The heavy and the light mount use the 4 points that are left.
        "mount#2": ("standard", "standard:sealed"),
        "mount#3": ("standard", "standard:sealed"),
        "weapon#2": ("standard:beam turret", None),
        "weapon#3": ("standard:missile rack", None),
        "jamming_suite": ("1", "0"),
    }


def test_even_a_bare_hull_has_its_standard_fit_stripped():
    escort = yard.design("scale=4 tier=professional")
    assert set(record(escort, "civilian")) == {"sensors", *COMPONENTS}
    warship = yard.design("scale=4 tier=military")
    assert set(record(warship, "civilian")) == {"sensors", "ai_core", *COMPONENTS}


def test_a_professional_buyer_gets_professional_caps_and_standard_fit():
    assert record(
        yard.design("scale=4 tier=military armour=6 sensors=military"), "professional"
    ) == {
        "armour": ("6", "4"),
        "sensors": ("military", "tactical"),
        "ai_core": ("military", "professional"),
    }


def test_structure_heat_dissipation_and_mounts_stay_and_no_points_come_back():
    design = yard.plan(yard.template("shoiyan_picket"), "hull_points=20 heat_dissipation=6").design
    before = yard.assess(design)
    after = yard.assess(strip(design, "civilian"), Standing(before.points, "civilian"))
    kept = {"scale": 4, "hull_points": 20, "system_points": 16, "heat_dissipation": 6}
    kept |= {"deflection_fore": 3, "mounts": "1 heavy, 1 light", "sealed_mounts": "2 standard"}
    assert {name: after.stats[name] for name in kept} == kept
    assert (after.budgets["points"], after.violations) == (before.budgets["points"], ())


def test_deflection_is_cut_only_if_the_pack_caps_it():
    capped = Yard("points", "caps.civilian.4.deflection = 2")
    cut = record(capped.template("shoiyan_picket"), "civilian", capped)
    assert (cut["deflection_fore"], "deflection_aft" in cut) == (("3", "2"), False)


def test_the_buyers_tier_sets_caps_and_the_built_tier_sets_prices():
    stripped = strip(yard.design("scale=4 tier=military armour=6"), "civilian")
    assert yard.system.built_tier(yard.pack, stripped) == "military"
    assert total(yard.retrofit(stripped, "speed").lines) == 67_500  # 4 x 2,250 x 3 x 2.5
    rearmed = yard.plan(stripped, "armour=3 encrypted_comms sensors=military ai_core=military")
    violations = yard.assess(rearmed.design, Standing(tier="civilian")).violations
    rules = {"tier_cap", "component_tier", "sensors_tier", "ai_core_tier"}
    assert {violation.rule for violation in violations} == rules


def test_what_a_civilian_may_buy_after_stripping_is_no_finding():
    stripped = strip(yard.design("scale=4 tier=military"), "civilian")
    improved = yard.plan(stripped, "sensors=extended ai_core=advanced deflection=3").design
    assert record(improved, "civilian") == {}


def test_the_system_above_standard_stays_at_its_own_tier_and_goes_on_a_sale_downward():
    design = yard.design("scale=4 tier=professional above_standard=frame armour=6")
    assert record(design, "professional") == record(design, "military") == {}
    cut = record(design, "civilian")
    assert (cut["above_standard"], cut["armour"]) == (("frame", None), ("6", "2"))


def test_a_table_may_restrict_further_parts():
    strict = Yard("points", 'restricted.slipstream_drive = "professional"')
    assert record(strict.template("meridian_escort"), "civilian", strict)["slipstream_drive"] == (
        "yes",
        "no",
    )


def test_any_legal_ship_is_untouched_at_its_own_tier_and_legal_once_stripped():
    legal = [design for design in random_designs(400) if not yard.broken_rules(design)]
    assert len(legal) > 50
    for design in legal:
        built = yard.system.built_tier(yard.pack, design)
        assert strip(design, built) == design
        for tier in TIERS[: TIERS.index(built)]:
            stripped = strip(design, tier)
            assert strip(stripped, tier) == stripped
            after = yard.assess(stripped, Standing(tier=tier))
            assert (after.violations, after.findings) == ((), ())


def test_any_bill_sums_to_its_price_whatever_the_order_of_fitting():
    for design in random_designs(100):
        ship = yard.assess(design)
        assert total(ship.lines) == ship.price >= 0
        assert yard.assess(dict(reversed(design.items()))) == ship


def test_any_design_survives_a_design_file_stripped_or_not():
    for built in [*map(yard.template, TEMPLATES), *random_designs(40)]:
        for design in (built, strip(built, "civilian")):
            text = tomli_w.dumps(yard.system.write_design(yard.pack, design))
            orders = yard.system.read_design(parse_toml(text, "design"))
            again = plan(yard.system, yard.pack, {}, orders).design
            # Weapons are numbered afresh, so a gap left by stripping closes.
            assert yard.system.write_design(yard.pack, again) == parse_toml(text, "design")
            assert design is not built or again == design


@pytest.mark.parametrize("key", TEMPLATES)
def test_every_template_is_legal_with_nothing_to_warn_of(key):
    ship = yard.assess(yard.template(key))
    assert (ship.violations, ship.warnings, ship.findings) == ((), (), ())
