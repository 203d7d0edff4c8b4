import json
from decimal import Decimal
from itertools import combinations_with_replacement, product

import jsonschema
import pytest

from designs import Yard, taken_out, total
from keelbook.domain.assessment import Standing
from keelbook.domain.errors import Refusal
from keelbook.domain.packs import Pack
from keelbook.domain.parts import LOST, Change, Order, Thing
from keelbook.domain.rules.planning import plan
from keelbook.domain.state.ship import Ship
from keelbook.domain.worksheet import Worksheet

YARD = Yard("cepheus")
SYSTEM, PACK = YARD.system, YARD.pack
PARTS = SYSTEM.catalogue(PACK, {})
TRADER = YARD.template("merchant_trader")
BLIND = {**TRADER, "electronics": LOST}


def test_ammunition_and_software_are_supplies_under_an_older_pack_too():
    older = {key: table for key, table in PACK.data.items() if key != "classes"}
    for pack in (PACK, SYSTEM.stored_pack(Pack({"pack": PACK.meta, **older}).text)):
        parts = SYSTEM.catalogue(pack, {})
        supplies = {part.name for part in parts if part.nature == "supplies"}
        assert supplies == {*PACK.data["ammunition"], *PACK.data["software"]}
        assert {parts[f"{of}_type"].nature for of in ("armour", "drive", "plant")} == {"paper"}
        assert parts["jump_drive"].major and not parts["stateroom"].major


def test_every_turret_is_assembled_again_from_its_pieces():
    part, guns = PARTS["turret"], sorted(PACK.data["turret_weapons"])
    for mount, option, count in product(("single", "triple"), ("", "+pop_up", "+fixed"), range(5)):
        for weapons in combinations_with_replacement(guns, count):
            value = f"{mount}{option}:{','.join(weapons)}".rstrip(":")
            assert part.assembled(part.pieces(value)) == value
            assert part.loose_pieces(part.loose(part.pieces(value))) == part.pieces(value)


def test_what_stripping_takes_from_a_turret_makes_it_whole_again():
    design = YARD.design("hull_tons=200 turret=double+pop_up:particle_beam,sandcaster")
    stripped = SYSTEM.strip(PACK, design, "civilian")
    taken = taken_out(PARTS["turret"], Change("turret#1", design["turret#1"], stripped["turret#1"]))
    assert taken == "+pop_up_housing+particle_beam"
    assert YARD.plan(stripped, f"turret={taken}").design == design


def test_a_pop_up_housing_is_bought_alone_and_suits_no_fixed_mounting():
    charge = YARD.retrofit("hull_tons=200 turret=double:sandcaster", "turret=+pop_up_housing")
    assert total(charge.lines) == 1_000_000 * 5 // 2
    with pytest.raises(Refusal, match="room"):
        YARD.design("hull_tons=200 turret=single+fixed turret=+pop_up_housing")


def stripped_under(entries, orders):
    yard = Yard("cepheus", "[restricted]\n" + "\n".join(f'"{e}" = "military"' for e in entries))
    return yard.system.strip(yard.pack, yard.design(orders), "civilian")


@pytest.mark.parametrize(
    ("entries", "fitted", "left"),
    [
        (["jump_drive:D", "jump_drive:C"], "jump_drive=D", {"jump_drive": "B"}),
        (["power_plant:C"], "power_plant=C", {"power_plant": "B"}),
        (["computer:3"], "computer=5", {"computer": "2"}),
        # Drive A has no rating in 400 tons, and the letters below it are a small craft's.
        (["manoeuvre_drive:B"], "manoeuvre_drive=B", {}),
        (["power_plant:A"], "power_plant=A", {}),
        (["turret:fixed"], "turret=single+fixed:sandcaster", {}),
        (["electronics"], "electronics=destroyed", {"electronics": LOST}),
    ],
)
def test_a_stripped_part_falls_to_the_best_that_is_lawful_and_works(entries, fitted, left):
    assert stripped_under(entries, f"hull_tons=400 {fitted}") == {"hull_tons": "400", **left}


def test_a_destroyed_suite_leaves_no_working_sensors():
    (change,) = PARTS["electronics"].destroy(TRADER, Order("electronics"))
    assert change.after == LOST
    sheet = YARD.assess(BLIND)
    assert (sheet.stats["sensors"], sheet.stats["sensors_dm"]) == ("none", -4)
    assert "there are no working sensors: fit electronics=standard" in sheet.warnings
    assert "It has no working sensors." in SYSTEM.export(
        "usd", Ship(name="Mole", design=BLIND), PACK, ""
    )
    with pytest.raises(Refusal, match="no electronics aboard"):
        YARD.plan(BLIND, removals="electronics")


@pytest.mark.parametrize(
    ("suite", "price", "dm"), [("standard", 20_000, -4), ("advanced", 2_000_000, 1)]
)
def test_any_suite_can_replace_a_destroyed_one(suite, price, dm):
    assert total(YARD.retrofit(BLIND, f"electronics={suite}").lines) == price * 5 // 2
    stats = YARD.assess(YARD.plan(BLIND, f"electronics={suite}").design).stats
    assert stats["sensors_dm"] == dm and "radar" in stats["sensors"]


def test_a_destroyed_suite_survives_both_kinds_of_file():
    table = SYSTEM.write_design(PACK, BLIND)
    jsonschema.validate(table, SYSTEM.design_schema())
    actor = json.loads(SYSTEM.export("twodsix", Ship(name="Mole", design=BLIND), PACK, ""))
    for orders in (SYSTEM.read_design(table), SYSTEM.read_foreign(actor).orders):
        assert plan(SYSTEM, PACK, {}, orders).design == BLIND


def hit(lost, whole):
    runs = ((0, lost, 1), (lost, whole - lost, 0))
    return tuple(Thing("T1-1", Decimal(at), Decimal(n), "", hits=hits) for at, n, hits in runs if n)


def test_the_sheet_shows_the_points_that_damage_has_left():
    design = YARD.design("hull_tons=200 armour=4 reflec")
    places = {"hold": 1, "bridge": 1}
    assert SYSTEM.structure(PACK, design) == {"hull": 4, "structure": 4, "armour": 4, **places}
    assert SYSTEM.structure(PACK, {"hull_tons": "10"}) == {"hull": 0, "structure": 1, "hold": 1}
    things = {"hull": hit(2, 4), "structure": hit(0, 4), "armour": hit(1, 4)}
    sheet = YARD.assess(design, Standing(things=things))
    names = ("hull_points", "structure_points", "armour", "armour_against_lasers")
    assert [sheet.stats[name] for name in names] == [2, 4, 3, 3 + 3]
    assert "Damage has taken 2 of 4 hull points and 1 of 4 armour points." in sheet.remarks
    assert sheet.price == YARD.assess(design).price
    wreck = YARD.assess(design, Standing(things={"structure": hit(4, 4)}))
    assert any("wreck" in warning for warning in wreck.warnings)
    assert not any("wreck" in warning for warning in sheet.warnings)


@pytest.mark.parametrize(
    ("orders", "reading", "said"),
    [
        ("turret=triple:3xsandcaster", "gunner_per_weapon = true", "adds 2 gunners"),
        ("turret=single", "every_hardpoint_takes_fire_control = false", "frees 2 tons"),
        ("turret=2xsingle", "turret_ton_is_fire_control = false", "takes 2 tons more"),
    ],
)
def test_the_sheet_says_where_a_default_departs_from_the_text(orders, reading, said):
    orders = f"hull_tons=300 {orders}"
    (remark,) = (remark for remark in YARD.assess(orders).remarks if said in remark)
    assert f"readings.{reading.replace(' ', '')}" in remark
    assert said not in " ".join(Yard("cepheus", f"readings.{reading}").assess(orders).remarks)


def test_the_sheet_is_silent_where_the_defaults_change_nothing():
    assert "readings." not in " ".join(YARD.assess("hull_tons=100 missile_bank").remarks)


def test_a_share_of_the_price_has_the_origin_of_its_base():
    yard = Yard("cepheus", "ammunition.sand_barrel.cost = 1")
    design = yard.design("hull_tons=200 sand_barrel=20 standard_design")
    sheet, month = yard.assess(design), Worksheet(yard.pack)
    assert [line.origin for line in sheet.lines if line.part == "standard_design"] == ["stated"]
    yard.system.upkeep(month, design, sheet)
    assert (month.bill()[0].label, month.bill()[0].origin) == ("Maintenance", "house")


def test_the_shipwright_replaces_a_destroyed_suite_only_if_asked_for_sensors(book):
    book.new("Mole", template="merchant_trader", system="cepheus")
    book.fit("Mole", "electronics=destroyed")
    book.commission("Mole")

    def suites(demand):
        changes = book.solve_retrofit("Mole", demand).changes
        return [change.after for change in changes if change.part == "electronics"]

    assert suites("armour>=4") == []
    assert suites("sensors_dm>=-2") == ["basic_civilian"]
