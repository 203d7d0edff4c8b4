"""The pages on Cepheus and on SQL say what the code does."""

import json
import re
import shlex
from pathlib import Path

from keelbook.domain.rules.registry import get_system
from keelbook.projections.tables.rows import TABLES
from keelbook.projections.tables.schema import VIEWS
from ships import kestrel

ROOT = Path(__file__).parents[2]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def rows(text):
    """Each table row that starts with a name in backticks: the names in its last cell."""
    found = re.findall(r"^\| `(\w+)` \|.*?([^|]*)\|$", text, re.MULTILINE)
    return {name: re.findall(r"`([\w.*]+)`", last) for name, last in found}


def test_the_page_on_cepheus_gives_each_reading_with_its_default():
    table = re.findall(
        r"^\| (`.+`) \| (true|false|\d+) \|", page("systems/cepheus.md"), re.MULTILINE
    )
    shown = {
        name: json.loads(default) for names, default in table for name in re.findall(r"\w+", names)
    }
    assert shown == get_system("cepheus").pack.data["readings"]


def test_the_page_on_sql_names_each_table_and_view_and_has_their_columns_right(book):
    kestrel(book)
    section = page("api.md").partition("## Asking in SQL")[2]
    listed = rows(section)
    assert listed == {n: list(book.query(f"SELECT * FROM {n}").columns) for n in {*listed, *VIEWS}}
    assert [table.name for table in TABLES.values() if f"`{table.name}`" not in section] == []


def test_each_worked_question_has_an_answer_in_the_demo_book(keelbook):
    keelbook("demo")
    questions = re.findall(r'^keelbook (query "SELECT.*)', page("api.md"), re.MULTILINE)
    assert questions
    for question in questions:
        assert '"rows": []' not in keelbook([*shlex.split(question), "--json"]).stdout, question
