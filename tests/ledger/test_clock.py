"""A book has one today."""

import pytest

from keelbook.ledger import BadValue, Book
from ships import TRADERS_UPKEEP, beagle, refused, trader

INSTALMENT = 83_333  # Cr20,000,000 / 240


def test_pay_settles_what_the_sheet_calls_overdue(book):
    trader(book)
    book.finance("B")
    book.deposit("Tern", 1, date="200-1105")
    # Six months have ended by day 200.
    assert book.show("B").arrears == 6 * (TRADERS_UPKEEP + INSTALMENT) == 739_416
    (payment,) = book.pay("B").events
    assert (payment.date, book.show("B").arrears) == ("200-1105", 0)
    assert "Cr739,416" in payment.summary


def test_every_undated_write_takes_today(book):
    trader(book)
    (item,) = book.remove("B", "low_berth=10").stored
    book.deposit("Tern", 1, date="001-1107")
    results = [
        book.sell(item.item, price="300k"),
        book.branch("B", "plan", at="001-1105"),
        book.fit("B@plan", "library"),
        book.tag("B", "now"),
        book.rename_owner("Tern", "Auk"),
        book.undo(),
    ]
    assert {event.date for result in results for event in result.events} == {"001-1107"}


def test_a_plan_may_run_ahead_and_moves_no_clock(book):
    trader(book)
    book.branch("B", "plan")
    book.fit("B@plan", "library", date="001-1110")
    assert book.fit("B@plan", "vault").events[0].date == "001-1110"
    assert book.today().date == "001-1105"


def test_a_date_since_the_ships_last_entry_needs_no_backdate(book):
    trader(book)
    book.today("100-1105")
    assert book.income("B", 5, date="050-1105").recorded
    assert book.deposit("Tern", 5, date="050-1105").recorded
    with refused(book, "backdate"):
        book.income("B", 5, date="049-1105")


def test_moving_on_tells_of_bills_and_of_ships_that_left_the_yard(book, keelbook):
    trader(book)
    book.finance("B")
    book.retrofit("B", "library", days=10)
    assert book.today("+1w").left_yard == ()
    moved = book.today("+2m")
    # Two twelfths of a year are 60 days.
    assert (moved.previous, moved.date) == ("008-1105", "068-1105")
    assert [(each.ship, each.date) for each in moved.left_yard] == [("B", "011-1105")]
    assert [bill.date for bill in moved.bills] == ["031-1105"] * 2 + ["061-1105"] * 2
    assert sum(bill.amount for bill in moved.bills) == book.show("B").arrears
    book.undo()
    told = keelbook("today +2m").stdout
    assert "B left the yard on 011-1105" in told and f"Cr{2 * INSTALMENT:,}" in told
    assert keelbook.json("today")["date"] == "068-1105"


def test_the_campaign_does_not_move_back(book):
    trader(book, date="050-1105")
    with refused(book, "only moves on"):
        book.today("049-1105")
    assert not book.today("050-1105").recorded


@pytest.mark.parametrize(
    ("today", "typed", "date"),
    [
        ("360-1105", "+14", "009-1106"),
        ("001-1105", "+2w", "015-1105"),
        ("001-1105", " +2 Weeks", "015-1105"),
        ("001-1105", "+3m", "092-1105"),
        ("010-1105", "+1y", "010-1106"),
        ("010-1105", "-3d", "007-1105"),
        ("010-1105", "Today", "010-1105"),
        ("2024-01-31", "+1m", "2024-02-29"),
        ("2024-02-29", "+1y", "2025-02-28"),
    ],
)
def test_a_relative_date_counts_from_today(book, today, typed, date):
    book.today(today)
    assert book.balance(at=typed) == []
    assert {event.date for event in trader(book, date=typed).events} == {date}
    assert book.show("B").date == date


def test_relative_dates_work_in_reads_corrections_and_imports(book):
    trader(book)
    assert book.show("B", at="+1m").arrears == book.statement("B", until="+1m").owed == 39_903
    number = book.income("B", 5).events[0].number
    book.amend(number, date="+3")
    book.import_text("date,ship,action,price\n,B,income,7\n", date="+1w")
    assert book.today().date == "011-1105"
    assert book.log("B", since="-7")[0].true_date == "004-1105"


@pytest.mark.parametrize("date", ["002-2105", "001-9105", "+1001y", "+999999999", "-2000y"])
def test_a_date_far_from_today_is_refused(book, date):
    beagle(book, commissioned=False)
    number = book.note("Beagle", "Quiet").events[0].number
    for write in (
        lambda: book.note("Beagle", "Slip", date=date),
        lambda: book.amend(number, date=date),
        lambda: book.today(date),
    ):
        with refused(book, "1,000 years after today|off the calendar", BadValue):
            write()


def test_a_sheet_is_as_of_today(book: Book):
    trader(book, age=4)
    book.finance("B", down="15M")
    assert "to its backers" in book.show("B").headline[-1].text
    book.today("+41y")
    sheet = book.show("B")
    assert (sheet.date, sheet.as_of, sheet.age) == ("001-1105", "001-1146", 4 + 41)
    assert "to its backers" not in sheet.headline[-1].text


@pytest.mark.parametrize("start", ["001-1105", "200-1105"])
def test_each_step_of_a_month_brings_a_months_bill(book, start):
    trader(book, date=start)
    assert [len(book.today("+1m").bills) for _ in range(12)] == [1] * 12
    assert book.today().date == start.replace("1105", "1106")
