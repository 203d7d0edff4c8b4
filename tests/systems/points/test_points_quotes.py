"""What a retrofit's quote says, and the points that are left for one. A point is Cr2,250."""

import pytest

from keelbook.domain.errors import Refusal


def warship(book, *parts):
    book.new("V", "scale=4", "tier=military", "builder=kharos", *parts, system="points")
    book.commission("V")


def test_a_quote_shows_the_rate_the_tier_and_the_doubling(keelbook):
    keelbook("new V --system points scale=4 tier=military builder=kharos")
    keelbook("commission V")
    told = " ".join(keelbook("retrofit V speed=+1 cargo=+2 --quote").stdout.split())
    assert "3 points x Cr2,250 x 3 (military) Cr20,250" in told
    assert "2 points x Cr2,250 x 3 (military) Cr13,500" in told
    assert "It takes 5 points x 2 (retrofit) = 10 points." in told


def test_a_step_that_costs_credits_as_well_as_points_shows_both(book):
    warship(book, "ai_core=basic")
    line = book.retrofit("V", "ai_core=professional", quote=True).lines[0]
    assert line.arithmetic == "(8 points x Cr2,250 + Cr4,000) x 3 (military)"
    assert line.amount == (8 * 2_250 + 4_000) * 3


def test_a_mount_is_work_in_service_and_would_have_been_free_at_the_yard(book):
    warship(book, "hardpoints=2")
    result = book.retrofit("V", "mount=standard", "speed=+1")
    assert result.credits == (2 + 3) * 2_250 * 3 * 5 // 2
    assert [line.part for line in result.lines if "Free at the yard" in line.rule] == ["mount#1"]
    assert book.price("V").day_one == 3 * 2_250 * 3
    assert [each.at_the_yard for each in book.price_part("V", "mount").charges] == [0]


@pytest.mark.parametrize(("terms", "left"), [("steep", 92), ("graded", 184), ("trade_in", 184)])
def test_the_points_left_for_retrofits_follow_the_refit_terms(book, terms, left):
    warship(book, "speed=3")
    sheet = book.adopt("V", settings=f"retrofit.terms={terms}").sheet
    assert sheet.stats["retrofit_points_left"] == left


def test_a_table_may_give_stripped_points_back(book):
    # Speed 10 is 9 steps of 3 points, the sensors are 10, and a block of cargo is 1.
    warship(book, "speed=10", "sensors=military", "cargo=140")
    sheet = book.transfer("V", to="Tern", tier="civilian").sheet
    assert (sheet.stats["speed"], sheet.budgets["points"].used) == (8, 27 + 10 + 140)
    with pytest.raises(Refusal, match="over the Scale 4 budget"):
        book.retrofit("V", "cargo=+14")

    def used(percent):
        adopted = book.adopt("V", settings=f"stripping.points_back_percent={percent}")
        return adopted.sheet.budgets["points"].used

    assert (used(30), used(100)) == (177 - 4, 177 - (2 * 3 + 10))
    sheet = book.retrofit("V", "cargo=+14").sheet
    assert sheet.budgets["points"].used == 161 + 28
    assert "stripping.points_back_percent" in sheet.house_figures


def test_what_is_stripped_at_the_yard_was_never_paid_for_and_returns_nothing(book):
    book.new("V", "scale=4", "tier=military", "builder=kharos", "speed=10", system="points")
    book.adopt("V", settings="stripping.points_back_percent=100")
    book.transfer("V", to="Tern", tier="civilian")
    assert book.commission("V").sheet.budgets["points"].used == 7 * 3
