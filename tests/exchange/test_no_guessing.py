"""A row changes a ship, its owner or its loans only if it can mean nothing else."""

import pytest

from keelbook.ledger import Book
from ships import cash, parts, refused, trader

HEADER = "date,ship,action,item,qty,amount,description,owner"
BOUGHT = -20_000_000


@pytest.fixture
def load(book):
    trader(book)
    return lambda *rows, header=HEADER, **options: book.import_text(
        "\n".join([header, *rows]), **options
    )


@pytest.mark.parametrize(
    ("row", "readings"),
    [
        ("sold,Textiles,,45000", "income unload sell_ship"),
        ("sold,,,45000,Textiles,Acme", "income unload sell_ship"),
        ("sale,Textiles,20,45000", "income unload sell_ship"),
        ("transfer,,,500,,Ana", "income expense sell_ship"),
        ("gift,,,500,,Ana", "income expense give_ship"),
        ("salvage,Wreck,,20000", "income salvage_ship"),
        ("captured,Pirate,,", "income capture_ship"),
        ("bought,fuel,44,22000", "expense load add"),
        ("bought,fuel_tons,44,", "expense load add"),
        ("added,fuel,4,2000", "expense load add"),
        ("mortgage,,,100000", "pay finance"),
        ("paid,,,400,Fuel", "expense pay"),
        ("settled,,,,The bar tab", "expense settle"),
        ("lost,,,,At cards", "expense note lose"),
        ("scrapped,,,500,The old air raft", "income scrap"),
    ],
)
def test_a_row_that_could_be_money_is_refused_with_each_reading(book, load, row, readings):
    with refused(book, "row 2: .*write " + ".*; or ".join(f"{w} for " for w in readings.split())):
        load(f"040-1105,B,{row}")


def test_the_words_that_are_offered_choose(book, load):
    book.finance("B", lender="First Bank")
    with refused(book, "pay for .* finance for"):
        load("031-1105,B,mortgage,,,")
    before = cash(book)["Tern"]
    load("031-1105,B,pay,,,100000", "040-1105,B,income,Textiles,20,45000")
    assert (cash(book)["Tern"] - before, book.show("B").owner) == (-55_000, "Tern")
    result = load("041-1105,B,sell_ship,,,30M,,Acme", dry_run=True)
    assert [(each.owner_before, each.owner) for each in result.ships] == [("Tern", "Acme")]
    assert [(each.owner, each.new) for each in result.purses] == [("Tern", False), ("Acme", True)]
    assert any("falls due" in remark for remark in result.entries[0].remarks)


def test_cargo_categories_and_plain_loans_are_rows(book, load):
    header = "date,ship,action,item,Qty (tons),amount,category,months"
    rows = [
        "010-1105,B,load,Textiles,20,30000",
        "020-1105,B,unload,Textiles,5,9000",
        "020-1105,B,expense,Fuel,20,400,Running",
        "020-1105,B,finance,,,12000,,12",
    ]
    load(*rows, header=header)
    assert [(each.name, each.tons) for each in book.show("B").manifest] == [("Textiles", 15)]
    assert cash(book)["Tern"] == BOUGHT - 30_000 + 9_000 - 400 + 12_000
    assert "Running" in [each.category for each in book.statement("Tern").categories]


def test_a_quantity_is_never_a_sum(book, load):
    header, row = "date,ship,action,item,qty,debit,credit", "010-1105,B,expense,Fuel,20"
    with refused(book, "expense needs a sum"):
        load(row, header=header)
    with refused(book, "'Outlay' holds sums"):
        load(row + ",10000", header="date,ship,action,item,qty,Outlay")
    with refused(book, "Cr10,000 as money in, which does not suit expense"):
        load(row + ",,10000", header=header)
    load(row + ",10000,", header=header)
    assert cash(book)["Tern"] == BOUGHT - 10_000


def test_a_log_may_be_kept_as_accounts_are(book, load):
    rows = [
        ",,Balance brought forward,,,,500",
        "010-1105,B,income,Freight,0,9000,9500",
        ",B,expense,Fuel,-400,0,9100",
        ",,Subtotal,,400,9000,",
    ]
    load(*rows, header="date,ship,action,item,debit,credit,balance")
    load("011-1105,B,expense,Berth,,-100")
    assert cash(book)["Tern"] == BOUGHT + 9_100 - 100


@pytest.mark.parametrize(
    ("header", "row", "message"),
    [
        ("part,Qty (tons)", "add,stateroom,8", "8 tons'"),
        ("part,Days (weeks)", "add,stateroom,2", "'2 weeks'"),
        ("part,value,Salary (yearly)", "hire,Ilse,pilot,60000", "has the unit 'yearly'"),
        ("part,price,down", "expense,Fuel,400,100", "takes no down"),
    ],
)
def test_no_unit_or_sum_is_dropped(book, load, header, row, message):
    with refused(book, message):
        load(f"010-1105,B,{row}", header=f"date,ship,action,{header}")


def test_a_date_for_empty_cells_does_not_turn_the_file_round(book, load):
    rows = ["050-1105,B,note,Hello", ",B,fit,stateroom,12", ",B,fit,stateroom,14"]
    assert load(*rows, date="020-1105").remarks == ()
    assert parts(book.show("B", at="020-1105"))["stateroom"] == 14


def test_a_deposits_label_is_not_taken_for_its_owner(book, load):
    row = "001-1105,,deposit,Opening balance,,25M"
    with refused(book, "names no owner"):
        load(row)
    load(row, owner="Tern")
    assert cash(book) == {"Tern": 5_000_000}
    with refused(book, "'Tern' may be its label, or the owner"):
        load("002-1105,,deposit,Tern,,5", owner="Ana")


@pytest.mark.parametrize("row", ["{},,1000", ",,1000,{}"])
def test_two_expenses_of_one_day_and_sum_are_two(book, load, row):
    for label in ("Berthing", "Bribe", "Bribe"):
        load("010-1105,B,expense," + row.format(label))
    assert cash(book)["Tern"] == BOUGHT - 2_000


def test_a_year_with_leading_zeros_is_that_year(new_location):
    with Book(new_location()) as book:
        result = book.import_text("Date,Item,In\n1 Jan 0050,Legacy,5", owner="Tern")
        assert result.entries[0].date == "0050-01-01"
