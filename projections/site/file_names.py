"""A file name for each ship that is safe on any disk and in any address."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable

_LONGEST = 48


def file_names(ships: Iterable[str]) -> dict[str, str]:
    """Of ships whose names come out alike, the first keeps the plain one.

    Lower-case ASCII cannot clash by case or by Unicode form. The prefix keeps a ship from being
    `index`, or one of Windows's devices such as `con`.
    """
    stems: dict[str, str] = {}
    for ship in ships:
        stem = _slug(ship)
        if not stem or stem in stems:
            # No slug has two hyphens together, so this is no other ship's plain name.
            stem += f"--{hashlib.sha256(ship.encode()).hexdigest()[:12]}"
        stems[stem] = ship
    return {ship: f"ship-{stem}.html" for stem, ship in stems.items()}


def _slug(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold())
    unaccented = "".join(each for each in letters if not unicodedata.combining(each))
    return "-".join(re.findall(r"[a-z0-9]+", unaccented.lower()))[:_LONGEST].rstrip("-")
