"""Plain cash ledgers, with no action column."""

import pytest

from keelbook.ledger import Refusal
from keelbook.ledger.imports.sources import sheet_columns
from ships import cash, refused, trader

HEADER = "Date,Description,Debit,Credit,Balance"
FREIGHT, FUEL = "010-1105,Freight,,9000,9000", ",Fuel,400,,8600"
BOUGHT = -20_000_000
OPENED = ["005-1105,Opening balance,,,500", "010-1105,Freight,,9000,9500", ",Fuel,400,,9100"]


@pytest.fixture
def load(book, saved):
    def run(*rows, header=HEADER, **options):
        return book.import_file(saved("\n".join([header, *rows]), "cash.csv"), **options)

    return run


def entries(book, owner="Tern"):
    return [(e.date, e.label, e.amount) for e in book.statement(owner, owner=True).entries]


def test_a_sheet_is_a_ships_income_and_expenses_and_comes_in_once(book, load):
    trader(book)
    assert [load(FREIGHT, FUEL, name="B").added for _ in range(2)] == [2, 0]
    assert (cash(book), book.statement("B").income) == ({"Tern": BOUGHT + 8_600}, 9_000)
    assert entries(book)[1:] == [("010-1105", "Freight", 9_000), ("010-1105", "Fuel", -400)]


def test_a_sheet_is_an_owners_entries_with_its_categories(book, load):
    rows = ["010-1105,Freight,Trade,9000", "011-1105,Fuel,Running,-400", ",Berth,Running,(100)"]
    load(*rows, header="Date,Details,Category,Amount", owner="Tern")
    totals = {each.category: each.amount for each in book.statement("Tern").categories}
    assert totals == {"Trade": 9_000, "Running": -500}


def test_a_sheet_must_say_whose_it_is(book, load):
    trader(book)
    with refused(book, r"does not say whose. Give the ship with name=\.\.\., or the owner"):
        load(FREIGHT)
    with refused(book, "^There is no ship called 'C'"):
        load(FREIGHT, name="C")


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        (HEADER, ["010-1105,Freight,0,9000,9000", "'',Fuel,400,0,8600"]),
        (HEADER, ["010-1105,Freight,-,9000,", '"""",Fuel,-400,-,"Cr8,600"']),
        (HEADER, ["January", FREIGHT, ",Subtotal,,9000,9000", FUEL, "Total,,400,9000,"]),
        (HEADER, [FREIGHT, ",Carried forward,,,9000", HEADER, ",Balance b/f,,9000,", FUEL]),
        (HEADER, [FREIGHT, FUEL, ",,400,9000,", ",Balance c/d,8600,,"]),
        (HEADER, ["010-1105,Fuel,400,,8600", "010-1105,Freight,,9000,9000"]),
        ("Date,Item,Amount", ["010-1105,Freight,9000", ",Fuel,(Cr400)", "010-1105,Total,8600"]),
        ("Date,Item,Amount", ["010-1105,Freight,9000 Cr", "ditto,Fuel,400 Dr"]),
        ("Date,Item,Amount", ["010-1105,Freight,9.000E+03", ",Fuel,400-"]),
        ("Date,Item,Type,Amount", ["010-1105,Freight,Income,9000", ",Fuel,Expense,400"]),
        ("No.,Date,Item,In (kCr),Out kCr", ["7,010-1105,Freight,9,", "9,,Fuel,,4.0E-01"]),
        ("Date,Item,Debits,Credits", ["010-1105,Freight,,9000", ",Fuel,400,"]),
        ("Date,Item,Qty,Income,Cost", ["010-1105,Freight,9,9000,", ",Fuel,20,,400"]),
    ],
)
def test_each_habit_gives_the_same_two_entries(book, load, header, rows):
    load(*rows, header=header, owner="Tern")
    assert entries(book) == [("010-1105", "Freight", 9_000), ("010-1105", "Fuel", -400)]


def test_the_first_row_whose_balance_differs_is_named(book, load):
    trader(book)
    with refused(book, "row 3: Its balance is Cr8,500, but ours is Cr8,600"):
        load(FREIGHT, ",Fuel,400,,8500", ",Berth,100,,8400", name="B")
    with refused(book, "row 2: Its balance is Cr9,900, but ours is Cr9,000"):
        load("010-1105,Freight,,9000,9900", FUEL, name="B")
    with refused(book, "row 2: Its balance is Cr9,000, but ours is Cr900"):
        load("010-1105,Freight,,900,9000", FUEL, name="B")
    with refused(book, "map 'Debit' as money_in"):
        load("010-1105,Freight,9000,,9000", ",Fuel,,400,8600", name="B")


@pytest.mark.parametrize(
    ("header", "rows", "message"),
    [
        ("Date,Item,Amount", ["010-1105,Freight,9000", ",Fuel,400"], "Amount=money_out"),
        ("Date,Item,In,Out", ["010-1105,Fuel,,400", ",Fuel,,-50"], "row 3: .*or a refund"),
        ("Date,Item,In,Fees", ["010-1105,Freight,9000,20"], "'Fees' holds sums"),
        ("Date,Item,In (tons)", ["010-1105,Freight,9"], "has the unit 'tons'"),
        ("All sums in MCr\nDate,Item,In", ["010-1105,Freight,9"], r"'In \(MCr\)'"),
        ("Date,Item,In", ["010-1105,Freight,9", "011-1105,Total,8"], "row 3: It may be a total"),
        ("Date,Item,In", ["010-1105,Freight,9", ",,8"], "row 3: It may be a total"),
        ("Date,Item,In", ["010-1105,Freight,9", "soon,,8"], "row 3: 'soon' is not"),
    ],
)
def test_what_could_be_misread_is_refused(load, header, rows, message):
    with pytest.raises(Refusal, match=message):
        load(*rows, header=header, owner="Tern")


def test_the_balance_tells_a_refund_and_an_entry_that_is_called_a_total(book, load):
    rows = [FREIGHT, FUEL, ",Refund,-50,,8650", ",Total Recall tickets,20,,8630"]
    load(*rows, owner="Tern")
    assert [amount for *_, amount in entries(book)] == [9_000, -400, 50, -20]


def test_an_opening_balance_fills_a_purse_that_has_had_no_money_once(book, other, load):
    trader(book)
    assert [load(*OPENED, name="B").added for _ in range(2)] == [3, 0]
    assert (cash(book), book.statement("B").income) == ({"Tern": BOUGHT + 9_100}, 9_000)
    other.import_file("cash.csv", owner="Ana")
    assert cash(other) == {"Ana": 9_100}


def test_an_opening_balance_that_the_purse_stands_at_is_not_added(book, load):
    book.deposit("Tern", 500, date="001-1105")
    assert [load(*OPENED, owner="Tern").added for _ in range(2)] == [2, 0]
    assert cash(book) == {"Tern": 9_100}


@pytest.mark.parametrize("owner", ["Tern", None])
def test_the_balance_brought_forward_to_a_second_page_is_not_added(book, load, owner):
    trader(book, owner=owner)
    load(*OPENED, name="B")
    load("020-1105,Brought forward,,,9100", ",Berth,100,,9000", name="B")
    assert cash(book) == {owner: BOUGHT + 9_000}


@pytest.mark.parametrize(("opening", "total"), [("add", 300 + 9_100), ("skip", 300 + 8_600)])
def test_an_opening_balance_that_the_purse_does_not_have_is_asked_about(book, load, opening, total):
    book.deposit("Tern", 300, date="001-1105")
    with refused(book, "row 2: The sheet opens with Cr500, and Tern had Cr300.*'add'.*'skip'"):
        load(*OPENED, owner="Tern")
    load(*OPENED, owner="Tern", opening=opening)
    assert (load(*OPENED, owner="Tern").added, cash(book)) == (0, {"Tern": total})


def test_two_entries_of_one_day_and_sum_are_two(book, load):
    for label in ("Berthing", "Bribe"):
        load(f"010-1105,{label},1000,,", owner="Tern")
    load("010-1105,Bribe,1000,,", "010-1105,Bribe,1000,,", owner="Tern")
    load("010-1105,Bribe,1000,,", owner="Ana")
    assert cash(book) == {"Tern": -3_000, "Ana": -1_000}


def test_the_books_own_cash_book_comes_back_to_the_same_balances(book, other, saved):
    book.deposit("Tern", "25M", "Opening balance", date="001-1105")
    trader(book)
    book.finance("B", price="5M")
    book.income("B", 9_000, "=Freight", category="Trade", date="010-1105")
    book.expense("B", 400, "Total")
    book.withdraw("Tern", 70, to="Ana")
    book.pay("B", date="100-1105")
    file = saved(book.export("Tern", "csv"), "tern.csv")
    other.import_file(file, owner="Tern")

    def lines(of):
        return [(e.date, e.label, e.category, e.cash) for e in of.statement("Tern").entries]

    assert lines(other) == lines(book)
    assert book.import_file(file, owner="Tern").added == 0


def test_the_preview_ends_with_what_will_change(keelbook, book, saved):
    trader(book)
    file = saved("\n".join([HEADER, FREIGHT, FUEL]), "cash.csv")
    shown = keelbook(f"import {file} --name B --dry-run").stdout
    assert "Tern: cash from -Cr20,000,000 to -Cr19,991,400 (+Cr8,600)." in shown
    assert "Row 3: Tern is overdrawn" in shown
    result = keelbook.json(f"import {file} --name B --dry-run")
    assert (result["ships"], result["purses"][0]["cash"]) == ([], BOUGHT + 8_600)
    assert "overdrawn" in result["entries"][1]["warnings"][0]


def test_a_screen_is_given_the_headings_first_rows_and_guesses(saved):
    found = sheet_columns(
        saved("Our cash\nWhen,Was,Debit\n010-1105,Fuel,400\n,Berth\n", "cash.csv")
    )
    assert dict(zip(found.headings, found.guesses, strict=True)) == {
        "When": "date",
        "Was": "",
        "Debit": "money_out",
    }
    assert found.rows == (("010-1105", "Fuel", "400"), ("", "Berth", ""))
    assert {"description", "ignore"} <= found.roles.keys()
