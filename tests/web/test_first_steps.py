"""An empty book, a new campaign, a roll, an import's columns, and one figure of the rules."""

import re
from io import BytesIO

import pytest

from ships import KESTREL, beagle, kestrel, parts


def test_an_empty_book_offers_the_example_once(visitor, onlooker, book):
    assert "Open the example campaign" in visitor.get("/")
    onlooker.post("/example", {"token": onlooker.token}, 403)
    visitor.post("/example", {"token": "wrong"}, 403)
    assert not book.exists()
    visitor.post("/example", {"token": visitor.token})
    head = book.head()
    assert "Kestrel" in visitor.post("/example", {"token": visitor.token})
    assert book.head() == head


def test_a_new_campaign_is_asked_for_its_date_and_terms_once(visitor, book):
    assert "What a refit costs" in visitor.get("/new")
    first = {"name": "Tern", "template": "courier", "date": "2300-01-31", "terms": "graded"}
    visitor.lay_down("cepheus", first)
    assert book.today().date == "2300-01-31"
    for asked in ({"system": "cepheus"}, {"ship": "Tern"}):
        assert book.figures(**asked, matching="retrofit.terms").figures[0].value == "graded"
    page = visitor.get("/new")
    assert "What a refit costs" not in page
    assert 'name="game" value="cepheus"' in page


def test_a_campaign_that_starts_by_import_is_asked_for_its_terms(visitor, book):
    assert "What a refit costs" in visitor.get("/import_file")
    rows = """date,ship,action,part,value
2300-01-31,Auk,new,system,cepheus
2300-01-31,Auk,fit,template,merchant_trader
2300-01-31,Auk,commission,,
2300-03-01,Auk,retrofit,stateroom,+1
"""
    sent = {"text": rows, "terms": "trade_in"}
    visitor.preview("/import_text", None, sent)
    assert not book.exists()
    visitor.send("/import_text", None, sent)
    # A stateroom is Cr500,000, and trade-in terms charge 1.1 times a new part's price.
    assert book.log("Auk")[-1].credits == 550_000
    assert book.today().date == "2300-03-01"
    assert "What a refit costs" not in visitor.get("/import_text")


def test_a_game_of_ones_own_is_offered_for_the_first_ship(visitor, book):
    assert "Send the rules file of your own game" in visitor.get("/new", system="freeform")
    book.use_rules("freeform", settings="retrofit.terms=graded")
    page = visitor.get("/new")
    assert 'name="game" value="freeform"' in page
    assert re.search(r'name="terms">\s*<option value="graded"', page)


def test_a_change_of_game_keeps_the_name_and_drops_the_template(visitor):
    typed = {"name": "Tern", "owner": "Mara", "game": "points", "template": "model_20"}
    page = visitor.post("/new", visitor.form(None, typed, "preview"), 200, system="cepheus")
    assert 'value="Tern"' in page
    assert 'value="Mara"' in page
    assert "model_20" not in page


def test_only_games_with_tables_are_rolled_and_the_last_roll_is_kept(visitor, book):
    def seed(page):
        return re.search(r"name=\"throws\" value=\"(\d+)\"", page)[1], re.search(
            r'id="price">([^<]+)', page
        )[1]

    assert re.findall(r'formaction="/roll\?system=(\w+)', visitor.get("/roll")) == [
        "modular",
        "bands",
    ]
    form = visitor.form(None, {"name": "Die", "key": "0" * 16}, "preview")
    first = seed(visitor.post("/roll", form, 200))
    throws, price = seed(visitor.post("/roll", form | {"again": "yes"}, 200))
    assert price != first[1]
    visitor.post("/roll", form | {"throws": throws, "intent": "record"})
    assert f"Cr{book.show('Die').price:,}" == price


def test_a_file_that_was_previewed_is_imported_without_choosing_it_again(visitor, book):
    kestrel(book)
    file = (BytesIO(book.export("Kestrel").encode()), "k.toml")
    page = visitor.preview("/import_file", None, {"file": file, "name": "Copy"})
    kept = re.search(r'name="kept:file" value="(\w+)" checked', page)[1]
    visitor.send("/import_file", None, {"kept:file": "0" * 64, "name": "Copy"}, status=422)
    visitor.send("/import_file", None, {"kept:file": kept, "name": "Copy"})
    assert book.show("Copy").price == KESTREL


def test_columns_are_matched_from_lists_beside_their_first_rows(visitor, book):
    beagle(book)
    text = "Stardate,Boat,Deed,Thing\n100-1106,Beagle,retrofit,low_berth=+2\n"
    page = visitor.preview("/import_text", None, {"text": text})
    assert re.search(r">Boat</label>\s*<small>Beagle</small>", page)
    assert "=date" not in page
    roles = {"Stardate": "date", "Boat": "ship", "Deed": "action", "Thing": "part", "Old": "note"}
    visitor.send(
        "/import_text", None, {"text": text} | {f"column:{k}": v for k, v in roles.items()}
    )
    assert parts(book.show("Beagle"))["low_berth"] == 2


@pytest.mark.parametrize(
    ("words", "key"),
    [
        ("stateroom cost", "accommodations.stateroom.cost"),
        ("price of a cabin", "accommodations.stateroom.cost"),
        ("maneuver drive", "drives.A.manoeuvre_tons"),
        ("jump drive B cost", "drives.B.jump_cost"),
        ("refit terms", "retrofit.terms"),
    ],
)
def test_a_figure_is_found_by_everyday_words(book, words, key):
    assert book.figures("cepheus", matching=words).figures[0].key == key


def test_one_figure_is_set_for_the_whole_campaign_and_the_built_in_rules_come_back(visitor, book):
    def cost(**asked):
        return book.figures(**asked, matching="accommodations.stateroom.cost").figures[0].value

    beagle(book)
    figure = {"figure": "accommodations.stateroom.cost"}
    assert "Stateroom \u203a Cost</b> is now 500,000" in visitor.get(
        "/use_rules", system="cepheus", **figure
    )
    visitor.post("/use_rules", visitor.form(None, figure), 422, system="cepheus")
    visitor.post(
        "/use_rules",
        visitor.form(None, figure | {"value": "400,000", "all": "yes"}),
        system="cepheus",
    )
    assert cost(system="cepheus") == cost(ship="Beagle") == 400_000
    visitor.post("/use_rules", visitor.form(None), system="cepheus")
    assert cost(system="cepheus") == 500_000


def test_a_list_of_figures_is_typed_with_commas(visitor, book):
    kestrel(book)
    visitor.send("/adopt", "Kestrel", {"figure": "classes.major", "value": "speed, armour"})
    assert book.figures(ship="Kestrel", matching="classes.major").figures[0].value == (
        "speed",
        "armour",
    )
