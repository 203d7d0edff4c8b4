"""The parts that make a hull fly, and its papers."""

from collections.abc import Iterator
from functools import partial

from keelbook.domain.amounts import credits, grouped
from keelbook.domain.packs import weakest
from keelbook.domain.parts import Choice, Count, Flag, Level, Part, Several
from keelbook.domain.systems.cepheus import captions, fuel, part_values
from keelbook.domain.systems.cepheus.aliases import ALIASES
from keelbook.domain.systems.cepheus.figures import CepheusFigures
from keelbook.domain.systems.cepheus.part_values import Kind, drive_letters
from keelbook.domain.systems.cepheus.vessel import DEFAULTS


def hull(figures: CepheusFigures) -> Iterator[Part]:
    hulls = (figures.small_craft.hulls, figures.hulls)
    sizes = tuple(sorted((size for table in hulls for size in table), key=int))
    yield Choice(
        name="hull_tons",
        aliases=("hull", "tons", "tonnage", "displacement"),
        group="Hull",
        about="The hull's size, which is the budget for everything else.",
        cost=captions.span([row.cost for table in hulls for row in table.values()], credits),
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
        cost=f"{captions.span(shares, grouped)}% of the hull",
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
        about=captions.options("What the armour is.", types),
        origin=types.origin(),
        options=tuple(types),
        default=DEFAULTS["armour_type"],
        spellings={"titanium": "titanium_steel", "superdense": "bonded_superdense"},
        role="armour",
        storable=False,
        renews=("armour",),
    )
    shares = captions.span([row.base_hull_percent for row in types.values()], grouped)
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
            about=captions.about(row),
            cost=f"{credits(row.cost_per_hull_ton)} a ton of hull",
            origin=row.origin(),
            role="armour",
            storable=False,
        )


def engineering(figures: CepheusFigures) -> Iterator[Part]:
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
        tables = part_values.drive_tables(figures, name)
        rows = [row for table in tables for row in table.values()]
        yield Choice(
            name=name,
            aliases=ALIASES[name],
            group="Engineering",
            about=about,
            size=f"{captions.span([row.tons(name) for row in rows], grouped)} tons",
            cost=captions.span([row.cost(name) for row in rows], credits),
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
        decimals=fuel.DECIMALS,
        storable=False,
    )
    ratings = part_values.spare_ratings(figures)
    yield Several(
        name="spare",
        aliases=("backup", "redundant"),
        group="Engineering",
        about="A second system, idle until the first is disabled.",
        size="as the system",
        cost="as the system",
        origin="stated",
        read=partial(part_values.read_spare, figures),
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
