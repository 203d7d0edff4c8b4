"""A ship's tech level, and what it makes available."""

from keelbook.domain.packs import Table
from keelbook.domain.parts import Design
from keelbook.domain.worksheet import Worksheet


def tech_level(figures: Table, design: Design) -> int:
    return int(design["tl"]) if "tl" in design else figures["tech_level"].whole("default")


def best_available(grades: Table, tl: int) -> str:
    """The most advanced grade of that tech level, or the earliest if none is so old."""
    names = sorted(grades, key=lambda name: grades[name].whole("tl"))
    return [names[0], *(name for name in names if grades[name].whole("tl") <= tl)][-1]


def warn_if_early(sheet: Worksheet, label: str, row: Table, tl: int) -> None:
    """The rules bar nothing by tech level, so a part ahead of its time is only pointed out."""
    if row.whole("tl") > tl:
        sheet.warn(f"{label} is usually TL{row.whole('tl')} or later, and this one is TL{tl}.")
