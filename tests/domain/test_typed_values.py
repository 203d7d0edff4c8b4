from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keelbook.domain.amounts import credits, parse_credits, parse_number
from keelbook.domain.errors import BadValue
from keelbook.domain.values.dates import add_days, add_months, day_number, parse_date


@pytest.mark.parametrize(
    "typed",
    [
        *("1500000", "Cr1,500,000", "cr 1 500 000", "1.500.000", "1'500'000", "1,500,000.00"),
        *("MCr1.5", "mcr 1,5", "1.5 MCr", "1.5M", "1500k", "kCr1,500", "1.5 million credits"),
        *("1.5e6", " 1500000 Cr ", "1.500.000,00"),
    ],
)
def test_money_is_read_as_people_type_it(typed):
    assert parse_credits(typed) == 1_500_000


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1.500", "ambiguous"),
        ("1.5", "whole credits"),
        ("MCr1.5M", "two units"),
        ("-5", "negative"),
        ("1e999999", "out of range"),
        ("9" * 41, "too long"),
        ("nan", "needs credits"),
        ("", "needs credits"),
    ],
)
def test_doubtful_money_is_refused_with_the_cause(typed, cause):
    with pytest.raises(BadValue, match=cause):
        parse_credits(typed)


@given(st.integers(-(10**15), 10**15))
def test_printed_credits_read_back(amount):
    assert parse_credits(credits(amount), signed=True) == amount


@given(st.text("0123456789.,+-eEMkCr '_\u0663\u00b2", max_size=12))
def test_any_text_is_a_value_or_a_clear_refusal(typed):
    for parse, kind in (
        (parse_credits, int),
        (lambda text: parse_number(text, "n"), Fraction),
        (lambda text: parse_date(text, "iso"), str),
        (lambda text: parse_date(text, "imperial"), str),
    ):
        try:
            assert isinstance(parse(typed), kind)
        except BadValue as refusal:
            assert str(refusal).endswith((".", "?"))


@pytest.mark.parametrize("typed", ["042-1105", "42-1105", "042/1105", "1105-042", "Day 42, 1105"])
def test_imperial_dates_are_read_in_their_usual_spellings(typed):
    assert parse_date(typed, "imperial") == "042-1105"


@pytest.mark.parametrize("typed", ["2026-12-26", "2026/12/26", "26/12/2026", "Dec 26, 2026"])
def test_iso_dates_are_read_in_their_usual_spellings(typed):
    assert parse_date(typed, "iso") == "2026-12-26"


@pytest.mark.parametrize(
    ("typed", "calendar", "cause"),
    [
        ("366-1105", "imperial", "001 to 365"),
        ("01/02/2026", "iso", "ambiguous"),
        ("Dec 2026", "iso", "whole date"),
        ("2026-02-30", "iso", "whole date"),
    ],
)
def test_doubtful_dates_are_refused_with_the_cause(typed, calendar, cause):
    with pytest.raises(BadValue, match=cause):
        parse_date(typed, calendar)


def test_an_imperial_year_has_365_days_and_twelve_even_months():
    assert add_days("365-1105", 1) == add_months("001-1105", 12) == "001-1106"
    assert day_number("001-1106") - day_number("001-1105") == 365
