"""Older events are upcast, and a ship that cannot be assessed fails alone."""

import gzip
import json
from hashlib import sha256
from pathlib import Path

from keelbook.domain.events.codec import decode
from keelbook.domain.values.documents import canonical
from keelbook.ledger import Book
from keelbook.ledger.files.dump import dump_lines
from keelbook.ledger.storage.chain import Record
from ships import beagle, kestrel

HERE = Path(__file__).parent


def test_an_old_agreed_price_is_known_by_a_field_and_amended_as_before(book):
    book.restore(HERE / "format_1" / "dump.jsonl")
    refit = next(entry for entry in book.log("Cepheus", types="retrofit") if entry.note)
    (row,) = book.query("SELECT version, data FROM events WHERE number = ?", [refit.number]).rows
    assert [line.agreed for line in decode("RetrofitApplied/3", row["data"]).lines][-1]
    assert row["version"] == 3
    paid = book.show("Cepheus").paid
    assert book.amend(refit.number, price="400k").paid == paid - 1_000_000 + 400_000
    assert sum(line.agreed for line in book.price("Cepheus").payments) == 1


def test_a_charge_by_an_earlier_releases_rules_is_a_remark(keelbook):
    dump = (HERE / "stories_1_0_0" / "prices-software.jsonl.gz").read_bytes()
    Path("dump.jsonl").write_bytes(gzip.decompress(dump))
    keelbook("restore dump.jsonl")
    report = keelbook.json("verify")
    (charge,) = report["charge_differences"]
    assert (charge["credits"], charge["credits_today"]) == (250_000, 100_000)
    assert "rules of release 1.0.0" in report["remarks"][0]


def rewritten(dump, old, new):
    """The dump with its packs edited, and sealed again."""
    hashes, previous = {}, ""
    for line in list(dump)[1:]:
        event = json.loads(line)
        content = event["content"]
        if old in content.get("text", ""):
            content["text"] = content["text"].replace(old, new)
            hashes[content["hash"]] = sha256(content["text"].encode()).hexdigest()
        content |= {
            key: hashes[content[key]] for key in ("hash", "pack") if content.get(key) in hashes
        }
        record = Record.sealed(previous, event["number"], event["type"], canonical(content))
        previous = record.hash
        yield record


def test_a_ship_that_cannot_be_assessed_fails_alone_by_name(keelbook, new_location):
    with Book(new_location()) as whole:
        beagle(whole)
        kestrel(whole)
        records = list(rewritten(whole.dump(), "[hulls.200]", "[lost.200]"))
    Path("dump.jsonl").write_text("".join(dump_lines(records, 1)), encoding="utf-8")
    keelbook("restore dump.jsonl")
    for line in (
        "show Beagle",
        "price Beagle",
        "retrofit Beagle stateroom",
        "export Beagle -f json",
    ):
        assert "Beagle cannot be assessed" in keelbook.refused(line), line
    for at in ("", "--at 001-1106"):
        assert [bool(ship["fault"]) for ship in keelbook.json(f"fleet {at}")] == [True, False]
    keelbook("retrofit Kestrel speed=+1")
    for line in ("dump", "rebuild", "log Beagle"):
        keelbook(line)
    assert "Beagle cannot be assessed" in keelbook.json("verify")["remarks"][0]
