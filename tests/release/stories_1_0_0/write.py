"""How 1.0.0 wrote the files beside this one. They are never written again."""

import gzip
import json
import shlex
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from typer.testing import CliRunner

from keelbook.cli.main import build_app
from keelbook.ledger import Book
from keelbook.projections.json_form import dumps

HERE = Path(__file__).parent
START = "acquire B --template merchant_trader --price 20M --owner Tern --date 001-1105"
SHEET = ("status", "owner", "tier", "date", "price", "paid", "damaged", "destroyed")


def play(lines, path):
    for line in lines:
        if "ITEM" in line:
            with Book(path) as book:
                line = line.replace("ITEM", book.store()[-1].item)
        words = ["--book", str(path), *shlex.split(START if line == "START" else line)]
        result = CliRunner().invoke(build_app(), words, env={"KEELBOOK_AUTHOR": "referee"})
        assert result.exit_code == 0, f"{line}\n{result.output}"


def shown(book):
    sheets = {ref: book.show(ref) for ref in book.ships(branches=True)}
    return {
        "head": book.head()[1],
        "sheets": {ref: {key: vars(each)[key] for key in SHEET} for ref, each in sheets.items()},
        "designs": {ref: {p.part: p.value for p in each.parts} for ref, each in sheets.items()},
        "store": book.store(gone=True),
        "accounts": {ship: book.statement(ship).owners for ship in book.ships()},
    }


def write():
    stories = tomllib.loads((HERE / "stories.toml").read_text(encoding="utf-8"))
    rows = []
    for subject, told in stories.items():
        for title, lines in told.items():
            name = f"{subject}-{title}"
            with TemporaryDirectory() as folder:
                play(lines, path := Path(folder, "book.keelbook"))
                with Book(path) as book:
                    dump = gzip.compress("".join(book.dump()).encode(), mtime=0)
                    (HERE / f"{name}.jsonl.gz").write_bytes(dump)
                    rows.append(f"{json.dumps(name)}: {dumps(shown(book))}")
    (HERE / "shown.json").write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    write()
