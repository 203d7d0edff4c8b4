"""Orders that name an option or a weapon as if it were a part: `airframe`, `lasers=4`."""

from dataclasses import replace

from keelbook.domain.errors import BadValue
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Flag, Order
from keelbook.domain.systems.hybrid.figures import HybridFigures
from keelbook.domain.systems.hybrid.fittings import BASIC, MILSPEC
from keelbook.domain.systems.hybrid.hulls import UNSTREAMLINED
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
