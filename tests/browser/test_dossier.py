import re

import pytest
from playwright.sync_api import expect

from keelbook.domain.rules.registry import SYSTEM_NAMES
from keelbook.ledger import Book
from ships import KESTREL, POINT, SPEED_RETROFIT, beagle, kestrel

HOSTILE = "</script><script>alert(1)</script><img src=x onerror=alert(2)> [red]"
PHONE = {"width": 320, "height": 640}
PAPERS = ("A4", "Letter")
PRINTABLE = {"width": 703, "height": 973}  # What both papers have within their margins.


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


def printed_pages(page, paper, scale=1):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper, scale=scale)))


def printed_text(page):
    """All that is printed, having checked that it has each line on screen and clips none."""
    page.set_viewport_size(PRINTABLE)
    page.emulate_media(media="screen")
    folded = page.locator("details")
    folded.evaluate_all("all => all.forEach(each => each.open = true)")
    shown = page.locator("#sheet, main section, .colophon").all_inner_texts()
    folded.evaluate_all("all => all.forEach(each => each.open = false)")
    page.emulate_media(media="print")
    printed = page.locator("main").inner_text()
    unspaced = "".join(printed.split())
    lines = (line for text in shown for line in text.splitlines())
    assert [line for line in lines if "".join(line.split()) not in unspaced] == []
    clipping = """all => all
        .filter(each => getComputedStyle(each).overflowY !== "visible")
        .filter(each => each.scrollHeight > each.clientHeight)
        .map(each => each.textContent)"""
    assert page.locator("main :not(.unseen)").evaluate_all(clipping) == []
    return printed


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


def test_play_runs_from_the_yard_to_today_and_shows_a_part_go(book, dossier):
    beagle(book)
    book.retrofit("Beagle", remove=["stateroom=all"], date="100-1106")
    book.today("100-1107")
    page = dossier("Beagle")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.get_by_text("Key to the picture").click()
    page.get_by_label("Play the years").click()
    expect(page.locator(".particulars")).to_contain_text("At the yard")
    page.clock.run_for(450 * (int(page.get_by_role("slider").get_attribute("max")) - 1))
    expect(page.locator("#cutaway li.gone")).to_contain_text("4 staterooms", use_inner_text=True)
    page.clock.run_for(1400)
    expect(page.locator("#caption")).to_contain_text("As it stands")
    expect(page.get_by_label("Play the years")).to_have_attribute("aria-pressed", "false")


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
def test_the_largest_ships_fit_a_phone_and_print_whole_with_the_picture_and_price_first(
    book, dossier, system
):
    veteran(book, system)
    page = dossier("Veteran", viewport=PHONE)
    page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
    assert overhang(page) == 0
    assert "Sector Navy" in printed_text(page)
    price = page.locator(".standing").bounding_box()
    assert price["y"] + price["height"] < PRINTABLE["height"]


def test_every_finding_owner_and_stripped_part_is_printed(book, dossier):
    book.acquire("Hulk", system="hybrid", template="line_battleship", price="MCr90", owner="Navy")
    for owner in ("Auk", "Tern", "Skua"):
        book.transfer("Hulk", to=owner, tier="civilian", note=f"Sold to {owner}.")
    # Six batteries that are ahead of their time, and so six warnings.
    book.retrofit("Hulk", "battery=6xlaser:1:tl5")
    printed = printed_text(dossier("Hulk"))
    assert printed.count("is usually TL7 or later") == 6
    for words in ("Navy", "Sold to Auk.", "Spinal mount", "Paid against price", "Retrofits"):
        assert words.casefold() in printed.casefold()


def test_the_log_the_branches_and_the_folded_bill_are_printed(book, dossier):
    kestrel(book)
    book.retrofit("Kestrel", "speed=+1", note="Pirates.")
    book.branch("Kestrel", "runner")
    printed = printed_text(dossier("Kestrel"))
    for words in ("Commissioned", "runner", "2.5 (retrofit)", "10 steps \u00d7 1 point"):
        assert words in printed


def test_the_buttons_step_one_stop_and_halt_at_the_ends(book, dossier):
    kestrel(book)
    page = dossier("Kestrel", viewport=PHONE)
    earlier, later = (page.get_by_label(f"One step {way}") for way in ("earlier", "later"))
    expect(later).to_be_disabled()
    earlier.click()
    expect(page.locator("#paid")).to_have_text("Cr0")
    earlier.click()
    expect(earlier).to_be_disabled()
    page.keyboard.press("Enter")
    expect(page.locator("#price")).to_have_text("Cr0")
    later.click()
    expect(page.locator("#price")).to_have_text(f"Cr{KESTREL:,}")


def test_a_right_to_left_name_leaves_its_line_in_order(book, dossier):
    name = "\u05d0\u05d1\u05d9"
    kestrel(book)
    book.stake("Kestrel", f"{name}=77")
    page = dossier("Kestrel")
    left_edge = """(line, query) => {
        const texts = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
        while (!texts.nextNode().data.includes(query));
        const range = new Range(), place = texts.currentNode.data.indexOf(query);
        range.setStart(texts.currentNode, place);
        range.setEnd(texts.currentNode, place + query.length);
        return range.getBoundingClientRect().left;
    }"""
    for line in ("#money dt", "#log .told", "#caption"):
        found = page.locator(line, has_text=name)
        # What is written after the name stands to its right, unless the wording puts it first.
        written = found.text_content()
        after = written.index("77") > written.index(name)
        assert (found.evaluate(left_edge, "77") > found.evaluate(left_edge, name)) == after


def test_an_earlier_sheet_prints_with_the_later_chart_and_title_and_says_so(book, dossier):
    kestrel(book)
    book.retrofit("Kestrel", "speed=+1", date="100-1106")
    page = dossier("Kestrel")
    assert "runs on to" not in printed_text(page)
    page.emulate_media(media="screen")
    page.get_by_role("slider").press("ArrowLeft")
    assert "runs on to 100-1106" in printed_text(page)


def test_a_ship_past_all_reason_fits_a_phone_and_prints_whole_over_several_pages(book, dossier):
    name = "W" * 200
    book.new(name, system="cepheus", template="dreadnought", owner=name)
    book.fit(name, *(f"custom=curio {n}:9:{n}" for n in range(300)), note=name)
    page = dossier(name, viewport=PHONE)
    assert overhang(page) == 0
    assert all(printed_pages(page, paper) > 1 for paper in PAPERS)
    assert set(re.findall(r"(?i)curio (\d+)", printed_text(page))) == set(map(str, range(300)))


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
