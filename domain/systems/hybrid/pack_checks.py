"""What house rules must get right beyond the shape of each figure."""

import re
from collections.abc import Iterable
from fractions import Fraction

from keelbook.domain.errors import BadPack, did_you_mean, quoted
from keelbook.domain.packs import Pack, Table
from keelbook.domain.systems.hybrid import catalogue, mounts
from keelbook.domain.worksheet import Worksheet


def check(pack: Pack) -> None:
    figures = Worksheet(pack).figures
    _hulls(figures)
    _armament(figures)
    _names(pack, figures)
    levels, crew = figures["tech_level"], figures["crew"]
    if not levels.whole("lowest") <= levels.whole("default") <= levels.whole("highest"):
        raise BadPack("tech_level.default: must lie from tech_level.lowest to tech_level.highest.")
    if sum(Fraction(1, crew.whole(key)) for key in ("people_per_medic", "crew_per_commander")) >= 1:
        raise BadPack(
            "crew.crew_per_commander: with crew.people_per_medic, it makes the whole crew"
            " medics and command.",
            "Raise either.",
        )


def _hulls(figures: Table) -> None:
    if 1 not in figures["scaling"].numbers("factors"):
        raise BadPack("scaling.factors: must include 1, the scale of the tables themselves.")
    for table in ("size_classes", "build_weeks"):
        for key in figures[table]:
            if not re.fullmatch(r"[1-9][0-9]*", key):
                raise BadPack(f"{table}.{key}: the key must be tons in plain digits, such as 1500.")
    for hull in figures["hulls"]:
        if not any(row.whole(hull) for _, row in figures["potential"].rows()):
            raise BadPack(
                f"potential: no drive works in {hull} tons.", "Give some letter a rating."
            )


def _armament(figures: Table) -> None:
    weapons = figures["weapons"]
    attacking = [name for name, row in weapons.rows() if row.texts("damage")]
    for table in ("weapons", "screens"):
        for name, row in figures[table].rows():
            _among(f"{table}.{name}.defends_against", row.texts("defends_against"), attacking)
    for name, row in figures["spinal_mounts"].rows():
        _among(f"spinal_mounts.{name}.weapon", [row.text("weapon")], attacking)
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


def _names(pack: Pack, figures: Table) -> None:
    """Rows are named in orders, where some names would read as something else."""
    parts = {word for part in catalogue.parts(pack, {}) for word in (part.name, *part.aliases)}
    taken = {"all", "none", "custom", *parts, *(f"{word}s" for word in parts)}
    for table in ("configurations", "weapons", "screens", "emplacements", "spinal_mounts"):
        for name in figures[table]:
            if not re.fullmatch(r"[^\W\d_]\w*", name) or mounts.TECH_LEVEL.fullmatch(name):
                raise BadPack(
                    f"{table}.{name}: a name is a word, with no colon.", "Choose another."
                )
            if name in taken or f"{name}s" in taken:
                raise BadPack(f"{table}.{name}: that name means something else.", "Choose another.")
