"""Turrets and other mounts, and the weapons in them.

A mount is stored as one weapon's name when it is full of that weapon, as `empty`, or as each of
its places in turn: `beam_laser+empty`.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal

from keelbook.domain.amounts import parse_whole
from keelbook.domain.errors import BadValue
from keelbook.domain.parts import Change, Design, Mounted, Order, Pieces, instances
from keelbook.domain.parts.kinds import repeats
from keelbook.domain.parts.pieces import HELD, ONE, plus
from keelbook.domain.systems.modular.figures import ModularFigures
from keelbook.domain.values.names import pick, snake, words

EMPTY = "empty"

_COUNT = re.compile(r"\+?\d+")
_BETWEEN = re.compile(r"[+,:/]")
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


@dataclass(frozen=True, kw_only=True, eq=False)
class Mount(Mounted):
    """Given a number, it is counted like any other module, and the new ones are empty."""

    places: int

    def fit(self, design: Design, order: Order) -> list[Change]:
        if order.number is not None or not _COUNT.fullmatch(order.value or ""):
            return super().fit(design, order)
        typed, aboard = str(order.value), len(instances(design, self.name))
        more = parse_whole(typed, self.name) - (0 if typed.startswith("+") else aboard)
        if more < 0:
            raise BadValue(f"There are {aboard} of {self.name} aboard.", "Remove those to go.")
        return super().fit(design, replace(order, value=f"{more}x{EMPTY}")) if more else []

    def pieces(self, value: str | None) -> Pieces:
        if value is None:
            return {}
        held = weapons_in(value, self.places).items()
        return {self.name: ONE, **{HELD + weapon: Decimal(count) for weapon, count in held}}

    def assembled(self, pieces: Pieces) -> str | None:
        if self.name not in pieces:
            return None
        known = self.vocabulary["WEAPON"]
        load = [weapon for weapon in known for _ in range(int(pieces.get(HELD + weapon, 0)))]
        return _stored(load + [EMPTY] * (self.places - len(load)))

    def weapons(self, text: str) -> Pieces:
        if _COUNT.fullmatch(text):
            return {}
        named: Pieces = {}
        for times, name in map(repeats, _BETWEEN.split(text.removeprefix(HELD))):
            weapon = _weapon(name, self.vocabulary["WEAPON"])
            if weapon == EMPTY:
                raise BadValue(
                    "An empty place is no weapon.", f"Write {self.name}=+{self.example}."
                )
            named = plus(named, {HELD + weapon: Decimal(times)})
        return named

    def room(self, mount: Pieces, kind: str) -> Decimal:
        # A mount's weapons must be alike, so one that holds another kind has none.
        alike = mount.keys() <= {self.name, kind}
        return self.places - mount.get(kind, Decimal()) if alike else Decimal()


def read_load(figures: ModularFigures, mount: str, text: str) -> str:
    known = [*figures.weapons, EMPTY]
    load = [_weapon(name, known) for name in _BETWEEN.split(text)]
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
