"""Orders as the rules and their players write them, spelt out as plain ones."""

import re
from dataclasses import replace

from keelbook.domain.amounts import parse_whole, plain
from keelbook.domain.errors import BadValue, quoted
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Order
from keelbook.domain.parts.kinds import repeats
from keelbook.domain.systems.cepheus.catalogue import listing
from keelbook.domain.systems.cepheus.figures import figures_of
from keelbook.domain.systems.cepheus.part_text import without_tons
from keelbook.domain.systems.cepheus.turrets import MOST_WEAPONS
from keelbook.domain.values.names import pick, snake

_KINDS = {"armour": "armour_type", "jump_drive": "drive_type", "power_plant": "plant_type"}
_GROUPS = {
    "bay": "bays",
    "screen": "screens",
    "hangar": "hangars",
    "software": "software",
    "ammunition": "ammunition",
}
_WORKED_OUT = {
    **dict.fromkeys(
        ("cargo", "cargo_tons"), ("it is the tonnage left over", "Remove parts for more.")
    ),
    **dict.fromkeys(
        ("hardpoint", "hardpoints"), ("the hull sets them", "Arm one with turret=single.")
    ),
    "bridge": ("a ship's comes with its hull", "A small craft takes controls=cockpit_1."),
    "thrust": ("the hull and its drive set it", "Fit manoeuvre_drive=LETTER."),
}


def expand(pack: Pack, order: Order) -> list[Order]:
    if order.part in pack.common.parts:
        return [order]
    if part := listing(pack).get(order.part):
        as_typed = order.value is None or order.number is not None
        return [order] if as_typed else _spell_value(pack, part.name, order.value or "")
    if order.part in _WORKED_OUT:
        reason, remedy = _WORKED_OUT[order.part]
        raise BadValue(f"{order.part} is not fitted: {reason}.", remedy)
    if order.number is not None:
        return [order]
    return _spell_name(pack, order.part, order.value) or [order]


def expand_removal(pack: Pack, order: Order) -> list[Order]:
    """A kind named alone says what goes: `warp_drive` the drive, `drive_type=warp` the kind."""
    orders = expand(pack, order)
    parts = {kind: part for part, kind in _KINDS.items()}
    if len(orders) == 1 and (kind := orders[0]).part in parts and kind.value:
        return [kind, Order(kind.part if order.value else parts[kind.part])]
    return orders


def _spell_value(pack: Pack, name: str, value: str) -> list[Order]:
    figures = figures_of(pack)
    if name in ("hull_tons", "fuel_tons"):
        return [Order(name, without_tons(value))]
    if name == "tech_level":
        return [Order(name, re.sub(r"(?i)^tl[\s-]*(?=\d)", "", value))]
    if name == "computer" and snake(value) not in figures.computers.models:
        model, *options = re.split(r"\s*[/:,]\s*", re.sub(r"(?i)^model[\s/_-]*", "", value))
        known = figures.computers.options
        return [Order(name, model), *(Order(pick(o, known, "computer option")) for o in options)]
    if name in _KINDS and ":" in value:
        first, _, second = map(str.strip, value.partition(":"))
        kind, amount = (first, second) if len(first) > len(second) else (second, first)
        return [Order(_KINDS[name], kind), Order(name, amount)]
    if name == "armour" and snake(value) in figures.armour.types:
        return _spell_name(pack, snake(value), None)
    return [Order(name, value)]


def _spell_name(pack: Pack, name: str, value: str | None) -> list[Order]:
    figures = figures_of(pack)
    if name in (types := figures.armour.types):
        return [Order("armour_type", name), Order("armour", value or plain(types[name].points))]
    if name in figures.configurations and value is None:
        return [Order("configuration", name)]
    if name in figures.small_craft.controls and value is None:
        return [Order("controls", name)]
    for table, engine, suffix in (
        (figures.alternative_drives, "jump_drive", "_drive$"),
        (figures.alternative_plants, "power_plant", "(_power)?_plant$"),
    ):
        if (kind := re.sub(suffix, "", name)) in table:
            return [Order(_KINDS[engine], kind), *([Order(engine, value)] if value else [])]
    if spare := re.fullmatch(r"(?:spare|backup|redundant)_(.+)", name):
        return [Order("spare", f"{spare[1]}:{value}" if value else spare[1])]
    if name in _GROUPS and value:
        return [_member(pack, name, value)]
    if (mount := name.removesuffix("_turret")) != name and mount in figures.turrets:
        if value and value.isdigit():
            return [Order("turret", f"{value}x{mount}")]
        return [Order("turret", f"{mount}:{value or ''}")]
    if (weapon := name.removesuffix("s")) in figures.turret_weapons:
        if (count := parse_whole(value or "1", name, MOST_WEAPONS)) < 1:
            raise BadValue(f"{name} takes how many to add or remove, not {quoted(value)}.")
        return [Order("turret", f"+{weapon}" * count)]
    return []


def _member(pack: Pack, group: str, value: str) -> Order:
    """`bay=2xfusion_gun`, `software=evade/1`, `hangar=10`."""
    times, text = repeats(value)
    if group == "hangar" and text[:1].isdigit():
        return Order("custom_hangar", value)
    name, *amount = re.split(r"\s*[:/]\s*(?=\+?\d)", text, maxsplit=1)
    part = listing(pack).get(name)
    members = list(figures_of(pack).counted[_GROUPS[group]])
    order = Order(pick(part.name if part else name, members, group))
    return replace(order, value=amount[0] if amount else f"+{times}")
