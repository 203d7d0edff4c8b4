"""The book's rules for new ships."""

from pathlib import Path

import pytest

from ships import KESTREL, kestrel, refused

DEARER = 'pack.title = "Ours"\nscales.4.credits_per_point = 4_500'  # twice the built-in figure
SALT = Path(__file__).parents[2] / "examples" / "games" / "salt-road.toml"


def saved(text, name="ours.toml"):
    Path(name).write_text(text, encoding="utf-8")
    return name


def prices(book):
    return [(entry.price, entry.paid) for entry in book.fleet()]


def test_new_ships_take_the_rules_and_old_ones_keep_theirs(book):
    kestrel(book, "Old")
    assert "Old" in book.use_rules("points", saved(DEARER)).remarks[0]
    Path("ours.toml").unlink()
    kestrel(book, "New")
    assert prices(book) == [(KESTREL, KESTREL), (2 * KESTREL, 2 * KESTREL)]
    assert book.clone("Old", "Sister").price == KESTREL
    assert "Ours" in book.log()[-1].summary


def test_every_way_in_takes_them(book):
    book.use_rules("freeform", SALT)
    design = saved('name = "Filed"\nsystem = "freeform"\ndesign.hull = "cart"', "ship.toml")
    rows = saved(
        "date,ship,action,system,part\n001-1105,Listed,new,freeform,hull=cart\n", "log.csv"
    )
    book.new("Drawn", "hull=cart", system="freeform")
    book.acquire("Bought", "hull=cart", system="freeform", price=1)
    book.import_file(design)
    book.import_file(rows)
    book.solve("leagues=5", system="freeform", save="Solved")
    assert [price for price, _ in prices(book)] == [120] * 5
    assert book.offer("freeform").parts[0].options == ("cart", "great_wain")
    assert book.offer("freeform").templates == []


def test_a_roll_is_made_on_the_books_tables(book):
    rules = saved("\n".join(f'roll.size.{face} = "S2"' for face in range(1, 7)))
    book.use_rules("bands", rules)
    assert {book.roll(system="bands", seed=n).sheet.stats["size"] for n in range(4)} == {"S2"}


@pytest.mark.parametrize(("rules", "price"), [("", 2_250), ("scales.4.credits_per_point = 9", 9)])
def test_a_file_that_is_named_wins_even_if_it_changes_nothing(book, rules, price):
    book.use_rules("points", saved(DEARER))
    orders = ("scale=4", "builder=kharos", "cargo=1")
    assert book.new("Own", *orders, system="points", rules=saved(rules)).price == price


def test_all_is_one_command_and_one_undo(keelbook, book):
    kestrel(book, "One")
    kestrel(book, "Two")
    book.new("Other", template="ore_lighter")
    before, head = prices(book), book.head()
    assert "Cr72,000" in keelbook(f"rules use points {saved(DEARER)} --all --quote").stdout
    assert book.head() == head
    result = keelbook.json("rules use points ours.toml --all")
    assert len({entry["command"] for entry in result["events"]}) == 1
    assert prices(book) == [(2 * KESTREL, KESTREL)] * 2 + before[2:]
    assert not book.use_rules("points", "ours.toml", all=True).recorded
    keelbook("undo")
    assert (prices(book), book.figures("points").title != "Ours") == (before, True)
    keelbook("redo")
    assert (prices(book)[1][0], book.figures("points").title) == (2 * KESTREL, "Ours")
    keelbook("rules use points --built-in --all")
    assert prices(book) == before
    assert book.verify().ok


def test_one_ship_that_cannot_adopt_them_stops_all(book):
    kestrel(book, "One")
    book.new("Two", "scale=4", "kiln", system="points", rules=saved("parts.kiln = {size=0,cost=1}"))
    with refused(book, "Two has kiln=1"):
        book.use_rules("points", saved(DEARER), all=True)


def figure(book, key, **whose):
    return {each.key: each.value for each in book.figures(**whose).figures}[key]


def test_a_setting_opens_an_empty_book_and_binds_its_new_ships(keelbook, book):
    keelbook("rules use cepheus --set retrofit.credits=1.5 --quote")
    assert not book.exists()
    shown = keelbook("rules use cepheus --set retrofit.credits=1.5").stdout
    assert "retrofit credits set to 1.5" in shown
    book.acquire("B", template="merchant_trader", price=1)
    assert book.retrofit("B", "stateroom=+2").credits == 2 * 500_000 * 1.5


def test_settings_go_on_top_of_the_rules_in_use_unless_others_are_named(keelbook, book):
    book.use_rules("points", saved(DEARER))
    keelbook("rules use points --set retrofit.points=3 retrofit.terms=graded")
    keys = ("scales.4.credits_per_point", "retrofit.points", "retrofit.terms")
    assert [figure(book, key, system="points") for key in keys] == [4_500, 3, "graded"]
    assert not book.use_rules("points", settings="retrofit.points=3").recorded
    keelbook("rules use points --built-in --set retrofit.points=4")
    assert [figure(book, key, system="points") for key in keys] == [2_250, 4, "steep"]


def test_settings_reach_every_ship_in_one_act_and_each_keeps_its_own_rules(book):
    ships = ("Plain", "Dear")
    for ship in ships:
        kestrel(book, ship)
    book.adopt("Dear", saved(DEARER))
    book.use_rules("points", settings="retrofit.terms=graded", all=True)
    assert [figure(book, "retrofit.terms", ship=ship) for ship in ships] == ["graded"] * 2
    assert prices(book) == [(KESTREL, KESTREL), (2 * KESTREL, KESTREL)]
    assert not book.use_rules("points", settings="retrofit.terms=graded", all=True).recorded
    book.undo()
    assert [figure(book, "retrofit.terms", ship=ship) for ship in ships] == ["steep"] * 2
    assert figure(book, "retrofit.terms", system="points") == "steep"


def test_a_setting_that_does_not_fit_is_refused(book):
    book.new("Dray", "hull=cart", system="freeform", rules=SALT)
    with refused(book, "Did you mean terms"):
        book.use_rules("points", settings="retrofit.trems=graded")
    with refused(book, "Dray has rules of its own"):
        book.use_rules("freeform", settings="hulls.warden.class=3", all=True)


def test_templates_are_shown_at_the_books_prices(keelbook, book):
    book.use_rules("freeform", settings="parts.ore_bin.cost=10k")
    lighter = 400_000 + 3 * 10_000
    assert keelbook.json("templates freeform")[0]["price"] == lighter
    assert book.offered_templates("freeform")[0].price == lighter
    assert book.new("Mule", template="ore_lighter").price == lighter
    book.use_rules("freeform", SALT)
    assert "No template" in keelbook("templates freeform").stdout


def test_the_example_game_never_stands_in_for_a_referees_own(keelbook, book):
    new = "new Cart --system freeform"
    for text in ("", '[pack]\nsystem = "freeform"'):
        assert "rules use freeform" in " ".join(
            keelbook.refused(f"{new} --rules {saved(text)}").split()
        )
    book.new("First", "hull=cart", system="freeform", rules=SALT)
    assert "rules use freeform" in " ".join(keelbook.refused(new).split())
    book.use_rules("freeform", SALT)
    assert book.new("Cart", "hull=cart", system="freeform").price == 120
