"""Where a figure comes from."""

from collections.abc import Iterable
from typing import Literal

Origin = Literal["stated", "derived", "house", "agreed"]
ORIGINS: tuple[Origin, ...] = ("stated", "derived", "house")
"""Those of a pack's figures. A sum that people settled between them is `agreed`."""
_WEAKEST_FIRST: tuple[Origin, ...] = ("house", "agreed", "derived")


def weakest(origins: Iterable[Origin]) -> Origin:
    """A result is only as well founded as the weakest figure in it."""
    found = set(origins)
    return next((origin for origin in _WEAKEST_FIRST if origin in found), "stated")
