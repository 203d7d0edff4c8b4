"""A pack that a release stored has every figure that the rules now read."""

import json
import tomllib
from pathlib import Path

import pytest

from keelbook.domain.packs import Pack
from keelbook.domain.packs.pack import completed
from keelbook.domain.packs.table import is_figure, leaves
from keelbook.domain.rules.registry import get_system
from keelbook.domain.worksheet import Worksheet

DUMP = Path(__file__).parent / "format_1" / "dump.jsonl"
EVENTS = map(json.loads, DUMP.read_text(encoding="utf-8").splitlines()[1:])
STORED = [event["content"] for event in EVENTS if event["type"] == "PackStored/1"]


@pytest.mark.parametrize("stored", STORED, ids=lambda stored: stored["system"])
def test_each_figure_gained_since_1_0_0_is_in_the_table_of_added_figures(stored):
    system = get_system(stored["system"])
    pack = system.stored_pack(stored["text"])
    known = dict(leaves(pack.data))
    shipped = (path for path, _ in leaves(system.pack.data) if is_figure(path))
    assert [path for path in shipped if path not in known] == [], "Put these in added.toml"
    assert (pack.text, pack.hash) == (stored["text"], stored["hash"])


def test_added_figures_lie_under_the_stored_ones_and_keep_their_own_origin():
    stored = """
        pack = { system = "points", stated = ["hulls"] }
        hulls = { small = { cost = 1 }, ours = { cost = 2, doors = 9 } }
    """
    added = """
        pack = { derived = ["hulls.small.doors"] }
        hulls = { small = { cost = 7, doors = 3 }, "*" = { doors = 0, masts = 1 } }
    """
    pack = completed(Pack.parse(stored), tomllib.loads(added))
    assert pack.data["hulls"] == {
        "small": {"cost": 1, "doors": 3, "masts": 1},
        "ours": {"cost": 2, "doors": 9, "masts": 1},
    }
    origins = [pack.origin(f"hulls.small.{key}") for key in ("cost", "doors", "masts")]
    assert origins == ["stated", "derived", "house"]


def assessed_under_its_1_0_0_pack(name, design):
    system = get_system(name)
    pack = system.stored_pack(next(each["text"] for each in STORED if each["system"] == name))
    assessment, sheet = system.assess(pack, design), Worksheet(pack)
    system.upkeep(sheet, design, assessment)
    return assessment, sheet.bill()


def test_an_old_modular_ship_pays_no_life_support():
    _, bill = assessed_under_its_1_0_0_pack("modular", {"frame": "V", "standard_quarters": "2"})
    assert [line.amount for line in bill] == [20_400_000 // 1_000 // 12]


def test_an_old_bands_craft_has_no_damage_tracks():
    assessment, _ = assessed_under_its_1_0_0_pack("bands", {"size": "S3"})
    assert {"hull", "systems"}.isdisjoint(assessment.stats)
