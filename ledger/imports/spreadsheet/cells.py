"""Finding the table in a workbook or text file, its header row, and its cells by column."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from keelbook.domain import limits
from keelbook.domain.errors import BadValue, Option, did_you_mean, quoted
from keelbook.domain.values.documents import naming
from keelbook.domain.values.names import label_key, pick, snake
from keelbook.ledger.files.workbook import SheetCells
from keelbook.ledger.imports.spreadsheet.actions import CALLED
from keelbook.ledger.imports.spreadsheet.columns import looks_dated

COLUMNS = {
    "date": "when day",
    "ship": "ship_name vessel",
    "secret": "hidden",
    "action": "event operation",
    "part": "parts component item",
    "value": "new_value quantity qty",
    "note": "notes comment comments remarks description",
    "price": "cost credits amount",
    "author": "by entered_by",
    "owner": "buyer to new_owner",
    "tier": "",
    "system": "",
    "template": "",
    "waive": "waiver",
    "days": "",
    "yard": "shipyard",
    "place": "location",
    "condition": "",
    "age": "",
    "seller": "",
    "salvaged": "",
    "unstripped": "",
    "kept_by": "",
    "with_loan": "",
    "down": "down_payment",
    "shares": "",
    "lender": "",
    "loan": "",
    "payer": "",
    "payee": "",
    "post": "",
    "salary": "",
    "seed": "",
    "weapon": "",
}
"""Each column, and its other names."""

NEEDED = ("date", "ship", "action")
_UNREAD = "ignore"
_OTHER_NAMES = {other: name for name, others in COLUMNS.items() for other in others.split()}
_CORE = ("part", "value", "note", "price")

ColumnNames = str | Sequence[str] | Mapping[str, str]
"""`When=date`, several such, or `{"When": "date"}`."""


class Headings:
    """Keelbook's column names, and the headings that the user has mapped to them."""

    def __init__(self, mapped: ColumnNames = ()) -> None:
        self.mapped = {
            theirs.strip(): pick(ours, [*COLUMNS, _UNREAD], "column")
            for theirs, ours in _pairs(mapped)
        }

    def needed_in(self, cells: Iterable[str]) -> set[str]:
        return {self._meaning(cell)[1] for cell in cells if cell}.intersection(NEEDED)

    def columns(self, header: Sequence[str]) -> dict[int, str]:
        """The column name for each position. If two headings match one, the closer wins."""
        for theirs in self.mapped:
            if not any(_same(theirs, title) for title in header):
                raise BadValue(
                    f"the header has no column {quoted(theirs)}.",
                    did_you_mean(theirs, header) or f"It has {_listed(header)}.",
                )
        claims = sorted((self._meaning(title), place) for place, title in enumerate(header))
        taken: dict[str, tuple[int, int]] = {}
        for (rank, name), place in claims:
            if name in taken and taken[name][0] == rank:
                raise BadValue(
                    f"the header has two {name} columns.",
                    "Rename one, or leave one out with ",
                    Option("column", f"{header[place]}={_UNREAD}"),
                    ".",
                )
            if name in COLUMNS:
                taken.setdefault(name, (rank, place))
        return {place: name for name, (_, place) in taken.items()}

    def unread(self, header: Sequence[str], columns: Mapping[int, str]) -> Iterable[str]:
        """A remark for each column left out, unless it looks like a typo for one that matters."""
        unused = [name for name in COLUMNS if name not in columns.values()]
        for place, title in enumerate(header):
            if title and place not in columns and self._meaning(title)[1] != _UNREAD:
                hint = did_you_mean(title, unused)
                if meant := next((name for name in _CORE if name in hint), None):
                    raise BadValue(
                        f"{quoted(title)} is not a known column.",
                        f"{hint} Give ",
                        Option("column", f"{title}={meant}"),
                        " or ",
                        Option("column", f"{title}={_UNREAD}"),
                        ".",
                    )
                yield f"The column {quoted(title)} was not read.{hint}"

    def lacking(self, number: int, header: Sequence[str], below: Sequence[list[str]]) -> BadValue:
        """The refusal for a missing column. The cells below suggest which one it is."""
        missing = [name for name in NEEDED if name not in self.needed_in(header)]
        free = {
            title: [row[place] for row in below if any(row[place : place + 1])]
            for place, title in enumerate(header)
            if title and not self._meaning(title)[1]
        }
        guesses = {}
        for name in sorted(missing, key=lambda name: name == "ship"):
            title = next((title for title, cells in free.items() if _holds(name, cells)), "HEADING")
            free.pop(title, None)
            guesses[name] = Option("column", f"{title}={name}")
        steps = [step for name in missing for step in (" ", guesses[name])]
        return BadValue(
            f"the header in row {number} has no {' or '.join(missing)} column. It has"
            f" {_listed(header)}, and needs date, ship and action.",
            "Say which is which, perhaps with",
            *steps,
            f". Map any others to {', '.join(_CORE)} in the same way." if free else ".",
            missing=missing,
        )

    def _meaning(self, title: str) -> tuple[int, str]:
        """How closely a heading matches (0 is closest), and which column it matches."""
        for theirs, ours in self.mapped.items():
            if _same(theirs, title):
                return 0, ours
        key = _key(title)
        return (1, key) if key in COLUMNS else (2, _OTHER_NAMES.get(key, ""))


def _pairs(mapped: ColumnNames) -> Iterable[tuple[str, str]]:
    if isinstance(mapped, Mapping):
        yield from mapped.items()
        return
    for text in [mapped] if isinstance(mapped, str) else mapped:
        theirs, _, ours = text.rpartition("=")
        if not theirs.strip():
            raise BadValue(
                f"Cannot read {quoted(text)} as THEIRS=OURS.",
                "Write it like ",
                Option("column", "When=date"),
                ".",
            )
        yield theirs, ours


def _key(title: str) -> str:
    """`price` from `Price (MCr)`."""
    return snake(re.sub(r"\(.*\)|\[.*\]|[^\w\s-]", "", title[:200]))


def _same(theirs: str, title: str) -> bool:
    return label_key(theirs) == label_key(title) or snake(theirs) == _key(title)


def _listed(header: Sequence[str]) -> str:
    return ", ".join(quoted(title) for title in header[:30] if title)


def _holds(column: str, cells: Sequence[str]) -> bool:
    if column == "date":
        return any(map(looks_dated, cells))
    if column == "action":
        return 2 * sum(snake(cell) in CALLED for cell in cells) >= len(cells) > 0
    return any(cell[0].isalpha() for cell in cells)


_DELIMITERS = ",;\t|"
_ROWS_ABOVE_THE_HEADER = 50


@dataclass
class Grid:
    titles: dict[str, str]
    """The sheet's own heading for each column that is read."""
    delimiter: str
    rows: dict[int, dict[str, str]] = field(default_factory=dict)
    """The filled cells of each row, by the row's number as a spreadsheet shows it."""
    errors: dict[int, str] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)

    def column(self, name: str) -> list[str]:
        return [cells[name] for cells in self.rows.values() if name in cells]

    def fill_in(self, **defaults: str | None) -> None:
        for cells in self.rows.values():
            for column, default in defaults.items():
                if default and "action" in cells:
                    cells.setdefault(column, default)


class _Header(NamedTuple):
    """A candidate for the header row. Fields are ordered so that the greatest is likeliest."""

    needed: int = 0
    width: int = 0
    number: int = 0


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


def columns_of(tables: Iterable[SheetCells], headings: Headings) -> SheetColumns | None:
    found, rows = max((_header_in(rows, headings), rows) for rows in tables)
    if not found.number:
        return None
    header, below = rows[found.number - 1], filter(any, rows[found.number :])
    return SheetColumns(
        tuple(header),
        tuple(tuple((row + [""] * len(header))[: len(header)]) for row in islice(below, 5)),
        tuple(headings._meaning(title)[1] for title in header),
        {name: name.replace("_", " ").capitalize() for name in (*COLUMNS, _UNREAD)},
    )


def readings_of(text: str) -> list[SheetCells]:
    return [list(islice(_readable(text, each), 100)) for each in _DELIMITERS]


def is_table(text: str, headings: Headings) -> bool:
    return max(_header_in(_readable(text, each), headings).needed for each in _DELIMITERS) > 1


def grid_of_text(text: str, headings: Headings) -> Grid:
    delimiter = max(_DELIMITERS, key=lambda each: _header_in(_readable(text, each), headings)[:2])
    header = _header_in(_readable(text, delimiter), headings)
    if header.needed < len(NEEDED):
        return _grid(_readable(text, delimiter), header, headings)
    return _grid(_records(text, delimiter), header, headings, delimiter)


def grid_of_workbook(
    sheets: Mapping[str, SheetCells], chosen: str | None, headings: Headings
) -> Grid:
    """The sheet that is named, or else the only one that holds a log."""
    if not sheets:
        raise BadValue("it has no sheets.", "Check that it was saved.")
    headers = {name: _header_in(rows, headings) for name, rows in sheets.items()}
    logs = [name for name, header in headers.items() if header.needed == len(NEEDED)]
    if chosen is None and len(logs) > 1:
        raise BadValue(
            f"more than one sheet holds a log: {', '.join(map(quoted, logs))}.",
            "Import each in turn, with ",
            Option("sheet", logs[0]),
            ".",
            sheets=logs,
        )
    if chosen is None:
        name = max(headers, key=lambda name: headers[name][:2])
    else:
        name = chosen if chosen in sheets else pick(chosen, sheets, "sheet")
    with naming(f"sheet {quoted(name)}"):
        grid = _grid(sheets[name], headers[name], headings)
    if chosen is None and len(sheets) > 1:
        others = ", ".join(quoted(other) for other in sheets if other != name)
        grid.remarks.insert(0, f"The sheet {quoted(name)} was read, and not {others}.")
    return grid


def _header_in(records: Iterable[list[str]], headings: Headings) -> _Header:
    best, undated = _Header(), True
    for number, cells in enumerate(islice(records, _ROWS_ABOVE_THE_HEADER), start=1):
        needed, width = len(headings.needed_in(cells)), sum(map(bool, cells))
        if needed == len(NEEDED):
            return _Header(needed, width, number)
        # Unknown headings can only be told by their place: the widest row above the dated ones.
        undated = undated and not (width >= len(NEEDED) and any(map(_is_date, cells)))
        if (needed or (undated and width >= len(NEEDED))) and (needed, width) > best[:2]:
            best = _Header(needed, width, number)
    return best if best.needed or not undated else _Header()


def _is_date(cell: str) -> bool:
    return len(cell) <= limits.NUMBER_LENGTH and cell[:1].isdigit() and looks_dated(cell)


def _grid(
    records: Iterable[list[str]], found: _Header, headings: Headings, delimiter: str = ""
) -> Grid:
    if not found.number:
        raise BadValue("it has no header row.", "Begin with date,ship,action,part,value,note.")
    rest = islice(records, found.number - 1, None)
    header = next(rest)
    columns = headings.columns(header)
    if found.needed < len(NEEDED):
        raise headings.lacking(found.number, header, list(islice(rest, _ROWS_ABOVE_THE_HEADER)))
    grid = Grid({name: header[place] for place, name in columns.items()}, delimiter)
    grid.remarks += headings.unread(header, columns)
    last = max(place for place, title in enumerate(header) if title)
    repeated, strays = list(map(label_key, header)), []
    for number, cells in enumerate(rest, start=found.number + 1):
        if not any(cells) or cells[0].startswith("# ") or list(map(label_key, cells)) == repeated:
            continue
        if len(grid.rows) + len(grid.errors) == limits.ROWS:
            raise BadValue(f"it has over {limits.ROWS:,} rows, the limit.", "Split it.")
        stray = next(filter(None, cells[last + 1 :]), None)
        if stray and delimiter:
            grid.errors[number] = (
                f"{quoted(stray)} stands past the last column. Put quotes round any cell that"
                f" holds {quoted(delimiter)}."
            )
            continue
        strays += [number] if stray else []
        row = {
            columns[place]: cell for place, cell in enumerate(cells) if cell and place in columns
        }
        grid.rows[number] = row
    if strays:
        grid.remarks.append(f"Cells under no heading were not read, first in row {strays[0]}.")
    return grid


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
