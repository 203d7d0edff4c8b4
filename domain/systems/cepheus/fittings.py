"""Quarters, fittings, cutter modules and the table's own parts."""

from collections.abc import Callable
from fractions import Fraction

from keelbook.domain.amounts import Exact, credits, grouped
from keelbook.domain.parts import extras
from keelbook.domain.systems.cepheus.figures import Component
from keelbook.domain.systems.cepheus.vessel import Vessel
from keelbook.domain.systems.cepheus.wording import many, spoken, unit
from keelbook.domain.values.names import snake

_BY_THE_UNIT = "Bought by the unit"
_CAPACITIES: dict[str, Callable[[Component], Exact]] = {
    "refines_tons_per_day": lambda row: row.refines_tons_per_day,
    "scientists": lambda row: row.scientists,
    "steward_levels": lambda row: row.steward_levels,
    "vault_tons": lambda row: row.holds_tons,
}
"""A stat, and the figure of a component that it sums."""


def has_scoops(vessel: Vessel) -> bool:
    return "fuel_scoops" in vessel.design or vessel.configuration.scoops == "included"


def bill(vessel: Vessel) -> None:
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
        vessel.sheet.use("tons", extra.size)


def _bill_cabin(vessel: Vessel) -> None:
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


def _bill_module(vessel: Vessel) -> None:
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


def review(vessel: Vessel) -> None:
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
