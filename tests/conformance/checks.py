"""What the suite's tests share. It stands without the rest of Keelbook's tests."""

from contextlib import contextmanager

import pytest
import tomli_w

from keelbook.domain.packs.table import merged
from keelbook.domain.rules.registry import get_system
from keelbook.domain.values.documents import parse_toml
from keelbook.ledger import Refusal

CASES_VARIABLE = "KEELBOOK_CONFORMANCE_CASES"


def parts(sheet):
    return {fitted.part: fitted.value for fitted in sheet.parts}


def total(lines):
    return sum(line.amount for line in lines)


def house_rules(case, changes):
    """A file's text. Where a file is the whole game, it repeats the example."""
    pack = get_system(case.system).pack
    example = {table: pack.data[table] for table in pack.example}
    return tomli_w.dumps(merged(example, parse_toml(changes, "the case")))


@contextmanager
def refused(book, match, kind=Refusal):
    before = book.head()
    with pytest.raises(kind, match=match):
        yield
    assert book.head() == before
