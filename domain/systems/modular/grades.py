"""What takes the place of a stripped module that a ship cannot do without."""

from collections.abc import Iterator

from keelbook.domain import limits
from keelbook.domain.parts import Design
from keelbook.domain.systems.modular.figures import ModuleFigure, ModuleRow
from keelbook.domain.systems.modular.layout import Layout

_NEEDS: tuple[ModuleFigure, ...] = (
    "thrust",
    "jump",
    "generates",
    "bridge",
    "computer",
    "fuel",
    "beds",
)
"""Modules that give the same one of these are grades of one kind."""


def lesser_modules(layout: Layout, key: str) -> Iterator[Design]:
    """Best first. They are for the whole kind, so it is no matter which of it is stripped first."""
    rows = layout.figures.modules
    need = next((need for need in _NEEDS if key in rows and rows[key][need]), None)
    if need is None:
        return
    aboard = layout.having(need)
    # Where the buyer may keep one of these, the ship needs no other. A plant must bear the draw.
    least = layout.total("power") if need == "generates" else 0
    yield from ({module.key: "1"} for module in aboard if module.row[need] * module.count >= least)
    grades = [name for name, row in rows.items() if row[need]]
    for name in sorted(grades, key=lambda name: -rows[name][need]):
        replaced = [module for module in aboard if _is_lesser(layout, rows[name], module.row, need)]
        most = min(sum(module.count for module in replaced), limits.INSTANCES)
        # The law may allow a grade, but not so many of it.
        yield from ({name: str(count)} for count in range(most, 0, -1))


def _is_lesser(layout: Layout, row: ModuleRow, than: ModuleRow, need: ModuleFigure) -> bool:
    """No better, bigger or dearer, so that it breaks no limit and a sale gains the ship nothing."""
    price = layout.figures.price
    return row[need] <= than[need] and row.slots <= than.slots and price(row) <= price(than)
