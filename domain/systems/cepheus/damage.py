"""Hull, structure and armour points, and what hits have left of them."""

import math

from keelbook.domain.systems.cepheus.vessel import Vessel
from keelbook.domain.systems.cepheus.wording import listed, many


def structure(vessel: Vessel) -> dict[str, int]:
    """The points of an undamaged hull."""
    general = vessel.figures.general
    return {
        "hull": vessel.tons // general.tons_per_hull_point,
        "structure": math.ceil(vessel.tons / general.tons_per_structure_point),
    }


def points_left(vessel: Vessel) -> dict[str, int]:
    return {track: whole - _lost(vessel, track, whole) for track, whole in _tracks(vessel).items()}


def review(vessel: Vessel) -> None:
    losses = [
        f"{lost} of {many(whole, f'{track} point')}"
        for track, whole in _tracks(vessel).items()
        if (lost := _lost(vessel, track, whole))
    ]
    if losses:
        vessel.sheet.remark(f"Damage has taken {listed(losses)}.")
        if not points_left(vessel)["structure"]:
            vessel.sheet.warn("no structure points are left, so the ship is a wreck")


def _tracks(vessel: Vessel) -> dict[str, int]:
    return {**structure(vessel), "armour": vessel.count("armour")}


def _lost(vessel: Vessel, track: str, whole: int) -> int:
    things = vessel.sheet.standing.things.get(track, ())
    return min(int(sum(thing.units for thing in things if thing.hits)), whole)
