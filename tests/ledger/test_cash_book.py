"""The cash book, its categories, and the hold."""

import csv
import io
from decimal import Decimal

import pytest

from keelbook.ledger import Clash, NotFound, PlayersBook
from keelbook.projections.tables import settling
from ships import TRADERS_UPKEEP, cash, kestrel, refused, trader


def manifest(book, ship="B"):
    return [(lot.name, lot.tons, lot.cost) for lot in book.show(ship).manifest]


@pytest.fixture
def trading(book, monkeypatch):
    monkeypatch.setattr(settling, "SNAPSHOT_EVERY", 3)
    book.deposit("Tern", "41M", date="001-1105")
    trader(book)
    trader(book, "C")
    book.retire("C")
    book.income("B", 9_000, "Passengers", category="Fares", date="010-1105")
    book.expense("B", 400, "Fuel", category="fuel", date="020-1105")
    book.income("C", 5_000, "passengers", date="035-1105")
    book.pay("B", date="040-1105")
    book.withdraw("Tern", 700, "Bribe", category="bribes", date="045-1105")
    book.expense("B", 600, "Fuel", date="070-1105")
    return book


def test_a_period_of_the_cash_book(keelbook, trading):
    book = keelbook.json("statement tern --from 020-1105 --to 061-1105")
    assert (book["opening"], book["closing"]) == (1_009_000, 1_012_900 - TRADERS_UPKEEP)
    assert [(e["date"], e["category"], e["amount"], e["cash"]) for e in book["entries"]] == [
        ("020-1105", "fuel", -400, 1_008_600),
        ("035-1105", "Fares", 5_000, 1_013_600),
        ("040-1105", "wages", -15_000, 998_600),
        ("040-1105", "upkeep", -24_903, 973_697),
        ("045-1105", "bribes", -700, 972_997),
    ]
    # Two months' bills fell due, and one was paid.
    assert book["profit"] == 5_000 - 400 - 700 - 2 * TRADERS_UPKEEP
    assert {c["category"]: (c["amount"], c["profit"]) for c in book["categories"]}["wages"] == (
        -15_000,
        -30_000,
    )


def test_a_ships_profit_leaves_out_its_price(trading):
    statement = trading.statement("B")
    assert statement.profit == 9_000 - 1_000 - 2 * TRADERS_UPKEEP
    assert {each.category: each.profit for each in statement.categories}["fuel"] == -1_000


def test_the_cash_book_as_the_book_once_had_it(trading):
    before, head = trading.statement("Tern", since="020-1105"), trading.head()[0]
    trading.income("B", 1, date="025-1105", backdate=True)
    assert trading.statement("Tern", since="020-1105", at=head) == before


def test_the_cash_book_as_csv_keeps_text_as_text(trading):
    trading.expense("B", 5, "=1+1")
    rows = list(csv.DictReader(io.StringIO(trading.export("Tern", "csv"))))
    assert (rows[0]["Description"], rows[0]["Balance"]) == ("Opening balance", "0")
    assert (rows[-1]["Description"], rows[-1]["Money out"]) == ("'=1+1", "5")
    assert int(rows[-1]["Balance"]) == cash(trading)["Tern"]


def test_the_players_cash_book_and_categories_hold_no_secret(trading, location, tmp_path):
    trading.income("B", 777, "Favour", category="smuggling", secret=True)
    trading.income("B", 10, "Favour")
    trading.publish(tmp_path / "site")
    page = (tmp_path / "site" / "cash-tern.html").read_text(encoding="utf-8")
    assert "Favour" in page and "smuggling" not in page and "777" not in page
    with PlayersBook(location) as players:
        assert players.labels()["Favour"] == ""


def test_a_lot_is_sold_at_a_margin_over_its_average_cost(keelbook, book):
    trader(book)
    book.load("B", "Textiles", 20, price=60_000)
    book.load("B", "textiles", "10 tons", price=45_000)
    book.load("B", "Mail", "2.5")
    assert keelbook.json("unload B Textiles 10 --price 50k")["margin"] == 50_000 - 35_000
    assert manifest(book) == [("Textiles", 20, 70_000), ("Mail", Decimal("2.5"), 0)]
    assert "62.5 tons" in keelbook("show B").stdout.partition("Room left")[2]
    assert book.unload("B", "Mail", price=2_500).margin == 2_500
    assert (book.balance()[0].cargo, book.statement("Tern").profit) == (70_000, 17_500)


def test_what_does_not_fit_or_is_not_aboard_is_refused(book):
    trader(book)
    book.load("B", "Ore", 80, date="010-1105")
    with refused(book, "takes 85 tons and has room for 5 tons, not 6 tons"):
        book.load("B", "Grain", 6)
    with refused(book, "would have 90 tons in a hold of 85 tons", Clash):
        book.load("B", "Grain", 10, date="005-1105", backdate=True)
    with refused(book, "It holds 80 tons of Ore", NotFound):
        book.unload("B", "Grain")
    with refused(book, "holds 80 tons of Ore, not 81 tons"):
        book.unload("B", "Ore", 81)
    with refused(book, "more than 0"):
        book.load("B", "Ore", -1)


def test_a_system_with_no_tons_of_cargo_sets_no_limit(book):
    book.acquire("Sparrow", template=book.templates("bands")[0].name, system="bands", price=1)
    book.load("Sparrow", "Ore", 10_000)
    assert book.show("Sparrow").hold is None


def test_hits_on_the_hold_lose_cargo(book):
    trader(book)
    book.load("B", "Ore", 50, price=10_000)
    book.damage("B", "hold", seed=1)
    (harm,) = book.show("B").harm
    left = 100 - harm.amount
    assert harm.amount in range(10, 61, 10)
    assert manifest(book) == [("Ore", left // 2, 100 * left)]
    book.damage("B", "hold", "hold")
    assert (manifest(book), book.statement("Tern").profit) == ([], -10_000)


def test_where_the_hold_is_a_part_a_hit_loses_its_share(book):
    kestrel(book)
    book.load("Kestrel", "Ore", 10, price=1_000)
    book.damage("Kestrel", "cargo=3")
    assert manifest(book, "Kestrel") == [("Ore", 7, 700)]


def test_a_refit_that_would_squeeze_the_cargo_out_says_so(book):
    trader(book)
    book.load("B", "Ore", 83)
    (warning,) = book.retrofit("B", "stateroom=+1", quote=True).warnings
    assert "takes 81 tons, so 2 tons of the cargo" in warning


def test_cargo_goes_with_a_ship_that_is_sold_or_lost(book):
    trader(book)
    book.load("B", "Ore", 10, price=5_000)
    book.transfer("B", to="Auk", price="1M")
    assert [each.cargo for each in book.balance()] == [0, 5_000]
    book.lose("B")
    assert ([each.cargo for each in book.balance()], manifest(book)) == ([0, 0], [])


def test_a_partys_view_has_none_of_a_rivals_labels(trading, location):
    trader(trading, "R", owner="Auk", date=None)
    trading.income("R", 5, "Gun running")
    with PlayersBook(location, owner="Tern") as party:
        assert list(party.labels()) == ["Fuel", "Bribe", "passengers"]
