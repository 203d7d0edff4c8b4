import pytest

from ships import beagle, kestrel, refused

PRICE = 24_000_000
INSTALMENT = PRICE // 240


@pytest.fixture
def upkeep(book):
    """Beagle, bought at an agreed Cr24,000,000, and what a month of running it costs."""
    beagle(book, commissioned=False)
    book.commission("Beagle", date="001-1106", days=0, price=PRICE)
    # Hull 8, drives 10 and 4, plant 8, bridge 1, staterooms 2 and turret 0.2, in MCr.
    maintenance = round(33_200_000 / 1000 / 12)
    life_support = 4 * 2_000
    salaries = 6_000 + 5_000 + 4_000  # pilot, navigator, engineer; the turret is empty
    return maintenance + life_support + salaries


def account(book, owner, **period):
    return {each.owner: each for each in book.statement("Beagle", **period).owners}[owner]


def test_the_monthly_bill_is_upkeep_and_the_mortgage(book, upkeep):
    assert book.costs("Beagle").total == upkeep
    assert book.costs("Beagle").offers["mortgage"].monthly == INSTALMENT
    book.finance("Beagle")
    assert book.costs("Beagle").total == upkeep + INSTALMENT


def test_ship_shares_lower_the_payment_and_a_down_payment_shortens_the_loan(book, upkeep):
    book.finance("Beagle", shares=2, down="4M")
    loan = book.costs("Beagle").lines[-1]
    assert loan.amount == round((PRICE - 2 * 2_000_000) / 240)
    assert "360 months" in loan.rule  # a fifth down takes ten years off forty
    with refused(book, "Offer less"):
        book.finance("Beagle", shares=13)


def test_a_statement_gives_what_was_due_paid_and_owed(book, upkeep):
    book.finance("Beagle")
    book.income("Beagle", "80k", "Freight", date="100-1106")
    book.expense("Beagle", 11_000, "Fuel")
    book.pay("Beagle", 300_000)
    year = account(book, "Tern", since="002-1106", until="001-1107")
    bills = 12 * (upkeep + INSTALMENT)
    assert (year.due, year.paid, year.owed) == (bills + 11_000, 311_000, bills - 300_000)
    assert (year.income, year.loan_balance) == (80_000, PRICE * 468 // 480)
    interest = 12 * INSTALMENT - PRICE * 12 // 480
    whole = book.statement("Beagle", until="001-1107")
    assert whole.cost_of_ownership == PRICE + 12 * upkeep + interest + 11_000


def test_a_bare_payment_settles_all_that_is_owed(book, upkeep):
    book.pay("Beagle", date="001-1107")
    assert (account(book, "Tern").paid, account(book, "Tern").owed) == (PRICE + 12 * upkeep, 0)
    with refused(book, "Nothing is owed"):
        book.pay("Beagle")
    book.undo("Beagle")
    assert account(book, "Tern", until="001-1107").owed == 12 * upkeep


def test_a_sale_calls_in_the_loan_and_the_bills_pass_to_the_buyer(book, upkeep):
    book.finance("Beagle")
    book.pay("Beagle", date="001-1107")
    before = book.statement("Beagle", until="001-1108")
    book.transfer("Beagle", to="Auk Lines", price="20M")
    seller, buyer = (account(book, name, until="001-1108") for name in ("Tern", "Auk Lines"))
    assert (seller.owed, seller.loan_balance, seller.sales) == (PRICE * 468 // 480, 0, 20_000_000)
    assert (buyer.paid, buyer.owed) == (20_000_000, 12 * upkeep)
    book.pay("Beagle", by="tern")
    assert account(book, "Tern").owed == 0
    book.undo("Beagle")
    book.undo("Beagle")
    assert book.statement("Beagle", until="001-1108") == before


def test_a_loan_may_go_with_the_ship(book, upkeep):
    book.finance("Beagle")
    book.transfer("Beagle", to="Auk Lines", with_loan=True, date="001-1107")
    buyer = account(book, "Auk Lines", until="001-1108")
    assert (buyer.due, buyer.loan_balance) == (12 * (upkeep + INSTALMENT), PRICE * 456 // 480)
    assert account(book, "Tern").loan_balance == 0


def test_upkeep_follows_refits_and_stops_at_retirement_and_a_loan_at_its_term(book, upkeep):
    book.finance("Beagle")
    book.remove("Beagle", "stateroom", date="001-1107")
    book.retire("Beagle", date="001-1108")
    entries = book.statement("Beagle", until="001-1200").entries
    smaller = round(32_700_000 / 1000 / 12) + 3 * 2_000 + 15_000
    assert sum(e.due for e in entries if e.category == "upkeep") == 12 * (upkeep + smaller)
    assert sum(e.due for e in entries if e.category == "finance") == 480 * INSTALMENT


def test_modulars_five_funding_models_are_on_offer(book):
    book.new("Tramp", template="free_trader")
    book.commission("Tramp")
    assert len(book.costs("Tramp").offers) == 5
    book.finance("Tramp", "Subsidized")
    book.income("Tramp", 100_000)
    assert any(e.label == "Backer's share of income" for e in book.statement("Tramp").entries)


def test_iso_months_are_calendar_months(book):
    book.acquire("Tramp", template="model_20", price=1, date="2026-01-31")
    entries = book.statement("Tramp", until="2026-04-01").entries
    assert [e.date for e in entries if e.category == "upkeep"] == ["2026-02-28", "2026-03-31"]


def test_accounts_move_on_main_only(book):
    kestrel(book)
    book.branch("Kestrel", "plan")
    with refused(book, "on main only"):
        book.income("Kestrel@plan", 1)


def test_accounts_at_an_event_run_to_the_day_that_the_campaign_had_reached(book, upkeep):
    year_on = book.deposit("Auk", 1, date="001-1107").events[-1].number
    book.deposit("Auk", 1, date="001-1108")
    then = book.statement("Beagle", at=year_on)
    assert (then.until, then.owed) == ("001-1107", 12 * upkeep)
    assert book.show("Beagle", at=year_on).arrears == 12 * upkeep
