"""A refusal is data, and each front end words its remedy."""

import ast
import pickle
import re
from pathlib import Path

import pytest

from keelbook.cli.call import as_typed
from keelbook.cli.web.controls import in_controls
from keelbook.cli.web.fields import Field
from keelbook.ledger import IllegalDesign, Option, Refusal
from ships import kestrel

ROOT = Path(__file__).parents[2]


def test_one_refusal_in_three_wordings(book):
    kestrel(book)
    with pytest.raises(IllegalDesign) as raised:
        book.retrofit("Kestrel", "cargo=+100")
    refusal = raised.value
    assert refusal.cause == "Kestrel would not be legal:"
    assert refusal.figures == {"excess": {"points_budget": 16 + 2 * 100 - 190}}
    assert Option("waive", "points budget") in refusal.remedy
    assert "waive='points budget' and note='WHY'" in str(refusal)
    assert "--waive 'points budget' and --note WHY" in refusal.worded(as_typed)
    fields = [Field("Waive", name="waive"), Field("Note", name="note")]
    assert "a tick at “Waive” and “Note”" in in_controls(refusal, fields)
    assert str(pickle.loads(pickle.dumps(refusal))) == str(refusal)


def test_no_refusal_below_the_command_line_spells_a_flag():
    kinds = {
        Refusal.__name__,
        "NotFound",
        "BadValue",
        "BadPack",
        "IllegalDesign",
        "Clash",
        "BadBook",
    }
    texts = [
        node.value
        for layer in ("domain", "projections", "ledger")
        for file in (ROOT / layer).rglob("*.py")
        for call in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in kinds
        for node in ast.walk(call)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    assert len(texts) > 300
    assert [text for text in texts if re.search(r"`keelbook |(?<!sync) --[a-z]", text)] == []
