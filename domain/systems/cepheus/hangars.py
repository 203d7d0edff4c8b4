"""Hangars, drones, launch tubes and the craft that a ship carries."""

from bisect import bisect_left, insort
from fractions import Fraction

from keelbook.domain.amounts import Exact, credits, grouped, plain
from keelbook.domain.parts import instances
from keelbook.domain.systems.cepheus.figures import Hangar, Unit
from keelbook.domain.systems.cepheus.vessel import Vessel
from keelbook.domain.systems.cepheus.wording import many, spoken, unit


def hangar_name(name: str, row: Hangar) -> str:
    return f"{spoken(name)} hangar" if row.holds_craft else unit(name)


def bill(vessel: Vessel) -> None:
    hangars, tube = vessel.figures.hangars, vessel.figures.launch_tube
    for name, row, _ in vessel.aboard(hangars):
        rule = "The price is for the installation alone"
        vessel.install_units(name, hangar_name(name, row), row, rule=rule)
    for key in instances(vessel.design, "custom_hangar"):
        factor = hangars.custom.craft_tons_percent / 100
        _bill_by_craft(vessel, key, "hangar", factor, hangars.custom)
    for key in instances(vessel.design, "launch_tube"):
        factor = tube.largest_craft_tons_multiplier
        _bill_by_craft(vessel, key, "launch tube", factor, tube)
    for key, craft in vessel.craft.items():
        vessel.install(
            key,
            f"carried craft: {craft.name}",
            craft.price,
            rule="A carried craft costs its own price",
            arithmetic="its price when taken aboard",
            discounted=vessel.readings.discount_carried_craft,
        )


def _bill_by_craft(vessel: Vessel, key: str, noun: str, factor: Exact, row: Unit) -> None:
    craft, rate = Fraction(vessel.design[key]), row.cost_per_ton
    vessel.install(
        key,
        f"{noun} for {grouped(craft)}-ton craft",
        craft * factor * rate,
        craft * factor,
        rule=f"A {noun} is sized by its craft and priced by the ton",
        arithmetic=f"{grouped(craft)} tons x {grouped(factor)} (its berth) x {credits(rate)}",
    )


def review(vessel: Vessel) -> None:
    sheet, tube = vessel.sheet, vessel.figures.launch_tube
    if probes := vessel.total(vessel.figures.hangars, lambda row: row.drones):
        sheet.stat("probes", probes)
    if "repair_drones" in vessel.design and "auto_repair" not in vessel.design:
        sheet.warn("repair drones need a skilled operator, or the program: fit auto_repair=1")
    tubes = [Fraction(size) for size in instances(vessel.design, "launch_tube").values()]
    if tubes:
        sheet.stat("launches_per_round", len(tubes) * tube.craft_per_round)
    if not vessel.craft:
        return
    sheet.stat("carried_craft", len(vessel.craft))
    if slow := sum(craft.size > max(tubes, default=0) for craft in vessel.craft.values()):
        minutes = many(tube.minutes_per_craft_without_tube, "minute")
        sheet.remark(
            f"With no tube to fit, {grouped(slow)} craft will take {minutes} each to launch."
        )
    if homeless := _without_hangar(vessel):
        vessel.sheet.violate(
            "hangar",
            f"there is no hangar for {grouped(len(homeless))} carried craft, the largest of"
            f" {many(homeless[0], 'ton')}: fit custom_hangar={plain(homeless[0])}",
            excess=sum(homeless),
        )


def _without_hangar(vessel: Vessel) -> list[Fraction]:
    """The sizes left over once each craft, largest first, takes the tightest space that fits."""
    spaces = [Fraction(size) for size in instances(vessel.design, "custom_hangar").values()]
    for _, row, count in vessel.aboard(vessel.figures.hangars):
        spaces += [row.craft_tons] * min(count, len(vessel.craft))
    spaces.sort()
    homeless = []
    for size in sorted((craft.size for craft in vessel.craft.values()), reverse=True):
        if (place := bisect_left(spaces, size)) < len(spaces):
            insort(spaces, spaces.pop(place) - size)
        else:
            homeless.append(size)
    return homeless
