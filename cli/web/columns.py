"""An import's columns, matched by choosing from a list beside each one's first rows."""

from contextlib import suppress
from typing import NamedTuple

from keelbook.cli.web.fields import Arguments, Visit, prefixed
from keelbook.ledger import Refusal
from keelbook.ledger.imports.sources import sheet_columns, text_columns
from keelbook.ledger.imports.spreadsheet.cells import SheetColumns


class Column(NamedTuple):
    heading: str
    cells: list[str]
    guess: str
    chosen: str
    """Empty until the user overrules the guess."""


class Matching(NamedTuple):
    columns: list[Column]
    roles: dict[str, str]


def matching(visit: Visit) -> Matching | None:
    """`None` unless what was sent is a table."""
    if (found := _found(visit)) is None:
        return None
    chosen = dict(prefixed(visit.sent, "column:"))
    columns = [
        Column(heading, [row[place] for row in found.rows], guess, chosen.get(heading, ""))
        for place, (heading, guess) in enumerate(zip(found.headings, found.guesses, strict=True))
        if heading
    ]
    return Matching(columns, found.roles)


def with_columns(visit: Visit, given: Arguments) -> Arguments:
    """A choice that was made for an earlier file is dropped."""
    found = matching(visit) if any(role for _, role in prefixed(visit.sent, "column:")) else None
    mapped = {each.heading: each.chosen for each in found.columns if each.chosen} if found else {}
    return given | {"column": mapped}


def _found(visit: Visit) -> SheetColumns | None:
    sent = visit.sent
    # The import itself says what is wrong with a file that cannot be read.
    with suppress(Refusal):
        if file := visit.uploads.get("file"):
            encoding, sheet = (sent.get(name, "").strip() or None for name in ("encoding", "sheet"))
            return sheet_columns(file, encoding=encoding, sheet=sheet)
        return text_columns(sent.get("text", ""))
    return None
