"""Drives, power plants and fuel tanks: their size, price, performance and endurance."""

from dataclasses import dataclass
from fractions import Fraction

from keelbook.domain.amounts import Exact, credits, grouped, plain, round_up
from keelbook.domain.systems.cepheus import damage
from keelbook.domain.systems.cepheus.figures import CepheusDrive, DriveType, EngineType, PlantType
from keelbook.domain.systems.cepheus.vessel import CepheusVessel
from keelbook.domain.systems.cepheus.wording import many, spoken, tons

ENGINES = ("jump_drive", "manoeuvre_drive", "power_plant")


def drive_type(vessel: CepheusVessel) -> DriveType:
    return vessel.figures.alternative_drives[vessel.chosen("drive_type")]


def plant_type(vessel: CepheusVessel) -> PlantType:
    return vessel.figures.alternative_plants[vessel.chosen("plant_type")]


def letters(vessel: CepheusVessel) -> list[str]:
    """The drive letters for this class of hull, weakest first."""
    return list((vessel.figures.small_craft if vessel.small else vessel.figures).drives)


def drive_row(vessel: CepheusVessel, letter: str) -> CepheusDrive:
    small = vessel.figures.small_craft.drives
    return (small if letter in small else vessel.figures.drives)[letter]


def engine_name(vessel: CepheusVessel, engine: str, letter: str) -> str:
    if engine == "jump_drive":
        return f"{spoken(vessel.chosen('drive_type'))} drive {letter}"
    if engine == "power_plant" and "plant_type" in vessel.design:
        return f"{spoken(vessel.chosen('plant_type'))} power plant {letter}"
    return f"{spoken(engine)} {letter}"


def engine_tons(vessel: CepheusVessel, engine: str, letter: str) -> Fraction:
    listed, kind = drive_row(vessel, letter).tons(engine), _engine_type(vessel, engine)
    return listed * kind.tons_multiplier if kind else listed


def _engine_type(vessel: CepheusVessel, engine: str) -> EngineType | None:
    if engine == "manoeuvre_drive":
        return None
    return drive_type(vessel) if engine == "jump_drive" else plant_type(vessel)


def portal_tons(vessel: CepheusVessel, letter: str) -> Exact:
    portals = vessel.figures.hyperspace_portal_tons
    if letter not in portals:
        return 0
    return portals[letter]


def working_tons(vessel: CepheusVessel) -> Exact:
    """The drives and plant that engineers tend. A spare lies idle while the original is aboard."""
    return sum(engine_tons(vessel, *each) for each in _serving(vessel).items())


def _serving(vessel: CepheusVessel) -> dict[str, str]:
    return {engine: letter for engine in ENGINES if (letter := vessel.serving(engine))}


def rating(vessel: CepheusVessel, letter: str | None) -> int:
    """Jump number or thrust in this hull, or 0 for none."""
    figures = vessel.figures
    tables = figures.performance.values()
    columns = [
        (size, place, table)
        for table in ([figures.small_craft.performance] if vessel.small else tables)
        for place, size in enumerate(table.hull_tons)
        if size >= vessel.tons
    ]
    if letter is None or not columns:
        return 0
    _, place, table = min(columns, key=lambda column: column[0])
    return table[letter][place] if letter in table else 0


def serves(vessel: CepheusVessel, engine: str, letter: str) -> bool:
    """Whether an engine of that letter does anything in this hull."""
    return letter in letters(vessel) if engine == "power_plant" else rating(vessel, letter) > 0


def jump(vessel: CepheusVessel) -> int:
    return rating(vessel, vessel.serving("jump_drive"))


def bill_drives(vessel: CepheusVessel) -> None:
    fitted = [(name, name, vessel.design[name]) for name in ENGINES if name in vessel.design]
    for key, engine, letter in [*fitted, *vessel.spares(*ENGINES)]:
        cost, kind = drive_row(vessel, letter).cost(engine), _engine_type(vessel, engine)
        factor = kind.cost_multiplier if kind else 1
        vessel.install(
            key,
            ("" if key == engine else "spare ") + engine_name(vessel, engine, letter),
            cost * factor,
            engine_tons(vessel, engine, letter),
            rule="The drive letter sets tons and price",
            arithmetic="from the table"
            if factor == 1
            else f"{credits(cost)} x {grouped(factor)} (its type)",
        )


def review_drives(vessel: CepheusVessel) -> None:
    thrust = _thrust_left(vessel)
    vessel.sheet.stat("jump", _jump_left(vessel))
    vessel.sheet.stat("thrust", thrust)
    if vessel.starship and not damage.lacks(vessel, "jump_drive"):
        _review_star_drive(vessel, thrust)
    elif damage.lacks(vessel, "manoeuvre_drive"):
        mend = f"fit manoeuvre_drive={_least_rated(vessel) or 'LETTER'}"
        vessel.sheet.violate(
            "no_drive", f"a vessel that cannot jump needs a manoeuvre drive: {mend}"
        )
    for drive in ("jump_drive", "manoeuvre_drive"):
        if drive in vessel.design:
            _check_rating(vessel, drive, drive, vessel.design[drive])
    for key, engine, letter in vessel.spares(*ENGINES):
        if engine != "power_plant":
            _check_rating(vessel, key, engine, letter)
        elif letter not in letters(vessel):
            vessel.wrong_hull(key)
    _check_plant(vessel)


def _jump_left(vessel: CepheusVessel) -> int:
    drive = damage.working(vessel, "jump_drive")
    return rating(vessel, drive.rating) if drive and not damage.adrift(vessel) else 0


def _thrust_left(vessel: CepheusVessel) -> int:
    drive = damage.working(vessel, "manoeuvre_drive")
    if drive is None or damage.without(vessel, "power_plant"):
        return 0
    thrust = rating(vessel, drive.rating)
    if not drive.hits:
        return thrust
    lessened = max(thrust - vessel.figures.battle.thrust_lost, 0)
    return lessened if drive.hits == 1 else min(lessened, thrust // 2)


def _least_rated(vessel: CepheusVessel) -> str | None:
    return next((letter for letter in letters(vessel) if rating(vessel, letter)), None)


def _check_rating(vessel: CepheusVessel, key: str, drive: str, letter: str) -> None:
    if vessel.small and drive == "jump_drive":
        vessel.wrong_hull(key)
    elif not rating(vessel, letter):
        rated = [other for other in letters(vessel) if rating(vessel, other)]
        mend = f"remove {key}"
        if rated and key == drive:
            mend = f"fit {drive}={rated[0]}, or a letter up to {rated[-1]}"
        vessel.sheet.violate(
            "drive_rating",
            f"{engine_name(vessel, drive, letter)} has no rating in a"
            f" {grouped(vessel.tons)}-ton hull: {mend}",
            subject=key,
        )


def _check_plant(vessel: CepheusVessel) -> None:
    order, design = letters(vessel), _serving(vessel)
    drives = [name for name in ("jump_drive", "manoeuvre_drive") if design.get(name) in order]
    greatest = max(drives, key=lambda name: order.index(design[name]), default=None)
    needed = design[greatest] if greatest else _least_rated(vessel) or order[0]
    mend, plant = f"fit power_plant={needed}", design.get("power_plant")
    if plant is None or damage.lacks(vessel, "power_plant"):
        vessel.sheet.violate("no_power_plant", f"every vessel needs a power plant: {mend}")
    elif plant not in order:
        if "power_plant" in vessel.design:
            vessel.wrong_hull("power_plant", mend)
    elif greatest and (short := order.index(needed) - order.index(plant)) > 0:
        message = f"power plant {plant} is below {engine_name(vessel, greatest, needed)}: {mend}"
        vessel.sheet.violate("plant_below_drive", message, excess=short)


def _review_star_drive(vessel: CepheusVessel, thrust: int) -> None:
    sheet, kind, letter = vessel.sheet, drive_type(vessel), _serving(vessel)["jump_drive"]
    if kind.parsecs_per_week_per_rating is not None:
        sheet.stat("parsecs_per_week", _jump_left(vessel) * kind.parsecs_per_week_per_rating)
    if kind.parsecs_per_day_per_thrust is not None:
        sheet.stat("parsecs_per_day", thrust * kind.parsecs_per_day_per_thrust)
    if kind.transit_days is not None:
        sheet.stat("transit_days", kind.transit_days)
    if not kind.needs_portal:
        return
    portals = vessel.figures.hyperspace_portal_tons
    sheet.stat("portal_tons", portal := portal_tons(vessel, letter))
    if vessel.tons > portal:
        wide = (other for other in portals if portals[other] >= vessel.tons)
        mend = next((f"fit jump_drive={other}" for other in wide), "fit drive_type=jump")
        sheet.violate(
            "hyperspace_portal",
            f"the hull is {tons(vessel.tons - portal)} too large for the portal of"
            f" {engine_name(vessel, 'jump_drive', letter)}: {mend}",
            excess=vessel.tons - portal,
        )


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


def weekly_burn(vessel: CepheusVessel) -> Exact:
    kind, letter = plant_type(vessel), vessel.serving("power_plant")
    if letter is None or kind.fuel_tons is not None:
        return 0
    fuel, small = vessel.figures.fuel, vessel.figures.small_craft
    step = small.fuel_round_down_to_tons if vessel.small else fuel.round_down_to_tons
    plant = drive_row(vessel, letter).plant_tons
    burn = plant / fuel.plant_tons_divisor // step * step
    if (weeks := kind.fusion_weeks_of_fuel_per_year) is not None:
        burn *= weeks / WEEKS_A_YEAR
    return burn * (drive_type(vessel).plant_fuel_multiplier if vessel.starship else 1)


def endurance(vessel: CepheusVessel) -> Endurance:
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


def bill_fuel(vessel: CepheusVessel) -> None:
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


def review_fuel(vessel: CepheusVessel) -> None:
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
