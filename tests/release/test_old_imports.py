"""The import paths of 1.0.0 that `Book`'s arguments, results and errors use."""

import subprocess
import sys
from dataclasses import is_dataclass
from importlib import import_module
from inspect import getmembers, isfunction
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

from keelbook import ledger

LINES = (Path(__file__).parent / "imports_1_0_0.txt").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize(("module", "name"), [line.split() for line in LINES])
def test_an_old_path_gives_the_very_class_that_is_in_use(module, name):
    found = getattr(import_module(module), name)
    assert found is getattr(ledger, name, found)


@pytest.mark.parametrize("module", ["keelbook.projections.log", "keelbook.ledger.outcome"])
def test_an_old_path_works_as_a_programs_first_import(module):
    assert subprocess.run([sys.executable, "-c", f"import {module}"], check=False).returncode == 0


def test_the_package_exports_every_type_of_result():
    def within(hint):
        if is_dataclass(hint):
            yield hint
        for inner in get_type_hints(hint).values() if is_dataclass(hint) else get_args(hint):
            yield from within(inner)

    methods = (m for name, m in getmembers(ledger.Book, isfunction) if not name.startswith("_"))
    results = {kind for method in methods for kind in within(get_type_hints(method)["return"])}
    assert len(results) > 30
    assert [kind for kind in results if getattr(ledger, kind.__name__, None) is not kind] == []
