"""The catalogue's weapons, screens and ammunition."""

from collections.abc import Iterator
from functools import partial

from keelbook.domain.amounts import credits, grouped
from keelbook.domain.packs import Table
from keelbook.domain.parts import Choice, Count, Part, Several
from keelbook.domain.systems.hybrid import mounts
from keelbook.domain.systems.hybrid.wording import listing, span


def parts(figures: Table) -> Iterator[Part]:
    weapons, spines, screens = figures["weapons"], figures["spinal_mounts"], figures["screens"]
    emplacements = figures["emplacements"]
    fire_control = grouped(figures["armament"].number("fire_control_tons"))
    yield Several(
        name="battery",
        about=f"Like weapons under one gunner: {', '.join(weapons)}.",
        group="Weapons",
        size=f"{listing(emplacements, 'tons', grouped)} tons, and {fire_control} for fire control",
        cost=f"{listing(weapons, 'cost', credits)}; {listing(emplacements, 'cost', credits)}",
        origin=weapons.origin(),
        aliases=("batteries", "weapon", "weapon_battery"),
        role="weapon",
        read=partial(mounts.read_battery, figures),
        pattern="WEAPON:COUNT[:EMPLACEMENT][:tlN]",
        example="laser:4",
        vocabulary={"WEAPON": tuple(weapons), "EMPLACEMENT": tuple(emplacements)},
    )
    least = span(spines, "minimum_tons")
    yield Choice(
        name="spinal_mount",
        about="A weapon that is the ship's spine. No battery may be of its type.",
        group="Weapons",
        size=f"{span(spines, 'hull_percent')}% of the hull, {least} tons or more",
        cost=f"{listing(spines, 'cost_per_ton', credits)} a ton",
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
        cost=f"{listing(screens, 'cost_per_ton', credits)} a ton, and the bay",
        origin=screens.origin(),
        role="weapon",
        read=partial(mounts.read_screen, figures),
        pattern="SCREEN[:BAY]",
        example="nuclear_damper:bay_50",
        vocabulary={"SCREEN": tuple(screens), "BAY": tuple(mounts.bays(figures))},
    )
    for name, row in figures["ammunition"].rows():
        yield Count(
            name=name,
            about=row.caption(),
            group="Ammunition",
            size=f"{row.whole('per_ton')} to the ton",
            cost=credits(row.whole("cost")),
            origin=row.origin(),
        )
