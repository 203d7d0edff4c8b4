from dataclasses import replace
from pathlib import Path

import pytest

from keelbook.domain.decisions import refitting
from keelbook.domain.errors import Refusal
from keelbook.ledger import BadBook, BadValue, Book
from keelbook.projections.tables import schema
from keelbook.projections.tables.rows import TABLES
from ships import KESTREL, SPEED_RETROFIT, STATEROOM, beagle, kestrel


def swap(door):
    door.renumber(5, 99)
    door.renumber(6, 5)
    door.renumber(99, 6)


def squeeze_in(door):
    for number in (9, 8):
        door.renumber(number, number + 1)
    door.insert("book", 8, *door.event(10))


def setting(assignment):
    return lambda door: door.run(f"UPDATE LOG SET {assignment} WHERE originator_version = 4")


TAMPERING = {
    "an edited event": (8, lambda door: door.edit(8, b'"amount":6750', b'"amount":1')),
    "an edited last event": (9, lambda door: door.edit(9, b"Paid off", b"Seized")),
    "an edited pack": (2, lambda door: door.edit(2, b"2250", b"2251")),
    "an edited wrapper": (3, lambda door: door.edit(3, b'"content"', b'"contend"')),
    "bytes that are no text": (9, lambda door: door.edit(9, b'{"hash":"', b'{"hash":"\xff')),
    "an edited type": (4, setting("topic = 'ShipLost/1'")),
    "an emptied event": (4, setting("state = NULL, topic = NULL")),
    "a move to another stream": (4, setting("originator_id = 'other'")),
    "a removed event": (5, lambda door: door.run("DELETE FROM LOG WHERE originator_version = 5")),
    "a removed first": (1, lambda door: door.run("DELETE FROM LOG WHERE originator_version = 1")),
    "a reordering": (5, swap),
    "an inserted event": (8, squeeze_in),
    "a copy at the end": (10, lambda door: door.insert("book", 10, *door.event(9))),
    "a row numbered 0": (0, lambda door: door.insert("book", 0, *door.event(9))),
    "a row of another stream": (3, lambda door: door.insert("other", 3, *door.event(9))),
}


def test_a_sound_book_passes_and_prints_its_head_hash(keelbook, campaign):
    assert f"9 events, 2 charges.\nHead hash: {campaign}\n" in keelbook("verify").stdout
    report = keelbook.json("verify --chain")
    assert (report["ok"], report["events"], report["head"]) == (True, 9, campaign)
    assert (report["fault"], report["chain_only"]) == (None, True)


@pytest.mark.parametrize("case", TAMPERING)
def test_tampering_is_found_at_its_event(keelbook, backdoor, campaign, case):
    number, tamper = TAMPERING[case]
    backdoor.drop_triggers()
    tamper(backdoor)
    for line in ("verify", "verify --chain"):
        fault = keelbook.json(line, status=1)["fault"]
        assert (fault["kind"], fault["event"]) == ("event", number)
    assert f"Event {number} " in keelbook("verify", status=1).stdout


def test_the_first_of_several_faults_is_named(book, backdoor, campaign):
    backdoor.drop_triggers()
    backdoor.edit(9, b"Paid off", b"Seized")
    backdoor.edit(6, b"001-1105", b"002-1105")
    backdoor.insert("other", 7, *backdoor.event(1))
    report = book.verify()
    assert [fault.event for fault in report.faults] == [6, 7, None]
    assert (report.fault.event, report.events) == (6, 5)


def test_dropped_triggers_are_found_and_rebuild_restores_them(book, backdoor, campaign):
    backdoor.drop_triggers()
    assert "no_update, no_delete, next_number_only" in book.verify().fault.message
    assert book.verify(chain=True).ok
    assert book.rebuild().head == campaign
    assert book.verify().ok


def test_a_trigger_that_no_longer_refuses_is_found(book, backdoor, campaign):
    if backdoor.is_file:
        backdoor.run("DROP TRIGGER no_delete")
        backdoor.run("CREATE TRIGGER no_delete BEFORE DELETE ON LOG BEGIN SELECT 1; END")
    else:
        backdoor.run("ALTER TABLE LOG DISABLE TRIGGER no_delete")
    assert "altered: no_delete." in book.verify().fault.message


def test_a_noted_hash_stays_good_as_the_book_grows(keelbook, book, campaign):
    book.note("Kestrel", "Later.")
    for typed in (campaign, campaign.upper(), f" {campaign[:12]} "):
        assert book.verify(head=typed).noted_event == 9
    assert "that of event 9" in keelbook(f"verify --chain --head {campaign}").stdout


@pytest.mark.parametrize("typed", ["", "abc123", "z" * 64, "a" * 65])
def test_what_is_no_hash_is_refused(book, campaign, typed):
    with pytest.raises(BadValue, match="at least the first 12"):
        book.verify(head=typed)


def test_a_cut_tail_shows_in_the_tables_and_then_by_a_noted_hash(book, backdoor, campaign):
    backdoor.drop_triggers()
    backdoor.run("DELETE FROM LOG WHERE originator_version > 7")
    assert book.verify().fault.event == 8
    book.rebuild()
    assert book.verify().ok
    assert book.verify(head=campaign).fault.kind == "head"


def test_a_command_cut_in_half_is_found_without_a_noted_hash(book, backdoor, campaign):
    backdoor.drop_triggers()
    backdoor.run("DELETE FROM LOG WHERE originator_version > 5")
    assert "6 is missing from the command that event 5 begins" in book.verify().fault.message


def test_only_a_noted_hash_finds_a_rewrite(book, campaign, forge, new_location):
    rewritten = forge(book.dump(), lambda events: events[2]["content"].update(owner="Thief"))
    with Book(new_location()) as other:
        other.restore(rewritten)
        assert other.verify().ok
        assert other.verify(head=campaign, chain=True).fault.kind == "head"


@pytest.mark.file_book
def test_verify_changes_nothing_in_a_book_that_reads_refuse(keelbook, backdoor, location, campaign):
    backdoor.drop_triggers()
    backdoor.run("DELETE FROM LOG WHERE originator_version = 9")
    before = location.read_bytes()
    assert "has lost or changed events" in keelbook.refused("show Kestrel")
    assert keelbook.json("verify", status=1)["fault"]["event"] == 9
    assert location.read_bytes() == before
    assert list(location.parent.iterdir()) == [location]


@pytest.mark.slow
@pytest.mark.file_book
def test_an_edit_to_any_table_is_found_and_rebuild_mends_it(book, backdoor, campaign):
    book.tag("Kestrel", "sold")
    beagle(book)
    book.remove("Beagle", "turret")
    book.batch(lambda book: [book.note("Kestrel", "Enough for a snapshot.") for _ in range(64)])
    for kind, (name, _) in TABLES.items():
        columns = schema.column_types(kind)
        column = "calendar" if name == "book" else list(columns)[-1]
        first = f"rowid = (SELECT min(rowid) FROM {name})"
        backdoor.run(f"UPDATE {name} SET {column} = 7777 WHERE {first}")
        assert f"`{name}` differs" in book.verify().fault.message
        book.rebuild()
    assert book.verify().ok


@pytest.mark.file_book
@pytest.mark.parametrize(
    ("name", "statements"),
    [
        ("parts", "DELETE FROM parts WHERE part = 'speed'"),
        ("parts", "INSERT INTO parts VALUES (3, 'zeal', '9', 3)"),
        ("book", "UPDATE book SET position = 'x'"),
        ("book", "UPDATE book SET position = 4"),
        ("book", "ALTER TABLE book DROP COLUMN calendar"),
        ("ships", "ALTER TABLE ships ADD COLUMN extra"),
        ("ships", "CREATE TRIGGER t AFTER INSERT ON ships BEGIN UPDATE ships SET paid = 0; END"),
        ("fleet", "DROP VIEW fleet"),
        ("fleet", "DROP VIEW fleet\nCREATE VIEW fleet AS SELECT 'Kestrel' AS ship"),
        ("fleet", "DROP VIEW fleet\nCREATE TABLE fleet (ship)"),
    ],
)
def test_other_edits_to_the_projections_are_found(book, backdoor, campaign, name, statements):
    for statement in statements.splitlines():
        backdoor.run(statement)
    assert f"`{name}`" in book.verify().fault.message
    assert not book.verify().ok, "the first must have repaired nothing"
    book.rebuild()
    assert book.verify().ok


@pytest.mark.file_book
def test_a_users_own_tables_and_views_are_left_alone(book, backdoor, campaign):
    backdoor.run("CREATE TABLE crew AS SELECT 'pilot' AS post")
    backdoor.run("CREATE VIEW dear AS SELECT * FROM fleet")
    backdoor.run("CREATE INDEX mine ON events (author)")
    assert book.verify().ok
    book.rebuild()
    assert backdoor.run("SELECT post, ship FROM crew, dear") == [("pilot", "Kestrel")]


def test_rebuild_refuses_a_broken_chain_and_keeps_the_tables(book, backdoor, campaign):
    backdoor.drop_triggers()
    backdoor.edit(3, b"Tern", b"Thief")
    with pytest.raises(BadBook, match="Event 3 does not match its hash"):
        book.rebuild()
    assert book.show("Kestrel").owner == "Tern"


def test_every_kind_of_charge_comes_out_the_same_again(book):
    beagle(book, commissioned=False)
    book.branch("Beagle", "early")
    book.fit("Beagle@early", "stateroom=+1")
    book.merge("Beagle@early")
    book.commission("Beagle", date="010-1105", price="30M")
    book.retrofit("Beagle", "stateroom=+1", date="100-1106", price=5)
    book.retrofit("Beagle", "power_plant=B", "fuel_tons=+4")
    book.undo("Beagle")
    book.damage("Beagle", "stateroom=2", date="200-1106")
    book.destroy("Beagle", "turret")
    book.repair("Beagle", date="210-1106")
    book.retrofit("Beagle", "armour=titanium_steel:1", date="050-1106", backdate=True)
    book.branch("Beagle", "plan")
    book.fit("Beagle@plan", "stateroom=+2")
    book.merge("Beagle@plan")
    book.retrofit("Beagle", "stateroom=+1", salvaged=True)
    report = book.verify()
    assert (report.ok, report.charges, report.charge_differences) == (True, 8, ())


def test_a_charge_is_worked_out_from_the_ship_that_its_writer_saw(book):
    # In this system a part's price is a multiple of all the rest.
    book.new("Due", "size=S3", "tl=12", system="bands", date="001-1105")
    book.commission("Due", days=0)
    book.retrofit("Due", "cargo_hold", date="200-1106")
    book.retrofit("Due", "atmospheric", date="100-1106", backdate=True)
    book.retrofit("Due", "weapon=4D")
    book.undo("Due")
    book.retrofit("Due", "weapon=5D")
    report = book.verify()
    assert (report.charges, report.charge_differences) == (5, ())


def test_a_charge_that_the_rules_now_give_differently_is_listed(keelbook, campaign, monkeypatch):
    quote = refitting.quote

    def twice(*arguments):
        charge, restored = quote(*arguments)
        return replace(charge, lines=charge.lines * 2), restored

    monkeypatch.setattr(refitting, "quote", twice)
    report = keelbook.json("verify")
    (found,) = report["charge_differences"]
    assert (report["ok"], found["event"], found["ship"]) == (True, 8, "Kestrel")
    assert (found["credits"], found["credits_today"]) == (SPEED_RETROFIT, 2 * SPEED_RETROFIT)
    assert "Cr16,875  Cr33,750" in keelbook("verify").stdout


def test_work_that_the_rules_would_now_refuse_is_listed(book, campaign, monkeypatch):
    def refuse(*_):
        raise Refusal("No longer allowed.")

    monkeypatch.setattr(refitting, "quote", refuse)
    assert [each.credits_today for each in book.verify().charge_differences] == [None]


def test_a_forged_invoice_is_listed(book, campaign, forge, new_location):
    forged = forge(book.dump(), lambda events: events[6]["content"].update(lines=[]))
    with Book(new_location()) as other:
        other.restore(forged)
        (found,) = other.verify().charge_differences
    assert (found.event, found.credits, found.credits_today) == (7, 0, KESTREL)


def test_a_pack_that_changes_a_ships_price_is_listed(keelbook, book):
    kestrel(book)
    dearer = f"[accommodations.stateroom]\ncost = {STATEROOM + 1}\n"
    Path("house.toml").write_text(dearer, encoding="utf-8")
    for name, staterooms in (("Liner", 4), ("Hulk", 0)):
        keelbook(f"new {name} --system cepheus hull_tons=200 --rules house.toml")
        book.fit(name, f"stateroom={staterooms}")
    report = book.verify()
    (found,) = report.pack_differences
    assert (report.ok, found.ship, found.price - found.built_in_price) == (True, "Liner", 4)
    assert "Liner" in keelbook("verify").stdout
