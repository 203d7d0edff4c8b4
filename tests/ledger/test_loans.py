import pytest

from ships import beagle, kestrel, refused

PRICE = 24_000_000
INSTALMENT = PRICE // 240
UPKEEP = round(33_200_000 / 1000 / 12) + 4 * 2_000 + 6_000 + 5_000 + 4_000


@pytest.fixture
def bought(book):
    beagle(book, commissioned=False)
    book.commission("Beagle", date="001-1106", days=0, price=PRICE)


@pytest.fixture
def tramp(book):
    book.acquire("Tramp", template="free_trader", price="20M", owner="Tern")


@pytest.mark.parametrize("first", ["lease", "subsidised"])
@pytest.mark.parametrize("second", ["lease", "subsidised"])
def test_a_ship_is_funded_once(book, tramp, first, second):
    with refused(book, "ship that cost Cr20,000,000"):
        book.finance("Tramp", first, price="90M")
    book.finance("Tramp", first, date="100-1105")
    for terms in ({}, {"additional": True}, {"date": "050-1105", "backdate": True}):
        with refused(book, "already funded|a second time"):
            book.finance("Tramp", second, **terms)


def test_a_loan_backdated_before_a_change_of_tier_is_not_called_in(book, tramp):
    book.transfer("Tramp", to="Tern", tier="civilian", date="100-1105")
    book.finance("Tramp", date="050-1105", backdate=True)
    assert book.transfer("Tramp", to="Auk", price="1M", quote=True).proceeds.falls_due > 0


def test_a_lessee_cannot_sell_until_the_lease_is_bought_out(book, tramp):
    book.finance("Tramp", "lease", lender="Hire Co")
    assert book.balance("Tern")[0].worth == 0
    for terms in ({"price": "10M"}, {"kind": "gift"}, {"price": 1, "with_loan": True}):
        with refused(book, "Hire Co"):
            book.transfer("Tramp", to="Auk", **terms)
    with refused(book, "Hire Co"):
        book.scrap("Tramp", price="1M")
    with refused(book, "Hire Co"):
        book.finance("Tramp", "mortgage")
    assert book.transfer("Tramp", to="hire co", quote=True).events
    assert book.transfer("Tramp", to="Pirates", kind="capture", quote=True).events
    book.pay("Tramp", settle=True)
    book.transfer("Tramp", to="Auk", price="10M")
    assert book.balance("Tern")[0].cash == -20_000_000 + 10_000_000


def test_a_lease_cannot_be_slipped_in_before_a_sale(book, tramp):
    book.transfer("Tramp", to="Auk", price="10M", date="100-1105")
    with refused(book, "on 100-1105 Tramp would be leased"):
        book.finance("Tramp", "lease", date="050-1105", backdate=True)


def test_a_second_loan_says_what_it_replaces_unless_it_is_additional(book, bought):
    book.finance("Beagle")
    told = " ".join(book.finance("Beagle", price="2.4M", quote=True).remarks)
    assert "replaces loan 1" in told and "falls due: Cr24,000,000" in told
    book.finance("Beagle", price="2.4M", additional=True)
    assert book.costs("Beagle").total == UPKEEP + INSTALMENT + 10_000
    with refused(book, "no loan 3 running. It has loan 1"):
        book.pay("Beagle", settle=True, loan=3)
    book.pay("Beagle", settle=True, loan=2, date="001-1107")
    assert [loan.number for loan in book.costs("Beagle").loans] == [1]
    (tern,) = book.balance()
    assert (tern.owed, tern.loans) == (0, PRICE * 468 // 480)
    assert tern.cash == 2_400_000 - 12 * (UPKEEP + INSTALMENT + 10_000) - 2_400_000 * 468 // 480


def test_a_sale_says_what_falls_due_and_what_the_seller_keeps(book, bought):
    book.finance("Beagle")
    book.pay("Beagle", date="001-1107")
    preview = book.transfer("Beagle", to="Auk", price="25M", quote=True)
    assert (preview.proceeds.falls_due, preview.proceeds.keeps) == (23_400_000, 1_600_000)
    told = " ".join(preview.remarks)
    assert "falls due: Cr23,400,000" in told and "Tern keeps Cr1,600,000" in told
    assert "Cr3,400,000 short" in str(book.transfer("Beagle", to="Auk", price="20M").remarks)


def test_ship_shares_are_a_stake_and_no_cash(book, bought):
    book.finance("Beagle", shares=2)
    (tern,) = book.balance()
    assert (tern.cash, tern.owed, tern.loans) == (0, 0, PRICE - 4_000_000)
    assert [(s.holder, s.shares) for s in book.value("Beagle").stakes] == [("Tern", 2)]
    with refused(book, "already funded"):
        book.finance("Beagle", shares=2)


def test_arrears_follow_the_books_date_whichever_ship_moved_it(keelbook, book, bought):
    book.finance("Beagle")
    kestrel(book)
    early = book.head()[0]
    book.note("Kestrel", "three months on", date="100-1106")
    missed = 3 * (UPKEEP + INSTALMENT)
    entry = book.fleet()[0]
    assert book.show("Beagle").arrears == entry.arrears == missed
    assert (entry.upkeep, entry.debt) == (UPKEEP, missed + PRICE * 477 // 480)
    assert book.show("Beagle", at=book.head()[0]).arrears == missed
    assert book.show("Beagle", at=early).arrears == 0
    assert book.fleet(at="040-1106")[0].arrears == UPKEEP + INSTALMENT
    for line in ("show Beagle", "fleet", "statement Beagle"):
        assert f"Cr{missed:,}" in keelbook(line).stdout
    assert f"Cr{UPKEEP + INSTALMENT:,}" in keelbook("statement Beagle").stdout.splitlines()[0]


def test_paying_ahead_is_credit_and_settling_uses_it(keelbook, book, bought):
    book.finance("Beagle")
    assert "settle it" in keelbook("pay Beagle 20M").stdout
    assert "--settle" in keelbook("statement Beagle --to 365-1106").stdout
    keelbook("pay Beagle --settle")
    (tern,) = book.statement("Beagle", until="001-1107").owners
    assert (tern.loan_balance, tern.paid, tern.owed) == (0, 2 * PRICE, 12 * UPKEEP)
    with refused(book, "no loan to settle"):
        book.pay("Beagle", settle=True)
    book.undo("Beagle")
    assert book.balance()[0].loans == PRICE


def test_a_change_of_tier_keeps_what_the_owner_paid_as_the_sum_to_borrow(book, tramp):
    book.transfer("Tramp", to="Tern", tier="civilian")
    book.finance("Tramp", "mortgage", down="10M")
    assert [each.loans for each in book.balance("Tern")] == [20_000_000 - 10_000_000]
