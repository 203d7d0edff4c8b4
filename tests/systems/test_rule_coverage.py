"""Each rule on a system's page is tested: `rules.toml` beside its tests says by which."""

import re
import tomllib
from pathlib import Path

import pytest

from keelbook.domain.rules.registry import SYSTEM_NAMES

HERE = Path(__file__).parent


def rules_on_page(system):
    page = (HERE.parents[1] / "docs" / "systems" / f"{system}.md").read_text(encoding="utf-8")
    section = re.search(r"^## Rules\n(.*?)^## ", page, re.MULTILINE | re.DOTALL)[1]
    return set(re.findall(r"^\| (.+?) \|", section, re.MULTILINE)) - {"Rule"}


@pytest.mark.parametrize("system", SYSTEM_NAMES)
def test_each_rule_has_a_test_that_exists(system):
    tested = tomllib.loads((HERE / system / "rules.toml").read_text(encoding="utf-8"))
    source = "".join(file.read_text(encoding="utf-8") for file in (HERE / system).glob("test_*.py"))
    assert rules_on_page(system) == set(tested) != set()
    assert all(tested.values())
    named = {name for names in tested.values() for name in names}
    assert named - set(re.findall(r"^def (test_\w+)", source, re.MULTILINE)) == set()
