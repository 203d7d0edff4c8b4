"""Naming what is hit and what is mended, and the points that the other systems' texts give."""

import pytest

from keelbook.domain.errors import Refusal


@pytest.fixture
def trader(book):
    book.acquire("B", template="merchant_trader", price=1, owner="Tern", date="001-1105")
    return book


def hits(sheet):
    return [(each.part, each.count, each.hits) for each in sheet.damage]


def test_several_orders_for_one_part_add_up(trader):
    trader.retrofit("B", "turret=triple:pulse_laser,sandcaster")
    trader.damage("B", "stateroom=3", "pulse_laser", "sandcaster")
    result = trader.repair("B", "stateroom=1", "stateroom=1", "pulse_laser", "sandcaster")
    assert result.credits == (2 * 500_000 + 500_000 + 250_000) // 4
    assert hits(result.sheet) == [("stateroom", 1, 1)]


@pytest.mark.parametrize("order", ["0", "-1", "1.5", "3", "some"])
def test_a_repair_of_an_impossible_number_is_refused(trader, order):
    trader.damage("B", "stateroom=2")
    with pytest.raises(Refusal):
        trader.repair("B", f"stateroom={order}")


def test_a_repair_keeps_to_the_sort_of_turret_that_it_names(trader):
    trader.retrofit("B", "turret=single:pulse_laser", "turret=single:sandcaster")
    trader.damage("B", "turret=all")
    assert hits(trader.repair("B", "turret=single:sandcaster").sheet) == [("turret#1", 1, 1)]


def test_thinner_armour_is_still_damaged(book):
    book.acquire("M", template="system_monitor", price=1, date="001-1105")
    book.damage("M", "armour")
    sheet = book.retrofit("M", "armour=8").sheet
    assert (hits(sheet), sheet.stats["armour"]) == ([("armour", 1, 1)], 7)


def test_a_modular_frame_loses_hull_and_structure_points(book):
    # Scale IV has Hull 80 and Structure 40, and a reinforcement adds 10 Hull.
    book.new("M", "frame=IV", system="modular")
    frame = book.show("M").price
    book.commission("M", waive=[each.rule for each in book.show("M").violations], note="A shell")
    stats = book.damage("M", "hull=30", "structure").sheet.stats
    assert (stats["hull"], stats["structure"]) == (50, 39)
    assert book.repair("M", "hull", quote=True).credits == frame * 30 // 120 // 4
    book.retrofit("M", "hull_reinforcement")
    assert book.damage("M", "hull=60").sheet.stats["hull"] == 0
    with pytest.raises(Refusal):
        book.damage("M", "hull")
    assert book.repair("M").sheet.stats["hull"] == 90


def test_a_points_hull_loses_hull_and_system_points(book):
    whole = book.acquire("K", template="kharos_freighter", price=1, date="001-1105").sheet.stats
    stats = book.damage("K", "hull_points=5", "system_points").sheet.stats
    assert [whole[name] - stats[name] for name in ("hull_points", "system_points")] == [5, 1]
    with pytest.raises(Refusal, match="no table of hit locations"):
        book.damage("K", roll=10)
    assert book.repair("K").sheet.stats == whole


@pytest.mark.parametrize("word", ["drive", "of", "200"])
def test_a_word_from_a_fitted_parts_line_on_the_bill_is_nothing_to_hit(trader, word):
    with pytest.raises(Refusal, match="has no part"):
        trader.damage("B", word)


def test_what_nobody_fits_is_hit_by_its_name_on_the_bill(book):
    book.acquire("H", template="corsair", system="hybrid", price=1, date="001-1105")
    assert hits(book.damage("H", "bridge").sheet) == [("bridge", 1, 1)]
    book.acquire("W", template="line_warship", system="bands", price=1)
    assert hits(book.damage("W", "hull").sheet) == [("hull", 1, 1)]


def test_damage_is_told_in_words_that_can_be_typed_back(trader):
    # The third hit destroys a jump drive, and later ones go to the structure.
    remarks = trader.damage("B", *["jump_drive"] * 4).remarks
    assert "Jump drive is already destroyed, so the hit goes to the structure." in remarks
    trader.retrofit("B", "turret=single")
    trader.damage("B", "turret#1")
    with pytest.raises(Refusal, match=r"In need of repair: structure, turret #1, jump drive\."):
        trader.repair("B", "stateroom")
    assert not trader.repair("B", "structure", "turret #1", "jump drive").sheet.damage


def test_the_rounding_of_a_bill_is_nothing_to_hit(book):
    book.acquire("W", template="line_warship", system="bands", price=1)
    assert book.price("W").lines[-1].label == "Rounding"
    with pytest.raises(Refusal, match="has no part"):
        book.damage("W", "rounding")


def test_a_hit_on_the_hull_costs_a_point_whatever_the_track_is_called(book):
    book.acquire("K", template="kharos_freighter", system="points", price=1)
    damage = book.damage("K", "hull").sheet.damage
    assert [(each.part, each.count) for each in damage] == [("hull_points", 1)]
