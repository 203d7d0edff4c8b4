import re
from html import escape

import pytest

from keelbook.domain.rules.registry import SYSTEM_NAMES
from keelbook.ledger import Book
from ships import KESTREL, POINT, SPEED_RETROFIT, beagle, kestrel, parts

FASTER = {"was:speed": "3", "part:speed": "4"}
# Seventy steps of Speed at 3 points are past the 190 points of Scale 4.
TOO_BIG = {"was:cargo": "10", "part:cargo": "220"}


@pytest.mark.file_book
def test_looking_at_an_empty_fleet_creates_no_book_and_a_first_ship_does(visitor, location, book):
    assert "No ships yet" in visitor.get("/")
    assert not location.exists()
    visitor.lay_down("points", {"name": "Wren", "was:scale": "", "part:scale": "4"})
    assert parts(book.show("Wren"))["scale"] == 4


@pytest.mark.file_book
def test_a_refused_ship_keeps_what_was_typed_and_creates_no_book(visitor, location):
    page = visitor.lay_down("points", {"name": "Wren"}, status=422)
    assert "A bare hull needs its “Scale”" in page
    assert 'value="Wren"' in page
    assert not location.exists()


@pytest.mark.parametrize("system", SYSTEM_NAMES)
def test_the_designer_has_a_picker_for_every_part(visitor, book, system):
    page = visitor.lay_down(system, {"name": "Wren", "template": Book.templates(system)[0].key})
    offered = set(re.findall(r'name="(?:part|times):(\w+)', page))
    assert offered == {part.name for part in book.catalogue("Wren")}
    for path in ("/commission", "/transfer", "/branches", "/compare", "/dossier"):
        assert "Wren" in visitor.get(path, ship="Wren")


def test_a_preview_gives_the_price_and_violations_and_writes_nothing(visitor, book):
    kestrel(book, commissioned=False)
    head = book.head()
    assert f"Cr{KESTREL + 3 * POINT:,}" in visitor.preview("/design", "Kestrel", FASTER)
    assert "over the Scale 4 budget" in visitor.preview("/design", "Kestrel", TOO_BIG)
    assert book.head() == head


def test_a_live_preview_leaves_out_the_pickers_that_its_page_has(visitor, book):
    kestrel(book, commissioned=False)
    assert 'name="part:cargo"' in visitor.preview("/design", "Kestrel", FASTER)
    wrong = visitor.preview("/design", "Kestrel", FASTER | {"part:speed": "fast", "live": "yes"})
    assert 'name="part:cargo"' not in wrong
    assert re.search(r'data-field="part:speed">\s*<p id="fault"', wrong)


def test_one_form_sets_adds_replaces_and_removes_parts(visitor, book):
    beagle(book, commissioned=False)
    book.fit("Beagle", "turret=double", "fuel_scoops", "low_berth=3")
    fields = {
        **{"was:jump_drive": "A", "part:jump_drive": "B"},
        **{"was:power_plant": "A", "part:power_plant": "A"},
        **{"was:manoeuvre_drive": "A", "part:manoeuvre_drive": ""},
        **{"was:low_berth": "3", "part:low_berth": "", "counted": "low_berth"},
        **{"keys:turret#1": "turret#1", "held:turret#1": "single", "times:turret#1": "1"},
        **{"slot:turret#1:0:0": "triple", "keys:turret#2": "turret#2", "times:turret#2": "0"},
        **{"was:fuel_scoops": "yes", "slot:custom+1:0:0": "still"},
        **{"slot:custom+1:1:0": "1", "slot:custom+1:2:0": "Cr500"},
    }
    before = parts(book.show("Beagle"))
    visitor.send("/design", "Beagle", fields)
    for gone in ("manoeuvre_drive", "low_berth", "turret#2", "fuel_scoops"):
        del before[gone]
    changed = {"jump_drive": "B", "turret#1": "triple", "custom#1": "still:1:500"}
    assert parts(book.show("Beagle")) == before | changed


def test_a_retrofit_is_charged_as_quoted_and_can_be_undone_and_redone(visitor, book):
    kestrel(book)
    assert f'"quote">Cr{SPEED_RETROFIT:,}<' in visitor.preview("/design", "Kestrel", FASTER)
    assert "Recorded" in visitor.send("/design", "Kestrel", FASTER)
    assert book.show("Kestrel").paid == KESTREL + SPEED_RETROFIT
    visitor.send("/undo", "Kestrel")
    assert book.show("Kestrel").paid == KESTREL
    visitor.send("/redo", "Kestrel")
    assert book.show("Kestrel").paid == KESTREL + SPEED_RETROFIT


def test_an_illegal_retrofit_is_priced_and_refused_until_it_is_waived(visitor, book):
    kestrel(book)
    head = book.head()
    page = visitor.send("/design", "Kestrel", TOO_BIG, status=422)
    assert f"Cr{210 * POINT * 5 // 2:,}" in page
    assert 'name="waive" value="points_budget"' in page
    assert book.head() == head
    waived = TOO_BIG | {"waive": "points_budget", "note": "A relic."}
    visitor.send("/design", "Kestrel", waived)
    assert [breach.waived for breach in book.show("Kestrel").violations] == [True]


def test_a_stale_form_is_refused_with_what_changed_and_keeps_only_its_own_edits(visitor, book):
    kestrel(book)
    seen = visitor.seen("Kestrel")
    book.retrofit("Kestrel", "cargo=+2", author="purser")
    head = book.head()
    fields = FASTER | {"was:cargo": "10", "part:cargo": "10"}
    page = visitor.send("/design", "Kestrel", fields, seen=seen, status=409)
    assert "cargo 10\u00a0\u2192\u00a012" in page
    assert "purser" in page
    assert 'name="part:speed" value="4"' in page
    assert 'name="part:cargo" value="12"' in page
    assert book.head() == head


def test_a_write_between_the_check_and_the_append_makes_the_form_stale(
    visitor, book, location, monkeypatch
):
    kestrel(book)
    kind = type(book.storage.log)
    append = kind.append

    def overtaken(log, records):
        monkeypatch.setattr(kind, "append", append)
        with Book(location) as rival:
            rival.retrofit("Kestrel", "cargo=+2")
        append(log, records)

    monkeypatch.setattr(kind, "append", overtaken)
    visitor.send("/design", "Kestrel", FASTER, status=409)
    assert parts(book.show("Kestrel"))["speed"] == 3


def test_another_ships_events_do_not_make_a_form_stale(visitor, book):
    kestrel(book)
    seen = visitor.seen("Kestrel")
    beagle(book)
    visitor.send("/design", "Kestrel", FASTER, seen=seen)
    assert parts(book.show("Kestrel"))["speed"] == 4


def test_undo_sent_twice_from_one_page_takes_back_one_command(visitor, book):
    kestrel(book)
    seen = visitor.seen("Kestrel")
    visitor.send("/undo", "Kestrel", seen=seen)
    visitor.send("/undo", "Kestrel", seen=seen, status=409)
    assert book.show("Kestrel").price == KESTREL


def test_a_merge_is_stale_once_main_has_moved_and_a_conflict_can_be_settled(visitor, book):
    kestrel(book)
    visitor.send("/branch", "Kestrel", {"name": "fast"})
    visitor.send("/design", "Kestrel@fast", FASTER)
    seen = visitor.seen("Kestrel@fast")
    book.retrofit("Kestrel", "speed=2")
    visitor.send("/merge", "Kestrel@fast", seen=seen, status=409)
    assert "both have changed" in visitor.send("/merge", "Kestrel@fast", status=422)
    visitor.send("/merge", "Kestrel@fast", {"prefer:speed": "theirs"})
    assert parts(book.show("Kestrel"))["speed"] == 4


@pytest.mark.parametrize(
    "name",
    ["a/b", "..", "../x.y", 'O\'Hara "II"', "<script>alert(1)</script>", "[red]", "5% #1?&é"],
)
def test_any_name_works_in_an_address_and_stays_text(visitor, book, name):
    fields = {"name": name, "owner": name, "template": "kharos_freighter", "note": name}
    pages = [visitor.lay_down("points", fields), visitor.send("/branch", name, {"name": name})]
    pages += [visitor.get("/"), visitor.get("/merge", ship=f"{name}@{name}")]
    pages += [visitor.get(path, ship=name) for path in ("/branches", "/compare", "/dossier")]
    shown = escape(name, quote=False).replace("'", "&#39;").replace('"', "&#34;")
    for page in pages:
        assert shown in page
        assert "<script>alert" not in page


@pytest.mark.parametrize(
    ("path", "fields", "cause"),
    [
        ("/design", {}, "Nothing is altered"),
        ("/design", {"was:speed": "3", "part:speed": "1e999999"}, "out of range"),
        ("/design", {"was:sped": "", "part:sped": "1"}, "Did you mean speed"),
        ("/design", FASTER | {"date": "soon"}, "not an Imperial date"),
        ("/design", FASTER | {"price": "lots"}, "needs credits"),
        ("/design", FASTER | {"note": "\x1b[2J"}, "control character"),
        ("/transfer", {"to": ""}, "Fill in “New owner”"),
        ("/transfer", {"to": "Navy", "tier": "royal"}, "not a known tier"),
        ("/commission", {}, "in service"),
        ("/branch", {"name": "main"}, "already has a branch"),
        ("/merge", {}, "Only a what-if branch"),
        ("/redo", {}, "Nothing to redo"),
    ],
)
def test_a_refusal_is_a_message_and_writes_nothing(visitor, book, path, fields, cause):
    kestrel(book)
    head = book.head()
    assert cause in visitor.send(path, "Kestrel", fields, status=422)
    assert book.head() == head


def test_what_is_not_there_is_a_message(visitor, book):
    assert "There is no book" in visitor.get("/design", 404, ship="Kestrel")
    kestrel(book)
    assert "Did you mean Kestrel" in visitor.get("/dossier", 404, ship="Kestral")
    assert "no event" in visitor.get("/compare", 422, ship="Kestrel", at="999")
    assert "not a known system" in visitor.get("/", 422, system="chess")
    assert "Back to the fleet" in visitor.get("/nowhere", 404)


def test_the_roll_form_takes_a_size(visitor, book):
    assert 'value="S3_large"' in visitor.get("/roll", system="bands")
    visitor.post("/roll", visitor.form(None, {"name": "Dice", "size": "S3_large"}), system="bands")
    assert book.show("Dice").stats["size"] == "S3_large"
