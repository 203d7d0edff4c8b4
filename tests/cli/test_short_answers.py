"""A screen gives the answer first, and the rest with `--detail`."""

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
