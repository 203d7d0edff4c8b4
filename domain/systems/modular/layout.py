"""The modules of a design, each beside its row of the pack, and the sums over them."""

from dataclasses import dataclass
from fractions import Fraction

from keelbook.domain.amounts import Exact
from keelbook.domain.parts import Design, extras, instances
from keelbook.domain.systems.modular.figures import (
    ModularFigures,
    ModuleFigure,
    ModuleRow,
    MountRow,
)
from keelbook.domain.systems.modular.mounts import weapons_in
from keelbook.domain.worksheet import Worksheet


@dataclass(frozen=True)
class Module:
    """All of one module aboard."""

    key: str
    row: ModuleRow
    count: int


@dataclass(frozen=True)
class ArmedMount(Module):
    """One mount with its load."""

    row: MountRow
    load: str

    @property
    def weapons(self) -> dict[str, int]:
        return weapons_in(self.load, self.row.weapons)


class Layout:
    """Making one reads no figure, so each bill line rests only on those that it asks for."""

    def __init__(self, sheet: Worksheet, design: Design) -> None:
        self.figures = sheet.read(ModularFigures)
        self.frame_name = design["frame"]
        self.frame = self.figures.frames[self.frame_name]
        modules, mounts = self.figures.modules, self.figures.mounts
        self.mounts = [
            ArmedMount(key, mounts[name], 1, load)
            for name in mounts
            for key, load in instances(design, name).items()
        ]
        self.modules = [
            *(Module(name, modules[name], int(design[name])) for name in modules if name in design),
            *self.mounts,
        ]
        self.extras = list(extras(sheet.pack, design))
        # A table's own part is a module if it fills any of a slot.
        own = sum(1 if "#" in e.key else int(design[e.key]) for e in self.extras if e.size)
        self.count = sum(module.count for module in self.modules) + own

    def having(self, figure: ModuleFigure) -> list[Module]:
        return [module for module in self.modules if module.row[figure]]

    def total(self, figure: ModuleFigure) -> Fraction:
        return _total(self.having(figure), figure)

    def best(self, figure: ModuleFigure) -> Exact:
        figures = (module.row[figure] for module in self.having(figure))
        return max(figures, default=0)

    def slots(self) -> Fraction:
        saved = sum(cache.row.slots * count for cache, count in self._caches_in_holds())
        return self.total("slots") - saved + sum(extra.size for extra in self.extras)

    def cargo_tons(self) -> Fraction:
        """Open and hidden space together. A cache cut from a hold adds none."""
        cut = sum(cache.row.cargo_tons * n for cache, n in self._caches_in_holds())
        return self.total("cargo_tons") - cut

    def hidden_tons(self) -> Fraction:
        return _total(self.having("hidden"), "cargo_tons")

    def _caches_in_holds(self) -> list[tuple[Module, int]]:
        room = _total(self.having("takes_caches"), "cargo_tons")
        placed = []
        for cache in self.having("fits_in_hold"):
            tons = cache.row.cargo_tons
            count = min(cache.count, room // tons) if tons else 0
            room -= count * tons
            placed.append((cache, count))
        return placed


def _total(modules: list[Module], figure: ModuleFigure) -> Fraction:
    return Fraction(sum(module.row[figure] * module.count for module in modules))
