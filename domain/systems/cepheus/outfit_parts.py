"""The parts that fit a vessel out: command, quarters, fittings, hangars and weapons."""

from collections.abc import Iterator
from functools import partial

from keelbook.domain.amounts import credits, grouped
from keelbook.domain.packs import Pack, Table, weakest
from keelbook.domain.parts import Choice, Count, Craft, Flag, Level, Part, Several
from keelbook.domain.systems.cepheus import captions, part_values
from keelbook.domain.systems.cepheus.aliases import ALIASES
from keelbook.domain.systems.cepheus.turrets import Turrets, read_turret
from keelbook.domain.systems.cepheus.vessel import DEFAULTS
from keelbook.domain.systems.cepheus.wording import tons


def command(pack: Pack) -> Iterator[Part]:
    small, computers = pack["small_craft"], pack["computers"]
    rate = f"{credits(small.number('controls_cost_per_20_hull_tons'))} for each 20 tons of hull"
    yield _choice_of(small["controls"], "controls", "Command", "A small craft's bridge.", cost=rate)
    yield _choice_of(computers["models"], "computer", "Command", "By model.", "computer_model")
    for name, row in computers["options"].rows():
        yield Flag(
            name=name,
            aliases=ALIASES.get(name, ()),
            group="Command",
            about=captions.about(row),
            cost=f"{grouped(row.number('surcharge_percent'))}% of the computer",
            origin=row.origin(),
            storable=False,
        )
    for name, row in pack["software"].rows():
        yield Level(
            name=name,
            aliases=ALIASES.get(name, ()),
            group="Software",
            about=captions.about(row),
            cost=f"{credits(row.number('cost_per_level'))} a level",
            origin=row.origin(),
            replaced=True,
        )
    yield _choice_of(pack["electronics"], "electronics", "Command", "The sensor suite.", "sensors")


def fittings(pack: Pack) -> Iterator[Part]:
    small, cabin = pack["small_craft"], pack["small_craft"]["extra_cabin"]
    yield from (_unit(name, row, "Quarters") for name, row in pack["accommodations"].rows())
    yield Count(
        name="extra_cabin_passengers",
        aliases=("extra_cabin", "cabin_space"),
        group="Quarters",
        about="More cabin in a small craft, by the passenger.",
        size=tons(cabin.number("tons_per_passenger")),
        cost=captions.cost(cabin),
        origin=cabin.origin(),
    )
    yield from (_unit(name, row, "Fittings") for name, row in pack["components"].rows())
    yield _unit("airlock", small["airlock"], "Fittings")
    about = f"A finished module of {tons(small.number('module_tons'))}."
    yield _choice_of(small["cutter_modules"], "cutter_module", "Fittings", about, "module")


def hangars(pack: Pack) -> Iterator[Part]:
    for name, row in pack["hangars"].rows():
        if name != "custom":
            yield _unit(name, row, "Hangars", "hangar" if "craft_tons" in row else "")
    custom, tube = pack["hangars"]["custom"], pack["launch_tube"]
    for name, row, about, factor in (
        ("custom_hangar", custom, custom.caption(), custom.number("craft_tons_percent") / 100),
        (
            "launch_tube",
            tube,
            "Launches craft of up to the tons given, many at a time.",
            tube.number("largest_craft_tons_multiplier"),
        ),
    ):
        yield Several(
            name=name,
            group="Hangars",
            about=about,
            size=f"{grouped(factor)} x CRAFT_TONS",
            cost=captions.cost(row),
            origin=row.origin(),
            read=partial(part_values.read_craft_tons, name),
            pattern="CRAFT_TONS",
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


def weapons(pack: Pack) -> Iterator[Part]:
    mounts, options, guns = pack["turrets"], pack["turret_options"], pack["turret_weapons"]
    about = f"A mount and its weapons. Add +{' or +'.join(options)} to the mount."
    yield Turrets(
        name="turret",
        group="Weapons",
        about=captions.options(about, guns),
        size="a hardpoint",
        cost=f"{captions.span(captions.column([mounts], 'cost'), credits)}, and its weapons",
        origin=weakest(table.origin() for table in (mounts, options, guns)),
        read=lambda text: str(read_turret(pack, text)),
        pack=pack,
        pattern="MOUNT[+OPTION]:WEAPON,...",
        example="triple:beam_laser,beam_laser,sandcaster",
        vocabulary={"MOUNT": tuple(mounts), "WEAPON": tuple(guns), "OPTION": tuple(options)},
        default=next(iter(mounts)),
        role="weapon",
    )
    yield from (_unit(name, row, "Weapons", "bay") for name, row in pack["bays"].rows())
    yield from (_unit(name, row, "Screens") for name, row in pack["screens"].rows())
    yield from (_unit(name, row, "Ammunition") for name, row in pack["ammunition"].rows())


def _choice_of(
    table: Table, name: str, group: str, about: str, *aliases: str, cost: str = ""
) -> Part:
    sizes = captions.column([table], "tons")
    return Choice(
        name=name,
        aliases=aliases,
        group=group,
        about=captions.options(about, table),
        size=f"{captions.span(sizes, grouped)} tons" if sizes else "",
        cost=cost or captions.span(captions.column([table], "cost"), credits),
        origin=table.origin(),
        options=tuple(table),
        default=DEFAULTS.get(name),
    )


def _unit(name: str, row: Table, group: str, suffix: str = "") -> Part:
    aliases = (*ALIASES.get(name, ()), *([f"{name}_{suffix}"] if suffix else []))
    kind: type[Flag | Count] = Flag if name == "fuel_scoops" else Count
    return kind(
        name=name,
        aliases=aliases,
        group=group,
        about=captions.about(row),
        size=captions.size(row),
        cost=captions.cost(row),
        origin=row.origin(),
        role="weapon" if group == "Weapons" else "fitting",
    )
