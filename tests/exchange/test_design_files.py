import tomllib
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import pytest
import tomli_w

from keelbook.domain.rules.registry import SYSTEM_NAMES, get_system
from keelbook.domain.rules.templates import find_template, templates
from ships import KESTREL, POINT, beagle, kestrel, parts, refused

VESSELS = tomllib.loads(
    (Path(__file__).parents[1] / "systems/cepheus/vessels.toml").read_text(encoding="utf-8"),
    parse_float=Decimal,
)
DESIGN = 'name = "Kestrel"\nsystem = "points"\n[design]\nscale = 4\nbuilder = "kharos"\n'


def moved(book, other, ship):
    Path("moved.toml").write_text(book.export(ship, "toml"), encoding="utf-8")
    return other.import_file("moved.toml").sheet


@pytest.mark.parametrize("key", VESSELS)
def test_each_published_vessel_imports_with_its_recomputed_cargo_and_price(saved, book, key):
    design = find_template(get_system("cepheus"), key).design
    sheet = book.import_file(
        saved(tomli_w.dumps({"name": "Test", "system": "cepheus", "design": design}))
    ).sheet
    expected = VESSELS[key]["recomputed"]
    assert (sheet.stats["cargo_tons"], sheet.price) == (expected["cargo_tons"], expected["price"])
    assert (sheet.status, sheet.paid) == ("yard", 0)


@pytest.mark.parametrize("system", SYSTEM_NAMES)
def test_every_template_with_custom_parts_has_the_same_sheet_in_another_book(book, other, system):
    odd = ['custom=1x4x4 "rover": mk2:1:Cr9,000', "custom=shrine:0:0"]
    for template in templates(get_system(system)):
        name = f"The {template.name}"
        book.new(name, *odd, system=system, template=template.key, owner="Tern")
        assert moved(book, other, name) == book.show(name)


@pytest.mark.parametrize("hull", ["--system cepheus", "--system hybrid tl=12"])
@pytest.mark.parametrize("craft", ["Little Gig", "4x4", "launch"])
def test_a_craft_from_the_book_travels_with_its_carrier(keelbook, book, other, hull, craft):
    keelbook(f"new '{craft}' {hull} hull_tons=20 custom=winch:1:777")
    keelbook(f"new Carrier {hull} hull_tons=400 'carried_craft=2x{craft}'")
    sheet = moved(book, other, "Carrier")
    assert replace(sheet, parts=()) == replace(book.show("Carrier"), parts=())
    assert parts(sheet)["carried_craft#2"] == f"{craft}:20:{book.show(craft).price}"


def test_a_file_may_carry_a_ship_of_the_book_by_name(saved, book):
    gig = book.new("Little Gig", "hull_tons=20", system="cepheus").price
    bare = book.new("Bare", "hull_tons=400", system="cepheus").price
    text = 'name="C"\nsystem="cepheus"\n[design]\nhull_tons=400\ncarried_craft={"little gig"=2}'
    assert book.import_file(saved(text)).price == bare + 2 * gig


def test_house_rules_travel_in_the_file(saved, book, other):
    rules = "[accommodations.stateroom]\ncost = 600_000\n[parts.shrine]\nsize = 1.5\ncost = 70"
    book.new(
        "B", "hull_tons=200", "stateroom=2", "shrine", system="cepheus", rules=saved(rules, "r")
    )
    assert tomllib.loads(book.export("B"))["rules"]["parts"]["shrine"]["cost"] == 70
    assert moved(book, other, "B") == book.show("B")
    assert other.show("B").price == 8_000_000 + 1_000_000 + 2 * 600_000 + 70  # hull, bridge


def test_rules_on_the_command_line_replace_the_files_own_and_say_so(saved, keelbook):
    text = 'name="B"\nsystem="cepheus"\n[design]\nhull_tons=200\n[rules.hulls.200]\ncost=1'
    saved("[hulls.200]\ncost = 2", "rules.toml")
    result = keelbook.json(f"import {saved(text)} --rules rules.toml")
    assert result["price"] == 1_000_002
    assert "gave way" in result["remarks"][0]


def test_the_past_and_a_branch_can_be_exported(book):
    kestrel(book)
    book.branch("Kestrel", "racer")
    book.fit("Kestrel@racer", "speed=4", date="020-1105")
    book.retrofit("Kestrel", "cargo=12", date="030-1105")
    past, racer = (
        tomllib.loads(text)
        for text in (book.export("Kestrel", at="015-1105"), book.export("Kestrel@racer"))
    )
    assert past["design"] == {"scale": 4, "builder": "kharos", "speed": 3, "cargo": 10}
    assert (racer["name"], racer["design"]["speed"]) == ("Kestrel", 4)


def test_import_takes_a_name_an_owner_and_the_usual_stamp(saved, keelbook):
    file = saved(DESIGN + "speed = 3\ncargo = 10")
    keelbook(f"import {file} --name Merlin --owner Tern --date 2030-01-02 --note Plans --author GM")
    sheet, first = keelbook.json("show Merlin"), keelbook.json("log Merlin")[0]
    assert (sheet["owner"], sheet["price"], sheet["status"]) == ("Tern", KESTREL, "yard")
    assert (first["date"], first["note"], first["author"]) == ("2030-01-02", "Plans", "GM")


def test_a_dry_run_prices_the_ship_and_creates_no_book(saved, keelbook, book):
    result = keelbook.json(f"import {saved(DESIGN + 'cargo = 2')} --dry-run")
    assert (result["price"], result["recorded"], book.exists()) == (2 * POINT, False, False)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DESIGN.replace("name", "nmae"), "'nmae' is not a key.*Did you mean name"),
        (DESIGN + "sped = 3", "no part 'sped'.*Did you mean speed"),
        (DESIGN + "armour = 1\narmor = 2", "'armour' twice"),
        (DESIGN + "speed = [2, 3]", "'speed' twice"),
        (DESIGN + "speed = {a = 1}", "'speed' needs a number"),
        (DESIGN + "cargo = 1e999999", "out of range"),
        (DESIGN + "cargo = nan", "needs a number"),
        (DESIGN + "speed =", "not valid TOML.*line|end of document"),
        (DESIGN + "[rules.nothing]\na = 1", "nothing: no such key"),
        (DESIGN.replace('"Kestrel"', "7"), "name needs text"),
        (DESIGN.replace('name = "Kestrel"', ""), "no name.*name="),
        (DESIGN.replace("Kestrel", "beagle"), "already has a ship.*name="),
        (DESIGN.replace("points", "pionts"), "Did you mean points"),
        (DESIGN.replace("scale = 4", ""), "needs scale"),
        ('name = "A"\nsystem = "points"', r"no \[design\]"),
        ('name = "A"\n[design]\nscale = 4', "names no system"),
        ('[pack]\nsystem = "points"', "house rules, not a ship"),
    ],
)
def test_a_bad_design_file_is_refused_by_name(saved, book, text, message):
    beagle(book)
    with refused(book, f"^ship.toml.*({message})"):
        book.import_file(saved(text))
