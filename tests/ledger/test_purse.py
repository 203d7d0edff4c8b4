import random
from contextlib import suppress

import pytest

from beancount_check import assert_beancount_agrees
from keelbook.ledger import Refusal
from keelbook.projections.tables import settling
from ships import beagle, kestrel, refused

PRICE = 33_200_000  # Beagle's: hull 8, drives 14, plant 8, bridge 1, staterooms 2, turret 0.2


def cash(book, **when):
    return {each.owner: each.cash for each in book.balance(**when)}


def test_money_comes_in_passes_between_owners_and_leaves(book):
    book.deposit("Tern", "1M", "Mustering out", date="001-1105")
    book.withdraw("tern", "300k", to="Ana", date="002-1105")
    assert not book.withdraw("Ana", "100k").warnings
    assert cash(book) == {"Tern": 700_000, "Ana": 200_000}
    assert cash(book, at="001-1105") == {"Tern": 1_000_000}
    assert "-Cr50,000" in book.withdraw("Ana", "250k").warnings[0]
    book.undo()
    book.undo()
    assert cash(book) == {"Tern": 700_000, "Ana": 300_000}
    assert book.verify().ok


def test_a_sale_moves_money_and_the_ship_from_one_owner_to_the_other(book):
    beagle(book)
    book.deposit("Auk", "5M")
    assert "Auk is overdrawn" in book.transfer("Beagle", to="Auk", price="20M").warnings[0]
    tern, auk = book.balance()
    assert (tern.cash, tern.ships, tern.worth) == (20_000_000 - PRICE, 0, 20_000_000 - PRICE)
    assert (auk.cash, auk.ships, auk.worth) == (-15_000_000, PRICE, PRICE - 15_000_000)


@pytest.mark.parametrize(
    ("amount", "cause"), [(-5, "negative"), (0, "nothing"), (10**16, "limit"), ("lots", "credits")]
)
def test_an_absurd_amount_is_refused(book, amount, cause):
    beagle(book)
    book.stake("Beagle", "Ana=1")
    for command, name in ((book.deposit, "Tern"), (book.withdraw, "Tern"), (book.payout, "Beagle")):
        with refused(book, cause):
            command(name, amount)


def test_sums_past_what_a_column_holds_are_refused(book, monkeypatch):
    beagle(book)
    # It would take 9,224 of the largest payments to reach the true limit.
    monkeypatch.setattr(settling, "LARGEST_SUM", 10**15 + 10**9)
    book.retrofit("Beagle", "stateroom=+1", price=10**15)
    with refused(book, "limit of a sum is Cr1,000,001,000,000,000"):
        book.retrofit("Beagle", "stateroom=+1", price=10**15)
    with refused(book, "limit of a sum"):
        book.pay("Beagle", 10**15)


def test_a_mistyped_owner_gets_a_remark_the_first_time(book):
    beagle(book)
    assert "Did you mean Tern?" in book.deposit("Terne", 5).remarks[-1]
    assert "Did you mean" not in str(book.deposit("Terne", 5).remarks)
    assert "Did you mean Tern" in str(book.transfer("Beagle", to="Ternn", quote=True).remarks)
    assert "Did you mean Tern" in str(book.new("W", "size=S1", system="bands", owner="Trn").remarks)
    for ask in (book.balance, lambda name: book.fleet(owner=name)):
        with refused(book, "no owner called 'Terrn'. Did you mean Tern"):
            ask("Terrn")


def test_joining_owners_takes_everything_along_and_is_one_undo(book):
    beagle(book)
    kestrel(book)
    (item,) = book.remove("Beagle", "stateroom").stored
    book.stake("Kestrel", "Tern=2", "Auk=1")
    book.transfer("Beagle", to="Auk", price="1M", date="100-1105")
    book.deposit("Tern", 500)

    def seen():
        return book.balance(), book.store(), book.fleet(), book.value("Kestrel").stakes

    before = tern, auk = book.balance()
    as_it_was = seen()
    book.rename_owner("tern", "auk")
    (joined,) = book.balance()
    assert (joined.owner, joined.cash) == ("Auk", tern.cash + auk.cash)
    assert (joined.owed, joined.worth) == (tern.owed + auk.owed, tern.worth + auk.worth)
    assert [each.item for each in book.store("Auk")] == [item.item]
    assert [(s.holder, s.shares) for s in book.value("Kestrel").stakes] == [("Auk", 3)]
    assert len(book.fleet(owner="Auk")) == 2 and book.verify().ok
    book.undo()
    assert seen() == as_it_was and book.verify().ok
    book.redo()
    book.sell(item.item, price=70)
    assert cash(book) == {"Auk": sum(each.cash for each in before) + 70}


def test_a_leap_of_a_century_is_written_with_a_warning_and_can_be_amended(book):
    beagle(book)
    assert not book.note("Beagle", "fifty years on", date="010-1155").warnings
    book.revert(book.head()[0])
    slip = book.note("Beagle", "typo", date="001-1205")
    assert "amend" in slip.warnings[0]
    book.amend(slip.events[0].number, date="011-1105")
    assert (book.statement("Beagle").until, book.show("Beagle").arrears) == ("011-1105", 0)
    assert "amend" in book.deposit("Tern", 1, date="001-1205").warnings[0]


@pytest.mark.parametrize("seed", range(3))
def test_the_whole_books_beancount_balances_are_those_of_balance(book, seed, monkeypatch):
    monkeypatch.setattr(settling, "SNAPSHOT_EVERY", 5)
    dice = random.Random(seed)
    beagle(book)
    book.acquire("Tramp", template="free_trader", price="20M", owner="Auk", date="010-1105")

    def name():
        return dice.choice(["Tern", "Auk", "Ana", "Žár & Co"])

    def sum_():
        return dice.randrange(1, 900_000)

    commands = [
        lambda ship, **on: book.deposit(name(), sum_(), **on),
        lambda ship, **on: book.withdraw(name(), sum_(), to=name(), **on),
        lambda ship, **on: book.finance(ship, dice.choice(["mortgage", "subsidised"]), **on),
        lambda ship, **on: book.finance(ship, price=sum_(), additional=True, **on),
        lambda ship, **on: book.pay(ship, settle=dice.random() < 0.5, **on),
        lambda ship, **on: book.income(ship, sum_(), **on),
        lambda ship, **on: book.stake(ship, f"{name()}={dice.randrange(1, 7)}", **on),
        lambda ship, **on: book.payout(ship, sum_(), **on),
        lambda ship, **on: book.hire(ship, name(), post="pilot", salary=sum_(), **on),
        lambda ship, **on: book.transfer(ship, to=name(), price=sum_(), with_loan=seed == 1, **on),
        lambda ship, **on: book.rename_owner(name(), name()),
        lambda ship, **on: book.undo(dice.choice([ship, None])),
    ]
    for step in range(50):
        day = f"{20 + 6 * step - dice.choice([0, 0, 9]):03}-1106"
        with suppress(Refusal):
            dice.choice(commands)(dice.choice(["Beagle", "Tramp"]), date=day, backdate=True)
    for at in (None, "200-1106", book.head()[0] - 20):
        assert_beancount_agrees(book, at)
    assert book.verify().ok


def test_the_command_line_has_the_same_answers(keelbook, book):
    beagle(book)
    keelbook("deposit Tern 40M")
    keelbook("withdraw Tern 1M Gift --to Ana")
    keelbook("rename-owner Ana Anna")
    (anna,) = keelbook.json("balance anna")
    assert (anna["owner"], anna["cash"], anna["worth"]) == ("Anna", 1_000_000, 1_000_000)
    assert "Cr39,000,000" in keelbook("balance Tern").stdout
    assert "Assets:Anna:Cash" in keelbook("export").stdout
    assert "--format beancount" in keelbook.refused("export --format markdown")
    assert keelbook.json("fleet --owner Anna") == []
    assert "Cr33,200,000" in keelbook("fleet --owner Tern").stdout.partition("Total price")[2]
