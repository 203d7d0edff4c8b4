"""Logs as referees keep them, and as spreadsheets save them."""

import io
import sys

import pytest

from keelbook.ledger import Refusal
from ships import SPEED_RETROFIT, kestrel, parts

HEADER = "date,ship,action,part,value,price"
TRADER = "001-1105,Beagle,bought,merchant_trader,12M,"
"""It has 10 staterooms."""


@pytest.fixture
def load(book, saved):
    def run(*rows, header=HEADER, **options):
        return book.import_file(saved("\n".join([header, *rows]), "log.csv"), **options)

    return run


@pytest.mark.parametrize(
    ("action", "staterooms"),
    [("installed", 12), ("added", 12), ("bought", 12), ("Purchased", 12), ("fit", 2)],
)
def test_words_for_adding_add_to_a_counted_part(book, load, action, staterooms):
    rows = [TRADER, f"020-1105,Beagle,{action},stateroom,2,"]
    assert (load(*rows).added, load(*rows).added) == (2, 0)
    assert parts(book.show("Beagle"))["stateroom"] == staterooms


def test_installing_a_measure_never_lowers_it(book, load):
    with pytest.raises(Refusal, match=r"row 3: It would bring fuel_tons down.*add for 2 more"):
        load(TRADER, "020-1105,Beagle,installed,fuel_tons,2,")


def test_bought_with_no_part_or_a_hull_acquires(book, load):
    load(
        "001-1105,Wren,new,points,scale=4 builder=kharos,",
        "002-1105,Wren,bought,,,500",
        "002-1105,Lark,bought,scale=4 builder=kharos,,700",
    )
    assert [book.show(ship).paid for ship in ("Wren", "Lark")] == [500, 700]
    with pytest.raises(Refusal, match="Did you mean merchant_trader"):
        load("003-1105,Tern,bought,merchant_tradr,12M,")


def test_a_guessed_encoding_is_named_and_another_can_be(book, other, saved):
    file = saved(f"{HEADER}\n{TRADER.replace('Beagle', 'Чайка')}\n", "log.csv", "cp1251")
    assert "read as Windows-1252" in other.import_file(file).remarks[0]
    assert book.import_file(file, encoding="windows-1251").remarks == ()
    assert book.show("Чайка").paid == 12_000_000
    for encoding, message in [("klingon", "not a known"), ("hex", "not a known"), ("utf-8", "as")]:
        with pytest.raises(Refusal, match=message):
            book.import_file(file, encoding=encoding)


def test_own_headings_are_refused_with_the_mapping_that_reads_them(keelbook, book, saved):
    rows = ["Our log,,,,", "Pott,Was,Datum,Teil,Kosten (MCr)"]
    file = saved("\n".join([*rows, "Beagle,bought,001-1105,merchant_trader,12"]), "log.csv")
    mapping = "--column Datum=date --column Pott=ship --column Was=action"
    assert mapping in " ".join(keelbook.refused(f"import {file}").split())
    keelbook(f"import {file} {mapping} --column teil=part --column Kosten=price")
    assert book.show("Beagle").paid == 12_000_000


def test_a_mapping_outranks_a_heading_and_must_name_one(book, load):
    header = "date,ship,action,part,price,Paid"
    row = "001-1105,Beagle,bought,merchant_trader,99,5"
    slips = {"Payd=price": "mean Paid", "Paid=prize": "mean price", "Paid=price": "go unread"}
    for column, message in slips.items():
        with pytest.raises(Refusal, match=message):
            load(row, header=header, column=column)
    load(row, header=header, column={"Paid": "price", "price": "ignore"})
    assert book.show("Beagle").paid == 5


def incomes(book, load, title, cells, delimiter=";"):
    kestrel(book)
    rows = [delimiter.join(["020-1105", "Kestrel", "income", f'"{cell}"']) for cell in cells]
    load(*rows, header=delimiter.join(["date", "ship", "action", title]))
    return book.statement("Kestrel").income


@pytest.mark.parametrize(
    ("title", "cells", "delimiter", "total"),
    [
        ("Price (MCr)", ["24,5", "1,125"], ";", 24_500_000 + 1_125_000),
        ("Price (MCr)", ["24.5", "1,125"], ";", 24_500_000 + 1_125_000_000),
        ("Price (MCr)", ["24,5", "1.125"], ";", 24_500_000 + 1_125_000_000),
        ("Price (MCr)", ["1.125"], ",", 1_125_000),
        ("Value (millions)", ["0,5", "1,125"], ";", 500_000 + 1_125_000),
        ("Price", ["MCr24,5", "MCr1,125"], ";", 24_500_000 + 1_125_000),
        ("Price", ["1.500.000", "1.500", "20,00 €"], ";", 1_500_000 + 1_500 + 20),
        ("Price", ["$20,000.00", " $ -   ", "-", "1,500"], ",", 20_000 + 1_500),
    ],
)
def test_a_column_has_one_decimal_mark(book, load, title, cells, delimiter, total):
    assert incomes(book, load, title, cells, delimiter) == total


@pytest.mark.parametrize(
    ("title", "cells", "message"),
    [
        ("Price (MCr)", ["24", "1,125"], "row 3: '1,125' is ambiguous.*1125 or 1,1250"),
        ("Price (MCr)", ["1.125"], "ambiguous"),
        ("Price (MCr)", ["24,5", "2.5", "1,125"], "row 4: .*ambiguous"),
        ("Price", ["1,5 MCr", "Cr20,000"], "row 3: .*ambiguous"),
        ("Price", ["1.23E+08"], "dropping digits"),
        ("Value", ["1,23E+08"], "dropping digits"),
        ("Price", ["#REF!"], "shows the error #REF!"),
    ],
)
def test_a_sum_that_cannot_be_trusted_is_refused(book, load, title, cells, message):
    with pytest.raises(Refusal, match=message):
        incomes(book, load, title, cells)


def test_a_dash_is_a_price_of_nothing_and_the_import_says_so(book, load):
    kestrel(book)
    result = load("020-1105,Kestrel,fit,speed,4,-", "021-1105,Kestrel,retire,-,-,-")
    assert result.entries[0].credits == 0 != SPEED_RETROFIT
    assert "read as Cr0, first in row 2" in result.remarks[0]


@pytest.mark.parametrize("date", ["02/25/30", "25.02.30", "25-Feb-30", "Feb 25, 30"])
def test_a_two_digit_year_is_named_as_the_cause(book, load, date):
    with pytest.raises(Refusal, match="two-digit year"):
        load(f'"{date}",K,new,scale,4,')


def test_a_log_that_runs_newest_first_does_so_within_a_day(book, load):
    result = load(
        "200-1105,Beagle,sale,,Meridian,1M",
        "200-1105,Beagle,fit,stateroom,14,300",
        "200-1105,Beagle,fit,stateroom,12,20",
        "100-1105,Beagle,fit,stateroom,11,1",
        TRADER,
    )
    assert parts(book.show("Beagle"))["stateroom"] == 14
    assert book.statement("Beagle").owners[0].paid == 12_000_000 + 321
    assert "newest to oldest" in result.remarks[0]


def test_a_log_grouped_by_ship_is_not_taken_for_one_that_runs_backwards(book, load):
    day = ["bought,merchant_trader,1M,", "fit,stateroom,12,", "fit,stateroom,14,"]
    rows = [f"{start},{row}" for start in ("200-1105,Tern", "100-1105,Skua") for row in day]
    assert load(*rows).remarks == ()
    assert [parts(book.show(ship))["stateroom"] for ship in ("Tern", "Skua")] == [14, 14]


def test_a_tilde_is_the_home_folder(book, saved, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    saved(f"{HEADER}\n{TRADER}", "log.csv")
    assert book.import_file("~/log.csv").added == 1


def test_rows_may_be_piped_or_pasted(book, monkeypatch):
    text = f"{HEADER}\n{TRADER}\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode("utf-16"))))
    assert book.import_file("-").added == 1
    assert book.import_text(text.replace(",", "\t")).skipped == 1


def test_stores_supplies_rules_and_loans_are_actions(book, load):
    rows = [
        TRADER,
        "001-1105,Beagle,mortgage,,,10M,2M,First Bank",
        "002-1105,Beagle,add,standard_missile,12,0",
        "003-1105,Beagle,fired,standard_missile,5,",
        "004-1105,Beagle,spare,low_berth,4,1000",
        "005-1105,Beagle,from_store,low_berth,1,0",
        "006-1105,Beagle,sell_stored,low_berth,2,700",
        "007-1105,Beagle,house rule,retrofit.terms,graded,",
        "008-1105,Beagle,add,stateroom,1,",
        "009-1105,Beagle,tag,,spring,",
        "010-1105,Beagle,clone,,Harrier,",
    ]
    header = HEADER + ",down,lender"
    result = load(*rows, header=header)
    assert (result.added, load(*rows, header=header).added) == (11, 0)
    aboard = parts(book.show("Harrier"))
    assert (aboard["standard_missile"], aboard["low_berth"]) == (12 - 5, 20 + 1)
    # A stateroom is Cr500,000, and graded terms charge 1.1 times for a minor part.
    assert result.entries[8].credits == 550_000
    assert "First Bank" in result.entries[1].summary
    assert [tag.name for tag in book.tags("Beagle")] == ["spring"]
    (left,) = book.store()
    load(f"011-1105,,sold,{left.item}:1,,300")
    assert (book.store(), book.statement("Beagle").owners[0].sales) == ([], 700 + 300)


def test_purses_stakes_crew_and_several_loans_are_actions(book, load):
    rows = [
        "001-1105,,deposit,Tern,20M,",
        "001-1105,,deposit,savings,500,,Ana",
        "001-1105,,deposit,savings,500,,Bo",
        "001-1105,,withdrew,wager,200,,Ana,Bo",
        "002-1105,Beagle,bought,merchant_trader,12M,,Tern",
        "002-1105,Beagle,stake,Ana Ruiz,3,",
        "002-1105,Beagle,hired,Ilse,pilot,7000",
        "002-1105,Beagle,hired,Oto,steward,",
        "003-1105,Beagle,dismissed,Oto,,",
        "004-1105,Beagle,finance,,,4M",
        "004-1105,Beagle,borrow,,,1M",
        "005-1105,Beagle,settle,,1,",
    ]
    header = HEADER + ",owner,payee"
    result = load(*rows, header=header)
    assert (result.entries[0].ship, load(*rows, header=header).added) == ("", 0)
    assert [book.balance(owner)[0].cash for owner in ("Ana", "Bo")] == [500 - 200, 500 + 200]
    assert [(hand.name, hand.salary) for hand in book.crew("Beagle")] == [("Ilse", 7000)]
    value = book.value("Beagle")
    assert [(each.holder, each.shares) for each in value.stakes] == [("Ana Ruiz", 3)]
    assert 0 < book.balance("Tern")[0].loans <= 1_000_000


def test_a_damage_roll_lands_as_the_command_does_and_as_its_dry_run_did(book, other, load):
    load(TRADER, "020-1105,Beagle,damage roll,,14,,7", header=HEADER + ",seed")
    other.acquire("Beagle", template="merchant_trader", price=1)
    assert book.show("Beagle").damage == other.damage("Beagle", roll=14, seed=7).sheet.damage != ()
    rows = [f"02{day}-1105,Beagle,damage roll,,8," for day in range(1, 5)]
    assert load(*rows, dry_run=True).entries == load(*rows).entries
