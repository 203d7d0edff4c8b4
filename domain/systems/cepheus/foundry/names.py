"""Translating between Foundry's names for a ship's parts and the rules' names."""

import re
from collections.abc import Iterable

from keelbook.domain.systems.cepheus.wording import spoken
from keelbook.domain.values.names import snake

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


_RATING = re.compile(
    r"(?i)\b(\d{1,2})[ -]?G\b|\b(?:jump|thrust|rating|J|M)[ -]?(\d{1,2})\b|drives?[ -](\d)$"
)
_INITIAL = re.compile(r"(?i)\b[jmp][ -]?(?:drive|plant)|^an? ")
_NOT_STREAMLINED = re.compile(r"(?i)\b(?:non|not|un|semi|part(?:ial)?ly)[ -]?streamlined")


def rating_in(name: str) -> int:
    """2 from `M-Drive 2-G` or `Jump Drive (Jump-2)`, and 0 if there is none."""
    match = _RATING.search(name)
    return int(next(filter(None, match.groups()))) if match else 0


def letters_in(name: str) -> list[str]:
    """What may be a drive's letter, the last first. The M and G of `M-Drive 2-G` are not."""
    found = re.findall(r"\b(?:s?[A-Z]\b(?![/'])|[sS]?[a-zA-Z]$)", _RATING.sub(" ", _bare(name)))
    return [snake(letter) for letter in reversed(found)]


def _bare(name: str) -> str:
    return _INITIAL.sub("drive", re.sub(r"#\s*\d+", "", name)).strip()


def configuration_in(name: str, options: Iterable[str]) -> str | None:
    return mentioned(_NOT_STREAMLINED.sub("standard", name), options)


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
