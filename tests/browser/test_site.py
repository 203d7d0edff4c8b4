from playwright.sync_api import expect

from ships import KESTREL, kestrel

NAMES = ("Kestrel", "kestrel?", "#1 50% <b>", "\u9df9", "W" * 200)


def test_every_page_is_reached_from_a_folder_with_no_network_and_fits_a_phone(
    book, new_page, tmp_path
):
    for name in NAMES:
        kestrel(book, name)
    folder = tmp_path / "our site #1"
    book.publish(folder)
    page, requested = new_page(viewport={"width": 320, "height": 640}), []
    page.on("request", lambda request: requested.append(request.url))
    page.goto((folder / "index.html").as_uri())

    def follow(link, heading):
        page.get_by_role("link", name=link, exact=True).click()
        expect(page.locator("h1")).to_have_text(heading)
        assert page.evaluate("document.documentElement.scrollWidth") == 320

    for name in NAMES:
        follow(name, name)
        follow("Fleet", "Fleet")
    follow("Purse", "Purse")
    expect(page.locator(".entries")).to_contain_text(f"-Cr{len(NAMES) * KESTREL:,}")
    follow("Kestrel", "Kestrel")
    page.get_by_label("One step earlier").click()
    expect(page.locator("#paid")).to_have_text("Cr0")
    assert [url for url in requested if not url.startswith(folder.as_uri())] == []
