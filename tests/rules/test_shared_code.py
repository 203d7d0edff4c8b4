"""Shared code knows no rule system by name."""

import ast
import re
from pathlib import Path

from keelbook.domain.rules.registry import SYSTEM_NAMES

ROOT = Path(__file__).parents[2]


def words_in_code(path):
    """What a module imports, and its string constants."""
    tree = ast.parse(path.read_text(encoding="utf-8"))
    for node in ast.walk(tree):
        match node:
            case ast.ImportFrom(module=str(module)):
                yield from (f"{module}.{alias.name}" for alias in node.names)
            case ast.Import():
                yield from (alias.name for alias in node.names)
            case ast.Constant(value=str(text)):
                yield text


def test_shared_code_neither_imports_a_system_nor_tests_for_its_name():
    # "points" is also a budget's name in the protocol, so it is caught only in an import.
    names = [name for name in SYSTEM_NAMES if name != "points"]
    naming = re.compile(rf"^({'|'.join(names)})$|systems\.({'|'.join(SYSTEM_NAMES)})\b")
    shared = [
        path
        for layer in ("cli", "ledger", "projections", "domain")
        for path in (ROOT / layer).rglob("*.py")
        if "systems" not in path.relative_to(ROOT).parts and path.stem not in ("demo", "registry")
    ]
    assert shared
    found = {
        (path.relative_to(ROOT).as_posix(), word)
        for path in shared
        for word in words_in_code(path)
        if naming.search(word)
    }
    assert found == set()
