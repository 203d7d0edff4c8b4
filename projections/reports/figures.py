"""A pack's figures with their origins, and how two packs differ."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from keelbook.domain.packs import Origin, Pack
from keelbook.domain.packs.table import is_figure, leaves
from keelbook.projections.reports.figure_words import found, said_figure
from keelbook.projections.sheet import Figure

Value = Figure | tuple[Figure, ...]


@dataclass(frozen=True)
class PackFigure:
    key: str
    """Its dotted path, as a file of house rules would name it."""
    value: Value
    origin: Origin
    changed: bool
    """A table's house rules set its value or its origin."""
    said: str = ""
    """The key in a player's words."""
    options: tuple[str, ...] = ()
    """The values that it may have, if they are few."""


@dataclass(frozen=True)
class PackFigures:
    system: str
    title: str
    pack: str
    """The hash of the whole pack, as on a ship's sheet."""
    figures: tuple[PackFigure, ...]


@dataclass(frozen=True)
class FigureChange:
    """`None` is a figure that the pack on that side lacks."""

    key: str
    before: Value | None
    after: Value | None
    origin_before: Origin | None
    origin_after: Origin | None


def pack_figures(pack: Pack, wanted: Sequence[str], *, house_only: bool) -> PackFigures:
    overrides, values = pack.meta.get("overrides", {}), _values(pack)
    figures = (
        PackFigure(
            key,
            values[key],
            pack.origin(key),
            key in overrides,
            said_figure(key),
            tuple(pack.said("choices", key) or ()),
        )
        for key in found(values, wanted)
        if not house_only or pack.origin(key) == "house"
    )
    return PackFigures(pack.system, pack.meta["title"], pack.hash, tuple(figures))


def figure_changes(before: Pack, after: Pack) -> tuple[FigureChange, ...]:
    old, new = _values(before), _values(after)
    pairs = (
        FigureChange(
            key,
            old.get(key),
            new.get(key),
            before.origin(key) if key in old else None,
            after.origin(key) if key in new else None,
        )
        for key in old | new
    )
    return tuple(p for p in pairs if (p.before, p.origin_before) != (p.after, p.origin_after))


def _values(pack: Pack) -> dict[str, Any]:
    return {
        key: tuple(value) if isinstance(value, list) else value
        for key, value in leaves(pack.data)
        if is_figure(key)
    }
