"""What a ship's weapons and screens cost, where they may go, and how they rate in combat."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from keelbook.domain.amounts import credits, grouped
from keelbook.domain.parts import Design
from keelbook.domain.system import Attack, Combatant, Engagement
from keelbook.domain.systems.hybrid import mounts
from keelbook.domain.systems.hybrid.figures import HybridFigures
from keelbook.domain.systems.hybrid.fittings import range_multiplier
from keelbook.domain.systems.hybrid.hulls import SizedHull
from keelbook.domain.systems.hybrid.measures import (
    TONS,
    many_named,
    occupy,
    tech_level,
    tons_text,
    warn_if_early,
)
from keelbook.domain.systems.hybrid.mounts import (
    LASER,
    MISSILE,
    SANDCASTER,
    Battery,
    FittedScreen,
    SpinalMount,
)
from keelbook.domain.values.names import words
from keelbook.domain.worksheet import Worksheet


def install(sheet: Worksheet, figures: HybridFigures, design: Design, hull: SizedHull) -> int:
    """Returns how many batteries need a gunner. A spinal mount is one."""
    before = sheet.used(TONS)
    batteries = mounts.batteries(design)
    for key, battery in batteries.items():
        if battery.count:
            _weapons(sheet, figures, key, battery)
        _fire_control(sheet, figures, key)
    if spine := mounts.spinal_mount(figures, design):
        _spinal_mount(sheet, figures, spine, hull)
    for key, screen in mounts.screens(design).items():
        _screen(sheet, figures, key, screen, hull)
    for key, battery in batteries.items():
        _check_battery(sheet, figures, key, battery, hull)
    armed = mounts.armed(design)
    if spine:
        _check_rivals(sheet, spine, armed)
    tons = sheet.used(TONS) - before
    limit = hull.percent(figures.armament.hull_percent)
    if tons > limit:
        sheet.violate(
            "emplacement_limit",
            f"emplacements and fire control take {tons_text(tons)} of the {grouped(limit)} allowed:"
            f" remove {tons_text(tons - limit)} of weapons or screens",
            excess=tons - limit,
        )
    manned = len(armed) + (spine is not None)
    sheet.stat("batteries", manned)
    sheet.stat("emplacement_tons", tons)
    sheet.stat("emplacement_limit_tons", limit)
    _ammunition(sheet, figures, design, batteries)
    return manned


def _weapons(sheet: Worksheet, figures: HybridFigures, key: str, battery: Battery) -> None:
    weapon = figures.weapons[battery.weapon]
    emplacement = figures.emplacements[battery.emplacement]
    sheet.charge(
        key,
        battery.label,
        battery.count * weapon.cost,
        rule="Weapons fill the tons of their emplacements",
        arithmetic=f"{battery.count:,} x {credits(weapon.cost)}",
    )
    holds = max(emplacement.tons // weapon.tons, 1)
    _emplace(sheet, figures, key, battery.emplacement, math.ceil(Fraction(battery.count, holds)))


def _check_battery(
    sheet: Worksheet, figures: HybridFigures, key: str, battery: Battery, hull: SizedHull
) -> None:
    suitable = mounts.emplacements_for(figures, battery.weapon)
    if battery.emplacement not in suitable:
        mended = replace(battery, emplacement=suitable[0])
        sheet.violate(
            "emplacement_type",
            f"{key} has {battery.label}, which no {words(battery.emplacement)} takes:"
            f" fit {key}={mended}",
            subject=key,
        )
    weapon = figures.weapons[battery.weapon]
    warn_if_early(sheet, f"The {words(battery.weapon)} in {key}", weapon, battery.tl or hull.tl)


def _emplace(sheet: Worksheet, figures: HybridFigures, key: str, name: str, count: int) -> None:
    row = figures.emplacements[name]
    occupy(
        sheet,
        key,
        f"{count:,} x {words(name)}",
        count * row.tons,
        count * row.cost,
        rule="Emplacements are bought whole, however few weapons they hold",
        arithmetic=f"{count:,} x {credits(row.cost)}",
    )


def _fire_control(sheet: Worksheet, figures: HybridFigures, key: str) -> None:
    tons = figures.armament.fire_control_tons
    rule = "Each battery has its own fire control"
    occupy(sheet, key, "Fire control", tons, 0, rule=rule, arithmetic="no charge")


def _spinal_mount(
    sheet: Worksheet, figures: HybridFigures, spine: SpinalMount, hull: SizedHull
) -> None:
    rate = figures.spinal_mounts[spine.name].cost_per_ton
    warn_if_early(sheet, "The spinal mount", figures.weapons[spine.weapon], hull.tl)
    occupy(
        sheet,
        "spinal_mount",
        f"Spinal {words(spine.name)}",
        spine.tons,
        spine.tons * rate,
        rule="A spinal mount is a share of the hull, with a least size",
        arithmetic=f"{tons_text(spine.tons)} x {credits(rate)}",
    )
    _fire_control(sheet, figures, "spinal_mount")


def _check_rivals(sheet: Worksheet, spine: SpinalMount, batteries: Mapping[str, Battery]) -> None:
    if rivals := [key for key, battery in batteries.items() if battery.weapon == spine.weapon]:
        sheet.violate(
            "spinal_mount",
            f"no battery may share the spinal mount's type, {words(spine.weapon)}:"
            f" remove {' '.join(rivals)}",
            excess=len(rivals),
        )


def _screen(
    sheet: Worksheet, figures: HybridFigures, key: str, screen: FittedScreen, hull: SizedHull
) -> None:
    row = figures.screens[screen.kind]
    tons, rate = screen.tons(figures), row.cost_per_ton
    warn_if_early(sheet, f"The {words(screen.kind)} in {key}", row, hull.tl)
    sheet.charge(
        key,
        words(screen.kind).capitalize(),
        tons * rate,
        rule="A screen fills its bay",
        arithmetic=f"{tons_text(tons)} x {credits(rate)}",
    )
    _emplace(sheet, figures, key, screen.bay, 1)


def _ammunition(
    sheet: Worksheet, figures: HybridFigures, design: Design, batteries: Mapping[str, Battery]
) -> None:
    for name, row in figures.ammunition.items():
        if name in design:
            rounds, cost = int(design[name]), row.cost
            occupy(
                sheet,
                name,
                many_named(rounds, name),
                rounds / row.per_ton,
                rounds * cost,
                rule="Ammunition is bought by the round, and stowed outside the emplacements",
                arithmetic=f"{rounds:,} x {credits(cost)}",
            )
    casters = sum(each.count for each in batteries.values() if each.weapon == mounts.SANDCASTER)
    if casters and "sand_canister" in design:
        sheet.stat("sand_turns", int(design["sand_canister"]) // casters)


@dataclass(frozen=True)
class Threat:
    """A kind of weapon, as its target sees it."""

    weapon: str
    ignores_armour: bool


@dataclass(frozen=True)
class Fire:
    """One battery's attack."""

    threat: Threat
    label: str
    damage: tuple[str, ...]
    offence: int


@dataclass(frozen=True)
class Defence:
    stat: str
    situation: str
    rating: int


class Side:
    """One ship's ratings, by its own figures."""

    def __init__(self, figures: HybridFigures, design: Design) -> None:
        self.figures, self.design = figures, design
        self.tl = tech_level(figures, design)
        self.batteries = list(mounts.armed(design).values())
        self.fire = list(self._fire())

    def threat(self, weapon: str) -> Threat:
        return Threat(weapon, self.figures.weapons[weapon].ignores_armour)

    def attacks_with(self, weapon: str) -> bool:
        return bool(self.figures.weapons[weapon].damage)

    def ratings(self, threats: Iterable[Threat]) -> dict[str, int]:
        ratings: Counter[str] = Counter()
        for fire in self.fire:
            ratings[f"{fire.threat.weapon}_offence"] += fire.offence
        defences = (defence for threat in threats for defence in self.defences(threat))
        return {**ratings, **{defence.stat: defence.rating for defence in defences}}

    def defences(self, threat: Threat) -> list[Defence]:
        """As fitted first, then each situation that changes it."""
        raised: Counter[str] = Counter()
        for battery in self.batteries:
            if threat.weapon in self.figures.weapons[battery.weapon].defends_against:
                raised[battery.weapon] += battery.rating(self.figures, self.tl)
        # A battery that could attack defends only if its captain turns it to that.
        diverted = {name: raised[name] for name in sorted(raised) if self.attacks_with(name)}
        standing = self._hull(threat) + self._screens(threat)
        standing += raised.total() - sum(diverted.values())
        stat = f"{threat.weapon}_defence"
        defences = [Defence(stat, "as fitted", standing)]
        if SANDCASTER in raised and SANDCASTER not in diverted:
            bare = standing - raised[SANDCASTER]
            defences.append(Defence(f"{stat}_without_sand", "once the sand is gone", bare))
        if diverted:
            turned = "_and_".join(f"{name}s" for name in diverted)
            situation = words(f"with {turned} turned on {threat.weapon}s")
            rating = standing + sum(diverted.values())
            defences.append(Defence(f"{stat}_with_{turned}", situation, rating))
        return defences

    def _hull(self, threat: Threat) -> int:
        figures = self.figures.defence
        rating = int(self.design["hull_tons"]) * figures.per_hull_ton
        armoured = "armour" in self.design and not threat.ignores_armour
        return rating * figures.armour_multiplier if armoured else rating

    def _screens(self, threat: Threat) -> int:
        return sum(
            screen.rating(self.figures, self.tl)
            for screen in mounts.screens(self.design).values()
            if threat.weapon in self.figures.screens[screen.kind].defends_against
        )

    def _fire(self) -> Iterator[Fire]:
        if spine := mounts.spinal_mount(self.figures, self.design):
            label = f"spinal {words(spine.name)}"
            yield self._aim(spine.weapon, label, spine.rating(self.figures, self.tl))
        for battery in self.batteries:
            if self.attacks_with(battery.weapon):
                rating = battery.rating(self.figures, self.tl)
                yield self._aim(battery.weapon, battery.label, rating)

    def _aim(self, weapon: str, label: str, offence: int) -> Fire:
        damage = self.figures.weapons[weapon].damage
        if weapon == MISSILE and "nuclear_missile" in self.design and "radiation" not in damage:
            damage = (*damage, "radiation")
        return Fire(self.threat(weapon), label, damage, offence)


def hits(offence: int, defence: int) -> int:
    return offence // defence if offence > defence else 0


def rate(sheet: Worksheet, figures: HybridFigures, design: Design) -> None:
    """Put a ship's ratings against every kind of weapon on its sheet."""
    side = Side(figures, design)
    threats = [side.threat(name) for name in figures.weapons if side.attacks_with(name)]
    for name, rating in side.ratings(threats).items():
        sheet.stat(name, rating)


def engage(first: Combatant, second: Combatant) -> Engagement:
    sheets = Worksheet(first.pack), Worksheet(second.pack)
    one, other = (
        Side(sheets[0].read(HybridFigures), first.design),
        Side(sheets[1].read(HybridFigures), second.design),
    )
    rival = f"{second.name} (second)" if second.name == first.name else second.name
    ratings = {first.name: _ratings(one, other), rival: _ratings(other, one)}
    attacks = (*_attacks(first.name, one, rival, other), *_attacks(rival, other, first.name, one))
    house_figures = {path for sheet in sheets for path in sheet.house_figures()}
    return Engagement(ratings, attacks, tuple(sorted(house_figures)))


def _ratings(side: Side, enemy: Side) -> dict[str, int]:
    """Against the two common weapons, and whatever else the enemy has."""
    threats = [side.threat(LASER), side.threat(MISSILE), *(fire.threat for fire in enemy.fire)]
    reach = range_multiplier(side.figures, side.design)
    return {**side.ratings(dict.fromkeys(threats)), "weapon_range_multiplier": reach}


def _attacks(name: str, attacker: Side, target: str, defender: Side) -> Iterator[Attack]:
    """Each battery must beat the defence alone. Like batteries share a row, and add their hits."""
    for fire, count in Counter(attacker.fire).items():
        label = fire.label if count == 1 else f"{count:,} batteries, each of {fire.label}"
        weapons = f"{label} ({' and '.join(fire.damage)} damage)"
        for defence in defender.defences(fire.threat):
            scored = count * hits(fire.offence, defence.rating)
            yield Attack(
                name, target, weapons, defence.situation, fire.offence, defence.rating, scored
            )
