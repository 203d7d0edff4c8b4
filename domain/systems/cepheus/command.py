"""The bridge or cockpit, the computer, its programs and the sensors."""

import math
from fractions import Fraction

from keelbook.domain.amounts import Exact, credits, grouped
from keelbook.domain.systems.cepheus import damage
from keelbook.domain.systems.cepheus.engineering import drive_type, jump
from keelbook.domain.systems.cepheus.figures import Program, figures_of
from keelbook.domain.systems.cepheus.vessel import CepheusVessel
from keelbook.domain.systems.cepheus.wording import listed, many, spoken


def computer_name(vessel: CepheusVessel) -> str:
    """`Model 2/bis`."""
    options = [name for name, _, _ in vessel.aboard(vessel.figures.computers.options)]
    return "/".join([f"Model {vessel.design['computer']}", *options])


def program_name(name: str, level: int) -> str:
    return f"{spoken(name)}/{level}"


def bill(vessel: CepheusVessel) -> None:
    if not vessel.small:
        _bill_bridge(vessel, "", "bridge")
    if "controls" in vessel.design:
        _bill_controls(vessel)
    if "computer" in vessel.design:
        _bill_computer(vessel, "computer", "computer", vessel.design["computer"])
        _bill_computer_options(vessel)
    for name, row, level in vessel.aboard(vessel.figures.software):
        _bill_program(vessel, name, program_name(name, level), row, level)
        vessel.needs_technology(program_name(name, level), row, level)
    if not vessel.blind:
        _bill_electronics(vessel, "electronics", "", vessel.chosen("electronics"))
    for key, system, rating in vessel.spares("bridge", "computer", "electronics"):
        if system == "bridge":
            _bill_bridge(vessel, key, "spare bridge")
        elif system == "computer":
            _bill_computer(vessel, key, "spare computer", rating)
        else:
            _bill_electronics(vessel, key, "spare ", rating)


def bill_unlisted_software(vessel: CepheusVessel) -> None:
    """Some printed prices include the Jump Control that their entries leave out."""
    unlisted = jump(vessel) - vessel.count("jump_control")
    if unlisted > 0 and "jump_drive" in vessel.design and vessel.readings.charge_unlisted_software:
        label = f"{program_name('jump_control', jump(vessel))}, unlisted"
        row = vessel.figures.software["jump_control"]
        _bill_program(vessel, "jump_drive", label, row, unlisted)


def _bill_bridge(vessel: CepheusVessel, key: str, label: str) -> None:
    bridge, hundreds = vessel.figures.bridge, Fraction(vessel.tons, 100)
    band = max(int(least) for least in bridge.bands if int(least) <= vessel.tons)
    rate = bridge.cost_per_100_hull_tons
    vessel.install(
        key,
        label,
        hundreds * rate,
        bridge.bands[band],
        rule="A bridge is priced by each 100 tons of hull",
        arithmetic=f"{grouped(hundreds)} (hundreds of tons) x {credits(rate)}",
    )


def _bill_controls(vessel: CepheusVessel) -> None:
    small, name = vessel.figures.small_craft, vessel.design["controls"]
    twenties: Exact = Fraction(vessel.tons, 20)
    if vessel.readings.round_up_controls:
        twenties = math.ceil(twenties)
    rate = small.controls_cost_per_20_hull_tons
    vessel.install(
        "controls",
        spoken(name),
        twenties * rate,
        small.controls[name].tons,
        rule="Controls are priced by each 20 tons of hull",
        arithmetic=f"{grouped(twenties)} (twenties of tons) x {credits(rate)}",
    )


def _bill_computer(vessel: CepheusVessel, key: str, noun: str, model: str) -> None:
    row, label = vessel.figures.computers.models[model], f"{noun} Model {model}"
    vessel.install(key, label, row.cost, rule="A computer's model sets its price")
    vessel.needs_technology(label, row)


def _bill_computer_options(vessel: CepheusVessel) -> None:
    computers = vessel.figures.computers
    for name, row, _ in vessel.aboard(computers.options):
        price = computers.models[vessel.design["computer"]].cost
        percent = row.surcharge_percent
        vessel.install(
            name,
            f"computer option {spoken(name)}",
            price * percent / 100,
            rule="Each option adds a share of the model's price",
            arithmetic=f"{grouped(percent)}% x {credits(price)}",
        )


def _bill_program(vessel: CepheusVessel, key: str, label: str, row: Program, levels: int) -> None:
    rate = row.cost_per_level
    arithmetic = f"{many(levels, 'level')} x {credits(rate)}"
    rule = "A program is priced by level"
    vessel.install(key, label, rate * levels, rule=rule, arithmetic=arithmetic)


def _bill_electronics(vessel: CepheusVessel, key: str, prefix: str, suite: str) -> None:
    row, label = vessel.figures.electronics[suite], f"{prefix}{spoken(suite)} electronics"
    cost, tons = row.cost, row.tons
    # Only the first standard suite comes with the bridge. A price of 0 is looked up apart from
    # the worksheet, since it makes no line and would count against the next one's origin.
    priced = figures_of(vessel.sheet.pack).battle_repair.standard_suite_cost
    if priced and key != "electronics" and not cost:
        cost = vessel.figures.battle_repair.standard_suite_cost
    if cost or tons:
        vessel.install(key, label, cost, tons, rule="A better suite takes tons and credits")
    vessel.needs_technology(label, row)


def review(vessel: CepheusVessel) -> None:
    sheet, design, computers = vessel.sheet, vessel.design, vessel.figures.computers
    model = None if damage.lacks(vessel, "computer") else vessel.serving("computer")
    rating = computers.models[model].rating if model else 0
    sheet.stat("computer_rating", rating)
    _review_sensors(vessel)
    if vessel.small:
        if "controls" not in design:
            message = "a small craft needs a cockpit or control cabin: fit controls=cockpit_2"
            sheet.violate("no_controls", message)
        for key, _, _ in vessel.spares("bridge"):
            vessel.wrong_hull(key)
    elif "controls" in design:
        vessel.wrong_hull("controls")
    _check_software(vessel, rating)
    options = [name for name, _, _ in vessel.aboard(computers.options)]
    if not model and options:
        message = f"there is no computer for {listed(options)}: fit computer=1"
        sheet.violate("no_computer", message)
    elif not model:
        sheet.warn("there is no computer: fit computer=1")
    if drive_type(vessel).jump_fuel and 0 < vessel.count("jump_control") < jump(vessel):
        sheet.warn(
            f"Jump Control covers only Jump-{design['jump_control']} of the drive's"
            f" Jump-{jump(vessel)}: fit jump_control={jump(vessel)}"
        )


def _review_sensors(vessel: CepheusVessel) -> None:
    sheet, suites = vessel.sheet, vessel.figures.electronics
    copy = damage.working(vessel, "electronics")
    unmanned = damage.without(vessel, "bridge")
    if copy and not unmanned:
        suite = suites[copy.rating]
        sheet.stat("sensors_dm", suite.dm + (vessel.figures.battle.damaged_dm if copy.hits else 0))
        sheet.stat("sensors", ", ".join(map(spoken, suite.includes)))
        return
    worst = min(suite.dm for suite in suites.values())
    if vessel.blind:
        sheet.stat("sensors_dm", worst)
        sheet.stat("sensors", "none")
        sheet.warn("there are no working sensors: fit electronics=standard")
    else:
        damaged = suites[vessel.chosen("electronics")].dm + vessel.figures.battle.damaged_dm
        sheet.stat("sensors_dm", min(worst, damaged))
        sheet.stat("sensors", "none" if unmanned else "adjacent targets only")


def _check_software(vessel: CepheusVessel, rating: int) -> None:
    computers = vessel.figures.computers
    bonus = (
        vessel.total(computers.options, lambda row: row.jump_control_rating_bonus) if rating else 0
    )
    loads: dict[str, tuple[str, Exact]] = {}
    for name, row, level in vessel.aboard(vessel.figures.software):
        if (most := row.max_level) is not None and level > most:
            message = f"{program_name(name, level)} is past the highest level: fit {name}={most}"
            vessel.sheet.violate("software_level", message, excess=level - most, subject=name)
        load = row.base_rating + row.rating_per_level * level
        load -= bonus if name == "jump_control" else 0
        loads[name] = (program_name(name, level), max(load, Fraction(0)))
    if len(loads) > 1 and vessel.readings.programs_run_together:
        loads = {"": ("running every program", sum(load for _, load in loads.values()))}
    for name, (label, needed) in loads.items():
        if needed > rating:
            able = (key for key, row in computers.models.items() if row.rating >= needed)
            mend = next((f"fit computer={model}" for model in able), "run less")
            vessel.sheet.violate(
                "computer_rating",
                f"{label} needs {grouped(needed - rating)} more than the computer's rating of"
                f" {rating}: {mend}",
                excess=needed - rating,
                subject=name,
            )
