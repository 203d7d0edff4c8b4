"""A ship as the design file that `import` reads back, JSON or CSV, and a cash book as CSV."""

import csv
import io
import re
from collections.abc import Iterator, Mapping

import tomli_w

from keelbook.domain.rules import design_files
from keelbook.domain.state.timeline import Branch, Moment
from keelbook.projections.json_form import dumps
from keelbook.projections.redaction import unnumbered
from keelbook.projections.reports.cash_book import CashBook
from keelbook.projections.reports.price_trail import PriceTrail, price_trail
from keelbook.projections.reports.sheets import sheet_of
from keelbook.projections.sheet import Sheet
from keelbook.projections.tables.history import History


def design_file(history: History, branch: Branch, moment: Moment) -> str:
    vessel = history.vessel(branch, moment)
    name = vessel.ship.name if branch.is_main else branch.ship_name
    return tomli_w.dumps(
        design_files.write(name, vessel.ship.owner, vessel.pack, vessel.ship.design)
    )


def sheet_and_trail(history: History, branch: Branch, moment: Moment) -> tuple[Sheet, PriceTrail]:
    both = sheet_of(history.tables, branch, moment), price_trail(history, branch, moment)
    return unnumbered(both) if history.tables.for_players else both


def json_record(history: History, branch: Branch, moment: Moment) -> str:
    """The keys of `show --json` and `price --json`, and the design file that `import` reads."""
    sheet, trail = sheet_and_trail(history, branch, moment)
    vessel = history.vessel(branch, moment)
    design = design_files.write(sheet.ship, sheet.owner, vessel.pack, vessel.ship.design)
    return dumps({**vars(sheet), **vars(trail), "design_file": design}, indent=2)


COLUMNS = "section item value limit amount event date part arithmetic rule origin"
_PARTICULARS = "ship branch system status owner tier date ready condition legal price paid"
# Where a spreadsheet splits at semicolons or tabs, what follows one begins a cell too.
_FORMULA = re.compile(r'(^|[;\t\r\n])(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])')


def spreadsheet(history: History, branch: Branch, moment: Moment) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS.split(), lineterminator="\n")
    writer.writeheader()
    for row in _rows(*sheet_and_trail(history, branch, moment)):
        writer.writerow({column: _cell(value) for column, value in row.items()})
    return text.getvalue()


def _rows(sheet: Sheet, trail: PriceTrail) -> Iterator[Mapping[str, object]]:
    def row(section: str, item: str, value: object = "", **more: object) -> Mapping[str, object]:
        return {"section": section, "item": item, "value": value, **more}

    yield from (row("ship", name, getattr(sheet, name)) for name in _PARTICULARS.split())
    yield from (row("budget", name, u.used, limit=u.limit) for name, u in sheet.budgets.items())
    yield from (row("stat", name, value) for name, value in sheet.stats.items())
    yield from (row("part", fitted.part, fitted.value) for fitted in sheet.parts)
    for breach in sheet.violations:
        yield row("waived" if breach.waived else "violation", breach.rule, breach.message)
    listed = {
        "damaged": sheet.damaged,
        "destroyed": sheet.destroyed,
        "warning": sheet.warnings,
        "house_figure": sheet.house_figures,
    }
    yield from (row(section, item) for section, items in listed.items() for item in items)
    for section, lines in (("price", trail.lines), ("payment", trail.payments)):
        for line in lines:
            figures = {key: value for key, value in vars(line).items() if key in COLUMNS.split()}
            yield row(section, line.label, **figures)


def _cell(value: object) -> object:
    """Numbers stay numbers. Text that would be run as a formula gets an apostrophe first."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return _FORMULA.sub(r"\1'", value) if isinstance(value, str) else value


def cash_book_csv(book: CashBook) -> str:
    """As a table keeps its own account sheet, so that `import` reads it back."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["Date", "Description", "Category", "Ship", "Money in", "Money out", "Balance"])
    first = book.since or (book.entries[0].date if book.entries else book.until)
    writer.writerow([first, "Opening balance", "", "", "", "", book.opening])
    for each in book.entries:
        sums = (max(each.amount, 0) or "", max(-each.amount, 0) or "", each.cash)
        writer.writerow(map(_cell, (each.date, each.label, each.category, each.ship or "", *sums)))
    return text.getvalue()
