"""Craft in bays."""

import pytest

from designs import Yard
from keelbook.domain.errors import Refusal

yard = Yard("modular")


@pytest.mark.parametrize(
    ("bays", "scales", "left_out"),
    [
        ("", "1", 1),
        ("drop_pod_bay", "1", 0),
        ("drop_pod_bay", "11", 1),
        ("drop_pod_bay", "2", 1),
        ("small_craft_bay", "2", 0),
        ("small_craft_bay", "11", 1),
        ("small_craft_bay=2", "3", 1),
        ("hangar_bay", "3", 0),
        ("hangar_bay", "22", 0),
        ("hangar_bay", "122", 1),
        ("hangar_bay", "31", 1),
        ("hangar_bay=2", "4", 1),
        ("hangar_bay=2 drop_pod_bay small_craft_bay", "12321", 0),
    ],
)
def test_each_craft_needs_a_place_in_a_bay_of_its_scale(bays, scales, left_out):
    craft = " ".join(f"carried_craft=Boat:{scale}:1000" for scale in scales)
    broken = yard.assess(f"frame=VI bridge {bays} {craft}").violations
    assert {each.rule: each.excess for each in broken} == (
        {"craft_bays": left_out} if left_out else {}
    )


def test_a_new_craft_adds_its_own_price_and_is_no_module():
    bare = "frame=V bridge hangar_bay bulk"
    ship = yard.assess(f"{bare} carried_craft=scout")
    assert ship.price == (20_000_000 + 500_000 + 2_000_000) * 9 // 10 + 10_800_000
    assert (ship.stats["modules"], ship.stats["carried_craft"], ship.violations) == (2, 1, ())
    assert yard.retrofit(bare, "carried_craft=scout").days == 0


def test_a_ship_of_the_book_comes_aboard_as_itself(book):
    for name, parts in (("Tender", "frame=V small_craft_bay"), ("Gig", "frame=II")):
        book.new(name, "bridge", *parts.split(), system="modular", owner="Tern")
        book.commission(name)
    result = book.retrofit("Tender", "carried_craft=Gig")
    assert (result.credits, result.price) == (0, 21_500_000 + 1_000_000)
    assert result.sheet.stats["maintenance_per_year"] == 21_500
    with pytest.raises(Refusal, match="no bay for 1 carried craft"):
        book.retrofit("Tender", remove=["small_craft_bay"])
    book.transfer("Tender", to="Skua")
    assert book.show("Gig").owner == "Skua"


@pytest.mark.parametrize(
    ("craft", "bays"),
    [
        ("Pod:1:1000", {"drop_pod_bay": "1"}),
        ("Gig:2:1000", {"small_craft_bay": "1"}),
        ("scout", {"hangar_bay": "1"}),
    ],
)
def test_the_shipwright_fits_the_cheapest_bay_for_a_demanded_craft(book, craft, bays):
    orders = book.solve(f"carried_craft={craft}", system="modular").orders
    assert dict(order.split("=") for order in orders if "_bay=" in order) == bays
