"""What a weapon's fire does beyond its damage, and what screens do about its radiation."""

from typing import NamedTuple

from keelbook.domain.systems.cepheus.figures import Bay, CepheusFigures, CepheusWeapon
from keelbook.domain.systems.cepheus.vessel import CepheusVessel
from keelbook.domain.values.names import pick, snake


class Fire(NamedTuple):
    laser: bool = False
    """Reflec counts against it."""
    radiates: bool = False
    meson: bool = False
    """It passes through the armour and the hull."""
    nuclear: bool = False


_KINDS = {
    "laser": Fire(laser=True),
    "missile": Fire(),
    "meson": Fire(radiates=True, meson=True),
    "particle": Fire(radiates=True),
    "fusion": Fire(radiates=True),
    "nuclear": Fire(radiates=True, nuclear=True),
}


def fire_of(figures: CepheusFigures, weapon: str) -> Fire:
    """For a kind of weapon, or any weapon or missile of the catalogue."""
    if not weapon:
        return Fire()
    tables = (figures.turret_weapons, figures.bays, figures.ammunition)
    known = {name: _fire(name, table[name]) for table in tables for name in table} | _KINDS
    singular = snake(weapon).removesuffix("s").removesuffix("_bay")
    return known[pick(singular if singular in known else weapon, known, "weapon")]


def _fire(name: str, row: CepheusWeapon) -> Fire:
    """That of the kind which its name gives, with whatever its own figures add."""
    kind = next((_KINDS[word] for word in name.split("_") if word in _KINDS), Fire())
    meson = kind.meson or (isinstance(row, Bay) and row.ignores_armour)
    return kind._replace(radiates=kind.radiates or row.radiation_hit, meson=meson)


def radiation_dm(vessel: CepheusVessel, fire: Fire, armour: int) -> int | None:
    """The modifier on its radiation crew hit, or `None` if it makes none."""
    screens = vessel.figures.screens
    damped = fire.nuclear and vessel.total(screens, lambda row: row.stops_missile_radiation_hit)
    if damped or not fire.radiates:
        return None
    if fire.meson:
        return int(vessel.total(screens, lambda row: row.radiation_dm_per_screen))
    return -armour
