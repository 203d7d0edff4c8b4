import pytest
from playwright.sync_api import expect

from keelbook.domain.registry import SYSTEM_NAMES
from keelbook.ledger import Book
from ships import KESTREL, POINT, SPEED_RETROFIT, kestrel, parts

NAME = '<script>alert(1)</script> "[red]" ../a'


def field(page, label):
    return page.get_by_label(label, exact=True)


def press(page, button):
    with page.expect_navigation():
        page.get_by_role("button", name=button, exact=True).click()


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
    field(page, "Name").fill(NAME)
    field(page, "Scale").fill("4")
    press(page, "Lay down")
    expect(page.locator("h1")).to_have_text(NAME)

    field(page, "Builder").select_option("kharos")
    field(page, "Cargo").fill("10")
    field(page, "Speed").fill("73")
    previewed(".findings", "points_budget")
    field(page, "Speed").fill("3")
    previewed("#price", f"Cr{KESTREL:,}")
    press(page, "Fit")
    follow(page, "Commission")
    press(page, "Commission")
    assert book.show(NAME).paid == KESTREL

    field(page, "Speed").fill("4")
    previewed("#quote", f"Cr{SPEED_RETROFIT:,}")
    press(page, "Retrofit")
    press(page, "Undo")
    expect(field(page, "Speed")).to_have_value("3")
    press(page, "Redo")
    expect(field(page, "Speed")).to_have_value("4")

    follow(page, "Branches")
    field(page, "Name").fill("big/hold")
    press(page, "Branch")
    field(page, "Cargo").fill("12")
    press(page, "Fit")
    follow(page, "Branches")
    follow(page, "Compare with main")
    expect(page.locator(".comparison")).to_contain_text(f"+Cr{2 * POINT:,}")
    page.go_back()
    follow(page, "Merge")
    press(page, "Merge into main")
    paid = KESTREL + SPEED_RETROFIT + 2 * POINT * 5 // 2
    follow(page, "Dossier")
    expect(page.locator("#paid")).to_have_text(f"Cr{paid:,}")

    page.goto(workbench)
    field(page, "Name").fill("Picket")
    field(page, "Start from").select_option("shoiyan_picket")
    press(page, "Lay down")
    follow(page, "Transfer")
    field(page, "New owner").fill("Tern Freight")
    field(page, "Their tier").select_option("civilian")
    previewed("#stripped", "Armour")
    press(page, "Transfer")
    follow(page, "Dossier")
    expect(page.locator("#title")).to_contain_text("Stripping record")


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
