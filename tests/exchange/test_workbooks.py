"""Workbooks are written here as their XML, since a formula's saved result is what matters."""

import random
import zipfile
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

import pytest

from keelbook.ledger import Refusal
from ships import parts


class Styled(NamedTuple):
    """A number in one of `FORMATS`, by its place there."""

    value: float
    style: int


FORMATS = ["&quot;MCr&quot;0", "0.0,,\\M", "0.0,,", "0 &quot;tons&quot;", "[h]:mm", "[$€-407]0"]


class Formula(NamedTuple):
    result: float | str | None


HEADER = ["Date", "Ship", "Action", "Part", "Value", "Price (MCr)"]
BOUGHT = [date(2230, 2, 1), "Beagle", "bought", "merchant_trader", None, 1.125]
LOG = [
    ["Beagle's log"],
    [],
    HEADER,
    BOUGHT,
    [date(2230, 3, 4), "Beagle", "installed", "stateroom", 2, Formula(1.1 * 3)],
]
PAID = 1_125_000 + 3_300_000


def xlsx_cell(place, cell):
    match cell:
        case None:
            return ""
        case Formula(None):
            return f'<c r="{place}"><f>1+1</f><v></v></c>'
        case Formula(str(error)):
            return f'<c r="{place}" t="e"><f>1/0</f><v>{error}</v></c>'
        case Formula(result):
            return f'<c r="{place}"><f>1.1*3</f><v>{result}</v></c>'
        case Styled(value, style):
            return f'<c r="{place}" s="{style + 2}"><v>{value}</v></c>'
        case date():
            return f'<c r="{place}" s="1"><v>{(cell - date(1899, 12, 30)).days}</v></c>'
        case str():
            return f'<c r="{place}" t="inlineStr"><is><t>{cell}</t></is></c>'
    return f'<c r="{place}"><v>{cell}</v></c>'


def xlsx(sheets, extra="", hidden=()):
    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    numbered = list(enumerate(sheets, start=1))
    files = {
        "_rels/.rels": f'<Relationships><Relationship Id="w" Type="{office}/officeDocument"'
        ' Target="xl/workbook.xml"/></Relationships>',
        "xl/workbook.xml": f'<workbook xmlns:r="{office}"><sheets>'
        + "".join(
            f'<sheet name="{name}" sheetId="{n}" r:id="s{n}"'
            f' state="{"hidden" if name in hidden else "visible"}"/>'
            for n, name in numbered
        )
        + "</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": "<Relationships>"
        + "".join(
            f'<Relationship Id="s{n}" Type="{office}/worksheet" Target="worksheets/{n}.xml"/>'
            for n, _ in numbered
        )
        + "</Relationships>",
        "xl/styles.xml": "<styleSheet><numFmts>"
        + "".join(f'<numFmt numFmtId="{n}" formatCode="{c}"/>' for n, c in enumerate(FORMATS, 164))
        + '</numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/>'
        + "".join(f'<xf numFmtId="{n}"/>' for n, _ in enumerate(FORMATS, 164))
        + "</cellXfs></styleSheet>",
    }
    for n, name in numbered:
        rows = "".join(
            f'<row r="{y}">'
            + "".join(xlsx_cell(f"{chr(65 + x)}{y}", cell) for x, cell in enumerate(row))
            + "</row>"
            for y, row in enumerate(sheets[name], start=1)
        )
        files[f"xl/worksheets/{n}.xml"] = (
            f"<worksheet><sheetData>{rows}{extra}</sheetData></worksheet>"
        )
    return packed("log.xlsx", files)


def ods_cell(cell):
    start = "<table:table-cell "
    match cell:
        case None:
            return "<table:table-cell/>"
        case Formula(None):
            return f'{start}table:formula="of:=1+1"/>'
        case Formula(str(error)):
            return (
                f'{start}table:formula="of:=1/0" office:value-type="string" office:string-value=""'
                f' calcext:value-type="error"><text:p>{error}</text:p></table:table-cell>'
            )
        case Formula(result):
            return (
                f'{start}table:formula="of:=1" office:value-type="float" office:value="{result}"/>'
            )
        case date():
            return f'{start}office:value-type="date" office:date-value="{cell}"/>'
        case str():
            return f'{start}office:value-type="string"><text:p>{cell}</text:p></table:table-cell>'
    return f'{start}office:value-type="float" office:value="{cell}"/>'


def ods(sheets, extra=""):
    # LibreOffice pads a sheet to its full size with repeated empty cells.
    padding = (
        '<table:table-row table:number-rows-repeated="1048000">'
        '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
    )
    tables = "".join(
        f'<table:table table:name="{name}">'
        + "".join(
            f"<table:table-row>{''.join(map(ods_cell, row or [None]))}</table:table-row>"
            for row in rows
        )
        + f"{padding}{extra}</table:table>"
        for name, rows in sheets.items()
    )
    files = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f"<office:document-content>{tables}</office:document-content>",
    }
    return packed("log.ods", files)


def packed(name, files):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for member, content in files.items():
            archive.writestr(member, content)
    return name


@pytest.fixture(params=[xlsx, ods])
def workbook(request):
    return request.param


def test_dates_numbers_and_formulas_are_read_beneath_a_title(book, saved, workbook):
    file = workbook({"Crew": [["Name", "Post", "Pay"]], "Log": LOG})
    assert (book.import_file(file, dry_run=True).added, book.exists()) == (2, False)
    result = book.import_file(file)
    assert [(e.rows, e.date) for e in result.entries] == [
        ((4,), "2230-02-01"),
        ((5,), "2230-03-04"),
    ]
    assert result.remarks == ("The sheet 'Log' was read, and not 'Crew'.",)
    assert (book.show("Beagle").paid, parts(book.show("Beagle"))["stateroom"]) == (PAID, 12)
    as_text = ",".join(HEADER) + "\n2230-03-04,Beagle,installed,stateroom,2,3.3"
    assert book.import_file(file).skipped == 2
    assert book.import_file(saved(as_text, "log.csv")).skipped == 1


def test_of_two_logs_one_must_be_chosen(keelbook, book, workbook):
    file = workbook({"Old": [HEADER, BOUGHT], "New": LOG})
    assert "--sheet Old" in keelbook.refused(f"import {file}")
    assert "Did you mean New" in keelbook.refused(f"import {file} --sheet Neww")
    keelbook(f"import {file} --sheet new")
    assert book.show("Beagle").paid == PAID


@pytest.mark.parametrize(
    ("result", "message"), [("#DIV/0!", "shows the error #DIV/0!"), (None, "never saved")]
)
def test_a_failed_formula_is_not_taken_for_an_empty_price(book, workbook, result, message):
    with pytest.raises(Refusal, match=f"row 5: Its price .*{message}"):
        book.import_file(workbook({"Log": [*LOG[:-1], [*LOG[-1][:-1], Formula(result)]]}))


def test_a_workbook_that_unpacks_past_the_limit_is_refused(book):
    with pytest.raises(Refusal, match="unpacks to over 64 MB"):
        book.import_file(packed("log.xlsx", {"xl/workbook.xml": b" " * (64 * 2**20 + 1)}))


def test_one_far_cell_is_refused_before_the_sheet_is_laid_out(book):
    far_row = f"<table:table-row>{ods_cell(1)}</table:table-row>"
    for file in (
        xlsx({"Log": LOG}, f'<row r="1048576">{xlsx_cell("XFD1048576", 1)}</row>'),
        ods({"Log": LOG}, far_row),
    ):
        with pytest.raises(Refusal, match="more than 2,000,000 cells"):
            book.import_file(file)


def test_a_damaged_workbook_is_refused_or_read_but_never_crashes(book, workbook):
    file, dice = Path(workbook({"Log": LOG})), random.Random(1)
    whole = file.read_bytes()
    for _ in range(60):
        place = dice.randrange(4, len(whole))
        file.write_bytes(whole[:place] + dice.randbytes(1) + whole[place + 1 :])
        with suppress(Refusal):
            assert book.import_file(file, dry_run=True).added == 2
    with pytest.raises(Refusal, match=r"not an \.xlsx, \.xls or \.ods workbook"):
        book.import_file(packed("letter.docx", {"word/document.xml": "<document/>"}))


def priced(cell, heading="Price"):
    return xlsx({"Log": [[*HEADER[:-1], heading], [*BOUGHT[:-1], cell]]})


@pytest.mark.parametrize("cell", [Styled(24, 0), Styled(24e6, 1), Styled(24e6, 2), Styled(24e6, 5)])
def test_the_unit_in_a_cells_format_is_honoured(book, cell):
    book.import_file(priced(cell))
    assert book.show("Beagle").paid == 24_000_000


@pytest.mark.parametrize(
    ("cell", "heading", "message"),
    [(Styled(24, 3), "Price", "'24 tons'"), (Styled(24e6, 2), "Price (MCr)", "format shortens")],
)
def test_a_unit_that_cannot_be_honoured_is_refused(book, cell, heading, message):
    with pytest.raises(Refusal, match=message):
        book.import_file(priced(cell, heading))


def test_a_time_that_overflows_is_named(book):
    with pytest.raises(Refusal, match="too large for the time"):
        book.import_file(xlsx({"Log": [[*HEADER, "Jump"], [*BOUGHT, Styled(1e12, 4)]]}))


def test_a_hidden_sheet_is_read_only_by_name(book):
    file = xlsx({"Ours": [["Tag", "Pott", "Was"], BOUGHT[:3]], "Old": LOG}, hidden=["Old"])
    with pytest.raises(Refusal, match="sheet 'Ours': the header in row 1 has no date"):
        book.import_file(file)
    assert book.import_file(file, sheet="Old").added == 2


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"xl/workbook.bin": "x"}, r"binary \.xlsb"),
        ({"content.xml": "x", "META-INF/manifest.xml": "<manifest:encryption-data/>"}, "password"),
    ],
)
def test_a_workbook_that_cannot_be_read_is_refused_for_its_true_cause(book, members, message):
    with pytest.raises(Refusal, match=message):
        book.import_file(packed("log.ods", members))
