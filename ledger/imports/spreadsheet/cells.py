"""Finding the table in a spreadsheet saved as text, and its cells by column."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from keelbook.domain import limits
from keelbook.domain.errors import BadValue, did_you_mean, quoted
from keelbook.domain.names import snake

COLUMNS = {
    "date": "when day",
    "ship": "ship_name vessel",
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
}
"""Each column, and its other names."""

_CALLED = {other: name for name, others in COLUMNS.items() for other in (*others.split(), name)}
_NEEDED = ("date", "ship", "action")
_DELIMITERS = ",;\t|"
_ROWS_ABOVE_THE_HEADER = 50


@dataclass
class Grid:
    rows: dict[int, dict[str, str]] = field(default_factory=dict)
    """The filled cells of each row, by the row's number as a spreadsheet shows it."""
    errors: dict[int, str] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)


def read_grid(text: str) -> Grid:
    delimiter, header_row, header = _find_header(text)
    grid = Grid()
    columns = _columns(header, grid.remarks)
    unit = _price_unit(header, columns)
    last = max(place for place, title in enumerate(header) if title)
    for number, cells in islice(_records(text, delimiter), header_row, None):
        if not any(cells) or cells == header or cells[0].startswith("# "):
            continue
        if len(grid.rows) + len(grid.errors) == limits.ROWS:
            raise BadValue(f"it has over {limits.ROWS:,} rows, the limit.", "Split it.")
        if stray := [cell for cell in cells[last + 1 :] if cell]:
            grid.errors[number] = (
                f"{quoted(stray[0])} stands past the last column. Put quotes round any cell that"
                f" holds {quoted(delimiter)}."
            )
            continue
        row = {
            columns[place]: cell for place, cell in enumerate(cells) if cell and place in columns
        }
        if unit and re.fullmatch(r"[\d.,\s]+", row.get("price", "")):
            row["price"] = unit + row["price"]
        grid.rows[number] = row
    return grid


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    file, number = io.StringIO(text, newline=""), 0
    try:
        reader = csv.reader(file, delimiter=delimiter, skipinitialspace=True, strict=True)
        for number, cells in enumerate(reader, start=1):
            # An apostrophe is how a spreadsheet is told that +1 or 001-1105 is text.
            yield number, [re.sub(r"^'(?=[-+=@]|\d+-\d)", "", cell.strip()) for cell in cells]
    except csv.Error as error:
        raise BadValue(
            f"row {number + 1} cannot be read as CSV ({error}).",
            "Close its quotation marks, and double any inside a cell.",
        ) from None


def _key(title: str) -> str:
    """`price` from `Price (MCr)`."""
    return snake(re.sub(r"\(.*\)|\[.*\]|[^\w\s-]", "", title))


def _find_header(text: str) -> tuple[str, int, list[str]]:
    """The delimiter and the first row that, split by it, names the most of the needed columns."""
    candidates: list[tuple[set[str], str, int, list[str]]] = []
    for delimiter in _DELIMITERS:
        # With the wrong delimiter, a file's quotation marks make no sense.
        with suppress(BadValue):
            for number, cells in islice(_records(text, delimiter), _ROWS_ABOVE_THE_HEADER):
                named = {_CALLED.get(_key(cell), "") for cell in cells}.intersection(_NEEDED)
                candidates.append((named, delimiter, number, cells))
    if not any(named for named, *_ in candidates):
        raise BadValue("it has no header row. Begin with date,ship,action,part,value,note.")
    named, delimiter, number, cells = max(candidates, key=lambda candidate: len(candidate[0]))
    if missing := [name for name in _NEEDED if name not in named]:
        raise BadValue(
            f"the header in row {number} has no {' or '.join(missing)} column. It has"
            f" {quoted(', '.join(cells))}, and needs date, ship and action."
        )
    return delimiter, number, cells


def _columns(header: list[str], remarks: list[str]) -> dict[int, str]:
    keys = [_key(title) for title in header]
    columns: dict[int, str] = {}
    for place, key in enumerate(keys):
        name = _CALLED.get(key)
        if name and (key == name or name not in keys):
            if name in columns.values():
                raise BadValue(f"the header has two {name} columns.", "Rename or delete one.")
            columns[place] = name
    unused = [name for name in COLUMNS if name not in columns.values()]
    for place, title in enumerate(header):
        if title and place not in columns:
            hint = did_you_mean(title, unused)
            if hint and any(name in hint for name in ("part", "value", "note", "price")):
                raise BadValue(f"{quoted(title)} is not a known column.", f"{hint} Rename it.")
            remarks.append(f"The column {quoted(title)} was not read.{hint}")
    return columns


def _price_unit(header: list[str], columns: dict[int, str]) -> str:
    titles = (header[place] for place, name in columns.items() if name == "price")
    unit = re.search(r"(?i)\b[kmgb]cr\b", next(titles, ""))
    return unit[0] if unit else ""
