"""The workbench on a referee's own game."""

from pathlib import Path

SALT = Path(__file__).parents[2] / "examples" / "games" / "salt-road.toml"
LANES = SALT.with_name("deep-lanes.toml")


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


def test_a_cruiser_shows_its_text_and_is_hit_mended_and_overhauled(visitor, book):
    book.use_rules("freeform", LANES, settings="hulls.cruiser.stats.landing=<b>never</b>")
    book.acquire("Law", "hull=cruiser", "lance", system="freeform", price=1, date="001-1105")
    for path in ("/ship", "/design", "/dossier"):
        page = visitor.get(path, ship="Law")
        assert "3d8+2" in page
        assert "<b>never" not in page
    assert 'value="hull_points"' in visitor.get("/damage", ship="Law")
    book.damage("Law", "hull_points=14")
    visitor.send("/repair", "Law", {"parts": "hull_points", "hits": "10", "days": "0"})
    visitor.send("/overhaul", "Law", {"days": "9"})
    sheet = book.show("Law")
    assert (sheet.stats["hull_points"], sheet.ready) == (55 - 14 + 10, "010-1105")
