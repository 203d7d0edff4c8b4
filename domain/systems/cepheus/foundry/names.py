"""What Foundry calls the parts of a ship, and finding parts in the names that people give them."""

import re
from collections.abc import Iterable

from keelbook.domain.names import snake
from keelbook.domain.systems.cepheus.wording import spoken

SUBTYPES = {
    "software": "software",
    "accommodations": "accommodations",
    "hangars": "dock",
    "bays": "armament",
    "screens": "shield",
    "ammunition": "ammo",
}
"""For a table of the pack, the subtype of its parts."""

DRIVE_TYPES = {"jump_drive": "jdrive", "manoeuvre_drive": "mdrive"}
BALANCE = "Bought apart from the ship"


def key_of(name: str) -> str:
    """`ships_boat_hangar` from `Ship's Boat Hangar #2`."""
    bare = re.sub(r"['\u2019]|\s*#\s*\d+\s*$", "", name)
    return snake(re.sub(r"[^\w.]+", " ", bare))


def mentioned(name: str, options: Iterable[str]) -> str | None:
    """The longest of the options that stands in a name as whole words, or their plural."""
    key = f"_{key_of(name)}_"
    found = (
        option
        for option in options
        for spelling in (snake(option), key_of(spoken(option)))
        if f"_{spelling}_" in key or f"_{spelling}s_" in key
    )
    return max(found, key=len, default=None)
