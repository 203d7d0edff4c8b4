import re

import pytest

from keelbook.domain.rules.registry import SYSTEM_NAMES
from keelbook.ledger import Book
from keelbook.projections.dossier.typesetting import templates
from ships import KESTREL, SPEED_RETROFIT, beagle, kestrel

charts = templates.get_template("charts.html").module


def test_fortunes_agree_with_value_and_balance_on_every_day(book):
    beagle(book)
    book.finance("Beagle", "mortgage")
    book.income("Beagle", "1M", date="100-1105")
    book.pay("Beagle")
    book.damage("Beagle", "jump_drive", date="200-1105")
    book.transfer("Beagle", to="Auk", price="20M", date="300-1105")
    book.note("Beagle", "All quiet.", date="010-1106")
    readings = book.fortunes("Beagle")
    # Delivery, twelve months' ends, and three days between them.
    assert len(readings) == 16
    for each in readings:
        worth, (purse,) = book.value("Beagle", at=each.date), book.balance(each.owner, at=each.date)
        assert (each.cash, each.debt, each.value) == (purse.cash, worth.debt, worth.value)
    assert (readings[-1].owner, readings[-1].cash) == ("Auk", -20_000_000)


def test_fortunes_follow_corrections_and_stop_at_the_day_asked_for(book):
    kestrel(book)
    book.retrofit("Kestrel", "speed=+1", date="020-1105")
    assert [each.cash for each in book.fortunes("Kestrel")] == [-KESTREL, -KESTREL - SPEED_RETROFIT]
    assert [each.date for each in book.fortunes("Kestrel", at="015-1105")][-1] == "015-1105"
    book.undo("Kestrel")
    assert {each.cash for each in book.fortunes("Kestrel")} == {-KESTREL}


def test_a_thousand_years_are_sampled(book):
    kestrel(book)
    book.note("Kestrel", "Still here.", date="010-2105")
    readings = book.fortunes("Kestrel")
    assert (len(readings), readings[0].date, readings[-1].date) == (120, "010-1105", "010-2105")


def test_a_lot_that_is_split_has_a_life_for_each_share(book):
    beagle(book)
    book.damage("Beagle", "stateroom=1", date="100-1105")
    book.remove("Beagle", "stateroom=1", date="200-1105")
    book.retrofit("Beagle", "stateroom=+2", date="300-1105")
    lives = [life for life in book.lives("Beagle").parts if life.part == "stateroom"]
    assert [(life.said, life.since, life.came, life.until, life.hits) for life in lives] == [
        ("3 staterooms", "010-1105", "built", None, ()),
        ("stateroom", "010-1105", "built", "200-1105", ("100-1105",)),
        ("2 staterooms", "300-1105", "bought", None, ()),
    ]


@pytest.mark.parametrize(("end", "went"), [("lose", "lost with the ship"), ("scrap", "scrapped")])
def test_every_life_ends_with_the_ship(book, end, went):
    beagle(book)
    getattr(book, end)("Beagle", date="100-1106")
    assert {(life.until, life.went) for life in book.lives("Beagle").parts} == {("100-1106", went)}


@pytest.mark.parametrize("system", SYSTEM_NAMES)
def test_each_part_aboard_is_called_as_on_the_sheet(book, system):
    dearest = max(Book.templates(system), key=lambda template: template.price)
    sheet = book.acquire("Flagship", system=system, template=dearest.key, price=1).sheet
    said = {life.part: life.said for life in book.lives("Flagship").parts}
    shared = {fitted.part: fitted.said for fitted in sheet.parts if fitted.part in said}
    assert shared
    assert shared.items() <= said.items()


def test_the_charts_place_things_by_date_and_need_no_inline_style(book):
    kestrel(book, commissioned=False)
    assert "<svg" not in charts.fortunes(book.fortunes("Kestrel")) + charts.lives(
        book.lives("Kestrel")
    )
    book.commission("Kestrel", date="001-1105", days=0)
    book.retrofit("Kestrel", "custom=<i>Bar:0:100", date="001-1106")
    book.note("Kestrel", "All quiet.", date="001-1107")
    money, lives = charts.fortunes(book.fortunes("Kestrel")), charts.lives(book.lives("Kestrel"))
    # 730 days and a twelfth more make an axis of 791, and the bar starts 365 along it.
    assert 'x="46.1%" y="-4" width="53.9%"' in lives
    # Cr36,000 was paid, on an axis from Cr40,000 down to -Cr40,000: 76 of 80 from the top.
    assert 'of-cash" d="M0 500H0V950' in money
    assert not re.search("style|<i>", money + lives)


def test_a_rating_that_was_raised_is_told_as_a_rise(book):
    kestrel(book)
    book.retrofit("Kestrel", "speed=+1")
    lives = book.lives("Kestrel").parts
    assert [life.said for life in lives if life.part == "speed"] == ["speed 3", "speed +1"]
