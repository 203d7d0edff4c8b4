import pytest
from playwright.sync_api import expect

from keelbook.domain.rules.registry import SYSTEM_NAMES
from keelbook.ledger import Book
from ships import KESTREL, POINT, SPEED_RETROFIT, kestrel, parts

NAME = '<script>alert(1)</script> "[red]" ../a'


def field(page, label):
    return page.get_by_label(label, exact=True)


def press(page, button):
    with page.expect_navigation():
        page.get_by_role("button", name=button, exact=True).click()


def press_at_the_top(page, name):
    with page.expect_navigation():
        page.locator(f"#{name} button").click()


def follow(page, link):
    page.get_by_role("link", name=link, exact=True).click()


@pytest.mark.parametrize("javascript", [True, False], ids=["live", "without JavaScript"])
def test_a_ships_whole_life(new_page, workbench, book, javascript):
    page = new_page(java_script_enabled=javascript)

    def previewed(selector, text):
        head = book.head()
        if not javascript:
            press(page, "Preview")
        expect(page.locator("#preview").locator(selector)).to_contain_text(text)
        assert book.head() == head

    page.goto(workbench)
    follow(page, "Lay down a ship")
    field(page, "Name").fill(NAME)
    field(page, "Scale").fill("4")
    press(page, "Lay down")
    expect(page.locator("h1")).to_have_text(NAME)

    field(page, "Builder").select_option("kharos")
    for group in ("Systems", "Physical space"):
        page.locator("#catalogue").get_by_role("heading", name=group, exact=True).click()
    field(page, "Cargo").fill("10")
    field(page, "Speed").fill("73")
    previewed(".findings", "over the Scale 4 budget")
    field(page, "Speed").fill("3")
    previewed("#price", f"Cr{KESTREL:,}")
    press(page, "Fit")
    follow(page, "Tonight")
    follow(page, "Commission")
    press(page, "Commission")
    follow(page, "Design")
    assert book.show(NAME).paid == KESTREL

    field(page, "Speed").fill("4")
    previewed("#quote", f"Cr{SPEED_RETROFIT:,}")
    press(page, "Retrofit")
    press_at_the_top(page, "undo")
    expect(field(page, "Speed")).to_have_value("3")
    press_at_the_top(page, "redo")
    expect(field(page, "Speed")).to_have_value("4")

    follow(page, "Plans")
    follow(page, "Start a what-if plan")
    field(page, "Name").fill("big/hold")
    press(page, "Start the plan")
    field(page, "Cargo").fill("12")
    press(page, "Fit")
    follow(page, "Plans")
    follow(page, "Compare with the real ship")
    expect(page.locator(".comparison")).to_contain_text(f"+Cr{2 * POINT:,}")
    page.go_back()
    page.locator("#next a").click()
    press(page, "Carry it out")
    paid = KESTREL + SPEED_RETROFIT + 2 * POINT * 5 // 2
    follow(page, "Papers")
    follow(page, "Dossier")
    expect(page.locator("#paid")).to_have_text(f"Cr{paid:,}")

    page.goto(workbench)
    follow(page, "Lay down a ship")
    field(page, "Name").fill("Picket")
    field(page, "Start from").select_option("shoiyan_picket")
    press(page, "Lay down")
    follow(page, "Papers")
    follow(page, "Sell or hand over")
    field(page, "New owner").fill("Tern Freight")
    field(page, "Their tier").select_option("civilian")
    previewed("#stripped", "rmour")
    page.get_by_role("button", name="Transfer").click()
    expect(page.locator(".listing")).to_contain_text("Stripped")


def test_a_stale_form_says_what_changed_and_can_then_be_sent(new_page, workbench, book):
    kestrel(book)
    page = new_page()
    page.goto(f"{workbench}design?ship=Kestrel")
    book.retrofit("Kestrel", "cargo=+2", note="From the terminal.")
    field(page, "Speed").fill("4")
    press(page, "Retrofit")
    expect(page.get_by_role("alert")).to_contain_text("From the terminal.")
    assert parts(book.show("Kestrel"))["speed"] == 3
    press(page, "Retrofit")
    assert {"speed": 4, "cargo": 12}.items() <= parts(book.show("Kestrel")).items()


def test_an_untouched_designer_orders_nothing_and_fits_a_phone(new_page, workbench, book):
    page = new_page(viewport={"width": 320, "height": 640})
    for system in SYSTEM_NAMES:
        dearest = max(Book.templates(system), key=lambda template: template.price)
        book.new(system, system=system, template=dearest.key)
        page.goto(f"{workbench}design?ship={system}")
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        press(page, "Fit")
        expect(page.get_by_role("alert")).to_contain_text("Nothing is altered")


def test_the_search_box_narrows_the_pickers(new_page, workbench, book):
    kestrel(book)
    page = new_page()
    page.goto(f"{workbench}design?ship=Kestrel")
    field(page, "Find a part").fill("heat_dis")
    expect(field(page, "Heat dissipation")).to_be_visible()
    expect(field(page, "Cargo")).to_be_hidden()
    for typed, label in (("armor", "Armour"), ("cargos", "Cargo"), ("speeds", "Speed")):
        field(page, "Find a part").fill(typed)
        expect(field(page, label)).to_be_visible()


def test_a_double_click_back_and_reload_book_one_payment(new_page, workbench, book):
    kestrel(book)
    page = new_page()
    page.goto(f"{workbench}income?ship=Kestrel")
    field(page, "Amount").first.fill("900")
    # The first click reaches the server, and the browser drops its answer for the second.
    page.evaluate(
        "async (form) => { const body = new FormData(form); body.set('intent', 'record');"
        " await fetch(form.action, { method: 'POST', body }); }",
        page.query_selector("form.bench"),
    )
    press(page, "Record")
    expect(page.get_by_role("status")).to_contain_text("Already recorded")
    page.reload()
    page.go_back()
    expect(field(page, "Amount").first).to_have_value("")
    assert book.statement("Kestrel").income == 900


def test_unsent_edits_survive_another_tab_an_undo_and_a_reload(new_page, workbench, book):
    kestrel(book)
    book.income("Kestrel", 5)
    page = new_page()
    page.goto(f"{workbench}design?ship=Kestrel")
    field(page, "Speed").fill("4")
    follow(page, "Money")
    follow(page, "Design")
    press_at_the_top(page, "undo")
    page.reload()
    expect(field(page, "Speed")).to_have_value("4")
    expect(page.locator("#quote")).to_have_text(f"Cr{SPEED_RETROFIT:,}")
    press(page, "Discard them")
    expect(field(page, "Speed")).to_have_value("3")


def test_a_phone_and_a_keyboard_reach_the_button_and_see_the_refusal(new_page, workbench, book):
    kestrel(book)
    page = new_page(viewport={"width": 390, "height": 700})
    page.goto(f"{workbench}design?ship=Kestrel")
    for key in ("Tab", "Tab", "Enter", "Tab", "Tab"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Retrofit")).to_be_focused()
    field(page, "Cargo").click()
    page.mouse.wheel(0, 120)
    expect(field(page, "Cargo")).to_have_value("10")
    field(page, "Cargo").fill("lots")
    press(page, "Retrofit")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(field(page, "Cargo")).to_be_focused()


def test_the_pickers_follow_the_hull_before_it_is_fitted(new_page, workbench, book):
    kestrel(book, commissioned=False)
    page = new_page()
    page.goto(f"{workbench}design?ship=Kestrel")
    drawn = page.locator("[id='row:speed'] .figures").inner_text()
    field(page, "Cargo").fill("11")
    field(page, "Tier").select_option("military")
    expect(page.locator("[id='row:speed'] .figures")).not_to_have_text(drawn)
    expect(field(page, "Cargo")).to_have_value("11")
    press(page, "Fit")
    assert {"tier": "military", "cargo": 11}.items() <= parts(book.show("Kestrel")).items()


def test_an_upload_is_previewed_before_it_is_imported(new_page, workbench, book):
    kestrel(book)
    design = {"name": "k.toml", "mimeType": "text/plain", "buffer": book.export("Kestrel").encode()}
    page = new_page()
    page.goto(f"{workbench}import_file")
    field(page, "File").set_input_files(design)
    expect(page.locator("[data-field=name] #fault")).to_contain_text("already has a ship")
    field(page, "Ship's name").fill("Copy")
    expect(page.locator("#price")).to_have_text(f"Cr{KESTREL:,}")
    press(page, "Import")
    assert book.ships() == ["Kestrel", "Copy"]
