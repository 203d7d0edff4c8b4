"""Hardpoints, turrets, bays, screens and ammunition."""

from keelbook.domain.amounts import Exact, credits, grouped
from keelbook.domain.systems.cepheus.engineering import letters
from keelbook.domain.systems.cepheus.turrets import Turret
from keelbook.domain.systems.cepheus.vessel import CepheusVessel
from keelbook.domain.systems.cepheus.wording import many, spoken


def hardpoints(vessel: CepheusVessel) -> int:
    if vessel.small:
        return vessel.figures.small_craft.hardpoints
    return vessel.tons // vessel.figures.general.tons_per_hardpoint


def hardpoints_used(vessel: CepheusVessel) -> int:
    screens = (
        vessel.number_of(vessel.figures.screens) if vessel.readings.screens_take_hardpoints else 0
    )
    return len(vessel.turrets) + vessel.number_of(vessel.figures.bays) + screens


def _fire_control_stations(vessel: CepheusVessel) -> int:
    if vessel.readings.every_hardpoint_takes_fire_control:
        return max(hardpoints(vessel), hardpoints_used(vessel))
    return _aimed_mounts(vessel)


def _aimed_mounts(vessel: CepheusVessel) -> int:
    moving = sum(turret.option != "fixed" for turret in vessel.turrets.values())
    return moving + vessel.number_of(vessel.figures.bays)


def _shared_with_fire_control(vessel: CepheusVessel, turret: Turret) -> Exact:
    """The tons of a turret that are counted as its fire control."""
    figures, readings = vessel.figures, vessel.readings
    if not readings.turret_ton_is_fire_control or (
        turret.option == "pop_up" and not readings.pop_up_includes_fire_control
    ):
        return 0
    housing = (
        figures.turret_options[turret.option] if turret.option else figures.turrets[turret.mount]
    )
    return min(figures.general.fire_control_tons, housing.tons)


def bill(vessel: CepheusVessel) -> None:
    figures = vessel.figures
    if tons := _fire_control_stations(vessel) * figures.general.fire_control_tons:
        rule = "Hardpoints need room for fire control"
        vessel.install("hull_tons", "fire control", 0, tons, rule=rule, arithmetic="no charge")
    for key, turret in vessel.turrets.items():
        _bill_turret(vessel, key, turret)
    for name, bay, _ in vessel.aboard(figures.bays):
        vessel.install_units(name, f"{spoken(name)} bay", bay, rule="A bay takes a hardpoint")
    for name, screen, _ in vessel.aboard(figures.screens):
        vessel.install_units(name, spoken(name), screen, rule="Screens are bought by the unit")
    for name, row, count in vessel.aboard(figures.ammunition):
        vessel.install(
            name,
            many(count, spoken(name)),
            count * row.cost,
            count / row.per_ton,
            rule="Ammunition is bought apart from its launcher",
            arithmetic=f"{grouped(count)} x {credits(row.cost)}",
            discounted=vessel.readings.discount_ammunition,
        )
        vessel.needs_technology(spoken(name), row)


def _bill_turret(vessel: CepheusVessel, key: str, turret: Turret) -> None:
    figures = vessel.figures
    mount = figures.turrets[turret.mount]
    cost, tons = mount.cost, mount.tons
    terms = [credits(cost)]
    vessel.needs_technology(f"{spoken(turret.mount)} turret", mount)
    if turret.option:
        option = figures.turret_options[turret.option]
        percent, extra = option.turret_percent, option.extra_cost
        terms = [f"{grouped(percent)}% x {terms[0]}"] if percent != 100 else terms
        terms += [credits(extra)] if extra else []
        cost, tons = cost * percent / 100 + extra, option.tons
        vessel.needs_technology(f"{spoken(turret.option)} turret", option)
    tons -= _shared_with_fire_control(vessel, turret)
    for name in dict.fromkeys(turret.weapons):
        weapon, count = figures.turret_weapons[name], turret.weapons.count(name)
        cost += count * weapon.cost
        terms.append(f"{count} x {credits(weapon.cost)}")
        vessel.needs_technology(spoken(name), weapon)
    label = f"{turret.noun} with {turret.armament}"
    rule = "A turret and each of its weapons are priced apart"
    vessel.install(key, label, cost, tons, rule=rule, arithmetic=" + ".join(terms))


def review(vessel: CepheusVessel) -> None:
    sheet, figures = vessel.sheet, vessel.figures
    sheet.stat("hardpoints", limit := hardpoints(vessel))
    sheet.stat("hardpoints_used", used := hardpoints_used(vessel))
    each = figures.general.fire_control_tons
    sheet.stat("fire_control_tons", _fire_control_stations(vessel) * each)
    _remark_on_fire_control(vessel, each)
    if used > limit:
        sheet.violate(
            "hardpoints",
            f"weapons take {many(used, 'hardpoint')} and the hull has {limit}:"
            f" remove {grouped(used - limit)} of the turrets or bays",
            excess=used - limit,
        )
    for key, turret in vessel.turrets.items():
        room = figures.turrets[turret.mount].weapons
        if (over := len(turret.weapons) - room) > 0:
            sheet.violate(
                "turret_capacity",
                f"{key} has {many(over, 'weapon')} more than a {turret.noun} holds:"
                f" remove {key}=+{'+'.join(turret.weapons[room:])}, or fit a larger turret",
                excess=over,
                subject=key,
            )
    if vessel.small:
        _review_small_craft(vessel)


def _remark_on_fire_control(vessel: CepheusVessel, each: Exact) -> None:
    """The published vessels and the text disagree, and the default readings follow the vessels."""
    if idle := (_fire_control_stations(vessel) - _aimed_mounts(vessel)) * each:
        vessel.sheet.ruling(
            "Every hardpoint has fire control. The rules' text asks it only for a turret or bay,"
            f" which frees {many(idle, 'ton')}. To follow it, set the house rule"
            " readings.every_hardpoint_takes_fire_control=false."
        )
    if shared := sum(_shared_with_fire_control(vessel, one) for one in vessel.turrets.values()):
        vessel.sheet.ruling(
            "A turret's ton is counted as its fire control. The rules' text counts both, which"
            f" takes {many(shared, 'ton')} more. To follow it, set the house rule"
            " readings.turret_ton_is_fire_control=false."
        )


def _review_small_craft(vessel: CepheusVessel) -> None:
    sheet, small = vessel.sheet, vessel.figures.small_craft
    for name, _, count in vessel.aboard(vessel.figures.bays):
        if name in small.forbidden_bays:
            message = f"a small craft cannot have a {spoken(name)} bay: remove {name}"
            sheet.violate("small_craft_bay", message, excess=count, subject=name)
    allowed, most = {}, 0
    for letter in letters(vessel):
        if letter in small.energy_weapons:
            most = small.energy_weapons[letter]
        allowed[letter] = most
    limit = allowed.get(vessel.serving("power_plant") or "", 0)
    sheet.stat("energy_weapon_limit", limit)
    mounted = [name for turret in vessel.turrets.values() for name in turret.weapons]
    beams = sum(vessel.figures.turret_weapons[name].energy for name in mounted)
    if beams > limit:
        able = (f"fit power_plant={letter}" for letter in allowed if allowed[letter] >= beams)
        sheet.violate(
            "energy_weapons",
            f"the craft has {many(beams, 'energy weapon')} and its power plant allows {limit}:"
            f" {next(able, 'remove some')}",
            excess=beams - limit,
        )
