"""How 1.1.0 wrote the files beside this one, with tests/support on its path.

They are never written again.
"""

import gzip
import json
import os
import tomllib
from contextlib import chdir
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from command_line import CommandLine
from keelbook.ledger import Book
from stories import shown

HERE = Path(__file__).resolve().parent


def play(lines, openings):
    for line in lines:
        if line in openings:
            play(openings[line], openings)
            continue
        copy = "there" if line.startswith("there: ") else "here"
        command = line.removeprefix("there: ")
        status = 1 if command.startswith("refused: ") else 0
        CommandLine(f"{copy}.keelbook")(command.removeprefix("refused: "), status)


def freeze(name, path):
    """Writes a book's dump, and returns its line of shown.json."""
    with Book(path) as book:
        dump = gzip.compress("".join(book.dump()).encode(), mtime=0)
        (HERE / f"{name}.jsonl.gz").write_bytes(dump)
        last_date = book.balance()[0].date
        then = {"head": book.head()[1], "last_date": last_date, "shown": shown(book, last_date)}
    return f"{json.dumps(name)}: {json.dumps(then)}"


def write():
    if version("keelbook") != "1.1.0" or (HERE / "shown.json").exists():
        raise SystemExit("These books are written once, by 1.1.0.")
    os.environ["KEELBOOK_AUTHOR"] = "referee"
    stories = tomllib.loads((HERE / "stories.toml").read_text(encoding="utf-8"))
    openings, files = stories.pop("openings"), stories.pop("files")
    rows = []
    for subject, told in stories.items():
        for title, lines in told.items():
            with TemporaryDirectory() as folder, chdir(folder):
                for file, text in files.items():
                    Path(file).write_text(text, encoding="utf-8")
                play(lines, openings)
                copies = sorted(Path().glob("*.keelbook"))
                for copy in copies:
                    which = f"-{copy.stem}" if len(copies) > 1 else ""
                    rows.append(freeze(f"{subject}-{title}{which}", copy))
    (HERE / "shown.json").write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    write()
