"""Every method of `Book` that only reads, and how to ask it."""

import re
from dataclasses import is_dataclass, replace
from itertools import pairwise

import pytest

from keelbook.domain.rules.registry import get_system
from keelbook.ledger import CashEntry, Refusal, Tonight

OF_THE_BOOK = {
    "today": lambda book: book.today(),
    "ships": lambda book: book.ships(branches=True),
    "fleet": lambda book: book.fleet(),
    "balance": lambda book: book.balance(),
    "statement": lambda book: [book.statement(each, owner=True) for each in _owners(book)],
    "value": lambda book: [book.value(each, owner=True) for each in _owners(book)],
    "labels": lambda book: book.labels(),
    "store": lambda book: book.store(gone=True),
    "log": lambda book: book.log() + book.log(search="income"),
    "figures": lambda book: book.figures("cepheus", matching="retrofit terms"),
    "export": lambda book: book.export(format="beancount"),
}

OF_A_LINE = {
    "show": lambda book, ref: book.show(ref),
    "log": lambda book, ref: book.log(ref),
    "price": lambda book, ref: book.price(ref),
    "price_part": lambda book, ref: book.price_part(ref),
    "blame": lambda book, ref: book.blame(ref, gone=True),
    "trace": lambda book, ref: [book.trace(ref, part) for part in _things_aboard(book, ref)[:1]],
    "diff": lambda book, ref: book.diff(ref, ref.partition("@")[0]),
    "title": lambda book, ref: book.title(ref),
    "inspect": lambda book, ref: book.inspect(ref),
    "branches": lambda book, ref: book.branches(ref),
    "tags": lambda book, ref: book.tags(ref),
    "costs": lambda book, ref: book.costs(ref),
    "statement": lambda book, ref: book.statement(ref),
    "value": lambda book, ref: book.value(ref),
    "crew": lambda book, ref: book.crew(ref, gone=True),
    "cutaway": lambda book, ref: book.cutaway(ref),
    "tonight": lambda book, ref: book.tonight(ref),
    "fortunes": lambda book, ref: book.fortunes(ref),
    "lives": lambda book, ref: book.lives(ref),
}

FORMATS = ("toml", "markdown", "csv", "json", "beancount")


def _engagements(book):
    ships = [each.ship for each in book.fleet() if each.system == "hybrid"]
    return [book.engage(*pair) for pair in pairwise(ships)]


ASKED_AT_THE_END = {
    "verify": lambda book: book.verify(),
    "dump": lambda book: list(book.dump()),
    "query": lambda book: book.query("SELECT * FROM trace"),
    "engage": _engagements,
    "undoable": lambda book: book.undoable(),
    "receipt": lambda book: book.receipt("key"),
    "offer": lambda book: book.offer("cepheus"),
    "offered_templates": lambda book: book.offered_templates("freeform"),
    "export_rules": lambda book: book.export_rules("cepheus"),
    "catalogue": lambda book: [book.catalogue(ship) for ship in book.ships()],
    # It writes only in a book of an older format, which `tests/release` has.
    "upgrade": lambda book: book.upgrade(),
}

ASKED_ELSEWHERE = {"publish", "dossier", "backup", "head"}
NEED_NO_BOOK = {"close", "exists", "label", "parts", "templates", "schema"}
READERS = {*OF_THE_BOOK, *OF_A_LINE, *ASKED_AT_THE_END, *ASKED_ELSEWHERE, *NEED_NO_BOOK}


def reports(book):
    """By method and ship. A ship that is not in service may have a refusal for an answer."""
    found = {(name, ""): ask(book) for name, ask in OF_THE_BOOK.items()}
    for ref in found["ships", ""]:
        for name, ask in OF_A_LINE.items():
            found[name, ref] = _answer(book, ref, ask)
    return found


def documents(book, ref):
    formats = (*FORMATS, *get_system(book.show(ref).system).formats)
    found = {
        (name, ref): _answer(book, ref, lambda *_, n=name: book.export(ref, n)) for name in formats
    }
    return found | {("dossier", ref): book.dossier(ref)}


def _things_aboard(book, ref):
    return sorted(life.part for life in book.lives(ref).parts if life.until is None)


def _owners(book):
    return sorted(each.owner for each in book.balance() if each.owner)


def _answer(book, ref, ask):
    try:
        return ask(book, ref)
    except Refusal as refusal:
        if type(refusal) is not Refusal or book.show(ref).status == "in service":
            raise
        return refusal.cause


def as_they_stand(found):
    """A log keeps what was taken back, and the corrections. Here it has only what counts."""
    return {
        key: [each for each in report if each.counts and not _NO_ENTRY.match(each.type)]
        if key[0] == "log"
        else report
        for key, report in found.items()
    }


_NO_ENTRY = re.compile("Command(Undone|Redone|Reverted|sPulled)|EventAmended|SecretRevealed")
_OF_ONE_COPY = {"event", "number", "command", "item", "thing", "things", "origin"}
_OF_ONE_COPY |= {"author", "recorded"}  # Of a row that both imported, each keeps its own.
_NUMBERS = re.compile(r"\b([Ee]vents?|[Ii]tem):? [0-9]+(-[0-9]+)?|(?<=[0-9])@[0-9]+")


def in_any_copy(value):
    """Without what each copy has of its own: its numbers, and the order of one day's entries."""
    if isinstance(value, Tonight):
        value = replace(value, latest=())  # In the order in which this copy was given them.
    elif isinstance(value, CashEntry):
        value = replace(value, cash=0)  # It runs through the day's order. The closing cash stays.
    if is_dataclass(value):
        value = vars(value)
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        shared = (k for k in value if k not in _OF_ONE_COPY and not str(k).endswith("_event"))
        return {key: in_any_copy(value[key]) for key in sorted(shared, key=str)}
    if isinstance(value, list | tuple):
        return sorted(map(in_any_copy, value), key=repr)
    if isinstance(value, str):
        return sorted(_NUMBERS.sub("", value).splitlines())
    return value


def differences(one, other, path=""):
    """Where two answers differ, in a line each."""
    if is_dataclass(one) and type(one) is type(other):
        one, other = vars(one), vars(other)
    if one == other:
        return []
    if isinstance(one, dict) and isinstance(other, dict):
        keys = {**one, **other}
        return [d for k in keys for d in differences(one.get(k), other.get(k), f"{path} {k}")]
    if isinstance(one, str) and isinstance(other, str):
        one, other = one.splitlines(), other.splitlines()
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        ours, theirs = [a for a in one if a not in other], [b for b in other if b not in one]
        if len(ours) == len(theirs) == 1 and not isinstance(ours[0], str):
            return differences(ours[0], theirs[0], path)
        one, other = (ours, theirs) if ours or theirs else (one, other)
    return [f"{path}: {one!r:.500} != {other!r:.500}"]


def assert_same(one, other):
    found = differences(one, other)
    if found:
        pytest.fail("\n".join(found[:8]))
