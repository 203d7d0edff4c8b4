from pathlib import Path

import pytest

from keelbook.cli.call import Call
from keelbook.cli.output import write_output
from keelbook.ledger import Book, Refusal
from ships import KESTREL, kestrel


@pytest.fixture(autouse=True)
def _a_ship(book):
    kestrel(book)


def test_an_export_is_a_design_file_on_standard_output_by_default(keelbook, book):
    text = book.export("Kestrel", "toml")
    assert keelbook("export Kestrel").stdout == text
    assert keelbook.json("export Kestrel") == {"format": "toml", "text": text}


@pytest.mark.parametrize(
    ("name", "format"),
    [("k.MD", "markdown"), ("k.csv", "csv"), ("k.json", "json"), ("k.txt", "toml")],
)
def test_the_outputs_suffix_chooses_the_format(keelbook, book, name, format):
    assert keelbook.json(f"export Kestrel --output {name}") == {"format": format, "path": name}
    assert Path(name).read_text(encoding="utf-8") == book.export("Kestrel", format)


def test_no_book_is_ever_overwritten(keelbook):
    with Book("other.keelbook") as other:
        kestrel(other)
    assert "is a book" in keelbook.refused("export Kestrel --output other.keelbook")
    for target in ("other.keelbook", "./other.keelbook-wal"):
        assert "is a book" in keelbook.refused(f"export Kestrel --book other.keelbook -o {target}")
    assert keelbook.json("show Kestrel --book other.keelbook")["price"] == KESTREL


def test_a_failure_part_way_leaves_the_old_file_and_nothing_else():
    def pieces():
        yield "half"
        raise OSError(28, "No space left on device")

    Path("k.toml").write_text("old", encoding="utf-8")
    with pytest.raises(Refusal, match=r"Cannot write k\.toml: No space"):
        write_output(Call("campaign.keelbook", False, {}), "k.toml", pieces())
    assert {p.name: p.read_text(encoding="utf-8") for p in Path().iterdir()} == {"k.toml": "old"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--output no/such/folder.toml", "Cannot write no/such/folder.toml"),
        ("--output .", "Cannot write ."),
        ("--format tmol --output k.toml", "Did you mean toml"),
        ("--format usd --output k.txt", "points ships cannot be exported as usd"),
    ],
)
def test_a_refused_export_writes_no_file(keelbook, options, message):
    assert message in keelbook.refused(f"export Kestrel {options}")
    assert list(Path().iterdir()) == []
