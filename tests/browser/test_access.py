"""Every page, checked by axe-core and for a finger's reach."""

import os
from pathlib import Path

import pytest

from keelbook.cli.web.actions import ACTIONS
from keelbook.cli.web.screens import SCREENS
from ships import beagle

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True}
AXE = os.environ.get("KEELBOOK_TEST_AXE")
VIOLATIONS = """async (colours) => {
    const rules = { "color-contrast": { enabled: colours } };
    const { violations } = await axe.run({ resultTypes: ["violations"], rules });
    return violations.map((rule) => `${rule.id}: ${rule.nodes[0].html.slice(0, 120)}`);
}"""
TOO_SMALL = """() => [...document.querySelectorAll("[href], button, summary, select, input, .tick")]
    .filter((each) => each.checkVisibility() && !each.closest("svg, .skip, .unseen"))
    .filter((each) => !each.matches("[type=checkbox], [type=radio]"))
    .filter((each) => each.getBoundingClientRect().height < 43.5)
    .map((each) => `under 44 px: ${each.outerHTML.slice(0, 120)}`).slice(0, 2)"""


def violations(page, *, colours=False):
    """Colours are slow to check, and are the same on every page."""
    if not AXE:
        return []
    page.evaluate(Path(AXE).read_text(encoding="utf-8"))
    return page.evaluate(VIOLATIONS, colours)


def faults_of(page):
    wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return page.evaluate(TOO_SMALL) + ["too wide"] * wide + violations(page)


def must_be_none(faults):
    listed = [f"{where}: {fault}" for where, found in faults.items() for fault in found]
    assert not listed, "\n".join(listed)
    if not AXE:
        pytest.skip("axe-core did not run. Set KEELBOOK_TEST_AXE to its axe.min.js.")


@pytest.fixture
def addresses(book):
    """Every screen, every form with a template of its own, and one form for each kind of field."""
    beagle(book)
    book.finance("Beagle")
    book.hire("Beagle", "Mara", post="pilot")
    book.retrofit("Beagle", "missile=12", remove="turret#1", date="100-1106")
    book.damage("Beagle", "jump_drive")
    book.load("Beagle", "Ore", 20, price=4_000)
    book.note("Beagle", "A spy.", secret=True)
    book.branch("Beagle", "roomy")
    book.fit("Beagle@roomy", "low_berth=1")
    own = {"cash_book": "owner=Tern", "part": "part=stateroom", "trace": "part=stateroom"}
    screens = [f"{name}?ship=Beagle&{own.get(name, '')}" for name in SCREENS]
    kinds = {field.kind: each for each in ACTIONS for field in each.fields}
    forms = [*kinds.values(), *(each for each in ACTIONS if each.template != "form.html")]
    return [
        *(each for each in screens if not each.startswith(("fleet", "engage"))),
        *dict.fromkeys(f"{each.name}?{'ship=Beagle' * each.needs_ship}" for each in forms),
        *("", "ship?ship=Beagle@roomy", "merge?ship=Beagle@roomy", "phones", "nowhere"),
    ]


def test_every_page_suits_a_phone_a_finger_and_axe(new_page, workbench, addresses):
    page, faults = new_page(**PHONE), {}
    for address in addresses:
        assert page.goto(workbench + address).ok or address == "nowhere", address
        faults[address] = faults_of(page)
    page.goto(f"{workbench}dossier?ship=Beagle")
    faults["the dossier"] = violations(page)

    page.goto(f"{workbench}ship?ship=Beagle")
    page.get_by_role("link", name="+ Month").click()
    page.wait_for_selector("#panel")
    faults["an act in place"] = violations(page, colours=True)
    page.emulate_media(color_scheme="dark")
    page.locator("#panel .record").click()
    page.wait_for_selector("[data-key]")
    faults["its result, at night"] = violations(page, colours=True)

    must_be_none(faults)


def test_so_does_the_first_page_of_an_empty_book(new_page, workbench):
    page = new_page(**PHONE)
    page.goto(workbench)
    must_be_none({"the first page": faults_of(page)})


def test_so_do_the_players_pages(new_page, link):
    page, faults = new_page(**PHONE), {}
    for address in ("", "ship?ship=Beagle", "design?ship=Beagle"):
        assert page.goto(link + address).ok
        faults[address] = faults_of(page)
    must_be_none(faults)
