import re
from dataclasses import replace
from decimal import Decimal
from html import unescape
from xml.etree import ElementTree

import pytest

from keelbook.domain.rules.registry import SYSTEM_NAMES
from keelbook.ledger import Book
from keelbook.projections.cutaway.contents import cutaway_of
from keelbook.projections.cutaway.drawing import draw
from keelbook.projections.dossier.typesetting import templates
from ships import beagle, kestrel, trader

figure = templates.get_template("cutaway.html").module.figure


def polygons(path):
    for shape in path.split("M")[1:]:
        numbers = [int(each) for each in re.findall(r"-?\d+", shape)]
        yield list(zip(numbers[::2], numbers[1::2], strict=True))


def area(path):
    """By the shoelace formula."""
    return sum(
        abs(sum(x * v - u * y for (x, y), (u, v) in zip(p, p[1:] + p[:1], strict=True))) / 2
        for p in polygons(path)
    )


def sizes(ship):
    return {each.said: each.size for each in ship.compartments if each.size}


def named(drawing):
    return {item.name: item for item in drawing.items}


def test_a_traders_parts_have_the_tons_of_the_rules(book):
    trader(book)
    taken = sizes(book.cutaway("B"))
    # A stateroom is 4 tons, a low berth half a ton, and the bridge of a 200-ton hull is 10.
    assert (taken["10 staterooms"], taken["20 low berths"], taken["bridge"]) == (40, 10, 10)
    assert taken["hold"] == 85
    assert sum(taken.values()) == 200


@pytest.mark.parametrize("system", SYSTEM_NAMES)
def test_each_parts_area_is_its_share_of_the_budget_and_every_part_can_be_reached(book, system):
    by_price = sorted(Book.templates(system), key=lambda template: template.price)
    for template in by_price[0], by_price[-1]:
        sheet = book.new(template.key, system=system, template=template.key).sheet
        ship, drawing = book.cutaway(template.key), draw(sheet)
        assert ship.to_scale
        assert "other fittings" not in sizes(ship)
        whole = float(max(ship.used, ship.limit))
        shares = sorted(float(each.size) / whole for each in ship.compartments if each.size)
        hull = area(drawing.hull.outline())
        drawn = sorted(area(item.path) / hull for item in drawing.items if item.path)
        assert drawn == pytest.approx(shares, abs=0.006)
        links = set(re.findall(r'data-part="([^"]+)" href', figure(sheet, link="?part=")))
        assert links == {share.part for share in sheet.shares if share.part}


def test_drives_are_aft_and_the_bridge_is_forward(book):
    trader(book)
    items = named(draw(book.show("B")))
    order = ["Jump drive A", "24 tons of fuel", "Hold", "10 staterooms", "Bridge"]
    sterns = [min(next(polygons(items[name].path)))[0] for name in order]
    assert sterns == sorted(set(sterns))


def test_damage_is_hatched_in_proportion_and_told_in_words(book):
    trader(book)
    book.damage("B", "stateroom=2", "hull", "computer")
    drawing = draw(book.show("B"))
    cabins = named(drawing)["10 staterooms"]
    assert cabins.damage == "2 of 10 damaged"
    assert area(cabins.hatched) / area(cabins.path) == pytest.approx(0.2, abs=0.01)
    assert drawing.unseen_damage == ["hull: 1 of 4 damaged", "Model 2 computer: damaged"]


def test_lots_fill_their_share_of_the_hold(book):
    trader(book)
    book.load("B", "grain", 34)
    book.load("B", "mail", 17)
    items = named(draw(book.show("B")))
    filled = [area(items[lot].path) / area(items["Hold"].path) for lot in ("Grain", "Mail")]
    assert filled == pytest.approx([34 / 85, 17 / 85], abs=0.01)
    assert items["Hold"].amount == "34 tons free"


def test_an_over_full_ship_says_by_how_much(book):
    book.new("B", system="cepheus", template="merchant_trader")
    drawing = draw(book.fit("B", "custom=ballast:100:0").sheet)
    # The hold was 85 tons.
    assert drawing.measure == "215 of 200 tons: 15 too many"
    assert area(drawing.needed) > area(drawing.hull.outline())
    assert "Hold" not in named(drawing)


def test_a_quote_shows_what_comes_and_goes(book):
    trader(book)
    parts, out = ("laboratory", "stateroom=+1"), ["low_berth=all"]
    drawing = draw(book.retrofit("B", *parts, remove=out, quote=True).sheet, book.show("B"))
    assert {item.name: item.change for item in drawing.items if item.change} == {
        "Laboratory": "new",
        "11 staterooms": "was 10 staterooms",
    }
    assert [item.name for item in drawing.gone] == ["20 low berths"]


def test_commissioning_brings_nothing_new(book):
    before = book.new("B", system="cepheus", template="merchant_trader").sheet
    drawing = draw(book.commission("B").sheet, before)
    assert [item for item in drawing.items if item.change] == drawing.gone == []


def test_points_spent_beyond_the_yards_have_a_compartment(book):
    kestrel(book)
    book.retrofit("Kestrel", "speed=+1")
    # The step is 3 points at the yard, and twice that in a refit.
    assert sizes(book.cutaway("Kestrel"))["spent on refits"] == 3
    assert "spent on refits" not in sizes(book.cutaway("Kestrel", at=book.head()[0] - 1))


@pytest.mark.parametrize("budgets", ["unnamed", "none"])
def test_a_system_that_gives_no_sizes_is_drawn_evenly_and_says_so(book, budgets):
    beagle(book)
    sheet = book.show("Beagle")
    shares = tuple(replace(each, size=0) for each in sheet.shares if each.kind == "drive")
    sheet = replace(sheet, shares=shares, budgets=sheet.budgets if budgets == "unnamed" else {})
    drawing = draw(sheet)
    drives = [area(item.path) for item in drawing.items if item.kind == "drive"]
    assert drives == pytest.approx([drives[0]] * 3, rel=0.03)
    assert "not to scale" in drawing.measure.lower()


def test_a_bare_hull_and_a_speck_in_a_giant_can_be_drawn(book):
    bare = book.new("Bare", "scale=4", "builder=kharos", system="points").sheet
    assert [item.name for item in draw(bare).items] == ["Free"]
    ship = cutaway_of(book.new("Big", system="cepheus", template="dreadnought").sheet)
    first, *others = (each for each in ship.compartments if each.size)
    specks = tuple(replace(each, size=Decimal("0.0001")) for each in others)
    drawing = draw(replace(ship, compartments=(replace(first, size=10**9), *specks)))
    assert all(item.path for item in drawing.items)


def test_a_tap_on_any_part_opens_its_page(book, visitor):
    trader(book)
    links = re.findall(r'data-part="([^"]+)" href="([^"]+)"', visitor.get("/ship", ship="B"))
    assert {"bridge", "hold", "stateroom", "computer"} <= dict(links).keys()
    for link in dict(links).values():
        assert "Damage" in visitor.client.get(unescape(link)).text, link


def test_the_svg_file_is_well_formed_and_names_stay_text(book, keelbook):
    name = "</text><script>alert(1)</script> & co"
    beagle(book, name)
    book.retrofit(name, f"custom={name}:30:1")
    svg = book.export(name, "svg")
    root = ElementTree.fromstring(svg)
    assert not [each for each in root.iter() if each.tag.endswith("script")]
    assert name in [each.text for each in root.iter()]
    assert "var(" not in svg
    assert "<script" not in figure(book.show(name), link="?part=")
