"""Two copies that have pulled from each other agree, or were told a way out that works."""

import gzip
import json
from pathlib import Path

import pytest

from keelbook.ledger import Book, Clash, PlayersBook
from ships import cash, parts, refused, trader

pytestmark = pytest.mark.slow

OTHER = "laptop.keelbook"
PRICE, UPKEEP = 20_000_000, 39_903
STORIES = Path(__file__).parents[1] / "release" / "stories_1_1_0"


@pytest.fixture
def income(book):
    trader(book)
    return book.income("B", 100).events[0].number


@pytest.fixture
def other(book, income):
    book.backup(OTHER)
    with Book(OTHER) as copy:
        yield copy


def pull_back(book, other):
    Path("ours.jsonl").write_text("".join(book.dump()), encoding="utf-8")
    return other.pull("ours.jsonl")


def sync(book, other):
    """Every owner's cash, once both have pulled."""
    book.pull(OTHER)
    pull_back(book, other)
    assert (book.pull(OTHER).recorded, pull_back(book, other).recorded) == (False, False)
    assert sorted(map(repr, book.balance())) == sorted(map(repr, other.balance()))
    assert book.today() == other.today()
    assert book.verify().ok and other.verify().ok
    return cash(book)


def follow_the_advice(book, other, why):
    with refused(other, why, Clash):
        pull_back(book, other)
    head = book.head()
    with pytest.raises(Clash, match=rf"(?s)here, event \d+ .*in {OTHER}, event .*{why}") as clash:
        book.pull(OTHER)
    assert book.head() == head
    for copy, place, figure in (
        (book, "here", "revert_here"),
        (other, f"in {OTHER}", "revert_there"),
    ):
        for event in clash.value.figures[figure]:
            assert f"event {event} {place}" in str(clash.value)
            copy.revert(event)
    return sync(book, other)


def sheet(*rows):
    Path("rows.csv").write_text("\n".join(["date,ship,action,part,value,price", *rows]))
    return "rows.csv"


def test_a_deposit_follows_an_owner_who_was_renamed_in_the_other_copy(book, other):
    book.rename_owner("Tern", "Auk")
    book.expense("B", 1)
    other.deposit("Tern", "5M")
    other.income("B", 7)
    assert sync(book, other) == {"Auk": 100 - PRICE + 5_000_000 - 1 + 7}


def test_two_new_names_for_one_owner_clash(book, other):
    book.rename_owner("Tern", "Auk")
    other.rename_owner("Tern", "Petrel")
    assert follow_the_advice(book, other, "came first") == {"Petrel": 100 - PRICE}


def test_one_renaming_made_in_both_is_taken_back_once(book, other):
    renaming = book.rename_owner("Tern", "Auk").events[0].number
    other.rename_owner("Tern", "Auk")
    assert sync(book, other) == {"Auk": 100 - PRICE}
    book.revert(renaming)
    assert sync(book, other) == {"Tern": 100 - PRICE}


def test_a_new_owner_who_is_spelt_two_ways_must_have_one_spelling(book, other):
    book.deposit("ana", 1)
    other.deposit("Ana", 2)
    with refused(book, "Call ana Ana here", Clash):
        book.pull(OTHER)
    book.rename_owner("ana", "Ana")
    assert sync(book, other)["Ana"] == 3


def test_the_later_today_wins(book, other):
    book.today("+2w")
    other.today("+1w")
    sync(book, other)
    assert other.today().date == "015-1105"


def test_two_choices_of_rules_on_one_day_clash(book, other):
    for copy, cost in ((book, 5), (other, 6)):
        Path("house.toml").write_text(f"[costs]\narmour = {cost}\n")
        copy.use_rules("points", "house.toml")
    follow_the_advice(book, other, "came first")


def test_one_item_sold_in_both_clashes(book, other):
    (item,) = book.remove("B", "low_berth=2").stored
    before = sync(book, other)["Tern"]
    book.sell(item.item, price=5)
    other.sell(item.item, price=7)
    assert follow_the_advice(book, other, "together") == {"Tern": before + 7}


def test_the_same_correction_comes_in_once(book, other, income):
    book.undo("B")
    book.income("B", 200)
    other.revert(income)
    other.income("B", 300)
    assert sync(book, other) == {"Tern": 500 - PRICE}
    for copy in (book, other):
        assert sum(entry.type.startswith("Command") for entry in copy.log("B")) == 1


@pytest.mark.parametrize(
    "correct", [lambda copy, event: copy.revert(event), lambda copy, e: copy.amend(e, price=5)]
)
def test_different_corrections_of_one_entry_clash(book, other, income, correct):
    correct(book, income)
    other.amend(income, price=7)
    assert follow_the_advice(book, other, "came first") == {"Tern": -PRICE}


def test_two_entries_corrected_crosswise_have_a_way_out(book, other, income):
    expense = book.expense("B", 30).events[0].number
    sync(book, other)
    for copy, amended, reverted in ((book, income, expense), (other, expense, income)):
        copy.amend(amended, price=2)
        copy.revert(reverted)
    assert follow_the_advice(book, other, "came first") == {"Tern": -PRICE}


def test_a_secret_and_its_corrections_stay_secret(book, other, location):
    book.note("B", "Quiet")
    with PlayersBook(location) as players:
        before = players.log("B"), players.balance()
    other.amend(other.expense("B", 77, "Bribe", secret=True).events[-1].number, price=88)
    other.deposit("Spy", 5, secret=True)
    assert sync(book, other) == {"Tern": 100 - 88 - PRICE, "Spy": 5}
    with PlayersBook(location) as players:
        assert (players.log("B"), players.balance()) == before


def test_rows_that_both_imported_come_in_once_and_stay_one_row(book, other):
    rows = ["010-1105,B,income,,,1000", "010-1105,B,income,,,1000", "012-1105,B,income,,,30"]
    book.import_file(sheet(*rows[1:]))
    other.note("B", "So that the numbers differ")
    other.import_file(sheet(*rows))
    pulled = book.pull(OTHER)
    assert (pulled.in_both, pulled.events, pulled.pairs) == (2, 2, ())
    assert sync(book, other) == {"Tern": 100 - PRICE + 2_030}
    other.amend(other.log("B")[-1].number, price=40)
    assert sync(book, other) == {"Tern": 100 - PRICE + 2_040}
    assert book.import_file("rows.csv").added == 0


def test_a_ship_that_both_imported_is_one_ship(book, other):
    rows = sheet("010-1105,C,new,template,merchant_trader,", "011-1105,C,commission,,,1000")
    other.note("B", "So that the numbers differ")
    for copy in (book, other):
        copy.import_file(rows)
    before = parts(other.show("C"))["low_berth"]
    other.remove("C", "low_berth=2")
    sync(book, other)
    assert (book.ships(), parts(book.show("C"))["low_berth"]) == (["B", "C"], before - 2)


def test_an_import_that_one_copy_undid_comes_from_the_other(book, other):
    for copy in (book, other):
        copy.import_file(sheet("010-1105,B,income,,,1000"))
    book.undo()
    assert sync(book, other) == {"Tern": 1_100 - PRICE}


def test_a_row_imported_at_two_prices_clashes(book, other):
    book.import_file(sheet("010-1105,B,fit,low_berth,+1,1000"))
    other.import_file(sheet("010-1105,B,fit,low_berth,+1,2000"))
    assert follow_the_advice(book, other, "imported twice") == {"Tern": 100 - PRICE - 2_000}


@pytest.mark.parametrize(("date", "months"), [("040-1105", 1), ("070-1105", 2)])
def test_a_bill_is_not_paid_twice(book, other, date, months):
    book.pay("B", date="040-1105")
    other.pay("B", date=date)
    assert follow_the_advice(book, other, "paid twice") == {"Tern": 100 - PRICE - months * UPKEEP}


def test_two_parts_of_one_bill_are_both_paid(book, other):
    book.pay("B", 10_000, date="040-1105")
    other.pay("B", 20_000, date="040-1105")
    assert sync(book, other) == {"Tern": 100 - PRICE - 30_000}


def test_an_entry_typed_in_both_stands_twice_and_is_pointed_out(book, other, keelbook):
    ours = book.income("B", 900, "Freight").events[0].number
    other.income("B", 900, "freight")
    other.income("B", 900, "Mail")
    other.close()
    (pair,) = json.loads(keelbook(f"pull {OTHER} --dry-run --json").stdout)["pairs"]
    # The record of the pull lies between them.
    assert (pair["ours"], pair["theirs"], pair["ship"]) == (ours, ours + 2, "B")
    assert f"revert {ours + 2}" in " ".join(keelbook(f"pull {OTHER}").stderr.split())
    assert len(pull_back(book, other).pairs) == 1
    assert sync(book, other) == {"Tern": 100 - PRICE + 3 * 900}


def test_two_tags_of_one_name_clash_until_one_is_reverted(book, other):
    for copy, amount in ((book, 1), (other, 2)):
        copy.tag("B", "start")
        copy.income("B", amount)
    assert follow_the_advice(book, other, "two tags") == {"Tern": 103 - PRICE}


def test_several_clashes_have_one_way_out(book, other):
    trader(book, "C")
    sync(book, other)
    for ship in "BC":
        book.transfer(ship, to="Auk", price=1)
        book.income(ship, 5)
        other.transfer(ship, to="Petrel", price=2)
    follow_the_advice(book, other, "together")
    assert {book.show(ship).owner for ship in "BC"} <= {"Auk", "Petrel"}


@pytest.mark.parametrize("story", ["renamed_owner", "paid_in_both", "imported_in_both"])
def test_copies_that_an_earlier_release_joined_wrongly_go_on_joining(book, story):
    with Book(OTHER) as other:
        for copy, side in ((book, "here"), (other, "there")):
            dump = gzip.decompress((STORIES / f"pull-{story}-{side}.jsonl.gz").read_bytes())
            Path("old.jsonl").write_bytes(dump)
            copy.restore("old.jsonl")
            copy.deposit("Ana", len(side))
        before = cash(book)
        book.pull(OTHER)
        assert cash(book) == before | {"Ana": 4 + 5}


@pytest.mark.parametrize("target", ["B", "Sister"])
def test_work_on_a_plan_is_not_taken_for_merged_by_the_other_copys_merge(book, target):
    trader(book)
    book.acquire("Sister", template="merchant_trader", price=PRICE, owner="Tern")
    book.branch("B", "plan")
    book.retrofit("B@plan", "vault")
    book.backup(OTHER)
    with Book(OTHER) as other:
        other.retrofit("B@plan", "low_berth=+2")
        book.deposit("Tern", 1)
        book.merge_into("B@plan", target)
        follow_the_advice(book, other, "one would change the result of the other")
        for copy in (book, other):
            copy.merge_into("B@plan", target)
            assert parts(copy.show(target))["low_berth"] == 20 + 2


@pytest.mark.parametrize("held", ["B", "Tern"])
def test_one_stake_set_two_ways_on_one_day_clashes(book, other, held):
    book.stake(held, "Ana=1", "Bren=2")
    other.stake(held, "Ana=5")
    follow_the_advice(book, other, "came first")
    assert book.value(held).stakes == other.value(held).stakes


def test_one_bill_set_two_ways_on_one_day_clashes(book, other):
    book.expense("B", 100, "Insurance", every="month")
    other.expense("B", 200, "Insurance", every="month")
    follow_the_advice(book, other, "came first")
    assert book.costs("B").total == other.costs("B").total == UPKEEP + 200


def test_different_lots_hands_and_holders_of_one_day_are_joined(book, other):
    book.expense("B", 1)  # Tern's worth is now odd, so one holder gets a credit more.
    for copy, name, post in ((book, "Ana", "pilot"), (other, "Bren", "engineer")):
        copy.load("B", f"{name}'s tea", 1)
        copy.hire("B", name, post=post)
        copy.stake("Tern", f"{name}=1")
    sync(book, other)
    assert len(book.show("B").manifest) == len(other.show("B").crew) == 2
