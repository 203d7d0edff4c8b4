"""The catalogue's weapons, screens and ammunition."""

from collections.abc import Iterator
from functools import partial

from keelbook.domain.amounts import credits, grouped
from keelbook.domain.parts import Choice, Count, Part, Several
from keelbook.domain.systems.hybrid import mounts
from keelbook.domain.systems.hybrid.figures import HybridFigures
from keelbook.domain.systems.hybrid.wording import listing, span


def parts(figures: HybridFigures) -> Iterator[Part]:
    weapons, spines, screens = figures.weapons, figures.spinal_mounts, figures.screens
    emplacements = figures.emplacements
    fire_control = grouped(figures.armament.fire_control_tons)
    sizes = listing(emplacements, lambda row: row.tons, grouped)
    weapon_costs = listing(weapons, lambda row: row.cost, credits)
    yield Several(
        name="battery",
        about=f"Like weapons under one gunner: {', '.join(weapons)}.",
        group="Weapons",
        size=f"{sizes} tons, and {fire_control} for fire control",
        cost=f"{weapon_costs}; {listing(emplacements, lambda row: row.cost, credits)}",
        origin=weapons.origin(),
        aliases=("batteries", "weapon", "weapon_battery"),
        role="weapon",
        read=partial(mounts.read_battery, figures),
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
