"""The parts of a hybrid ship, and short orders for them such as `airframe` or `lasers=4`."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from keelbook.domain.amounts import credits, grouped, parse_number, parse_whole, plain
from keelbook.domain.errors import BadValue
from keelbook.domain.packs import Pack
from keelbook.domain.parts import (
    DESTROYED,
    LOST,
    Change,
    Choice,
    Count,
    Craft,
    Design,
    Flag,
    Level,
    Order,
    Part,
    Several,
    Suite,
)
from keelbook.domain.systems.hybrid import drives, mounts
from keelbook.domain.systems.hybrid.figures import HybridFigures
from keelbook.domain.systems.hybrid.fittings import AVIONICS, BASIC, MILSPEC
from keelbook.domain.systems.hybrid.hulls import UNSTREAMLINED
from keelbook.domain.systems.hybrid.measures import (
    listed_size,
    listed_sizes,
    span,
    tons_text,
    typeable,
)
from keelbook.domain.systems.hybrid.mounts import SCREEN_SPELLINGS, WEAPON_SPELLINGS, known_as
from keelbook.domain.values.names import snake

CONFIGURATION_SPELLINGS = {
    "streamlining": "streamlined",
    "airframed": "airframe",
    "air_frame": "airframe",
}
_MILSPEC = (MILSPEC, "milspec_avionics", "advanced_avionics")
_UNCLEAR = {
    "missile": "battery=missile:N for launchers, or standard_missile=N for rounds",
    "sand": "battery=sandcaster:N for casters, or sand_canister=N for rounds",
    "meson": "battery=meson_gun:N, spinal_mount=meson_gun or screen=meson_screen",
    "nuclear": "screen=nuclear_damper or nuclear_missile=N",
}
_AUTOMATIC = {
    "bridge": "A hull that needs a bridge comes with one",
    "fire_control": "Each battery comes with its fire control",
    "fuel_scoop": "Scoops come with a streamlined or airframe configuration",
    **dict.fromkeys(("cargo", "cargo_ton", "cargo_hold"), "Cargo is whatever space is left"),
    **dict.fromkeys(
        ("turret", "barbette", "bay", "emplacement"),
        "Emplacements come with their weapons, as in battery=laser:50:bay_50",
    ),
}


def spell_out(pack: Pack, order: Order) -> Order:
    figures = pack.read(HybridFigures)
    name, singular = order.part, order.part.removesuffix("s")
    if name in figures.parts or singular in figures.parts:
        return order
    if name == "configuration" and snake(order.value or "") == "planetoid":
        return replace(order, part="planetoid", value=None)
    if shape := known_as(name, figures.configurations, CONFIGURATION_SPELLINGS):
        return _switch(order, "configuration", shape, UNSTREAMLINED)
    if name in _MILSPEC:
        return _switch(order, "avionics", MILSPEC, BASIC)
    if singular in _UNCLEAR:
        raise BadValue(f"{name} could mean several parts.", f"Write {_UNCLEAR[singular]}.")
    if singular in _AUTOMATIC:
        raise BadValue(f"{_AUTOMATIC[singular]}, so {name} is not a part.", "Leave it out.")
    for part, names, spellings in (
        ("battery", figures.weapons, WEAPON_SPELLINGS),
        ("screen", figures.screens, SCREEN_SPELLINGS),
    ):
        if kind := known_as(name, names, spellings):
            return replace(order, part=part, value=f"{kind}:{order.value}" if order.value else kind)
    return order


def _switch(order: Order, part: str, on: str, off: str) -> Order:
    wanted = Flag(name=order.part).option(order.value or "yes") == "yes"
    return replace(order, part=part, value=on if wanted else off)


_DRIVES = {
    drives.JUMP: ("Its rating is parsecs a jump; zero jumps within a system.", ("jump", "j_drive")),
    drives.MANOEUVRE: (
        "Its rating is thrust in G; zero keeps station.",
        ("manoeuvre", "m_drive", "thrust"),
    ),
    drives.PLANT: ("Its rating should reach both drives'.", ("plant", "power", "powerplant")),
    drives.REFINERY: (
        "Its rating sets the share of the tanks refined in an hour.",
        ("fuel_refinery", "fuel_processor"),
    ),
}


class TechLevelPart(Level):
    """Stored even at its default, so that house rules with another default cannot change it."""

    @property
    def base_value(self) -> None:
        return None


@dataclass(frozen=True, kw_only=True, eq=False)
class Tanks(Level):
    """Tanks size themselves until they are set, so `+10` is ten more than the drives need."""

    needed: Callable[[Design], Fraction]

    def fit(self, design: Design, order: Order) -> list[Change]:
        more = order.value or "+1"
        if self.name not in design and "hull_tons" in design and more.startswith("+"):
            tons = Fraction(typeable(self.needed(design))) + parse_number(more, self.name)
            order = replace(order, value=plain(tons))
        return super().fit(design, order)


class Avionics(Suite):
    def fit(self, design: Design, order: Order) -> list[Change]:
        """A ship has the basic package already, so a bare order means the better one."""
        return super().fit(design, replace(order, value=order.value or MILSPEC))


def parts(pack: Pack, design: Design) -> Iterator[Part]:
    figures = pack.read(HybridFigures)
    yield from _hull(figures, design)
    yield from _drives(figures, design)
    yield from mounts.parts(figures)
    yield from _fittings(figures)
    yield from _carrying(figures)
    yield from _people()


def _hull(figures: HybridFigures, design: Design) -> Iterator[Part]:
    sizes, levels, shapes = listed_sizes(figures), figures.tech_level, figures.configurations
    yield Level(
        name="hull_tons",
        about="The hull's displacement, with a bridge if it needs one.",
        group="Hull",
        cost="by the hull table, scaled by tens",
        origin=figures.hulls.origin(),
        aliases=("hull", "tons", "dtons", "tonnage", "hull_volume", "displacement"),
        role="hull",
        required=True,
        fixed=True,
        storable=False,
        minimum=math.ceil(sizes[0].tons),
        maximum=math.floor(sizes[-1].tons),
    )
    yield TechLevelPart(
        name="tl",
        about=f"Tech level, {levels.default} unless given. It rates weapons and sensors.",
        group="Hull",
        origin=levels.origin("default"),
        aliases=("tech_level", "tech"),
        role="hull",
        fixed=True,
        storable=False,
        replaced=True,
        base=levels.default,
        minimum=levels.lowest,
        maximum=levels.highest,
    )
    yield Choice(
        name="configuration",
        about=" ".join(f"{name}: {row.about}" for name, row in shapes.items()),
        group="Hull",
        size=" / ".join(f"{grouped(row.tons)}%" for row in shapes.values()),
        cost=" / ".join(credits(row.cost) for row in shapes.values()) + " per 100 tons",
        origin=shapes.origin(),
        aliases=("config", "shape"),
        role="hull",
        fixed=True,
        storable=False,
        options=tuple(shapes),
        default=UNSTREAMLINED,
        spellings=CONFIGURATION_SPELLINGS,
    )
    rock = figures.planetoid
    yield Flag(
        name="planetoid",
        about="A hollowed rock in place of a built hull. Always unstreamlined.",
        group="Hull",
        size=f"{grouped(rock.rock_percent)}% of the hull",
        cost=f"{credits(rock.cost_per_ton)} a ton, in place of the hull's price",
        origin=rock.origin(),
        aliases=("planetoid_hull", "asteroid"),
        role="hull",
        fixed=True,
        storable=False,
    )
    yield Flag(
        name="armour",
        about="The best of the ship's tech level; on a planetoid, thicker walls. Raises defence.",
        group="Hull",
        size=f"{span(figures.armour, lambda row: row.hull_percent)}% of the hull",
        cost=f"{span(figures.armour, lambda row: row.price_percent)}% of the hull's price",
        origin=figures.armour.origin(),
        aliases=("armoured", "buffered"),
        role="armour",
        fixed="planetoid" in design,
        storable=False,
    )


def _drives(figures: HybridFigures, design: Design) -> Iterator[Part]:
    by_rating = {"0": drives.ZERO, **_letters_by_rating(figures, design)}
    for kind, (about, aliases) in _DRIVES.items():
        table = figures.drives[kind]
        yield Choice(
            name=kind,
            about=about,
            group="Drives",
            size=f"{span(table, lambda row: row.tons)} tons, scaled with the hull",
            cost=f"{span(table, lambda row: row.cost, credits)}, scaled with the hull",
            origin=table.origin(),
            aliases=aliases,
            role="drive",
            options=(drives.ZERO, *table),
            spellings=by_rating,
            essential=kind != drives.REFINERY,
            why="A rating that some letter reaches in this hull also picks that letter.",
        )
    yield Tanks(
        name=drives.TANKS,
        about="All the fuel carried. Left out, the tanks are sized to the drives.",
        group="Drives",
        size="N tons",
        cost="free",
        origin=figures.fuel.origin(),
        aliases=("fuel", "fuel_tank", "tankage"),
        storable=False,
        decimals=2,
        needed=partial(drives.needed, figures),
    )


def _letters_by_rating(figures: HybridFigures, design: Design) -> dict[str, str]:
    if "hull_tons" not in design:
        return {}
    size = listed_size(figures, int(design["hull_tons"]))
    letters = {str(rating): drives.letter_for(figures, rating, size) for rating in range(1, 10)}
    return {digit: letter for digit, letter in letters.items() if letter}


def _fittings(figures: HybridFigures) -> Iterator[Part]:
    milspec = figures.milspec
    yield Avionics(
        name=AVIONICS,
        about="Sensors, controls and comms. Milspec multiplies the range of weapons.",
        size=f"milspec: {span(milspec, lambda row: row.tons)} tons by tech level",
        cost=f"milspec: {span(milspec, lambda row: row.cost, credits)}",
        origin=milspec.origin(),
        aliases=("sensors", "avionics_package"),
        options=(BASIC, MILSPEC),
        default=BASIC,
        spellings={
            "standard": BASIC,
            "advanced": MILSPEC,
            "military": MILSPEC,
            "mil_spec": MILSPEC,
            DESTROYED: LOST,
        },
    )
    for name, row in figures.quarters.items():
        yield Count(
            name=name,
            about=row.about,
            size=tons_text(row.tons),
            cost=credits(row.cost),
            origin=row.origin(),
        )


def _carrying(figures: HybridFigures) -> Iterator[Part]:
    hangar, grapple = figures.hangar, figures.grapple
    yield Level(
        name="hangar",
        about="Space inside the hull for carried craft.",
        group="Carried craft",
        size="N tons",
        cost=f"{credits(hangar.cost_per_ton)} a ton",
        origin=hangar.origin("cost_per_ton"),
        aliases=("hangar_tons", "hanger"),
        storable=False,
        decimals=2,
    )
    yield Several(
        name="grapple",
        about="Holds one ship of up to TONS outside the hull. Not on an airframe.",
        group="Carried craft",
        size=f"{grouped(grapple.ship_percent)}% of TONS",
        cost=f"{credits(grapple.cost_per_ton)} a ton of grapple",
        origin=grapple.origin(),
        aliases=("grapple_tons", "grappling"),
        read=_read_grapple,
        pattern="TONS",
        example="100",
    )
    yield Craft(
        name="carried_craft",
        about="A ship of the book or a template, in the hangar or on a grapple.",
        group="Carried craft",
        size="needs hangar space or a grapple",
        cost="its own price",
        aliases=("craft", "small_craft"),
        example="picket_fighter",
    )


def _read_grapple(text: str) -> str:
    tons = parse_whole(text, "The size of ship that a grapple holds")
    if tons < 1:
        raise BadValue("A grapple holds a ship of 1 ton or more.", "To take one out, remove it.")
    return str(tons)


def _people() -> Iterator[Part]:
    roster = partial(Level, group="People", origin="stated", role="record", storable=False)
    about = "Passengers to allow for when counting stewards and medics."
    yield roster(name="high_passengers", about=about, aliases=("high_passenger", "high_passage"))
    yield roster(
        name="medium_passengers",
        about=about,
        aliases=("medium_passenger", "middle_passenger", "mid_passenger", "passenger"),
    )
    yield roster(
        name="pilot_skill", about="Each pilot's skill level. Better pilots are fewer.", base=1
    )
    yield roster(
        name="cargo_handlers",
        about="Handlers hired, in place of the number that the hold calls for.",
        aliases=("cargo_handler", "handler"),
    )
