"""Factors, floors, least classes, text and points, mostly in Deep Lanes."""

from pathlib import Path

import pytest

from keelbook.domain.packs import Pack
from keelbook.domain.rules.house_rules import house_pack, with_settings
from keelbook.domain.rules.registry import get_system
from keelbook.ledger import BadPack, Book, NoSolution
from ships import parts, refused

LANES = Path(__file__).parents[3] / "examples" / "games" / "deep-lanes.toml"
CRUISER = "hull=cruiser torch=2 scoop bulkheads=2 lance=2 pile"
GAME = """
[hulls.sloop]
cost = 8_000
class = 2
factors = { cost_class = 10 }
limits = { mass = 20 }
stats = { planks = 20, rig = "fore and aft" }

[parts.mast]
cost = 100
scales = { cost = "cost_class", uses = "class" }
floor = { cost = 50 }
uses = { mass = 1 }
stats = { rig = "square" }

[parts.jib]
cost = 5
stats = { rig = "jib", pace = "2" }

[damage]
points = ["planks"]
"""


def saved(text):
    Path("game.toml").write_text(text, encoding="utf-8")
    return "game.toml"


def new(book, orders, rules=LANES, name="Wren"):
    return book.new(name, *orders.split(), system="freeform", rules=rules).sheet


def test_a_cruiser_is_priced_as_the_arithmetic_says(keelbook, book):
    sheet = new(book, CRUISER)
    # The hull is of class 4 and cost class 30. Torches scale by the first alone.
    scaled = 2 * 180_000 * 4 + 12_000 * 30 + 2 * 35_000 * 30
    assert sheet.price == 60_000_000 + scaled + 2 * 4_000_000 + 240_000
    assert sheet.budgets["mass"].used == (2 * 3 + 0.5 + 2 * 2) * 4 + 2 * 18 + 4
    assert (sheet.budgets["power"].used, sheet.legal) == (2 * 2 * 4 + 2 * 12, True)
    assert (sheet.stats["hull_points"], sheet.stats["salvo"]) == (55 + 2 * 3 * 4, "2 x 3d8+2")
    assert "Cr35,000 x cost class 30" in " ".join(
        line.arithmetic for line in book.price("Wren").lines
    )
    assert "2 x 3d8+2" in keelbook("show Wren").stdout
    assert sheet.house_figures == ()


def test_a_scaled_figure_stops_at_its_floor(book):
    sheet = new(book, "hull=tramp scoop")
    assert (sheet.price, sheet.budgets["mass"].used) == (2_000_000 + 20_000, 1)
    (scoop,) = Book.parts("freeform", LANES, matching="scoop")
    assert scoop.cost == "Cr12,000 x cost class, at least Cr20,000"


def test_a_part_needs_its_least_class(book):
    (breach,) = new(book, "hull=clipper lance").violations
    assert (breach.rule, "class 4" in breach.said) == ("hull_too_small", True)


def test_the_shipwright_keeps_to_least_classes_and_floors(book):
    found = book.solve("lance=1", "scoop=1", system="freeform", rules=LANES, save="Law")
    assert found.credits == 60_000_000 + 4_000_000 + 12_000 * 30
    assert parts(book.show("Law"))["hull"] == "cruiser"
    assert book.solve("scoop=1", system="freeform", rules=LANES).credits == 2_000_000 + 20_000
    with pytest.raises(NoSolution):
        book.solve("hull=clipper", "lance=1", system="freeform", rules=LANES)


def test_the_parts_texts_take_the_place_of_the_hulls(book):
    assert new(book, "hull=sloop", saved(GAME)).stats["rig"] == "fore and aft"
    stats = book.fit("Wren", "mast=2", "jib").sheet.stats
    assert (stats["rig"], stats["pace"]) == ("2 x square, jib", 2)


def test_a_stat_takes_damage_as_points(book):
    new(book, "hull=tramp bulkheads")
    book.commission("Wren", days=0)
    assert book.damage("Wren", "hull_points=5").sheet.stats["hull_points"] == 10 + 3 - 5
    with refused(book, "has 8 left"):
        book.damage("Wren", "hull_points=9")
    assert book.retrofit("Wren", "bulkheads").sheet.stats["hull_points"] == 10 + 6 - 5
    mended = book.repair("Wren", "hull_points", hits=2)
    assert (mended.credits, mended.sheet.stats["hull_points"]) == (2 * 9_000, 13)
    assert book.repair("Wren").sheet.stats["hull_points"] == 16
    assert book.verify().ok


def test_points_with_no_price_share_the_hulls(book):
    new(book, "hull=sloop", saved(GAME))
    book.commission("Wren")
    book.damage("Wren", "planks=3")
    assert book.repair("Wren").credits == 3 * 8_000 / 4 / 20


def test_a_setting_adds_them_to_a_game_that_was_stored_without_them():
    system = get_system("freeform")
    game = house_pack(system, 'hulls.tug.cost = 1\nparts.oar = { cost = 2, scales = ["cost"] }')
    meta = {"system": "freeform", "title": "Old", "open": ["hulls", "parts"]}
    meta |= {"rows": {"hulls": {"cost": 0}, "parts": {"cost": 0}}}
    old = Pack({"pack": meta, **{k: v for k, v in game.data.items() if k != "damage"}})
    settings = ["hulls.tug.factors.price=2.5", 'parts.oar.scales={cost="price"}']
    pack = with_settings(system, system.stored_pack(old.text), settings)
    assert system.assess(pack, {"hull": "tug", "oar": "1"}).price == 1 + 2 * 2.5


def test_a_setting_cannot_drop_what_a_list_scales(book):
    new(book, "hull=tramp")
    with refused(book, "parts.torch.scales: is a list"):
        book.adopt("Wren", settings="parts.torch.scales.cost=cost_class")
    book.adopt("Wren", settings='parts.scoop.scales=["cost", "uses"]')
    exported = saved(book.export_rules(ship="Wren").text)
    assert new(book, "hull=cruiser scoop", exported, "Law").price == 60_000_000 + 12_000 * 4


@pytest.mark.parametrize(
    ("right", "wrong", "told"),
    [
        ('"cost_class"', '"cost_clas"', r"mast.scales.cost: .* Did you mean cost_class\?"),
        ('{ cost = "cost_class"', '{ cots = "class"', r"scales.cots: .* Did you mean cost\?"),
        ('"cost_class"', "10", "mast.scales.cost: needs text"),
        ('{ cost = "cost_class", uses = "class" }', "3", "mast.scales: needs a list .* or a table"),
        ("[parts.jib]", "[hulls.raft]\ncost = 1\n[parts.jib]", "raft.factors: lacks cost_class"),
        ("cost_class = 10", "cost_class = 0", "cost_class: must be above 0"),
        ("cost_class = 10", "cost_class = 1, class = 3", "factors.class: that is no factor"),
        ("{ cost = 50 }", "{ raises.mass = 1 }", "floor.raises: that figure does not scale"),
        ("{ cost = 50 }", "{ uses.mas = 1 }", r"floor.uses: .* Did you mean mass\?"),
        ("{ cost = 50 }", "5", "mast.floor: needs a table"),
        ("cost = 5\n", 'cost = 5\nmin_class = "sloop"\n', "jib.min_class: needs a number"),
        ('rig = "jib"', "rig = 3", "is text, and parts.jib.stats.rig a number"),
        ('rig = "jib"', "rig = [1]", "stats.rig: needs a number or text"),
        ('rig = "jib"', 'rig = ""', "stats.rig: is empty"),
        ('["planks"]', '["rig"]', "damage.points: 'rig' is no stat that is a number"),
        ('["planks"]', '["planks"]\npoint_cost.plank = 1', r"Did you mean planks\?"),
        ("planks", "hull", "Rename the stat, as hull_points"),
    ],
)
def test_a_mistake_is_told_with_its_key(right, wrong, told):
    with pytest.raises(BadPack, match=told):
        Book.parts("freeform", saved(GAME.replace(right, wrong)))
