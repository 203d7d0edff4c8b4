"""The sheets of an .xlsx, .xls or .ods workbook, with each cell as text."""

import io
import re
import zipfile
import zlib
from datetime import date
from decimal import Decimal
from typing import TYPE_CHECKING, NamedTuple
from xml.parsers import expat

from keelbook.domain.errors import BadValue
from keelbook.ledger.files.number_formats import PLAIN, NumberFormat, from_code
from keelbook.ledger.files.text import check_size
from keelbook.ledger.files.workbook_xml import Survey, check_extent

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

UNPACKED_BYTES = 64 * 2**20
NO_RESULT = "#UNCALCULATED"
"""Stands for a formula whose result was never saved."""

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SURVEYED = re.compile(r"content\.xml|(xl/)?styles\.xml|xl/(_rels/)?workbook\.xml(\.rels)?")
_DAYS_TO_THE_YEAR_9999 = 2_957_000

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


class NumberCell(str):
    """A cell that the workbook holds as a number, so that its point is a decimal point."""


class ShrunkCell(NumberCell):
    """The stored value of a cell whose format shows it in thousands or millions, with no unit."""


SheetCells = list[list[str]]


class Worksheet(NamedTuple):
    cells: SheetCells
    hidden: bool


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_sheets(data: bytes, source: str) -> dict[str, Worksheet]:
    """Every sheet by its name, from cell A1.

    Dates are ISO, formulas give their results, and a number has the unit that its format shows.
    """
    check_size(len(data), source)
    return _zipped(data, source) if data.startswith(_ZIP) else _old_excel(data, source)


def _unreadable(source: str) -> BadValue:
    return BadValue(
        f"{source} is not an .xlsx, .xls or .ods workbook that can be read.",
        "Save it again as one, or save the sheet as CSV.",
    )


def _locked(source: str) -> BadValue:
    return BadValue(f"{source} is locked with a password.", "Save a copy without one.")


def _text(cell: object, shown: NumberFormat) -> str:
    if isinstance(cell, bool):
        return str(cell).lower()
    if not isinstance(cell, int | float):
        return cell.isoformat()[:10] if isinstance(cell, date) else str(cell).strip()
    # Spreadsheets keep 15 digits. The rest is the noise of binary arithmetic.
    number = f"{Decimal(f'{cell / shown.divisor if shown.unit else cell:.15g}'):f}"
    if shown.unit:
        return NumberCell(f"{number} {shown.unit}")
    return NumberCell(number) if shown == PLAIN else ShrunkCell(number)


def _zipped(data: bytes, source: str) -> dict[str, Worksheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum  # noqa: PLC0415

    survey = Survey(source)
    damaged = (zipfile.BadZipFile, zlib.error, expat.ExpatError, CalamineError, EOFError)
    try:
        with CalamineWorkbook.from_filelike(_unpacked(data, source, survey)) as workbook:
            return {
                sheet.name: Worksheet(
                    _cells(workbook.get_sheet_by_name(sheet.name, load_merged_cells=False), survey),
                    hidden=sheet.visible != SheetVisibleEnum.Visible,
                )
                for sheet in workbook.sheets_metadata
            }
    except OverflowError:
        raise BadValue(
            f"{source} has a cell whose number is too large for the time that its format shows.",
            "Format that cell as a number, or save the sheet as CSV.",
        ) from None
    except (*damaged, OSError, ValueError, RuntimeError, LookupError):
        raise _unreadable(source) from None


def _cells(sheet: "CalamineSheet", survey: Survey) -> SheetCells:
    formats = survey.formats(sheet.name)
    return [
        [_text(cell, formats.get((y, x), PLAIN)) for x, cell in enumerate(row, start=1)]
        for y, row in enumerate(sheet.to_python(skip_empty_area=False), start=1)
    ]


def _unpacked(data: bytes, source: str, survey: Survey) -> io.BytesIO:
    """A copy that is known to be within the limits, whatever sizes the archive claims."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as plain:
        members = {each.filename: each for each in packed.infolist()}
        if sum(member.file_size for member in packed.infolist()) > UNPACKED_BYTES:
            raise BadValue(
                f"{source} unpacks to over {UNPACKED_BYTES // 2**20} MB, the limit.",
                "Save the log's sheet alone.",
            )
        if "xl/workbook.bin" in members:
            raise BadValue(f"{source} is a binary .xlsb workbook.", "Save it as .xlsx.")
        # An .ods file's manifest is sorted first, and says whether the rest is encrypted.
        for name, member in sorted(members.items()):
            if name == "mimetype" or name.endswith((".xml", ".rels")):
                with packed.open(member) as file:
                    content = file.read(member.file_size)
                if name == "META-INF/manifest.xml" and b"encryption-data" in content:
                    raise _locked(source)
                for pattern, visible in _MADE_VISIBLE:
                    content = re.sub(pattern, visible, content)
                if b"sheetData" in content or _SURVEYED.fullmatch(name):
                    survey.read(name, content)
                plain.writestr(name, content)
    copy.seek(0)
    return copy


def _old_excel(data: bytes, source: str) -> dict[str, Worksheet]:
    """xlrd gives the errors and the formats of an .xls file, which calamine does not."""
    import xlrd  # type: ignore[import-untyped]  # noqa: PLC0415

    def text(cell: xlrd.sheet.Cell) -> str:
        match cell.ctype:
            case xlrd.XL_CELL_ERROR:
                return str(xlrd.error_text_from_code[cell.value])
            case xlrd.XL_CELL_BOOLEAN:
                return _text(bool(cell.value), PLAIN)
            case xlrd.XL_CELL_DATE if 1 <= cell.value < _DAYS_TO_THE_YEAR_9999:
                return _text(xlrd.xldate_as_datetime(cell.value, workbook.datemode), PLAIN)
            case xlrd.XL_CELL_NUMBER:
                return _text(cell.value, formats[workbook.xf_list[cell.xf_index].format_key])
        return str(cell.value).strip()

    if "EncryptedPackage".encode("utf-16-le") in data:
        raise _locked(source)
    try:
        workbook = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
        formats = {k: from_code(each.format_str or "") for k, each in workbook.format_map.items()}
        sheets, cells = {}, 0
        for sheet in workbook.sheets():
            cells += sum(map(sheet.row_len, range(sheet.nrows)))
            check_extent(cells, sheet.nrows, sheet.ncols, source)
            rows = [list(map(text, row)) for row in sheet.get_rows()]
            sheets[sheet.name] = Worksheet(rows, hidden=bool(sheet.visibility))
    except BadValue:
        raise
    except Exception as error:
        # xlrd has no error of its own for a damaged file.
        raise (_locked if "encrypted" in str(error) else _unreadable)(source) from None
    return sheets
