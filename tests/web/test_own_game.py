"""The workbench on a referee's own game."""

from pathlib import Path

SALT = Path(__file__).parents[2] / "examples" / "games" / "salt-road.toml"


def test_a_wagon_is_laid_down_fitted_and_printed_under_the_books_rules(visitor, book):
    book.use_rules("freeform", SALT)
    page = visitor.get("/new", system="freeform")
    assert "great_wain" in page
    assert "lighter" not in page
    page = visitor.lay_down("freeform", {"name": "Dray", "was:hull": "", "part:hull": "cart"})
    assert 'id="part:ox_team"' in page
    visitor.send("/design", "Dray", {"was:salt_bin": "0", "part:salt_bin": "2"})
    assert book.show("Dray").price == 120 + 2 * 10
    assert "bushels" in visitor.get("/dossier", ship="Dray").lower()
