import pytest

from keelbook.ledger import Refusal
from ships import parts, refused

BERTH = 50_000


@pytest.fixture
def berths(book, trader):
    return book.remove("B", "low_berth=10", date="100-1105").stored[0].item


def held(book, keeper=None):
    return [(item.part, item.value) for item in book.store(keeper)]


def test_four_out_of_ten_are_sold_and_three_fitted(book, berths):
    book.sell(f"{berths}:4", price="100k")
    assert book.retrofit("B", from_store=f"{berths}:3").credits == 3 * BERTH * 3 // 2
    assert [(each.status, each.count) for each in book.store(gone=True)] == [
        ("in store", 3),
        ("sold", 4),
        ("fitted", 3),
    ]
    book.undo("B")
    assert held(book) == [("low_berth", "+6")]


@pytest.mark.parametrize("count", ["7", "0", "-1", "1.5", "many"])
def test_an_impossible_count_is_refused(book, berths, count):
    book.sell(f"{berths}:4", price="100k")
    with refused(book, "needs a number" if count == "many" else "holds 6, not .*; 4 sold on"):
        book.sell(f"{berths}:{count}", price=1)


def test_an_item_sold_to_an_owner_is_in_their_store_and_on_their_account(book, berths, used):
    used("A", "merchant_trader", owner="Auk")
    (theirs,) = book.sell(f"{berths}:4", price="100k", to="auk").stored
    assert (held(book, "Tern"), held(book, "Auk")) == ([("low_berth", "+6")], [("low_berth", "+4")])
    accounts = {each.owner: each for each in book.statement("B").owners}
    assert (accounts["Tern"].sales, accounts["Auk"].paid) == (100_000, 100_000)
    book.retrofit("A", from_store=theirs.item)
    with refused(book, "would not be in a store"):
        book.undo("B")


def test_a_gift_needs_a_receiver_and_undo_needs_no_ship(book, berths):
    with refused(book, "a gift its receiver"):
        book.sell(berths)
    book.sell(berths, to="Petrel")
    with refused(book, "was given to Petrel .* item"):
        book.sell(berths, price=1)
    book.undo()
    assert (held(book, "Petrel"), held(book, "Tern")) == ([], [("low_berth", "+10")])


@pytest.mark.parametrize("sold_first", [True, False])
def test_a_backdated_sale_leaves_the_item_and_its_price_with_one_owner(book, berths, sold_first):
    steps = [
        lambda: book.sell(berths, price="100k"),
        lambda: book.transfer("B", to="Auk", date="050-1105", backdate=True),
    ]
    for step in steps if sold_first else reversed(steps):
        step()
    assert book.store(gone=True)[0].keeper == "Tern"
    assert [each.owner for each in book.statement("B").owners if each.sales] == ["Tern"]


def test_backdated_work_leaves_alone_the_things_that_later_events_took(book, berths):
    book.sell(berths, price="100k")
    sold = book.store(gone=True)[0].things
    book.retrofit("B", "low_berth=+2", date="020-1105", backdate=True)
    book.remove("B", "low_berth=5", date="050-1105", backdate=True)
    assert book.store(gone=True)[0].things == sold
    assert parts(book.show("B"))["low_berth"] == 20 + 2 - 5 - 10


def test_a_spare_is_bought_at_the_yard_price_and_swapped_for_its_damaged_twin(book, trader):
    bought = book.retrofit("B", "jump_drive=A", spare=True)
    assert (bought.credits, bought.paid, bought.days) == (10_000_000, 20_000_000, 0)
    book.damage("B", "jump_drive")
    swap = book.retrofit("B", from_store=bought.stored[0].item)
    assert (swap.credits, swap.sheet.damaged) == (15_000_000, ())
    assert [(item.value, item.damaged) for item in book.store()] == [("A", True)]


def test_a_salvaged_spare_is_free_and_paper_is_no_spare(book, trader):
    found = book.retrofit(
        "B", "stateroom=2", "turret=single:pulse_laser", spare=True, salvaged=True
    )
    assert (found.credits, held(book)) == (
        0,
        [("stateroom", "+2"), ("turret", "single:pulse_laser")],
    )
    with refused(book, "no thing that a store can hold"):
        book.retrofit("B", "marines=4", spare=True)


def test_armour_is_said_to_be_scrapped(book, trader):
    result = book.remove("B", "armour")
    assert (result.stored, result.remarks) == (
        (),
        ("Scrapped, since no store can hold it: armour 2.",),
    )


def test_supplies_cost_list_price_and_no_time_and_are_used_up(book, trader):
    book.retrofit("B", "turret=single:missile_rack")
    for order, price in (("missile=+12", 12 * 1_250), ("jump_control=1", 100_000)):
        bought = book.retrofit("B", order)
        assert (bought.credits, bought.days) == (price, 0)
    fired = book.use("B", "missile=5")
    assert (parts(fired.sheet)["standard_missile"], fired.sheet.destroyed, book.store()) == (
        7,
        (),
        [],
    )
    with refused(book, "There are 7"):
        book.use("B", "missile=8")
    for no_ammunition in ("stateroom", "jump_control"):
        with refused(book, "no supply that can be used up.*standard missile"):
            book.use("B", no_ammunition)


class TestACarriedShip:
    @pytest.fixture(autouse=True)
    def dinghy(self, book, trader, used):
        used("Dinghy", "launch")

    def carry(self, book, ship="B", **stamped):
        return book.retrofit(ship, "custom_hangar=20", "carried_craft=Dinghy", **stamped)

    def test_is_not_bought_again_nor_kept_up_twice(self, book):
        hangar = book.retrofit("B", "custom_hangar=20")
        upkeep = book.costs("B").lines[0]
        book.undo("B")
        assert self.carry(book).credits == hangar.credits
        assert book.costs("B").lines[0] == upkeep

    def test_goes_to_no_store(self, book):
        self.carry(book)
        assert book.remove("B", "carried_craft").stored == ()
        book.transfer("Dinghy", to="Auk")
        with refused(book, "belongs to Auk"):
            book.retrofit("B", "carried_craft=Dinghy")

    def test_is_aboard_one_ship_at_most(self, book, used):
        used("C", "merchant_trader")
        self.carry(book, date="100-1105")
        with refused(book, "Dinghy would be aboard both C .* and B"):
            self.carry(book, "C", date="050-1105")
        book.remove("B", "carried_craft", date="200-1105")
        self.carry(book, "C", date="210-1105")
        with refused(book, "aboard both"):
            book.undo("B")

    def test_is_logged_as_the_fleets_own_and_not_as_salvage(self, book):
        assert self.carry(book).events[0].summary.endswith("(from the fleet)")

    def test_is_not_scrapped_while_aboard(self, book):
        self.carry(book)
        for ship in ("B", "Dinghy"):
            with refused(book, "Dinghy would be aboard B", Refusal):
                book.scrap(ship)
