"""The log's search, order and sums."""

import pytest

from keelbook.domain import limits
from keelbook.ledger import BadValue, PlayersBook


def last(outcome):
    return outcome.events[-1].number


def found(book, words, ship=None):
    return [(entry.ship, entry.type) for entry in book.log(ship, search=words)]


@pytest.fixture(autouse=True)
def _started(book):
    book.acquire("Beagle", template="merchant_trader", price="20M", owner="Tern", date="001-1105")


def test_an_entry_is_found_by_any_word_in_it(book):
    book.income("Beagle", "90k", "Ore to Régina", category="haulage", note="Straße", author="Ana")
    book.retrofit("Beagle", "stateroom=+1", yard="Highport")
    income, refit = ("Beagle", "IncomeReceived"), ("Beagle", "RetrofitApplied")
    for words in (
        "REGINA",
        "régina  ore",
        "ores",
        "haulage",
        "STRASSE",
        "ana",
        "90000",
        "Cr90,000",
    ):
        assert found(book, words) == found(book, words, "Beagle") == [income], words
    assert found(book, "highport staterooms") == [refit]
    assert found(book, "ore highport") == []


def test_words_are_never_the_syntax_of_a_query(book):
    book.note("Beagle", 'Wine OR "spirits", not ale')
    book.note("Beagle", "Wine alone")
    for words in ("wine OR", "NOT ale", '"spirits', "(ale)", "-ale", "^ale", "wine:or"):
        assert [each.note[:7] for each in book.log(search=words)] == ["Wine OR"], words
    for words in ("win*", "*", '"', "NEAR(wine ale)", "text:wine", "'; DROP TABLE texts"):
        assert book.log(search=words) == [], words
    for words in (" ", "a\0", "a" * (limits.NOTE_LENGTH + 1)):
        with pytest.raises(BadValue):
            book.log(search=words)


def test_with_no_ship_the_whole_book_is_searched(book, keelbook):
    book.new("Wren", "scale=2", system="points", note="A gift")
    book.deposit("Tern", 500, "Gift")
    book.branch("Beagle", "plan", note="gift")
    ships = [entry["ship"] for entry in keelbook.json("log --search gift")]
    assert list(dict.fromkeys(ships)) == ["Wren", None, "Beagle"]
    assert "Beagle@plan" in keelbook("log --search gift").stdout
    assert found(book, "gift", "Beagle") == []


def test_an_entry_is_found_and_shown_as_amended(book, keelbook):
    income = last(book.income("Beagle", 100, "Mail", note="Efate", date="020-1105"))
    book.expense("Beagle", 30, "Berthing", date="030-1105")
    book.amend(income, price=120, note="Boughene", date="030-1105")
    book.income("Beagle", 5, "Tips", date="010-1105", backdate=True)
    book.income("Beagle", 7, "Mistake")
    book.undo()
    (entry,) = book.log("Beagle", search="boughene", types="income")
    assert (entry.amount, entry.price_as_written, entry.note) == (120, 100, "Efate")
    assert found(book, "efate") == []
    shown = keelbook("log Beagle").stdout
    assert shown.index("Tips") < shown.index("Income of Cr120: Mail") < shown.index("from Cr100")
    assert f"Income Cr{120 + 5}   Expenses Cr30" in shown
    # A program still gets them in the order of writing.
    numbers = [entry.number for entry in book.log("Beagle")]
    assert numbers == sorted(numbers)


def test_the_players_find_no_secret_and_nothing_of_a_rivals(book, location):
    book.acquire("Corsair", template="merchant_trader", price="9M", owner="Vargr")
    book.note("Corsair", "Opals")
    book.stake("Vargr", "Opal=1", owner=True)
    book.payout("Vargr", 10, "Opals", owner=True)
    book.note("Beagle", "Opals, and a great many other words besides")
    book.note("Beagle", "Opals")
    with PlayersBook(location) as players, PlayersBook(location, owner="Tern") as party:
        before = players.log(search="opals")
        secret = last(book.note("Beagle", "Opals are smuggled", secret=True))
        assert players.log(search="opals") == before
        assert players.log(search="smuggled") == []
        assert found(party, "opals") == [("Beagle", "NoteRecorded")] * 2
        book.reveal(secret)
        assert found(players, "smuggled") == [("Beagle", "NoteRecorded")]


def test_a_template_is_laid_down_in_one_row(book, keelbook):
    for line in ("log Beagle", "log Beagle --players"):
        shown = keelbook(line).stdout
        assert shown.count("001-1105") == len(["laid down", "bought"])
    assert "20 low berths" in keelbook("log Beagle --detail").stdout


def test_entries_are_told_without_internal_keys(book):
    book.adopt("Beagle", settings=["retrofit.terms=graded"])
    book.reveal(last(book.note("Beagle", "Hm", secret=True)))
    adopted, _, revealed = (entry.summary for entry in book.log("Beagle")[-3:])
    assert adopted.startswith("Adopted other rules: the price is still Cr")
    assert revealed == 'Revealed to the players: Note "Hm"'
