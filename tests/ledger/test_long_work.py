"""Long work does no more folding or assessing than its length calls for."""

import pytest

from keelbook.domain.accounts.dues import Billing
from keelbook.domain.accounts.tally import Tally
from keelbook.domain.pricing import yard_values
from keelbook.domain.rules.registry import get_system
from keelbook.domain.values.dates import add_days
from keelbook.ledger import Book, PlayersBook
from keelbook.projections.tables.history import History

pytestmark = pytest.mark.slow


@pytest.fixture
def trader(tmp_path):
    with Book(tmp_path / "long.keelbook") as book:
        book.new("Beagle", system="cepheus", template="merchant_trader", date="001-1105")
        book.commission("Beagle")
        yield book


def counting(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(1) or real(*given))
    return calls


def test_a_backdated_refit_folds_from_a_snapshot_and_not_from_the_keel(trader, monkeypatch):
    trader.batch(lambda book: [book.note("Beagle", "Quiet") for _ in range(400)])
    trader.note("Beagle", "Later", date="100-1105")
    steps = counting(monkeypatch, History, "after")
    trader.retrofit("Beagle", "low_berth", date="050-1105", backdate=True)
    assert 0 < len(steps) < 400


def test_verify_after_an_early_amend_folds_each_event_a_few_times(trader, monkeypatch):
    def play(book):
        early = book.income("Beagle", 1_000, "Freight").events[0].number
        for day in range(60):
            book.note("Beagle", "Quiet", date=add_days("001-1105", day))
            book.retrofit("Beagle", "low_berth")
            book.undo("Beagle")
        book.amend(early, price=2_000)

    trader.batch(play)
    steps = counting(monkeypatch, History, "after")
    report = trader.verify()
    assert (report.ok, report.charges, report.charge_differences) == (True, 61, ())
    assert len(steps) < 2 * report.events


def test_like_parts_are_priced_as_a_run_at_what_they_cost_singly(trader, monkeypatch):
    parts = ["custom=100xPlaque:0:1000", "custom=40xBell:0:70"]
    assessed = counting(monkeypatch, type(get_system("cepheus")), "assess")
    together = trader.retrofit("Beagle", *parts, quote=True)
    few = len(assessed)
    monkeypatch.setattr(yard_values, "_LONG_RUN", 1_000)
    assert trader.retrofit("Beagle", *parts, quote=True).lines == together.lines
    assert few < 140 < len(assessed) - few


@pytest.mark.parametrize("system, template", [("cepheus", "merchant_trader"), ("points", None)])
def test_unlike_parts_go_in_and_out_as_a_run_at_what_they_cost_singly(
    trader, monkeypatch, system, template
):
    trader.new("Tern", system=system, template=template or trader.templates(system)[0].key)
    trader.commission("Tern")
    trader.retrofit("Tern", *(f"custom=Bell {n}:0:{70 + n}" for n in range(40)))
    parts = [f"custom=Plaque {n}:0:{1_000 + n}" for n in range(100)]
    order = {"remove": [f"custom=Bell {n}" for n in range(40)], "quote": True}
    sizes, kind = [], type(get_system(system))
    assess = kind.assess
    monkeypatch.setattr(kind, "assess", lambda *a: sizes.append(len(a[2])) or assess(*a))
    together = trader.retrofit("Tern", *parts, **order)
    assert sum(size > 80 for size in sizes) < 20
    monkeypatch.setattr(yard_values, "_LONG_RUN", 1_000)
    singly = trader.retrofit("Tern", *parts, **order)
    assert (singly.lines, singly.credits) == (together.lines, together.credits)


def test_a_run_whose_price_changes_part_way_is_split():
    class Assessed:
        points = None

        def __init__(self, design):
            self.exact_price = 10 * len(design) + 5 * max(len(design) - 70, 0)

    class Rules:
        def assess(self, _, design):
            return Assessed(design)

    orders = [(f"gun#{n}", "laser", "bought") for n in range(1, 101)]
    steps = yard_values.stepped(Rules(), None, {}, orders)
    assert [b.exact_price - a.exact_price for _, (a, b) in steps] == [10] * 70 + [15] * 30


def test_the_first_secret_folds_only_what_follows_the_last_snapshot(trader, tmp_path, monkeypatch):
    trader.batch(lambda book: [book.income("Beagle", 10, date="+1") for _ in range(300)])
    steps = counting(monkeypatch, Tally, "enter")
    trader.income("Beagle", 5_000, secret=True)
    assert 0 < len(steps) < 300
    with PlayersBook(tmp_path / "long.keelbook") as players:
        assert players.statement("Beagle").income == 300 * 10
    assert trader.verify().ok


def test_the_bills_of_a_gap_of_decades_are_not_posted_again_by_each_write(trader, monkeypatch):
    trader.note("Beagle", "Found adrift", date="001-1155")
    posted = counting(monkeypatch, Billing, "post")
    trader.income("Beagle", 10)
    assert 0 < len(posted) < 50 * 12
    assert trader.verify().ok
