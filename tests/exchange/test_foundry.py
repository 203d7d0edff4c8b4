import json
import re
from collections import Counter
from decimal import Decimal

import pytest

from keelbook.domain.assessment import Standing
from keelbook.domain.parts import Thing
from keelbook.domain.rules.planning import plan
from keelbook.domain.rules.registry import get_system
from keelbook.domain.rules.templates import templates
from keelbook.domain.systems.cepheus.foundry import writer
from ships import beagle, parts, refused

ODD_SHIPS = [
    "hull_tons=800 configuration=distributed armour=bonded_superdense:6 reflec stealth self_sealing"
    " jump_drive=hyperspace:K manoeuvre_drive=H power_plant=fission:K fuel_tons=90.25"
    " spare=jump_drive:D spare=power_plant:B spare=computer:1 spare=electronics:advanced"
    " spare=bridge computer=4/bis/fib evade=2 auto_repair=1 jump_course_tape=3 architect_fee"
    " electronics=very_advanced complement=full marines=5 military launch_tube=10 repair_drones",
    "hull_tons=1200 standard_design turret=single turret=triple+pop_up:3xparticle_beam"
    " turret=double+fixed:missile_rack,beam_laser particle_beam missile_bank=2 meson_screen"
    " smart_missile=7 sand_barrel=3 custom_hangar=12.5 carried_craft=2xlaunch atv air_raft vault"
    " ships_boat library=2 luxuries=3 barracks=4 armory=2 ships_locker=2 emergency_low_berth"
    " custom=Stateroom:1.5:77 custom=1x4x4:0:5",
    "hull_tons=50 controls=control_cabin_2 airlock=2 extra_cabin_passengers=3 power_plant=sK"
    " manoeuvre_drive=sD cutter_module=laboratory armour_type=crystaliron standard_design",
]


def component(name, subtype, weight=0, price=0, **more):
    system = {"subtype": subtype, "weight": weight, "price": price, **more}
    return {"name": name, "type": "component", "system": system}


def actor(*items, **system):
    hull = component(
        "Streamlined Hull", "hull", 200, 0.044, pricingBasis="perCompTon", isBaseHull=True
    )
    bridge = component("Bridge", "bridge", 10, 0.5, pricingBasis="per100HullTon")
    return {"name": "Heron", "type": "ship", "system": system, "items": [hull, bridge, *items]}


@pytest.fixture
def read(book, saved):
    return lambda document: book.import_file(saved(json.dumps(document), "actor.json"))


def twodsix_totals(document):
    """The price in MCr and the tons used, as twodsix adds up components priced by the unit."""
    items = [item["system"] for item in document["items"]]
    assert {item["pricingBasis"] for item in items} == {"perUnit"}
    priced = [i for i in items if i["subtype"] not in ("fuel", "cargo", "ammo", "vehicle")]
    price, ship = sum(i["price"] * i["quantity"] for i in priced), document["system"]
    if ship["isMassProduced"]:
        price *= 1 - ship["financeValues"]["massProductionDiscount"]
    return price, sum(i["weight"] * i["quantity"] for i in items if not i.get("isBaseHull"))


def assert_round_trip(book, other, saved, name):
    sheet, text = book.show(name), book.export(name, "twodsix")
    price, tons = twodsix_totals(json.loads(text))
    assert price * 10**6 == pytest.approx(sheet.price, abs=1)
    assert tons == pytest.approx(float(sheet.budgets["tons"].used))
    back = other.import_file(saved(text, "actor.json"))
    assert (back.price, back.sheet.stats) == (sheet.price, sheet.stats)
    assert Counter(parts(back.sheet).values()) == Counter(parts(sheet).values())
    assert (back.misprints, back.remarks) == ((), ())


@pytest.mark.slow
def test_every_published_vessel_adds_up_in_twodsix_and_imports_back_the_same(book, other, saved):
    for template in templates(get_system("cepheus")):
        book.new(f"The {template.name}", system="cepheus", template=template.key)
        assert_round_trip(book, other, saved, f"The {template.name}")


@pytest.mark.parametrize("orders", ODD_SHIPS, ids=["engines", "weapons", "small craft"])
def test_unusual_parts_import_back_the_same(book, other, saved, orders):
    book.new("Odd", *orders.split(), system="cepheus")
    assert_round_trip(book, other, saved, "Odd")


def test_house_rules_travel_with_the_actor(book, other, saved):
    rules = saved(
        "[readings]\ncharge_unlisted_software = true\nfuel_in_price = true\n"
        "[parts.ancestor_shrine]\nsize = 1.5\ncost = 70\n[hulls.200]\ncost = 7"
    )
    orders = "hull_tons=200 jump_drive=B fuel_tons=40 ancestor_shrine=2 standard_design"
    book.new("Odd", *orders.split(), system="cepheus", rules=rules)
    assert_round_trip(book, other, saved, "Odd")


def test_the_actor_has_the_fields_and_types_that_twodsix_declares(book):
    beagle(book, "<i>Beagle</i>", commissioned=False)
    book.fit("<i>Beagle</i>", "fuel_tons=23.5")
    document = json.loads(book.export("<i>Beagle</i>", "twodsix"))
    ship, stats = document["system"], document["system"]["shipStats"]
    # Hull 8, bridge 1, drives 10 + 4 + 8, staterooms 2 and turret 0.2; no loan; and / 12,000.
    assert (ship["shipValue"], ship["mortgageCost"], ship["maintenanceCost"]) == (
        "33.2",
        "0",
        "2767",
    )
    whole = [stats["mass"]["max"], stats["fuel"]["max"], stats["drives"]["jDrive"]["rating"]]
    assert [(n, type(n)) for n in whole] == [(200, int), (24, int), (1, int)]
    assert "&lt;i&gt;Beagle" in ship["description"]
    ids = {item["_id"] for item in document["items"] if re.fullmatch("[0-9a-z]{16}", item["_id"])}
    assert len(ids) == len(document["items"])


def test_a_change_made_in_foundry_is_read(book, other, saved):
    beagle(book)
    document = json.loads(book.export("Beagle", "twodsix"))
    next(i for i in document["items"] if i["name"] == "Stateroom")["system"]["quantity"] = 6
    back = other.import_file(saved(json.dumps(document), "actor.json"))
    assert back.price == book.show("Beagle").price + 2 * 500_000
    assert back.remarks == (
        "The file stores a price of Cr33,200,000, which is not its parts' sum.",
    )


def test_known_components_become_parts_and_the_rest_custom_parts(read):
    result = read(
        actor(
            component("Pulse Lasers", "armament", 0, 0.5, quantity=3),
            component("Power Plant", "power", 3, 2, weightIsPct=True, pricingBasis="perCompTon"),
            component("J-Drive", "drive", 5, 2, rating="2"),
            component("Thrusters", "drive", 2, 4, driveType="mdrive"),
            component("Staterooms", "accomodations", "4", "0,5", quantity=4),
            component("Hardpoint", "mount", quantity=2),
            component("Computer", "computer", price=0.24, rating="Model/2bis"),
            component("Crystaliron", "armor", 5, 20, weightIsPct=True, pricingBasis="pctHull"),
            component("Fuel", " Fuel", 44),
            {"name": "Rifle", "type": "weapon"},
            component("Hot tub", "otherInternal", 1.5, 0.02, quantity=2),
            component("Grain", "cargo", 30, 300),
            {"name": "Pilot", "type": "ship_position", "system": {"weight": "any"}},
            techLevel=11,
        )
    )
    assert parts(result.sheet) == {
        "hull_tons": 200,
        "configuration": "streamlined",
        "tech_level": 11,
        "armour_type": "crystaliron",
        "armour": 4,
        "jump_drive": "B",
        "manoeuvre_drive": "A",
        "power_plant": "B",
        "fuel_tons": 44,
        "computer": 2,
        "bis": "yes",
        "stateroom": 4,
        "turret#1": "double:pulse_laser,pulse_laser",
        "turret#2": "single:pulse_laser",
        "custom#1": "Hot tub (2):3:40000",
    }
    said = " ".join(result.remarks)
    assert "J-Drive has no drive letter: B" in said
    assert "Left out, as cargo or gear: Grain and Rifle." in said


def test_it_reports_where_the_files_totals_differ_from_the_rules(read):
    result = read(actor(component("Stateroom", "accommodations", 3, 0.4), isMassProduced=True))
    assert {each.name: (each.before, each.after) for each in result.misprints} == {
        "price": ((8_800_000 + 1_000_000 + 400_000) * 9 // 10, (9_800_000 + 500_000) * 9 // 10),
        "cargo_tons": (200 - 10 - 3, 200 - 10 - 4 - 2),  # the rules add fire control
    }
    line = "stateroom: the file has 3 tons and Cr400,000, the rules 4 tons and Cr500,000."
    assert line in result.remarks


def test_an_actor_with_only_a_mass_takes_the_next_listed_hull(read):
    result = read({"name": "H", "type": "ship", "system": {"shipStats": {"mass": {"max": 250}}}})
    assert parts(result.sheet) == {"hull_tons": 300}
    assert "no hull of 250 tons" in result.remarks[0]


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (actor() | {"type": "traveller"}, "type 'traveller'"),
        (actor() | {"items": []}, "no size"),
        (actor() | {"items": "none"}, "items is 'none'"),
        (actor(7), "items.2 is '7'"),
        (actor(component("Tub", "other", "heavy")), "component 'Tub' system.weight is 'heavy'"),
        (actor(component("Tub", "other", 1e300)), "component 'Tub' system.weight"),
        (actor(component("Tub", "other", float("nan"))), "component 'Tub' system.weight"),
        (actor(component("Tub", "other", pricingBasis="free")), "pricingBasis is 'free'"),
        (actor(component("Turret", "mount", quantity=2000), component("Turret", "mount")), "2,000"),
        (actor(shipStats={"mass": {"max": 9000}}) | {"items": []}, "rules stop at 5,000"),
        ({"hello": "world"}, "neither a design file nor a Foundry"),
    ],
)
def test_a_bad_actor_is_refused_by_name(book, read, document, message):
    beagle(book)
    with refused(book, f"^actor.json.*{message}"):
        read(document)


CEPHEUS = get_system("cepheus")


@pytest.mark.parametrize(
    ("item", "expected"),
    [
        # In 200 tons, drive B gives 2 and drive D gives 4.
        (component("M-Drive 2-G", "drive"), {"manoeuvre_drive": "B"}),
        (component("Maneuver Drive (4G)", "drive"), {"manoeuvre_drive": "D"}),
        (component("M-Drive G", "drive"), {"manoeuvre_drive": "G"}),
        (component("Jump Drive F (Jump-4)", "drive", rating="4"), {"jump_drive": "F"}),
        (component("J Drive J-2", "drive"), {"jump_drive": "B"}),
        (component("Fuel Scoops", "fuel", 0, 1), {"fuel_scoops": "yes"}),
        (component("Fuel Processors", "fuel", 2, 0.1), {"fuel_processor": 2}),
        (component("Titanium Steel (2 points)", "armor"), {"armour": 2}),
        (component("Computer Model 2", "electronics"), {"computer": 2}),
        (component("Advanced Sensors", "computer"), {"electronics": "advanced"}),
        (component("Standard Staterooms", "accommodations", quantity=3), {"stateroom": 3}),
        (component("Fighter", "vehicle", 0, 9), {"carried_craft#1": "Fighter:10:9000000"}),
        (
            component("Ship's Boat", "dock", 30, 16),
            {"ships_boat": 1, "carried_craft#1": "Ship's Boat:30:16000000"},
        ),
    ],
)
def test_a_component_is_known_as_people_name_and_file_it(read, item, expected):
    found = parts(read(actor(item)).sheet)
    assert found == {"hull_tons": 200, "configuration": "streamlined", **expected}


@pytest.mark.parametrize("typed", ["MCr 34.929", "34,929,000", "Cr34,929,000", "34.929", 34929000])
def test_a_ships_value_is_read_in_either_unit(typed):
    document = actor(shipValue=typed, shipStats={"mass": {"max": 200}}) | {"items": []}
    assert CEPHEUS.read_foreign(document).printed["price"] == 34_929_000


def test_the_first_base_hull_decides_and_a_second_is_named(read):
    names = ("Non-Streamlined Hull", "Distributed Pod")
    hulls = [component(name, "hull", 200, isBaseHull=True) for name in names]
    result = read(actor() | {"items": hulls})
    assert parts(result.sheet).get("configuration", "standard") == "standard"
    assert "Left out, as a second base hull: Distributed Pod." in result.remarks


def test_damaged_and_destroyed_components_are_named_as_the_commands_name_them(book):
    draft = CEPHEUS.read_foreign(
        actor(
            component("Jump Drive B", "drive", status="damaged"),
            component("Stateroom", "accommodations", quantity=3),
            component("Stateroom", "accommodations", quantity=2, status="destroyed"),
            component("Single Turret", "mount", status="destroyed"),
            component("Double Turret", "mount"),
            component("Pulse Laser", "armament", quantity=2, status="destroyed"),
            component("Sandcaster", "armament", status="damaged"),
            component("Fuel", "fuel", 20, status="damaged"),
            component("Hot tub", "other", status="damaged"),
            component("Vault", "other", status="off"),
        )
    )
    assert draft.damaged == ("jump_drive", "fuel_tons=20", "custom#1", "turret#2=+sandcaster")
    assert draft.destroyed == ("stateroom=2", "turret#1", "turret#2=+pulse_laser")
    sheet = book.new("H", *(f"{o.part}={o.value}" for o in draft.orders), system="cepheus").sheet
    book.acquire(
        "H", price=0, note="A wreck", waive=sorted({each.rule for each in sheet.violations})
    )
    book.damage("H", *draft.damaged)
    book.destroy("H", *draft.destroyed)
    left = parts(book.show("H"))
    assert left["stateroom"] == 3
    assert [value for key, value in left.items() if "turret" in key] == ["double:sandcaster"]


def test_an_export_has_weapons_dice_cargo_damage_and_the_loan_as_signed():
    orders = ["hull_tons=200", "stateroom=4", "turret=single:pulse_laser", "fusion_gun"]
    design = plan(CEPHEUS, CEPHEUS.pack, {}, orders).design
    hit = Thing("T1-1", Decimal(0), Decimal(1), "")._replace(hits=1)
    standing, loan = Standing(things={"stateroom": (hit,)}), writer.Mortgage(90_000, 7_000_000)
    document = json.loads(writer.write(CEPHEUS, "H", CEPHEUS.pack, design, standing, loan))
    dice = {item["name"]: item["system"].get("damage") for item in document["items"]}
    assert (dice["Pulse laser"], dice["Fusion gun bay"]) == ("2d6", "5d6")
    ship = document["system"]
    assert f"{200 - 10 - 16 - 2 - 50} tons" in ship["cargo"]  # bridge, rooms, fire control, bay
    assert ship["mortgageCost"] == "90000"
    assert "Cr7,000,000" in ship["financeNotes"]
    assert CEPHEUS.read_foreign(document).damaged == ("stateroom=1",)


def test_an_export_has_the_loan_as_signed(book):
    book.acquire("B", template="merchant_trader", price="24M", owner="Tern")
    book.finance("B", down="12M")
    signed = book.costs("B").lines[-1].amount
    assert str(signed) in json.loads(book.export("B", "twodsix"))["system"]["mortgageCost"].replace(
        ",", ""
    )
    assert signed != book.show("B").price // 240


@pytest.mark.parametrize(
    ("template", "hits"),
    [
        ("corvette", "jump_drive jump_drive m_drive m_drive hull=4"),
        ("corvette", "armour=3 hull=6 structure=2 hold hold bridge bridge bridge fuel fuel"),
        ("corvette", "turret#1 turret#1 turret#3 turret#3=+beam_laser stateroom=2 sensors"),
        ("merchant_trader", "sensors sensors m_drive m_drive m_drive"),
    ],
)
def test_damage_goes_out_and_comes_back(book, tmp_path, template, hits):
    book.acquire("C", template=template, price=1)
    sent = book.damage("C", *hits.split()).sheet
    (path := tmp_path / "actor.json").write_text(book.export("C", "twodsix"))
    book.import_file(path, name="D")
    back = book.show("D")
    assert Counter(back.damage) == Counter(sent.damage)
    assert back.stats == sent.stats


def test_hits_and_gauges_are_read_within_what_the_rules_allow():
    drive = component("Jump Drive B", "drive", hits=9)
    gauges = {"hull": {"value": 1, "max": 4}, "armor": {"value": 0, "max": 4}}
    draft = CEPHEUS.read_foreign(actor(drive, shipStats=gauges))
    assert draft.damaged == ("jump_drive", "jump_drive", "hull=3")
    assert "jump drive is still aboard, so it is entered with 2 hits." in draft.remarks
    assert any("armour gauge reads 0 of 4" in each for each in draft.remarks)


def test_an_actors_money_is_named_as_left_out():
    draft = CEPHEUS.read_foreign(actor(financeValues={"cash": 250_000}, commonFunds=900.5))
    told = " ".join(draft.remarks)
    assert "cash of Cr250,000" in told
    assert "common funds of Cr901" in told
