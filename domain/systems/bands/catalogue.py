"""The parts of a craft, made from the pack's tables, in the order that their factors apply.

A weapon is dice of damage and traits, stored as `8D:blast:smart`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache, partial
from typing import Self

from keelbook.domain.amounts import credits, grouped
from keelbook.domain.errors import BadValue, NotFound, quoted
from keelbook.domain.packs import Pack, weakest
from keelbook.domain.parts import Change, Choice, Design, Flag, Order, Part, Pieces, Several
from keelbook.domain.parts.design import COUNTED
from keelbook.domain.systems.bands.figures import BandsFigures
from keelbook.domain.values.names import pick, snake

STANDARD_ARMOUR = "standard"

_STEPS = re.compile(r"[+-][0-9]{1,6}")


def armour_steps(figures: BandsFigures) -> tuple[str, ...]:
    table = figures.armour
    return tuple(sorted(table, key=lambda step: table[step].value))


class ArmourPart(Choice):
    """The first option is the bare hull, and each after it is one more piece of plating.

    `+1` or a bare `armour` is one step up.
    """

    def fit(self, design: Design, order: Order) -> list[Change]:
        typed = order.value or "+1"
        if not _STEPS.fullmatch(typed):
            return super().fit(design, order)
        return self._move(design, int(typed))

    def remove(self, design: Design, order: Order) -> list[Change]:
        if _STEPS.fullmatch(order.value or ""):
            return self._move(design, -abs(int(str(order.value))))
        return super().remove(design, order)

    def destroy(self, design: Design, order: Order) -> list[Change]:
        """All the plating, or as many steps as a signed number says."""
        aboard = design.get(self.name, STANDARD_ARMOUR)
        if not self._plates(aboard):
            raise NotFound(f"The armour is {aboard}: the bare hull has no plating to lose.")
        if _STEPS.fullmatch(order.value or ""):
            return self.remove(design, order)
        return super().destroy(design, order)

    def pieces(self, value: str | None) -> Pieces:
        plates = self._plates(value)
        return {COUNTED: Decimal(plates)} if plates else {}

    def assembled(self, pieces: Pieces) -> str | None:
        step = self._step(int(pieces.get(COUNTED, 0)))
        return None if step == self.default else step

    def kept(self, change: Change) -> str | None:
        # Plating is added to or taken from, so a retrofit buys only the steps that it climbs.
        return min(change.before, change.after, key=self._plates)

    @property
    def _emptied(self) -> str:
        return self.options[0]

    def _plates(self, value: str | None) -> int:
        return self.options.index(value or STANDARD_ARMOUR)

    def _move(self, design: Design, by: int) -> list[Change]:
        return self._set(design, self._step(self._plates(design.get(self.name)) + by))

    def _step(self, plates: int) -> str:
        if not 0 <= plates < len(self.options):
            raise BadValue("armour cannot go that many steps.", self.why)
        return self.options[plates]


_DICE = re.compile(r"([0-9]{1,6})d6?")
_SPELLINGS = {"armour_piercing": "ap", "automatic": "auto"}


@dataclass(frozen=True)
class DiceWeapon:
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
    return str(DiceWeapon(dice, tuple(trait for trait in known if trait in traits)))


def _fields(figures: BandsFigures, text: str) -> Iterator[str]:
    """Spaces separate fields, unless they lie within one trait's name."""
    spellings = _SPELLINGS | {name: name for name in figures.traits}
    for field in re.split(r"[:,+/]", text):
        if snake(field) in spellings:
            yield spellings[snake(field)]
        else:
            yield from map(snake, field.split())


_SIZE_SPELLINGS = {
    **dict.fromkeys(("1", "vehicle"), "S1"),
    **dict.fromkeys(("2", "heavy"), "S2"),
    **dict.fromkeys(("3", "starship", "colossal", "s3_small"), "S3"),
}
_ALIASES = {
    "cargo_hold": ("cargo",),
    "fuel_scoops": ("fuel_scoop",),
    "point_defence": ("point_defense",),
    "jump_drive_2": ("jump_2", "jump_drive2"),
    "jump_drive_3": ("jump_3", "jump_drive3"),
}


class Drawback(Flag):
    def kept(self, change: Change) -> str | None:
        # A new drawback is a loss, like a part taken out: it pays for nothing else in a retrofit.
        return change.after


# They depend on the pack alone, so every hull shares them.
@lru_cache(maxsize=8)
def parts(pack: Pack) -> tuple[Part, ...]:
    figures = pack.read(BandsFigures)
    dials = (_size(figures), _tech_level(figures), _armour(figures), _weapon(figures))
    return (*dials, *_qualities(figures), *_drawbacks(figures))


def _size(figures: BandsFigures) -> Choice:
    sizes = figures.sizes
    return Choice(
        name="size",
        about="The scale band. It sets the base cost, crew and hardpoints; only S3 jumps.",
        group="Hull",
        cost=", ".join(f"{name}: {credits(row.cost)}" for name, row in sizes.items()),
        origin=sizes.origin(),
        aliases=("scale",),
        role="hull",
        required=True,
        fixed=True,
        storable=False,
        options=tuple(sizes),
        spellings=_SIZE_SPELLINGS | {snake(name): name for name in sizes},
    )


def _tech_level(figures: BandsFigures) -> Choice:
    table = figures.tech_levels
    levels = tuple(sorted(table, key=int))
    return Choice(
        name="tl",
        about="The tech level. It caps the qualities, and gates them and the weapon traits.",
        group="Hull",
        cost=", ".join(f"{tl}: x {grouped(table[tl].factor)}" for tl in levels),
        origin=table.origin(),
        aliases=("tech_level", "technology_level"),
        role="hull",
        fixed=True,
        storable=False,
        options=levels,
        default=str(figures.standard.tl),
        spellings={f"{prefix}{tl}": tl for tl in levels for prefix in ("tl", "tl_")},
        why=f"The tech levels run from {levels[0]} to {levels[-1]}.",
    )


def _armour(figures: BandsFigures) -> ArmourPart:
    table, steps = figures.armour, armour_steps(figures)
    listing = ", ".join(f"{step} ({table[step].value})" for step in steps)
    return ArmourPart(
        name="armour",
        about=f"The value that damage must beat, by step or number: {listing}.",
        group="Hull",
        cost=", ".join(f"{step}: x {grouped(table[step].factor)}" for step in steps),
        origin=table.origin(),
        role="armour",
        essential=True,
        options=steps,
        default=STANDARD_ARMOUR,
        spellings={str(table[step].value): step for step in steps},
        why=f"The steps are {listing}.",
    )


def _weapon(figures: BandsFigures) -> Several:
    factors, standard = figures.factors, str(DiceWeapon(figures.standard.damage))
    return Several(
        name="weapon",
        about=f"A turret, bay, rack or gun, {standard} unless told, with any number of traits.",
        group="Weapons",
        size="1 hardpoint",
        cost=f"x {grouped(factors.extra_mount)} after the first,"
        f" x {grouped(factors.trait)} a trait, more for heavy dice",
        origin=weakest([factors.origin("extra_mount", "trait"), figures.damage.origin()]),
        aliases=("turret", "gun"),
        role="weapon",
        read=partial(read_weapon, figures),
        pattern="DAMAGE[:TRAIT...]",
        example=f"{standard}:smart",
        default=standard,
        vocabulary={"DAMAGE": damage_bands(figures), "TRAIT": tuple(figures.traits)},
    )


def _qualities(figures: BandsFigures) -> Iterator[Flag]:
    factors = figures.factors
    for name, row in figures.qualities.items():
        yield Flag(
            name=name,
            about=f"{row.about} From TL {row.min_tl}.".strip(),
            group="Qualities",
            size="1 slot",
            cost=f"x {grouped(factors.quality)}",
            origin=weakest([row.origin(), factors.origin("quality")]),
            aliases=_ALIASES.get(name, ()),
            role="drive" if row.jump else "fitting",
        )


def _drawbacks(figures: BandsFigures) -> Iterator[Drawback]:
    factors = figures.factors
    for name, row in figures.drawbacks.items():
        yield Drawback(
            name=name,
            about=row.about,
            group="Drawbacks",
            cost=f"x {grouped(factors.drawback)}",
            origin=weakest([row.origin(), factors.origin("drawback")]),
            nature="paper",
            storable=False,
        )
