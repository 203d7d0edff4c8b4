"""Billing weapons and screens, and the limits on where and how many they may be."""

import math
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from keelbook.domain.amounts import credits, grouped
from keelbook.domain.parts import Design
from keelbook.domain.systems.hybrid import mounts
from keelbook.domain.systems.hybrid.figures import HybridFigures
from keelbook.domain.systems.hybrid.hulls import Hull
from keelbook.domain.systems.hybrid.mounts import Battery, Screen, SpinalMount
from keelbook.domain.systems.hybrid.tech_levels import warn_if_early
from keelbook.domain.systems.hybrid.tonnage import TONS, occupy
from keelbook.domain.systems.hybrid.wording import counted, tons_text
from keelbook.domain.values.names import words
from keelbook.domain.worksheet import Worksheet


def install(sheet: Worksheet, figures: HybridFigures, design: Design, hull: Hull) -> int:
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
    sheet: Worksheet, figures: HybridFigures, key: str, battery: Battery, hull: Hull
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


def _spinal_mount(sheet: Worksheet, figures: HybridFigures, spine: SpinalMount, hull: Hull) -> None:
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


def _screen(sheet: Worksheet, figures: HybridFigures, key: str, screen: Screen, hull: Hull) -> None:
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
                counted(rounds, name),
                rounds / row.per_ton,
                rounds * cost,
                rule="Ammunition is bought by the round, and stowed outside the emplacements",
                arithmetic=f"{rounds:,} x {credits(cost)}",
            )
    casters = sum(each.count for each in batteries.values() if each.weapon == mounts.SANDCASTER)
    if casters and "sand_canister" in design:
        sheet.stat("sand_turns", int(design["sand_canister"]) // casters)
