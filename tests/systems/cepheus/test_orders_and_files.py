import random
import re
from functools import partial

import pytest
import tomli_w
from jsonschema import Draft202012Validator

from designs import Yard, total
from keelbook.domain.errors import Refusal
from keelbook.domain.parts import Choice, Level, Order, Several
from keelbook.domain.rules.planning import plan
from keelbook.domain.rules.templates import built_in_craft, templates
from keelbook.domain.state.ship import Ship
from keelbook.domain.values.documents import parse_toml
from keelbook.domain.worksheet import Worksheet

YARD = Yard("cepheus")
SCHEMA = Draft202012Validator(YARD.system.design_schema())
CRAFT = partial(built_in_craft, YARD.system, YARD.pack)


def typed(*orders):
    return plan(YARD.system, YARD.pack, {}, ["hull_tons=200", *orders], find_craft=CRAFT).design


def read(text):
    orders = YARD.system.read_design(parse_toml(text, "The file"))
    return plan(YARD.system, YARD.pack, {}, orders, find_craft=CRAFT).design


def written(design):
    return tomli_w.dumps(YARD.system.write_design(YARD.pack, design))


@pytest.mark.parametrize(
    ("loose", "clean"),
    [
        ("Hull=1,000 tons", "hull_tons=1000"),
        ("TL=TL12", "tech_level=12"),
        ("Maneuver-Drive=SA", "manoeuvre_drive=sA"),
        ("fuel=24t", "fuel_tons=24"),
        ("Armor=Bonded Superdense:12", "armour_type=bonded_superdense armour=12"),
        ("crystaliron", "armour_type=crystaliron armour=4"),
        ("computer=Model 2/BIS", "computer=2 bis"),
        ("jump_drive=B:warp", "drive_type=warp jump_drive=B"),
        ("fission_plant=c", "plant_type=fission power_plant=C"),
        ("backup_computer=1", "spare=computer:1"),
        ("bay=2xparticle beam", "particle_beam=2"),
        ("software=Jump Control/2", "jump_control=2"),
        ("hangar=cutter", "cutter=1"),
        ("hangar=10t", "custom_hangar=10"),
        ("armouries=2", "armory=2"),
        ("triple_turret=2", "turret=triple turret=triple"),
        ("turret=Sandcaster + beam laser", "turret=double:beam_laser,sandcaster"),
        (
            "turret=Triple Turret:2x missiles,popup",
            "turret=triple+pop_up:missile_rack,missile_rack",
        ),
    ],
)
def test_an_order_as_people_type_it_is_the_clean_one(loose, clean):
    assert typed(loose) == typed(*clean.split())


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ("jump_drive=I", "not a known jump drive"),
        ("turret=triple:beam_lazer", "Did you mean beam_laser"),
        ("turret=single+fixed+pop_up", "cannot be both"),
        ("turret=triple:999999999xsandcaster", "too much for one turret"),
        ("beam_laser", "room in a turret"),
        ("custom_hangar=0", "above 0"),
        ("spare=power_plant", "Write it as spare=power_plant:Z"),
        ("computer=2/fob", "computer option"),
        ("cargo=80", "left over"),
        ("carried_craft=figter", "Did you mean fighter"),
    ],
)
def test_an_impossible_order_is_refused_with_its_cause(order, message):
    with pytest.raises(Refusal, match=message):
        typed(order)


@pytest.mark.parametrize("template", templates(YARD.system), ids=lambda template: template.key)
def test_a_template_fits_the_schema_and_survives_a_file(template):
    SCHEMA.validate(template.design)
    design = YARD.template(template.key)
    assert read(written(design)) == design


def test_a_file_takes_any_spelling_and_plain_part_names():
    text = """
        Hull-Tons = "200"
        Armor = { Type = "Crystaliron", POINTS = 4 }
        stateroom = 3
        turret = ["single:sandcaster"]
        Hangars = { "Repair Drones" = true }
        unlisted = [{ name = "4x4 rover", cost = "MCr0.5" }, { name = "lightening", tons = -2 }]
    """
    assert read(text) == typed(
        *("armour=crystaliron:4", "stateroom=3", "turret=sandcaster", "repair_drones"),
        *("custom=1x4x4 rover:0:500000", Order("custom", "lightening:-2:0")),
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('turets = [{ mount = "single" }]', "'turets'.*Did you mean turrets"),
        ('jump_driv = "A"', "'jump_driv'.*Did you mean jump_drive"),
        ("components = { fuel_procesor = 1 }", "'fuel_procesor'.*Did you mean fuel_processor"),
        ('turrets = [{ mount = "single", wepons = [] }]', "'wepons'.*Did you mean weapons"),
        ('turrets = [{ mount = "single", count = -1 }]', "turrets.count.*negative"),
        ('turrets = [{ mount = "single", count = 1e9 }]', "turrets.count.*out of range"),
        ('turrets = [{ mount = "single", fixed = "no" }]', "turrets.fixed.*true or false"),
        ('turrets = { mount = "single" }', "'turrets' needs a list"),
        ('armour = { type = "crystaliron" }', "'armour' lacks points"),
        ("armour = [2]", "'armour' needs a table"),
        ("software = 2", "'software' needs a table"),
        ("bays = { fusion_gun = [1] }", "bays.fusion_gun.*number or text"),
        ("stateroom = [1, 2]", "'stateroom' cannot hold"),
        ("stateroom = 1\naccommodations = { stateroom = 2 }", "'stateroom' twice"),
        ("HULL_TONS = 100", "'hull_tons' twice"),
        ("fuel_tons = nan", "needs a number"),
    ],
)
def test_a_bad_file_is_refused_with_its_key(line, message):
    with pytest.raises(Refusal, match=message):
        read(f"hull_tons = 200\n{line}")


def test_a_carried_craft_is_written_by_key_only_if_it_is_the_built_in():
    design = typed("craft=2xlaunch", "craft=fighter:10:5", "craft=Gig:20:4797000@12")
    table = YARD.system.write_design(YARD.pack, design)
    assert table["carried_craft"] == {"launch": 2, "fighter:10:5": 1, "Gig:20:4797000": 1}
    assert YARD.assess(read(written(design))).price == YARD.assess(design).price


def any_order(part, dice):
    match part:
        case Choice(options=options):
            return f"{part.name}={dice.choice(options)}"
        case Level():
            return f"{part.name}={dice.choice([1, 2, 7, 300])}"
        case Several(example=example):
            return f"{part.name}={dice.randint(1, 3)}x{example}"


@pytest.mark.parametrize("seed", range(40))
def test_any_heap_of_parts_is_assessed_written_and_described_in_any_order(seed):
    dice, (hull, *others) = random.Random(seed), YARD.system.catalogue(YARD.pack, {})
    design = typed(*(any_order(part, dice) for part in [hull, *dice.sample(others, 25)]))
    sheet = YARD.assess(design)
    assert total(sheet.lines) == sheet.price
    assert {line.part for line in sheet.lines} <= {"", "electronics", *design}
    assert YARD.assess(dict(reversed(design.items()))) == sheet
    SCHEMA.validate(parse_toml(written(design), "The file"))
    assert read(written(design)) == design
    assert (
        YARD.system.export("usd", Ship(name="Heap", design=design), YARD.pack, "").count("\n") == 1
    )
    YARD.system.upkeep(Worksheet(YARD.pack), design, sheet)


def test_the_description_gives_its_fields_in_order():
    text = YARD.system.export(
        "usd", Ship(name="Vigil", design=YARD.template("light_cruiser")), YARD.pack, ""
    )
    fields = [
        *("1,000-ton hull (20 Hull, 20 Structure), Vigil", "jump drive H", "Jump-2 and 3-G"),
        *("344 tons", "Model 3/fib", "Advanced sensors (DM+1)", "23 staterooms", "10 hardpoints"),
        *("1 particle beam bay", "6 triple turrets (3 beam lasers each)", "540 smart missiles"),
        *("4 hangars", "4 x fighter", "40.5 tons", "Crystaliron armour (11 points)", "stealth"),
        *("2 armories", "43 escape pods", "crew of 13", "32 passengers", "MCr581.04", "108 weeks"),
    ]
    assert re.search(".*".join(map(re.escape, fields)), text), text
    with pytest.raises(Refusal, match="cannot be exported as pdf"):
        YARD.system.export("pdf", Ship(name="Vigil", design=YARD.template("launch")), YARD.pack, "")
