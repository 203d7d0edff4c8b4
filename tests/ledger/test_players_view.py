"""The players' view is made of the open entries alone, and may be narrowed to some owners."""

import re
import sqlite3
from pathlib import Path

import pytest

from keelbook.ledger import Book, PlayersBook
from keelbook.ledger.engine import unit_of_work
from keelbook.projections.tables.rows import TABLES
from ships import parts, refused

UPKEEP = 39_903


def start(book):
    book.acquire("B", template="merchant_trader", price="20M", owner="Tern", date="001-1105")


def last(outcome):
    return outcome.events[-1].number


def site(book, folder, **options):
    book.publish(folder, **options)
    return {path.name: path.read_text(encoding="utf-8") for path in Path(folder).iterdir()}


@pytest.fixture(autouse=True)
def _started(book):
    start(book)


@pytest.fixture
def players(location):
    with PlayersBook(location) as view:
        yield view


@pytest.fixture
def twin(new_location, book):
    """A book in which no secret happens."""
    with Book(new_location(), author=book.unit_of_work.author) as other:
        start(other)
        yield other


def test_corrections_beside_secrets_leave_no_trace_of_them(book, twin):
    for each in (book, twin):
        income = last(each.income("B", 100))
        if each is book:
            secret = last(book.expense("B", 7, secret=True, date="200-1105"))
            book.amend(secret, price=8)
        each.revert(income)
        fuel = last(each.expense("B", 5, "Fuel", date="020-1105", backdate=True))
        if each is book:
            book.revert(secret)
            book.undo()
        each.amend(fuel, date="021-1105", price=6, note="Dearer")
        each.undo()
        each.redo()
    assert site(book, "ours") == site(twin, "theirs")
    assert book.verify().ok


def test_a_correction_has_the_date_of_what_it_corrects(book, players):
    book.note("B", "x", secret=True, date="200-1105")
    income = last(book.income("B", 100, date="020-1105", backdate=True))
    book.amend(income, price=120)
    book.undo("B")
    assert [(entry.date, entry.summary) for entry in players.log("B")[-2:]] == [
        ("020-1105", "Amended an entry"),
        ("020-1105", "Undid an entry"),
    ]
    assert (players.today().date, book.today().date) == ("020-1105", "200-1105")


WITHDRAWN = re.compile(r"(?i).{0,60}(?:\bspy|31,?337).{0,60}")


def all_told(book, players, ref="B", **at):
    reports = ("show", "blame", "title", "price", "price_part", "statement", "dossier")
    told = [getattr(players, report)(ref, **at) for report in reports]
    told += [players.log(ref, **at), players.log(ref, all_branches=True, **at), players.log()]
    told += [players.log(search="spy"), players.tonight(ref), players.labels(), players.store()]
    told += [players.branches("B"), players.tags("B"), players.export(None, "beancount")]
    return str([*told, site(book, "ours")])


@pytest.mark.parametrize("secret", [False, True])
def test_what_is_undone_leaves_the_players_view_until_it_is_redone(book, players, secret):
    if secret:
        book.note("B", "x", secret=True)
    book.batch(
        lambda b: [
            b.note("B", "the captain is a spy"),
            b.income("B", 31_337, "Spy's pay", category="Spying"),
            b.retrofit("B", "custom=Spy hole:1:31337"),
            b.deposit("Spymaster", 31_337),
            b.branch("B", "spy"),
            b.tag("B", "spying"),
        ]
    )
    book.undo(note="The spy is a secret")
    assert not WITHDRAWN.findall(all_told(book, players))
    assert players.log("B")[-1].summary == "Undid an entry"
    assert "the captain is a spy" in book.log("B")[-1].summary
    book.redo()
    assert "the captain is a spy" in site(book, "ours")["ship-b.html"]
    assert "Spy hole" in players.log(search="hole")[0].summary


def test_an_amended_entry_shows_only_as_it_stands_even_at_an_earlier_tag(book, players):
    income = last(book.income("B", 31_337, note="From the spy", date="005-1105"))
    refit = last(book.retrofit("B", "library", price=31_337, note="For the spy"))
    hole = last(book.retrofit("B", "custom=Spy hole:1:100"))
    book.tag("B", "then")
    book.amend(income, note="Still the spy")
    book.amend(income, price=120, note="Mail", date="004-1105", why="No spy")
    book.amend(refit, price=500, note="")
    book.revert(hole)
    for at in (None, "then"):
        assert not WITHDRAWN.findall(all_told(book, players, at=at))
    (entry,) = players.log("B", types="income")
    assert (entry.date, entry.amount, entry.note, entry.amended) == ("004-1105", 120, "Mail", None)
    assert "Spy hole" in str(book.show("B", at="then"))


def test_a_plan_does_not_repeat_a_withdrawn_note(book, players):
    first, second = (last(book.note("B", text)) for text in ("A spy", "Another spy"))
    book.note("B", "Fair winds")
    book.branch("B", "p")
    book.revert(first)
    book.amend(second, note="A cook")
    assert not WITHDRAWN.findall(all_told(book, players, "B@p"))
    assert [entry.note for entry in players.log("B@p", types="note")] == [
        "",
        "A cook",
        "Fair winds",
    ]


def test_the_undo_of_a_partly_secret_batch_is_that_of_its_open_part(book, twin):
    book.batch(
        lambda b: [
            b.deposit("Smuggler", 9, secret=True),
            b.note("B", "Spy", secret=True),
            b.income("B", 100),
            b.expense("B", 7, secret=True),
        ]
    )
    twin.income("B", 100)
    for step in ("undo", "redo"):
        getattr(book, step)()
        getattr(twin, step)()
        assert site(book, "ours") == site(twin, "theirs")
    assert book.verify().ok


def test_users_text_stays_as_typed(book, players):
    label = "Fuel 10@500 for event 5, item 3-1"
    book.expense("B", 5, label)
    book.retrofit("B", "custom=Item 3-1 of event 5:1:100")
    assert players.log("B")[-2].summary == f"Expense of Cr5: {label}"
    for format in ("html", "beancount"):
        assert label in players.export("B", format)
    for format in ("toml", "markdown", "json", "csv"):
        assert "Item 3-1 of event 5" in players.export("B", format)


def test_crafts_and_store_items_have_no_numbers(keelbook, book):
    book.note("B", "x", secret=True)
    book.new("Boat", template="launch", system="cepheus")
    book.branch("B", "plan")
    book.retrofit("B", "custom_hangar=20", "carried_craft=Boat")
    book.damage("B", "carried_craft")
    book.branch("B", "later")
    book.destroy("B@later", "carried_craft")
    (item,) = book.remove("B", "stateroom=2").stored
    book.retrofit("B@plan", "library")
    book.retrofit("B", from_store=f"{item.item}:1")
    book.sell(item.item, price=5)
    reads = "show B|show B@later|log B --all|blame B --all|price B|price B carried_craft|branches B"
    reads += "|diff B B@plan B@later|store --all|statement B --all|trace B carried_craft"
    reads += "|trace B stateroom|price B stateroom"
    views = [f"{read}{how}" for read in reads.split("|") for how in ("", " --json")]
    formats = ("toml", "markdown", "csv", "json", "html", "beancount", "usd", "twodsix")
    for view in [*views, *(f"export B@later --format {format}" for format in formats)]:
        told = keelbook(f"{view} --players").stdout
        assert not re.findall(r"(?i)\b(?:event|item) \d.{0,40}|\d@\d.{0,40}", told), view


def test_an_undated_entry_takes_the_referees_today_and_moves_the_players(book, players):
    book.expense("B", 5, secret=True, date="287-1105")
    assert players.today().date == "001-1105"
    book.pay("B")
    # Nine months have ended by day 287.
    paid = players.log("B")[-1]
    assert (paid.date, paid.summary) == ("287-1105", f"Paid Cr{9 * UPKEEP:,} towards the bills")
    assert (players.today().date, players.show("B").arrears) == ("287-1105", 0)


def test_an_open_repair_leaves_a_secret_hit(book, players):
    book.damage("B", "jump_drive", secret=True)
    book.damage("B", "jump_drive")
    book.repair("B")
    assert [each.hits for each in book.show("B").damage] == [1]
    assert players.show("B").damage == ()


def test_a_plan_with_secret_work_is_merged_only_once_that_is_told(book):
    book.branch("B", "p")
    secret = last(book.retrofit("B@p", "custom=Hold:5:1000", secret=True))
    book.retrofit("B@p", "stateroom=+1")
    with refused(book, rf"(?s)holds secret work.*event {secret}: Retrofit"):
        book.merge("B@p")
    book.reveal(secret)
    assert len(book.merge("B@p").changes) == 2


def test_a_secret_on_the_ship_itself_does_not_stop_a_merge(book, players):
    book.retrofit("B", "custom=Hold:5:1000", secret=True)
    book.branch("B", "p")
    book.note("B@p", "x", secret=True)
    book.retrofit("B@p", "stateroom=+1")
    book.merge("B@p")
    assert set(parts(book.show("B"))) - set(parts(players.show("B"))) == {"custom#901"}
    assert parts(players.show("B"))["stateroom"] == 10 + 1


def test_the_referee_is_told_what_a_secret_payment_has_made_credit(book, players):
    book.pay("B", 20_000, secret=True, date="040-1105")
    remarks = book.pay("B").remarks
    assert "Cr20,000 of it is now credit, since that was paid in secret." in remarks
    assert (book.balance("Tern")[0].owed, players.balance("Tern")[0].owed) == (-20_000, 0)


def test_a_revealed_entry_is_as_if_it_had_been_open(book, twin):
    secret = last(book.income("B", 100, secret=True))
    book.amend(secret, price=120)
    book.branch("B", "p")
    book.reveal(secret)
    twin.amend(last(twin.income("B", 100)), price=120)
    twin.branch("B", "p")
    assert site(book, "ours") == site(twin, "theirs")
    assert not any(entry.secret for entry in book.log("B"))
    assert book.verify().ok


def test_the_players_read_none_of_the_referees_tables(book, players):
    book.remove("B", "stateroom=1")
    book.note("B", "x", secret=True)
    read = set()

    def noting(action, table, *_):
        assert action not in (sqlite3.SQLITE_INSERT, sqlite3.SQLITE_DELETE)
        read.add(table)
        return sqlite3.SQLITE_OK

    with players.reader.tables() as tables:
        tables.connection.set_authorizer(noting)
        for report in ("show", "log", "dossier", "statement", "blame", "branches", "tags"):
            getattr(players, report)("B")
        players.show("B", at="001-1105")
        players.store()
        players.export(None, "beancount")
        tables.connection.set_authorizer(None)
    assert "players_timeline" in read
    assert read.isdisjoint(table.name for table in TABLES.values())


def test_verify_finds_an_edit_of_the_players_tables_and_rebuild_mends_it(book, players):
    book.note("B", "x", secret=True)
    book.storage.connection.execute("UPDATE players_ships SET owner = 'Auk'")
    (fault,) = book.verify().faults
    assert "`players_ships` differs" in fault.message
    book.storage.connection.execute("DROP TABLE players_tags")
    assert not book.verify().ok
    with refused(book, "rebuild"):
        players.fleet()
    book.rebuild()
    assert [entry.owner for entry in players.fleet()] == ["Tern"]


def test_an_open_entry_that_rests_on_a_secret_stops_only_the_players(book, players, monkeypatch):
    secret = last(book.retrofit("B", "custom=Hold:5:1000", secret=True))
    with monkeypatch.context() as unchecked:
        unchecked.setattr(unit_of_work, "keeping_secrets", lambda writer, command: command(writer))
        book.remove("B", "custom=Hold")
    report = book.verify()
    assert report.ok
    assert "rests on a secret" in report.remarks[-1]
    with refused(book, "rests on a secret"):
        players.fleet()
    book.reveal(secret)
    assert players.show("B") == book.show("B")


def test_the_players_cannot_find_an_items_number_by_asking(book, players):
    (item,) = book.remove("B", "stateroom=1").stored
    with refused(book, "knows no item by its number"):
        players.retrofit("B", from_store=item.item, quote=True)
    book.branch("B", "q")
    book.retrofit("B@q", from_store=item.item)
    book.sell(item.item, price=5)
    assert item.item in book.branches("B")[-1].merge.obstacles[0]
    assert item.item not in players.branches("B")[-1].merge.obstacles[0]
    with refused(book, "^That clashes with another entry[^0-9]*$"):
        players.merge("B@q", quote=True)


@pytest.fixture
def rival(book):
    book.acquire("Corsair", template="merchant_trader", price="9M", owner="Vargr")
    book.remove("Corsair", "stateroom=1")
    book.deposit("Vargr", 31_337)
    book.undo()
    book.acquire("Sold", template="launch", price="4M", owner="Tern")
    book.transfer("Sold", to="Auk", price="3M", date="010-1105")
    book.deposit("Ana", 5)


@pytest.mark.usefixtures("rival")
@pytest.mark.parametrize("secret", [False, True])
def test_owners_keep_rivals_out_of_the_view(book, location, secret):
    if secret:
        book.note("B", "x", secret=True)
    with PlayersBook(location, owner=["tern", "Ana"]) as party:
        assert party.ships() == ["B"]
        for at in (None, "005-1105"):
            assert party.balance("Tern", at=at) == book.balance("Tern", at=at)
            assert [entry.ship for entry in party.fleet(at=at)] == ["B"]
        told = [party.balance(), party.balance(at="010-1105"), party.log(), party.store()]
        told += [party.export(None, "beancount"), site(party, "theirs")]
        assert not re.search("Vargr|Corsair|31,?337", str(told))
        assert [each.owner for each in party.balance()] == ["Tern", "Ana"]
        with refused(book, "no ship called 'Corsair'"):
            party.show("Corsair")
        with refused(book, "no owner called 'Vargr'"):
            party.publish("site", owner="Vargr")
        assert party.retrofit("B", "stateroom=+1", quote=True).legal
    assert site(book, "ours", owner=["Tern", "Ana"]) == told[-1]


@pytest.mark.usefixtures("rival")
def test_publish_says_whose_ships_and_purses_it_wrote(keelbook):
    said = " ".join(keelbook("publish site").stdout.split())
    assert "ships and purses of Tern, Vargr, Auk and Ana" in said
    assert "--owner" in said
    narrowed = keelbook.json("publish site --owner Tern --owner Ana")
    assert narrowed["owners"] == ["Tern", "Ana"]
    assert sorted(narrowed["removed"]) == [
        "cash-auk.html",
        "cash-vargr.html",
        "ship-corsair.html",
        "ship-sold.html",
    ]
    assert "Did you mean Tern" in keelbook.refused("publish site --owner Terrn")
    assert "Add --players" in keelbook.refused("serve --owner Tern")
    assert "no owner called" in keelbook.refused("serve --players --owner Nobody")
