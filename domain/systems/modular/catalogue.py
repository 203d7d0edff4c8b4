"""The parts of a modular ship, with its mounts and their weapons, made from the pack's tables.

A mount is stored as one weapon's name when it is full of that weapon, as `empty`, or as each of
its places in turn: `beam_laser+empty`.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache, partial

from keelbook.domain.amounts import credits, grouped, parse_whole
from keelbook.domain.errors import BadValue
from keelbook.domain.packs import Pack, weakest
from keelbook.domain.parts import (
    Change,
    Choice,
    Count,
    Craft,
    Design,
    Flag,
    Mounted,
    Order,
    Part,
    Pieces,
    Role,
    instances,
)
from keelbook.domain.parts.design import HELD, ONE, plus
from keelbook.domain.parts.kinds import repeats
from keelbook.domain.systems.modular.figures import ModularFigures, ModuleFigure, ModuleRow
from keelbook.domain.values.names import pick, snake, words

EMPTY = "empty"
CARRIED = "carried_craft"

_COUNT = re.compile(r"\+?\d+")
_BETWEEN = re.compile(r"[+,:/]")
_SPELLINGS = {
    "none": EMPTY,
    "pulse": "pulse_laser",
    "beam": "beam_laser",
    "particle": "particle_beam",
    "rail_gun": "railgun",
    "mass_driver": "railgun",
    "meson": "meson_gun",
    "missile": "missile_standard",
    "standard_missile": "missile_standard",
    "nuclear": "missile_nuclear",
    "nuclear_missile": "missile_nuclear",
    "sand": "sandcaster",
    "sand_caster": "sandcaster",
}


@dataclass(frozen=True, kw_only=True, eq=False)
class MountPart(Mounted):
    """Given a number, it is counted like any other module, and the new ones are empty."""

    places: int

    def fit(self, design: Design, order: Order) -> list[Change]:
        if order.number is not None or not _COUNT.fullmatch(order.value or ""):
            return super().fit(design, order)
        typed, aboard = str(order.value), len(instances(design, self.name))
        more = parse_whole(typed, self.name) - (0 if typed.startswith("+") else aboard)
        if more < 0:
            raise BadValue(f"There are {aboard} of {self.name} aboard.", "Remove those to go.")
        return super().fit(design, replace(order, value=f"{more}x{EMPTY}")) if more else []

    def pieces(self, value: str | None) -> Pieces:
        if value is None:
            return {}
        held = weapons_in(value, self.places).items()
        return {self.name: ONE, **{HELD + weapon: Decimal(count) for weapon, count in held}}

    def assembled(self, pieces: Pieces) -> str | None:
        if self.name not in pieces:
            return None
        known = self.vocabulary["WEAPON"]
        load = [weapon for weapon in known for _ in range(int(pieces.get(HELD + weapon, 0)))]
        return _stored(load + [EMPTY] * (self.places - len(load)))

    def weapons(self, text: str) -> Pieces:
        if _COUNT.fullmatch(text):
            return {}
        named: Pieces = {}
        for times, name in map(repeats, _BETWEEN.split(text.removeprefix(HELD))):
            weapon = _weapon(name, self.vocabulary["WEAPON"])
            if weapon == EMPTY:
                raise BadValue(
                    "An empty place is no weapon.", f"Write {self.name}=+{self.example}."
                )
            named = plus(named, {HELD + weapon: Decimal(times)})
        return named

    def room(self, mount: Pieces, kind: str) -> Decimal:
        # A mount's weapons must be alike, so one that holds another kind has none.
        alike = mount.keys() <= {self.name, kind}
        return self.places - mount.get(kind, Decimal()) if alike else Decimal()


def read_load(figures: ModularFigures, mount: str, text: str) -> str:
    known = [*figures.weapons, EMPTY]
    load = [_weapon(name, known) for name in _BETWEEN.split(text)]
    places = figures.mounts[mount].weapons
    if len(load) > places:
        raise BadValue(
            f"A {words(mount)} holds {places}, not {len(load)} weapons.",
            "Name fewer, or fit a bigger mount.",
        )
    # Unless one name stands for them all, the places left unnamed are empty.
    if len(load) > 1:
        load += [EMPTY] * (places - len(load))
    return _stored(sorted(load, key=known.index))


def weapons_in(value: str, places: int) -> dict[str, int]:
    """How many of each weapon a stored mount holds."""
    load = value.split("+")
    each = places if len(load) == 1 else 1
    return {weapon: load.count(weapon) * each for weapon in load if weapon != EMPTY}


def disarmed(value: str, banned: frozenset[str]) -> str:
    load = [EMPTY if weapon in banned else weapon for weapon in value.split("+")]
    return _stored(sorted(load, key=lambda weapon: weapon == EMPTY))


def _stored(load: list[str]) -> str:
    return load[0] if len(set(load)) == 1 else "+".join(load)


def _weapon(text: str, known: Iterable[str]) -> str:
    spellings = _SPELLINGS | {name: name for name in known}
    typed = snake(text)
    found = spellings.get(typed) or spellings.get(typed.removesuffix("s"))
    return found or pick(text, known, "weapon")


_GRADES = (
    *("basic", "enhanced", "military", "small", "standard", "heavy", "extended", "combat"),
    *("advanced", "long_range", "specialised", "light", "medium", "standalone"),
)
_SYNONYMS = (
    ("m_drive", "manoeuvre_drive"),
    ("m_drive", "mdrive"),
    ("jump_drive", "j_drive"),
    ("jump_drive", "jump"),
    ("fusion_plant", "power_plant"),
    ("sensor_array", "sensors"),
    ("specialised", "specialized"),
    ("defence", "defense"),
    ("smugglers", "smuggler's"),
    ("smugglers", "smuggler\u2019s"),
    ("smugglers", "smuggler_s"),
    ("smugglers", "smuggler"),
)
_SHORT_NAMES = {
    "bridge_standard": ("bridge",),
    "computer_standard": ("computer",),
    "fuel_storage": ("fuel",),
    "standard_quarters": ("quarters", "quarters_standard"),
    "low_berth_bay": ("low_berth",),
    "hangar_bay": ("hangar",),
    "battery_array": ("battery",),
    "ai_core_housing": ("ai_core",),
    "cargo_hold": ("cargo",),
    "point_defence_system": ("point_defence",),
    "ecm_suite": ("ecm",),
    "streamlining": ("streamlined",),
    "external_docking_collar": ("docking_collar",),
    "single_turret": ("turret", "turret_single"),
    "double_turret": ("turret_double",),
    "triple_turret": ("turret_triple",),
}
_ROLES: dict[ModuleFigure, Role] = {
    "thrust": "drive",
    "jump": "drive",
    "generates": "drive",
    "armour": "armour",
}


# They depend on the pack alone, so every hull shares them.
@lru_cache(maxsize=8)
def parts(pack: Pack) -> tuple[Part, ...]:
    figures = pack.read(ModularFigures)
    return (
        _frame(figures),
        *_modules(figures),
        *_mounts(figures),
        _carried_craft(),
        *_terms(figures),
        *_records(figures),
    )


def spelt_out(pack: Pack, order: Order) -> Order:
    """Read `turret=double:beam_laser`, and say where a weapon named by itself belongs."""
    figures = pack.read(ModularFigures)
    if any(order.part in table for table in (figures.modules, figures.mounts, figures.parts)):
        return order
    if order.part in figures.weapons:
        mount = "spinal_mount" if figures.weapons[order.part].spinal_only else "single_turret"
        raise BadValue(f"A {words(order.part)} goes in a mount.", f"Write {mount}={order.part}.")
    size, _, load = (order.value or "").partition(":")
    if order.part == "turret" and (mount := f"{snake(size)}_turret") in figures.mounts:
        return replace(order, part=mount, value=load or None)
    return order


def _frame(figures: ModularFigures) -> Choice:
    frames = figures.frames
    return Choice(
        name="frame",
        about="The hull, by Scale. It sets the slots, the base ratings and the most thrust.",
        group="Frame",
        size=", ".join(f"{name}: {grouped(row.slots)}" for name, row in frames.items()) + " slots",
        cost=", ".join(f"{name}: {credits(row.cost)}" for name, row in frames.items()),
        origin=frames.origin(),
        aliases=("scale",),
        role="hull",
        required=True,
        fixed=True,
        storable=False,
        options=tuple(frames),
        # Reversed, so that a Scale's number means the first frame of that Scale.
        spellings={
            f"{prefix}{spelling}": name
            for name, row in reversed(list(frames.items()))
            for spelling in (snake(name), row.scale)
            for prefix in ("", "scale_", "scale")
        },
    )


def _modules(figures: ModularFigures) -> Iterator[Count]:
    for name, row in figures.modules.items():
        roles = (role for figure, role in _ROLES.items() if row[figure])
        yield Count(
            name=name,
            about=row.about,
            group=_group(row),
            size=_size(row),
            cost=credits(figures.price(row)),
            origin=weakest([row.origin(), figures.rates.origin(row.kind)]),
            aliases=_aliases(name),
            family=next((figure for figure in _ROLES if row[figure]), ""),
            role="weapon" if row.kind.endswith("weapon") else next(roles, "fitting"),
        )


def _mounts(figures: ModularFigures) -> Iterator[MountPart]:
    for name, row in figures.mounts.items():
        yield MountPart(
            name=name,
            about=row.about,
            group=_group(row),
            size=_size(row),
            cost=f"{credits(figures.price(row))} and its weapons",
            origin=weakest([row.origin(), figures.rates.origin(row.kind)]),
            aliases=_aliases(name),
            role="weapon",
            family="mount",
            read=partial(read_load, figures, name),
            places=row.weapons,
            pattern="WEAPON",
            example="railgun" if row.spinal else "beam_laser",
            default=EMPTY,
            vocabulary={"WEAPON": (*figures.weapons, EMPTY)},
        )


def _carried_craft() -> Craft:
    return Craft(
        name=CARRIED,
        about="A ship of the book or a template, carried in a bay that takes its Scale.",
        group="Carried craft",
        size="needs a bay",
        cost="its own price",
        aliases=("craft", "small_craft"),
        example="scout",
    )


def _terms(figures: ModularFigures) -> Iterator[Flag]:
    for name, about, aliases in (
        ("bulk", "One of a naval order, or of ten or more like hulls.", ("bulk_production",)),
        ("custom_design", "A one-off, dearer and slower to build and refit.", ("one_off",)),
    ):
        yield Flag(
            name=name,
            about=about,
            group="Terms",
            cost=f"price x {grouped(figures.multipliers[name])}",
            origin=figures.multipliers.origin(name),
            aliases=aliases,
            role="record",
            fixed=True,
            storable=False,
        )


def _records(figures: ModularFigures) -> Iterator[Choice]:
    meanings = {
        "quirk": {face: quirk.effect for face, quirk in figures.quirks.items()},
        "problem": dict(figures.problems.items()),
    }
    for name, table, about in (
        ("role", figures.roles, "The work that the ship was fitted out for."),
        ("quirk", figures.quirks, "The ship's quirk, by its 1D6 result."),
        ("problem", figures.problems, "The ship's problem, by its D66 result."),
    ):
        yield Choice(
            name=name,
            about=about,
            group="Story",
            cost="free",
            origin=table.origin(),
            role="record",
            storable=False,
            meanings=meanings.get(name, {}),
            options=tuple(table),
        )


def _group(row: ModuleRow) -> str:
    return words(row.kind).capitalize()


def _size(row: ModuleRow) -> str:
    slots, power = row.slots, row.power
    draw = f", {grouped(power)} power" if power else ""
    return f"{grouped(slots)} {'slot' if 0 < slots <= 1 else 'slots'}{draw}"


def _aliases(name: str) -> tuple[str, ...]:
    """The other word order (`standard_bridge`), short names, and synonyms of each."""
    forms = [name, *_SHORT_NAMES.get(name, ())]
    forms += [
        f"{grade}_{name.removesuffix(f'_{grade}')}"
        for grade in _GRADES
        if name.endswith(f"_{grade}")
    ]
    forms += [form.replace(old, new) for form in forms for old, new in _SYNONYMS if old in form]
    return tuple(forms[1:])
