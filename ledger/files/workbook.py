"""The sheets of an .xlsx or .ods workbook, with each cell as text."""

import io
import re
import zipfile
import zlib
from datetime import date
from decimal import Decimal
from xml.parsers import expat

from keelbook.domain.errors import BadValue
from keelbook.ledger.files.text import check_size

UNPACKED_BYTES = 64 * 2**20
CELLS = 2_000_000
NO_RESULT = "#UNCALCULATED"
"""Stands for a formula whose result was never saved."""

# The library gives an error, or a formula without a result, as an empty cell. An empty price means
# the list price, so each is first made a cell of text, which a row can be refused for.
_MADE_VISIBLE = (
    (rb'(<c [^<>]*?)\bt="e"', rb'\1t="str"'),
    (
        rb'<c (r="\w+")(?![^<>]*t="str")[^<>]*><f\b[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>',
        rb'<c \1 t="str"><v>%b</v></c>' % NO_RESULT.encode(),
    ),
    (rb'(?:office:string-value="" )?calcext:value-type="error"', b""),
    (
        rb"<table:table-cell (?![^<>]*value-type)(?=[^<>]*table:formula)[^<>]*/>",
        b'<table:table-cell office:value-type="string" office:string-value="%b"/>'
        % NO_RESULT.encode(),
    ),
)
_REFERENCE = re.compile(r"([A-Za-z]+)(\d+)")


class NumberCell(str):
    """A cell that the workbook holds as a number, so that its point is a decimal point."""


SheetCells = list[list[str]]


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_sheets(data: bytes, source: str) -> dict[str, SheetCells]:
    """Every sheet by its name, from cell A1. Dates are ISO, and formulas give their results."""
    from python_calamine import CalamineError, CalamineWorkbook  # noqa: PLC0415

    check_size(len(data), source)
    damaged = (zipfile.BadZipFile, zlib.error, expat.ExpatError, CalamineError, EOFError)
    try:
        with CalamineWorkbook.from_filelike(_unpacked(data, source)) as workbook:
            sheets = map(workbook.get_sheet_by_name, workbook.sheet_names)
            return {
                sheet.name: [list(map(_text, row)) for row in sheet.to_python(False)]
                for sheet in sheets
            }
    except (*damaged, OSError, ValueError, RuntimeError, LookupError):
        raise BadValue(
            f"{source} is not an .xlsx or .ods workbook that can be read.",
            "Save it again as one, or save the sheet as CSV.",
        ) from None


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, int | float):
        # Spreadsheets keep 15 digits. The rest is the noise of binary arithmetic.
        return NumberCell(f"{Decimal(f'{cell:.15g}'):f}")
    return cell.isoformat()[:10] if isinstance(cell, date) else str(cell).strip()


def _unpacked(data: bytes, source: str) -> io.BytesIO:
    """A copy that is known to be within the limits, whatever sizes the archive claims."""
    copy, extent = io.BytesIO(), _Extent(source)
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as plain:
        if sum(member.file_size for member in packed.infolist()) > UNPACKED_BYTES:
            raise BadValue(
                f"{source} unpacks to over {UNPACKED_BYTES // 2**20} MB, the limit.",
                "Save the log's sheet alone.",
            )
        for name, member in {each.filename: each for each in packed.infolist()}.items():
            if name == "mimetype" or name.endswith((".xml", ".rels")):
                with packed.open(member) as file:
                    content = file.read(member.file_size)
                for pattern, visible in _MADE_VISIBLE:
                    content = re.sub(pattern, visible, content)
                if b"sheetData" in content or name == "content.xml":
                    extent.measure(content)
                plain.writestr(name, content)
    copy.seek(0)
    return copy


class _Extent:
    """The library lays out every cell from A1 to the last filled one, however far off that is."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._earlier = self._height = self._width = self._row = self._column = 0

    def measure(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.Parse(xml, True)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "sheetData" | "table":
                self._earlier += self._height * self._width
                self._height = self._width = self._row = 0
            case "row" | "table-row":
                self._row += int(attributes.get("table:number-rows-repeated", 1))
                self._row, self._column = int(attributes.get("r", self._row)), 0
            case "c" | "table-cell" | "covered-table-cell":
                self._column += int(attributes.get("table:number-columns-repeated", 1))
                if place := _REFERENCE.fullmatch(attributes.get("r", "")):
                    digits = enumerate(reversed(place[1][:8].upper()))
                    self._column = sum((ord(letter) - 64) * 26**power for power, letter in digits)
                    self._row = int(place[2])
                if any(name.startswith("office:") for name in attributes):
                    self._filled()
            case "v" | "is":
                self._filled()

    def _filled(self) -> None:
        self._height, self._width = max(self._height, self._row), max(self._width, self._column)
        if self._earlier + self._height * self._width > CELLS:
            raise BadValue(
                f"{self._source} spreads over more than {CELLS:,} cells, the limit: a sheet"
                f" reaches row {self._height:,} and column {self._width:,}.",
                "Delete any stray cells, or save the log's sheet alone.",
            )
