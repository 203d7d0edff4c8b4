"""Putting an actor's weapons into its mounts, which Foundry does not tie together."""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from keelbook.domain import limits
from keelbook.domain.errors import BadValue
from keelbook.domain.systems.cepheus.figures import CepheusFigures
from keelbook.domain.systems.cepheus.foundry.actor import Component
from keelbook.domain.systems.cepheus.foundry.names import mentioned
from keelbook.domain.systems.cepheus.turrets import MOST_WEAPONS, Turret, smallest_mount


@dataclass
class Mount:
    place: int
    number: str
    kind: str | None
    """`None` for a bare hardpoint, which becomes the smallest turret that holds its weapons."""
    option: str
    weapons: list[str] = field(default_factory=list)


class Turrets:
    def __init__(self, figures: CepheusFigures) -> None:
        self._figures = figures
        self._room = {name: row.weapons for name, row in figures.turrets.items()}
        self._mounts: list[Mount] = []
        self.latest: list[str] = []
        """What the last component became, as `damage` names it."""

    def add_mounts(self, component: Component, count: int, cost: Fraction) -> bool:
        name, table = component.name, self._figures.turrets
        kind = mentioned(name, table)
        if not kind and not mentioned(name, ("turret", "hardpoint", "mount", "mounting")):
            return False
        if len(self._mounts) + count > limits.INSTANCES:
            raise BadValue(
                f"the ship has over {limits.INSTANCES:,} mounts, the limit.", "Use fewer."
            )
        priced = (size for size, row in table.items() if row.cost * count == cost)
        popup = component.system.is_popup or mentioned(name, ["popup"])
        option = "pop_up" if popup else mentioned(name, self._figures.turret_options) or ""
        kind = kind or next(priced, None)
        places = range(len(self._mounts) + 1, len(self._mounts) + count + 1)
        self.latest = [f"turret#{place}" for place in places]
        self._mounts += [Mount(place, _number(name), kind, option) for place in places]
        return True

    def _arm(self, mount: Mount, weapon: str) -> None:
        mount.weapons.append(weapon)
        self.latest.append(f"turret#{mount.place}=+{weapon}")

    def add_weapons(self, component: Component, count: int) -> bool:
        """Each goes to the mount that it names, or else to the emptiest. False if they cannot."""
        weapon = mentioned(component.name, self._figures.turret_weapons)
        if weapon is None:
            return False
        self.latest = []
        number = _number(component.system.shortdescr)
        named = [mount for mount in self._mounts if number and mount.number == number]
        if len(named) == 1 and len(named[0].weapons) + count < MOST_WEAPONS:
            for _ in range(count):
                self._arm(named[0], weapon)
            return True
        if sum(max(self._free(mount), 0) for mount in self._mounts) < count:
            return False
        for _ in range(count):
            spacious = (mount for mount in self._mounts if self._free(mount) > 0)
            self._arm(min(spacious, key=lambda mount: len(mount.weapons)), weapon)
        return True

    def values(self) -> list[str]:
        return [str(Turret(self._kind(m), m.option).armed(m.weapons)) for m in self._mounts]

    def _free(self, mount: Mount) -> int:
        room = self._room[mount.kind] if mount.kind else max(self._room.values())
        return room - len(mount.weapons)

    def _kind(self, mount: Mount) -> str:
        return mount.kind or smallest_mount(self._figures, len(mount.weapons))


def _number(text: str) -> str:
    match = re.search(r"#\s*(\d+)", text)
    return match[1] if match else ""
