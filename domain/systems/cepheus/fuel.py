"""Tankage: what jumps and the power plant burn, and how long the tanks last."""

from dataclasses import dataclass
from fractions import Fraction

from keelbook.domain.amounts import Exact, credits, plain, round_up
from keelbook.domain.systems.cepheus.engineering import drive_row, drive_type, jump, plant_type
from keelbook.domain.systems.cepheus.vessel import Vessel
from keelbook.domain.systems.cepheus.wording import many, tons

WEEKS_A_YEAR = 52
DECIMALS = 2


@dataclass(frozen=True)
class Endurance:
    tankage: Fraction
    per_week: Exact
    plant_minimum: Exact
    shortest_jump: Exact
    longest_jump: Exact

    @property
    def jumps(self) -> int:
        """At full range, leaving the plant its minimum."""
        spare = max(self.tankage - self.plant_minimum, Fraction(0))
        return spare // self.longest_jump if self.longest_jump else 0

    @property
    def plant_share(self) -> Exact:
        return self.tankage - self.jumps * self.longest_jump


def weekly_burn(vessel: Vessel) -> Exact:
    kind = plant_type(vessel)
    if "power_plant" not in vessel.design or kind.fuel_tons is not None:
        return 0
    fuel, small = vessel.figures.fuel, vessel.figures.small_craft
    step = small.fuel_round_down_to_tons if vessel.small else fuel.round_down_to_tons
    plant = drive_row(vessel, vessel.design["power_plant"]).plant_tons
    burn = plant / fuel.plant_tons_divisor // step * step
    if (weeks := kind.fusion_weeks_of_fuel_per_year) is not None:
        burn *= weeks / WEEKS_A_YEAR
    return burn * (drive_type(vessel).plant_fuel_multiplier if vessel.starship else 1)


def endurance(vessel: Vessel) -> Endurance:
    fuel, small = vessel.figures.fuel, vessel.figures.small_craft
    weeks = small.minimum_fuel_weeks if vessel.small else fuel.minimum_weeks
    per_week, parsecs = weekly_burn(vessel), jump(vessel)
    per_parsec = Fraction(0)
    if parsecs and drive_type(vessel).jump_fuel:
        per_parsec = vessel.tons * fuel.jump_hull_percent_per_parsec / 100
    shortest = fuel.minimum_jump_parsecs
    return Endurance(
        tankage=Fraction(vessel.design.get("fuel_tons", 0)),
        per_week=per_week,
        plant_minimum=per_week * weeks + (plant_type(vessel).fuel_tons or 0),
        shortest_jump=per_parsec * shortest,
        longest_jump=per_parsec * max(shortest, Fraction(parsecs)),
    )


def bill(vessel: Vessel) -> None:
    if "fuel_tons" not in vessel.design:
        return
    tankage = Fraction(vessel.design["fuel_tons"])
    if not vessel.readings.fuel_in_price:
        rule = "Tanks are free, and their fuel is no part of the price"
        vessel.install("fuel_tons", "fuel tankage", 0, tankage, rule=rule, arithmetic="no charge")
        return
    refined = vessel.figures.running.fuel["refined"].cost_per_ton
    loads: list[tuple[Exact, Fraction]] = [(tankage, refined)]
    if (special := plant_type(vessel).fuel_cost_per_ton) is not None:
        share = endurance(vessel).plant_share
        loads = [(tankage - share, refined), (share, special)]
    vessel.install(
        "fuel_tons",
        "fuel tankage, filled",
        sum(load * rate for load, rate in loads),
        tankage,
        rule="The first fill is in the price, and never discounted",
        arithmetic=" + ".join(f"{tons(load)} x {credits(rate)}" for load, rate in loads),
        discounted=False,
    )


def review(vessel: Vessel) -> None:
    sheet, fuel = vessel.sheet, endurance(vessel)
    sheet.stat("fuel_tons", fuel.tankage)
    sheet.stat("jump_fuel_tons", fuel.longest_jump)
    sheet.stat("plant_fuel_tons_per_week", fuel.per_week)
    sheet.stat("jumps", fuel.jumps)
    if fuel.per_week:
        sheet.stat("fuel_weeks", fuel.plant_share // fuel.per_week)
    least = buyable(fuel.plant_minimum + fuel.shortest_jump)
    if fuel.tankage < least:
        needs = f"{tons(buyable(fuel.plant_minimum))} for the power plant"
        if fuel.shortest_jump:
            needs += f" and {tons(fuel.shortest_jump)} for the shortest jump"
        sheet.violate(
            "fuel",
            f"fuel is {tons(least - fuel.tankage)} short of {needs}: fit fuel_tons={plain(least)}",
            excess=least - fuel.tankage,
        )
    elif fuel.longest_jump and not fuel.jumps:
        enough = plain(buyable(fuel.plant_minimum + fuel.longest_jump))
        sheet.warn(
            f"the tanks cannot fuel the drive's full {many(jump(vessel), 'parsec')}:"
            f" fit fuel_tons={enough}"
        )


def buyable(amount: Exact) -> Fraction:
    return round_up(amount, Fraction(1, 10**DECIMALS))
