"""A design read into the terms of the rules."""

from dataclasses import dataclass
from typing import Self

from keelbook.domain.packs import Pack
from keelbook.domain.parts import Design, instances
from keelbook.domain.systems.bands.catalogue import STANDARD_ARMOUR
from keelbook.domain.systems.bands.weapons import Weapon


@dataclass(frozen=True)
class Build:
    size: str
    tl: int
    armour: str
    weapons: dict[str, Weapon]
    qualities: tuple[str, ...]
    drawbacks: tuple[str, ...]

    @classmethod
    def of(cls, pack: Pack, design: Design) -> Self:
        """Qualities and drawbacks come in the pack's order, whatever order they were fitted in."""
        return cls(
            design["size"],
            int(design.get("tl", pack["standard"].whole("tl"))),
            design.get("armour", STANDARD_ARMOUR),
            {key: Weapon.parse(value) for key, value in instances(design, "weapon").items()},
            tuple(name for name in pack["qualities"] if name in design),
            tuple(name for name in pack["drawbacks"] if name in design),
        )
