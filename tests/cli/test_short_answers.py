"""A screen gives the answer first, and the rest with `--detail`."""

from pathlib import Path

import pytest

# A stateroom is Cr500,000. A standard design is 10% off, and a retrofit costs 2.5 times.
ROOM, REFIT = 450_000, 1_250_000


@pytest.fixture(autouse=True)
def _started(book):
    book.acquire("Beagle", template="merchant_trader", price="20M", owner="Tern", date="001-1105")


def test_readings_of_the_rules_are_given_on_request(keelbook):
    short, full = keelbook("show Beagle").stdout, keelbook("show Beagle --detail").stdout
    for detail in ("Every hardpoint has fire control", "Deck plan"):
        assert detail in full and detail not in short
    assert "--detail" in short


def test_a_price_starts_with_what_has_changed(book, keelbook):
    built = book.show("Beagle").price
    for _ in range(10):
        book.retrofit("Beagle", "stateroom=+1")
    trail = book.price("Beagle")
    changes = [(each.price, each.paid) for each in trail.changes]
    assert changes == [(built, 20_000_000), *[(ROOM, REFIT)] * 8]
    assert (trail.earlier, trail.earlier_sums) == (2, (2 * ROOM, 2 * REFIT))
    shown = keelbook("price Beagle --players").stdout
    assert shown.index("2 earlier changes") < shown.index("19 -> 20") < shown.index("200-ton hull")
    # The largest lines are the hull, jump drive, plant, 20 staterooms and a discount of a tenth.
    rest = trail.price * 10 // 9 - (8 + 10 + 8 + 10) * 1_000_000
    assert f"8 smaller lines Cr{rest:,}" in " ".join(shown.split())
    rule = "A hull's size sets its price"
    assert rule not in shown and rule in keelbook("price Beagle --detail").stdout


def test_a_sale_speaks_of_tiers_only_if_something_could_be_stripped(book):
    def remarks():
        return " ".join(book.transfer("Beagle", to="Auk", quote=True).remarks)

    assert "tier" not in remarks() and "military" not in remarks()
    book.retrofit("Beagle", "turret=double:particle_beam")
    assert "Nothing is stripped, as no tier was given for Auk." in remarks()


def test_a_backdated_refit_does_not_claim_the_end_of_later_work(keelbook):
    assert "ready on 107-1106" in keelbook("retrofit Beagle library --date 100-1106").stdout
    shown = keelbook("retrofit Beagle stateroom=+1 --date 100-1105 --backdate").stdout
    assert "7 days in the yard." in shown and "107-1106" not in shown


def test_a_redo_is_not_dated_before_what_it_puts_back(book):
    book.retrofit("Beagle", "stateroom=+1", date="100-1105")
    book.undo()
    assert [each.date for each in book.redo().events] == ["100-1105"]


def test_a_plan_shows_its_cost_to_merge_and_no_sum_paid(keelbook):
    keelbook("branch Beagle liner")
    assert "Paid" not in keelbook("fit Beagle@liner stateroom=+1").stdout
    shown = keelbook("diff Beagle Beagle@liner").stdout
    assert "Paid" not in shown and f"Cr{REFIT:,}" in shown


@pytest.mark.parametrize("command", ["show", "price"])
def test_an_ordinary_ship_fits_a_screen_of_24_lines(keelbook, command):
    assert len(keelbook(f"{command} Beagle").stdout.splitlines()) <= 24


def test_a_sheet_gives_its_violations_before_its_figures(keelbook):
    keelbook("new Hulk --system cepheus hull_tons=200")
    shown = keelbook("show Hulk").stdout
    assert shown.index("Violation") < shown.index("Size")


def test_blame_says_why_a_part_from_the_yard_has_another_price(keelbook):
    keelbook("new Heron --template merchant_trader")
    assert "multiplier" in keelbook("blame Heron").stdout
    assert "multiplier" not in keelbook("blame Beagle").stdout


def test_endless_tons_are_cut_short_and_the_room_shown_can_be_loaded(book, keelbook):
    # Twelve missiles take a ton, so seven leave 85 - 7/12 = 84.4166... tons.
    book.retrofit("Beagle", "missile=7")
    assert "(0.58 tons)" in keelbook("price Beagle missile").stdout
    assert "room for 84.41 tons" in keelbook.refused("load Beagle Ore 85")
    keelbook("load Beagle Ore 84.41")


def test_a_ship_that_is_lost_names_its_cargo_and_leaves_the_fleets_total(book, keelbook):
    book.load("Beagle", "Tea", 3, price=600)
    assert "The cargo is lost: 3 tons, which cost Cr600." in book.lose("Beagle").remarks
    assert "Total price Cr0" in " ".join(keelbook("fleet").stdout.split())


def test_every_report_counts_a_monthly_bill_of_the_tables_own(book):
    month = book.costs("Beagle").total + 100
    book.expense("Beagle", 100, "Insurance", every="month")
    book.expense("Beagle", 900, "Survey", every="year")
    assert book.show("Beagle").monthly_cost == book.fleet()[0].upkeep == month
    assert book.costs("Beagle").total == book.statement("Beagle").bill.total == month


def test_the_stakes_in_a_company_in_debt_keep_their_names(book):
    book.deposit("Auk", 5)
    book.withdraw("Auk", 9)
    book.stake("Auk", "Ana=1")
    sums = {each.owner: dict(each.sums()) for each in book.balance()}
    assert sums["Auk"] == {"Cash": 5 - 9, "Others' stakes": 4}
    assert sums["Ana"] == {"Cash": 0, "Stakes held": -4}


def test_screens_show_no_keys_hashes_or_types(book, keelbook):
    solved = keelbook("solve --system cepheus jump=2").stdout
    # Drive A, the cheapest, gives jump 2 in the smallest hull.
    assert "100-ton hull, jump 2" in solved and "tons of cargo" in solved
    assert book.figures("cepheus").pack[:12] not in keelbook("rules show cepheus").stdout
    assert "served in a navy" in keelbook("parts modular quirk").stdout
    assert "str>" not in keelbook("unload --help").stdout


def test_an_imported_row_of_cargo_may_be_secret(book, keelbook):
    rows = "date,ship,action,item,qty,amount,secret\n002-1105,Beagle,load,Guns,4,900,yes\n"
    Path("log.csv").write_text(rows, encoding="utf-8")
    book.import_file("log.csv")
    assert "Guns" in keelbook("show Beagle").stdout
    assert "Guns" not in keelbook("show Beagle --players").stdout
