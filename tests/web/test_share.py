"""What the players' phones can get. No test here opens a socket."""

import html
import re
from itertools import count

import pytest

from keelbook.cli.web.actions import ACTIONS
from keelbook.cli.web.app import create_app
from keelbook.cli.web.share import create_shared_app
from keelbook.domain.rules.registry import get_system
from keelbook.ledger import Book
from ships import beagle

HOST, TOKEN = "127.0.0.2", "the-link_of-this-run"
REFIT = {"was:stateroom": "4", "part:stateroom": "5"}
PAGES = (
    "version",
    "",
    "purse",
    "cash_book?owner=Tern",
    *(f"{name}?ship=Beagle" for name in ("ship", "log", "money", "design", "papers", "dossier")),
)


class Phone:
    def __init__(self, location, **settings):
        self.app = create_shared_app(location, host=HOST, token=TOKEN, **settings)
        self.client, self.devices = self.app.test_client(), count()

    def ask(self, path, *, root=f"/{TOKEN}/", host=HOST, device=None, **request):
        """Each request is a new device's, unless it names one."""
        sender = {"REMOTE_ADDR": device or f"device {next(self.devices)}"}
        return self.client.open(root + path, f"http://{host}", environ_base=sender, **request)

    def send(self, path, fields, **request):
        form = {"token": self.app.config["FORM_TOKEN"], "intent": "preview"} | fields
        return self.ask(path, method="POST", data=form, **request)

    def everything(self):
        answers = [*map(self.ask, PAGES), self.send("design?ship=Beagle", REFIT)]
        assert {each.status_code for each in answers} == {200}
        return [(list(each.headers), each.text) for each in answers]


@pytest.fixture
def phone(book, location):
    beagle(book)
    return Phone(location)


@pytest.fixture
def still_clock(monkeypatch):
    monkeypatch.setattr("time.time", lambda: 2e9)


@pytest.mark.parametrize("root", ["/", f"/{TOKEN[:-1]}/", f"/{TOKEN}x/", f"/x/{TOKEN}/", "/é/"])
def test_without_the_link_there_is_nothing(phone, root):
    for path in ("", "version", "workbench.css", "ship?ship=Beagle"):
        answer = phone.ask(path, root=root)
        assert answer.status_code == 404
        assert answer.text == "This link is wrong or has lapsed. Ask the referee for tonight's."


@pytest.mark.slow
def test_every_link_on_a_page_stays_under_the_token_and_answers(phone):
    waiting, found = [f"/{TOKEN}/"], set()
    for address in waiting:
        answer = phone.ask(address, root="")
        assert answer.status_code in (200, 422), address
        assert answer.headers["Referrer-Policy"] == "same-origin"
        assert "Set-Cookie" not in answer.headers
        if answer.mimetype != "text/html":
            continue
        for link in re.findall(r'(?:href|src|action)="(?!#|data:)([^"]*)"', answer.text):
            assert link.startswith(f"/{TOKEN}/"), address
            if (path := link.partition("?")[0]) not in found:
                found.add(path)
                waiting.append(html.unescape(link))
    assert {f"/{TOKEN}/{name}" for name in ("design", "log", "share.js")} <= found


def test_the_referees_pages_forms_and_downloads_are_not_there(phone):
    forms = {each.name for each in ACTIONS} - {each.name for each in ACTIONS if each.players}
    others = ("book", "rules", "phones", "dump", "export", "export_rules", "publish", "replaced")
    for name in (*forms, *others):
        assert phone.ask(f"{name}?ship=Beagle").status_code == 404, name
    for name in ("income", "restore", "undo", "example"):
        assert phone.send(f"{name}?ship=Beagle", {"intent": "record"}).status_code == 404, name


def test_a_refit_is_quoted_and_never_written(phone, book):
    head, price = book.head(), book.retrofit("Beagle", "stateroom=5", quote=True).credits
    assert f'id="quote">Cr{price:,}<' in phone.send("design?ship=Beagle", REFIT).text
    assert phone.send("design?ship=Beagle", REFIT | {"intent": "record"}).status_code == 403
    assert book.head() == head


def test_the_guards_of_host_origin_and_size_hold(phone):
    assert phone.ask("", host="localhost").text == f"The workbench answers only as {HOST}."
    assert phone.ask("", headers={"Origin": "http://127.0.0.3"}).status_code == 403
    large = phone.send("design?ship=Beagle", {"note": "x" * 2**16})
    assert (large.status_code, "over 64 KB" in large.text) == (413, True)


def test_a_far_date_is_refused_before_it_is_worked_out(phone):
    assert phone.ask("money?ship=Beagle&until=%2B10y").status_code == 200
    for far in (
        phone.ask("money?ship=Beagle&until=%2B11y"),
        phone.ask("purse?at=001-9999"),
        phone.send("design?ship=Beagle&date=today", REFIT | {"date": "+999y"}),
    ):
        assert (far.status_code, "10 years ahead" in far.text) == (422, True)


def test_a_long_quote_is_stopped_and_lets_go_of_the_book(phone, book, monkeypatch):
    system = type(get_system("cepheus"))
    assess = system.assess

    def slowly(*given):
        monkeypatch.setattr("keelbook.cli.web.share_guards.thread_time", lambda: 1e9)
        return assess(*given)

    monkeypatch.setattr(system, "assess", slowly)
    turrets = {"times:turret+1": "200", "slot:turret+1:0:0": "single"}
    answer = phone.send("design?ship=Beagle", turrets)
    assert (answer.status_code, "too much to quote" in answer.text) == (422, True)
    book.income("Beagle", 9_000, "Freight")
    assert "Freight" in phone.ask("ship?ship=Beagle").text


@pytest.mark.slow
def test_nothing_that_a_phone_can_fetch_changes_with_a_secret(phone, book):
    before = phone.everything()
    book.income("Beagle", 7_000, "Smuggling", date="200-1105", secret=True)
    assert phone.everything() == before
    book.amend(book.log("Beagle")[-1].number, price=8_000)
    book.retrofit("Beagle", "stateroom=6", secret=True)
    book.damage("Beagle", "jump_drive", secret=True)
    assert phone.everything() == before
    for correct in (book.undo, book.undo, book.redo):
        correct()
        assert phone.ask("version").text == before[0][1]
    assert phone.everything() == before


def test_a_pull_of_secrets_alone_leaves_the_version(phone, book, tmp_path):
    before = phone.ask("version").text
    book.backup(tmp_path / "laptop.keelbook")
    with Book(tmp_path / "laptop.keelbook") as laptop:
        laptop.note("Beagle", "A stowaway", secret=True)
    book.note("Beagle", "A tracker", secret=True)
    book.pull(tmp_path / "laptop.keelbook")
    assert phone.ask("version").text == before


def test_the_version_changes_with_each_open_entry_and_a_revealing(phone, book):
    book.income("Beagle", 7_000, "Smuggling", secret=True)
    secret = book.log("Beagle")[-1].number
    for act in (
        lambda: book.income("Beagle", 100, "Mail"),
        book.undo,
        lambda: book.today("+1w"),
        lambda: book.reveal(secret),
        book.undo,
    ):
        before = phone.ask("version").text
        act()
        assert phone.ask("version").text != before


def test_an_owner_keeps_rivals_out(book, location):
    beagle(book)
    book.new("Corsair", "hull_tons=200", system="cepheus", owner="Vargr")
    phone = Phone(location, owners=["Tern"])
    fleet = phone.ask("").text
    assert "Beagle" in fleet and "Corsair" not in fleet
    assert phone.ask("ship?ship=Corsair").status_code == 404


def test_a_rivals_entry_stirs_the_phones_only_if_it_reaches_the_party(book, location):
    beagle(book)
    book.acquire("Corsair", template="courier", system="cepheus", price=1, owner="Vargr")
    phone = Phone(location, owners=["Tern"])
    before = phone.everything()
    book.income("Corsair", 500, "Loot")
    book.deposit("Vargr", 900)
    book.undo()
    book.note("Beagle", "A tracker", secret=True)
    assert phone.everything() == before
    for act in (
        lambda: book.withdraw("Vargr", 100, to="Tern"),
        lambda: book.stake("Corsair", "Tern=1"),
        lambda: book.note("Corsair", "A week passes", date="+1w"),
        lambda: book.note("Beagle", "Hailed"),
        book.undo,
        lambda: book.transfer("Corsair", to="Tern"),
    ):
        version = phone.ask("version").text
        act()
        assert phone.ask("version").text != version


@pytest.mark.file_book
def test_a_missing_book_is_not_named(location):
    answer = Phone(location).ask("ship?ship=Beagle")
    assert answer.status_code == 503
    assert "nothing to show" in answer.text and location.name not in answer.text


def test_each_device_has_its_own_allowance_of_requests(phone, still_clock):
    def statuses(times, **request):
        return [phone.ask("share.js", device="eager", **request).status_code for _ in range(times)]

    assert statuses(11, root="/wrong/") == [404] * 10 + [429]
    assert statuses(101) == [200] * 100 + [429]
    assert phone.ask("version", device="patient").status_code == 200


def test_costly_requests_use_the_allowance_up_sooner(phone, still_clock, monkeypatch):
    monkeypatch.setattr("keelbook.cli.web.share_guards.thread_time", count(step=3).__next__)
    # Each takes 3 seconds, of the 5 that a device has.
    answers = [phone.ask("version", device="eager") for _ in range(3)]
    assert [each.status_code for each in answers] == [200, 200, 429]
    assert answers[-1].headers["Retry-After"] == "10"


def test_the_page_with_the_code_can_be_turned_towards_the_players(book, location):
    beagle(book)
    book.note("Beagle", "A stowaway", secret=True)
    app = create_app(location)
    assert "serve --share" in app.test_client().get("/phones").text
    app.config["SHARE_URL"] = link = f"http://{HOST}:8106/{TOKEN}/"
    page = app.test_client().get("/phones").text
    assert link in page and '<img src="data:image/svg+xml' in page
    assert "stowaway" not in page
