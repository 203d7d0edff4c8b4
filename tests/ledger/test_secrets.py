"""The players' view of a book is compared with that of a book in which no secret happened."""

import re
import shlex
from pathlib import Path

import pytest

from command_line import CommandLine
from keelbook.ledger import PlayersBook
from ships import kestrel, parts, refused

START = "acquire B --template merchant_trader --price 20M --owner Tern --date 001-1105"
CAMPAIGN = f"""
    {START}
    deposit Tern 30M
    finance B mortgage
    retrofit B 'custom=Smuggling hold:5:700k' stateroom=+1 --date 040-1105 --secret
    note B 'The purser is a spy' --date 045-1105 --secret
    retrofit B custom=Galley:1:20k stateroom=+2 --date 050-1105
    damage B jump_drive low_berth=2 --date 060-1105 --note Sabotage --secret
    damage B power_plant --date 070-1105
    expense B 5555 Bribe --secret
    withdraw Tern 7777 Hush --secret
    repair B --date 080-1105
    remove B low_berth=4 custom=Galley
    income B 6666 Contraband --secret
    undo B #secret
    branch B plan
    fit B@plan library
    merge B@plan --date 090-1105
    pay B --date 100-1105
    tag B paid
    transfer B --to Auk --price 21M --date 110-1105
    note B 'A tracker pings' --date 300-1109 --secret
"""
READS = """
    show B | show B@plan | show B --at 065-1105 | price B | log B --all | log | blame B --all
    title B | diff B --at 010-1105 | inspect B | fleet | store --all | costs B | statement B --all
    branches B | balance | value B | crew B | trace B stateroom | trace B jump_drive
"""
FORMATS = ["toml", "markdown", "csv", "json", "html", "beancount", "usd", "twodsix"]


@pytest.mark.slow
def test_no_view_differs_from_that_of_a_book_without_the_secrets(keelbook, new_location, book):
    innocent = CommandLine(new_location())
    for line in CAMPAIGN.strip().splitlines():
        keelbook(shlex.split(line, comments=True))
        if "secret" not in line:
            innocent(line)
    reads = [read.strip() for line in READS.strip().splitlines() for read in line.split("|")]
    views = [*reads, *(f"{read} --json" for read in reads), "export --format beancount"]
    for view in [*views, *(f"export B --format {format}" for format in FORMATS)]:
        told = keelbook(f"{view} --players").stdout
        assert told == innocent(f"{view} --players").stdout, view
        numbers = (
            r'(?i)\bevents?"?:? \d|\bitem"?:? "?\d|"(number|command)": \d|\bT\d+-|\bNone\b(?<!none)'
        )
        assert not re.search(numbers, told), view
        assert book.head()[1][:12] not in told
    assert parts(book.show("B"))["stateroom"] == 10 + 1 + 2
    assert "[secret]" in keelbook("log B").stdout
    assert book.verify().ok


@pytest.fixture
def hold(keelbook, book):
    keelbook(START)
    return book.retrofit("B", "custom=Hold:80:1000", secret=True).events[-1].number


def test_legality_is_judged_on_the_true_ship(book, hold):
    with refused(book, "would not be legal"):
        book.retrofit("B", "stateroom=+2")


@pytest.mark.parametrize("verb", ["remove", "damage", "destroy"])
def test_an_open_command_on_a_secret_offers_to_reveal_it(book, hold, verb):
    with refused(book, rf"(?s)event {hold}: Retrofit.*reveal\('{hold}'\)"):
        getattr(book, verb)("B", "custom=Hold")
    book.reveal(hold)
    assert getattr(book, verb)("B", "custom=Hold").recorded


def test_revealing_can_be_undone(book, location, hold):
    with PlayersBook(location) as players:
        hidden = players.show("B")
        book.reveal(hold)
        assert players.show("B") == book.show("B") != hidden
        with refused(book, "is no secret"):
            book.reveal(hold)
        book.undo("B")
        assert (players.show("B"), [e.secret for e in players.log("B") if e.secret]) == (hidden, [])


def test_a_secret_that_rests_on_another_is_not_revealed_first(book, hold):
    damage = book.damage("B", "custom=Hold", secret=True).events[-1].number
    with refused(book, "depends on something"):
        book.reveal(damage)


@pytest.mark.parametrize(
    "order", [{"remove": "stateroom"}, {"parts": "jump_drive=B power_plant=B"}]
)
def test_a_secret_retrofit_only_adds(keelbook, book, order):
    keelbook(START)
    with refused(book, "can only add"):
        book.retrofit(
            "B", *order.get("parts", "").split(), remove=order.get("remove", ()), secret=True
        )


def test_the_players_view_neither_writes_nor_takes_numbers(keelbook, book, location, hold):
    for line in ("show B --at 3", "trace 20-1", "trace B custom=Hold"):
        assert not re.search(rf"\b{hold}\b|80", keelbook.refused(f"{line} --players"))
    with PlayersBook(location) as players:
        assert players.retrofit("B", "stateroom=+2", quote=True).legal
        for deed in (
            lambda: players.note("B", "Hm"),
            players.dump,
            lambda: players.query("SELECT 1"),
        ):
            with refused(book, "players' view cannot"):
                deed()


def test_a_backdated_secret_part_leaves_a_later_one_its_number(keelbook, book):
    keelbook(START)
    book.retrofit("B", "custom=Bug:0:100", secret=True, date="100-1105")
    result = book.retrofit("B", "custom=Camera:0:200", secret=True, date="050-1105", backdate=True)
    assert result.credits == 200 * 5 // 2
    customs = {key: value for key, value in parts(book.show("B")).items() if "custom" in key}
    assert customs == {"custom#901": "Bug:0:100", "custom#902": "Camera:0:200"}


@pytest.mark.parametrize("format", ["html", "beancount", "site"])
def test_a_note_reaches_the_players_as_it_was_written(keelbook, book, location, format):
    note = "Won at event 5, as item 3-1 of 2@10"
    keelbook(START)
    book.new("Boat", template="launch", system="cepheus")
    book.branch("B", "plan")
    book.retrofit("B@plan", "custom_hangar=20", "carried_craft=Boat")
    book.retrofit("B", "custom_hangar=20", "carried_craft=Boat")
    (item,) = book.remove("B", "stateroom=1").stored
    book.retrofit("B", from_store=item.item, price=100, note=note)
    book.income("B", 5)
    book.undo("B")
    if format == "site":
        book.publish("site")
        told = Path("site/ship-b.html").read_text(encoding="utf-8")
    else:
        with PlayersBook(location) as players:
            told = players.export("B", format)
    assert note in told
    assert "Won at an entry" not in told
    assert not re.search(r"(?i)\b(event|item) \d|\d@\d", told.replace(note, ""))


def test_a_secret_that_was_taken_back_is_not_revealed(book):
    kestrel(book)
    secret = book.income("Kestrel", 5_000, "A bribe", secret=True).events[-1].number
    book.branch("Kestrel", "plan")
    book.undo("Kestrel")
    with refused(book, "taken back"):
        book.reveal(secret)
    book.redo("Kestrel")
    assert book.reveal(secret).recorded
