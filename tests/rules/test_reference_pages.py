"""The pages on systems, house rules and queries say what the code does."""

import re
import runpy
import shlex
from pathlib import Path

import pytest

from keelbook.domain.rules.registry import SYSTEM_NAMES, get_system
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


@pytest.mark.parametrize("system", SYSTEM_NAMES)
def test_a_systems_catalogue_is_fresh(system):
    refreshed = runpy.run_path(str(ROOT / "docs" / "generate_catalogues.py"))["refreshed"]
    text = page(f"systems/{system}.md")
    assert text == refreshed(system, text), "Run docs/generate_catalogues.py"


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


@pytest.mark.parametrize("system", SYSTEM_NAMES)
def test_the_page_on_house_rules_lists_the_tables_that_take_new_entries(system):
    listed = {*rows(page("house-rules.md"))[system], "parts", "restricted", "funding"}
    patterns = get_system(system).pack.meta["open"]
    assert listed == {name if name in listed else name.partition(".")[0] for name in patterns}
