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
