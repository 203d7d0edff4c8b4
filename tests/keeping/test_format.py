"""docs/format.md is enough to read a book without Keelbook."""

import re
from pathlib import Path

from keelbook.domain.events import EVENT_TYPES, Event

PAGE = (Path(__file__).parents[2] / "docs" / "format.md").read_text(encoding="utf-8")


def test_the_pages_program_finds_the_head_hash(keelbook, campaign, capsys):
    keelbook("dump --output campaign.jsonl")
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], {})
    assert capsys.readouterr().out == f"{campaign}\n"


def test_the_page_names_every_event_and_shared_field():
    names = {kind.__name__ for kind in EVENT_TYPES.values()} | set(Event.model_fields)
    assert names <= set(re.findall(r"`(\w+)`", PAGE))
