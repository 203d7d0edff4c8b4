"""The Hull and Systems tracks."""

import pytest

from keelbook.domain.errors import Refusal


@pytest.fixture
def sparrow(book):
    book.acquire("S", template="sparrows_due", system="bands", price=1, date="001-1105")
    return book


def left(sheet):
    return sheet.stats["hull"], sheet.stats["systems"]


def test_each_track_takes_four_hits_and_no_more(sparrow):
    assert left(sparrow.show("S")) == (4, 4)
    assert left(sparrow.damage("S", "hull=3", "Systems", "system").sheet) == (1, 2)
    sheet = sparrow.damage("S", "hull").sheet
    assert (left(sheet), sheet.status) == ((0, 2), "in service")
    assert "The hull track is full" in sheet.warnings[0]
    for hit in ("hull", "systems=3", "systems=5"):
        with pytest.raises(Refusal, match="cannot lose"):
            sparrow.damage("S", hit)


def test_a_node_is_mended_at_its_share_of_the_base_cost(sparrow):
    sparrow.damage("S", "hull=3", "systems")
    result = sparrow.repair("S", "hull=2")
    assert (result.credits, left(result.sheet)) == (2 * 22_500_000 // 8 // 4, (3, 3))
    assert {line.origin for line in result.lines} == {"house"}
    assert left(sparrow.repair("S").sheet) == (4, 4)
