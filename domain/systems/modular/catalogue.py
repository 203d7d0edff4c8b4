"""The parts of a modular ship, made from the pack's tables."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

from keelbook.domain.amounts import credits, grouped
from keelbook.domain.errors import BadValue
from keelbook.domain.packs import Pack, weakest
from keelbook.domain.parts import Choice, Count, Flag, Order, Part, Role
from keelbook.domain.systems.modular.figures import ModularFigures, ModuleFigure, ModuleRow
from keelbook.domain.systems.modular.mounts import EMPTY, Mount, read_load
from keelbook.domain.values.names import snake, words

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


def _mounts(figures: ModularFigures) -> Iterator[Mount]:
    for name, row in figures.mounts.items():
        yield Mount(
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
