"""Every screen and form, on a campaign that has something for each to show."""

import re
from html import unescape
from inspect import getmembers
from io import BytesIO
from zipfile import ZipFile

import pytest

from keelbook.cli.web.actions import ACTIONS
from keelbook.cli.web.controls import PLACES, in_controls
from keelbook.cli.web.downloads import downloads
from keelbook.cli.web.screens import SCREENS
from keelbook.domain.rules.registry import SYSTEM_NAMES
from keelbook.ledger import Book, Command, Option, Refusal
from ships import STATEROOM, beagle, kestrel, parts

WITHOUT_A_SCREEN = {
    **dict.fromkeys(
        ("batch", "once", "receipt", "close", "exists", "head", "undoable"),
        "Every page's plumbing.",
    ),
    **dict.fromkeys(
        ("catalogue", "offer", "offered_templates", "parts", "templates", "ships", "labels"),
        "They fill the pickers.",
    ),
    "fit": "The designer fits and removes as one command.",
    "cutaway": "The picture is drawn from the sheet that a page already has.",
    "backup": "It writes to a path, which a page must not choose. The Book page gives a dump.",
    "query": "SQL is for programs.",
    "schema": "JSON Schema is for editors.",
    "solve": "Lay down a hull, and ask the shipwright from its Plans tab.",
}
DOWNLOADS = ("dossier", "export", "export_rules", "publish", "dump")
SECRET = "the purser is a spy"


def test_every_method_of_book_has_a_screen_or_a_reason(visitor):
    methods = {name for name, member in getmembers(Book, callable) if not name.startswith("_")}
    shown = {a.method for a in ACTIONS} | {m for s in SCREENS.values() for m in s.reads}
    routes = visitor.client.application.view_functions
    shown |= {name for name in DOWNLOADS if f"{downloads.name}.{name}" in routes}
    assert methods - shown == WITHOUT_A_SCREEN.keys()


@pytest.fixture
def campaign(book):
    beagle(book)
    kestrel(book, commissioned=False)
    book.finance("Beagle")
    book.hire("Beagle", "Mara", post="pilot")
    book.retrofit("Beagle", "missile=12", remove="stateroom=2", days=0)
    book.damage("Beagle", "jump_drive")
    book.stake("Beagle", "Mara=1")
    book.deposit("Tern", 5_000)
    book.stake("Tern", "Ana=1", owner=True)
    book.note("Beagle", SECRET, secret=True, date="100-1105")
    book.branch("Beagle", "roomy")
    book.fit("Beagle@roomy", "low_berth=1")
    return book


def crawl(visitor):
    """Every page that links lead to, once for each ship."""
    pages, waiting = {}, ["/"]
    while waiting:
        address = waiting.pop()
        kind = (address.partition("?")[0], *re.findall(r"[?&](?:ship|owner)=([^&]*)", address))
        if kind not in pages:
            response = visitor.client.get(address)
            assert response.status_code == 200, (address, response.text)
            pages[kind] = response.text if response.mimetype == "text/html" else ""
            waiting += map(unescape, re.findall(r'<a [^>]*href="(/[^"]*)"', pages[kind]))
    return pages


@pytest.mark.slow
def test_links_lead_to_every_screen_and_form_and_none_speaks_of_the_terminal(visitor, campaign):
    pages = crawl(visitor)
    reached = {kind[0].lstrip("/") or "fleet" for kind in pages}
    # These are buttons, or show only on a closed plan, an old book, a hybrid ship or a full hold.
    elsewhere = {"search", "undo", "redo", "reopen_branch", "upgrade", "engage", "unload"}
    assert {*SCREENS, *(action.name for action in ACTIONS)} - reached == elsewhere
    for kind, page in pages.items():
        # Sharing is started from the terminal, so its page must say how.
        assert kind[0] in ("/dossier", "/phones") or not re.search(
            r"terminal|keelbook [a-z]|fit \w+=|\s--[a-z]", page
        ), kind


def test_no_form_opens_on_a_refusal_of_what_nobody_typed(visitor, book):
    beagle(book)
    book.damage("Beagle", "jump_drive", date="100-1105")
    book.branch("Beagle", "roomy")
    book.fit("Beagle@roomy", "low_berth=1")
    for name in ("design", "damage", "repair", "pay", "transfer", "hire", "finance"):
        assert 'class="refusal"' not in visitor.get(f"/{name}", ship="Beagle"), name
    assert 'id="quote"' in visitor.get("/merge", ship="Beagle@roomy")


@pytest.mark.slow
def test_the_players_see_no_secret_number_or_referees_page(player, campaign):
    head, pages = campaign.head(), crawl(player)
    for kind, page in pages.items():
        assert not re.search(rf"{SECRET}|\b(entry|event) \d|value=\"record\"|>None<", page), kind
    quotes = {action.name for action in ACTIONS if action.players}
    for name in {"book", "rules", *(action.name for action in ACTIONS)} - quotes:
        assert "referee" in player.get(f"/{name}", 404, ship="Beagle")
    player.get("/dump", 422)
    player.send("/design", "Beagle", {"was:stateroom": "2", "part:stateroom": "3"}, status=403)
    assert campaign.head() == head


def test_the_party_sees_no_rivals_ship_or_purse(party, campaign):
    campaign.acquire("Corsair", template="merchant_trader", price="9M", owner="Vargr")
    campaign.remove("Corsair", "stateroom=1")
    campaign.deposit("Vargr", 31_337)
    pages = crawl(party)
    assert ("/ship", "Beagle") in pages
    for kind, page in pages.items():
        assert not re.search("Corsair|Vargr|31,337", page), kind
    party.get("/ship", 404, ship="Corsair")


@pytest.mark.parametrize("system", SYSTEM_NAMES)
def test_each_system_has_every_screen(visitor, book, system):
    for name in ("Wren", "Tit"):
        book.acquire(name, system=system, template=Book.templates(system)[0].key, price=1)
    for name, screen in SCREENS.items():
        if (
            screen.of in ("ship", "either")
            and name not in ("trace", "part")
            and (name != "engage" or system == "hybrid")
        ):
            visitor.get(f"/{name}", ship="Wren", other="Tit")
    for name in ("damage", "transfer", "finance", "hire", "adopt", "solve_retrofit"):
        visitor.get(f"/{name}", ship="Wren")


@pytest.mark.parametrize("end", ["retire", "lose", "scrap"])
def test_a_ship_that_has_left_service_keeps_its_screens(visitor, book, end):
    kestrel(book)
    visitor.send(f"/{end}", "Kestrel")
    for name in ("ship", "design", "parts", "price", "money", "crew", "papers", "branches"):
        visitor.get(f"/{name}", ship="Kestrel")


def test_undoing_the_laying_down_ends_at_the_fleet(visitor, book):
    visitor.lay_down("points", {"name": "Wren", "template": "kharos_freighter"})
    assert "<h1>Fleet</h1>" in visitor.send("/undo", "Wren")
    assert book.ships() == []


def secret_entry(book):
    return str(next(entry.number for entry in book.log("Beagle") if entry.secret))


FORMS = [
    ("damage", "Beagle", {"parts": "turret#1"}, lambda b: "turret#1" in b.show("Beagle").damaged),
    ("damage", "Beagle", {"roll": "9"}, lambda b: b.log("Beagle")[-1].type != "NoteRecorded"),
    ("repair", "Beagle", {"parts": "jump_drive"}, lambda b: not b.show("Beagle").damage),
    (
        "destroy",
        "Beagle",
        {"parts": "stateroom", "parts:stateroom": "2"},
        lambda b: b.show("Beagle").destroyed,
    ),
    (
        "use",
        "Beagle",
        {"parts:standard_missile": "5"},
        lambda b: parts(b.show("Beagle"))["standard_missile"] == 7,
    ),
    (
        "note",
        "Beagle",
        {"text": "Late", "date": "050-1105", "backdate": "yes"},
        lambda b: b.log("Beagle", since="050-1105", until="050-1105"),
    ),
    ("pay", "Beagle", {"date": "100-1105"}, lambda b: b.statement("Beagle").owed == 0),
    ("repay", "Beagle", {}, lambda b: not b.costs("Beagle").loans),
    ("income", "Beagle", {"amount": "1.5M"}, lambda b: b.statement("Beagle").income == 1_500_000),
    (
        "finance",
        "Beagle",
        {"model": "mortgage", "price": "1M", "additional": "yes"},
        lambda b: len(b.costs("Beagle").loans) == 2,
    ),
    (
        "stake",
        "Beagle",
        {"holder": "Ivo", "shares": "3"},
        lambda b: {s.holder: s.shares for s in b.value("Beagle").stakes} == {"Mara": 1, "Ivo": 3},
    ),
    (
        "borrow",
        "Beagle",
        {"price": "120,000", "months": "12"},
        lambda b: b.costs("Beagle").loans[1].monthly == 10_000,
    ),
    (
        "regular_bill",
        "Beagle",
        {"label": "Insurance", "amount": "70", "every": "year"},
        lambda b: [line.amount for line in b.costs("Beagle").yearly] == [70],
    ),
    ("load", "Beagle", {"name": "Ore", "tons": "9"}, lambda b: b.show("Beagle").hold.used == 9),
    (
        "remove",
        "Beagle",
        {"parts": "turret#1"},
        lambda b: "turret#1" not in parts(b.show("Beagle")),
    ),
    ("payout", "Beagle", {"amount": "70"}, lambda b: b.balance("Mara")[0].cash == 70),
    (
        "withdraw",
        None,
        {"owner": "Tern", "amount": "9", "to": "Mara"},
        lambda b: b.balance("Mara")[0].cash == 9,
    ),
    (
        "rename_owner",
        None,
        {"owner": "Tern", "name": "Auk"},
        lambda b: b.show("Beagle").owner == "Auk",
    ),
    ("hire", "Beagle", {"name": "Ivo", "post": "engineer"}, lambda b: len(b.crew("Beagle")) == 2),
    ("dismiss", "Beagle", {"others": "Mara"}, lambda b: not b.crew("Beagle")),
    (
        "sell",
        None,
        {"item": lambda b: b.store()[0].item, "count": "1", "price": "5"},
        lambda b: b.store()[0].count == 1,
    ),
    ("design", "Beagle", {"from_store": lambda b: b.store()[0].item}, lambda b: not b.store()),
    (
        "reveal",
        "Beagle",
        {"event": secret_entry},
        lambda b: not any(e.secret for e in b.log("Beagle")),
    ),
    (
        "amend",
        "Beagle",
        {"event": secret_entry, "date": "090-1105"},
        lambda b: b.show("Beagle").date == "090-1105",
    ),
    (
        "revert",
        "Beagle",
        {"event": secret_entry},
        lambda b: not all(e.counts for e in b.log("Beagle")),
    ),
    ("undo", None, {}, lambda b: b.show("Beagle@roomy").parts == b.show("Beagle").parts),
    ("tag", "Beagle", {"name": "war"}, lambda b: b.tags("Beagle")),
    ("rename", "Beagle", {"name": "Hound"}, lambda b: "Hound" in b.ships()),
    ("clone", "Beagle", {"name": "Hound"}, lambda b: b.show("Hound").status == "yard"),
    ("retire", "Beagle", {}, lambda b: b.show("Beagle").status == "retired"),
    ("acquire", "Kestrel", {"price": "700"}, lambda b: b.show("Kestrel").paid == 700),
    ("roll", None, {"name": "Die"}, lambda b: "Die" in b.ships()),
    ("close_branch", "Beagle@roomy", {}, lambda b: b.branches("Beagle")[1].closed),
    ("rename_branch", "Beagle@roomy", {"name": "cold"}, lambda b: b.show("Beagle@cold")),
    (
        "merge_into",
        "Beagle@roomy",
        {"into": "Beagle"},
        lambda b: "low_berth" in parts(b.show("Beagle")),
    ),
    (
        "solve_retrofit",
        "Kestrel",
        {"demands:speed": "4", "branch": "fast"},
        lambda b: parts(b.show("Kestrel@fast"))["speed"] == 4,
    ),
    (
        "adopt",
        "Kestrel",
        {"figure": "retrofit.terms", "value": "graded"},
        lambda b: b.figures(ship="Kestrel", matching="retrofit.terms").figures[0].value == "graded",
    ),
    (
        "import_text",
        None,
        {"text": lambda b: b.export("Kestrel"), "name": "Copy"},
        lambda b: b.show("Copy").price == b.show("Kestrel").price,
    ),
]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "ship", "typed", "done"), FORMS, ids=[row[0] for row in FORMS])
def test_a_form_previews_then_records_once(visitor, campaign, name, ship, typed, done):
    fields = {key: value(campaign) if callable(value) else value for key, value in typed.items()}
    form, head = visitor.form(ship, fields), campaign.head()
    query = {"ship": ship, "system": "bands"}
    preview = visitor.post(f"/{name}", form | {"intent": "preview"}, 200, **query)
    assert "nothing is written yet" in preview
    assert campaign.head() == head
    assert re.search(">(Recorded|Undone)<", visitor.post(f"/{name}", form, **query))
    assert done(campaign)
    head = campaign.head()
    assert "Already recorded" in visitor.post(f"/{name}", form, **query)
    assert campaign.head() == head


def test_a_ships_page_opens_on_what_is_broken_owed_and_in_the_yard(visitor, book):
    beagle(book)
    book.damage("Beagle", "jump_drive", date="100-1105")
    book.retrofit("Beagle", "stateroom", days=9)
    page = visitor.get("/ship", ship="Beagle")
    assert re.search(r"(?s)9 more days.*What is owed.*overdue.*What is broken.*Jump drive", page)


def test_an_upload_is_previewed_and_entered_once_under_its_own_name(visitor, book):
    beagle(book)
    rows = b"date,ship,action,part,value\n020-1105,Beagle,retrofit,stateroom,+1\n"
    form, paid = visitor.form(None), book.show("Beagle").paid

    def upload(content, status=303, **changes):
        sent = form | changes | {"file": (BytesIO(content), "../refits.csv")}
        return visitor.post("/import_file", sent, status)

    preview = upload(rows, 200, intent="preview")
    assert "New rows: 1" in preview
    assert "Beagle: its parts change" in preview
    assert "It breaks a rule" not in preview
    assert "../refits.csv is empty" in upload(b"", 422)
    upload(rows, 403, token="wrong")
    assert book.show("Beagle").paid == paid
    upload(rows)
    assert "Already recorded" in upload(rows)
    assert "would change nothing" in upload(rows, 422, key="0" * 16)
    assert book.show("Beagle").paid == paid + STATEROOM * 5 // 2


def test_a_typed_path_is_never_read_as_a_file(visitor, book, tmp_path):
    kestrel(book)
    (design := tmp_path / "own.toml").write_text(book.export("Kestrel"), encoding="utf-8")
    page = visitor.send("/import_file", None, {"file": str(design), "name": "Copy"}, status=422)
    assert "Choose “File”" in page


def test_the_players_site_comes_as_an_archive_without_secrets(visitor, campaign):
    site = ZipFile(BytesIO(visitor.client.get("/publish").data))
    pages = [site.read(name).decode() for name in site.namelist() if name.endswith(".html")]
    assert any("Beagle" in page for page in pages)
    assert not any(SECRET in page for page in pages)


def test_a_remedy_names_a_control_or_is_left_unsaid():
    refusal = Refusal("No.", "Use ", Command("pay"), ", or add ", Option("location"), ".")
    assert in_controls(refusal) == "No. Use “Pay the bills”."
    assert in_controls(Refusal("No.", "Add ", Option("max_rows"), ".")) == "No."
    assert {"upgrade", "restore", "rebuild", "verify", "reveal", "store"} <= PLACES.keys()


@pytest.mark.file_book
def test_a_pull_points_out_what_both_copies_entered(visitor, book):
    kestrel(book)
    with Book(book.backup("laptop.keelbook").location) as other:
        for copy in (book, other):
            copy.deposit("Ana", 5)
        upload = BytesIO("".join(other.dump()).encode())
    page = visitor.send("/pull", None, {"other": (upload, "laptop.jsonl")}, status=200)
    assert "Pull from laptop.jsonl" in page
    assert f"take back entry {book.head()[0]}" in page
