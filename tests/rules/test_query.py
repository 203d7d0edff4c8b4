from pathlib import Path

import pytest

from keelbook.ledger import NotFound
from ships import KESTREL, SPEED_RETROFIT, kestrel, refused

FOREVER = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)"


@pytest.fixture
def book(book):
    kestrel(book)
    return book


def test_a_query_takes_named_or_placed_parameters(book):
    expected = ({"ship": "Kestrel", "paid": KESTREL},)
    assert book.query("SELECT ship, paid FROM fleet WHERE owner = ?", ["Tern"]).rows == expected
    assert book.query("SELECT ship, paid FROM fleet WHERE paid > :n;", {"n": 1}).rows == expected
    assert book.query("SELECT ship FROM fleet WHERE owner = ?", ["' OR 1 --"]).rows == ()


def test_spending_leaves_out_what_was_undone(book):
    book.retrofit("Kestrel", "speed=+1")
    book.retrofit("Kestrel", "cargo=+1")
    book.undo("Kestrel")
    answer = book.query("SELECT credits FROM spending ORDER BY day, event")
    assert [row["credits"] for row in answer.rows] == [KESTREL, SPEED_RETROFIT]


def test_cash_is_signed_and_as_amended(book):
    freight = book.income("Kestrel", 900, "Freight").events[0].number
    book.amend(freight, price=800)
    book.expense("Kestrel", 300, "Fuel")
    book.expense("Kestrel", 50, "A mistake")
    book.undo("Kestrel")
    rows = book.query("SELECT label, credits FROM cash ORDER BY event").rows
    assert [tuple(row.values()) for row in rows] == [("Freight", 800), ("Fuel", -300)]


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM ships",
        "DELETE FROM fleet",
        "UPDATE ships SET paid = 0 RETURNING paid",
        "WITH one AS (SELECT 1) INSERT INTO packs SELECT 'a', 'b', 1 FROM one",
        "UPDATE sqlite_master SET sql = ''",
        "DROP VIEW fleet",
        "ALTER TABLE ships ADD COLUMN colour",
        "CREATE TEMP TABLE mine (a)",
        "ATTACH 'other.db' AS other",
        "VACUUM",
        "VACUUM INTO 'copy.db'",
        "PRAGMA query_only = OFF",
        "PRAGMA user_version = 9",
        "SELECT * FROM pragma_optimize",
        "SELECT load_extension('nothing')",
        "ANALYZE",
        "COMMIT",
        "SAVEPOINT mine",
    ],
)
def test_a_query_can_only_read(book, sql):
    with refused(book, "can only read"):
        book.query(sql)
    assert list(Path().iterdir()) == []
    assert book.query("SELECT paid FROM fleet").rows == ({"paid": KESTREL},)
    assert book.retrofit("Kestrel", "speed=+1").recorded


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("SELECT 1; DELETE FROM ships", "one statement"),
        ("-- nothing", "asks nothing"),
        ("SELEKT 1", "syntax error"),
        ("SELECT * FROM flet", r"Did you mean fleet\?"),
        ("SELECT f.prise FROM fleet f", r"Did you mean price\?"),
        ("SELECT :who", "params="),
        ("SELECT '\ud800'", "cannot be read"),
        ("SELECT 1\0", "null character"),
        ("SELECT zeroblob(20000000)", "too big"),
        (f"{FOREVER} SELECT i FROM n", "over 20,000 rows"),
        (f"{FOREVER} SELECT printf('%9000000d', i) FROM n", "over 100,000,000 characters"),
    ],
    ids=ascii,
)
def test_a_query_that_cannot_be_answered_says_why(book, sql, message):
    with refused(book, message):
        book.query(sql)


def test_an_endless_query_is_stopped_and_the_book_works_on(book):
    with refused(book, "stopped at its limit of 0 s"):
        book.query(f"{FOREVER} SELECT count(*) FROM n", max_seconds=0)
    assert book.retrofit("Kestrel", "speed=+1").recorded


def test_an_answer_may_reach_the_limit_on_rows_but_not_pass_it(book):
    three = "VALUES (1), (2), (3)"
    assert len(book.query(three, max_rows=3).rows) == 3
    with refused(book, "over 2 rows"):
        book.query(three, max_rows=2)


def test_inside_a_batch_a_query_sees_the_batch_and_leaves_it_writable(book):
    def commands(book):
        book.retrofit("Kestrel", "speed=+1")
        (row,) = book.query("SELECT paid FROM fleet").rows
        book.rename("Kestrel", "Merlin")
        return row["paid"]

    assert book.batch(commands) == book.show("Merlin").paid == KESTREL + SPEED_RETROFIT


def test_a_missing_book_is_not_created(book, new_location):
    with type(book)(new_location()) as other:
        with pytest.raises(NotFound, match="There is no book"):
            other.query("SELECT 1")
        assert not other.exists()


def test_json_keeps_every_column_and_stays_valid(book, keelbook):
    answer = keelbook.json("query \"SELECT 1 AS a, 2.5 AS a, x'00ff' AS b, 1e999 AS c, NULL AS d\"")
    assert answer["columns"] == ["a", "a_2", "b", "c", "d"]
    assert answer["rows"] == [{"a": 1, "a_2": 2.5, "b": "00ff", "c": "inf", "d": None}]


def test_an_answer_is_a_table_or_if_too_wide_a_record(book, keelbook):
    narrow = keelbook('query "SELECT ship, paid FROM fleet WHERE paid + 0 > :n" -p n=9').stdout
    assert narrow.splitlines() == ["ship      paid", "Kestrel  36000"]
    wide = keelbook('query "SELECT * FROM ships"').stdout.splitlines()
    assert "owner   Tern" in wide
    assert "No rows." in keelbook('query "SELECT ship FROM fleet WHERE 0"').stdout
    keelbook('query "SELECT :n" --param n', status=2)


def test_an_answer_stays_text_in_the_terminal(book, keelbook):
    printed = keelbook(["query", "SELECT '[red]' || char(27, 10) || 'x' AS said"]).stdout
    assert printed.splitlines() == ["said", r"[red]\x1b\nx"]
