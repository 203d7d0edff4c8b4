"""How far along its track of hits each system is, and what still works."""

from collections.abc import Iterator
from typing import NamedTuple

from keelbook.domain.parts import part_name
from keelbook.domain.parts.pieces import HELD
from keelbook.domain.systems.cepheus.vessel import Vessel

STEPS = 3
REDUNDANT = ("jump_drive", "manoeuvre_drive", "power_plant", "electronics", "bridge")
"""The systems with a track that a spare can stand in for."""

_SYSTEMS = {"turret": "turret", "controls": "bridge", "fuel_tons": "fuel"}


class Copy(NamedTuple):
    """A system, or a spare for it."""

    key: str
    system: str
    rating: str
    hits: int

    @property
    def disabled(self) -> bool:
        return self.hits >= (STEPS if self.system in ("manoeuvre_drive", "power_plant") else 2)


def system_of(vessel: Vessel, key: str) -> str | None:
    """The track that the things under a key are on, if any."""
    name = part_name(key)
    if name == "spare":
        name = vessel.design.get(key, "").partition(":")[0]
    if name in vessel.figures.bays:
        return "bay"
    if name in vessel.figures.parts:
        return None
    return name if name in (*REDUNDANT, "hold") else _SYSTEMS.get(name)


def hits_on(vessel: Vessel, key: str) -> int:
    things = vessel.sheet.standing.things.get(key, ())
    return max((thing.hits for thing in things if not thing.kind.startswith(HELD)), default=0)


def copies(vessel: Vessel, system: str) -> Iterator[Copy]:
    """The system itself, if it is aboard, and then its spares."""
    key = "controls" if system == "bridge" and vessel.small else system
    if key == "electronics":
        if not vessel.blind:
            yield Copy(key, system, vessel.chosen(key), hits_on(vessel, key))
    elif key in vessel.design or key == "bridge":
        yield Copy(key, system, vessel.design.get(key, ""), hits_on(vessel, key))
    for key, _, rating in vessel.spares(system) if in_service(vessel) else ():
        yield Copy(key, system, rating, hits_on(vessel, key))


def working(vessel: Vessel, system: str) -> Copy | None:
    return next((copy for copy in copies(vessel, system) if not copy.disabled), None)


def in_service(vessel: Vessel) -> bool:
    """A design on the drawing board is rated as it will be once it is finished."""
    return bool(vessel.sheet.standing.things)


def without(vessel: Vessel, system: str) -> bool:
    return in_service(vessel) and working(vessel, system) is None


def adrift(vessel: Vessel) -> bool:
    return without(vessel, "power_plant") or without(vessel, "bridge")
