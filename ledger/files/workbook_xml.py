"""What the XML of an .xlsx or .ods workbook says beside its values: its size and its formats."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from xml.parsers import expat

from keelbook.domain.errors import BadValue
from keelbook.ledger.files.number_formats import NumberFormat, Styles

CELLS = 2_000_000
_REFERENCE = re.compile(r"([A-Za-z]+)(\d+)")
_DEFAULT_STYLE = "table:default-cell-style-name"

Place = tuple[int, int]
"""A row and a column, each from 1."""


def check_extent(cells: int, height: int, width: int, source: str) -> None:
    if cells > CELLS:
        raise BadValue(
            f"{source} spreads over more than {CELLS:,} cells, the limit: a sheet"
            f" reaches row {height:,} and column {width:,}.",
            "Delete any stray cells, or save the log's sheet alone.",
        )


class Survey:
    """The library lays out every cell from A1 to the last filled one, so that is measured first."""

    def __init__(self, source: str) -> None:
        self._source, self._styles = source, Styles()
        self._styled: dict[str, dict[Place, str]] = {}
        """The style of each filled cell, by the sheet's name or its file's."""
        self._relations: dict[str, str] = {}
        self._files: dict[str, str] = {}
        self._member = self._style = self._row_style = ""
        self._earlier = self._height = self._width = self._column = 0
        self._rows = range(1)
        self._begin_sheet("")

    def read(self, member: str, xml: bytes) -> None:
        self._member = member
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = self._styles.text
        parser.EndElementHandler = lambda _: self._styles.end()
        parser.Parse(xml, True)

    def formats(self, sheet: str) -> dict[Place, NumberFormat]:
        key = self._files.get(self._relations.get(sheet, ""), sheet)
        styled = self._styled.get(key, {})
        return {place: self._styles.format_of(style) for place, style in styled.items()}

    def _start(self, name: str, attributes: Mapping[str, str]) -> None:
        tag = name.rpartition(":")[2]
        self._styles.start(tag, attributes)
        across = int(attributes.get("table:number-columns-repeated", 1))
        match tag:
            case "sheet":
                ids = (value for key, value in attributes.items() if key.endswith(":id"))
                self._relations[attributes.get("name", "")] = next(ids, "")
            case "Relationship" if self._member.endswith("workbook.xml.rels"):
                self._files[attributes["Id"]] = attributes["Target"].rpartition("/")[2]
            case "sheetData" | "table":
                self._begin_sheet(attributes.get("table:name", self._member.rpartition("/")[2]))
            case "table-column":
                self._column += across
                self._column_styles.append((self._column, attributes.get(_DEFAULT_STYLE, "")))
            case "row" | "table-row":
                down = int(attributes.get("table:number-rows-repeated", 1))
                last = int(attributes.get("r", self._rows.stop - 1 + down))
                self._rows, self._column = range(last - down + 1, last + 1), 0
                self._row_style = attributes.get(_DEFAULT_STYLE, "")
            case "c":
                self._column, self._style = self._column + 1, f"s{attributes.get('s', 0)}"
                if place := _REFERENCE.fullmatch(attributes.get("r", "")):
                    digits = enumerate(reversed(place[1][:8].upper()))
                    self._column = sum((ord(letter) - 64) * 26**power for power, letter in digits)
                    self._rows = range(int(place[2]), int(place[2]) + 1)
            case "v" | "is":
                self._filled(1, self._style)
            case "table-cell" | "covered-table-cell":
                self._column += across
                if any(key.startswith("office:") for key in attributes):
                    self._filled(across, attributes.get("table:style-name", self._row_style))

    def _begin_sheet(self, key: str) -> None:
        self._earlier += self._height * self._width
        self._height = self._width = self._column = 0
        self._rows = range(1)
        self._column_styles: list[tuple[int, str]] = []
        self._sheet = self._styled.setdefault(key, {})

    def _filled(self, across: int, style: str) -> None:
        self._height = max(self._height, self._rows.stop - 1)
        self._width = max(self._width, self._column)
        cells = self._earlier + self._height * self._width
        check_extent(cells, self._height, self._width, self._source)
        for column in range(max(self._column - across, 0) + 1, self._column + 1):
            found = bisect_left(self._column_styles, (column, ""))
            own = style or "".join(each for _, each in self._column_styles[found : found + 1])
            self._sheet.update(((row, column), own) for row in self._rows if row > 0)
