"""Where a figure comes from."""

from collections.abc import Iterable
from typing import Literal

Origin = Literal["stated", "derived", "house"]
ORIGINS: tuple[Origin, ...] = ("stated", "derived", "house")


def weakest(origins: Iterable[Origin]) -> Origin:
    """A result is only as well founded as the weakest figure in it."""
    found = set(origins)
    return "house" if "house" in found else "derived" if "derived" in found else "stated"
