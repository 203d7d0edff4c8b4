"""Batteries, screens, the spinal mount and ammunition, as parts of the catalogue."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Self

from keelbook.domain import limits
from keelbook.domain.amounts import credits, grouped, parse_whole
from keelbook.domain.errors import BadValue, quoted
from keelbook.domain.parts import Choice, Count, Design, Mounted, Part, Pieces, Several, instances
from keelbook.domain.parts.design import HELD, ONE, body, plus
from keelbook.domain.parts.kinds import repeats
from keelbook.domain.systems.hybrid.figures import HybridFigures
from keelbook.domain.systems.hybrid.measures import listing, many_named, span
from keelbook.domain.values.names import pick, snake

LASER, MISSILE, SANDCASTER = "laser", "missile", "sandcaster"
BAY = "bay"
EMPTY = "empty"
"""The count of a battery whose weapons are all out, which leaves its fire control."""

WEAPON_SPELLINGS = {
    **dict.fromkeys(("beam_laser", "pulse_laser"), LASER),
    **dict.fromkeys(("missile_launcher", "missile_rack"), MISSILE),
    **dict.fromkeys(("sand", "sand_caster", "sand_launcher"), SANDCASTER),
    **dict.fromkeys(("pa", "particle", "particle_beam"), "particle_accelerator"),
    "meson": "meson_gun",
}
SCREEN_SPELLINGS = {
    "damper": "nuclear_damper",
    "nuclear": "nuclear_damper",
    "meson": "meson_screen",
}
_EMPLACEMENT_SPELLINGS = {
    **dict.fromkeys(("single", "single_turret"), "turret"),
    "double": "double_turret",
    "triple": "triple_turret",
    **dict.fromkeys(("bay", "small_bay"), "bay_50"),
    "large_bay": "bay_100",
}
_BAY_BY_SIZE = re.compile(r"(?:bay_?)?([0-9]+)(?:_?d?t(?:ons?)?)?(?:_?bay)?")
TECH_LEVEL = re.compile(r"tl_?([0-9]+)")


@dataclass(frozen=True)
class Battery:
    weapon: str
    count: int
    emplacement: str
    tl: int | None = None
    """The weapons' own tech level, where it is given apart from the ship's."""

    @classmethod
    def stored(cls, value: str) -> Self:
        weapon, count, emplacement, *tl = value.split(":")
        level = int(tl[0].removeprefix("tl")) if tl else None
        return cls(weapon, 0 if count == EMPTY else int(count), emplacement, level)

    def __str__(self) -> str:
        level = f":tl{self.tl}" if self.tl else ""
        return f"{self.weapon}:{self.count or EMPTY}:{self.emplacement}{level}"

    @property
    def label(self) -> str:
        return many_named(self.count, "missile_launcher" if self.weapon == MISSILE else self.weapon)

    def rating(self, figures: HybridFigures, ship_tl: int) -> int:
        row = figures.weapons[self.weapon]
        each = row.rating + row.rating_per_tl * (self.tl or ship_tl)
        return self.count * each


@dataclass(frozen=True)
class FittedScreen:
    kind: str
    bay: str

    def tons(self, figures: HybridFigures) -> Fraction:
        return figures.emplacements[self.bay].tons

    def rating(self, figures: HybridFigures, tl: int) -> int:
        rate = figures.screens[self.kind].rating_per_ton_tl
        return math.floor(self.tons(figures) * rate * tl)


@dataclass(frozen=True)
class SpinalMount:
    name: str
    weapon: str
    tons: Fraction

    def rating(self, figures: HybridFigures, tl: int) -> int:
        rate = figures.spinal_mounts[self.name].rating_per_ton_tl
        return math.floor(self.tons * rate * tl)


def batteries(design: Design) -> dict[str, Battery]:
    return {key: Battery.stored(value) for key, value in instances(design, "battery").items()}


def armed(design: Design) -> dict[str, Battery]:
    return {key: battery for key, battery in batteries(design).items() if battery.count}


def screens(design: Design) -> dict[str, FittedScreen]:
    return {
        key: FittedScreen(*value.split(":")) for key, value in instances(design, "screen").items()
    }


def spinal_mount(figures: HybridFigures, design: Design) -> SpinalMount | None:
    if (name := design.get("spinal_mount")) is None:
        return None
    row = figures.spinal_mounts[name]
    share = int(design["hull_tons"]) * row.hull_percent / 100
    return SpinalMount(name, row.weapon, max(share, row.minimum_tons))


def emplacements_for(figures: HybridFigures, weapon: str) -> list[str]:
    """Those of a kind that the weapon fits, and large enough to hold one."""
    row = figures.weapons[weapon]
    kinds, tons = row.fits, row.tons
    return [
        name
        for name, emplacement in figures.emplacements.items()
        if emplacement.kind in kinds and emplacement.tons >= tons
    ]


def bays(figures: HybridFigures) -> list[str]:
    return [name for name, row in figures.emplacements.items() if row.kind == BAY]


def known_as(text: str, names: Iterable[str], spellings: Mapping[str, str]) -> str | None:
    """The name that `text` spells, singular or plural."""
    known = {**spellings, **{name: name for name in names}}
    return known.get(snake(text)) or known.get(snake(text).removesuffix("s"))


def read_weapon(figures: HybridFigures, name: str, value: str) -> str:
    """The weapon that `name` spells, in the battery typed as `value`."""
    weapon = known_as(name, figures.weapons, WEAPON_SPELLINGS)
    if weapon is None and re.search(r"\d", name):
        raise _unreadable(value)
    return weapon or pick(name, figures.weapons, "weapon")


def read_battery(figures: HybridFigures, text: str) -> str:
    weapons = figures.weapons
    named = {known_as(word, weapons, WEAPON_SPELLINGS) for word in re.split(r"[:+,/&]", text)}
    if len(named - {None}) > 1:
        raise BadValue("Only like weapons can share a battery.", "Fit one battery for each kind.")
    name, *fields = (field.strip() for field in text.split(":"))
    weapon = read_weapon(figures, name, text)
    levels = [int(match[1]) for field in fields if (match := TECH_LEVEL.fullmatch(snake(field)))]
    fields = [field for field in fields if not TECH_LEVEL.fullmatch(snake(field))]
    counts = fields and (snake(fields[0]) == EMPTY or not re.search(r"[^\W\d_]", fields[0]))
    count = _count(fields.pop(0)) if counts else 1
    if len(fields) > 1 or len(levels) > 1:
        raise _unreadable(text)
    emplacement = (
        _emplacement(fields[0], figures.emplacements, "emplacement")
        if fields
        else emplacements_for(figures, weapon)[0]
    )
    return str(
        Battery(weapon, count, emplacement, _in_range(figures, levels[0]) if levels else None)
    )


def read_screen(figures: HybridFigures, text: str) -> str:
    name, _, bay = text.partition(":")
    kinds = figures.screens
    kind = known_as(name, kinds, SCREEN_SPELLINGS) or pick(name, kinds, "screen")
    return f"{kind}:{_emplacement(bay, bays(figures), BAY) if bay else bays(figures)[0]}"


def _count(text: str) -> int:
    if snake(text) == EMPTY:
        return 0
    if (count := parse_whole(text, "The number of weapons in a battery")) < 1:
        raise BadValue(
            f"A battery has one weapon or more, not {count}.", "To take one out, remove it."
        )
    return count


def _emplacement(text: str, options: Iterable[str], what: str) -> str:
    name = known_as(text, options, _EMPLACEMENT_SPELLINGS)
    if name is None and (size := _BAY_BY_SIZE.fullmatch(snake(text))):
        name = f"bay_{size[1]}"
    return pick(name or text, options, what)


def _in_range(figures: HybridFigures, tl: int) -> int:
    lowest, highest = figures.tech_level.lowest, figures.tech_level.highest
    if not lowest <= tl <= highest:
        raise BadValue(f"A battery's tech level runs from tl{lowest} to tl{highest}.")
    return tl


def _unreadable(text: str) -> BadValue:
    return BadValue(
        f"Cannot read the battery {quoted(text)}.",
        "Write WEAPON:COUNT, then any emplacement and tech level: laser:4 or laser:50:bay_50:tl13."
        " To add to a battery, write +laser or +12xlaser.",
    )


@dataclass(frozen=True, kw_only=True, eq=False)
class Batteries(Mounted):
    """The body is the empty battery: fire control for one weapon, emplacement and tech level."""

    read_weapon: Callable[[str, str], str]

    def pieces(self, value: str | None) -> Pieces:
        if value is None:
            return {}
        battery = Battery.stored(value)
        held = {HELD + battery.weapon: Decimal(battery.count)} if battery.count else {}
        return {str(replace(battery, count=0)): ONE, **held}

    def assembled(self, pieces: Pieces) -> str | None:
        if (empty := body(pieces)) is None:
            return None
        battery = Battery.stored(empty)
        return str(replace(battery, count=int(pieces.get(HELD + battery.weapon, 0))))

    def weapons(self, text: str) -> Pieces:
        if ":" in text:
            return {}
        named: Pieces = {}
        for term in text.split(HELD)[1:]:
            times, name = repeats(term.strip())
            named = plus(named, {HELD + self.read_weapon(name, text): Decimal(times)})
        return named

    def room(self, mount: Pieces, kind: str) -> Decimal:
        """Emplacements come with the weapons, so only the hull's limit stops a battery growing."""
        alike = kind == HELD + Battery.stored(str(body(mount))).weapon
        return limits.QUANTITY - mount.get(kind, Decimal()) if alike else Decimal()


def parts(figures: HybridFigures) -> Iterator[Part]:
    weapons, spines, screens = figures.weapons, figures.spinal_mounts, figures.screens
    emplacements = figures.emplacements
    fire_control = grouped(figures.armament.fire_control_tons)
    sizes = listing(emplacements, lambda row: row.tons, grouped)
    weapon_costs = listing(weapons, lambda row: row.cost, credits)
    yield Batteries(
        name="battery",
        about=f"Like weapons under one gunner: {', '.join(weapons)}. +WEAPON adds one.",
        group="Weapons",
        size=f"{sizes} tons, and {fire_control} for fire control",
        cost=f"{weapon_costs}; {listing(emplacements, lambda row: row.cost, credits)}",
        origin=weapons.origin(),
        aliases=("batteries", "weapon", "weapon_battery"),
        role="weapon",
        read=partial(read_battery, figures),
        read_weapon=partial(read_weapon, figures),
        pattern="WEAPON:COUNT[:EMPLACEMENT][:tlN]",
        example="laser:4",
        vocabulary={"WEAPON": tuple(weapons), "EMPLACEMENT": tuple(emplacements)},
    )
    least = span(spines, lambda row: row.minimum_tons)
    yield Choice(
        name="spinal_mount",
        about="A weapon that is the ship's spine. No battery may be of its type.",
        group="Weapons",
        size=f"{span(spines, lambda row: row.hull_percent)}% of the hull, {least} tons or more",
        cost=f"{listing(spines, lambda row: row.cost_per_ton, credits)} a ton",
        origin=spines.origin(),
        aliases=("spinal", "spinal_weapon", "spine"),
        role="weapon",
        storable=False,
        options=tuple(spines),
        spellings={
            typed: name
            for typed, name in WEAPON_SPELLINGS.items()
            if name in spines and typed not in spines
        },
    )
    yield Several(
        name="screen",
        about="Defence against particle accelerators or meson guns.",
        group="Weapons",
        size="the bay that it fills",
        cost=f"{listing(screens, lambda row: row.cost_per_ton, credits)} a ton, and the bay",
        origin=screens.origin(),
        role="weapon",
        read=partial(read_screen, figures),
        pattern="SCREEN[:BAY]",
        example="nuclear_damper:bay_50",
        vocabulary={"SCREEN": tuple(screens), "BAY": tuple(bays(figures))},
    )
    for name, row in figures.ammunition.items():
        yield Count(
            name=name,
            about=row.about,
            group="Ammunition",
            size=f"{grouped(row.per_ton)} to the ton",
            cost=credits(row.cost),
            origin=row.origin(),
        )
