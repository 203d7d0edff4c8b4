"""The catalogue's weapons, screens and ammunition."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial

from keelbook.domain import limits
from keelbook.domain.amounts import credits, grouped
from keelbook.domain.parts import Choice, Count, Mounted, Part, Pieces, Several
from keelbook.domain.parts.kinds import repeats
from keelbook.domain.parts.pieces import HELD, ONE, body, plus
from keelbook.domain.systems.hybrid import mounts
from keelbook.domain.systems.hybrid.figures import HybridFigures
from keelbook.domain.systems.hybrid.mounts import Battery
from keelbook.domain.systems.hybrid.wording import listing, span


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
        read=partial(mounts.read_battery, figures),
        read_weapon=partial(mounts.read_weapon, figures),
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
            for typed, name in mounts.WEAPON_SPELLINGS.items()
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
        read=partial(mounts.read_screen, figures),
        pattern="SCREEN[:BAY]",
        example="nuclear_damper:bay_50",
        vocabulary={"SCREEN": tuple(screens), "BAY": tuple(mounts.bays(figures))},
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
