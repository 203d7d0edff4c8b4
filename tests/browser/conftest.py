import json
import os
import re
import shutil
import subprocess
import sys
from itertools import takewhile

import pytest
from playwright.sync_api import sync_playwright

from ships import beagle

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
OFFLINE = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking"
    " --disable-component-update --disable-sync"
)


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        missing = f"No browser to test in: put {' or '.join(BROWSERS)} on PATH."
        (pytest.fail if "KEELBOOK_TEST_BROWSER" in os.environ else pytest.skip)(missing)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=OFFLINE.split())
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    """Opens a page. A dialog, a script's error or a breach of its policy fails the test."""
    pages, faults = [], []

    def heard(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(**settings):
        page = browser.new_page(**settings)
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", heard)
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []


@pytest.fixture
def workbench(browser, location):
    """The address of a real `keelbook serve` on the test's book."""
    command = [sys.executable, "-m", "keelbook.cli", "--book", str(location), "serve", "--port=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield next(m[0] for line in server.stdout if (m := re.search(r"http://\S+", line)))
        finally:
            server.terminate()


@pytest.fixture
def link(browser, book, location):
    beagle(book)
    command = [sys.executable, "-m", "keelbook.cli", "--book", str(location), "serve", "--json"]
    command += ["--port=0", "--share", "--host=127.0.0.1", "--owner=Tern"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            lines = takewhile(lambda line: line != "}\n", server.stdout)
            yield json.loads("".join(lines) + "}")["share_url"]
        finally:
            server.terminate()
