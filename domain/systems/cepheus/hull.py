"""The hull: its size, shape, armour and coatings."""

import math
from fractions import Fraction

from keelbook.domain.amounts import Exact, credits, grouped
from keelbook.domain.errors import BadValue
from keelbook.domain.packs import Pack
from keelbook.domain.systems.cepheus import damage
from keelbook.domain.systems.cepheus.figures import figures_of
from keelbook.domain.systems.cepheus.vessel import DEFAULTS, CepheusVessel
from keelbook.domain.systems.cepheus.wording import capital, many, spoken, tons


def bill(vessel: CepheusVessel) -> None:
    price = vessel.hull.cost
    label = f"{grouped(vessel.tons)}-ton hull"
    vessel.install("hull_tons", label, price, rule="A hull's size sets its price")
    factor = vessel.configuration.hull_percent / 100
    if factor != 1:
        label = capital(f"{spoken(vessel.chosen('configuration'))} configuration")
        rule = "Configuration scales the hull's price"
        vessel.sheet.multiply("configuration", label, factor, rule=rule, base=price)
    if "armour" in vessel.design:
        _bill_armour(vessel)
    for name, row, _ in vessel.aboard(vessel.figures.armour.options):
        rate = row.cost_per_hull_ton
        vessel.install(
            name,
            spoken(name),
            rate * vessel.tons,
            rule="A coating is priced by the hull's tons",
            arithmetic=f"{many(vessel.tons, 'ton')} x {credits(rate)}",
        )
        vessel.needs_technology(spoken(name), row)


def _bill_armour(vessel: CepheusVessel) -> None:
    armour, kind = vessel.figures.armour, vessel.chosen("armour_type")
    row, points = armour.types[kind], vessel.count("armour")
    increments = points / row.points
    if vessel.readings.whole_armour_increments:
        increments = Fraction(math.ceil(increments))
    base = vessel.hull.cost
    if not vessel.readings.armour_on_table_hull_price:
        base *= vessel.configuration.hull_percent / 100
    tons = max(vessel.tons * armour.increment_percent / 100, armour.minimum_tons)
    percent = row.base_hull_percent
    vessel.install(
        "armour",
        f"{spoken(kind)} armour, {many(points, 'point')}",
        increments * base * percent / 100,
        increments * tons,
        rule="Each increment of armour costs a share of the hull's price",
        arithmetic=f"{many(increments, 'increment')} x {grouped(percent)}% x {credits(base)}",
    )
    vessel.needs_technology(f"{spoken(kind)} armour", row)


def review(vessel: CepheusVessel) -> None:
    sheet, armour = vessel.sheet, vessel.figures.armour
    sheet.stat("hull_tons", vessel.tons)
    sheet.stat("hull_code", vessel.hull.code)
    sheet.stat("configuration", vessel.chosen("configuration"))
    sheet.stat("atmosphere_dm", vessel.configuration.atmosphere_dm)
    left, points = damage.points_left(vessel), vessel.count("armour")
    sheet.stat("hull_points", left["hull"])
    sheet.stat("structure_points", left["structure"])
    sheet.stat("armour", left["armour"])
    if points:
        sheet.stat("armour_type", vessel.chosen("armour_type"))
    if left["armour"]:
        sheet.stat("radiation_shielding_rads", armour.radiation_reduction_rads)
    if extra := vessel.total(armour.options, lambda row: row.points_against_lasers):
        sheet.stat("armour_against_lasers", left["armour"] + extra)
    if dm := vessel.total(armour.options, lambda row: row.detection_dm):
        sheet.stat("detection_dm", dm)
    if dice := vessel.configuration.failed_check_damage:
        sheet.remark(f"Each failed piloting check in an atmosphere does {dice} damage.")
    if vessel.small and points:
        _check_armour_cap(vessel, points)


def _check_armour_cap(vessel: CepheusVessel, points: int) -> None:
    kind, table = vessel.chosen("armour_type"), vessel.figures.small_craft.armour_caps
    # A table's own armour with no row of its own is capped as every published one is, by TL.
    by_level = table[kind if kind in table else DEFAULTS["armour_type"]].capped_by_tl
    caps = [vessel.count("tech_level")] if by_level and "tech_level" in vessel.design else []
    if kind in table and (most := table[kind].max_points) is not None:
        caps.append(most)
    if points > (cap := min(caps, default=points)):
        vessel.sheet.violate(
            "armour_cap",
            f"armour {points} is {points - cap} over this small craft's cap for {spoken(kind)}:"
            f" fit armour={cap}",
            excess=points - cap,
        )


def hull_for(pack: Pack, size: Exact) -> tuple[int, list[str]]:
    """The least hull that is large enough, and a remark if that is not the size asked for."""
    sizes = sorted(map(int, (*figures_of(pack).small_craft.hulls, *figures_of(pack).hulls)))
    if size > sizes[-1]:
        raise BadValue(f"the hull is {tons(size)}, and the rules stop at {grouped(sizes[-1])}.")
    hull = next(listed for listed in sizes if listed >= size)
    return hull, [f"The rules have no hull of {tons(size)}: {hull} is the next."] * (hull != size)
