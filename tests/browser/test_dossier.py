import re

import pytest
from playwright.sync_api import expect

from keelbook.domain.registry import SYSTEM_NAMES
from keelbook.ledger import Book
from ships import KESTREL, POINT, SPEED_RETROFIT, kestrel

HOSTILE = "</script><script>alert(1)</script><img src=x onerror=alert(2)> [red]"
PHONE = {"width": 320, "height": 640}


@pytest.fixture
def dossier(new_page, book, tmp_path):
    def open_dossier(ship, **settings):
        file = tmp_path / "dossier.html"
        file.write_text(book.export(ship, "html"), encoding="utf-8")
        page = new_page(**settings)
        page.requested = []
        page.on("request", lambda request: page.requested.append(request.url))
        page.goto(file.as_uri())
        return page

    return open_dossier


def veteran(book, system, name="Veteran"):
    """A system's dearest template, after nine years and five owners."""
    template = max(Book.templates(system), key=lambda each: each.price)
    sheet = book.new(name, system=system, template=template.key, owner="Sector Navy").sheet
    book.commission(name, waive=[breach.rule for breach in sheet.violations], note="As built.")
    book.retrofit(name, "custom=survey array:0:MCr2", date="200-1107")
    for year in range(1111, 1115):
        book.transfer(name, to=f"Line {year}", price="MCr90", date=f"100-{year}")


def printed_pages(page, paper):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


def overhang(page):
    return page.evaluate("document.documentElement.scrollWidth") - PHONE["width"]


def test_the_slider_turns_the_sheet_back_by_keyboard_without_the_network(book, dossier):
    kestrel(book)
    book.retrofit("Kestrel", "speed=+1", date="100-1106", note="Pirates.")
    page = dossier("Kestrel")
    expect(page.locator("#paid")).to_have_text(f"Cr{KESTREL + SPEED_RETROFIT:,}")
    page.keyboard.press("Tab")
    expect(page.get_by_role("slider")).to_be_focused()
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#paid")).to_have_text(f"Cr{KESTREL:,}")
    expect(page.locator("#log [aria-current]")).to_contain_text("Commissioned")
    page.keyboard.press("Home")
    expect(page.locator(".particulars")).to_contain_text("At the yard")
    page.keyboard.press("End")
    expect(page.locator("#price")).to_have_text(f"Cr{KESTREL + 3 * POINT:,}")
    expect(page.locator("#note")).to_have_text("Pirates.")
    assert page.requested == [page.url]


def test_all_but_the_slider_reads_without_javascript(book, dossier):
    kestrel(book)
    book.branch("Kestrel", "runner")
    page = dossier("Kestrel", java_script_enabled=False)
    expect(page.locator("#price")).to_have_text(f"Cr{KESTREL:,}")
    expect(page.locator("#head")).to_have_text(book.head()[1])
    expect(page.locator("#branches")).to_contain_text("runner")
    expect(page.locator("#slider")).to_be_hidden()


def test_dark_mode_is_light_on_dark_and_prints_on_white(book, dossier):
    kestrel(book)
    page = dossier("Kestrel")

    def contrast(**media):
        page.emulate_media(**media)
        style = page.locator(".leaf").evaluate("leaf => ({...getComputedStyle(leaf)})")
        paper, ink = (re.findall(r"\d+", style[name]) for name in ("backgroundColor", "color"))
        return (sum(map(int, paper)) - sum(map(int, ink))) // 3

    assert contrast(color_scheme="light") > 150
    assert contrast(color_scheme="dark") < -150
    assert contrast(color_scheme="dark", media="print") > 150


@pytest.mark.parametrize("system", SYSTEM_NAMES)
def test_the_largest_ships_fit_a_phone_and_one_printed_page(book, dossier, system):
    veteran(book, system)
    page = dossier("Veteran", viewport=PHONE)
    page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
    assert overhang(page) == 0
    assert [printed_pages(page, paper) for paper in ("A4", "Letter")] == [1, 1]


def test_the_printed_page_has_the_chart_and_title_where_there_is_room(book, dossier):
    kestrel(book)
    page = dossier("Kestrel", viewport={"width": 700, "height": 1040})  # A4 less its margins
    page.emulate_media(media="print")
    expect(page.locator("#years")).to_be_visible()
    expect(page.locator("#title")).to_be_visible()
    expect(page.locator("#log")).to_be_hidden()


def test_a_ship_past_all_reason_still_fits_a_phone_and_one_printed_page(book, dossier):
    name = "W" * 200
    book.new(name, system="cepheus", template="dreadnought", owner=name)
    book.fit(name, *(f"custom=curio {n}:9:{n}" for n in range(300)), note=name)
    page = dossier(name, viewport=PHONE)
    assert overhang(page) == 0
    assert [printed_pages(page, paper) for paper in ("A4", "Letter")] == [1, 1]


def test_hostile_names_stay_text_at_every_stop(book, dossier):
    kestrel(book, HOSTILE)
    book.retrofit(HOSTILE, f"custom={HOSTILE}:0:1", note=HOSTILE, author=HOSTILE, yard=HOSTILE)
    book.transfer(HOSTILE, to=HOSTILE, note=HOSTILE)
    book.branch(HOSTILE, HOSTILE)
    page = dossier(HOSTILE)
    for _ in range(5):
        expect(page.locator("h1")).to_have_text(HOSTILE)
        assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)
        page.get_by_role("slider").press("ArrowLeft")
