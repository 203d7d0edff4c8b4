"""Hits, as the space combat chapter has them."""

from collections.abc import Iterator, Mapping

from keelbook.domain.amounts import Exact
from keelbook.domain.damage import DamageRules, Rate, Shot, Target, Track
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Design
from keelbook.domain.systems.cepheus import condition, damage
from keelbook.domain.systems.cepheus.locations import OVERFLOW, Volley
from keelbook.domain.systems.cepheus.vessel import Vessel
from keelbook.domain.values.dice import Dice
from keelbook.domain.worksheet import Worksheet

_POINTS = {
    "armour": Track(then="hull"),
    "hull": Track(then="structure"),
    "structure": Track(vital=True),
}
_KEYS = {
    "cargo": "hold",
    "cargo_hold": "hold",
    "hull_points": "hull",
    "structure_points": "structure",
}


class HitTracks(DamageRules):
    def points(self, pack: Pack, design: Design) -> Mapping[str, int]:
        return damage.structure(Vessel(Worksheet(pack), design))

    def track(self, pack: Pack, design: Design, key: str) -> Track | None:
        if key in _POINTS:
            return _POINTS[key]
        if (system := condition.system_of(Vessel(Worksheet(pack), design), key)) is None:
            return None
        # A ship's bridge and hold are no parts, so their ruins stay aboard.
        stays = system == "manoeuvre_drive" or key in ("bridge", "hold")
        return Track(condition.STEPS, destroys=not stays, then=OVERFLOW[system])

    def key_for(self, pack: Pack, design: Design, name: str) -> str:
        if name == "bridge" and Vessel(Worksheet(pack), design).small:
            return "controls"
        return _KEYS.get(name, name)

    def fire(self, target: Target, shot: Shot, dice: Dice) -> Iterator[str]:
        return Volley(target, shot, dice).land()

    def repair_rate(self, sheet: Worksheet, design: Design, key: str) -> Rate | None:
        repair = Vessel(sheet, design).figures.battle_repair
        if key in sheet.common.parts:
            return None
        if key == "structure":
            return Rate(repair.structure_point_cost, repair.structure_point_days)
        if key == "hull":
            return Rate(repair.hull_point_cost)
        return Rate(repair.hold_hit_cost) if key == "hold" else None

    def repair_share(self, sheet: Worksheet, design: Design, key: str, hits: int) -> Exact:
        vessel = Vessel(sheet, design)
        if hits == 1 or condition.system_of(vessel, key) is None:
            return super().repair_share(sheet, design, key, hits)
        return (
            vessel.figures.battle_repair.two_hits
            if hits == 2
            else vessel.figures.battle_repair.three_hits
        )
