"""Each rule that a system plays is tested: `rules.toml` beside its tests says by which."""

import re
import tomllib
from pathlib import Path

import pytest

from keelbook.domain.rules.registry import SYSTEM_NAMES

HERE = Path(__file__).parent


@pytest.mark.parametrize("system", SYSTEM_NAMES)
def test_each_rule_has_a_test_that_exists(system):
    tested = tomllib.loads((HERE / system / "rules.toml").read_text(encoding="utf-8"))
    source = "".join(file.read_text(encoding="utf-8") for file in (HERE / system).glob("test_*.py"))
    assert tested
    assert all(tested.values())
    named = {name for names in tested.values() for name in names}
    assert named - set(re.findall(r"^def (test_\w+)", source, re.MULTILINE)) == set()
