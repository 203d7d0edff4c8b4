from pathlib import Path

import pytest

from keelbook.domain.rules.registry import SYSTEM_NAMES
from keelbook.ledger import Book, NotFound
from ships import kestrel

SMELTER = 'parts.smelter = { about = "Melts ore.", size = 2, cost = "90k" }'


def named(entries):
    return {entry.name: entry for entry in entries}


def test_an_entry_holds_what_a_picker_needs_for_its_kind():
    parts = named(Book.parts("cepheus"))
    hull, stateroom, turret = parts["hull_tons"], parts["stateroom"], parts["turret"]
    assert (hull.kind, hull.role, hull.required, hull.fixed) == ("choice", "hull", True, True)
    assert (hull.options[0], hull.options[-1]) == ("10", "5000")
    assert (stateroom.kind, stateroom.minimum, stateroom.step) == ("count", 0, 1)
    assert (stateroom.size, stateroom.cost, stateroom.origin) == ("4 tons", "Cr500,000", "stated")
    assert (turret.kind, turret.vocabulary["MOUNT"]) == ("several", ("single", "double", "triple"))
    assert (parts["stealth"].kind, parts["stealth"].default) == ("flag", "no")
    assert parts["fuel_tons"].kind == "level"


def test_a_ships_catalogue_follows_its_hull_and_its_own_pack(book):
    Path("ours.toml").write_text(SMELTER, encoding="utf-8")
    kestrel(book)
    book.branch("Kestrel", "miner")
    book.adopt("Kestrel@miner", "ours.toml")
    main, miner = named(book.catalogue("Kestrel")), named(book.catalogue("Kestrel@miner"))
    assert main["hull_points"].minimum == 16  # the Scale 4 baseline
    assert set(miner) - set(main) == {"smelter"}
    assert (miner["smelter"].cost, miner["smelter"].origin) == ("Cr90,000", "house")
    with pytest.raises(NotFound, match="Did you mean Kestrel"):
        book.catalogue("Kestral")


@pytest.mark.parametrize("system", SYSTEM_NAMES)
@pytest.mark.file_book
def test_the_listings_need_no_book_and_fit_80_columns(keelbook, location, system):
    for line in (f"parts {system}", f"parts {system} a", f"templates {system}"):
        printed = keelbook(line).stdout
        assert max(map(len, printed.splitlines())) <= 80
        assert "\N{HORIZONTAL ELLIPSIS}" not in printed
    listing = keelbook(f"parts {system}").stdout
    assert all(entry["name"] in listing for entry in keelbook.json(f"parts {system}"))
    assert list(location.parent.iterdir()) == []


def test_words_narrow_the_parts_in_any_spelling(keelbook):
    found = [entry["name"] for entry in keelbook.json("parts cepheus Maneuver-Drive")]
    assert "manoeuvre_drive" in found
    assert "stateroom" not in found
    assert "turret" in [entry["name"] for entry in keelbook.json("parts cepheus sandcaster")]
    assert "No part mentions that" in keelbook("parts cepheus sandcaster stateroom").stdout


def test_parts_looks_through_house_rules(keelbook):
    Path("ours.toml").write_text(SMELTER, encoding="utf-8")
    assert "2 tons" in keelbook("parts hybrid smelter --rules ours.toml").stdout


def test_a_mistyped_system_gets_a_hint(keelbook):
    assert "Did you mean cepheus?" in keelbook.refused("parts cephus")
    assert "Did you mean modular?" in keelbook.refused("templates modualr")


def test_templates_set_printed_figures_against_computed_ones(keelbook):
    listed = {(entry["system"], entry["key"]): entry for entry in keelbook.json("templates")}
    assert {system for system, _ in listed} == set(SYSTEM_NAMES)
    sparrow, trader = listed["bands", "sparrows_due"], listed["modular", "free_trader"]
    assert (sparrow["price"], sparrow["misprints"]) == (50_388_480, [])
    assert {"name": "price", "printed": 37_000_000, "computed": 28_450_000} in trader["misprints"]
    assert not listed["modular", "type_y_yacht"]["legal"]  # 15 slots in a frame of 14
    assert "Cr37,000,000  Cr28,450,000" in keelbook("templates --system modular").stdout
