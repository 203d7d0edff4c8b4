"""A design read into the terms of the rules."""

from dataclasses import dataclass
from typing import Self

from keelbook.domain.parts import Design, instances
from keelbook.domain.systems.bands.armour import STANDARD_ARMOUR
from keelbook.domain.systems.bands.figures import BandsFigures
from keelbook.domain.systems.bands.weapons import Weapon
from keelbook.domain.worksheet import Worksheet


@dataclass(frozen=True)
class Build:
    figures: BandsFigures
    """Each one read from these is noted on the sheet."""
    unnoted: BandsFigures
    """The same figures, for finding out whether one matters at all."""
    size: str
    tl: int
    armour: str
    weapons: dict[str, Weapon]
    qualities: tuple[str, ...]
    drawbacks: tuple[str, ...]

    @classmethod
    def of(cls, sheet: Worksheet, design: Design) -> Self:
        """Qualities and drawbacks come in the pack's order, whatever order they were fitted in."""
        figures = sheet.pack.read(BandsFigures)
        return cls(
            sheet.read(BandsFigures),
            figures,
            design["size"],
            int(design.get("tl", figures.standard.tl)),
            design.get("armour", STANDARD_ARMOUR),
            {key: Weapon.parse(value) for key, value in instances(design, "weapon").items()},
            tuple(name for name in figures.qualities if name in design),
            tuple(name for name in figures.drawbacks if name in design),
        )
