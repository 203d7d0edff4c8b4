import random
import shutil
from contextlib import suppress
from pathlib import Path
from typing import get_args

import pytest

from keelbook.domain.events import EVENT_TYPES
from keelbook.domain.events.base import Model
from keelbook.ledger import Book, Clash, PlayersBook, Refusal
from keelbook.projections.redaction import unnumbered
from ships import STATEROOM, beagle, kestrel, parts, refused

OTHER = "laptop.keelbook"


@pytest.fixture
def other(book):
    beagle(book)
    beagle(book, "Basset")
    book.backup(OTHER)
    with Book(OTHER, author="second") as copy:
        yield copy


def shown(book):
    refs = sorted(book.ships(branches=True))
    sheets = [unnumbered(book.show(ref)) for ref in refs]
    return (
        [
            (s.ship, s.branch, s.owner, s.parts, s.price, s.paid, set(s.damage), s.date)
            for s in sheets
        ],
        sorted(map(repr, unnumbered(book.store(gone=True)))),
        [sorted(map(repr, book.statement(ship).owners)) for ship in sorted(book.ships())],
        sorted(map(repr, book.balance())),
    )


def exchange(book, other):
    Path("ours.jsonl").write_text("".join(book.dump()), encoding="utf-8")
    book.pull(OTHER)
    other.pull("ours.jsonl")
    assert shown(book) == shown(other)


def test_if_only_the_other_moved_on_the_two_become_one(book, other):
    other.retrofit("Beagle", "stateroom=+1")
    other.close()
    untouched = Path(OTHER).read_bytes()
    assert not book.pull(OTHER, dry_run=True).recorded
    assert (book.pull(OTHER).identical, Path(OTHER).read_bytes()) == (True, untouched)
    assert book.head() == other.head()
    assert book.pull(OTHER).events == 0


def test_pulling_back_does_not_claim_that_the_other_lacks_work(keelbook, book, other):
    book.deposit("Ana", 5)
    other.deposit("Bren", 7)
    other.pull(book.backup("ours.keelbook").location)
    other.close()
    assert f"If {OTHER} lacks work" in keelbook(f"pull {OTHER}").stdout


def test_their_commands_follow_ours_with_every_reference_mapped(book, other):
    kestrel(book)
    other.clone("Beagle", "Borzoi")
    other.commission("Borzoi")
    other.retrofit("Beagle", "stateroom=+2", price="1M", note="Cheap")
    (item,) = other.remove("Beagle", "stateroom=2").stored
    other.branch("Borzoi", "plan")
    other.retrofit("Borzoi@plan", from_store=f"{item.item}:1")
    other.merge("Borzoi@plan")
    other.amend(other.sell(item.item, price=5).events[0].number, price=7)
    other.tag("Borzoi", "new")
    exchange(book, other)
    here = book.store(gone=True)[0].item
    assert here != item.item
    assert [(s.what, s.amount) for s in book.trace(here).steps] == [
        ("bought", 1_000_000),
        ("stored", None),
        ("fitted", STATEROOM * 3 // 2),
        ("sold", 7),
    ]
    refit = next(entry for entry in book.log("Beagle") if entry.note == "Cheap")
    assert (refit.author, refit.origin) == ("second", OTHER)
    assert not book.merge("Borzoi@plan").recorded
    heads = book.head(), other.head()
    exchange(book, other)
    assert (book.head(), other.head()) == heads
    assert parts(book.undo("Borzoi").sheet)["stateroom"] == 4
    assert (book.verify().ok, other.verify().ok) == (True, True)


@pytest.mark.parametrize(
    "both",
    [
        lambda book, side: book.transfer("Beagle", to=side, price=1, date=f"10{len(side)}-1105"),
        lambda book, side: book.retrofit("Beagle", f"stateroom={4 + len(side)}"),
        lambda book, side: book.remove("Beagle", "turret"),
        lambda book, side: book.rename("Beagle", side),
        lambda book, side: book.finance("Beagle", lender=side),
    ],
)
def test_a_clash_names_both_and_an_undo_is_the_way_out(book, other, both):
    both(book, "Auk")
    both(other, "Petrel")
    with refused(book, rf"(?s)here, event \d+ .*in {OTHER}, event \d+ .*revert", Clash):
        book.pull(OTHER)
    book.undo(book.ships()[0])
    exchange(book, other)
    assert (book.verify().ok, other.verify().ok) == (True, True)


def test_two_ships_of_one_name_clash_until_one_is_renamed(book, other):
    kestrel(book)
    kestrel(other)
    with refused(book, "two ships would be called Kestrel"):
        book.pull(OTHER)
    other.rename("Kestrel", "Merlin")
    exchange(book, other)


def test_an_unrelated_or_altered_book_is_refused(book, other):
    with Book("stranger.keelbook") as stranger:
        beagle(stranger)
    with refused(book, "no event in common"):
        book.pull("stranger.keelbook")
    other.income("Beagle", 700)
    Path("dump.jsonl").write_text("".join(other.dump()).replace(":700", ":900"), encoding="utf-8")
    with refused(book, "does not match its hash"):
        book.pull("dump.jsonl")


def play(book, dice, side):
    ship = dice.choice(book.ships(branches=True))
    when = {"date": f"{dice.randint(20, 60):03}-1105", "backdate": True}
    item = dice.choice([each.item for each in book.store()] or ["0-0"])
    moves = [
        lambda: book.retrofit(ship, f"low_berth=+{dice.randint(1, 3)}", **when),
        lambda: book.remove(ship, dice.choice(["stateroom", "low_berth"]), **when),
        lambda: book.retrofit(ship, from_store=item, **when),
        lambda: book.sell(f"{item}:1", price=100, **when),
        lambda: book.damage(ship, "stateroom", **when),
        lambda: book.repair(ship, **when),
        lambda: book.income(ship, dice.randint(1, 999), **when),
        lambda: book.transfer(ship, to=side, price=1_000, **when),
        lambda: book.branch(ship, f"{side}{dice.randint(1, 99)}"),
        lambda: book.merge(ship, **when),
        lambda: book.undo(ship),
        lambda: book.undo(),
        lambda: book.redo(),
        lambda: book.revert(book.head()[0] - dice.randrange(6)),
        lambda: book.amend(book.head()[0] - dice.randrange(6), price=dice.randint(1, 2)),
        lambda: book.rename_owner(*dice.sample(["Tern", "Auk", "Petrel"], 2)),
        lambda: book.expense(ship, dice.randint(1, 2), secret=True, **when),
        lambda: book.pay(ship, **when),
        lambda: book.deposit(dice.choice([side, "Tern"]), dice.randint(1, 999), **when),
        lambda: book.finance(ship, price=1_000, additional=True, **when),
        lambda: book.pay(ship, settle=True, **when),
        lambda: beagle(book, f"{side} {dice.randint(1, 99)}"),
    ]
    with suppress(Refusal):
        dice.choice(moves)()


@pytest.mark.slow
@pytest.mark.file_book
def test_random_histories_end_alike_or_clash_from_both_sides(other):
    joined = 0
    for seed in range(6):
        dice = random.Random(seed)
        other.close()
        with Book(shutil.copy(OTHER, f"a{seed}")) as a, Book(shutil.copy(OTHER, f"b{seed}")) as b:
            for _ in range(3):
                for _ in range(3):
                    play(a, dice, "Auk")
                    play(b, dice, "Petrel")
                try:
                    a.pull(b.label)
                except Clash as clash:
                    with refused(b, "Both copies", Clash):
                        b.pull(a.label)
                    for copy, figure in ((a, "revert_here"), (b, "revert_there")):
                        for event in clash.figures[figure]:
                            copy.revert(event)
                    if "revert" not in str(clash):
                        break
                    a.pull(b.label)
                b.pull(a.label)
                assert shown(a) == shown(b), seed
                assert a.pull(b.label).events == b.pull(a.label).events == 0
                joined += 1
            assert a.verify().ok, seed
    assert joined > 6


def test_every_whole_number_in_an_event_is_known_to_be_a_reference_or_not():
    def whole_numbers(model):
        for name, field in model.model_fields.items():
            kinds = [field.annotation, *get_args(field.annotation)]
            yield from [name] * (int in kinds and not field.metadata)
            for inner in filter(lambda kind: Model in getattr(kind, "__mro__", ()), kinds):
                yield from whole_numbers(inner)

    found = {name for kind in EVENT_TYPES.values() for name in whole_numbers(kind)}
    plain = """advanced age amount arrears credits days down events hits in_shares months points
        price price_after price_before principal seed shares size sold_for units yard_credits"""
    assert sorted(found) == plain.split()


@pytest.mark.parametrize("call", [f"pull {OTHER}", "backup new.keelbook", "rebuild", "verify"])
def test_what_needs_the_book_to_itself_is_refused_in_a_batch(book, other, call):
    method, *arguments = call.split()
    with refused(book, "part of a batch"):
        book.batch(lambda _: (book.note("Beagle", "Quiet"), getattr(book, method)(*arguments)))


def test_the_players_cannot_tell_that_a_secret_was_pulled(book, other, location):
    book.note("Basset", "Quiet")
    other.note("Beagle", "The purser is a spy", secret=True)
    book.pull(OTHER)
    other.note("Beagle", "Quiet too")
    with PlayersBook(location) as players:
        assert players.log() == []
    book.pull(OTHER)
    assert book.log()[-1].summary == f"Pulled 1 event from {OTHER}"
