"""The parts of a craft, made from the pack's tables, in the order that their factors apply."""

from collections.abc import Iterator
from functools import lru_cache, partial

from keelbook.domain.amounts import credits, grouped
from keelbook.domain.packs import Pack, weakest
from keelbook.domain.parts import Change, Choice, Flag, Part, Several
from keelbook.domain.systems.bands.armour import STANDARD_ARMOUR, Armour, armour_steps
from keelbook.domain.systems.bands.figures import BandsFigures
from keelbook.domain.systems.bands.weapons import Weapon, damage_bands, read_weapon
from keelbook.domain.values.names import snake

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


def _armour(figures: BandsFigures) -> Armour:
    table, steps = figures.armour, armour_steps(figures)
    listing = ", ".join(f"{step} ({table[step].value})" for step in steps)
    return Armour(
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
    factors, standard = figures.factors, str(Weapon(figures.standard.damage))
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
