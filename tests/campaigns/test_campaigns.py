"""`KEELBOOK_TEST_CAMPAIGNS=40` plays forty campaigns in each system, and `=40-50` ten others."""

import os

import pytest

from keelbook.projections.tables import settling

from . import dealings, invariants, merges  # noqa: F401 (their moves register themselves)
from .campaign import Campaign
from .moves import lose_a_part_and_fit_another, make_a_move
from .wares import YARDS

SEEDS = range(*map(int, os.environ.get("KEELBOOK_TEST_CAMPAIGNS", "1").split("-")))
STEPS = 80


@pytest.mark.slow
@pytest.mark.parametrize("system", YARDS)
@pytest.mark.parametrize("seed", SEEDS)
def test_the_book_agrees_with_a_plain_model(system, seed, book, location, monkeypatch):
    monkeypatch.setattr(settling, "SNAPSHOT_EVERY", 4)
    game = Campaign(book, location, system, seed)
    try:
        for game.step in range(1, STEPS + 1):
            so_far = game.tally.total()
            while game.tally.total() == so_far:
                make_a_move(game)
            invariants.check_the_step(game)
        lose_a_part_and_fit_another(game)
        invariants.check_the_step(game)
        for check in invariants.AT_THE_END:
            check(game)
    finally:
        # Shown if the test fails: the calls that repeat it.
        print(*game.script, dict(game.tally), sep="\n")
