"""Turrets and other mounts, and the weapons in them.

A mount is stored as one weapon's name when it is full of that weapon, as `empty`, or as each of
its places in turn: `beam_laser+empty`.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from keelbook.domain.amounts import parse_whole
from keelbook.domain.errors import BadValue
from keelbook.domain.names import pick, snake, words
from keelbook.domain.parts import Change, Design, Order, Several, instances
from keelbook.domain.systems.modular.figures import ModularFigures

EMPTY = "empty"

_SPELLINGS = {
    "none": EMPTY,
    "pulse": "pulse_laser",
    "beam": "beam_laser",
    "particle": "particle_beam",
    "rail_gun": "railgun",
    "mass_driver": "railgun",
    "meson": "meson_gun",
    "missile": "missile_standard",
    "standard_missile": "missile_standard",
    "nuclear": "missile_nuclear",
    "nuclear_missile": "missile_nuclear",
    "sand": "sandcaster",
    "sand_caster": "sandcaster",
}


@dataclass(frozen=True, kw_only=True)
class Mount(Several):
    """Given a number, it is counted like any other module, and the new ones are empty."""

    def fit(self, design: Design, order: Order) -> list[Change]:
        if order.number is not None or not re.fullmatch(r"\+?\d+", order.value or ""):
            return super().fit(design, order)
        typed, aboard = str(order.value), len(instances(design, self.name))
        more = parse_whole(typed, self.name) - (0 if typed.startswith("+") else aboard)
        if more < 0:
            raise BadValue(f"There are {aboard} of {self.name} aboard.", "Remove those to go.")
        return super().fit(design, replace(order, value=f"{more}x{EMPTY}")) if more else []


def read_load(figures: ModularFigures, mount: str, text: str) -> str:
    known = [*figures.weapons, EMPTY]
    load = [_weapon(name, known) for name in re.split(r"[+,:/]", text)]
    places = figures.mounts[mount].weapons
    if len(load) > places:
        raise BadValue(
            f"A {words(mount)} holds {places}, not {len(load)} weapons.",
            "Name fewer, or fit a bigger mount.",
        )
    # Unless one name stands for them all, the places left unnamed are empty.
    if len(load) > 1:
        load += [EMPTY] * (places - len(load))
    return _stored(sorted(load, key=known.index))


def weapons_in(value: str, places: int) -> dict[str, int]:
    """How many of each weapon a stored mount holds."""
    load = value.split("+")
    each = places if len(load) == 1 else 1
    return {weapon: load.count(weapon) * each for weapon in load if weapon != EMPTY}


def disarmed(value: str, banned: frozenset[str]) -> str:
    load = [EMPTY if weapon in banned else weapon for weapon in value.split("+")]
    return _stored(sorted(load, key=lambda weapon: weapon == EMPTY))


def _stored(load: list[str]) -> str:
    return load[0] if len(set(load)) == 1 else "+".join(load)


def _weapon(text: str, known: Iterable[str]) -> str:
    spellings = _SPELLINGS | {name: name for name in known}
    typed = snake(text)
    found = spellings.get(typed) or spellings.get(typed.removesuffix("s"))
    return found or pick(text, known, "weapon")
