"""One form is one command, and a refusal says where it belongs."""

import re
from pathlib import Path

import pytest

from keelbook.ledger import BadValue
from ships import KESTREL, SPEED_RETROFIT, beagle, kestrel, parts, refused

FASTER = {"was:speed": "3", "part:speed": "4"}
SALT = Path(__file__).parents[2] / "examples" / "games" / "salt-road.toml"


def test_a_form_repeated_after_a_restart_is_told_that_it_was_recorded(visitor, restarted, book):
    kestrel(book)
    form = visitor.form("Kestrel", FASTER)
    visitor.post("/design", form, ship="Kestrel")
    head = book.head()
    assert "Already recorded" in restarted.post("/design", form, ship="Kestrel")
    for headers in ({}, {"Origin": "http://other.example"}):
        answer = restarted.client.post("/design?ship=Kestrel", data=form, headers=headers)
        assert answer.status_code == 403
        assert restarted.token not in answer.text
    assert book.head() == head
    assert book.show("Kestrel").paid == KESTREL + SPEED_RETROFIT
    assert book.verify().ok


def test_an_unsent_form_survives_a_restart_and_must_be_sent_again(visitor, restarted, book):
    kestrel(book)
    head = book.head()
    page = restarted.post("/design", visitor.form("Kestrel", FASTER), 403, ship="Kestrel")
    assert "was restarted" in page
    assert 'name="part:speed" value="4"' in page
    assert book.head() == head


def test_the_same_payment_from_a_new_page_is_a_new_command(visitor, book):
    for _ in range(2):
        visitor.send("/deposit", None, {"owner": "Tern", "amount": "5"})
    assert book.balance("Tern")[0].cash == 10


def test_a_key_writes_once_even_after_an_undo_and_a_refusal_does_not_use_it(book):
    kestrel(book)
    with refused(book, "needs credits"):
        book.once("k", lambda b: b.income("Kestrel", "lots"))
    assert not book.once("k", lambda b: b.retrofit("Kestrel", "speed=4")).repeated
    book.undo("Kestrel")
    assert book.once("k", lambda b: b.retrofit("Kestrel", "speed=4")).repeated
    assert book.show("Kestrel").paid == KESTREL
    with refused(book, "cannot be a key", BadValue):
        book.once("two words", lambda b: None)


def test_a_fit_that_adds_and_removes_is_one_undo(visitor, book):
    beagle(book, commissioned=False)
    before = parts(book.show("Beagle"))
    visitor.send(
        "/design",
        "Beagle",
        {
            "keys:turret#1": "turret#1",
            "times:turret#1": "0",
            "was:low_berth": "0",
            "part:low_berth": "2",
        },
    )
    visitor.send("/undo", "Beagle")
    assert parts(book.show("Beagle")) == before


def test_emptying_a_field_that_held_nothing_is_no_order(visitor, book):
    kestrel(book)
    visitor.send("/design", "Kestrel", FASTER | {"was:armour": "0", "part:armour": ""})
    assert parts(book.show("Kestrel"))["speed"] == 4


@pytest.mark.parametrize(
    ("path", "fields", "field"),
    [
        ("/design", {"was:speed": "3", "part:speed": "fast"}, "part:speed"),
        ("/design", FASTER | {"date": "soon"}, "date"),
        ("/design", FASTER | {"date": "002-1105"}, "backdate"),
        ("/design", FASTER | {"days": "-1"}, "days"),
        ("/design", {"slot:custom+1:0:0": "still", "slot:custom+1:1:0": "-1"}, "custom+1"),
        ("/design", {"slot:custom+1:0:0": "still", "slot:custom+1:2:0": "-1"}, "custom+1"),
        ("/income", {"amount": "lots"}, "amount"),
        ("/income", {}, "amount"),
        ("/adopt", {}, "rules"),
        ("/branch", {"name": "main"}, "name"),
    ],
)
def test_a_refusal_stands_beside_its_field(visitor, book, path, fields, field):
    kestrel(book)
    page = visitor.send(path, "Kestrel", fields, status=422)
    assert re.findall(r'data-field="([^"]+)"', page.partition('id="fault"')[0])[-1] == field
    assert 'id="fault"' in page


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("4x4 rover", ["4\u00d74 rover"]),
        ("1x4x4 rover", ["4\u00d74 rover"]),
        ("2x4x4 rover", ["4\u00d74 rover"] * 2),
        ("2x rover", ["rover"] * 2),
        ("2x 20mm gun", ["20mm gun"] * 2),
        ("mk_2 still", ["mk_2 still"]),
    ],
)
def test_a_custom_parts_name_is_not_taken_for_a_count(book, typed, names):
    kestrel(book, commissioned=False)
    fitted = book.fit("Kestrel", f"custom={typed}:1:5")
    assert [change.after for change in fitted.changes] == [f"{name}:1:5" for name in names]
    assert len(book.remove("Kestrel", f"custom={typed}").changes) == len(names)


def test_a_refused_commissioning_shows_its_bill_and_a_waiver(visitor, book):
    kestrel(book, commissioned=False)
    assert 'class="bill"' in visitor.get("/design", ship="Kestrel")
    book.fit("Kestrel", "cargo=220")
    page = visitor.send("/commission", "Kestrel", status=422)
    assert 'class="bill"' in page
    assert 'name="waive" value="points_budget"' in page


def test_a_merge_that_is_illegal_only_in_combination_can_be_waived(visitor, book):
    # Of 190 points, 16 are used. The ship adds 160, and the plan 15, doubled as a retrofit.
    kestrel(book, commissioned=False)
    book.branch("Kestrel", "hold")
    book.fit("Kestrel@hold", "speed=8")
    book.fit("Kestrel", "cargo=+160")
    book.commission("Kestrel")
    assert book.show("Kestrel").legal
    assert book.show("Kestrel@hold").legal
    assert 'name="waive" value="points_budget"' in visitor.get("/merge", ship="Kestrel@hold")
    page = visitor.send("/merge", "Kestrel@hold", {"waive": "points_budget", "note": "A relic."})
    assert ">Recorded<" in page


def test_a_transfer_that_keeps_the_tier_says_that_it_strips_nothing(visitor, book):
    book.acquire("Picket", system="points", template="shoiyan_picket", price=1)
    assert "Nothing is stripped" in visitor.preview("/transfer", "Picket", {"to": "Tern"})


def test_compare_opens_on_the_present_ship(visitor, book):
    kestrel(book)
    beagle(book)
    assert '<option value="Beagle" selected>' in visitor.get("/compare", ship="Beagle")


def test_a_games_rules_are_uploaded_and_then_govern_new_ships(visitor, book):
    with SALT.open("rb") as rules:
        visitor.post("/use_rules", visitor.form(None, {"rules": rules}), system="freeform")
    assert "great_wain" in visitor.get("/new", system="freeform")


def test_a_negative_custom_part_cannot_be_ordered_but_an_old_one_lives_on(book):
    kestrel(book, commissioned=False)
    for figures in ("-1:5", "1:-5"):
        with refused(book, "cannot be negative", BadValue):
            book.fit("Kestrel", f"custom=trim:{figures}")
    book.fit("Kestrel", "custom=trim:1:5")
    book.import_text(book.export("Kestrel").replace("trim:1:5", "trim:-1:-5"), name="Old")
    book.commission("Old", days=0)
    [stored] = book.remove("Old", "custom=trim").stored
    book.retrofit("Old", from_store=stored.item)
    assert "trim:-1:-5" in parts(book.show("Old")).values()
