"""The designer and the first five minutes, in Chromium."""

from playwright.sync_api import expect

from ships import beagle, kestrel, parts

PHONE = {"width": 390, "height": 700}


def field(page, label):
    return page.get_by_label(label, exact=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, name):
    with page.expect_navigation():
        button(page, name).click()


def settle(page):
    expect(page.locator("[aria-busy]")).to_have_count(0, timeout=20_000)


def test_from_an_empty_book_to_a_ship_in_service_with_no_syntax(new_page, workbench, book):
    page = new_page(viewport=PHONE)
    page.goto(workbench)
    page.get_by_role("link", name="Lay down a ship").click()
    field(page, "Name").fill("Tern")
    with page.expect_navigation():
        page.get_by_role("button", name="Cepheus").click()
    field(page, "The campaign starts on").fill("120-1105")
    field(page, "Hull tons").select_option("200")
    press(page, "Lay down")

    field(page, "Find a part").fill("beam lasers")
    field(page, "Mount, turret").select_option("double")
    field(page, "Weapon 2, turret").select_option("beam_laser")
    # The list for a second weapon is not on a fresh page, and its choice is still kept.
    page.reload()
    expect(field(page, "Weapon 2, turret")).to_have_value("beam_laser", timeout=20_000)
    for mend in ("Manoeuvre drive: A", "Power plant: A", "Fuel tons: 2"):
        settle(page)
        button(page, mend).click()
    press(page, "Commission…")
    expect(page.locator(".question")).to_contain_text("not saved")
    press(page, "Commission")
    sheet = book.show("Tern")
    assert (sheet.status, sheet.date) == ("in service", "120-1105")
    assert parts(sheet)["turret#1"] == "double:beam_laser"


def test_a_phone_keeps_the_budget_and_the_violation_in_view(new_page, workbench, book):
    beagle(book, commissioned=False)
    page = new_page(viewport=PHONE)
    page.goto(f"{workbench}design?ship=Beagle")
    field(page, "Stateroom").fill("80")
    for told in (".tally .bad", ".bad.breach"):
        expect(page.locator(f"#gist {told}")).to_be_in_viewport()
    expect(field(page, "Stateroom")).to_be_in_viewport()
    expect(page.locator("#preview .cutaway .room.comes")).to_contain_text("taterooms")


def test_a_redraw_and_enter_leave_the_caret_where_it_was(new_page, workbench, book):
    kestrel(book, commissioned=False)
    page = new_page()
    page.goto(f"{workbench}design?ship=Kestrel")
    scale = field(page, "Scale")
    button(page, "More: Scale").click()
    scale.press("ArrowUp")
    expect(scale).to_have_value("6")
    scale.press("Home")
    scale.press("Enter")
    settle(page)
    expect(scale).to_be_focused()
    assert scale.evaluate("input => input.selectionStart") == 0
    assert parts(book.show("Kestrel"))["scale"] == 4


def test_commissioning_from_another_page_asks_about_the_designers_edits(new_page, workbench, book):
    kestrel(book, commissioned=False)
    page = new_page()
    page.goto(f"{workbench}design?ship=Kestrel")
    field(page, "Speed").fill("4")
    page.goto(f"{workbench}commission?ship=Kestrel")
    expect(button(page, "Commission")).to_be_disabled()
    page.locator(".question").get_by_role("button", name="Discard them").click()
    press(page, "Commission")
    page.goto(f"{workbench}design?ship=Kestrel")
    expect(field(page, "Speed")).to_have_value("3")


def test_a_spreadsheets_columns_are_matched_from_lists(new_page, workbench, book):
    beagle(book)
    rows = b"Stardate,Boat,Deed,Thing\n100-1106,Beagle,retrofit,low_berth=+2\n"
    page = new_page()
    page.goto(f"{workbench}import_file")
    field(page, "File").set_input_files({"name": "log.csv", "mimeType": "text/csv", "buffer": rows})
    roles = {"Stardate": "date", "Boat": "ship", "Deed": "action", "Thing": "part"}
    for heading, role in roles.items():
        field(page, heading).select_option(role)
    button(page, "Preview").click()
    expect(page.locator("#preview")).to_contain_text("low berth")
    press(page, "Import")
    assert parts(book.show("Beagle"))["low_berth"] == 2
