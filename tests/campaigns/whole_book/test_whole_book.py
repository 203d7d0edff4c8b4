"""`KEELBOOK_TEST_CAMPAIGNS=40` plays forty long campaigns, and `=40-50` ten others."""

import os

import pytest

from keelbook.ledger import Book

from . import checks, money_checks, moves  # noqa: F401 (its checks register themselves)
from .game import MOVES, Game
from .reports import READERS, reports

HANDS = 6
"""The writing methods are dealt out among so many campaigns. Each must write all of its hand."""

LONG = os.environ.get("KEELBOOK_TEST_CAMPAIGNS")
SEEDS = range(*map(int, LONG.split("-"))) if LONG else range(HANDS)
LEAST_STEPS, MOST_STEPS = (15 if LONG else 1), 60
STEP_SIZES = (1, 2, 3, 4) if LONG else (6,)
"""Commands in a step. The checks cost far more than the commands do."""


def test_every_method_of_the_book_is_played_or_only_reads():
    """A new method that writes needs a function in `moves`. One that reads goes in `reports`."""
    assert {name for name in dir(Book) if not name.startswith("_")} == {*MOVES, *READERS}


@pytest.mark.slow
@pytest.mark.file_book
@pytest.mark.parametrize("seed", SEEDS)
def test_the_book_holds_together(seed):
    hand = [] if LONG else list(MOVES)[seed::HANDS]
    game = Game(seed, due=hand)
    try:
        moves.opening(game)
        game.here.reports = game.there.reports = reports(game.book)
        while (game.due or game.steps < LEAST_STEPS) and game.steps < MOST_STEPS:
            game.step(game.dice.choice(STEP_SIZES))
            checks.check_the_step(game)
        game.agenda = ["pull"]
        game.step(1)
        checks.check_the_step(game)
        checks.check_the_end(game)
        assert [method for method in hand if not game.wrote[method]] == []
    finally:
        # Shown if the test fails: the calls that repeat it.
        print(*game.script, f"{game.steps} steps: {dict(game.wrote)}", sep="\n")
        for copy in game.copies:
            copy.close()
