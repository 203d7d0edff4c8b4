"""A price explains itself: its terms multiply to what was charged."""

import gzip
import math
from contextlib import suppress
from pathlib import Path

import pytest

from keelbook.domain.amounts import nearest
from keelbook.domain.rules.registry import SYSTEM_NAMES
from keelbook.ledger import NotFound, Refusal
from ships import beagle, kestrel

STORIES = Path(__file__).parents[1] / "release" / "stories_1_0_0"


def sums(book, ship, part=None, charge=-1):
    return [each.arithmetic for each in book.price_part(ship, part).charges[charge].workings]


def assert_adds_up(book, ship):
    worked = book.price_part(ship)
    assert worked.paid == book.show(ship).paid
    for each in (working for charge in worked.charges for working in charge.workings):
        if each.terms:
            assert nearest(math.prod(term.value for term in each.terms)) == each.amount
        if each.work == "rounding":
            assert abs(each.amount) <= 2
    return worked


def restore(book, story):
    Path("dump.jsonl").write_bytes(gzip.decompress((STORIES / story).read_bytes()))
    book.restore("dump.jsonl")


def test_the_demos_speed_refit(keelbook):
    paper = "3 points x Cr2,250 x 3 (military) x 2.5 (retrofit) = Cr50,625"
    assert paper in keelbook("demo").stdout
    shown = keelbook("price Kestrel speed").stdout
    assert paper in shown and "140-1106, event 17" in shown
    assert "3 points x 2 (retrofit) = 6 points" in shown
    assert "In the yard it would have cost Cr20,250" in shown
    whole = keelbook("price Kestrel --detail").stdout
    assert paper in whole and whole.count("Slipstream drive") == 1
    assert "Cr50,625 and 6 points" in keelbook("log Kestrel").stdout
    assert [e["points"] for e in keelbook.json("log Kestrel --part speed")] == [None, 6]
    assert "event" not in keelbook("price Kestrel speed --players").stdout


def test_each_figure_has_its_own_origin(book):
    kestrel(book)
    book.adopt("Kestrel", settings=["retrofit.credits=3"])
    book.retrofit("Kestrel", "speed=+1")
    (speed,) = book.price_part("Kestrel", "speed").charges[-1].workings
    assert [(term.text, term.origin) for term in speed.terms] == [
        ("3 points", "stated"),
        ("Cr2,250", "stated"),
        ("3 (retrofit)", "house"),
    ]


@pytest.mark.parametrize(
    ("terms", "expected"),
    [
        ("steep", ["Cr20,000,000 x 2.5 (retrofit) = Cr50,000,000"]),
        (
            "graded",
            [
                "Cr20,000,000 x 1.5 (retrofit) = Cr30,000,000",
                "Cr10,000,000 x 0.5 (taking out) = Cr5,000,000",
            ],
        ),
        (
            "trade_in",
            [
                "Cr20,000,000 x 1.1 (retrofit) = Cr22,000,000",
                "Cr10,000,000 x -0.5 (trade-in) = -Cr5,000,000",
            ],
        ),
    ],
)
def test_each_of_the_refit_terms(book, terms, expected):
    beagle(book)
    book.adopt("Beagle", settings=[f"retrofit.terms={terms}"])
    book.retrofit("Beagle", "jump_drive=B", "power_plant=B", "fuel_tons=60")
    assert sums(book, "Beagle", "jump drive") == expected
    assert_adds_up(book, "Beagle")


def test_supplies_stored_parts_and_repairs(book):
    beagle(book)
    book.retrofit("Beagle", "missile=12")
    assert sums(book, "Beagle") == ["12 x Cr1,250 = Cr15,000"]
    (item,) = book.remove("Beagle", "stateroom=2").stored
    book.retrofit("Beagle", from_store=item.item)
    assert sums(book, "Beagle") == ["2 x Cr500,000 x 1.5 (labour) = Cr1,500,000"]
    book.damage("Beagle", "jump_drive", "hull=2")
    book.repair("Beagle")
    assert sums(book, "Beagle", "jump_drive") == ["Cr10,000,000 x 0.25 (repair) = Cr2,500,000"]
    assert sums(book, "Beagle", "hull") == ["2 hits x Cr10,000 = Cr20,000"]
    assert_adds_up(book, "Beagle")


def test_an_agreed_price_is_shared_among_the_parts_and_may_be_amended(book):
    kestrel(book)
    # 3 points and 1 at Cr5,625 each: Cr16,875 and Cr5,625, so three quarters is for the speed.
    event = book.retrofit("Kestrel", "speed=+1", "cargo=+1", price=20_000).events[-1].number
    assert sums(book, "Kestrel", "speed")[-1] == "Cr15,000 - Cr16,875 by rule = -Cr1,875"
    book.amend(event, price=40_000)
    speed = book.price_part("Kestrel", "speed").charges[-1]
    assert speed.amount == 30_000 and "amended price" in speed.workings[-1].label
    assert book.price_part("Kestrel", "speed", at=event).charges[-1].amount == 15_000
    assert_adds_up(book, "Kestrel")
    book.revert(event)
    assert [charge.kind for charge in book.price_part("Kestrel", "speed").charges] == ["yard"]


def test_a_discount_reaches_only_what_it_covers(book):
    book.new("B", template="merchant_trader")
    book.fit("B", "missile=12")
    assert [each.arithmetic for each in book.price_part("B", "missile").new] == [
        "12 x Cr1,250 = Cr15,000"
    ]
    assert book.price_part("B", "staterooms").new[0].amount == 10 * 500_000 * 9 // 10
    assert sum(each.amount for each in book.price_part("B").new) == book.show("B").price


@pytest.mark.parametrize("system", SYSTEM_NAMES)
def test_every_system_explains_its_own_refits_and_knows_its_parts_as_said(book, system):
    templates = book.templates(system)
    book.new("A", template=templates[len(templates) // 2].name, system=system)
    book.commission("A")
    for fitted in book.show("A").parts:
        assert book.log("A", part=fitted.said), fitted
    book.branch("A", "plan")
    for part in book.catalogue("A")[::3]:
        with suppress(Refusal):
            book.fit("A@plan", part.name)
    book.fit("A@plan", "custom=Bell:0:400")
    assert book.price_part("A@plan", "bell").paid == 1_000
    terms = [t for c in assert_adds_up(book, "A@plan").charges for w in c.workings for t in w.terms]
    assert terms and not any("recorded" in term.meaning for term in terms)


@pytest.mark.parametrize("story", sorted(path.name for path in STORIES.glob("p*.gz")))
def test_what_the_first_release_charged_adds_up(book, story):
    restore(book, story)
    for ship in book.ships(branches=True):
        assert_adds_up(book, ship)


def test_a_charge_under_a_rule_since_changed_is_told_as_recorded(book):
    restore(book, "prices-ammunition.jsonl.gz")
    ship = book.ships()[0]
    assert "Cr15,000 x 2.5 (retrofit) = Cr37,500" in sums(book, ship, "missile")


def test_the_log_finds_a_weapon_by_any_name(book):
    beagle(book, commissioned=False)
    drawn = book.fit("Beagle", "turret=triple:pulse_laser").events[-1].number
    book.commission("Beagle")
    sand = book.retrofit("Beagle", "turret#2=+sandcaster").events[-1].number
    hit = book.damage("Beagle", "pulse_laser").events[-1].number

    def found(part):
        return [entry.number for entry in book.log("Beagle", part=part)]

    assert found("pulse_laser") == found("Pulse Lasers") == [drawn, hit]
    assert found("sandcaster") == [sand]
    assert found("turret#2") == [drawn, sand, hit]
    assert found("beam_laser") == []
    with pytest.raises(NotFound, match="no part"):
        found("trebuchet")
