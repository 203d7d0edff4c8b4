"""The screens speak a player's words."""

import re
from pathlib import Path

import pytest

from keelbook.domain.packs.captions import Captions

SNAKE = re.compile(r"[A-Za-z0-9]+_[A-Za-z0-9_]+")

# A template, a part of it to lose, and a part to fit, each as its sheet would say it.
STORIES = {
    "points": ("meridian_escort", "slipstream drive", "heat threshold 14"),
    "cepheus": ("corvette", "triple turret, three beam lasers", "2 low berths"),
    "modular": ("patrol_corvette", "double turret, pulse lasers", "cargo hold"),
    "bands": ("line_warship", "command suite", "medical bay"),
    "hybrid": ("corsair", "laser battery of 12, turret", "2 low berths"),
    "freeform": ("ore_lighter", "2 ore bins", "slab plating"),
}


@pytest.mark.parametrize("system", STORIES)
def test_no_screen_of_a_ships_life_prints_a_key(keelbook, book, system):
    template, lost, new = STORIES[system]
    lines = [
        ["new", "Wren", "--system", system, "--template", template],
        ["commission", "Wren"],
        ["damage", "Wren", lost],
        ["show", "Wren"],
        ["export", "Wren", "--format", "markdown"],
        ["repair", "Wren", lost],
        ["trace", "Wren", lost],
        ["retrofit", "Wren", new, "--remove", lost],
        ["store"],
        ["costs", "Wren"],
        ["transfer", "Wren", "--to", "Mara", "--tier", "civilian", "--unstripped"],
        ["fleet"],
        ["show", "Wren", "--players"],
        ["log", "Wren"],
    ]
    screens = {" ".join(line): keelbook(line).output for line in lines}
    screens["inspect"] = keelbook("inspect Wren", int(not book.inspect("Wren").clean)).output
    assert {name: SNAKE.findall(text) for name, text in screens.items() if SNAKE.search(text)} == {}
    assert all(name.startswith("new") for name, text in screens.items() if "--house-only" in text)


def test_a_sheet_leads_with_what_players_ask_for(book):
    book.new("Wren", "200-ton hull", "jump drive A", "manoeuvre drive B", system="cepheus")
    book.fit("Wren", "power plant B", "2 x triple turret, two pulse lasers", "missile bank")
    sheet = book.show("Wren")
    headline = {each.label: each.text for each in sheet.headline}
    # In a 200-ton hull, drive A rates 1 and drive B rates 2.
    assert (headline["Size"], headline["Speed"]) == ("200 tons, standard hull", "2 G")
    assert headline["Jump"] == "Jump-1"
    assert headline["Weapons"] == "4 pulse lasers, missile bank"
    assert "Armour" not in headline
    assert sheet.monthly_cost == book.costs("Wren").total
    assert headline["Monthly cost"] == f"Cr{sheet.monthly_cost:,} to run it"


def test_the_monthly_cost_has_the_loan(book):
    book.new("Wren", system="freeform", template="ore_lighter")
    book.commission("Wren")
    # Cr400,000 and three bins at Cr8,000: 0.1% a year is Cr35 a month, and 1/240 is Cr1,767.
    monthly = book.finance("Wren", "mortgage").sheet.headline[-1]
    assert monthly.text == "Cr35 to run it and Cr1,767 to its backers"


def test_keys_are_shown_when_asked_for(keelbook):
    keelbook("new Wren --system points --template model_20")
    assert "heat_threshold" in keelbook("show Wren --keys").output


def test_a_stat_with_no_caption_is_labelled_by_its_name(tmp_path):
    stats = {"warp_speed": 3, "cargo_tons": 1200, "aim_dm": 2, "shields": 0, "cloak": "no"}
    assert Captions(tmp_path / "captions.toml").headline(stats, "") == [
        ("Warp speed", "3"),
        ("Cargo", "1,200 tons"),
        ("Aim DM", "+2"),
    ]


def test_a_rule_is_waived_by_the_name_that_is_printed(book):
    book.new("Wren", "scale 4", "speed 9", system="points")
    (breach,) = book.show("Wren").violations
    name = breach.said.partition(":")[0]
    assert " " in name
    assert book.commission("Wren", waive=[name], note="A racer").sheet.violations[0].waived


def test_sleepers_are_counted_among_the_passengers(keelbook, book):
    book.new("Wren", template="merchant_trader")
    # The SRD's trader carries 16 passengers at double occupancy, and 20 in low berths.
    assert f"{16 + 20}, 20 of them in low berths" in keelbook("show Wren").stdout


def test_a_clash_names_the_entry_and_the_part_in_words(keelbook, book):
    book.acquire("Wren", template="merchant_trader", price="1M")
    book.damage("Wren", "low berth", date="200-1105")
    refusal = keelbook.refused("remove Wren low_berth=all --date 100-1105 --backdate")
    assert "(parts damaged, 200-1105) damages low berth" in refusal


def test_one_of_a_unit_is_singular(keelbook):
    keelbook("new Wren --system points scale=4")
    assert "1 day in the yard" in keelbook("commission Wren --days 1").stdout
    keelbook("rules adopt Wren --set retrofit.terms=graded")
    assert "It takes 1 point." in keelbook("retrofit Wren berths=+1").stdout


def test_a_price_among_other_figures_is_in_credits(keelbook):
    assert "Cr34,929,000" in keelbook("new Wren --template merchant_trader").stdout
    listed = keelbook("templates cepheus").stdout
    assert "Cr34,929,000" in listed
    assert "cargo_tons" not in listed
    keelbook("commission Wren")
    assert re.search(r"list price +Cr38,710,000", keelbook("solve Wren jump=2 --quote").stdout)


def test_the_books_rules_name_a_violation_in_words(keelbook):
    keelbook("new Wren --system points scale=4 heat_threshold=10")
    Path("ours.toml").write_text("caps.civilian.4.heat_threshold = 9", encoding="utf-8")
    shown = keelbook("rules use points ours.toml --all").stdout
    assert "tier cap: heat threshold" in shown
    assert not SNAKE.search(shown)


def test_an_empty_list_says_so(keelbook):
    keelbook("deposit Tern 5")
    assert keelbook("fleet").stdout == "No ships.\n"
    keelbook("new Wren --system points scale=4")
    assert keelbook("tag Wren").stdout == "No tags.\n"


def test_the_log_without_a_ship_says_what_it_leaves_out(keelbook):
    keelbook("new Wren --system points scale=4")
    assert "keelbook log SHIP" in keelbook("log").stdout
    assert keelbook.json("log") == []


def test_a_term_that_wraps_keeps_its_indent(keelbook, monkeypatch):
    keelbook("new Wren --template merchant_trader")
    monkeypatch.setenv("COLUMNS", "60")
    lines = keelbook("price Wren stateroom").stdout.splitlines()
    assert [line for line in lines if line.startswith("discount")] == []


def test_a_statement_names_each_entrys_owner_only_if_there_are_several(keelbook):
    def named():
        lines = keelbook("statement Wren --all").stdout.splitlines()
        return {line.strip() for line in lines if line.startswith(" ")} & {"Tern", "Auk"}

    keelbook("acquire Wren --template merchant_trader --price 1M --owner Tern")
    assert named() == set()
    keelbook("transfer Wren --to Auk --price 2M")
    assert named() == {"Tern", "Auk"}


def test_a_turrets_particle_beam_is_not_taken_for_the_bay(book):
    book.acquire("Lance", template="merchant_trader", price="20M", date="001-1105")
    book.retrofit("Lance", "turret=triple:particle_beam,particle_beam,particle_beam")
    book.damage("Lance", "particle_beam")
    # A beam is Cr4,000,000, and its repair a quarter of that.
    assert book.repair("Lance", "particle_beam").credits == 1_000_000
    book.destroy("Lance", "particle_beam")
    book.remove("Lance", "particle_beam")
    book.transfer("Lance", to="Auk", tier="civilian")
    assert book.trace("Lance", "particle_beam").steps[-1].what == "stripped"
    assert book.price_part("Lance", "particle_beam").charges[0].kind == "retrofit"


def test_a_destroyed_bay_is_repaired_by_name_beside_a_turrets_beam(book):
    book.acquire("Lance", template="merchant_trader", price="20M", date="001-1105")
    book.retrofit("Lance", "turret=single:particle_beam", "particle_beam")
    book.destroy("Lance", "particle_beam")
    assert [each.part for each in book.repair("Lance", "particle_beam").changes] == [
        "particle_beam"
    ]
