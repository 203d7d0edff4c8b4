"""The log's page, and the search of the whole book."""


def test_the_log_is_searched_and_in_date_order(book, visitor, player):
    book.acquire("Beagle", template="merchant_trader", price="20M", owner="Tern", date="001-1105")
    book.income("Beagle", 700, "Opals <b>", date="020-1105")
    book.expense("Beagle", 30, "Berthing", date="010-1105", backdate=True)
    book.note("Beagle", "The opals are fakes", secret=True)
    page = visitor.get("/log", ship="Beagle").partition("<tbody>")[2]
    assert page.index("Opals") < page.index("Berthing") < page.index("laid down")
    assert "+Cr700" in page and "low berth" not in page
    assert "20 low berths" in visitor.get("/log", ship="Beagle", detail="yes")
    for path in ("/log", "/search"):
        page = visitor.get(path, ship="Beagle", search="opal").partition("<tbody>")[2]
        assert "Opals &lt;b&gt;" in page and "fakes" in page and "Berthing" not in page
        page = player.get(path, ship="Beagle", search="opal")
        assert "Opals" in page and "fakes" not in page
