"""The main flows in Firefox, driven by WebDriver BiDi, since Playwright needs its own build."""

import json
import os
import re
import shutil
import subprocess
from itertools import count

import pytest
from websockets.sync.client import connect

from ships import KESTREL, SPEED_RETROFIT, kestrel

WAIT_SECONDS = 60
OFFLINE = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.type": 0,
}


class Firefox:
    """One tab, with real clicks and keys."""

    def __init__(self, socket):
        self._socket, self._ids, self._loads = socket, count(), 0
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.create", type="tab")["context"]
        self._ask("session.subscribe", events=["browsingContext.load"], contexts=[self._tab])

    def _hear(self):
        message = json.loads(self._socket.recv(WAIT_SECONDS))
        self._loads += message.get("method") == "browsingContext.load"
        return message

    def _ask(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := self._hear()).get("id") != number:
            pass
        assert message["type"] == "success", message
        return message["result"]

    def _script(self, expression):
        target = {"context": self._tab}
        answer = self._ask(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert answer["type"] == "success", answer
        return answer["result"]

    def _act(self, kind, *actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self._ask("input.performActions", context=self._tab, actions=[source])

    def go(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def reload(self):
        self._ask("browsingContext.reload", context=self._tab, wait="complete")

    def keys(self, text):
        self._act("key", *({"type": k, "value": c} for c in text for k in ("keyDown", "keyUp")))

    def fill(self, name, text):
        self._script(f"document.getElementsByName({name!r})[0].select()")
        self._script(f"document.getElementsByName({name!r})[0].focus()")
        self.keys(text)

    def click(self, text, among="label"):
        found = self._script(
            f"(() => {{ const it = [...document.querySelectorAll({among!r})]"
            f".find((each) => each.textContent.trim() === {text!r});"
            " it.scrollIntoView({block: 'center'}); return it; })()"
        )
        origin = {"type": "element", "element": {"sharedId": found["sharedId"]}}
        press = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._act("pointer", {"type": "pointerMove", "x": 0, "y": 0, "origin": origin}, *press)

    def press(self, text, among="a, button"):
        loads = self._loads
        self.click(text, among)
        while self._loads == loads:
            self._hear()

    def shows(self, selector, text):
        """Waits for it, as a preview takes a moment."""
        self._script(
            "new Promise((done) => setInterval(() =>"
            f" document.querySelector({selector!r})?.textContent.includes({text!r}) && done(), 20))"
        )


@pytest.fixture
def firefox(tmp_path):
    if not (path := shutil.which("firefox-esr") or shutil.which("firefox")):
        missing = "No Firefox to test in: put firefox-esr or firefox on PATH."
        (pytest.fail if "KEELBOOK_TEST_BROWSER" in os.environ else pytest.skip)(missing)
    (profile := tmp_path / "firefox").mkdir()
    settings = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in OFFLINE.items())
    (profile / "user.js").write_text("".join(settings), encoding="utf-8")
    command = [path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    home = os.environ | {"HOME": str(profile)}
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8", env=home) as browser:
        try:
            address = next(m[0] for line in browser.stderr if (m := re.search(r"ws://\S+", line)))
            with connect(f"{address}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            browser.terminate()


def test_an_evening_at_the_table(firefox, workbench, book):
    kestrel(book, commissioned=False)
    firefox.go(workbench)
    firefox.press("Kestrel")
    firefox.press("Commission")
    firefox.press("Commission", "button")
    firefox.press("Design")
    firefox.fill("part:speed", "4")
    firefox.shows("#quote", f"Cr{SPEED_RETROFIT:,}")
    firefox.reload()
    firefox.shows("#quote", f"Cr{SPEED_RETROFIT:,}")
    firefox.press("Retrofit")
    firefox.reload()
    firefox.shows(".written", "Recorded")
    assert book.show("Kestrel").paid == KESTREL + SPEED_RETROFIT
    firefox.press("Undo that")
    assert book.show("Kestrel").paid == KESTREL

    def act(link, button, result, **typed):
        firefox.click(link, "#content a")
        firefox.shows("#panel", "Cancel")
        for name, text in typed.items():
            firefox.fill(name, text)
        firefox.click(button, "#panel button")
        firefox.shows("[data-key], #panel [role=alert]", result)

    firefox.press("Tonight")
    act("+ Week", "Move on", "7 days on")
    act("Load", "Load", "Recorded", name="Ore", tons="20")
    firefox.shows("#hold", "Ore")
    act("Income", "Record", "needs credits", amount="lots")
    firefox.fill("amount", "900")
    firefox.click("Keep it from the players")
    firefox.click("Record", "button")
    firefox.shows(".written[data-key]", "It is secret")
    assert book.statement("Kestrel").income == 900
    firefox.click("Undo that", "button")
    firefox.shows(".written[data-key]", "Undone")
    assert book.statement("Kestrel").income == 0
    firefox.press("Papers")
    firefox.press("Dossier")
    firefox.press("Back to the workbench")
    firefox.shows("#owed", "owed")
