"""Every part that a pack offers, in the order of the design sequence."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import TypeVar

from keelbook.domain.amounts import credits, grouped
from keelbook.domain.packs import Pack, Rows, weakest
from keelbook.domain.parts import Catalogue, Choice, Count, Craft, Flag, Level, Part, Several, Suite
from keelbook.domain.systems.cepheus import engineering, part_text
from keelbook.domain.systems.cepheus.figures import CepheusFigures, Unit, figures_of
from keelbook.domain.systems.cepheus.part_text import Kind, drive_letters
from keelbook.domain.systems.cepheus.turrets import Turrets, read_turret
from keelbook.domain.systems.cepheus.vessel import DEFAULTS
from keelbook.domain.systems.cepheus.wording import ALIASES, tons


def hull(figures: CepheusFigures) -> Iterator[Part]:
    hulls = (figures.small_craft.hulls, figures.hulls)
    sizes = tuple(sorted((size for table in hulls for size in table), key=int))
    yield Choice(
        name="hull_tons",
        aliases=("hull", "tons", "tonnage", "displacement"),
        group="Hull",
        about="The hull's size, which is the budget for everything else.",
        cost=part_text.span([row.cost for table in hulls for row in table.values()], credits),
        origin=weakest(table.origin() for table in hulls),
        options=sizes,
        why=f"The hull tables have {', '.join(sizes)} tons.",
        role="hull",
        required=True,
        fixed=True,
        storable=False,
    )
    shapes = figures.configurations
    shares = [shape.hull_percent for shape in shapes.values()]
    yield Choice(
        name="configuration",
        aliases=("config",),
        group="Hull",
        about="The hull's shape, which decides how it flies in air and whether it can skim fuel.",
        cost=f"{part_text.span(shares, grouped)}% of the hull",
        origin=shapes.origin(),
        options=tuple(shapes),
        default=DEFAULTS["configuration"],
        role="hull",
        fixed=True,
        storable=False,
    )
    yield Level(
        name="tech_level",
        aliases=("tl",),
        group="Hull",
        origin="stated",
        about="The yard's tech level. Parts above it draw a warning; it caps small craft armour.",
        role="record",
        storable=False,
    )


def armour(figures: CepheusFigures) -> Iterator[Part]:
    table, types = figures.armour, figures.armour.types
    yield Kind(
        name="armour_type",
        group="Hull",
        about=part_text.options("What the armour is.", types),
        origin=types.origin(),
        options=tuple(types),
        default=DEFAULTS["armour_type"],
        spellings={"titanium": "titanium_steel", "superdense": "bonded_superdense"},
        role="armour",
        storable=False,
        renews=("armour",),
    )
    shares = part_text.span([row.base_hull_percent for row in types.values()], grouped)
    yield Level(
        name="armour",
        aliases=("armour_points",),
        group="Hull",
        about="Points of armour. armour=crystaliron:8 sets the type as well.",
        size=f"{grouped(table.increment_percent)}% of the hull an increment",
        cost=f"{shares}% of the hull an increment",
        origin=table.origin("increment_percent", "minimum_tons", "types"),
        role="armour",
        storable=False,
    )
    for name, row in table.options.items():
        yield Flag(
            name=name,
            aliases=ALIASES.get(name, ()),
            group="Hull",
            about=part_text.about(row),
            cost=f"{credits(row.cost_per_hull_ton)} a ton of hull",
            origin=row.origin(),
            role="armour",
            storable=False,
        )


def drives(figures: CepheusFigures) -> Iterator[Part]:
    for name, types, engine, aliases, about in (
        (
            "drive_type",
            figures.alternative_drives,
            "jump_drive",
            ("star_drive", "alternative_drive"),
            "The kind of star drive, at the referee's option.",
        ),
        (
            "plant_type",
            figures.alternative_plants,
            "power_plant",
            ("power_plant_type", "alternative_plant"),
            "The kind of power plant, at the referee's option.",
        ),
    ):
        yield Kind(
            name=name,
            aliases=aliases,
            group="Engineering",
            about=about,
            origin=types.origin(),
            options=tuple(types),
            default=DEFAULTS[name],
            role="drive",
            storable=False,
            renews=(engine,),
        )
    for name, about in (
        ("jump_drive", "Letter and hull together set the jump number."),
        ("manoeuvre_drive", "Letter and hull together set the thrust. Small craft use sA upwards."),
        ("power_plant", "Its letter is no lower than either drive's. Small craft use sA upwards."),
    ):
        tables = part_text.drive_tables(figures, name)
        rows = [row for table in tables for row in table.values()]
        yield Choice(
            name=name,
            aliases=ALIASES[name],
            group="Engineering",
            about=about,
            size=f"{part_text.span([row.tons(name) for row in rows], grouped)} tons",
            cost=part_text.span([row.cost(name) for row in rows], credits),
            origin=weakest(table.origin() for table in tables),
            options=drive_letters(figures, name),
            essential=True,
            role="drive",
        )
    yield Level(
        name="fuel_tons",
        aliases=("fuel", "fuel_tank", "fuel_tankage", "tankage"),
        group="Engineering",
        about="Tankage for jumps and for the power plant.",
        size="N tons",
        cost="free",
        origin=figures.fuel.origin(),
        decimals=engineering.DECIMALS,
        storable=False,
    )
    ratings = part_text.spare_ratings(figures)
    yield Several(
        name="spare",
        aliases=("backup", "redundant"),
        group="Engineering",
        about="A second system, idle until the first is disabled.",
        size="as the system",
        cost="as the system",
        origin="stated",
        read=partial(part_text.read_spare, figures),
        pattern="SYSTEM:RATING",
        example="power_plant:A",
        vocabulary={
            "SYSTEM": tuple(ratings),
            "RATING": tuple(dict.fromkeys(word for group in ratings.values() for word in group)),
        },
    )


def paperwork(figures: CepheusFigures) -> Iterator[Part]:
    yield Choice(
        name="complement",
        aliases=("crew",),
        group="Crew",
        origin=figures.crew.origin(),
        about="The crew that is paid and berthed.",
        options=("minimum", "full"),
        default=DEFAULTS["complement"],
        role="record",
        storable=False,
    )
    yield Count(
        name="marines",
        aliases=("marine", "troops"),
        group="Crew",
        origin="stated",
        about="Troops aboard. Unless given, as many as the barracks hold.",
        role="record",
        storable=False,
    )
    yield Flag(
        name="military",
        group="Crew",
        origin="stated",
        about="A military ship needs armories. So does any ship with marines.",
        role="record",
        storable=False,
    )
    general = figures.general
    for name, figure, cost, aliases, about in (
        (
            "standard_design",
            "standard_design_discount_percent",
            f"-{grouped(general.standard_design_discount_percent)}%",
            ("discount",),
            "Built to common plans, at a discount.",
        ),
        (
            "architect_fee",
            "architect_fee_percent",
            f"+{grouped(general.architect_fee_percent)}%",
            ("architect", "architects_fee", "architect's_fee", "naval_architect", "new_design"),
            "Built to new plans, which take time and a fee.",
        ),
    ):
        yield Flag(
            name=name,
            aliases=aliases,
            group="Price",
            about=about,
            cost=cost,
            origin=general.origin(figure),
            role="record",
            fixed=True,
            storable=False,
        )


Option = TypeVar("Option", bound=Unit)


def command(figures: CepheusFigures) -> Iterator[Part]:
    small, computers = figures.small_craft, figures.computers
    rate = f"{credits(small.controls_cost_per_20_hull_tons)} for each 20 tons of hull"
    yield _choice_of(small.controls, "controls", "Command", "A small craft's bridge.", cost=rate)
    computer = _choice_of(computers.models, "computer", "Command", "By model.", "computer_model")
    yield replace(computer, essential=True)
    for name, row in computers.options.items():
        yield Flag(
            name=name,
            aliases=ALIASES.get(name, ()),
            group="Command",
            about=part_text.about(row),
            cost=f"{grouped(row.surcharge_percent)}% of the computer",
            origin=row.origin(),
            storable=False,
        )
    for name, program in figures.software.items():
        yield Level(
            name=name,
            aliases=ALIASES.get(name, ()),
            group="Software",
            about=part_text.about(program),
            cost=f"{credits(program.cost_per_level)} a level",
            origin=program.origin(),
            replaced=True,
        )
    yield _choice_of(
        figures.electronics,
        "electronics",
        "Command",
        "The sensor suite.",
        "sensors",
        kind=Suite,
    )


def fittings(figures: CepheusFigures) -> Iterator[Part]:
    small, cabin = figures.small_craft, figures.small_craft.extra_cabin
    yield from (_unit(name, row, "Quarters") for name, row in figures.accommodations.items())
    yield Count(
        name="extra_cabin_passengers",
        aliases=("extra_cabin", "cabin_space"),
        group="Quarters",
        about="More cabin in a small craft, by the passenger.",
        size=tons(cabin.tons_per_passenger),
        cost=part_text.cost(cabin),
        origin=cabin.origin(),
    )
    yield from (_unit(name, row, "Fittings") for name, row in figures.components.items())
    yield _unit("airlock", small.airlock, "Fittings")
    about = f"A finished module of {tons(small.module_tons)}."
    yield _choice_of(small.cutter_modules, "cutter_module", "Fittings", about, "module")


def hangars(figures: CepheusFigures) -> Iterator[Part]:
    for name, hangar in figures.hangars.items():
        yield _unit(name, hangar, "Hangars", "hangar" if hangar.holds_craft else "")
    custom, tube = figures.hangars.custom, figures.launch_tube
    for name, row, about, factor in (
        ("custom_hangar", custom, custom.about, custom.craft_tons_percent / 100),
        (
            "launch_tube",
            tube,
            "Launches craft of up to the tons given, many at a time.",
            tube.largest_craft_tons_multiplier,
        ),
    ):
        yield Several(
            name=name,
            group="Hangars",
            about=about,
            size=f"{grouped(factor)} x the craft's tons",
            cost=part_text.cost(row),
            origin=row.origin(),
            read=partial(part_text.read_craft_tons, name),
            pattern="TONS",
            example="10",
        )
    yield Craft(
        name="carried_craft",
        aliases=("craft", "small_craft"),
        group="Hangars",
        about="A ship in the book or a built-in vessel, carried in a hangar.",
        size="its hangar's",
        cost="its own price",
        origin="stated",
        example="fighter",
    )


def weapons(figures: CepheusFigures) -> Iterator[Part]:
    mounts, options, guns = figures.turrets, figures.turret_options, figures.turret_weapons
    prices = [mount.cost for mount in mounts.values()]
    about = f"A mount and its weapons. Add +{' or +'.join(options)} to the mount."
    yield Turrets(
        name="turret",
        group="Weapons",
        about=part_text.options(about, guns),
        size="a hardpoint",
        cost=f"{part_text.span(prices, credits)}, and its weapons",
        origin=weakest(table.origin() for table in (mounts, options, guns)),
        read=lambda text: str(read_turret(figures, text)),
        figures=figures,
        pattern="MOUNT[+OPTION]:WEAPON,...",
        example="triple:beam_laser,beam_laser,sandcaster",
        vocabulary={"MOUNT": tuple(mounts), "WEAPON": tuple(guns), "OPTION": tuple(options)},
        default=next(iter(mounts)),
        role="weapon",
    )
    yield from (_unit(name, row, "Weapons", "bay") for name, row in figures.bays.items())
    yield from (_unit(name, row, "Screens") for name, row in figures.screens.items())
    yield from (_unit(name, row, "Ammunition") for name, row in figures.ammunition.items())


def _choice_of(
    table: Rows[Option],
    name: str,
    group: str,
    about: str,
    *aliases: str,
    cost: str = "",
    kind: type[Choice] = Choice,
) -> Choice:
    sizes = [row.tons for row in table.values() if "tons" in row.given]
    return kind(
        name=name,
        aliases=aliases,
        group=group,
        about=part_text.options(about, table),
        size=f"{part_text.span(sizes, grouped)} tons" if sizes else "",
        cost=cost or part_text.span([row.cost for row in table.values()], credits),
        origin=table.origin(),
        options=tuple(table),
        default=DEFAULTS.get(name),
    )


def _unit(name: str, row: Unit, group: str, suffix: str = "") -> Part:
    aliases = (*ALIASES.get(name, ()), *([f"{name}_{suffix}"] if suffix else []))
    kind: type[Flag | Count] = Flag if name == "fuel_scoops" else Count
    return kind(
        name=name,
        aliases=aliases,
        group=group,
        about=part_text.about(row),
        size=part_text.size(row),
        cost=part_text.cost(row),
        origin=row.origin(),
        role="weapon" if group == "Weapons" else "fitting",
    )


@lru_cache(maxsize=16)
def listing(pack: Pack) -> Catalogue:
    sections = (hull, armour, drives, command, fittings, hangars, weapons, paperwork)
    return Catalogue(
        pack.system, (part for section in sections for part in section(figures_of(pack)))
    )
