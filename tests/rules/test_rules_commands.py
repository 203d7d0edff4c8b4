"""`rules show`, `rules export` and `rules adopt`."""

import tomllib
from decimal import Decimal
from pathlib import Path

import pytest

from keelbook.domain.packs.table import leaves
from keelbook.domain.rules.house_rules import house_pack
from keelbook.domain.rules.registry import SYSTEM_NAMES, get_system
from keelbook.ledger import BadPack
from ships import KESTREL, kestrel, refused

DEARER = "scales.4.credits_per_point = 3_000"
OURS = r"""
pack = { title = "Ours: \"second\" printing", stated = ["retrofit.labour", "yard"] }
retrofit = { credits = 3, labour = 1.25 }
yard.build_days = 10
funding.mortgage.about = "The bank's\nown terms # as told"
parts.smelter = { about = "[red]Hot[/red]", size = 0.5, cost = "90k" }
parts."crème" = { cost = 1, size = 0 }
restricted.smelter = "military"
"""


def saved(text, name="ours.toml"):
    Path(name).write_text(text, encoding="utf-8")
    return name


@pytest.mark.file_book
def test_show_gives_each_figure_its_origin(keelbook, location):
    shown = keelbook.json("rules show points caps civilian.4 Armor")["figures"]
    assert shown == [
        {
            "key": "caps.civilian.4.armour",
            "value": 2,
            "origin": "stated",
            "changed": False,
            "said": "Caps \u203a Civilian \u203a 4 \u203a Armour",
            "options": [],
        }
    ]
    gaps = keelbook.json("rules show points scales.4 --house-only")["figures"]
    assert {figure["key"].rpartition(".")[2] for figure in gaps} == {
        "structure_block", "cargo_block", "fewest_slots", "most_slots",
    }  # fmt: skip
    assert "0.5625" in keelbook("rules show bands armour minimal").stdout
    assert not location.exists()


def test_show_reads_a_ships_pack_from_the_book_and_not_the_file(book, keelbook):
    kestrel(book)
    before = book.head()[0]
    book.adopt("Kestrel", saved(DEARER))
    Path("ours.toml").unlink()
    for at, expected in (
        ("", (3_000, "house", True)),
        (f"--at {before}", (2_250, "stated", False)),
    ):
        (figure,) = keelbook.json(f"rules show 4.credits --ship Kestrel {at}")["figures"]
        assert (figure["value"], figure["origin"], figure["changed"]) == expected
    assert "is a points ship" in keelbook.refused("rules show bands --ship Kestrel")
    assert "Give one" in keelbook.refused("rules show --ship Kestrel --rules ours.toml")
    keelbook("rules show", status=2)


@pytest.mark.parametrize("house_only", [False, True])
@pytest.mark.parametrize("system", SYSTEM_NAMES)
def test_an_export_loads_back_to_the_very_same_pack(book, system, house_only):
    rules = get_system(system)
    built_in = book.export_rules(system, house_only=house_only)
    assert house_pack(rules, built_in.text) is rules.pack
    text = OURS + "hulls.raft = { cost = 1, limits.mass = 1 }" * bool(rules.pack.example)
    ours = book.export_rules(system, rules=saved(text), house_only=house_only)
    assert house_pack(rules, ours.text).hash == house_pack(rules, text).hash == ours.pack


@pytest.mark.parametrize("system", SYSTEM_NAMES)
def test_an_export_holds_just_the_figures_that_show_lists(book, system):
    for house_only in (False, True):
        text = book.export_rules(system, house_only=house_only).text
        document = tomllib.loads(text, parse_float=Decimal)
        del document["pack"]
        exported = {key: tuple(v) if isinstance(v, list) else v for key, v in leaves(document)}
        listed = book.figures(system, house_only=house_only).figures
        assert exported == {figure.key: figure.value for figure in listed}


def test_an_owner_of_the_book_fills_in_an_export(keelbook):
    keelbook("rules export bands --house-only --output ours.toml")
    text = Path("ours.toml").read_text(encoding="utf-8")
    assert "To mark one copied from a rule text as stated" in text
    saved(text := text.replace("cost = 100_000", 'cost = "Cr120,000"'))
    shown = keelbook.json("rules show bands --rules ours.toml")["figures"]
    assert [figure["key"] for figure in shown if figure["changed"]] == ["sizes.S1.cost"]
    keelbook("new Cart --system bands size=S1 --rules ours.toml")
    assert "sizes.S1.cost" in keelbook.json("show Cart")["house_figures"]
    saved(text.replace("\nstated = []", '\nstated = ["sizes.S1"]'))
    keelbook("rules adopt Cart ours.toml")
    sheet = keelbook.json("show Cart")
    assert (sheet["price"], sheet["house_figures"]) == (120_000, [])


def test_the_commented_part_in_an_export_works(book):
    text = book.export_rules("cepheus", house_only=True).text
    start = text.index("# [parts.smelter]")
    saved(text[:start] + text[start:].replace("# ", ""))
    assert "smelter" in [entry.name for entry in book.parts("cepheus", "ours.toml")]
    assert "Open Game License" in text


def test_an_export_replaces_a_file_only_when_forced_and_never_a_book(book, keelbook, location):
    saved(DEARER)
    assert "add --force" in keelbook.refused("rules export points --output ours.toml")
    assert Path("ours.toml").read_text(encoding="utf-8") == DEARER
    keelbook("rules export points --output ours.toml --force")
    assert Path("ours.toml").read_text(encoding="utf-8") == keelbook("rules export points").stdout
    assert "Cannot write" in keelbook.refused("rules export points --output no/such.toml")
    kestrel(book)
    if isinstance(location, Path):
        onto_the_book = ["rules", "export", "points", "--force", "--output", str(location)]
        assert "is a book" in keelbook.refused(onto_the_book)


def test_adopting_reprices_the_ship_and_later_work_but_not_what_was_paid(book):
    kestrel(book)
    adoption = book.adopt("Kestrel", saved(DEARER))
    assert (adoption.price_before, adoption.price, adoption.paid) == (KESTREL, 16 * 3_000, KESTREL)
    assert [(f.key, f.before, f.after, f.origin_after) for f in adoption.figures] == [
        ("scales.4.credits_per_point", 2_250, 3_000, "house")
    ]
    assert book.retrofit("Kestrel", "speed=+1").credits == 22_500  # 3 points x 3,000 x 2.5
    assert book.log("Kestrel", types="PackAdopted")


def test_adopting_shows_the_change_in_stats_and_legality(book, keelbook):
    kestrel(book)
    saved("caps.civilian.4.speed = 2\nscales.4.cargo_block = 30")
    rows = [line.split() for line in keelbook("rules adopt Kestrel ours.toml").stdout.splitlines()]
    assert ["Cargo", "tons", "200", "300"] in rows
    assert ["Legal", "yes", "no"] in rows
    assert ["Violation", "tier", "cap:"] in [row[:3] for row in rows]
    assert "Mended  tier cap" in keelbook("rules adopt Kestrel --built-in").stdout


def test_a_quote_and_an_adoption_that_changes_nothing_write_nothing(book, keelbook):
    kestrel(book)
    head = book.head()
    quote = keelbook.json(f"rules adopt Kestrel {saved(DEARER)} --quote")
    assert (quote["recorded"], quote["price"]) == (False, 16 * 3_000)
    assert "Nothing was written" in keelbook("rules adopt Kestrel --built-in").stdout
    assert book.head() == head


def test_adopt_takes_a_file_or_built_in_but_not_both(keelbook):
    keelbook("rules adopt Kestrel", status=2)
    keelbook("rules adopt Kestrel ours.toml --built-in", status=2)


def test_a_branch_adopts_alone_and_a_merge_leaves_its_pack_behind(book):
    kestrel(book)
    book.branch("Kestrel", "dear")
    book.adopt("Kestrel@dear", saved(DEARER))
    book.fit("Kestrel@dear", "speed=+1")
    assert book.merge("Kestrel@dear").price == (16 + 3) * 2_250


@pytest.mark.parametrize(
    ("system", "hull", "rules", "order"),
    [
        ("points", "scale=4", "builders.tessaract.market = 2", "builder=tessaract"),
        ("bands", "size=S3", "parts.mill = { size = 0, cost = 1 }", "mill=1"),
        (
            "cepheus",
            "hull_tons=100",
            "armour.types.foam = { tl = 5, points = 1, base_hull_percent = 1 }",
            "armour_type=foam",
        ),
    ],
)
def test_a_pack_that_lacks_something_aboard_is_refused(book, system, hull, rules, order):
    book.new("Odd", hull, order, system=system, rules=saved(rules))
    with refused(book, f"Odd has {order}, which those rules lack", BadPack):
        book.adopt("Odd", None)


def test_a_bad_or_missing_file_writes_nothing(book):
    kestrel(book)
    with refused(book, r"ours.toml: costs.armuor: no such key. Did you mean armour\?", BadPack):
        book.adopt("Kestrel", saved("costs.armuor = 5"))
    with refused(book, "Cannot read theirs.toml"):
        book.adopt("Kestrel", "theirs.toml")
