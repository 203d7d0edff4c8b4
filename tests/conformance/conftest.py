"""The one suite that every rule system passes. It is installed as `keelbook.conformance`."""

import os
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pytest

from keelbook.conformance.checks import CASES_VARIABLE
from keelbook.domain.rules.registry import SYSTEM_NAMES


@dataclass(frozen=True)
class Case:
    system: str
    template: str
    """A legal ship with room for `part`, and for one unit of space more."""
    part: str
    order: str
    """Adds `part`."""
    cost: int
    """What `order` adds to the price at the yard."""
    warship: str
    restricted: str
    """A part of the warship that a civilian may not keep as it is."""
    dearer: str
    """House rules under which `order` adds `dearer_cost`."""
    dearer_cost: int
    preparation: Sequence[str] = ()
    """Makes the room, at the yard."""


OWN_FILE = os.environ.get(CASES_VARIABLE)
CASES = tomllib.loads(Path(OWN_FILE or Path(__file__).with_name("cases.toml")).read_text("utf-8"))


@pytest.fixture(params=CASES if OWN_FILE else SYSTEM_NAMES)
def case(request):
    return Case(request.param, **CASES[request.param])


@pytest.fixture
def drawn(book, case):
    """The sheet of `Ship`, at the yard."""
    start = {"system": case.system, "template": case.template, "owner": "Tern Freight"}
    return book.new("Ship", *case.preparation, **start).sheet


@pytest.fixture
def built(book, drawn):
    """The sheet of `Ship`, in service."""
    return book.commission("Ship", days=0).sheet
