"""Repairs in stages, overhauls, and what a retrofit is set against."""

import pytest

from ships import KESTREL, STATEROOM, kestrel, refused, trader

JUMP_DRIVE_A = 10_000_000
TEMPLATES = {
    "bands": "bulk_hauler",
    "cepheus": "merchant_trader",
    "freeform": "ore_lighter",
    "hybrid": "trader",
    "modular": "free_trader",
    "points": "kharos_freighter",
}


def hits(result):
    return sorted((each.part, each.count, each.hits) for each in result.sheet.damage)


def used(book, system):
    return book.acquire("B", system=system, template=TEMPLATES[system], price=1, date="001-1105")


def test_one_of_two_hits_is_mended_and_the_stages_cost_what_the_whole_would(keelbook, book):
    trader(book)
    book.damage("B", "jump_drive", "jump_drive")
    assert book.repair("B", quote=True).credits == JUMP_DRIVE_A / 2
    first = keelbook.json("repair B jump_drive --hits 1")
    assert first["credits"] == JUMP_DRIVE_A * (1 / 2 - 1 / 4)
    assert first["lines"][0]["arithmetic"] == "Cr10,000,000 x (0.5 - 0.25 left to mend)"
    assert first["events"][0]["summary"] == "Repaired 1 hit on jump drive"
    assert [each.hits for each in book.show("B").damage] == [1]
    last = book.repair("B", "jump_drive", hits=1)
    assert (last.credits, hits(last)) == (JUMP_DRIVE_A / 4, [])
    assert book.verify().ok


def test_hits_on_a_counted_part_are_mended_unit_by_unit(book):
    used(book, "freeform")
    book.damage("B", "ore_bin=3", "ore_bin=3")
    result = book.repair("B", "ore_bin", hits=3)
    assert hits(result) == [("ore_bin", 1, 1), ("ore_bin", 1, 2)]
    assert result.credits == 8_000 / 4
    assert book.repair("B").credits == 2 * 8_000 / 4


@pytest.mark.parametrize(
    ("system", "track"), [("cepheus", "hull"), ("modular", "hull"), ("points", "hull_points")]
)
def test_some_points_are_mended(book, system, track):
    used(book, system)
    book.damage("B", f"{track}=3")
    whole = book.repair("B", quote=True).credits
    one = book.repair("B", track, hits=1)
    assert hits(one) == [(track, 2, 1)]
    assert one.credits == pytest.approx(whole / 3, abs=1)
    assert hits(book.repair("B", f"{track}=1")) == [(track, 1, 1)]


def test_hits_that_cannot_be_meant_are_refused(book):
    trader(book)
    book.damage("B", "jump_drive")
    book.destroy("B", "power_plant")
    with refused(book, "has taken 1 hit, not 2"):
        book.repair("B", "jump_drive", hits=2)
    with refused(book, "replaced whole"):
        book.repair("B", "power_plant", hits=1)
    with refused(book, "goes with the part"):
        book.repair("B", hits=1)
    with refused(book, "1 or more"):
        book.repair("B", "jump_drive", hits=0)


def test_salvage_is_refused_where_no_part_is_fitted(book):
    trader(book)
    book.damage("B", "jump_drive")
    with refused(book, "only mends damage: jump drive"):
        book.repair("B", salvaged=True)
    with refused(book, "nothing in it can be salvage"):
        book.retrofit("B", remove="stateroom=1", salvaged=True)
    book.destroy("B", "stateroom=1")
    assert book.repair("B", salvaged=True).credits == JUMP_DRIVE_A / 4 + STATEROOM * 1.5


@pytest.mark.parametrize("system", TEMPLATES)
def test_an_overhaul_takes_time_and_changes_nothing(book, system):
    before = used(book, system).sheet
    result = book.retrofit("B", days=14, price="35k")
    assert (result.sheet.ready, result.sheet.parts) == ("015-1105", before.parts)
    assert (result.credits, book.repair("B", days=7).sheet.ready) == (35_000, "022-1105")
    assert (book.price("B").repairs, book.price("B").retrofits) == (35_000, 0)
    assert book.verify().ok


def test_an_overhaul_leaves_the_damage(keelbook, book):
    trader(book)
    book.damage("B", "jump_drive")
    assert "Overhaul of 14 days" in keelbook("retrofit B --days 14").stdout
    assert [each.part for each in book.show("B").damage] == ["jump_drive"]


def test_day_one_has_the_discount_that_the_ship_had(book):
    trader(book)
    assert book.retrofit("B", "stateroom=+2").credits == 2 * STATEROOM * 2.5
    assert book.price("B").day_one == 2 * STATEROOM * 0.9


def test_day_one_has_nothing_for_what_the_yard_fits_free(book):
    kestrel(book)
    hardpoint = book.retrofit("Kestrel", "hardpoints=1").price - KESTREL
    assert book.retrofit("Kestrel", "mount=light").credits > 0
    assert book.price("Kestrel").day_one == hardpoint


def test_a_retrofit_before_delivery_says_so(book):
    book.new("B", template="merchant_trader", date="001-1105")
    book.commission("B", days=100)
    early, late = (
        " ".join(book.retrofit("B", "stateroom=+1", date=date).remarks)
        for date in ("100-1105", "101-1105")
    )
    assert "still being built until 101-1105" in early
    assert "being built" not in late
