"""Fill the catalogue block of each page in docs/systems from its system's pack.

Run it after changing a pack or a catalogue: `uv run python docs/generate_catalogues.py`.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from keelbook.domain.rules.registry import SYSTEM_NAMES
from keelbook.ledger import Book
from keelbook.projections.reports.catalogue import PartEntry, by_group

PAGES = Path(__file__).with_name("systems")
START, END = "<!-- catalogue -->", "<!-- /catalogue -->"


def refreshed(system: str, page: str) -> str:
    """The page with its block as the pack now has it."""
    (before, rest), (_, after) = page.split(START), page.split(END)
    assert END in rest, f"the {system} page closes its catalogue block before opening it"
    return "\n".join([before + START, *_catalogue(system), "", END + after])


def _catalogue(system: str) -> Iterator[str]:
    yield f"`keelbook parts {system}` prints this, and with a word the parts that mention it."
    for group, entries in by_group(Book.parts(system)).items():
        yield from ("", f"### {group}", "", "| Part | What it is | Size | Cost | Origin |")
        yield "|---|---|---|---|---|"
        yield from map(_row, entries)


def _row(entry: PartEntry) -> str:
    notes = [entry.about, "Required." * entry.required, "Fixed in service." * entry.fixed]
    about = " ".join(filter(None, notes))
    words = (re.sub(r"[*<]", r"\\\g<0>", text) for text in (about, entry.size, entry.cost))
    cells = (cell.replace("|", r"\|") for cell in (f"`{entry.syntax}`", *words, entry.origin))
    return f"| {' | '.join(cells)} |"


def main() -> None:
    for system in SYSTEM_NAMES:
        path = PAGES / f"{system}.md"
        page = refreshed(system, path.read_text(encoding="utf-8"))
        path.write_text(page, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
