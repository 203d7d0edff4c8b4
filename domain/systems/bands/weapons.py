"""A weapon: dice of damage and traits, stored as `8D:blast:smart`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from keelbook.domain.errors import BadValue, quoted
from keelbook.domain.systems.bands.figures import BandsFigures
from keelbook.domain.values.names import pick, snake

_DICE = re.compile(r"([0-9]{1,6})d6?")
_SPELLINGS = {"armour_piercing": "ap", "automatic": "auto"}


@dataclass(frozen=True)
class Weapon:
    dice: int
    traits: tuple[str, ...] = ()

    @classmethod
    def parse(cls, stored: str) -> Self:
        damage, *traits = stored.split(":")
        return cls(int(damage.removesuffix("D")), tuple(traits))

    def __str__(self) -> str:
        return ":".join([f"{self.dice}D", *self.traits])


def damage_bands(figures: BandsFigures) -> tuple[str, ...]:
    return tuple(f"{dice}D" for dice in sorted(map(int, figures.damage)))


def read_weapon(figures: BandsFigures, text: str) -> str:
    """The stored spelling of `8d6, Smart`, or of `smart` alone, which has the standard dice."""
    fields = list(_fields(figures, text))
    if not fields or fields[0].isdigit():
        raise BadValue(
            f"weapon={quoted(text)} could be dice or a count.",
            "Write weapon=8D for the dice of one weapon, or weapon=2x8D for two.",
        )
    dice = figures.standard.damage
    if match := _DICE.fullmatch(fields[0]):
        dice, fields = int(match[1]), fields[1:]
    if dice not in figures.damage:
        raise BadValue(
            f"No weapon does {dice}D.", f"Choose from {', '.join(damage_bands(figures))}."
        )
    known = figures.traits
    traits = {pick(field, known, "weapon trait") for field in fields}
    return str(Weapon(dice, tuple(trait for trait in known if trait in traits)))


def _fields(figures: BandsFigures, text: str) -> Iterator[str]:
    """Spaces part two fields, unless they lie within one trait's name."""
    spellings = _SPELLINGS | {name: name for name in figures.traits}
    for field in re.split(r"[:,+/]", text):
        if snake(field) in spellings:
            yield spellings[snake(field)]
        else:
            yield from map(snake, field.split())
