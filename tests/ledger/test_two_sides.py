"""Sellers, lenders, hands and holders are paid, and debts are as tables have them."""

import pytest

from keelbook.ledger import Clash, NotFound
from ships import TRADERS_UPKEEP, cash, refused, trader

RULES_WAGES = 6_000 + 5_000 + 4_000  # a pilot, a navigator and an engineer
MORTGAGE = 83_333  # Cr20,000,000 / 240


def worth(book):
    return {each.owner: each.worth for each in book.balance()}


def creditors(book):
    return {each.said: each.amount for each in book.show("B").creditors}


def test_a_seller_in_the_book_is_paid(book):
    book.deposit("Auk", "1M", date="001-1105")
    trader(book, seller="auk")
    trader(book, "C", seller="A broker")
    assert cash(book) == {"Auk": 21_000_000, "Tern": -40_000_000}


def test_a_hand_is_paid_when_the_bill_is_paid_even_under_a_new_name(book):
    trader(book)
    book.hire("B", "Ana", post="pilot", salary=6_000)
    book.deposit("Ana", 1_000)
    book.today("032-1105")
    assert (cash(book)["Ana"], book.balance("Ana")[0].lent) == (1_000, 6_000)
    before = worth(book)
    book.rename_owner("Ana", "Anna")
    book.pay("B")
    assert cash(book)["Anna"] == 7_000
    assert list(worth(book).values()) == list(before.values())


def test_credit_pays_a_hand_as_her_wages_fall_due(book):
    trader(book)
    book.deposit("Ana", 1)
    book.hire("B", "Ana", post="pilot", salary=6_000)
    book.pay("B", 2 * TRADERS_UPKEEP)
    book.today("+6m")
    assert (cash(book)["Ana"], book.show("B").arrears) == (12_001, 4 * TRADERS_UPKEEP)
    assert [each.date for each in book.statement("Ana").entries[1:]] == ["031-1105", "061-1105"]


def test_a_backdated_hand_does_not_take_what_another_was_paid(book):
    trader(book)
    for name in ("Ana", "Bren"):
        book.deposit(name, 1)
    book.hire("B", "Ana", post="pilot", salary=6_000, date="001-1105")
    book.pay("B", towards="Ana", date="040-1105")
    book.hire("B", "Bren", post="navigator", salary=5_000, date="001-1105", backdate=True)
    assert (cash(book)["Ana"], cash(book)["Bren"]) == (6_001, 1)


def test_a_lender_advances_from_their_purse_and_the_loan_counts_in_their_worth(book):
    book.deposit("Auk", "30M", date="001-1105")
    trader(book)
    before = worth(book)
    book.finance("B", lender="Auk")
    assert (cash(book)["Auk"], worth(book)) == (10_000_000, before)
    book.today("032-1105")
    interest = MORTGAGE - 41_667  # the balance falls by Cr20,000,000 / 480
    assert worth(book)["Auk"] == 30_000_000 + interest == 30_000_000 + book.statement("Auk").profit
    book.pay("B")
    assert (cash(book)["Auk"], worth(book)["Auk"]) == (10_000_000 + MORTGAGE, 30_000_000 + interest)


def test_wages_run_by_the_day(book):
    trader(book)
    book.hire("B", "Cato", post="steward", salary=3_000, date="002-1105")
    book.dismiss("B", "Cato", date="030-1105")
    assert book.show("B", at="031-1105").arrears == TRADERS_UPKEEP + 3_000 * 28 // 30


def test_a_sale_or_a_laying_up_divides_the_month(book):
    trader(book)
    trader(book, "C")
    book.transfer("B", to="Auk", date="011-1105")
    book.retire("C")
    # A third of each line, to the nearest credit, and two thirds for the buyer.
    third, rest = 968 + 6_667 + 667 + 5_000, 1_935 + 13_333 + 1_333 + 10_000
    assert book.balance("Tern")[0].owed == third
    book.today("031-1105")
    assert [each.owed for each in book.balance()] == [2 * third, rest]


def test_only_whole_fifths_shorten_a_mortgage_and_its_quote_says_all(book):
    book.deposit("Tern", "16M", date="001-1105")
    trader(book)
    quote = book.finance("B", down="15.9M", quote=True).loan
    assert (quote.months, quote.down, quote.lent) == (480 - 3 * 120, 15_900_000, 4_100_000)
    assert (quote.total, quote.cash_left) == (120 * MORTGAGE, 100_000)


def test_instalments_cover_the_advance_under_house_rules(book):
    trader(book)
    book.adopt("B", settings="funding.mortgage.months=12")
    assert book.finance("B").loan.monthly == 1_666_667  # Cr20,000,000 / 12, rounded up


def test_a_loans_money_down_can_be_corrected(keelbook, book):
    trader(book)
    signing = book.finance("B", down="4M").events[0].number
    keelbook(f"amend {signing} --down 8M")
    (loan,) = book.costs("B").loans
    assert (loan.balance, loan.months_left, cash(book)["Tern"]) == (12_000_000, 240, -8_000_000)
    with refused(book, "more than the Cr20,000,000"):
        book.amend(signing, price="21M")


@pytest.mark.parametrize(
    ("rate", "monthly", "total"),
    # 100,000 / 12 = 8,333.3, and 100,000 x 0.01 / (1 - 1.01^-12) = 8,884.88.
    [(None, 8_334, 100_000), ("12%", 8_885, 106_619)],
)
def test_a_plain_loan_runs_beside_the_mortgage_and_repays_its_quote(book, rate, monthly, total):
    trader(book)
    book.finance("B")
    quote = book.finance("B", price=100_000, months=12, rate=rate, lender="Yard").loan
    assert (quote.monthly, quote.total) == (monthly, total)
    book.today("+14m")
    assert creditors(book)["Instalments to Yard"] == total
    assert [loan.model for loan in book.costs("B").loans] == ["mortgage"]


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"months": 0}, "from 1 to 1,200"),
        ({"months": 5_000}, "5,000 months"),
        ({"months": -3}, "negative"),
        ({"months": 6, "rate": -1}, "-1% a year"),
        ({"months": 6, "rate": 5_000}, "from 0 to 1,000"),
        ({"rate": 5}, "a sum, a term"),
        ({"months": 6, "price": 0}, "loan of nothing"),
    ],
)
def test_absurd_terms_are_refused(book, terms, cause):
    trader(book)
    with refused(book, cause):
        book.finance("B", **{"price": 1_000} | terms)


def test_part_of_a_loan_is_paid_off(book):
    trader(book)
    book.finance("B")
    book.pay("B", "5M", principal=True)
    (loan,) = book.costs("B").loans
    assert (loan.balance, loan.monthly, loan.months_left) == (15_000_000, 62_500, 480)
    assert (cash(book)["Tern"], book.balance("Tern")[0].owed) == (-5_000_000, 0)
    with refused(book, "Only Cr15,000,000 is left"):
        book.pay("B", "16M", principal=True)
    book.pay("B", "15M", principal=True)
    assert book.costs("B").loans == ()


def test_the_crew_is_paid_and_not_the_bank(keelbook, book):
    trader(book)
    book.finance("B", lender="Bank")
    book.today("032-1105")
    with refused(book, "Only Cr15,000 is owed for wages"):
        book.pay("B", 20_000, towards="wages")
    with refused(book, "wages, upkeep, loan, Bank", NotFound):
        book.pay("B", towards="tax")
    keelbook("pay B --for wages")
    upkeep = TRADERS_UPKEEP - RULES_WAGES
    assert creditors(book) == {"Upkeep": upkeep, "Instalments to Bank": MORTGAGE}


def test_a_bill_of_the_tables_own(book):
    trader(book)
    book.expense("B", 1_000, "Berth", every="month")
    book.expense("B", 9_000, "Insurance", every="Yearly")
    assert book.costs("B").total == TRADERS_UPKEEP + 1_000
    book.expense("B", 0, "berth", every="month", date="+3m")
    book.today("001-1107")
    assert (creditors(book)["Berth"], creditors(book)["Insurance"]) == (3_000, 18_000)
    with refused(book, "no bill called"):
        book.expense("B", 0, "Berth", every="month")


def test_a_sale_can_settle_the_mortgage(book):
    trader(book)
    book.finance("B")
    book.transfer("B", to="Auk", price="25M", settle=True, date="031-1105")
    (tern,) = book.balance("Tern")
    left = 20_000_000 - 41_667 + MORTGAGE + TRADERS_UPKEEP
    assert (tern.cash, tern.owed, tern.loans) == (25_000_000 - left, 0, 0)
    book.undo()
    assert (book.show("B").owner, cash(book)["Tern"]) == ("Tern", 0)


@pytest.mark.parametrize(
    ("how", "on_b", "on_c"),
    [({}, 0, 0), ({"with_crew": True}, 2, 0), ({"crew_to": "C"}, 0, 2)],
)
def test_the_crew_leaves_a_sold_ship_unless_it_is_said_to_stay(book, how, on_b, on_c):
    trader(book)
    trader(book, "C")
    book.hire("B", "Ana", post="pilot")
    book.hire("B", "Bren", post="engineer")
    book.transfer("B", to="Auk", **how)
    assert (len(book.crew("B")), len(book.crew("C"))) == (on_b, on_c)


def test_hands_move_to_another_ship_in_one_act(keelbook, book):
    trader(book)
    trader(book, "C")
    book.hire("B", "Ana", post="pilot", salary=7_000)
    book.hire("B", "Ana", post="navigator")
    book.hire("B", "Bren", post="engineer")
    crew = book.crew("B")
    keelbook("dismiss B ana bren --to C")
    assert (book.crew("B"), book.crew("C")) == ([], crew)
    book.undo()
    assert (book.crew("B"), book.crew("C")) == (crew, [])


def test_buying_a_ship_warns_of_an_overdraft(book):
    book.deposit("Tern", "100k", date="001-1105")
    assert "-Cr19,900,000" in trader(book).warnings[-1]


def test_stakes_in_a_ship_count_once(book):
    trader(book)
    book.stake("B", "Ana=1", "Bren=1")
    assert worth(book) == {"Tern": -20_000_000, "Ana": 17_419_500, "Bren": 17_419_500}


def test_the_proceeds_of_a_sale_are_shared_by_the_stakes_that_it_ended(book):
    trader(book)
    book.stake("B", "Ana=1", "Bren=3")
    book.transfer("B", to="Auk", price="24M")
    book.payout("B", "4M")
    assert cash(book) == {"Tern": 0, "Ana": 1_000_000, "Bren": 3_000_000, "Auk": -24_000_000}


def test_shares_in_a_company_cover_its_purse_and_outlive_its_ship(keelbook, book):
    book.deposit("Tern", "21M", date="001-1105")
    trader(book)
    book.stake("Tern", "Ana=1", "Bren=1")
    book.finance("B", price="3M", months=12)
    half = (1_000_000 + 34_839_000) // 2
    assert [each["equity"] for each in keelbook.json("value Tern")["stakes"]] == [half, half]
    book.transfer("B", to="Auk", price="30M", settle=True)
    book.payout("Tern", "1M")
    assert (worth(book)["Tern"], worth(book)["Ana"], cash(book)["Ana"]) == (0, 15_500_000, 500_000)


def test_a_company_may_hold_shares_in_another_but_not_in_a_circle(book):
    book.deposit("Tern", 900)
    book.deposit("Guild", 100)
    book.stake("Guild", "Ana=1")
    book.stake("Tern", "Guild=1", "Bren=2")
    assert worth(book) == {"Tern": 0, "Guild": 0, "Ana": 100 + 300, "Bren": 600}
    for command in (
        lambda: book.stake("Ana", "Tern=1"),
        lambda: book.stake("Tern", "tern=1"),
        lambda: book.rename_owner("Ana", "Tern"),
    ):
        with refused(book, "in a circle", Clash):
            command()


def test_a_shared_name_means_the_ship_unless_the_owner_is_asked_for(keelbook, book):
    trader(book, "Tern")
    assert keelbook.json("statement Tern")["ship"] == "Tern"
    assert keelbook.json("statement Tern --owner")["closing"] == -20_000_000
    keelbook("stake Tern Ana=1 --owner")
    assert (book.value("Tern").stakes, len(book.value("Tern", owner=True).stakes)) == ((), 1)
