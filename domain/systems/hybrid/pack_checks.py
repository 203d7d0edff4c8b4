"""What house rules must get right beyond the shape of each figure."""

import re
from collections.abc import Iterable
from fractions import Fraction

from keelbook.domain.errors import BadPack, did_you_mean, quoted
from keelbook.domain.packs import Pack
from keelbook.domain.systems.hybrid import catalogue, mounts
from keelbook.domain.systems.hybrid.figures import HybridFigures


def check(pack: Pack) -> None:
    figures = pack.read(HybridFigures)
    _hulls(figures)
    _armament(figures)
    _names(pack, figures)
    levels, crew = figures.tech_level, figures.crew
    if not levels.lowest <= levels.default <= levels.highest:
        raise BadPack("tech_level.default: must lie from tech_level.lowest to tech_level.highest.")
    if Fraction(1, crew.people_per_medic) + Fraction(1, crew.crew_per_commander) >= 1:
        raise BadPack(
            "crew.crew_per_commander: with crew.people_per_medic, it makes the whole crew"
            " medics and command.",
            "Raise either.",
        )


def _hulls(figures: HybridFigures) -> None:
    if 1 not in figures.scaling.factors:
        raise BadPack("scaling.factors: must include 1, the scale of the tables themselves.")
    for table, bands in (
        ("size_classes", figures.size_classes),
        ("build_weeks", figures.build_weeks),
    ):
        for key in bands:
            if not re.fullmatch(r"[1-9][0-9]*", key):
                raise BadPack(
                    f"{table}.{key}: the key must be tons in plain digits.", "Write it as in 1500."
                )
    for hull in figures.hulls:
        if not any(row[hull] for row in figures.potential.values()):
            raise BadPack(
                f"potential: no drive works in {hull} tons.", "Give some letter a rating."
            )


def _armament(figures: HybridFigures) -> None:
    weapons = figures.weapons
    attacking = [name for name, row in weapons.items() if row.damage]
    for name, weapon in weapons.items():
        _among(f"weapons.{name}.defends_against", weapon.defends_against, attacking)
    for name, screen in figures.screens.items():
        _among(f"screens.{name}.defends_against", screen.defends_against, attacking)
    for name, spine in figures.spinal_mounts.items():
        _among(f"spinal_mounts.{name}.weapon", [spine.weapon], attacking)
    if not mounts.bays(figures):
        raise BadPack('emplacements: screens need one of kind = "bay".')
    for name in weapons:
        if not mounts.emplacements_for(figures, name):
            raise BadPack(f"weapons.{name}.fits: no emplacement of those kinds can hold one.")


def _among(path: str, names: Iterable[str], attacking: list[str]) -> None:
    for name in names:
        if name not in attacking:
            hint = did_you_mean(name, attacking) or f" Choose from {', '.join(attacking)}."
            raise BadPack(f"{path}: {quoted(name)} is not a weapon that does damage.", hint)


def _names(pack: Pack, figures: HybridFigures) -> None:
    """Rows are named in orders, where some names would read as something else."""
    parts = {word for part in catalogue.parts(pack, {}) for word in (part.name, *part.aliases)}
    taken = {"all", "none", "custom", *parts, *(f"{word}s" for word in parts)}
    tables: dict[str, Iterable[str]] = {
        "configurations": figures.configurations,
        "weapons": figures.weapons,
        "screens": figures.screens,
        "emplacements": figures.emplacements,
        "spinal_mounts": figures.spinal_mounts,
    }
    for table, names in tables.items():
        for name in names:
            if not re.fullmatch(r"[^\W\d_]\w*", name) or mounts.TECH_LEVEL.fullmatch(name):
                raise BadPack(
                    f"{table}.{name}: a name is a word, with no colon.", "Choose another."
                )
            if name in taken or f"{name}s" in taken:
                raise BadPack(f"{table}.{name}: that name means something else.", "Choose another.")
