"""A pack's figures with their origins, and how two packs differ."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from keelbook.domain.packs import Origin, Pack
from keelbook.domain.packs.table import is_figure, leaves
from keelbook.projections.reports.catalogue import mentions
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
    overrides = pack.meta.get("overrides", {})
    figures = (
        PackFigure(key, value, pack.origin(key), key in overrides)
        for key, value in _values(pack).items()
        if mentions([key], wanted) and (not house_only or pack.origin(key) == "house")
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
