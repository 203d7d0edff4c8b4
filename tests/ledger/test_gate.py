"""Every way of writing keeps the same invariants, and no correction re-aims an entry."""

import gzip
from pathlib import Path

import pytest

from keelbook.ledger import Clash
from ships import TRADERS_UPKEEP, carrier, cash, refused, trader

STORIES = Path(__file__).parents[1] / "release" / "stories_1_1_0"


def carry(book, ship="C", **stamped):
    return book.retrofit(ship, "life_boat", "carried_craft=L", **stamped)


class TestACraftAboard:
    @pytest.fixture(autouse=True)
    def ships(self, book):
        carrier(book)

    def test_is_not_sold_as_a_part(self, book):
        carry(book)
        with refused(book, "cannot be sold as a part"):
            book.remove("C", "carried_craft", price="3M")

    @pytest.mark.parametrize(
        ("deed", "why"),
        [
            (lambda book: book.scrap("L"), "scrapped"),
            (lambda book: book.lose("L"), "lost"),
            (lambda book: book.transfer("L", to="Auk"), "another owner"),
            (lambda book: book.undo("L"), "not yet in service"),
        ],
    )
    @pytest.mark.parametrize("way", ["aboard", "merge", "redo", "revert"])
    def test_shares_its_carriers_lot_however_it_gets_there(self, book, deed, why, way):
        book.branch("C", "plan")
        carry(book, "C@plan" if way == "merge" else "C")
        if way == "redo":
            book.undo("C")
        if way == "revert":
            removal = book.remove("C", "carried_craft").events[0].number
        if way != "aboard":
            deed(book)
        steps = {
            "aboard": lambda: deed(book),
            "merge": lambda: book.merge("C@plan"),
            "redo": lambda: book.redo("C"),
            "revert": lambda: book.revert(removal),
        }
        with refused(book, f"(?s)would be aboard C.*{why}.*Take the craft out", Clash):
            steps[way]()

    def test_is_not_backdated_into_a_time_when_it_was_anothers(self, book):
        book.transfer("L", to="Auk", date="010-1105")
        book.transfer("L", to="Tern", date="020-1105")
        number = carry(book, date="030-1105").events[0].number
        with refused(book, "another owner", Clash):
            book.amend(number, date="005-1105")

    def test_is_lost_and_salvaged_with_its_carrier(self, book):
        carry(book)
        assert "L is aboard, and is lost too." in book.lose("C").remarks
        assert [each.status for each in book.fleet()] == ["lost", "lost"]
        book.today("+1y")
        assert (book.balance()[0].ships, book.balance()[0].owed) == (0, 0)
        book.transfer("C", to="Auk", kind="salvage")
        assert {(each.status, each.owner) for each in book.fleet()} == {("in service", "Auk")}
        book.undo()
        assert {(each.status, each.owner) for each in book.fleet()} == {("lost", "Tern")}

    def test_can_get_away(self, book, keelbook):
        carry(book)
        before = cash(book)
        keelbook("lose C --escaped L")
        assert [(e.status, e.aboard) for e in book.fleet()] == [
            ("lost", None),
            ("in service", None),
        ]
        assert cash(book) == before and book.verify().charge_differences == ()

    def test_is_sold_with_its_carrier_for_the_one_price(self, book):
        carry(book)
        before = cash(book)["Tern"]
        book.transfer("C", to="Auk", price="30M")
        assert [each.owner for each in book.fleet()] == ["Auk", "Auk"]
        assert cash(book) == {"Tern": before + 30_000_000, "Auk": -30_000_000}

    def test_counts_once_in_the_fleets_price(self, book, keelbook):
        carry(book)
        assert "Cr69,201,000" in keelbook("fleet").stdout
        assert book.fleet()[1].aboard == book.fleet(at="001-1105")[1].aboard == "C"


def test_a_repair_leaves_a_hit_that_is_backdated_before_it(book):
    trader(book)
    book.damage("B", "jump_drive", date="010-1105")
    book.repair("B", date="020-1105")
    book.damage("B", "jump_drive", date="005-1105", backdate=True)
    assert [(each.part, each.hits) for each in book.show("B").damage] == [("jump_drive", 1)]


@pytest.mark.parametrize(
    ("entry", "amount"),
    [
        (lambda book: book.pay("B"), -3 * TRADERS_UPKEEP),
        (lambda book: book.income("B", 700), 700),
        (lambda book: book.expense("B", 700), -700),
        (lambda book: book.retrofit("B", "library", price=700), -700),
        (lambda book: book.retrofit("B", "library", spare=True, price=700), -700),
        (lambda book: book.remove("B", "low_berth", price=700), 700),
    ],
)
def test_a_backdated_sale_leaves_later_money_with_whoever_moved_it(book, entry, amount):
    trader(book)
    book.today("100-1105")
    entry(book)
    book.transfer("B", to="Auk", price="1M", date="090-1105", backdate=True)
    assert cash(book) == {"Tern": -20_000_000 + 1_000_000 + amount, "Auk": -1_000_000}


@pytest.mark.parametrize(
    "deal",
    [
        lambda book: book.transfer("B", to="Petrel", price=5),
        lambda book: book.scrap("B", price=5),
        lambda book: book.finance("B"),
    ],
)
def test_only_the_owner_can_have_dealt_with_the_ship(book, deal):
    trader(book)
    book.today("100-1105")
    number = deal(book).events[-1].number
    with refused(book, f"(?s)would belong to Auk, not to Tern.*event {number} ", Clash):
        book.transfer("B", to="Auk", date="090-1105", backdate=True)


def test_a_settlement_is_not_reverted_from_under_the_sale_of_a_leased_ship(book):
    book.acquire("T", template=book.templates("modular")[0].key, price="9M", owner="Tern")
    book.finance("T", "lease")
    settlement = book.pay("T", settle=True).events[0].number
    book.transfer("T", to="Auk", price="1M")
    with refused(book, "would be leased", Clash):
        book.revert(settlement)


class TestAnOwnersName:
    def test_reaches_a_later_secret_and_a_backdated_entry(self, book):
        trader(book)
        book.deposit("Tern", 7, secret=True, date="200-1105")
        book.rename_owner("Tern", "Auk")
        assert cash(book) == {"Auk": -19_999_993}
        book.deposit("auk", 3, date="002-1105", backdate=True)
        assert cash(book) == {"Auk": -19_999_990}

    def test_is_only_a_label(self, book):
        trader(book)
        book.branch("B", "plan")
        book.stake("B", "Tern=1")
        book.remove("B", "low_berth")
        before = book.head()[0]
        renaming = book.rename_owner("Tern", "Auk").events[0].number
        book.income("B", 5)
        book.deposit("Auk", 20)
        named = book.show("B@plan").owner, book.store()[0].keeper, book.value("B").stakes[0].holder
        assert named == ("Auk", "Auk", "Auk")
        assert book.show("B", at=before).owner == "Tern"
        book.revert(renaming)
        assert set(cash(book)) == {"Tern"} and book.verify().ok

    def test_is_free_for_another_owner(self, book):
        book.deposit("Tern", 1)
        book.rename_owner("Tern", "Auk")
        book.deposit("Tern", 20)
        book.withdraw("Tern", 5, to="Auk")
        assert cash(book) == {"Auk": 6, "Tern": 15}
        book.rename_owner("Tern", "Petrel")
        book.rename_owner("Auk", "Tern")
        assert cash(book) == {"Tern": 6, "Petrel": 15}
        assert book.log()[2].summary == "Petrel deposited Cr20"

    def test_joins_two_owners_until_it_is_undone(self, book):
        book.deposit("Tern", 1)
        book.deposit("Auk", 20)
        joining = book.rename_owner("Tern", "Auk").events[0].number
        book.deposit("Auk", 300)
        assert cash(book) == {"Auk": 321}
        book.revert(joining)
        assert cash(book) == {"Tern": 1, "Auk": 320}


class TestAFoundPart:
    @pytest.fixture(autouse=True)
    def plan(self, book):
        for name in "BDE":
            trader(book, name)
        book.branch("B", "plan")
        book.retrofit("B@plan", "vault", salvaged=True)

    def test_is_fitted_once_and_the_second_is_bought(self, book):
        labour = book.retrofit("D", "vault", salvaged=True, quote=True).credits
        bought = book.retrofit("D", "vault", quote=True).credits
        merged = book.merge_into("B@plan", ["D", "E"])
        assert [each.credits for each in merged.ships] == [labour, bought] != [labour, labour]

    def test_is_not_fitted_twice_by_a_redo(self, book):
        book.merge_into("B@plan", ["D"])
        book.undo("D")
        book.merge_into("B@plan", ["E"])
        with refused(book, "fitted twice", Clash):
            book.redo("D")


def test_stakes_end_when_a_drawn_ship_is_bought_by_another(book):
    book.new("B", template="merchant_trader", owner="Tern")
    book.stake("B", "Ana=1")
    book.acquire("B", price="1M", owner="Auk")
    assert book.value("B").stakes == ()


def test_the_first_owner_takes_on_the_bills_of_a_ship_that_had_none(book):
    trader(book, owner=None)
    book.transfer("B", to="Auk", price="1M", date="100-1105")
    # And 8 days of a month of 30: Cr774 of maintenance, Cr5,866 of air and Cr4,000 of wages.
    assert book.show("B").arrears == 3 * TRADERS_UPKEEP + 774 + 5_866 + 4_000
    book.pay("B")
    assert {each.owed for each in book.balance()} == {0}


def restore(book, words):
    (story,) = [path for path in STORIES.glob("*.gz") if words in path.name]
    Path("story.jsonl").write_bytes(gzip.decompress(story.read_bytes()))
    book.restore("story.jsonl")


def test_what_an_earlier_release_let_through_is_remarked_on_and_stops_no_work(book):
    restore(book, "scrapped")
    report = book.verify()
    assert report.ok and any("L would be aboard C" in remark for remark in report.remarks)
    book.income("C", 5)
    book.remove("C", "carried_craft")
    assert book.undo().recorded and book.verify().ok


def test_verify_faults_what_this_release_should_have_refused(book, monkeypatch):
    carrier(book)
    carry(book)
    with monkeypatch.context() as patch:
        patch.setattr("keelbook.ledger.engine.gate.check", lambda *_: None)
        book.scrap("L")
    assert "L would be aboard C" in book.verify().fault.message
