"""Random campaigns that play every writing method of `Book`, and compare the book with itself.

`moves` has a function for each writing method, `reports` lists the methods that read, and `checks`
says what must hold after each step. `game` deals the moves, and `copies` writes them in a book
and in its twin, which hears of no secret.
"""

import pytest

pytest.register_assert_rewrite(
    *(f"{__name__}.{name}" for name in ("checks", "copies", "game", "moves", "reports"))
)
