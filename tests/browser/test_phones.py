"""A player's phone, on a real `serve --share` that listens on loopback."""

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True}
SOON = 20_000
COUNT_CHANGES = """() => {
  window.changes = 0;
  const all = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver((found) => (changes += found.length)).observe(document, all);
}"""


def test_a_phone_follows_an_open_entry_and_not_a_secret(new_page, link, book):
    page, loads = new_page(**PHONE), []
    page.goto(link)
    page.get_by_role("link", name="Beagle").click()
    expect(page.locator("#lately")).to_be_visible(timeout=SOON)
    page.wait_for_load_state()
    page.on("load", lambda each: loads.append(each))

    page.evaluate(COUNT_CHANGES)
    book.income("Beagle", 7_000, "Smuggling", secret=True)
    # The first may have been asked before the secret. The second is dealt with before the third.
    for _ in range(3):
        assert page.wait_for_event("response").url == f"{link}version"
    assert page.evaluate("changes") == 0

    book.income("Beagle", 9_000, "Freight")
    expect(page.locator("#lately")).to_contain_text("Freight", timeout=SOON)
    expect(page.locator("body")).not_to_contain_text("Smuggling")
    assert loads == []


def test_a_refit_that_is_being_typed_is_kept_and_quoted_afresh(new_page, link, book):
    def expect_quote(order):
        price = book.retrofit("Beagle", order, quote=True).credits
        expect(page.locator("#gist")).to_contain_text(f"Costs Cr{price:,}", timeout=SOON)

    page = new_page(**PHONE)
    page.goto(f"{link}design?ship=Beagle")
    staterooms, fuel = (page.locator(f'[name="part:{key}"]') for key in ("stateroom", "fuel_tons"))
    staterooms.fill("1")
    book.retrofit("Beagle", "fuel_tons=35", days=0)
    expect(fuel).to_have_value("35", timeout=SOON)
    page.keyboard.type("2")
    expect(staterooms).to_have_value("12")
    expect_quote("stateroom=12")
    expect(page.locator("#gist")).to_be_in_viewport()
    expect(page.locator(".record")).to_have_count(0)


def test_a_quote_that_meets_the_rate_limit_is_not_left_stale(new_page, link, book):
    page = new_page(**PHONE)
    page.goto(f"{link}design?ship=Beagle")
    held = []
    page.route("**/design*", lambda route: held.append(route))
    with page.expect_request(lambda request: "live=yes" in (request.post_data or "")):
        page.locator('[name="part:stateroom"]').fill("5")
    expect(page.locator("#preview")).to_have_attribute("aria-busy", "true")
    held[0].fulfill(status=429, headers={"Retry-After": "1"})
    expect(page.locator("#gist")).to_have_text("Waiting for the quote…")
    page.unroute("**/design*")
    # One more stateroom: Cr500,000 x 2.5.
    expect(page.locator("#gist")).to_contain_text("Costs Cr1,250,000", timeout=SOON)
