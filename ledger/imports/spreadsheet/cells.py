"""Finding the table in a workbook or text file, its header row, and its cells by column."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from keelbook.domain import limits
from keelbook.domain.errors import BadValue, Option, quoted
from keelbook.domain.values.names import label_key, pick
from keelbook.ledger.files.workbook import Worksheet
from keelbook.ledger.imports.spreadsheet.columns import looks_dated, looks_like_a_sum
from keelbook.ledger.imports.spreadsheet.headings import ROLES, UNREAD, Headings, lacking, unread

_DELIMITERS = ",;\t|"
_ROWS_ABOVE_THE_HEADER = 50
_ROWS_SHOWN = 5
_DITTO = re.compile(r"(?i)[\"\u201c\u201d\u3003]{1,2}|''|,,|-\"-|ditto|do\.")


@dataclass(frozen=True)
class SheetColumns:
    """What a screen needs to let the user match columns, as `column={heading: role}`."""

    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    """The first few, each as long as `headings`."""
    guesses: tuple[str, ...]
    """The role in which each column would be read: `ignore`, or empty if it has none."""
    roles: dict[str, str]
    """Each role that can be chosen, with its caption."""


@dataclass
class Grid:
    titles: dict[str, str]
    """The sheet's own heading for each column that is read."""
    delimiter: str
    above: list[str]
    """The cells above the header."""
    rows: dict[int, dict[str, str]] = field(default_factory=dict)
    """The filled cells of each row, by the row's number as a spreadsheet shows it."""
    errors: dict[int, str] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)

    @property
    def is_log(self) -> bool:
        return "action" in self.titles

    def column(self, *names: str) -> list[str]:
        return [cells[name] for cells in self.rows.values() for name in names if name in cells]


class _Header(NamedTuple):
    """A candidate for the header row. Fields are ordered so that the greatest is likeliest."""

    whole: bool = False
    known: int = 0
    width: int = 0
    number: int = 0


class Table:
    """The header of a sheet and the rows below it, before any role is given to a column."""

    def __init__(
        self, records: Iterable[list[str]], found: _Header, headings: Headings, delimiter: str = ""
    ) -> None:
        rest = iter(records)
        self._above = [cell for row in islice(rest, found.number - 1) for cell in row if cell]
        self._found, self._headings, self._delimiter = found, headings, delimiter
        header = next(rest)
        self._rows = dict(_filled_rows(rest, header, found.number + 1))
        self._width = max(place for place, title in enumerate(header, start=1) if title)
        if not delimiter:
            self._width = max([self._width, *map(len, self._rows.values())])
        titles = enumerate(_padded(header, self._width), start=1)
        self._header = [title or f"Column {place}" for place, title in titles]
        self._below: list[list[str]] = [[] for _ in self._header]
        for row in self._rows.values():
            for cells, cell in zip(self._below, row, strict=False):
                cells += [cell] if cell else []
        self._roles = headings.roles(self._header, self._below)

    def columns(self) -> SheetColumns:
        rows = (_padded(row, self._width) for row in islice(self._rows.values(), _ROWS_SHOWN))
        return SheetColumns(tuple(self._header), tuple(map(tuple, rows)), (*self._roles,), ROLES)

    def grid(self) -> Grid:
        header, roles = self._header, self._roles
        self._headings.check(header, roles)
        if missing := self._headings.lacks(header):
            raise lacking(self._found.number, header, roles, self._below, missing)
        read = {place: role for place, role in enumerate(roles) if role not in ("", UNREAD)}
        titles = {role: header[place] for place, role in read.items()}
        grid = Grid(titles, self._delimiter, self._above)
        grid.remarks += unread(header, roles, self._below)
        last: dict[str, str] = {}
        for number, row in self._rows.items():
            if stray := next(filter(None, row[self._width :]), None):
                grid.errors[number] = (
                    f"{quoted(stray)} stands past the last column. Put quotes round any cell that"
                    f" holds {quoted(self._delimiter)}."
                )
                continue
            cells = {read[place]: cell for place, cell in enumerate(row) if cell and place in read}
            for role in [role for role, cell in cells.items() if _DITTO.fullmatch(cell)]:
                cells[role] = last.get(role, cells[role])
            last |= {k: v for k, v in cells.items() if k != "date" or looks_dated(v)}
            grid.rows[number] = cells
        return grid


def is_table(text: str, headings: Headings) -> bool:
    """Prose has commas too, so its header must be whole, or stand over dated rows."""
    found, delimiter = _header_of_text(text, headings)
    below = islice(_readable(text, delimiter), found.number, _ROWS_ABOVE_THE_HEADER)
    return found.whole or (found.number > 0 and any(map(_is_entry, below)))


def table_of_text(text: str, headings: Headings) -> Table:
    found, delimiter = _header_of_text(text, headings)
    if not found.number:
        raise _no_header()
    return Table(
        (_records if found.whole else _readable)(text, delimiter), found, headings, delimiter
    )


def table_of_sheet(sheet: Worksheet, headings: Headings) -> Table:
    if not (found := _header_in(sheet.cells, headings)).number:
        raise _no_header()
    return Table(sheet.cells, found, headings)


def sheet_to_read(sheets: Mapping[str, Worksheet], chosen: str | None, headings: Headings) -> str:
    """The sheet that is named, or else the only visible one that can be read."""
    if chosen is not None:
        return chosen if chosen in sheets else pick(chosen, sheets, "sheet")
    headers = {
        name: _header_in(sheet.cells, headings)
        for name, sheet in sheets.items()
        if not sheet.hidden
    }
    if not headers:
        raise BadValue("it has no visible sheet.", "Name one with ", Option("sheet"), ".")
    whole = [name for name, header in headers.items() if header.whole]
    if len(whole) > 1:
        raise BadValue(
            f"more than one sheet holds a log or accounts: {', '.join(map(quoted, whole))}.",
            "Import each in turn, with ",
            Option("sheet", whole[0]),
            ".",
            sheets=whole,
        )
    return max(headers, key=lambda name: headers[name][:3])


def _no_header() -> BadValue:
    return BadValue(
        "it has no header row.",
        "Begin an account sheet with date,description,money in,money out, or a log with"
        " date,ship,action,part,value,note.",
    )


def _header_of_text(text: str, headings: Headings) -> tuple[_Header, str]:
    found = ((_header_in(_readable(text, each), headings), each) for each in _DELIMITERS)
    return max(found, key=lambda each: each[0][:3])


def _header_in(records: Iterable[list[str]], headings: Headings) -> _Header:
    """The first whole header. Failing that, the likeliest row above the dated ones."""
    best, dated = _Header(), False
    for number, cells in enumerate(islice(records, _ROWS_ABOVE_THE_HEADER), start=1):
        known, width = headings.known(cells), sum(map(bool, cells))
        if not headings.lacks(cells):
            return _Header(True, known, width, number)
        dated = dated or _is_entry(cells)
        if not dated and width > 1 and (known, width) > best[1:3]:
            best = _Header(False, known, width, number)
    return best if best.known or dated else _Header()


def _is_entry(cells: list[str]) -> bool:
    return sum(map(bool, cells)) > 2 and any(map(_is_date, cells))


def _is_date(cell: str) -> bool:
    short = len(cell) <= limits.NUMBER_LENGTH and cell[:1].isdigit() and cell[-1].isdigit()
    return short and looks_dated(cell) and (not looks_like_a_sum(cell) or cell.count(".") == 2)


def _filled_rows(
    records: Iterable[list[str]], header: list[str], first: int
) -> Iterator[tuple[int, list[str]]]:
    repeated, count = list(map(label_key, header)), 0
    for number, cells in enumerate(records, start=first):
        if any(cells) and not cells[0].startswith("# ") and list(map(label_key, cells)) != repeated:
            if (count := count + 1) > limits.ROWS:
                raise BadValue(f"it has over {limits.ROWS:,} rows, the limit.", "Split it.")
            yield number, cells[: max(place for place, cell in enumerate(cells, 1) if cell)]


def _padded(cells: list[str], width: int) -> list[str]:
    return (cells + [""] * width)[:width]


def _readable(text: str, delimiter: str) -> Iterator[list[str]]:
    """With the wrong delimiter, a file's quotation marks make no sense."""
    with suppress(BadValue):
        yield from _records(text, delimiter)


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    file, number = io.StringIO(text, newline=""), 1
    try:
        for cells in csv.reader(file, delimiter=delimiter, skipinitialspace=True, strict=True):
            # An apostrophe is how a spreadsheet is told that +1 or 001-1105 is text.
            yield [re.sub(r"^'(?=[-+=@]|\d+-\d)", "", cell.strip()) for cell in cells]
            number += 1
    except csv.Error as error:
        raise BadValue(
            f"row {number} cannot be read as CSV ({error}).",
            "Close its quotation marks, and double any inside a cell.",
        ) from None
