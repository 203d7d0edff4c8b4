"""A destroyed core system is not the same as the standard one."""

import pytest


@pytest.fixture
def scout(book):
    book.new("Scout", "scale=4", "sensors=extended", system="points", owner="Tern")
    return book


def test_an_order_for_none_is_for_the_standard_grade(scout):
    standard = scout.new("Plain", "scale=4", system="points").sheet
    assert scout.fit("Scout", "sensors=none").sheet.stats == standard.stats


def test_a_design_file_keeps_destroyed_sensors(scout, tmp_path):
    scout.commission("Scout")
    scout.destroy("Scout", "sensors")
    (tmp_path / "scout.toml").write_text(scout.export("Scout", "toml"), encoding="utf-8")
    scout.import_file(tmp_path / "scout.toml", name="Copy")
    assert scout.show("Copy").stats["sensor_range"] == "none"
