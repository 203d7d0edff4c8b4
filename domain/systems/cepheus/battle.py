"""Space combat: from a damage roll to the places that it hits."""

from collections.abc import Iterator, Mapping

from keelbook.domain.amounts import Exact
from keelbook.domain.damage import DamageRules, Rate, Shot, Target, Track
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Design
from keelbook.domain.parts.lots import Things, part_of, split
from keelbook.domain.systems.cepheus import damage
from keelbook.domain.systems.cepheus.attacks import fire_of, radiation_dm
from keelbook.domain.systems.cepheus.figures import Battle
from keelbook.domain.systems.cepheus.vessel import DEFAULTS, CepheusVessel
from keelbook.domain.systems.cepheus.wording import capital, many, spoken
from keelbook.domain.values.dice import Dice
from keelbook.domain.values.harm import ALL, Harm, HarmKind
from keelbook.domain.worksheet import Worksheet

OVERFLOW = {
    **dict.fromkeys(("turret", "manoeuvre_drive", "electronics"), "hull"),
    **dict.fromkeys(("bay", "jump_drive", "power_plant", "bridge", "fuel", "hold"), "structure"),
}
"""Each system with a track, and what takes its hits once it can take no more."""

LOCATIONS = ("armour", "hull", "structure", "crew", *OVERFLOW)
LOWEST_ROLL = 2
_TIMES = {1: "", 2: ", twice", 3: ", three times"}
_LOADS: dict[str | None, HarmKind] = {"fuel": "fuel", "hold": "cargo"}
_NAMES = {"electronics": "sensors"}

Aim = tuple[str, Things]


def hits_for(battle: Battle, points: int) -> list[int]:
    """For each roll of a location, how many times it is hit."""
    if points <= 0:
        return []
    bands = sorted(map(int, battle.hits))
    if points <= bands[-1]:
        return list(battle.hits[next(top for top in bands if points <= top)])
    doubles, rest = divmod(points - bands[-1], battle.points_per_extra_double)
    return [*battle.hits[bands[-1]], *[2] * doubles, *[1] * (rest // battle.points_per_extra_hit)]


class Volley:
    def __init__(self, target: Target, shot: Shot, dice: Dice) -> None:
        self._target, self._damage, self._dice = target, shot.damage, dice
        self._weapon = fire_of(self._vessel.figures, shot.weapon)
        self._battle = self._vessel.figures.battle

    @property
    def _vessel(self) -> CepheusVessel:
        """The ship as the hits so far have left it."""
        target = self._target
        return CepheusVessel(Worksheet(target.pack, target.standing), target.design)

    def land(self) -> Iterator[str]:
        armour = self._armour()
        through = max(self._damage - armour, 0)
        stopped = "ignores armour" if self._weapon.meson else f"less armour {armour}"
        yield f"Damage {self._damage} {stopped}: {through or 'nothing'} gets through."
        vessel = self._vessel
        whole = damage.points(vessel)
        if through and not whole["hull"] and vessel.readings.first_damage_wrecks_hulless:
            self._target.take_points("structure", whole["structure"])
            yield "It has no hull points, so that destroys it."
            return
        for times in hits_for(self._battle, through):
            yield from self._locate(times)
            if self._target.lost:
                return
        if (dm := radiation_dm(self._vessel, self._weapon, armour)) is not None:
            yield self._crew_hit(radiation=True, dm=dm)

    def _armour(self) -> int:
        vessel = self._vessel
        if self._weapon.meson:
            return 0
        coating = vessel.total(vessel.figures.armour.options, lambda row: row.points_against_lasers)
        return damage.points_left(vessel)["armour"] + int(coating if self._weapon.laser else 0)

    def _locate(self, times: int) -> Iterator[str]:
        vessel, table = self._vessel, self._battle.locations
        roll = self._dice.total("hit location", 2)
        breached = not vessel.small and not damage.points_left(vessel)["hull"]
        column = table.small_craft if vessel.small else table.external
        column = table.internal if breached or self._weapon.meson else column
        location, inside = column[roll - LOWEST_ROLL], table.internal[roll - LOWEST_ROLL]
        name = _NAMES.get(location, spoken(location))
        yield f"Location {roll}: {name}{_TIMES.get(times, f', {times} times')}."
        guns: dict[str, Aim | None] = {}
        for _ in range(times):
            if not self._target.lost:
                yield from (f"  {told}" for told in self._hit(location, inside, guns))

    def _hit(self, location: str, inside: str, guns: dict[str, Aim | None]) -> Iterator[str]:
        if location == "crew":
            yield self._crew_hit()
        elif location in OVERFLOW:
            if aim := self._aim(location, guns):
                yield from self._strike(location, *aim)
            else:
                yield f"Nothing is there to take the hit, so it goes to the {OVERFLOW[location]}."
                yield from self._hit(OVERFLOW[location], inside, guns)
        elif location == "structure" or damage.points_left(self._vessel)[location]:
            self._target.take_points(location, 1)
            yield f"One {location} point is lost."
        else:
            onward = "hull" if location == "armour" else inside
            name = _NAMES.get(onward, spoken(onward))
            yield f"No {location} is left, so the hit goes to the {name}."
            # A house table may send an internal hit back to the hull.
            beyond = inside if location == "armour" and inside != "hull" else "structure"
            yield from self._hit(onward, beyond, guns)

    def _aim(self, system: str, guns: dict[str, Aim | None]) -> Aim | None:
        """The things that take the hit. A double or triple hit keeps to one turret or bay."""
        target = self._target
        if system in ("turret", "bay"):
            if system not in guns:
                guns[system] = self._any(system)
            key, chosen = guns[system] or ("", ())
            things = split(target.things(key), chosen)[0] if chosen else ()
        elif system in damage.REDUNDANT:
            # Spares are disabled in their turn before anything is destroyed.
            left = [c for c in damage.copies(self._vessel, system) if c.hits < damage.STEPS]
            key = min(left, key=lambda copy: copy.disabled).key if left else ""
            things = target.things(key) if left else ()
        else:
            key = "fuel_tons" if system == "fuel" else system
            things = tuple(thing for thing in target.things(key) if thing.hits < damage.STEPS)
        return (key, things) if things else None

    def _any(self, system: str) -> Aim | None:
        vessel, things = self._vessel, self._target.things
        aims = [(key, things(key)) for key in vessel.turrets]
        if system == "bay":
            aims = [
                (key, (part_of(lot, lot.first + place, lot.first + place + 1),))
                for key in vessel.figures.bays
                for lot in things(key)
                for place in range(int(lot.units))
            ]
        if len(aims) < 2:
            return aims[0] if aims else None
        return aims[self._dice.roll(f"which {system}", len(aims)) - 1]

    def _strike(self, system: str, key: str, things: Things) -> Iterator[str]:
        vessel = self._vessel
        step = 1 + (things[0].hits if system == "bay" else damage.hits_on(vessel, key))
        self._target.strike(key, things)
        yield f"{capital(damage.noun(vessel, key))} is {damage.state(vessel, system, step)}."
        match system, step:
            case "bridge", 1:
                yield self._crew_hit()
            case "power_plant", 2:
                yield self._crew_hit(radiation=True)
            case "fuel", 1:
                leak = self._dice.roll("tons of fuel an hour")
                self._target.suffer(Harm("leak", leak, key))
                yield f"It leaks {many(leak, 'ton')} an hour."
            case "fuel" | "hold", 1 | 2:
                load = _LOADS[system]
                harm = Harm(load, 10 * self._dice.roll(f"tenths of the {load} lost"), key)
                self._target.suffer(harm)
                yield f"{harm}."

    def _crew_hit(self, *, radiation: bool = False, dm: int = 0) -> str:
        name, table = "radiation crew hit" if radiation else "crew hit", self._battle.crew
        roll = self._dice.total(name, 2) + dm
        row = max(roll - LOWEST_ROLL, 0)
        if not (dice := table.dice[row]):
            return f"{capital(name)} {roll}: nobody is hurt."
        points, everyone = self._dice.total("harm to the crew", dice), roll >= table.everyone_from
        harm = (
            Harm("radiation", points * table.rads_per_point, everyone=everyone)
            if radiation
            else Harm("injury", points, everyone=everyone)
        )
        self._target.suffer(harm)
        return f"{capital(name)} {roll}: {harm}."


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
        return damage.structure(CepheusVessel(Worksheet(pack), design))

    def cargo_lost(self, key: str, hits: int, dice: Dice) -> int:
        rolled = key == "hold" and hits < damage.STEPS
        return 10 * dice.roll("tenths of the cargo lost") if rolled else 0

    def track(self, pack: Pack, design: Design, key: str) -> Track | None:
        if key in _POINTS:
            return _POINTS[key]
        if (system := damage.system_of(CepheusVessel(Worksheet(pack), design), key)) is None:
            return None
        # A ship's bridge and hold are no parts, so their ruins stay aboard.
        stays = system == "manoeuvre_drive" or key in ("bridge", "hold")
        return Track(damage.STEPS, destroys=not stays, then=OVERFLOW[system])

    def key_for(self, pack: Pack, design: Design, name: str) -> str:
        if name == "bridge" and CepheusVessel(Worksheet(pack), design).small:
            return "controls"
        return _KEYS.get(name, name)

    def sure_harm(self, pack: Pack, design: Design, key: str, hits: int) -> Harm | None:
        load = _LOADS.get(damage.system_of(CepheusVessel(Worksheet(pack), design), key))
        return Harm(load, ALL, key) if load and hits == damage.STEPS else None

    def fire(self, target: Target, shot: Shot, dice: Dice) -> Iterator[str]:
        return Volley(target, shot, dice).land()

    def repair_rate(self, sheet: Worksheet, design: Design, key: str) -> Rate | None:
        vessel = CepheusVessel(sheet, design)
        repair = vessel.figures.battle_repair
        if key in sheet.common.parts:
            return None
        if key == "structure":
            return Rate(repair.structure_point_cost, repair.structure_point_days)
        if key == "hull":
            return Rate(repair.hull_point_cost)
        if price := damage.price_of_free(vessel, key, design.get(key, DEFAULTS["electronics"])):
            return Rate(price * sheet.common.repair.credits, whole=True)
        return Rate(repair.hold_hit_cost) if key == "hold" else None

    def repair_share(self, sheet: Worksheet, design: Design, key: str, hits: int) -> Exact:
        vessel = CepheusVessel(sheet, design)
        if hits == 1 or damage.system_of(vessel, key) is None:
            return super().repair_share(sheet, design, key, hits)
        return (
            vessel.figures.battle_repair.two_hits
            if hits == 2
            else vessel.figures.battle_repair.three_hits
        )
