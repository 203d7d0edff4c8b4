"""The state of a damaged ship: the hits on each system, what still works, and its wording."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from keelbook.domain.amounts import Exact
from keelbook.domain.damage import note_losses, points_lost
from keelbook.domain.parts import part_name
from keelbook.domain.parts.design import HELD
from keelbook.domain.parts.lots import damaged, units_of
from keelbook.domain.systems.cepheus.vessel import CepheusVessel
from keelbook.domain.systems.cepheus.wording import spoken

STEPS = 3
REDUNDANT = ("jump_drive", "manoeuvre_drive", "power_plant", "electronics", "bridge")
"""The systems with a track that a spare can stand in for."""

_SYSTEMS = {"turret": "turret", "controls": "bridge", "fuel_tons": "fuel"}


class SystemOrSpare(NamedTuple):
    """A system, or a spare for it."""

    key: str
    system: str
    rating: str
    hits: int

    @property
    def disabled(self) -> bool:
        return self.hits >= (STEPS if self.system in ("manoeuvre_drive", "power_plant") else 2)


def system_of(vessel: CepheusVessel, key: str) -> str | None:
    """The track that the things under a key are on, if any."""
    name = part_name(key)
    if name == "spare":
        name = vessel.design.get(key, "").partition(":")[0]
    if name in vessel.figures.bays:
        return "bay"
    if name in vessel.figures.parts:
        return None
    return name if name in (*REDUNDANT, "hold") else _SYSTEMS.get(name)


def hits_on(vessel: CepheusVessel, key: str) -> int:
    things = vessel.sheet.standing.things.get(key, ())
    return max((thing.hits for thing in things if not thing.kind.startswith(HELD)), default=0)


def copies(vessel: CepheusVessel, system: str) -> Iterator[SystemOrSpare]:
    """The system itself, if it is aboard, and then its spares."""
    key = "controls" if system == "bridge" and vessel.small else system
    if key == "electronics":
        if not vessel.blind:
            yield SystemOrSpare(key, system, vessel.chosen(key), hits_on(vessel, key))
    elif key in vessel.design or key == "bridge":
        yield SystemOrSpare(key, system, vessel.design.get(key, ""), hits_on(vessel, key))
    for key, _, rating in vessel.spares(system) if in_service(vessel) else ():
        yield SystemOrSpare(key, system, rating, hits_on(vessel, key))


def working(vessel: CepheusVessel, system: str) -> SystemOrSpare | None:
    return next((copy for copy in copies(vessel, system) if not copy.disabled), None)


def in_service(vessel: CepheusVessel) -> bool:
    """A design on the drawing board is rated as it will be once it is finished."""
    return bool(vessel.sheet.standing.things)


def lacks(vessel: CepheusVessel, system: str) -> bool:
    """Whether it has none. A spare stands in on a ship in service, but not on the drawing board."""
    return not (vessel.serving(system) if in_service(vessel) else system in vessel.design)


def without(vessel: CepheusVessel, system: str) -> bool:
    return in_service(vessel) and working(vessel, system) is None


def adrift(vessel: CepheusVessel) -> bool:
    return without(vessel, "power_plant") or without(vessel, "bridge")


_GUN = ("damaged: its attacks are at DM{dm}", "disabled: it cannot fire")
_EFFECTS = {
    "turret": _GUN,
    "bay": _GUN,
    "jump_drive": ("damaged: jump checks are at DM{dm}", "disabled: it cannot jump"),
    "manoeuvre_drive": (
        "damaged: its thrust is down by {thrust}",
        "badly damaged: its thrust is halved",
        "disabled: it gives no thrust",
    ),
    "power_plant": (
        "damaged, and still gives full power",
        "badly damaged, which counts as a radiation crew hit",
    ),
    "electronics": (
        "damaged: sensor checks are at DM{dm}",
        "disabled: it finds only adjacent targets",
    ),
    "bridge": (
        "damaged, which counts as a crew hit",
        "disabled: no piloting, sensors or jump from it, and attacks are at DM{dm}",
        "destroyed: no piloting, sensors or jump from it, and attacks are at DM{dm}",
    ),
    "fuel": ("holed: it leaks 1D6 tons an hour", "ruptured: it leaks, and has lost 1D6 x 10%"),
    "hold": (
        "damaged: 1D6 x 10% of the cargo is lost",
        "badly damaged: twice, 1D6 x 10% of the cargo is lost",
        "destroyed, with all its cargo",
    ),
}
_NOUNS = {"electronics": "sensor suite", "fuel": "fuel tank"}


def points(vessel: CepheusVessel) -> dict[str, int]:
    """The hull and structure points of an undamaged ship."""
    general = vessel.figures.general
    return {
        "hull": vessel.tons // general.tons_per_hull_point,
        "structure": math.ceil(vessel.tons / general.tons_per_structure_point),
        "armour": vessel.count("armour"),
    }


def structure(vessel: CepheusVessel) -> dict[str, int]:
    """The points, and the places that can be hit but are not parts."""
    units = {**points(vessel), "hold": 1, "bridge": int(not vessel.small)}
    absent = [key for key in ("armour", "bridge") if not units[key]]
    return {k: n for k, n in units.items() if k not in absent and k not in vessel.figures.parts}


def points_left(vessel: CepheusVessel) -> dict[str, int]:
    standing = vessel.sheet.standing
    return {key: n - points_lost(standing, key, n) for key, n in points(vessel).items()}


def price_of_free(vessel: CepheusVessel, key: str, value: str) -> Exact:
    """What repairs and replacements reckon a part at, if a new ship has it for nothing."""
    figures = vessel.figures
    if key == "fuel_tons" and not vessel.readings.fuel_in_price:
        return figures.battle_repair.fuel_tank_cost
    if (
        key == "electronics"
        and value in figures.electronics
        and not figures.electronics[value].cost
    ):
        return figures.battle_repair.standard_suite_cost
    return 0


def noun(vessel: CepheusVessel, key: str) -> str:
    """`turret#2`, `the jump drive`, `the spare bridge (spare#1)`."""
    system = system_of(vessel, key) or key
    if system == "turret":
        return key
    name = f"{spoken(key)} bay" if system == "bay" else _NOUNS.get(system, spoken(system))
    return f"the spare {name} ({key})" if "#" in key else f"the {name}"


def state(vessel: CepheusVessel, system: str, hits: int) -> str:
    if hits > len(steps := _EFFECTS[system]):
        return "destroyed"
    battle = vessel.figures.battle
    return steps[hits - 1].format(dm=battle.damaged_dm, thrust=battle.thrust_lost)


def review(vessel: CepheusVessel) -> None:
    sheet = vessel.sheet
    if not in_service(vessel):
        return
    note_losses(sheet, points(vessel))
    left = points_left(vessel)
    if not left["structure"]:
        sheet.warn("no structure points are left, so the ship is a wreck")
        _remark_on_vaults(vessel)
    elif points(vessel)["hull"] and not left["hull"]:
        sheet.warn("the hull is breached, so hits now go inside")
    for effect in _effects(vessel):
        sheet.warn(effect)
    for system in REDUNDANT:
        if (copy := working(vessel, system)) and "#" in copy.key:
            sheet.remark(f"The ship is running on {noun(vessel, copy.key)}.")
    if without(vessel, "power_plant"):
        sheet.warn("with no power plant the ship is disabled")
    if (drive := working(vessel, "jump_drive")) and drive.hits:
        sheet.stat("jump_dm", vessel.figures.battle.damaged_dm)
    if without(vessel, "bridge"):
        sheet.stat("attack_dm", vessel.figures.battle.damaged_dm)
    if hits_on(vessel, "hold") >= STEPS:
        sheet.stat("usable_cargo_tons", 0)


def _remark_on_vaults(vessel: CepheusVessel) -> None:
    for name, row, _ in vessel.aboard(vessel.figures.components):
        if row.structure_points:
            vessel.sheet.remark(
                f"Each {spoken(name)} outlasts the ship, with {row.hull_points} hull and"
                f" {row.structure_points} structure points of its own."
            )


def _as_rolled(vessel: CepheusVessel, key: str, hits: int, told: str) -> str:
    """A state with what the dice gave, if they were rolled for each hit."""
    rolled = [str(harm) for harm in vessel.sheet.standing.harms if harm.part == key]
    if hits >= STEPS or len(rolled) != hits:
        return told
    return f"{told.partition(':')[0]}: {', and then '.join(rolled)}"


def _effects(vessel: CepheusVessel) -> Iterator[str]:
    for key, things in vessel.sheet.standing.things.items():
        if not damaged(things) or not (system := system_of(vessel, key)):
            continue
        worst, name = hits_on(vessel, key), noun(vessel, key)
        if system == "bay" and (bays := units_of(things)) > 1:
            for hits in sorted({thing.hits for thing in damaged(things)}):
                count = units_of(thing for thing in things if thing.hits == hits)
                some = f"{name} is" if count == bays else f"{name} ({count} of {bays}) is"
                yield f"{some} {state(vessel, system, hits)}"
        elif worst:
            yield f"{name} is {_as_rolled(vessel, key, worst, state(vessel, system, worst))}"
        for kind, hits in dict.fromkeys((t.kind, t.hits) for t in things if t.hits > worst):
            weapon = spoken(kind.removeprefix(HELD))
            yield f"a {weapon} in {key} is {state(vessel, system, hits)}"
