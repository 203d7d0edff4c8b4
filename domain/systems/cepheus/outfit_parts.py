"""The parts that fit a vessel out: command, quarters, fittings, hangars and weapons."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TypeVar

from keelbook.domain.amounts import credits, grouped
from keelbook.domain.packs import Rows, weakest
from keelbook.domain.parts import Choice, Count, Craft, Flag, Level, Part, Several, Suite
from keelbook.domain.systems.cepheus import captions, part_values
from keelbook.domain.systems.cepheus.aliases import ALIASES
from keelbook.domain.systems.cepheus.figures import CepheusFigures, Unit
from keelbook.domain.systems.cepheus.turrets import Turrets, read_turret
from keelbook.domain.systems.cepheus.vessel import DEFAULTS
from keelbook.domain.systems.cepheus.wording import tons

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
            about=captions.about(row),
            cost=f"{grouped(row.surcharge_percent)}% of the computer",
            origin=row.origin(),
            storable=False,
        )
    for name, program in figures.software.items():
        yield Level(
            name=name,
            aliases=ALIASES.get(name, ()),
            group="Software",
            about=captions.about(program),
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
        cost=captions.cost(cabin),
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


def weapons(figures: CepheusFigures) -> Iterator[Part]:
    mounts, options, guns = figures.turrets, figures.turret_options, figures.turret_weapons
    prices = [mount.cost for mount in mounts.values()]
    about = f"A mount and its weapons. Add +{' or +'.join(options)} to the mount."
    yield Turrets(
        name="turret",
        group="Weapons",
        about=captions.options(about, guns),
        size="a hardpoint",
        cost=f"{captions.span(prices, credits)}, and its weapons",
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
        about=captions.options(about, table),
        size=f"{captions.span(sizes, grouped)} tons" if sizes else "",
        cost=cost or captions.span([row.cost for row in table.values()], credits),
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
        about=captions.about(row),
        size=captions.size(row),
        cost=captions.cost(row),
        origin=row.origin(),
        role="weapon" if group == "Weapons" else "fitting",
    )
