"""A game night in Chromium, on one page."""

import pytest
from playwright.sync_api import expect

from ships import beagle, parts

PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True}


def open_act(page, link, within="#content"):
    page.locator(within).get_by_role("link", name=link, exact=True).first.click()


def fill(page, **typed):
    for name, text in typed.items():
        page.locator(f'form.bench [name="{name.replace("_", ".")}"]').fill(text)


def record(page, result):
    page.locator("form.bench .record").click()
    expect(page.get_by_role("status")).to_contain_text(result)
    expect(page.get_by_role("status")).to_be_in_viewport()


def tonight(new_page, workbench, **settings):
    page = new_page(**settings)
    page.goto(f"{workbench}ship?ship=Beagle")
    return page


@pytest.mark.parametrize("settings", [{}, PHONE], ids=["desktop", "phone"])
def test_a_night_takes_two_clicks_an_act_and_no_page_load(new_page, workbench, book, settings):
    beagle(book)
    cash, month = book.tonight("Beagle").cash, book.costs("Beagle").total
    page, loads = tonight(new_page, workbench, **settings), []
    page.on("load", lambda each: loads.append(each))

    open_act(page, "+ Month")
    record(page, f"Cr{month:,} falls due")
    open_act(page, "Pay")
    record(page, f"Cr{month:,}")
    expect(page.locator("#owed")).to_contain_text("Nothing is overdue")

    open_act(page, "Income")
    expect(page.locator('[name="label.2"]')).to_be_hidden()
    fill(page, label="Freight", amount="9,000", label_2="Fuel", amount_2="lots")
    page.locator('[name="way.2"]').select_option("expense")
    page.locator("form.bench .record").click()
    expect(page.locator('[data-field="amount.2"] [role=alert]')).to_be_in_viewport()
    fill(page, amount_2="500")
    record(page, "Fuel")
    expect(page.locator("#purse")).to_contain_text(f"Cr{abs(cash - month + 8_500):,}")

    open_act(page, "Load")
    fill(page, name="Ore", tons="20", price="4,000")
    record(page, "Ore")
    open_act(page, "Unload")
    fill(page, price="5,000")
    record(page, "margin of Cr1,000")

    page.locator('#picture svg [data-part="jump_drive"]').click()
    expect(page.locator("#panel")).to_contain_text("Price new")
    open_act(page, "Damage", "#panel")
    record(page, "ump drive")
    expect(page.locator("#broken")).to_contain_text("Jump drive")
    open_act(page, "Repair")
    record(page, "Repaired")

    open_act(page, "Note")
    fill(page, text="The purser is a spy.")
    page.get_by_label("Keep it from the players").check()
    record(page, "It is secret")
    page.keyboard.press("Control+z")
    expect(page.get_by_role("status")).to_contain_text("Undone")
    assert book.tonight("Beagle").latest[0].type == "RepairMade"
    page.get_by_role("button", name="Redo that").click()
    expect(page.locator("#lately")).to_contain_text("The purser is a spy.")
    assert loads == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_without_script_an_act_comes_back_to_its_page(new_page, workbench, book):
    beagle(book)
    page = tonight(new_page, workbench, java_script_enabled=False)
    open_act(page, "Expense")
    fill(page, amount="70", amount_2="30")
    record(page, "Cr30")
    expect(page.locator("#purse")).to_be_visible()
    page.locator('#picture svg [data-part="turret#1"]').first.click()
    open_act(page, "Take it out")
    record(page, "store")
    assert "turret#1" not in parts(book.show("Beagle"))


def test_a_draft_belongs_to_its_entry_and_outlasts_a_reload(new_page, workbench, book):
    beagle(book)
    book.income("Beagle", 5, "Mail")
    book.income("Beagle", 6, "Ore")
    page = new_page()
    page.goto(f"{workbench}log?ship=Beagle")

    def correct(label):
        page.get_by_role("row").filter(has_text=label).get_by_role("link", name="Correct").click()
        expect(page.locator("#f-event option:checked")).to_contain_text(label)
        return page.get_by_label("Right price")

    correct("Mail").fill("50")
    page.keyboard.press("Escape")
    expect(correct("Ore")).to_have_value("")
    page.reload()
    expect(correct("Mail")).to_have_value("50")
    # While typing, the key is the field's own.
    page.get_by_label("Why").press("Control+z")
    record(page, "Cr50")
    assert book.statement("Beagle").income == 50 + 6


def test_undo_in_a_stale_tab_names_the_newer_entry_first(new_page, workbench, book):
    beagle(book)
    page = tonight(new_page, workbench)
    book.deposit("Ana", 5, "A wager")
    head = book.head()
    page.keyboard.press("Control+z")
    expect(page.locator("#panel")).to_contain_text("has changed since")
    expect(page.locator("#undo")).to_contain_text("A wager")
    assert book.head() == head
