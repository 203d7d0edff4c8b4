import pytest
import tomli_w

from designs import Yard, total
from keelbook.domain.errors import BadPack
from keelbook.domain.packs.table import Matcher
from keelbook.domain.rules.planning import plan
from keelbook.domain.state.ship import Ship
from keelbook.domain.worksheet import Worksheet

YARD = Yard("cepheus")
DIVISORS = Matcher(YARD.pack.meta["positive"])
ADDITIONS = """
hulls.150 = { code = "1b", cost = 5_000_000, weeks = 40 }
drives.AA = { jump_tons = 1, jump_cost = 100, manoeuvre_tons = 1, manoeuvre_cost = 0, plant_tons = 3, plant_cost = 20 }
performance.smaller_hulls.AA = [6, 5, 4, 3, 2, 1, 0, 0, 0, 0]
armour.types.foam = { tl = 5, points = 1, base_hull_percent = 1 }
components.still = { tons = 2.5, cost = 3, refines_tons_per_day = 7 }
hangars.gig = { tons = 20, cost = 4000, craft_tons = 15 }
turrets.quad = { tl = 12, tons = 2, cost = 2_000_000, weapons = 4 }
turret_weapons.railgun = { tl = 9, range = "short", cost = 10_000, energy = false }
parts.cell = { size = 1, cost = 600 }
"""  # noqa: E501


def test_rows_added_to_the_tables_become_parts():
    yard = Yard("cepheus", ADDITIONS)
    design = yard.design(
        "hull_tons=150 jump_drive=AA power_plant=AA fuel_tons=17 armour=foam:1 still gig cell"
        " turret=quad:4xrailgun"
    )
    sheet = yard.assess(design)
    assert sheet.price == 5_000_000 + 750_000 + 120 + 50_000 + 3 + 4000 + 600 + 2_040_000
    assert (sheet.stats["jump"], sheet.stats["refines_tons_per_day"]) == (5, 7)
    assert sheet.violations == ()
    orders = yard.system.read_design(yard.system.write_design(yard.pack, design))
    assert plan(yard.system, yard.pack, {}, orders).design == design


def test_a_house_figure_marks_its_own_line_and_the_discount_on_it():
    yard = Yard("cepheus", "accommodations.stateroom.cost = 400_000")
    sheet = yard.assess(yard.template("merchant_trader"))
    assert sheet.house_figures == ("accommodations.stateroom.cost",)
    house = [line.part for line in sheet.lines if line.origin == "house"]
    assert house == ["stateroom", "standard_design"]


def test_a_briefing_room_rests_on_house_figures():
    assert YARD.assess("hull_tons=200 briefing_room").house_figures == (
        "components.briefing_room.cost",
        "components.briefing_room.tons",
    )


def zeroed(value, path=""):
    if isinstance(value, dict):
        return {key: zeroed(item, f"{path}.{key}".lstrip(".")) for key, item in value.items()}
    if isinstance(value, list):
        return [zeroed(item, path) for item in value]
    return value if isinstance(value, str | bool) or DIVISORS.match(path) else 0


def test_a_pack_of_zeroes_prices_every_ship_at_nothing():
    yard = Yard("cepheus", tomli_w.dumps(zeroed(YARD.pack.data)))
    for key in ("dreadnought", "fighter", "courier"):
        design = yard.plan(YARD.template(key), "crew=full fission hyperspace").design
        design = {part: value for part, value in design.items() if "craft" not in part}
        sheet, month = yard.assess(design), Worksheet(yard.pack)
        yard.system.upkeep(month, design, sheet)
        assert sheet.price == total(month.bill()) == 0
        assert "MCr0," in yard.system.export("usd", Ship(name="Zero", design=design), yard.pack, "")


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("readings.discount_amunition = true", "Did you mean discount_ammunition"),
        ("ammunition.sand_barrel.per_ton = 0", "must be above 0"),
        ('hulls.huge = { code = "X", cost = 1, weeks = 1 }', "hulls.huge: the key must be"),
        ('hulls.50 = { code = "X", cost = 1, weeks = 1 }', "hulls.50: one name cannot"),
        ("bridge.bands.big = 80", "bridge.bands.big"),
        ("performance.larger_hulls.Z = [1]", "needs 8 ratings"),
        ("performance.larger_hulls.ZZ = [1, 1, 1, 1, 1, 1, 1, 1]", "ZZ: the pack has no"),
        ("small_craft.energy_weapons.sQQ = 1", "Did you mean sQ"),
        ("small_craft.energy_weapons.sI = 1", "the pack has no"),
        ("small_craft.armour_caps.crystal_iron.capped_by_tl = true", "Did you mean crystaliron"),
        ('small_craft.forbidden_bays = ["meson"]', "Did you mean meson_gun"),
        ("hangars.gig.tons = 20", "needs cost or cost_per_ton"),
        ("components.custom = { tons = 1, cost = 1 }", "taken"),
        ("components.stateroom = { tons = 1, cost = 1 }", "two parts have that name"),
        ('components."a:b" = { tons = 1, cost = 1 }', "colon"),
        ("turrets.fixed = { tl = 1, tons = 1, cost = 1, weapons = 1 }", "one name cannot"),
    ],
)
def test_house_rules_that_cannot_work_are_refused(rules, message):
    with pytest.raises(BadPack, match=message):
        Yard("cepheus", rules)


def test_a_new_small_craft_plant_has_the_energy_limit_of_the_one_before():
    row = "{ manoeuvre_tons = 17, manoeuvre_cost = 1, plant_tons = 11.1, plant_cost = 1 }"
    yard = Yard("cepheus", f"[small_craft]\ndrives.sX = {row}\nenergy_weapons.sW = 4")
    assert yard.assess("hull_tons=95 power_plant=sX").stats["energy_weapon_limit"] == 4
