"""`undo` takes back the last thing that was done, whatever it was."""

import pytest

from ships import cash, refused, trader

SHEET = """date,ship,action,part,value,price,template,owner
001-1105,A,acquire,,,20M,merchant_trader,Tern
001-1105,C,acquire,,,20M,merchant_trader,Tern
002-1105,A,income,Freight,,100,,
003-1105,B,income,Freight,,200,,
004-1105,C,expense,Fuel,,50,,
005-1105,A,remove,low_berth,2,,,
006-1105,B,note,Quiet,,,,
007-1105,,deposit,,,900,,Tern
"""

ACTS = {
    "income": lambda book: book.income("B", 100),
    "note": lambda book: book.note("B", "x"),
    "deposit": lambda book: book.deposit("Auk", 5),
    "today": lambda book: book.today("+3m"),
    "tag": lambda book: book.tag("B", "here"),
    "branch": lambda book: book.branch("B", "other"),
    "plan": lambda book: book.fit("B@plan", "library"),
    "rename a plan": lambda book: book.rename_branch("B@plan", "scheme"),
    "close a plan": lambda book: book.close_branch("B@plan"),
    "rename an owner": lambda book: book.rename_owner("Tern", "Auk"),
    "acquire": lambda book: trader(book, "Second"),
    "import": lambda book: book.import_text(SHEET),
    "amend": lambda book: book.amend(18, price="19M"),
    "batch": lambda book: book.batch(
        lambda b: (
            b.amend(b.income("B", 7).events[0].number, price=8),
            b.branch("B", "third"),
            b.fit("B@third", "vault"),
            b.deposit("Tern", 1, date="+9"),
        )
    ),
    "a batch with an undo": lambda book: book.batch(lambda b: (b.undo(), b.income("B", 7))),
}


def shown(book):
    sheets = [book.show(ref) for ref in book.ships(branches=True)]
    notes = [e.note for e in book.log("B", types="note") if e.counts]
    return sheets, notes, book.balance(), book.store(), book.branches("B"), book.tags("B")


@pytest.mark.parametrize("act", ACTS)
def test_one_undo_takes_back_one_act_and_redo_brings_it_back(book, act):
    trader(book)
    book.branch("B", "plan")
    start = shown(book)
    book.deposit("Tern", "5M")
    before = shown(book)
    ACTS[act](book)
    after = shown(book)
    assert after != before
    for _ in range(2):
        assert book.undo().recorded
        assert shown(book) == before
        book.redo()
        assert shown(book) == after
    book.undo()
    book.undo()
    assert shown(book) == start
    assert book.verify().ok


def test_a_ships_undo_takes_its_note_and_says_so(book):
    trader(book)
    book.income("B", 100)
    book.note("B", "A quiet month")
    book.deposit("Tern", 5)
    assert book.undo("B").events[0].summary == 'Undid: Note "A quiet month"'
    assert cash(book) == {"Tern": -20_000_000 + 100 + 5}
    assert book.undo().events[0].summary == "Undid: Tern deposited Cr5"


def test_rows_that_were_taken_back_can_be_imported_again(book):
    trader(book)
    assert book.import_text(SHEET).added == 8
    book.undo()
    assert book.ships() == ["B"]
    assert book.import_text(SHEET).added == 8
    book.revert(book.log("B", types="income")[-1].number)
    again = book.import_text(SHEET)
    assert (again.added, again.skipped) == (1, 7)


def test_an_act_is_not_undone_from_under_a_later_entry_of_another_ship(book):
    trader(book)
    book.import_text(SHEET)
    book.income("C", 1)
    with refused(book, "before the ship was laid down"):
        book.undo("B")


def test_a_batch_can_leave_each_call_its_own_undo(book):
    trader(book)
    book.batch(lambda b: (b.income("B", 1), b.income("B", 20)), one_act=False)
    book.undo()
    assert cash(book) == {"Tern": -20_000_000 + 1}


def test_anything_new_clears_the_redo(book):
    trader(book)
    book.income("B", 1)
    book.undo()
    book.deposit("Auk", 1)
    with refused(book, "Nothing to redo"):
        book.redo()


def test_undo_goes_back_to_an_empty_book(book):
    trader(book)
    book.tag("B", "new")
    book.undo("B")
    assert book.ships() == []
    with refused(book, "Nothing to undo"):
        book.undo()


def test_a_pull_is_not_undone_and_the_way_back_is_named(book):
    trader(book)
    book.backup("other.keelbook")
    with type(book)("other.keelbook") as other:
        other.income("B", 7)
    book.expense("B", 1)
    book.pull("other.keelbook")
    with refused(book, "(?s)pull, which cannot be undone.*undo.*restore"):
        book.undo()
    book.undo("B")
    assert cash(book) == {"Tern": -20_000_000 - 1}
