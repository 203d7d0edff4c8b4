"""Random campaigns, played in a book and in a plain model side by side.

`wares` says what each system's ships deal in, `model` and `purses` keep the plain account, and
`campaign` puts one command to both. `moves`, `merges` and `dealings` choose the commands, and
`invariants` is checked after each. `whole_book` has campaigns of its own, which need no model.
"""

import pytest

pytest.register_assert_rewrite(
    *(f"{__name__}.{name}" for name in ("campaign", "dealings", "invariants", "merges", "moves"))
)
