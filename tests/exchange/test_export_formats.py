import csv
import io
import json
import subprocess
import sys
from collections import Counter
from datetime import date
from pathlib import Path

import pytest
from beancount import loader
from beancount.core.data import Open, Transaction
from markdown_it import MarkdownIt

from keelbook.domain.parts import Order
from keelbook.domain.rules.registry import SYSTEM_NAMES, get_system
from keelbook.domain.rules.templates import templates
from ships import KESTREL, SPEED_RETROFIT, beagle, kestrel

MARKUP = r"<b>*a*</b> _b_ `c` [d](e) ![f](g) ~~h~~ | &amp; \* <http://x.example> #"


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def ledger_of(text):
    entries, errors, _ = loader.load_string(text)
    assert errors == []
    return entries


def balances(entries):
    totals = Counter()
    for entry in entries:
        for posting in getattr(entry, "postings", ()):
            totals[posting.account] += posting.units.number
    return totals


@pytest.mark.parametrize("system", SYSTEM_NAMES)
def test_every_shared_format_gives_each_systems_ship_its_price(book, system):
    book.new("Tern", system=system, template=templates(get_system(system))[0].key)
    price = book.commission("Tern").price
    assert f"**Price:** Cr{price:,}" in book.export("Tern", "markdown")
    assert f"Cr{price:,}" in book.export("Tern", "html")
    assert json.loads(book.export("Tern", "json"))["price"] == price
    rows = rows_of(book.export("Tern", "csv"))
    assert sum(int(row["amount"]) for row in rows if row["section"] == "price") == price
    assert balances(ledger_of(book.export("Tern", "beancount")))["Assets:Unowned:Cash"] == -price


def test_json_has_the_sheet_and_the_trail_at_any_moment(keelbook, book):
    kestrel(book)
    book.retrofit("Kestrel", "speed=+1", date="020-1105")
    now = keelbook.json("export Kestrel --format json")
    then = json.loads(keelbook("export Kestrel --format json --at 015-1105").stdout)
    assert (then["paid"], now["paid"]) == (KESTREL, KESTREL + SPEED_RETROFIT)
    del now["design_file"]
    assert now == keelbook.json("show Kestrel") | keelbook.json("price Kestrel")


def test_the_json_export_can_be_imported(book, other, saved):
    kestrel(book)
    assert other.import_file(saved(book.export("Kestrel", "json"), "k.json")).price == KESTREL


def test_users_text_stays_text_in_markdown(book):
    book.new(MARKUP, "scale=4", f"custom={MARKUP}:1:5", system="points", owner=MARKUP)
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    inlines = [t.children for t in tokens.parse(book.export(MARKUP, "markdown")) if t.children]
    assert {child.type for inline in inlines for child in inline} == {
        "text",
        "strong_open",
        "strong_close",
        "code_inline",
    }
    texts = [child.content.strip() for inline in inlines for child in inline]
    assert texts.count(MARKUP) == 3  # the title, the owner and the line of the bill
    assert f"{MARKUP} (size 1, Cr5) (#1)" in texts


@pytest.mark.parametrize("text", ["=1+1", "+SUM(A1)", "-2+3", "@SUM(A1)", "a;=1+1", "\uff1d1+1"])
def test_no_csv_cell_becomes_a_formula_and_numbers_stay_numbers(book, text):
    book.new("K", "scale=4", Order("custom", f"{text}:0:-500"), system="points", owner=text)
    exported = book.export("K", "csv")
    for delimiter in ",;":
        cells = {
            cell for row in csv.reader(io.StringIO(exported), delimiter=delimiter) for cell in row
        }
        texts = [cell for cell in cells if not cell.removeprefix("-").isdigit()]
        assert [cell for cell in texts if cell.startswith(tuple("=+-@\uff1d"))] == []
    rows = rows_of(exported)
    assert next(row for row in rows if row["item"] == "owner")["value"].replace("'", "") == text
    assert "-500" in [row["amount"] for row in rows]


def test_a_csv_file_with_accents_is_marked_for_excel(keelbook, book):
    kestrel(book, "Épée")
    keelbook("export Épée --output e.csv")
    assert Path("e.csv").read_bytes() == book.export("Épée", "csv").encode("utf-8-sig")


def test_beancount_balances_agree_with_the_statement_and_pass_bean_check(keelbook, book):
    owners = {
        "Tern": "Tern",
        'l\'Étoile: "no. 1" \\': "LEtoile-No-1",
        "海軍": "Owner",
        "флот": "Owner-2",
        "7th fleet": "7th-Fleet",
    }
    note = 'She said "no" \\ twice;\n' * 100 + "2024-01-01 open Assets:Extra"
    beagle(book)
    book.finance("Beagle", date="011-1105")
    book.income("Beagle", 90_000, 'freight "Z"', date="060-1105", note=note)
    book.expense("Beagle", 400, "fuel", date="061-1105")
    book.pay("Beagle", 50_000, date="100-1105")
    for year, owner in enumerate(list(owners)[1:], start=1106):
        book.transfer("Beagle", to=owner, price="20M", with_loan=year < 1108, date=f"100-{year}")
    keelbook("export Beagle --output b.beancount")
    check = [sys.executable, "-m", "beancount.scripts.check", "--no-cache", "b.beancount"]
    assert subprocess.run(check, capture_output=True, check=False).returncode == 0
    entries = ledger_of(Path("b.beancount").read_text(encoding="utf-8"))
    totals = balances(entries)
    for account in book.statement("Beagle").owners:
        name = owners[account.owner]
        cash = account.advanced + account.income + account.sales - account.paid
        assert totals[f"Assets:{name}:Cash"] == cash
        assert totals[f"Liabilities:{name}:Bills"] == -account.owed
        assert totals[f"Liabilities:{name}:Loan"] == -account.loan_balance
    assert (totals["Income:Tern:Earnings"], totals["Expenses:Tern:Other"]) == (-90_000, 400)
    assert {entry.meta["owner"] for entry in entries if isinstance(entry, Open)} == set(owners)
    (income,) = (entry for entry in entries if entry.meta.get("note") == note)
    # Day 60 comes after the 31 days of January and the 28 of February.
    assert (income.date, income.meta["imperial_date"]) == (date(1105, 3, 1), "060-1105")


@pytest.mark.parametrize(
    ("typed", "real"),
    [("2030-02-03", date(2030, 2, 3)), ("365-1104", date(1104, 12, 30)), ("001-5", date(5, 1, 1))],
)
def test_beancount_dates_keep_their_year(book, typed, real):
    book.acquire("K", "scale=4", system="points", price=5, date=typed)
    (entry,) = (e for e in ledger_of(book.export("K", "beancount")) if isinstance(e, Transaction))
    assert entry.date == real


def test_a_ship_at_the_yard_has_an_empty_ledger(book):
    kestrel(book, commissioned=False)
    assert ledger_of(book.export("Kestrel", "beancount")) == []
