"""Telling what a file or a pasted text holds, and entering it as ships or as rows."""

import re
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from keelbook.domain.errors import BadValue, Command, Option, quoted
from keelbook.domain.limits import FILE_BYTES
from keelbook.domain.values.dates import is_relative
from keelbook.domain.values.documents import naming
from keelbook.domain.values.names import pick
from keelbook.ledger.engine.inputs import File
from keelbook.ledger.engine.outcome import BookOutcome, Outcome
from keelbook.ledger.engine.stamps import Signed, typed_date
from keelbook.ledger.engine.writer import Writer
from keelbook.ledger.files.text import check_size, decode, read_bytes
from keelbook.ledger.files.workbook import is_workbook, read_sheets
from keelbook.ledger.imports.design import ShipFile
from keelbook.ledger.imports.destination import Destination
from keelbook.ledger.imports.spreadsheet.cells import (
    Grid,
    SheetColumns,
    is_table,
    sheet_to_read,
    table_of_sheet,
    table_of_text,
)
from keelbook.ledger.imports.spreadsheet.headings import ColumnNames, Headings
from keelbook.ledger.imports.spreadsheet.opening import OPENING_CHOICES
from keelbook.ledger.imports.spreadsheet.reading import SheetReading
from keelbook.ledger.imports.spreadsheet.rows import Defaults
from keelbook.ledger.imports.spreadsheet.run import ImportedRows, SpreadsheetImport

if TYPE_CHECKING:
    from keelbook.ledger.book import Book

Imported = Outcome | BookOutcome | ImportedRows
"""One ship, several ships, or a spreadsheet's rows."""

_KINDS = {".toml": "toml", ".json": "json", ".csv": "csv", ".tsv": "csv"}


@dataclass(frozen=True)
class Request:
    source: str
    name: str | None
    owner: str | None
    rules: File | None
    headings: Headings
    opening: str | None
    dry_run: bool
    signed: Signed


def from_file(
    book: "Book", file: File, encoding: str | None, sheet: str | None, request: Request
) -> Imported:
    source, piped = request.source, file == "-"
    data = sys.stdin.buffer.read(FILE_BYTES + 1) if piped else read_bytes(Path(file))
    if is_workbook(data):
        return _import_rows(book, _grid_of_workbook(data, sheet, request), request)
    if sheet is not None:
        raise BadValue(f"{source} is no workbook.", "Leave out ", Option("sheet"), ".")
    text, guessed = decode(data, source, encoding)
    result = _import_text(book, text, _KINDS.get(Path(file).suffix.casefold()), request)
    if not guessed:
        return result
    remark = (
        f"The file is not UTF-8, and was read as {guessed}. If its letters look wrong,"
        " name its encoding when you import it."
    )
    return replace(result, remarks=(remark, *result.remarks))


def from_text(book: "Book", text: str, request: Request) -> Imported:
    check_size(len(text), request.source)
    return _import_text(book, text.removeprefix("\ufeff"), None, request)


def sheet_columns(
    file: File, *, column: ColumnNames = (), encoding: str | None = None, sheet: str | None = None
) -> SheetColumns | None:
    """A spreadsheet's headings and first rows, and how `import_file` would read each column.

    It is `None` for a file that holds no table.
    """
    data, headings = read_bytes(Path(file)), Headings(column)
    if is_workbook(data):
        sheets = read_sheets(data, str(file))
        with naming(str(file)):
            chosen = sheets[sheet_to_read(sheets, sheet, headings)]
            return table_of_sheet(chosen, headings).columns()
    text = decode(data, str(file), encoding).text
    if (_KINDS.get(Path(file).suffix.casefold()) or _kind_of(text, headings)) != "csv":
        return None
    with naming(str(file)):
        return table_of_text(text, headings).columns()


def text_columns(text: str) -> SheetColumns | None:
    """As `sheet_columns`, for what was pasted."""
    text, headings = text.removeprefix("\ufeff"), Headings()
    return table_of_text(text, headings).columns() if _kind_of(text, headings) == "csv" else None


def _grid_of_workbook(data: bytes, chosen: str | None, request: Request) -> Grid:
    sheets = read_sheets(data, request.source)
    with naming(request.source):
        name = sheet_to_read(sheets, chosen, request.headings)
        with naming(f"sheet {quoted(name)}"):
            grid = table_of_sheet(sheets[name], request.headings).grid()
    if chosen is None and len(sheets) > 1:
        others = ", ".join(quoted(other) for other in sheets if other != name)
        grid.remarks.insert(0, f"The sheet {quoted(name)} was read, and not {others}.")
    return grid


def _import_text(book: "Book", text: str, kind: str | None, request: Request) -> Imported:
    source = request.source
    if not text.strip():
        raise BadValue(f"{source} is empty.", "Check that it was saved.")
    if re.match(r'\s*\{\s*"keelbook"\s*:\s*"dump"', text):
        raise BadValue(f"{source} is the dump of a whole book.", "Use ", Command("restore"), ".")
    kind = kind or _kind_of(text, request.headings)
    if kind in ("toml", "json"):
        if request.headings.mapped:
            raise BadValue(f"{source} has no columns.", "Leave out ", Option("column"), ".")
        read = ShipFile.from_toml if kind == "toml" else ShipFile.from_json
        return _import_ships(book, [read(text, source)], request)
    if kind == "prose":
        if ships := ShipFile.from_descriptions(text, source, request.rules):
            return _import_ships(book, ships, request)
        raise BadValue(
            f"{source} describes no ship, and holds no table of dated rows.",
            "A description must give the hull's tons, and a table needs a heading on each column.",
        )
    with naming(source):
        grid = table_of_text(text, request.headings).grid()
    return _import_rows(book, grid, request)


def _import_ships(book: "Book", ships: list[ShipFile], request: Request) -> Outcome | BookOutcome:
    if request.name and len(ships) > 1:
        raise BadValue(
            f"{request.source} describes {len(ships)} ships, which cannot share a name.",
            "Leave out ",
            Option("name"),
            ".",
        )
    packs, recorded = [ship.pack(request.rules) for ship in ships], not request.dry_run

    def command(writer: Writer) -> tuple[Outcome, ...]:
        into = Destination(book, writer, request.owner, request.rules, request.signed)
        return tuple(
            replace(ship.enter(into, pack, request.name), recorded=recorded)
            for ship, pack in zip(ships, packs, strict=True)
        )

    results = book.unit_of_work.write(command, dry_run=request.dry_run, creating=True)
    events = tuple(event for result in results for event in result.events)
    return results[0] if len(results) == 1 else BookOutcome(recorded, events, results)


def _import_rows(book: "Book", grid: Grid, request: Request) -> ImportedRows:
    opening = pick(request.opening, OPENING_CHOICES, "choice") if request.opening else None

    def command(writer: Writer) -> ImportedRows:
        date = request.signed.get("date")
        if date and is_relative(date):
            date = typed_date(writer, date)
        if request.name and not grid.is_log:
            writer.tables.branch(request.name)
        calendar = writer.tables.calendar or book.unit_of_work.calendar
        with naming(request.source):
            sheet = SheetReading(grid, calendar, Defaults(request.name, request.owner, date))
        into = Destination(book, writer, request.owner, request.rules, request.signed)
        rows = SpreadsheetImport(into, sheet, request.source, opening)
        return rows.run(book.reader.track, dry_run=request.dry_run)

    return book.unit_of_work.write(command, dry_run=request.dry_run, creating=True)


def _kind_of(text: str, headings: Headings) -> str:
    """For a text whose name does not say."""
    if text.lstrip().startswith("{"):
        return "json"
    if re.search(r"(?mi)^[ \t]*(system[ \t]*=|\[design)", text):
        return "toml"
    return "csv" if headings.mapped or is_table(text, headings) else "prose"
