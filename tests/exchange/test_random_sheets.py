"""Random campaigns, written out in each layout, import to the book that typing them gives."""

import csv
import random
import shutil
import subprocess
from itertools import accumulate, groupby
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

import pytest

from keelbook.domain.values.dates import add_days
from keelbook.ledger import Book
from ships import trader

LABELS = {
    "Freight": "Trade",
    "Sold textiles": "Trade",
    "Fuel, refined": "Running",
    "Mortgage": "Bank",
    'Bribe for "Épée"': "Other",
}


class Entry(NamedTuple):
    date: str
    label: str
    amount: int


def campaign(seed):
    """An opening balance, and entries of which several share a day and a sum."""
    dice, date, entries = random.Random(seed), "002-1105", []
    for _ in range(10):
        date = add_days(date, dice.choice([0, 0, 1, 40]))
        size = dice.choice([1_000, 1_125, dice.randrange(1, 3_000_000)])
        entries.append(Entry(date, dice.choice(list(LABELS)), dice.choice([size, -size])))
    return dice.randrange(1, 10**6), entries


def with_balances(opening, entries):
    return zip(
        entries, list(accumulate((e.amount for e in entries), initial=opening))[1:], strict=True
    )


def sides(amount, nothing=""):
    return [-amount, nothing] if amount < 0 else [nothing, amount]


def two_columns(opening, entries):
    yield ["Date", "Description", "Category", "Debit", "Credit", "Balance"]
    yield ["002-1105", "Opening balance", "", "", "", opening]
    for e, balance in with_balances(opening, entries):
        yield [e.date, e.label, LABELS[e.label], *sides(e.amount, 0), balance]


def newest_first(opening, entries):
    header, *rows = two_columns(opening, entries)
    return [header, *reversed(rows)]


def one_column_with_brackets(opening, entries):
    yield ["When", "Details", "Amount", "Type"]
    yield ["002-1105", "Brought forward", f"Cr{opening:,}", ""]
    for date, day in groupby(entries, key=lambda e: e.date):
        for place, e in enumerate(day):
            amount = f"(Cr{-e.amount:,})" if e.amount < 0 else f"Cr{e.amount:,}"
            yield ['"' if place else date, e.label, amount, LABELS[e.label]]


def subtotals_and_empty_dates(opening, entries):
    yield from (["The accounts of B"], [], ["Date", "Item", "Category", "Money out", "Money in"])
    yield ["002-1105", "Balance b/f", "", "", opening]
    for date, own in groupby(entries, key=lambda e: e.date):
        day = list(own)
        for place, e in enumerate(day):
            yield ["" if place else date, e.label, LABELS[e.label], *sides(e.amount)]
        totals = (sum(max(sign * e.amount, 0) for e in day) for sign in (-1, 1))
        yield from (["", "Subtotal", "", *totals], [])


def in_megacredits(opening, entries):
    yield ["Date", "Description", "Category", "Amount (MCr)", "Balance (MCr)"]
    yield ["002-1105", "Opening balance", "", "", opening / 10**6]
    for e, balance in with_balances(opening, entries):
        yield [e.date, e.label, LABELS[e.label], e.amount / 10**6, balance / 10**6]


def log(opening, entries):
    yield ["date", "ship", "action", "item", "qty", "category", "debit", "credit"]
    yield ["002-1105", "", "Opening balance", "", "", "", "", opening]
    for e in entries:
        action = "expense" if e.amount < 0 else "income"
        yield [e.date, "B", action, e.label, 20, LABELS[e.label], *sides(e.amount)]


LAYOUTS = (
    two_columns,
    newest_first,
    one_column_with_brackets,
    subtotals_and_empty_dates,
    in_megacredits,
    log,
)


def write_csv(rows, name, delimiter=","):
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        spelt = ([f"{c:f}" if isinstance(c, float) else c for c in row] for row in rows)
        csv.writer(file, delimiter=delimiter).writerows(spelt)
    return name


def accounts(book):
    statement = book.statement("Tern")
    lines = [(e.date, e.label, e.category, e.amount, e.cash, e.ship) for e in statement.entries]
    return lines, book.balance(), book.fleet()


def typed(book, opening, entries):
    trader(book)
    book.deposit("Tern", opening, "Opening balance", date="002-1105")
    for e in entries:
        enter = book.expense if e.amount < 0 else book.income
        enter("B", abs(e.amount), e.label, category=LABELS[e.label], date=e.date)
    return accounts(book)


def imported(location, file):
    with Book(location) as book:
        trader(book)
        book.import_file(file, name="B")
        assert book.import_file(file, name="B").added == 0
        return accounts(book)


@pytest.mark.parametrize("seed", range(2))
def test_each_layout_gives_the_book_that_typing_gives(book, new_location, seed):
    expected = typed(book, *campaign(seed))
    for layout in LAYOUTS:
        file = write_csv(
            layout(*campaign(seed)), "sheet.csv", ",;\t|"[(seed + len(layout.__name__)) % 4]
        )
        assert imported(new_location(), file) == expected, layout.__name__


def voyage(seed):
    """Each step is a row of a log, and the call that it stands for."""
    dice, date = random.Random(seed), "002-1105"
    for n in range(8):
        date, price, count = add_days(date, dice.randrange(30)), dice.randrange(1, 9_000), n % 2 + 1
        action, item, method, arguments, options = dice.choice(
            [
                ("load", f"Ore {n}", "load", (f"Ore {n}", count), {"price": price}),
                ("bought", "low_berth", "retrofit", (f"low_berth=+{count}",), {"price": price}),
                ("remove", "low_berth", "remove", (f"low_berth={count}",), {"price": price}),
                ("spent", "Fuel", "expense", (price, "Fuel"), {}),
                ("pay", "", "pay", (price,), {}),
            ]
        )
        yield [date, "B", action, item, count, price], method, arguments, options


@pytest.mark.parametrize("seed", range(3))
def test_a_log_gives_the_book_that_typing_gives(book, new_location, seed):
    trader(book)
    rows = [["Date", "Ship", "Action", "Item", "Qty", "Amount"]]
    for row, method, arguments, options in voyage(seed):
        getattr(book, method)("B", *arguments, **options, date=row[0])
        rows.append(row)
    assert imported(new_location(), write_csv(rows, "log.csv")) == accounts(book)


SUFFIXES = ("xlsx", "xls", "ods")
STYLES = {
    "unit": '<number:text>MCr</number:text><number:number number:decimal-places="1"/>',
    "shrunk": '<number:number number:decimal-places="1" number:display-factor="1000000"/>'
    "<number:text>M</number:text>",
    "plain": '<number:number number:decimal-places="0" number:grouping="true"/>',
}


def write_flat_ods(rows, name, style):
    """LibreOffice's own plain form. In the style `unit`, a cell holds megacredits."""

    def cell(value):
        if isinstance(value, str):
            text = f"<text:p>{escape(value)}</text:p>"
            return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
        held = value / 10**6 if style == "unit" else value
        return (
            f'<table:table-cell table:style-name="{style}" office:value-type="float"'
            f' office:value="{held}"/>'
        )

    spaces = {"office": "office", "table": "table", "text": "text", "style": "style"}
    declared = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{space}:1.0"'
        for prefix, space in (spaces | {"number": "datastyle"}).items()
    )
    body = "".join(
        f"<table:table-row>{''.join(map(cell, row or ['']))}</table:table-row>" for row in rows
    )
    Path(name).write_text(
        f'<?xml version="1.0" encoding="UTF-8"?><office:document {declared} office:version="1.2"'
        ' office:mimetype="application/vnd.oasis.opendocument.spreadsheet">'
        f'<office:automatic-styles><number:number-style style:name="N1">{STYLES[style]}'
        f'</number:number-style><style:style style:name="{style}" style:family="table-cell"'
        ' style:data-style-name="N1"/></office:automatic-styles><office:body><office:spreadsheet>'
        f'<table:table table:name="Cash">{body}</table:table>'
        "</office:spreadsheet></office:body></office:document>",
        encoding="utf-8",
    )
    return name


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice: install soffice")
@pytest.mark.parametrize("suffix", SUFFIXES)
def test_sheets_that_libreoffice_saves_give_that_book_too(
    book, new_location, tmp_path_factory, suffix
):
    place = SUFFIXES.index(suffix)
    played = campaign(10 + place)
    layouts = (two_columns, (newest_first, subtotals_and_empty_dates, log)[place], in_megacredits)
    styled = zip(layouts, STYLES, strict=True)
    files = [
        write_flat_ods(each(*played), f"{each.__name__}.fods", style) for each, style in styled
    ]
    profile = (tmp_path_factory.getbasetemp() / "libreoffice").as_uri()
    command = ["soffice", f"-env:UserInstallation={profile}", "--headless", "--convert-to", suffix]
    subprocess.run([*command, *files], check=True, capture_output=True, timeout=300)
    expected = typed(book, *played)
    for file in files:
        assert imported(new_location(), Path(file).with_suffix(f".{suffix}")) == expected, file
