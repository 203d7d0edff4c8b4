import gzip
from pathlib import Path

import pytest

from ships import refused

BEAM = 4_000_000


@pytest.fixture
def life(book, used):
    """A particle beam: bought, hit, stripped at a sale, fitted to a sister, taken out and sold."""
    used("Hawk", "merchant_trader", "turret=triple", owner="Navy", date="001-1105")
    used("Kite", "merchant_trader", "turret=triple", owner="Navy")
    book.retrofit("Hawk", "turret=+particle_beam", date="010-1105")
    book.damage("Hawk", "turret=+particle_beam", date="020-1105")
    (stripped,) = book.transfer("Hawk", to="Tern", tier="civilian", date="030-1105").stored
    book.retrofit("Kite", from_store=stripped.item, date="040-1105")
    book.repair("Kite", date="050-1105")
    (removed,) = book.remove("Kite", "turret=+particle_beam", date="060-1105").stored
    book.sell(removed.item, price="3M", to="Chandlers", date="070-1105")
    return stripped


LIFE = [
    ("010-1105", "bought", "Hawk", "Navy", BEAM * 5 // 2),
    ("020-1105", "damaged", "Hawk", "Navy", None),
    ("030-1105", "stripped", "Hawk", "Navy", None),
    ("040-1105", "fitted", "Kite", "Navy", BEAM * 3 // 2),
    ("050-1105", "repaired", "Kite", "Navy", BEAM // 4),
    ("060-1105", "stored", "Kite", "Navy", None),
    ("070-1105", "sold", "Kite", "Navy", 3_000_000),
]


def told(trace):
    return [(s.date, s.what, s.ship, s.owner, s.amount) for s in trace.steps]


def test_one_life_is_told_by_item_by_id_by_part_and_in_sql(book, life):
    (thing,) = life.things
    assert told(book.trace(life.item)) == told(book.trace(thing.lower())) == LIFE
    assert told(book.trace("Hawk", "turret=+particle_beam")) == LIFE
    sql = "SELECT date, what, ship, owner, amount FROM trace WHERE lot = ? ORDER BY day, event"
    assert [tuple(row.values()) for row in book.query(sql, [thing]).rows] == LIFE
    assert "at the sale to Tern" in book.trace(life.item).steps[2].detail


def test_a_past_date_and_an_undo_shorten_it(book, life):
    assert told(book.trace(life.item, at="045-1105")) == LIFE[:4]
    book.undo("Kite")
    trace = book.trace(life.item)
    assert (told(trace), trace.now[0].place) == (LIFE[:-1], "in store")


def test_a_split_lot_is_in_each_of_its_places(book, trader):
    book.retrofit("B", "low_berth=+10")
    (item,) = book.remove("B", "low_berth=6").stored
    book.sell(f"{item.item}:4", price="100k")
    trace = book.trace(item.item)
    assert [(s.what, s.count, s.amount) for s in trace.steps] == [
        ("bought", 6, 6 * 50_000 * 5 // 2),
        ("stored", 6, None),
        ("sold", 4, 100_000),
    ]
    assert {(each.place, each.count) for each in trace.now} == {("sold", 4), ("in store", 2)}


def test_blame_names_the_things_that_trace_takes(book, trader):
    book.retrofit("B", "stateroom=+2")
    lots = [lot for lot in book.blame("B") if lot.part == "stateroom"]
    first = [book.trace(lot.things[0]).steps[0] for lot in lots]
    assert [(step.what, step.count) for step in first] == [
        ("came with the ship", 10),
        ("bought", 2),
    ]


def test_it_follows_an_item_that_1_0_0_fitted(book):
    frozen = Path(__file__).parents[1] / "release/stories_1_0_0/prices-foreign_engine.jsonl.gz"
    Path("dump.jsonl").write_bytes(gzip.decompress(frozen.read_bytes()))
    book.restore("dump.jsonl")
    trace = book.trace(book.store(gone=True)[0].item)
    assert [(s.what, s.ship) for s in trace.steps] == [
        ("built", "S"),
        ("stored", "S"),
        ("fitted", "K"),
    ]
    assert [(each.place, each.ship) for each in trace.now] == [("aboard", "K")]


@pytest.mark.parametrize("typed", ["99-1", "T99-1", "B", "T" + "9" * 30 + "-1", "9" * 30 + "-1"])
def test_an_unknown_number_is_refused(book, trader, typed):
    with refused(book, "no item or thing"):
        book.trace(typed)
