import pytest

from keelbook.ledger import Clash, NotFound
from keelbook.projections.tables import settling
from ships import KESTREL, SPEED_RETROFIT, STATEROOM, beagle, kestrel, parts, refused


def number(result):
    return result.events[-1].number


def test_undo_repeats_backwards_and_redo_forwards(book):
    book.new("Kestrel", "scale=4", system="points")
    sheets = [book.show("Kestrel")]
    for step in (
        lambda: book.fit("Kestrel", "hardpoints=3", "mount=light", "custom=Galley:0:900"),
        lambda: book.commission("Kestrel", date="010-1105"),
        lambda: book.retrofit("Kestrel", "mount=standard", remove="custom", date="020-1105"),
    ):
        sheets.append(step().sheet)
    assert [book.undo("Kestrel").sheet for _ in range(3)] == sheets[2::-1]
    assert book.undo("Kestrel").withdrawn
    assert [book.redo("Kestrel").sheet for _ in range(4)] == sheets
    with refused(book, "Nothing to redo"):
        book.redo("Kestrel")


def test_undo_is_one_more_event_and_voids_the_charge(book):
    kestrel(book)
    book.retrofit("Kestrel", "speed=+1")
    assert book.undo("Kestrel").paid == KESTREL
    assert [(e.type, e.counts) for e in book.log("Kestrel")[-2:]] == [
        ("RetrofitApplied", False),
        ("CommandUndone", True),
    ]


def test_a_ships_undo_passes_over_its_tags_and_plans_which_do_not_clear_its_redo(book):
    kestrel(book)
    book.retrofit("Kestrel", "speed=+1")
    book.tag("Kestrel", "quiet")
    book.branch("Kestrel", "plan")
    assert book.undo("Kestrel").sheet.stats["speed"] == 3
    book.tag("Kestrel", "second-thoughts")
    assert book.redo("Kestrel").sheet.stats["speed"] == 4


def test_a_new_command_clears_redo(book):
    kestrel(book)
    book.retrofit("Kestrel", "speed=+1")
    book.undo("Kestrel")
    book.retrofit("Kestrel", "cargo=+1")
    with refused(book, "Nothing to redo"):
        book.redo("Kestrel")


def test_a_date_is_the_past_as_corrected_and_an_event_is_what_the_book_said(book):
    kestrel(book)
    mistake = number(book.retrofit("Kestrel", "speed=+1", date="100-1105"))
    book.undo("Kestrel")
    assert book.show("Kestrel", at="100-1105").stats["speed"] == 3
    assert book.show("Kestrel", at=mistake).stats["speed"] == 4
    assert book.price("Kestrel", at=mistake).paid == KESTREL + SPEED_RETROFIT


def test_a_moment_falls_on_the_end_of_a_command_or_on_a_tag(book):
    book.new("Kestrel", "scale=4", system="points")
    fitted = book.fit("Kestrel", "speed=3", "cargo=10")
    book.tag("Kestrel", "First Draft")
    book.fit("Kestrel", "cargo=1")
    assert book.show("Kestrel", at=fitted.events[0].number) == fitted.sheet
    assert book.show("Kestrel", at="first draft") == fitted.sheet
    for at, message in (
        ("frist draft", "First Draft"),
        (99, "no event"),
        ("001-1104", "laid down"),
    ):
        with pytest.raises(NotFound, match=message):
            book.show("Kestrel", at=at)


def test_revert_keeps_later_events_and_can_be_undone(book):
    beagle(book)
    paid = book.show("Beagle").paid
    first = number(book.retrofit("Beagle", "stateroom=+2", date="100-1105"))
    book.retrofit("Beagle", "stateroom=+1", date="200-1105")
    result = book.revert(first)
    assert (parts(result.sheet)["stateroom"], result.paid) == (5, paid + STATEROOM * 5 // 2)
    with refused(book, "does not count"):
        book.revert(first)
    assert parts(book.undo("Beagle").sheet)["stateroom"] == 7


def test_revert_names_every_event_that_depends_on_it(book):
    beagle(book)
    bought = number(book.retrofit("Beagle", "low_berth=2", "turret=double"))
    one = number(book.remove("Beagle", "low_berth"))
    other = number(book.damage("Beagle", "turret#2"))
    with refused(book, rf"(?s)event {one} .*low berth.*event {other} .*turret #2", Clash):
        book.revert(bought)


def test_revert_is_refused_if_a_later_refit_would_have_been_illegal(book):
    beagle(book)
    plant = number(book.retrofit("Beagle", "power_plant=B"))
    drive = number(book.retrofit("Beagle", "manoeuvre_drive=B"))
    with refused(book, f"event {drive} .* would break plant below drive", Clash):
        book.revert(plant)


def test_nothing_can_be_slipped_under_the_yards_invoice(book):
    kestrel(book)
    with refused(book, "paid for a design with another armour", Clash):
        book.fit("Kestrel", "armour=1", date="005-1105", backdate=True)
    with refused(book, "paid for a design with another cargo, speed", Clash):
        book.revert(book.log("Kestrel", part="speed")[0].number)


def test_a_backdated_refit_takes_its_place_and_later_charges_stand(book):
    beagle(book)
    later = book.retrofit("Beagle", "stateroom=+1", "turret=double", date="300-1105")
    forgotten = ("stateroom=+2", "low_berth")
    result = book.retrofit("Beagle", *forgotten, date="100-1105", backdate=True)
    assert (parts(result.sheet)["stateroom"], result.paid) == (7, later.paid + result.credits)
    assert parts(book.show("Beagle", at="200-1105"))["stateroom"] == 6
    assert "low_berth" not in parts(book.show("Beagle", at=number(later)))
    assert result.sheet.date == "300-1105"


def test_a_backdated_numbered_part_steps_round_later_ones(book):
    kestrel(book)
    book.retrofit("Kestrel", "custom=Galley:0:900", date="300-1105")
    sheet = book.retrofit("Kestrel", "custom=Shrine:0:100", date="100-1105", backdate=True).sheet
    assert (parts(sheet)["custom#1"], parts(sheet)["custom#2"]) == ("Galley:0:900", "Shrine:0:100")


def test_a_backdated_clash_is_named_and_refused(book):
    beagle(book)
    later = number(book.retrofit("Beagle", "turret=double", "power_plant=B", date="300-1105"))
    for order, why in (("power_plant=C", "found power plant A"), ("turret=triple", "hardpoints")):
        with refused(book, f"event {later} .*{why}", Clash):
            book.retrofit("Beagle", order, date="100-1105", backdate=True)


def test_amend_corrects_a_price_date_and_note_and_the_log_shows_both(book):
    kestrel(book)
    refit = number(book.retrofit("Kestrel", "speed=+1", date="100-1105", note="Engnie"))
    assert book.amend(refit, price="15k", why="A discount").paid == KESTREL + 15_000
    book.amend(refit, date="050-1105", note="Engine")
    (entry,) = book.log("Kestrel", types="retrofit")
    assert (entry.date, entry.note, entry.credits) == ("100-1105", "Engnie", 15_000)
    assert vars(entry.amended) == {"date": "050-1105", "note": "Engine", "price": 15_000}
    assert book.show("Kestrel", at="060-1105").stats["speed"] == 4
    book.undo("Kestrel")
    assert book.undo("Kestrel").paid == KESTREL + SPEED_RETROFIT


def test_amend_refuses_what_cannot_be(book):
    kestrel(book)
    refit = number(book.retrofit("Kestrel", "speed=+1", date="100-1105"))
    with refused(book, "needs the ship in service", Clash):
        book.amend(refit, date="005-1105")
    with refused(book, "no agreed price"):
        book.amend(number_of_first_fit(book), price=1)
    with refused(book, "not part of a ship's story"):
        book.amend(1, note="x")


def number_of_first_fit(book):
    return book.log("Kestrel", part="cargo")[0].number


def test_the_log_filters_by_date_type_author_and_part(book):
    beagle(book)
    room = number(book.retrofit("Beagle", "stateroom=+1", date="100-1106", author="Purser"))
    gun = number(book.retrofit("Beagle", "turret=double", date="100-1107"))

    def found(**filters):
        return [entry.number for entry in book.log("Beagle", **filters)]

    assert found(since="001-1106", until="365-1106") == found(author="purser") == [room]
    assert found(types="RetrofitApplied") == found(since="100-1106") == [room, gun]
    assert found(part="turret#2") == found(part="Turrets", since="001-1106") == [gun]


def test_snapshots_change_no_answer(book, monkeypatch):
    monkeypatch.setattr(settling, "SNAPSHOT_EVERY", 3)
    kestrel(book)
    results = [book.retrofit("Kestrel", "cargo=+1", date=f"{day}-1106") for day in range(10, 22)]
    results.append(book.revert(number(results[2])))
    results.append(book.retrofit("Kestrel", "speed=+1", date="001-1106", backdate=True))
    results.append(book.amend(number(results[9]), date="002-1106"))
    assert [book.show("Kestrel", at=number(r)) for r in results] == [r.sheet for r in results]
    assert book.show("Kestrel", at="013-1106").stats["cargo"] == 10 + 4 - 1 + 1
