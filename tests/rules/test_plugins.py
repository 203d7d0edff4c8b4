"""The example plugin, installed, broken and taken away between real processes."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ships import kestrel

pytestmark = [pytest.mark.file_book, pytest.mark.slow]
EXAMPLE = Path(__file__).parents[2] / "examples" / "keelbook-airships"


class Site:
    """A folder on the path, laid out as an installer would leave it."""

    def __init__(self, folder, location):
        self.folder, self.code = folder, folder / "keelbook_airships" / "__init__.py"
        self.environment = os.environ | {"PYTHONPATH": str(folder), "KEELBOOK_BOOK": str(location)}
        self.install()

    def install(self, target="keelbook_airships:SYSTEM"):
        shutil.copytree(EXAMPLE / "keelbook_airships", self.code.parent, dirs_exist_ok=True)
        record = self.folder / "keelbook_airships-1.0.0.dist-info"
        record.mkdir(exist_ok=True)
        (record / "METADATA").write_text("Name: keelbook-airships\nVersion: 1.0.0\n")
        (record / "entry_points.txt").write_text(f"[keelbook.systems]\nairships = {target}\n")

    def uninstall(self):
        shutil.rmtree(self.folder)

    def edit(self, old, new):
        self.code.write_text(self.code.read_text().replace(old, new))

    def python(self, *arguments, status=0):
        command = [sys.executable, *arguments]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        told = done.stdout + done.stderr
        assert (done.returncode, "Traceback" in told) == (status, False), told
        return told

    def __call__(self, line, status=0):
        return self.python("-m", "keelbook.cli", *line.split(), status=status)


@pytest.fixture
def site(tmp_path, location):
    return Site(tmp_path / "site", location)


@pytest.fixture
def fleet(site, book):
    kestrel(book)
    book.close()
    site("acquire Petrel --system airships --template mail_blimp --price 1")


def test_the_designer_says_what_a_plugins_part_costs(site, fleet):
    page = site.python(
        "-c",
        "import os; from keelbook.cli.web.app import create_app\n"
        "client = create_app(os.environ['KEELBOOK_BOOK']).test_client()\n"
        "print(ascii(client.get('/design?ship=Petrel').text))",
    )
    row = page.partition('id="row:engine"')[2].partition("</small>")[0]
    assert "One more: " in row
    assert row.endswith("Cr12,000")


HARMS = {
    "missing": Site.uninstall,
    "will not import": lambda site: site.edit("SYSTEM =", "raise SystemExit(3)\nSYSTEM ="),
    "is no system": lambda site: site.install("keelbook_airships:Flight"),
    "crashes": lambda site: site.edit("thrust // weight", "thrust // 0"),
}


@pytest.mark.parametrize("harm", HARMS)
def test_a_ship_names_its_plugin_and_the_rest_of_the_book_works(site, fleet, harm):
    HARMS[harm](site)
    for line, status in (("verify", 0), ("show Petrel", 1), ("log Petrel", 0)):
        told = " ".join(site(line, status).split())
        assert "Petrel cannot be assessed" in told
        assert "airships" in told
    assert "airships" in site("retrofit Petrel engine", 1)
    faults = [entry["fault"] for entry in json.loads(site("fleet --json"))]
    assert [bool(fault) for fault in faults] == [False, True]
    site("retrofit Kestrel speed=+1")
    site.install()
    site("verify")
    # An engine is Cr12,000, and 2.5 times that as a retrofit.
    assert json.loads(site("retrofit Petrel engine --json"))["credits"] == 30_000


def test_a_book_of_built_in_systems_looks_for_no_plugin(site):
    site.python(
        "-c",
        "from keelbook.domain.rules import registry; from keelbook.ledger import Book\n"
        "registry._entry_points = None\n"
        "book = Book('own.keelbook'); book.new('Ore', template='ore_lighter')\n"
        "book.show('Ore'); book.fleet(); assert book.verify().ok",
    )


def test_a_name_is_never_imported(site):
    assert "not a known system" in site("new X --system keelbook_airships", 1)
    assert "Did you mean airships?" in site("parts airship", 1)


def test_an_author_runs_the_conformance_suite_and_it_can_fail(site):
    suite = ("-m", "keelbook.conformance", str(EXAMPLE / "conformance.toml"), "-q")
    assert " passed" in site.python(*suite)
    site.edit("sheet.charge_extra(extra)", "pass")
    assert "1 failed" in site.python(*suite, "-k", "custom_part", status=1)


def test_the_page_shows_the_example_as_it_is():
    page = (EXAMPLE.parents[1] / "docs" / "plugins.md").read_text(encoding="utf-8")
    files = [*EXAMPLE.glob("*.toml"), *(EXAMPLE / "keelbook_airships").glob("*.*")]
    example = "".join(file.read_text(encoding="utf-8") for file in files)
    excerpts = re.findall(r"^```(?:toml|py)\n(.*?)^```$", page, re.MULTILINE | re.DOTALL)
    assert excerpts
    assert [excerpt for excerpt in excerpts if excerpt not in example] == []


def test_a_plugins_ship_is_drawn_to_scale_if_it_names_what_uses_its_budget(site):
    site("new Petrel envelope=blimp --system airships")
    site("fit Petrel engine=2")
    # Two engines weigh 2 tons each, and a blimp's envelope 6.
    picture = site("export Petrel --format svg")
    assert "<title>2 engines, 4 tons</title>" in picture
    assert "10 of 20 tons used</title>" in picture
    site.edit("row.weight, name)", "row.weight)")
    site.edit('weight, "envelope")', "weight)")
    site("rebuild")
    assert "parts not to scale" in site("export Petrel --format svg")
