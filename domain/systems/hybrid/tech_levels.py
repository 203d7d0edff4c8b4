"""A ship's tech level, and what it makes available."""

from typing import TypeVar

from keelbook.domain.packs.figures import Rows
from keelbook.domain.parts import Design
from keelbook.domain.systems.hybrid.figures import HybridFigures, Invention
from keelbook.domain.worksheet import Worksheet

Grade = TypeVar("Grade", bound=Invention)


def tech_level(figures: HybridFigures, design: Design) -> int:
    return int(design["tl"]) if "tl" in design else figures.tech_level.default


def best_available(grades: Rows[Grade], tl: int) -> str:
    """The most advanced grade of that tech level, or the earliest if none is so old."""
    names = sorted(grades, key=lambda name: grades[name].tl)
    return [names[0], *(name for name in names if grades[name].tl <= tl)][-1]


def warn_if_early(sheet: Worksheet, label: str, row: Invention, tl: int) -> None:
    """The rules bar nothing by tech level, so a part ahead of its time is only pointed out."""
    if row.tl > tl:
        sheet.warn(f"{label} is usually TL{row.tl} or later, and this one is TL{tl}.")
