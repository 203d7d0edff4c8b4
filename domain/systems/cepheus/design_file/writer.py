"""Writing a design as a design file's `[design]` table."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import groupby

from keelbook.domain.amounts import as_decimal
from keelbook.domain.errors import Refusal
from keelbook.domain.packs import Pack
from keelbook.domain.parts import CraftRef, Design, design_tables, instances
from keelbook.domain.rules.templates import built_in_craft
from keelbook.domain.system import System
from keelbook.domain.systems.cepheus.design_file.layout import BY_CRAFT, COUNTED
from keelbook.domain.systems.cepheus.figures import figures_of
from keelbook.domain.systems.cepheus.turrets import Turret
from keelbook.domain.systems.cepheus.vessel import DEFAULTS
from keelbook.domain.values.documents import Document


def write(system: System, pack: Pack, design: Design) -> Document:
    left, figures = dict(design), figures_of(pack)
    sections: Document = {}
    if "armour" in left or "armour_type" in left:
        kind = left.pop("armour_type", DEFAULTS["armour_type"])
        sections["armour"] = {"type": kind, "points": int(left.pop("armour", 0))}
    sections["armour_options"] = [name for name in figures.armour.options if left.pop(name, None)]
    if "computer" in left:
        model = left.pop("computer")
        sections["computer"] = {"model": int(model) if model.isdecimal() else model}
        if options := [name for name in figures.computers.options if left.pop(name, None)]:
            sections["computer"]["options"] = options
    for section in (*COUNTED, "parts"):
        aboard = {name: left.pop(name) for name in figures.counted[section] if name in left}
        sections[section] = {name: 1 if n == "yes" else int(n) for name, n in aboard.items()}
    for section, part in BY_CRAFT.items():
        sections[section] = [
            {"craft_tons": as_decimal(Fraction(size)), "count": count}
            for size, count in _runs(_take(left, part))
        ]
    sections["turrets"] = [_turret(value, count) for value, count in _runs(_take(left, "turret"))]
    craft: Counter[str] = Counter()
    for value, count in Counter(_take(left, "carried_craft")).items():
        craft[_craft_key(system, pack, CraftRef.parse(value))] += count
    sections["carried_craft"] = dict(craft)
    sections["spares"] = _take(left, "spare")
    sections["unlisted"] = [_unlisted(value) for value in _take(left, "custom")]
    plain = design_tables.write(system.catalogue(pack, design), left)
    return plain | {key: section for key, section in sections.items() if section}


def _take(left: dict[str, str], part: str) -> list[str]:
    return [left.pop(key) for key in instances(left, part)]


def _runs(values: list[str]) -> list[tuple[str, int]]:
    return [(value, len(list(run))) for value, run in groupby(values)]


def _turret(value: str, count: int) -> Document:
    turret = Turret.stored(value)
    option = {turret.option: True} if turret.option else {}
    return {"mount": turret.mount, **option, "count": count, "weapons": list(turret.weapons)}


def _craft_key(system: System, pack: Pack, craft: CraftRef) -> str:
    """A built-in's key, or else the size and price, which mean the same in any book."""
    unpinned = replace(craft, event=None)
    try:
        built_in = built_in_craft(system, pack, craft.name) == unpinned
    except Refusal:
        built_in = False
    return craft.name if built_in else str(unpinned)


def _unlisted(value: str) -> Document:
    name, tons, cost = value.rsplit(":", 2)
    figures = {"tons": as_decimal(Fraction(tons)), "cost": int(cost)}
    return {"name": name} | {key: figure for key, figure in figures.items() if figure}
