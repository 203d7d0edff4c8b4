import json
import re
from html import unescape

import pytest

from keelbook.domain.amounts import credits
from keelbook.domain.rules.registry import SYSTEM_NAMES
from keelbook.ledger import Book, PlayersBook
from keelbook.projections.dossier import frames, page
from ships import KESTREL, POINT, SPEED_RETROFIT, beagle, kestrel


def slides(html):
    """Each stop's caption, and its sheet."""
    data = json.loads(re.search(r'<script id="slides"[^>]*>(.*?)</script>', html, re.S)[1])
    return [(stop[1], "\n".join(data["lines"][n] for n in stop[-1])) for stop in data["stops"]]


def section(html, name):
    return re.search(rf'<section id="{name}">.*?</section>', html, re.S)[0]


def text(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).replace("\u00d7", "x").split())


def amount(text):
    return int(re.sub(r"[^\d-]", "", text))


def sums(sheet):
    return tuple(amount(re.search(rf'id="{name}">(.*?)<', sheet)[1]) for name in ("price", "paid"))


def test_the_slider_leaves_out_what_was_undone(book):
    kestrel(book)
    book.retrofit("Kestrel", "speed=+1", date="100-1106")
    book.undo("Kestrel")
    assert [sums(sheet) for _, sheet in slides(book.export("Kestrel", "html"))] == [
        (0, 0),
        (KESTREL, 0),
        (KESTREL, KESTREL),
    ]


def test_the_slider_plays_a_backdated_refit_in_its_place(book):
    kestrel(book)
    book.note("Kestrel", "Later.", date="100-1106")
    book.retrofit("Kestrel", "speed=+1", date="020-1105", backdate=True)
    stops = [(stamp(sheet), sums(sheet)[1]) for _, sheet in slides(book.export("Kestrel", "html"))]
    paid = KESTREL + SPEED_RETROFIT
    assert stops[-2:] == [("020-1105", paid), ("100-1106", paid)]


def test_a_stop_marks_what_came_and_went_and_the_last_marks_nothing(book):
    beagle(book)
    book.retrofit("Beagle", "laboratory", date="100-1106")
    book.retrofit("Beagle", remove=["laboratory"], date="100-1107")
    book.today("100-1108")
    *_, came, went, today = (sheet for _, sheet in slides(book.export("Beagle", "html")))
    assert "Laboratory new" in text(came)
    assert "Laboratory taken out" in text(went)
    assert "Laboratory" not in today


def test_a_branch_slides_back_through_the_past_that_it_inherited(book):
    kestrel(book)
    book.branch("Kestrel", "fast")
    book.retrofit("Kestrel", "cargo=+1")
    book.fit("Kestrel@fast", "speed=+1")
    prices = [sums(sheet)[0] for _, sheet in slides(book.export("Kestrel@fast", "html"))]
    assert prices == [0, KESTREL, KESTREL, KESTREL + 3 * POINT]


@pytest.mark.parametrize("by_date", [True, False])
def test_a_dossier_of_the_past_holds_nothing_later(book, by_date):
    kestrel(book)
    at = "050-1105" if by_date else book.head()[0]
    book.transfer("Kestrel", to="Latecomer Lines", date="100-1106")
    book.branch("Kestrel", "afterthought")
    html = book.export("Kestrel", "html", at=at)
    assert "Latecomer" not in html
    assert "afterthought" not in html
    assert book.head()[1] in html


def test_a_dossier_at_a_date_ends_on_the_ship_as_since_corrected(book):
    kestrel(book)
    book.retrofit("Kestrel", "speed=+1", date="020-1105")
    book.undo("Kestrel", date="100-1106")
    paid = [sums(sheet)[1] for _, sheet in slides(book.export("Kestrel", "html", at="050-1105"))]
    assert paid == [0, 0, KESTREL, KESTREL]


@pytest.mark.parametrize("system", SYSTEM_NAMES)
def test_the_waterfall_sums_to_the_price_and_the_house_figures_are_named(book, system):
    dearest = max(Book.templates(system), key=lambda template: template.price)
    sheet = book.new("Flagship", system=system, template=dearest.key).sheet
    html = book.export("Flagship", "html")
    shown = slides(html)[-1][1]
    *steps, total = map(amount, re.findall(r'<td class="sum">(.*?)<', shown))
    assert sum(steps) == total == sheet.price
    assert [name for name in sheet.house_figures if f"<code>{name}</code>" not in html] == []


@pytest.mark.parametrize(
    "dates", [("001-1105", "001-1106", "001-1107"), ("2021-01-01", "2022-01-01", "2023-01-01")]
)
def test_the_chart_marks_a_refit_and_a_sale_under_their_years(book, dates):
    built, refitted, sold = dates
    book.new("Kestrel", "scale=4", "builder=kharos", "speed=3", system="points", date=built)
    book.commission("Kestrel")
    book.retrofit("Kestrel", "speed=+1", date=refitted)
    book.transfer("Kestrel", to="Tern", date=sold)
    html = section(book.export("Kestrel", "html"), "years")
    years = re.findall(r'class="year" x="(.*?)"', html)
    # 730 days and a twelfth more make an axis of 791: 365 / 791 and 730 / 791.
    assert years == ["0%", "46.1%", "92.3%"]
    # Cr13,500 + Cr16,875 on an axis of Cr40,000 is 24.1% from the top.
    assert f'cx="46.1%" cy="24.1%" r="4"><title>{refitted}: Retrofit' in html
    assert f'x="92.3%"><title>{sold}: To Tern by sale' in html


def test_a_long_history_is_thinned_and_the_page_says_so(book, monkeypatch):
    monkeypatch.setattr(frames, "MOST_STOPS", 5)
    monkeypatch.setattr(page, "MOST_LOGGED", 5)
    book.new("Kestrel", "scale=4", "builder=kharos", system="points")
    for _ in range(6):
        book.note("Kestrel", "All quiet.")
        book.fit("Kestrel", "cargo=+1")
    html = book.export("Kestrel", "html")
    # The first and the last, and three of the five fittings between. No note has a stop.
    assert [sums(sheet)[0] // POINT for _, sheet in slides(html)] == [0, 1, 3, 5, 6]
    assert "stops at 5 of the commands" in html
    assert "latest 5 of 13 commands" in html
    assert html.count('<li id="command-') == 5


def test_a_command_adds_far_less_than_a_sheet_to_the_page(book):
    kestrel(book)
    before = book.export("Kestrel", "html")
    for day in range(10):
        book.note("Kestrel", "All quiet.", date=f"{100 + day}-1105")
    added = len(book.export("Kestrel", "html")) - len(before)
    assert added < 10 * len(slides(before)[-1][1]) // 3


def stamp(sheet):
    return re.search(r'class="day"[^>]*>(.*?)<', sheet)[1]


@pytest.mark.parametrize("at", [None, "050-1105", "100-1106", "001-1109"])
def test_each_stops_caption_has_its_sheets_date_and_the_last_is_the_day_asked_for(book, at):
    kestrel(book)
    late = book.retrofit("Kestrel", "speed=+1", date="100-1106").events[-1]
    book.note("Kestrel", "Forgotten.", date="020-1105", backdate=True)
    book.amend(late.number, date="030-1105")
    book.note("Kestrel", "Latest.", date="200-1107")
    stops = slides(book.export("Kestrel", "html", at=at))
    assert [caption for caption, sheet in stops if f"{stamp(sheet)} \u00b7" not in caption] == []
    assert stamp(stops[-1][1]) == (at or "200-1107")
    assert sums(stops[-1][1])[1] == KESTREL + SPEED_RETROFIT


def test_a_refit_shows_its_arithmetic_and_points_and_the_payments_sum(book):
    kestrel(book)
    book.retrofit("Kestrel", "speed=+1", date="100-1106")
    html = book.export("Kestrel", "html")
    refits = text(section(html, "refits"))
    assert "3 points x Cr2,250 x 2.5 (retrofit) = Cr16,875" in refits
    assert "3 points x 2 (retrofit) = 6 points" in refits
    assert "would have cost Cr6,750" in refits
    payments = re.findall(r"<dd>(.*?)</dd>", section(html, "years"))
    assert list(map(amount, payments)) == [KESTREL, SPEED_RETROFIT, KESTREL + SPEED_RETROFIT]


def test_the_debt_runs_to_the_campaigns_day_and_crew_and_damage_are_shown(book):
    beagle(book)
    book.finance("Beagle", "mortgage")
    book.hire("Beagle", "Ana Voss", post="pilot")
    book.damage("Beagle", "stateroom=1")
    book.deposit("Auk", 1, date="010-1106")
    html, worth, shown = book.export("Beagle", "html"), book.value("Beagle"), book.show("Beagle")
    sheet = text(slides(html)[-1][1])
    assert shown.arrears == 12 * book.costs("Beagle").total
    assert f"Arrears Cr{shown.arrears:,}" in sheet
    assert f"Debt Cr{worth.debt:,}" in sheet
    assert f"Value less debt {credits(worth.equity)}" in text(section(html, "money"))
    assert "Ana Voss , pilot" in sheet
    assert "4 staterooms (1 damaged)" in sheet
    assert sheet.index("Size 200 tons") < sheet.index("Price new")


def test_house_figures_are_explained_once_and_players_are_given_no_key_or_command(book, location):
    kestrel(book)
    with PlayersBook(location) as players:
        body = re.search(r"<main.*</main>", players.export("Kestrel", "html"), re.S)[0]
    assert text(body).count("house figure") == 1
    assert "<code" not in body


def test_the_way_back_is_the_embedders_and_stays_text(book):
    kestrel(book)
    assert "<nav" not in book.export("Kestrel", "html")
    html = book.dossier("Kestrel", links={"Back to <b>": '/ship?a=1&b="2"'})
    assert '<a href="/ship?a=1&amp;b=&#34;2&#34;"><bdi>Back to &lt;b&gt;</bdi></a>' in html


def test_the_sheet_lists_nothing_absent_and_ages_with_the_campaign(book):
    book.new("Kestrel", "scale=4", "tier=military", "builder=kharos", system="points")
    book.commission("Kestrel", date="001-1105", days=0)
    book.transfer("Kestrel", to="Tern", tier="civilian")
    book.deposit("Tern", 1, date="001-1112")
    sheet = text(slides(book.export("Kestrel", "html"))[-1][1])
    assert "aged 7" in sheet
    assert not re.search("0 of 0|encrypted comms", sheet, re.I)
