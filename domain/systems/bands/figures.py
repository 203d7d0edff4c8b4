"""The model of the bands pack, and the checks of house rules that a schema cannot make."""

import re
from collections.abc import Iterable
from fractions import Fraction

from keelbook.domain.errors import BadPack, BadValue
from keelbook.domain.packs import CommonFigures, Figures, Pack, Rows
from keelbook.domain.parts.extras import CUSTOM
from keelbook.domain.values.names import clean_name, pick


class Size(Figures):
    cost: int
    minimum_crew: int
    maximum_crew: int
    hardpoints: int
    jump: int


class BandsTechLevel(Figures):
    factor: Fraction
    qualities: int


class Standard(Figures):
    tl: int
    damage: int


class ArmourStep(Figures):
    value: int
    factor: Fraction


class Factors(Figures):
    first_mount: Fraction
    extra_mount: Fraction
    trait: Fraction
    quality: Fraction
    drawback: Fraction


class Gated(Figures):
    """A trait or quality, which needs a tech level."""

    min_tl: int
    attested_tl: int | None = None


class Quality(Gated):
    jump: int = 0


class BandsRollTables(Figures):
    drawback_on_count: int
    size: Rows[str]
    armour_steps: Rows[int]
    trait: Rows[str]
    drawback: Rows[str]
    name_column: Rows[str]
    tl: Rows[Rows[tuple[int, ...]]]
    quality: Rows[str]


class BandsFigures(CommonFigures):
    sizes: Rows[Size]
    tech_levels: Rows[BandsTechLevel]
    standard: Standard
    armour: Rows[ArmourStep]
    damage: Rows[Fraction]
    damage_track: Rows[int]
    factors: Factors
    traits: Rows[Gated]
    qualities: Rows[Quality]
    drawbacks: Rows[Figures]
    roll: BandsRollTables
    names: Rows[Rows[str]]


def check_pack(pack: Pack) -> None:
    figures = pack.read(BandsFigures)
    _check_keys(figures)
    _check_rows(figures)
    _known("standard.tl", figures.standard.tl, figures.tech_levels, "tech level")
    _known("standard.damage", figures.standard.damage, figures.damage, "damage")
    roll = figures.roll
    for table, faces, options, what in (
        ("size", roll.size, figures.sizes, "size"),
        ("size", roll.size, roll.tl, "row of roll.tl"),
        ("trait", roll.trait, figures.traits, "trait"),
        ("quality", roll.quality, figures.qualities, "quality"),
        ("drawback", roll.drawback, figures.drawbacks, "drawback"),
        ("name_column", roll.name_column, figures.names[11], "column of names"),
    ):
        for face, name in faces.items():
            _known(f"roll.{table}.{face}", name, options, what)
    for size, row in roll.tl.items():
        _known(f"roll.tl.{size}", size, figures.sizes, "size")
        for face, levels in row.items():
            if not levels:
                raise BadPack(f"roll.tl.{size}.{face}: needs at least one tech level.")
            for level in levels:
                _known(f"roll.tl.{size}.{face}", level, figures.tech_levels, "tech level")


def _check_keys(figures: BandsFigures) -> None:
    for table, keys in (("tech_levels", figures.tech_levels), ("damage", figures.damage)):
        for key in keys:
            if not re.fullmatch(r"0|[1-9][0-9]{0,2}", key):
                raise BadPack(
                    f"{table}.{key}: a key here is a number below 1,000.", "Use one such as 16."
                )
    for table, names in (
        ("armour", figures.armour),
        ("traits", figures.traits),
        ("qualities", figures.qualities),
        ("drawbacks", figures.drawbacks),
    ):
        for key in names:
            if key == CUSTOM or not re.fullmatch(r"[^\W\d]\w*", key):
                raise BadPack(f"{table}.{key}: that name is taken or is not a word.", "Rename it.")


def _check_rows(figures: BandsFigures) -> None:
    for name, row in figures.sizes.items():
        if row.minimum_crew > row.maximum_crew:
            raise BadPack(f"sizes.{name}.minimum_crew: is above maximum_crew.", "Give both.")
    steps: dict[int, str] = {}
    for name, step in figures.armour.items():
        if (other := steps.setdefault(step.value, name)) != name:
            raise BadPack(f"armour.{name}.value: {other} has that value too.", "Change one.")
    for face, columns in figures.names.items():
        for column, name in columns.items():
            try:
                clean_name(name, "name")
            except BadValue as error:
                raise error.within(f"names.{face}.{column}", BadPack) from None


def _known(path: str, value: str | int, options: Iterable[str], what: str) -> None:
    try:
        pick(str(value), options, what)
    except BadValue as error:
        raise error.within(path, BadPack) from None
