"""Everything that may be fitted to a hull."""

from collections.abc import Iterator
from functools import partial

from keelbook.domain.amounts import credits, grouped
from keelbook.domain.packs import weakest
from keelbook.domain.parts import Choice, Count, Flag, Level, Part
from keelbook.domain.systems.points import papers, values
from keelbook.domain.systems.points.figures import PointsFigures
from keelbook.domain.systems.points.hull import (
    DEFAULT_BUILDER,
    LIFTED_BY,
    STATS,
    SYSTEM_SPELLINGS,
    TIERS,
    Hull,
)
from keelbook.domain.systems.points.values import ByField, Credits, Grade

_ALIASES = {
    "slipstream_drive": ("slipstream",),
    "atmospheric_package": ("atmospheric", "atmosphere"),
    "landing_systems": ("landing", "landing_system", "landing_gear"),
    "fire_control_core": ("fire_control",),
    "encrypted_comms": ("encrypted_communications",),
    "defensive_coordination_processor": ("defensive_coordination",),
    "passenger_berth": ("passenger",),
    "barracks_bunk": ("barracks", "bunk", "troop"),
}
_AI_SPELLINGS = {"basic_automation": "basic", "military_directive": "military"}


def parts(hull: Hull) -> Iterator[Part]:
    figures = hull.figures
    yield from _hull(figures)
    yield from _stats(hull)
    yield from _core_systems(figures, hull)
    yield from _armament(figures)
    yield from _interior(figures, hull)
    yield from papers.parts(figures)


def _hull(figures: PointsFigures) -> Iterator[Part]:
    scales = [int(scale) for scale in figures.scales]
    rates = values.listing(figures.scales, lambda row: row.credits_per_point, credits)
    yield Level(
        name="scale",
        about="The size of the hull, which sets its budget and its free baseline.",
        group="Hull",
        cost=f"a point at Scale {rates}",
        origin=figures.scales.origin(),
        role="hull",
        required=True,
        fixed=True,
        storable=False,
        minimum=min(scales),
        maximum=max(scales),
        why="Scale 1 is for powered suits, escape pods and drones, and Scale 8 and up for stations,"
        " shipyards and megastructures. These rules build neither: make them to suit the story.",
    )
    choice = partial(Choice, group="Hull", role="hull", fixed=True, storable=False)
    yield choice(
        name="tier",
        about="The standard built to, which sets caps, combat discounts and the standard fit.",
        cost=f"price x {values.listing(figures.tiers, lambda row: row.multiplier)}",
        origin=weakest(row.origin("multiplier") for _, row in figures.tiers.items()),
        aliases=("operator_tier",),
        options=TIERS,
        default=TIERS[0],
        spellings={"corporate": "professional"},
    )
    yield choice(
        name="builder",
        about=f"The yard, which sets what each stat costs: {', '.join(figures.builders)}.",
        origin=figures.builders.origin(),
        aliases=("manufacturer",),
        options=tuple(figures.builders),
        default=DEFAULT_BUILDER,
        spellings=values.BUILDER_SPELLINGS,
    )


def _stats(hull: Hull) -> Iterator[Part]:
    for stat in STATS.values():
        costs = hull.cost_table(stat)
        unit = "block" if stat.in_blocks or stat.name in ("cargo", "berths") else "step"
        discount = ", less the tier's discount" if stat.discounted else ""
        yield Level(
            name=stat.name,
            about=stat.about,
            group="Physical space" if stat.physical else "Systems",
            cost=f"{costs[stat.figure]} pt a {unit}{discount}",
            origin=costs.origin(stat.figure),
            aliases=stat.aliases,
            role=stat.role,
            storable=not stat.physical,
            base=hull.baseline(stat),
            step=hull.block(stat),
            why=f"The value is the stat itself: {stat.name}=+1 adds to it.",
        )


def _core_systems(figures: PointsFigures, hull: Hull) -> Iterator[Part]:
    group = "Core systems"
    yield Grade(
        name="sensors",
        about="How far the ship sees. The tier's standard grade is free.",
        group=group,
        cost=f"pt: {values.listing(figures.sensors, lambda row: row.points)}",
        origin=figures.sensors.origin(),
        aliases=("sensor", "sensor_grade"),
        options=tuple(figures.sensors),
        default=hull.tier_row.sensors,
    )
    upgrade, saving = figures.ai_core_upgrade, figures.ai_core_saving
    steps_up = ", ".join(f"{points} pt for {steps} up" for steps, points in upgrade.items())
    yield Grade(
        name="ai_core",
        about="The ship's mind, with its Directive Packages. The tier's standard grade is free,"
        " and a lower one saves credits.",
        group=group,
        cost=f"{steps_up}; {credits(saving.credits_per_grade)} off for each down",
        origin=weakest([upgrade.origin(), saving.origin()]),
        aliases=("ai", "ai_grade"),
        options=tuple(figures.ai_cores),
        default=hull.tier_row.ai_core,
        spellings=_AI_SPELLINGS,
    )
    for name, row in figures.optional_systems.items():
        yield Flag(
            name=name,
            about=row.about,
            group=group,
            cost=f"{row.points} pt",
            origin=row.origin(),
            aliases=_ALIASES[name],
            role="drive" if name == "slipstream_drive" else "fitting",
        )
    for name, component in figures.components.items():
        yield Flag(
            name=name,
            about=f"{component.about} Standard from the {component.tier} tier up.",
            group=group,
            cost="in the tier's price",
            origin=component.origin(),
            aliases=_ALIASES[name],
            default="yes" if hull.is_standard(name) else "no",
        )
    yield Choice(
        name="above_standard",
        about=f"The one system built to a higher tier's caps: {', '.join(LIFTED_BY)}.",
        group=group,
        cost=f"{figures.upgrades.above_standard_points} pt",
        origin=figures.upgrades.origin("above_standard_points"),
        aliases=("system_above_standard", "above_standard_system"),
        options=tuple(LIFTED_BY),
        spellings=SYSTEM_SPELLINGS,
    )
    yield Choice(
        name="above_standard_tier",
        about="The tier of that system, if it is more than one above the hull's.",
        group=group,
        origin="derived",
        storable=False,
        renews=("above_standard",),
        options=TIERS[1:],
    )


def _armament(figures: PointsFigures) -> Iterator[Part]:
    mounts, screens = figures.mounts, figures.screens
    sized = partial(ByField, group="Armament", role="weapon", vocabulary={"SIZE": tuple(mounts)})
    yield sized(
        name="mount",
        about="A place for one weapon. A sealed mount holds none and takes no hardpoint points.",
        size=f"hardpoint points: {values.listing(mounts, lambda row: row.hardpoints)}",
        origin=weakest(row.origin("hardpoints") for _, row in mounts.items()),
        aliases=("weapon_mount",),
        storable=False,
        read=partial(values.read_mount, figures),
        pattern="SIZE[:sealed]",
        example="standard",
    )
    yield sized(
        name="weapon",
        about="A weapon, under any name you like.",
        size="a mount of its size or larger",
        cost=values.listing(mounts, lambda row: row.weapon_cost, credits),
        origin=weakest(row.origin("weapon_cost") for _, row in mounts.items()),
        read=partial(values.read_weapon, figures),
        pattern="SIZE[:NAME]",
        example="light:autocannon",
    )
    yield Choice(
        name="screen",
        about="An energy screen, which any tier may mount.",
        group="Armament",
        size=f"Power: {values.listing(screens, lambda row: row.power)}",
        cost=values.listing(screens, lambda row: row.cost, credits),
        origin=screens.origin(),
        role="armour",
        options=tuple(screens),
    )


def _interior(figures: PointsFigures, hull: Hull) -> Iterator[Part]:
    for group, rooms, unit in (
        ("Modules", figures.modules, "module slots"),
        ("Berths", figures.berths, "berth slots"),
    ):
        for name, row in rooms.items():
            yield Count(
                name=name,
                about=row.about,
                group=group,
                size=f"{unit}: {grouped(row.slots)}",
                cost=credits(row.cost),
                origin=row.origin(),
                aliases=_ALIASES.get(name, ()),
                storable=group == "Modules",
            )
    yield Flag(
        name="hot_berthing",
        about="Beds are shared in shifts. Military hulls assume it.",
        group="Berths",
        size=f"{grouped(figures.berthing.hot_space_percent)}% of the space",
        origin=figures.berthing.origin(),
        aliases=("hot_berth", "hot_berthed"),
        storable=False,
        default="yes" if hull.tier_row.hot_berthing else "no",
    )
    yield Credits(
        name="fittings",
        about="Comfort and finish, as one sum. They cost no points.",
        cost="CREDITS",
        origin="stated",
        aliases=("luxury", "luxury_fittings"),
        storable=False,
    )
    yield ByField(
        name="fitting",
        about="One named comfort with its own price.",
        cost="COST",
        origin="stated",
        read=values.read_fitting,
        pattern="NAME:COST",
        example="galley:Cr8,000",
    )
