"""Descriptions and drafts on their way into a book."""

from dataclasses import replace

import pytest

from keelbook.domain.rules.registry import get_system
from keelbook.ledger import BookOutcome, Outcome, Refusal
from ships import parts, refused


@pytest.fixture
def described(other):
    """Keelbook's own paragraph for a template, under a name."""

    def describe(name, template="merchant_trader"):
        other.new(name, system="cepheus", template=template)
        return other.export(name, "usd")

    return describe


@pytest.mark.parametrize("file", ["ship.txt", "ship.md", "ship.usd"])
def test_one_ship_is_an_outcome_with_its_printed_price_and_cargo(
    book, other, saved, described, file
):
    result = book.import_file(saved(described("Tern"), file))
    assert isinstance(result, Outcome)
    assert (result.ship, result.price, result.unread) == ("Tern", other.show("Tern").price, ())
    assert {each.name.partition("_")[0] for each in result.printed} == {"price", "cargo"}


def test_the_screen_lists_what_was_not_understood_and_both_figures(keelbook, saved, described):
    text = described("Tern").replace("Cargo capacity", "A ghost haunts it. Cargo capacity")
    shown = keelbook(f"import {saved(text, 'ship.txt')}").stdout
    assert all(words in shown for words in ("Printed", "Computed", "cargo", "A ghost haunts it"))


def test_several_ships_are_entered_together_or_not_at_all(book, described):
    text = "\n\n".join([described("Tern"), described("Skua", "yacht")])
    with pytest.raises(Refusal, match="2 ships, which cannot share a name"):
        book.import_text(text, name="Both")
    assert (book.import_text(text, dry_run=True).recorded, book.exists()) == (False, False)
    book.new("Skua", "scale=4", system="points")
    with refused(book, "ship 2: the book already has a ship called Skua"):
        book.import_text(text)
    book.rename("Skua", "Petrel")
    result = book.import_text(text, owner="Ana")
    assert isinstance(result, BookOutcome)
    assert [(each.ship, each.sheet.owner) for each in result.ships] == [
        ("Tern", "Ana"),
        ("Skua", "Ana"),
    ]


def test_a_text_that_is_nothing_known_says_so(book):
    with pytest.raises(Refusal, match="describes no ship, and holds no table"):
        book.import_text("Dear all, as agreed, the game is on Friday.")


def test_a_draft_with_damage_enters_service_and_keeps_it(book, described, monkeypatch):
    cepheus = get_system("cepheus")
    (draft,) = cepheus.read_descriptions(cepheus.pack, described("Tern"))
    draft = replace(draft, damaged=("jump_drive",), destroyed=("stateroom=2",))
    monkeypatch.setattr(type(cepheus), "read_foreign", lambda *_: draft)
    result = book.import_text('{"type": "ship"}')
    sheet = book.show("Tern")
    assert (sheet.status, sheet.paid, parts(sheet)["stateroom"]) == ("in service", 0, 10 - 2)
    assert "jump_drive" in [each.part for each in sheet.damage]
    assert result.sheet == sheet
    assert "has entered service" in result.remarks[-1]
