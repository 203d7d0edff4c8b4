"""The modules of a design with their rows of the pack, their sums, and their lower grades."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from keelbook.domain import limits
from keelbook.domain.amounts import Exact
from keelbook.domain.parts import CraftRef, Design, extras, instances
from keelbook.domain.systems.modular.catalogue import CARRIED, weapons_in
from keelbook.domain.systems.modular.figures import (
    ModularFigures,
    ModuleFigure,
    ModuleRow,
    MountRow,
)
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
        self.craft = {key: CraftRef.parse(text) for key, text in instances(design, CARRIED).items()}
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
        return Fraction(sum(self.slots_by_part().values()))

    def slots_by_part(self) -> dict[str, Exact]:
        """A cache cut from a hold takes none."""
        cut = {cache.key: count for cache, count in self._caches_in_holds()}
        taken: dict[str, Exact] = {
            module.key: module.row.slots * (module.count - cut.get(module.key, 0))
            for module in self.having("slots")
        }
        return taken | {extra.key: extra.size for extra in self.extras}

    def cargo_tons(self) -> Fraction:
        """Open and hidden space together. A cache cut from a hold adds none."""
        cut = sum(cache.row.cargo_tons * n for cache, n in self._caches_in_holds())
        return self.total("cargo_tons") - cut

    def hidden_tons(self) -> Fraction:
        return _total(self.having("hidden"), "cargo_tons")

    def craft_without_a_bay(self) -> Iterator[CraftRef]:
        """The largest craft are housed first, in the largest bays, which leaves out the fewest."""
        crafts = sorted(self.craft.values(), key=lambda craft: -craft.size)
        bays = self.having("craft_scale") if crafts else ()
        empty = [bay.row for bay in bays for _ in range(min(bay.count, len(crafts)))]
        empty.sort(key=lambda bay: (bay.craft_scale, -bay.smaller_craft))
        places = 0
        for craft in crafts:
            if not places and empty and (places := empty[-1].room_for(craft.size)):
                empty.pop()
            if places:
                places -= 1
            else:
                yield craft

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
    """Replacements, best first. They are the same whichever module of a kind is stripped."""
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
