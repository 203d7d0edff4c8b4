"""The commands in the manual and the examples are run, page by page, in an empty folder."""

import re
import shlex
from pathlib import Path

import pytest

from command_line import CommandLine
from keelbook.ledger import Book

ROOT = Path(__file__).parents[1]
PAGES = sorted([ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/*.md")])
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def name(page):
    return page.relative_to(ROOT).as_posix()


def words(text):
    return " ".join(text.split())


@pytest.mark.parametrize(
    "page", [p for p in PAGES if {"sh", "python"} & {kind for kind, _ in blocks(p)}], ids=name
)
def test_a_pages_commands_run_and_print_what_it_shows(page):
    """An `output` block is part of what the block before it printed; `...` stands for the rest."""
    keelbook, printed, names = CommandLine(), "", {}
    for kind, body in blocks(page):
        if kind == "sh":
            printed = ""
            for line in filter(None, body.replace("\\\n", "").splitlines()):
                arguments = shlex.split(line.removeprefix("uv run "), comments=True)
                assert arguments[0] == "keelbook", line
                printed += keelbook(arguments[1:], int(line.endswith("# exits 1"))).output
        elif kind == "output":
            for passage in re.split(r"^\.\.\.$", body, flags=re.MULTILINE):
                assert words(passage) in words(printed), printed
        elif kind == "python":
            exec(body, names)
        elif file := re.match(r"# ([\w.-]+\.\w+)\n", body):
            Path(file[1]).write_text(body[file.end() :], encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_a_pages_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_public_method_has_a_docstring_and_a_line_in_the_manual():
    manual = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    public = [method for method in dir(Book) if not method.startswith("_")]
    assert [method for method in public if not getattr(Book, method).__doc__] == []
    assert [method for method in public if f"`{method}" not in manual] == []
