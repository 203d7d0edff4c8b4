import json
import re
import shlex
from pathlib import Path

import pytest

from command_line import CommandLine
from keelbook.domain.systems.cepheus import SYSTEM
from keelbook.ledger import PlayersBook
from keelbook.projections.site.pages import file_names
from ships import beagle, kestrel, refused

CAMPAIGN = """
    acquire B --template merchant_trader --price 20M --owner Tern --date 001-1105
    deposit Smuggler 9999 Hush --secret
    finance B mortgage
    retrofit B 'custom=Smuggling hold:5:700k' stateroom=+1 --date 040-1105 --secret
    retrofit B custom=Galley:1:20k stateroom=+2 --date 050-1105
    damage B jump_drive low_berth=2 --date 060-1105 --note Sabotage --secret
    damage B power_plant --date 070-1105
    income B 6666 Contraband --secret
    repair B --date 080-1105
    remove B low_berth=4 custom=Galley
    note B Mistake
    undo B
    acquire C --template merchant_trader --price 10M --owner Tern
    branch B plan
    fit B@plan library
    merge B@plan --date 090-1105
    stake B Ana=3
    transfer B --to Auk --price 21M --date 110-1105
    note B 'A tracker pings' --date 300-1109 --secret
"""
SITE = Path("site")


def contents(folder=SITE):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir() if path.is_file()}


@pytest.mark.slow
def test_the_site_is_that_of_a_book_in_which_no_secret_happened(
    keelbook, new_location, location, book
):
    innocent = CommandLine(new_location())
    for line in CAMPAIGN.strip().splitlines():
        keelbook(shlex.split(line))
        if "--secret" not in line:
            innocent(line)
    head = book.head()
    assert keelbook.json("publish site") == innocent.json("publish innocent")
    keelbook("rebuild")
    book.publish("again")
    with PlayersBook(location) as players:
        players.publish("theirs")
    assert contents() == contents("innocent") == contents("again") == contents("theirs")
    cash_books = {"cash-ana.html", "cash-auk.html", "cash-tern.html"}
    assert set(contents()) == {
        "index.html",
        "purse.html",
        "ship-b.html",
        "ship-c.html",
        *cash_books,
    }
    everything = b"".join(contents().values()).decode()
    assert not re.search(r"Smuggl|Sabotage|1109|(?i:\bevents? \d)|\bNone\b", everything)
    assert (book.head(), book.show("B").date) == (head, "300-1109")


def test_a_revealed_secret_is_published_until_that_is_undone(book):
    kestrel(book)
    secret = book.note("Kestrel", "A stowaway", secret=True).events[-1].number
    book.publish(SITE)
    before = contents()
    book.reveal(secret)
    book.publish(SITE)
    assert b"A stowaway" in contents()["ship-kestrel.html"]
    book.undo("Kestrel")
    book.publish(SITE)
    assert contents() == before


def test_only_its_own_unchanged_pages_are_removed(book):
    for name in ("Auk", "Skua"):
        kestrel(book, name)
    book.publish(SITE)
    auk, skua = (contents()[f"ship-{name}.html"] for name in ("auk", "skua"))
    theirs = {
        "notes.txt": b"Ours.",
        "ship-map.html": b"<p>A map",
        "ship-auk-in-1105.html": auk,
        "ship-skua.html": skua.replace(b"Tern", b"Us"),
    }
    for name, content in theirs.items():
        (SITE / name).write_bytes(content)
    book.rename("Auk", "Petrel")
    book.rename("Skua", "Fulmar")
    result = book.publish(SITE)
    assert result.removed == ("ship-auk.html",)
    assert {name: page for name, page in contents().items() if name not in result.files} == theirs


@pytest.mark.parametrize("obstacle", ["file", "edited", "folder", "link", "dangling link"])
def test_anothers_file_is_not_overwritten_and_then_nothing_is_written(book, obstacle):
    kestrel(book)
    book.publish(SITE)
    book.publish("elsewhere")
    index = SITE / "index.html"
    page = index.read_bytes()
    index.unlink()
    if obstacle == "folder":
        index.mkdir()
    elif "link" in obstacle:
        index.symlink_to(Path("elsewhere", "index.html" if obstacle == "link" else "no").resolve())
        if not index.is_symlink():
            pytest.skip("Wine only pretends to make a link")
    else:
        index.write_bytes(page + b"<p>Welcome" if obstacle == "edited" else b"")
    book.rename("Kestrel", "Auk")
    before = contents(), contents("elsewhere")
    with refused(book, r"(?s)would overwrite.*index\.html"):
        book.publish(SITE)
    assert (contents(), contents("elsewhere")) == before


def test_a_page_with_windows_line_ends_is_still_its_own(book):
    kestrel(book)
    book.publish(SITE)
    before = contents()
    for name, page in before.items():
        (SITE / name).write_bytes(page.replace(b"\n", b"\r\n"))
    book.publish(SITE)
    assert contents() == before


@pytest.mark.parametrize(
    ("folder", "why"),
    [
        ("file", "not a folder"),
        ("file/in", "Cannot publish"),
        ("", "no name"),
        ("x" * 999, "Cannot publish"),
    ],
    ids=["a file", "in a file", "empty", "too long"],
)
def test_a_folder_that_cannot_be_is_refused(book, folder, why):
    kestrel(book)
    Path("file").write_text("Mine.")
    with refused(book, why):
        book.publish(folder)
    assert contents(".") == {"file": b"Mine."}


def test_no_folder_is_made_without_a_book_or_from_a_batch(keelbook, book):
    assert "no book" in keelbook.refused("publish site")
    kestrel(book)
    with refused(book, "part of a batch"):
        book.batch(lambda inside: inside.publish(SITE))
    assert not SITE.exists()


def test_a_book_with_no_ship_has_a_purse(book):
    book.deposit("Tern", 500)
    assert book.publish(SITE).files == ("cash-tern.html", "index.html", "purse.html")
    assert b"<dt>Net worth</dt><dd>Cr500<" in contents()["purse.html"]


def test_any_name_has_a_safe_file_of_its_own_and_a_later_ship_takes_no_ones():
    names = ["Maße", "MASSE!", "masse.", "CON", "nul.txt", "COM¹", "../../up", "a\\b:c", "index"]
    names += ["\u9df9", "\u96bc", "..", "\u00e9", "e\u0301?", "W" * 200, "W" * 199, "\u212a", "k "]
    files = file_names(names)
    assert len(set(files.values())) == len(names)
    assert all(re.fullmatch(r"ship-[a-z0-9-]{1,62}\.html", file) for file in files.values())
    assert (files["Maße"], files["CON"]) == ("ship-masse.html", "ship-con.html")
    assert file_names(names[:1]).items() <= files.items()


def test_a_ship_that_cannot_be_assessed_is_named_and_the_rest_published(
    keelbook, book, monkeypatch
):
    beagle(book)
    kestrel(book)
    book.publish(SITE)

    def broken(*_):
        raise ZeroDivisionError

    monkeypatch.setattr(type(SYSTEM), "assess", broken)
    keelbook("rebuild")
    result = json.loads(keelbook("publish site --json").stdout)
    assert [each["ship"] for each in result["left_out"]] == ["Beagle"]
    assert set(contents()) == {"index.html", "purse.html", "cash-tern.html", "ship-kestrel.html"}
    assert b"Beagle" in contents()["index.html"]
    assert b"could not be valued" in contents()["purse.html"]
    assert "Beagle cannot be assessed" in keelbook("publish site").stderr
