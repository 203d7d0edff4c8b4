"""A game night: acts that end where they began, one Undo, and results in a player's words."""

import re
from html import unescape
from io import BytesIO
from zipfile import ZipFile

import pytest

from keelbook.domain import limits
from keelbook.ledger import Book
from ships import POINT, STATEROOM, beagle, kestrel, parts

TONIGHT = "/ship?ship=Beagle"


def words(page, start="<main", end="</main>"):
    """The text of a stretch of the page."""
    stretch = page[page.index(start) :].partition(end)[0]
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", stretch.partition(">")[2])).split())


def banner(page):
    return words(page, '<div class="written"', "</div>")


def button(page, name):
    return words(page, f'<form id="{name}"', "</form>")


def act(visitor, name, fields=None, status=303):
    """As Tonight's own links send it."""
    form = visitor.form("Beagle", fields)
    return visitor.post(f"/{name}", form, status, ship="Beagle", back=TONIGHT)


def test_a_ship_has_six_tabs_and_a_next_step(visitor, book):
    beagle(book, commissioned=False)
    page = visitor.get("/log", ship="Beagle")
    assert words(page, '<nav class="tabs"', "</nav>") == "Tonight Design Money Plans Log Papers"
    assert words(page, '<p id="next"', "</p>") == "Next Commission it"
    book.commission("Beagle", days=0)
    book.damage("Beagle", "jump_drive")
    assert "Repair" in words(visitor.get("/money", ship="Beagle"), '<p id="next"', "</p>")


def test_an_act_ends_on_the_page_that_offered_it_and_says_that_it_was_secret(visitor, player, book):
    beagle(book)
    page = act(visitor, "note", {"text": "A spy is aboard.", "secret": "yes"})
    assert "<title>Tonight" in page
    assert "It is secret" in banner(page)
    assert "It is secret" not in banner(act(visitor, "note", {"text": "All is well."}))
    known = player.get("/ship", ship="Beagle")
    assert "All is well." in known
    assert "spy" not in known


@pytest.mark.parametrize("back", ["//other.example/?", "http://other.example/ship?", "/dump?"])
def test_a_form_returns_only_to_one_of_our_pages(visitor, book, back):
    beagle(book)
    form = visitor.form("Beagle", {"text": "Late"})
    answer = visitor.client.post("/note", query_string={"ship": "Beagle", "back": back}, data=form)
    assert answer.location.startswith(TONIGHT)


def test_a_renamed_ship_is_followed(visitor, book):
    beagle(book)
    assert "<bdi>Hound</bdi></h1>" in act(visitor, "rename", {"name": "Hound"})


def test_moving_on_says_what_fell_due(visitor, book):
    beagle(book)
    book.acquire("Corsair", template="merchant_trader", price="9M", owner="Vargr")
    month = book.costs("Beagle").total
    told = banner(act(visitor, "today", {"date": "+2m"}))
    assert f"Cr{2 * month:,} falls due" in told
    assert book.today().date in told
    assert "Corsair" not in told
    assert "Corsair" in banner(visitor.send("/today", None, {"date": "+2m"}))


def test_several_sums_are_one_act_on_one_day_and_their_labels_complete_themselves(visitor, book):
    beagle(book)
    book.expense("Beagle", 1, "Fuel", category="Running")
    assert '<option value="Fuel">' in visitor.get("/income", ship="Beagle")
    before = book.tonight("Beagle").cash
    rows = {"label": "Freight", "amount": "9,000", "date": "+2"}
    rows |= {"label.3": "Fuel", "amount.3": "lots", "way.3": "expense"}
    page = act(visitor, "income", rows, 422)
    assert re.findall(r'data-field="([^"]+)"', page.partition('id="fault"')[0])[-1] == "amount.3"
    assert book.tonight("Beagle").cash == before
    assert re.search("Freight.*Fuel", banner(act(visitor, "income", rows | {"amount.3": "500"})))
    assert book.tonight("Beagle").cash == before + 9_000 - 500
    assert book.today().date == "012-1105"
    assert book.statement("Tern").entries[-1].category == "Running"
    act(visitor, "undo")
    assert book.tonight("Beagle").cash == before


def test_tonight_lists_the_creditors_and_the_hold_and_a_sale_gives_its_margin(visitor, book):
    beagle(book)
    book.hire("Beagle", "Mara", post="pilot", salary=7_000)
    book.load("Beagle", "Ore", 20, price=4_000)
    book.today("+1m")
    page = words(visitor.get("/ship", ship="Beagle"))
    assert re.search("Wages to Mara Cr7,000.*The hold.*Ore 20 t, cost Cr4,000", page)
    sold = act(visitor, "unload", {"name": "Ore", "tons": "5", "price": "1,500"})
    # A quarter of the lot cost Cr1,000.
    assert "margin of Cr500" in banner(sold)
    act(visitor, "pay", {"towards": "Mara"})
    assert "Mara" not in [each.name for each in book.show("Beagle").creditors]


def test_a_mortgaged_ship_is_offered_a_second_loan(visitor, book):
    beagle(book)
    book.finance("Beagle")
    assert '<option value="mortgage">' in visitor.get("/finance", ship="Beagle")
    quote = visitor.preview("/borrow", "Beagle", {"price": "120,000", "months": "12"})
    assert "A month, for 12 months Cr10,000" in words(quote)


def test_an_owner_has_a_cash_book_and_all_the_holders_take_one_form(visitor, book):
    book.deposit("Tern", 1_000, "Savings", date="001-1105")
    book.withdraw("Tern", 200, "Drinks", category="Shore leave", date="050-1105")
    holders = {"holder": "Ana", "shares": "3", "holder.2": "Ivo", "shares.2": "1"}
    visitor.send("/company_stake", None, holders | {"owner": "Tern"})
    page = visitor.get("/cash_book", owner="Tern")
    assert 'class="trace' in page
    assert re.search("Shore leave -Cr200.*Ana 3 Cr600 Ivo 1 Cr200.*Drinks", words(page))
    download = unescape(re.search(r'href="(/export[^"]*)"', page)[1])
    assert "Drinks,Shore leave" in visitor.client.get(download).text
    visitor.send("/company_payout", None, {"owner": "Tern", "amount": "400"})
    assert book.balance("Ana")[0].cash == 300


def test_undo_names_the_last_act_of_the_whole_book_on_every_page(visitor, book):
    beagle(book)
    kestrel(book)
    book.income("Kestrel", 900, "Mail", secret=True)
    for path in ("/", "/purse", "/stores", "/book", "/ship", "/design", "/log"):
        assert re.search("Cr900.*Mail.*secret", button(visitor.get(path, ship="Beagle"), "undo"))
    page = act(visitor, "undo")
    assert book.statement("Kestrel").income == 0
    assert "Mail" in button(page, "redo")
    assert "Mail" not in button(page, "undo")


def test_undo_from_a_stale_tab_is_refused_whichever_ship_changed(visitor, book):
    beagle(book)
    seen = visitor.seen("Beagle")
    book.deposit("Ana", 5, "A wager")
    head = book.head()
    page = visitor.send("/undo", "Beagle", seen=seen, status=409)
    assert "A wager" in words(page, '<div id="preview"', "</aside>")
    assert book.head() == head


def test_a_laying_down_that_was_undone_can_be_redone_from_the_fleet(visitor, book):
    beagle(book, commissioned=False)
    while book.ships():
        page = act(visitor, "undo")
    assert "<h1>Fleet</h1>" in page
    assert "Beagle laid down" in button(page, "redo")
    visitor.send("/redo", None)
    assert book.ships() == ["Beagle"]


def test_a_form_that_was_undone_says_so_and_can_be_recorded_anew(visitor, book):
    beagle(book)
    form = visitor.form("Beagle", {"amount": "900"})
    visitor.post("/income", form, ship="Beagle")
    book.undo()
    page = visitor.post("/income", form, 409, ship="Beagle")
    assert "and then undone" in page
    assert book.statement("Beagle").income == 0
    again = {
        name: re.findall(f'name="{name}" value="(\\w+)"', page)[-1] for name in ("key", "seen")
    }
    visitor.post("/income", form | again, ship="Beagle")
    assert book.statement("Beagle").income == 900


def test_damage_shows_no_price_and_ignores_a_number_beside_an_unticked_box(visitor, book):
    beagle(book)
    fields = {"parts": "jump_drive", "parts:stateroom": "2"}
    assert "Price new" not in visitor.preview("/damage", "Beagle", fields)
    act(visitor, "damage", fields)
    assert book.show("Beagle").damaged == ("jump_drive",)


def test_a_part_shows_its_price_and_life_and_what_can_be_done_to_it(visitor, book):
    beagle(book)
    book.damage("Beagle", "stateroom=1")
    assert 'href="/part?ship=Beagle' in visitor.get("/ship", ship="Beagle")
    told = words(visitor.get("/part", ship="Beagle", part="stateroom"), "<div data-panel")
    assert f"Price new Cr{parts(book.show('Beagle'))['stateroom'] * STATEROOM:,}" in told
    assert re.search("Its life .*Damaged.* Damage Repair Take it out", told)


def test_a_refit_that_only_removes_shows_its_own_cost_and_where_the_parts_go(visitor, book):
    beagle(book)
    page = visitor.preview(
        "/design", "Beagle", {"keys:turret#1": "turret#1", "times:turret#1": "0"}
    )
    assert 'id="bill"' not in page
    assert 'id="quote"' in page
    assert re.search("Into .* store: Single turret", words(page))
    assert "taken out" in words(page, '<figure class="cutaway"', "</figure>")


def test_a_gift_has_its_own_form_and_like_items_name_their_keepers(visitor, book):
    beagle(book)
    [item] = book.remove("Beagle", "turret#1").stored
    assert f"kept by {item.keeper}" in visitor.get("/give")
    visitor.send("/give", None, {"item": item.item, "to": "Ana"})
    assert [each.keeper for each in book.store()] == ["Ana"]


def test_the_money_page_is_all_of_one_date(visitor, book):
    beagle(book)
    book.finance("Beagle")
    page = visitor.get("/money", ship="Beagle", until="001-1110")
    assert f"Debt -Cr{book.value('Beagle', at='001-1110').debt:,}" in words(page)


def test_a_plan_is_compared_by_what_it_costs_to_carry_out(visitor, book):
    kestrel(book)
    book.branch("Kestrel", "hold")
    book.fit("Kestrel@hold", "speed=5")
    book.fit("Kestrel@hold", "speed=3", "cargo=+2")
    page = words(visitor.get("/compare", ship="Kestrel", other="Kestrel@hold"))
    # Two points of cargo, at two and a half times the yard's price.
    assert f"To carry out Cr{2 * POINT * 5 // 2:,}" in page
    assert "Paid in all" not in page


def test_a_conflict_is_announced_and_settled_part_by_part(visitor, book):
    kestrel(book)
    book.branch("Kestrel", "fast")
    book.fit("Kestrel@fast", "speed=5", "cargo=12")
    book.retrofit("Kestrel", "speed=4", "cargo=11")
    assert "A conflict" in visitor.get("/branches", ship="Kestrel")
    page = visitor.send("/merge", "Kestrel@fast", {"prefer:speed": "theirs"}, status=422)
    assert words(page).count("Choose “Cargo") == 1
    visitor.send("/merge", "Kestrel@fast", {"prefer:speed": "theirs", "prefer:cargo": "ours"})
    assert {"speed": 5, "cargo": 11}.items() <= parts(book.show("Kestrel")).items()
    for ship in ("Kestrel", "Kestrel@fast"):
        assert "/merge?" not in visitor.get("/branches", ship=ship)


def test_a_plan_or_bookmark_may_start_at_a_secret_entry(visitor, book):
    kestrel(book)
    secret = book.note("Kestrel", "A spy.", secret=True).events[-1].number
    visitor.send("/tag", "Kestrel", {"name": "then", "at": str(secret)})
    book.retrofit("Kestrel", "speed=4")
    visitor.send("/branch", "Kestrel", {"name": "before", "at": str(secret)})
    assert parts(book.show("Kestrel@before"))["speed"] == 3
    assert parts(book.show("Kestrel", at="then"))["speed"] == 3


def test_a_fault_of_our_own_gets_our_own_page(visitor, book, monkeypatch):
    beagle(book)
    visitor.client.application.testing = False
    monkeypatch.setattr(Book, "tonight", lambda book, ship: 1 // 0)
    assert "a fault of its own: ZeroDivisionError" in visitor.get("/ship", 500, ship="Beagle")


def test_an_address_that_lacks_its_subject_or_has_a_spare_one_gets_an_answer(visitor, book):
    beagle(book)
    assert "Fill in" in visitor.get("/trace", 422)
    for name in ("roll", "use_rules"):
        visitor.preview(f"/{name}", "Beagle")


def test_an_upload_past_the_limit_gets_our_own_page(visitor, book):
    large = {"file": (BytesIO(b" " * limits.FILE_BYTES), "ships.csv")}
    assert "over 10 MB" in visitor.send("/import_file", None, large, status=413)


def test_a_large_backup_is_restored_and_the_replaced_book_is_offered(visitor, book, tmp_path):
    kestrel(book)
    head, backup = book.head(), visitor.client.get("/dump").data
    book.note("Kestrel", "Afterwards.")
    later = book.head()
    book.close()
    visitor.client.application.config["MAX_CONTENT_LENGTH"] = len(backup) // 2
    broken = {"file": (BytesIO(b"?"), "b.jsonl"), "replace": "yes"}
    assert "upload-" not in visitor.send("/restore", None, broken, status=422)
    page = visitor.send("/restore", None, {"file": (BytesIO(backup), "b.jsonl"), "replace": "yes"})
    assert book.head() == head
    assert "replaced-1" in banner(page)
    address = unescape(re.search(r'href="(/replaced[^"]*)"', page)[1])
    (saved := tmp_path / "saved.keelbook").write_bytes(visitor.client.get(address).data)
    with Book(saved) as replaced:
        assert replaced.head() == later


def test_the_site_can_be_kept_to_chosen_owners(visitor, book):
    beagle(book)
    book.acquire("Corsair", template="merchant_trader", price="9M", owner="Vargr")
    assert 'name="owner" value="Vargr"' in visitor.get("/book")
    site = ZipFile(BytesIO(visitor.client.get("/publish?owner=Tern").data))
    text = "".join(site.read(name).decode() for name in site.namelist())
    assert "Beagle" in text
    assert "Corsair" not in text


def test_onlookers_are_offered_nothing_that_they_cannot_do(player, onlooker, book):
    beagle(book)
    assert "Keep it from the players" not in player.get("/design", ship="Beagle")
    assert not re.search("/(restore|pull|rebuild|undo)", onlooker.get("/book"))
