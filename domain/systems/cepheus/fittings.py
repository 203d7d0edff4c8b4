"""Quarters, fittings, cutter modules, hangars, carried craft and the table's own parts."""

from bisect import bisect_left, insort
from collections.abc import Callable
from fractions import Fraction

from keelbook.domain.amounts import Exact, credits, grouped, plain
from keelbook.domain.parts import extras, instances
from keelbook.domain.systems.cepheus.figures import CepheusComponent, CepheusHangar, Unit
from keelbook.domain.systems.cepheus.vessel import CepheusVessel
from keelbook.domain.systems.cepheus.wording import many, spoken, unit
from keelbook.domain.values.names import snake

_BY_THE_UNIT = "Bought by the unit"
_CAPACITIES: dict[str, Callable[[CepheusComponent], Exact]] = {
    "refines_tons_per_day": lambda row: row.refines_tons_per_day,
    "scientists": lambda row: row.scientists,
    "steward_levels": lambda row: row.steward_levels,
    "vault_tons": lambda row: row.holds_tons,
}
"""A stat, and the figure of a component that it sums."""


def has_scoops(vessel: CepheusVessel) -> bool:
    return "fuel_scoops" in vessel.design or vessel.configuration.scoops == "included"


def bill_fittings(vessel: CepheusVessel) -> None:
    for table in ("accommodations", "components"):
        for name, row, _ in vessel.aboard(vessel.figures.counted[table]):
            if name == "fuel_scoops" and vessel.configuration.scoops == "included":
                rule = "This configuration comes with scoops"
                vessel.install(name, spoken(name), 0, rule=rule, arithmetic="no charge")
            else:
                vessel.install_units(name, unit(name), row, rule=_BY_THE_UNIT)
    if "airlock" in vessel.design:
        row = vessel.figures.small_craft.airlock
        vessel.install_units("airlock", "airlock", row, rule=_BY_THE_UNIT)
    if "extra_cabin_passengers" in vessel.design:
        _bill_cabin(vessel)
    if "cutter_module" in vessel.design:
        _bill_module(vessel)
    for extra in extras(vessel.sheet.pack, vessel.design):
        vessel.sheet.charge_extra(extra)
        vessel.sheet.use("tons", extra.size, extra.key)


def _bill_cabin(vessel: CepheusVessel) -> None:
    cabin, seats = (
        vessel.figures.small_craft.extra_cabin,
        vessel.count("extra_cabin_passengers"),
    )
    tons, rate = seats * cabin.tons_per_passenger, cabin.cost_per_ton
    vessel.install(
        "extra_cabin_passengers",
        f"cabin space for {many(seats, 'passenger')}",
        tons * rate,
        tons,
        rule="Extra cabin is priced by the ton",
        arithmetic=f"{grouped(tons)} tons x {credits(rate)}",
    )


def _bill_module(vessel: CepheusVessel) -> None:
    small, name = vessel.figures.small_craft, vessel.design["cutter_module"]
    # No table lists the berth, so the published cutter has it as a custom part.
    own = extras(vessel.sheet.pack, vessel.design)
    berth = sum(extra.size for extra in own if snake(extra.label) == "module_berth")
    vessel.install(
        "cutter_module",
        f"{spoken(name)} module",
        small.cutter_modules[name].cost,
        max(small.module_tons - berth, Fraction(0)),
        rule="A module is bought finished, and takes what tons a module berth does not give it",
        discounted=False,
    )


def review_fittings(vessel: CepheusVessel) -> None:
    sheet, figures = vessel.sheet, vessel.figures
    sheet.stat("fuel_scoops", int(has_scoops(vessel)))
    for stat, figure in _CAPACITIES.items():
        if capacity := vessel.total(figures.components, figure):
            sheet.stat(stat, capacity)
    built_in = 0 if vessel.small else vessel.tons // figures.general.tons_per_airlock
    sheet.stat("airlocks", airlocks := built_in + vessel.count("airlock"))
    if not airlocks:
        sheet.remark("With no airlock, opening the hatch in space opens the craft to vacuum.")
    if not vessel.small:
        sheet.stat("ships_locker", max(vessel.count("ships_locker"), 1))
        if "extra_cabin_passengers" in vessel.design:
            vessel.wrong_hull("extra_cabin_passengers", "remove extra_cabin_passengers=all")
    if "fuel_scoops" in vessel.design and vessel.configuration.scoops == "forbidden":
        shape = spoken(vessel.chosen("configuration"))
        sheet.violate("scoops", f"a {shape} hull cannot have fuel scoops: remove fuel_scoops")


def hangar_name(name: str, row: CepheusHangar) -> str:
    return f"{spoken(name)} hangar" if row.holds_craft else unit(name)


def bill_hangars(vessel: CepheusVessel) -> None:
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


def _bill_by_craft(vessel: CepheusVessel, key: str, noun: str, factor: Exact, row: Unit) -> None:
    craft, rate = Fraction(vessel.design[key]), row.cost_per_ton
    vessel.install(
        key,
        f"{noun} for {grouped(craft)}-ton craft",
        craft * factor * rate,
        craft * factor,
        rule=f"A {noun} is sized by its craft and priced by the ton",
        arithmetic=f"{grouped(craft)} tons x {grouped(factor)} (its berth) x {credits(rate)}",
    )


def review_hangars(vessel: CepheusVessel) -> None:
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


def _without_hangar(vessel: CepheusVessel) -> list[Fraction]:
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
