import pytest

from ships import beagle, refused

PRICE = 33_200_000  # hull 8, drives 14, plant 8, bridge 1, staterooms 2, turret 0.2


def test_age_condition_and_damage_come_off_the_price(book):
    beagle(book, commissioned=False)
    book.acquire("Beagle", price="20M", age=10, condition="Worn", date="001-1106")
    book.damage("Beagle", "stateroom=1", date="001-1107")
    value, repair = book.value("Beagle"), book.repair("Beagle", quote=True).credits
    aged = PRICE * 90 // 100  # eleven years old
    amounts = [PRICE, aged - PRICE, -aged * 15 // 100, -repair]
    assert [line.amount for line in value.lines] == amounts
    assert (value.price, value.value) == (PRICE, sum(amounts))
    assert [line.origin for line in value.lines[1:3]] == ["house", "house"]
    assert book.value("Beagle", at="001-1106").value == PRICE * 95 * 85 // 10_000
    book.lose("Beagle")
    assert book.value("Beagle").value == 0


def test_stakes_divide_the_equity_and_a_profit_to_the_credit(keelbook, book):
    beagle(book)
    book.finance("Beagle", price="3M")
    book.stake("Beagle", "Ana=1", "Bren=1", "Dov=4")
    book.stake("Beagle", "Cato=1", "dov=0")
    value = keelbook.json("value Beagle")
    assert (value["debt"], value["equity"]) == (3_000_000, 30_200_000)
    assert sorted(s["equity"] for s in value["stakes"]) == [10_066_666, 10_066_667, 10_066_667]
    assert "Cato" in keelbook("value Beagle").stdout
    book.payout("Beagle", 100)
    cash = {each.owner: each.cash for each in book.balance()}
    assert cash.pop("Tern") == 3_000_000 - PRICE - 100
    assert sorted(cash.values()) == [0, 33, 33, 34]
    for stakes, cause in (("Ana=-1", "negative"), ("Ana", "no number"), ("Anna=0", "mean Ana")):
        with refused(book, cause):
            book.stake("Beagle", stakes)
    book.stake("Beagle", "Ana=0", "Bren=0", "Cato=0")
    with refused(book, "Nobody holds a stake"):
        book.payout("Beagle", 100)


def test_a_carried_ship_is_valued_once(book):
    beagle(book)
    book.new("Gig", template="launch", system="cepheus", owner="Tern")
    book.commission("Gig", days=0)
    book.retrofit("Beagle", "craft=Gig", "custom_hangar=20")
    assert book.balance()[0].ships == book.show("Beagle").price


@pytest.mark.parametrize(("years", "percent_off"), [(1, 0), (2, 5), (6, 5), (7, 10), (300, 40)])
def test_a_ship_that_does_nothing_still_ages_in_its_owners_balance(book, years, percent_off):
    book.new("Hulk", system="cepheus", template="merchant_trader")
    price = book.acquire("Hulk", price=1, age=4, owner="Tern", date="001-1105").price
    book.deposit("Tern", 1, date=(date := f"001-{1105 + years}"))
    worth = price - round(price * percent_off / 100)
    assert book.balance("Tern")[0].ships == book.value("Hulk").value == worth
    assert book.balance() == book.balance(at=date)
