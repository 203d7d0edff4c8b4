"""Fuel tanks, how long they last, and how fast they are refined."""

from fractions import Fraction

from keelbook.domain.amounts import grouped
from keelbook.domain.parts import Design
from keelbook.domain.systems.hybrid.drives import (
    JUMP,
    KINDS,
    MANOEUVRE,
    PLANT,
    REFINERY,
    Drives,
    measure,
)
from keelbook.domain.systems.hybrid.figures import HybridFigures
from keelbook.domain.systems.hybrid.hulls import Hull
from keelbook.domain.systems.hybrid.scaling import listed_size
from keelbook.domain.systems.hybrid.tonnage import occupy, typeable
from keelbook.domain.systems.hybrid.wording import tons_text
from keelbook.domain.worksheet import Worksheet

TANKS = "fuel_tons"


def needed(figures: HybridFigures, design: Design) -> Fraction:
    """The tons that a design's tanks hold unless it asks for more."""
    tons = int(design["hull_tons"])
    size = listed_size(figures, tons)
    drives = {kind: measure(figures, design, kind, size) for kind in KINDS if kind in design}
    return tons * (_jump_percent(figures, drives) + _plant_percent(figures, drives)) / 100


def install(
    sheet: Worksheet, figures: HybridFigures, design: Design, hull: Hull, drives: Drives
) -> None:
    jump = hull.percent(_jump_percent(figures, drives))
    plant = hull.percent(_plant_percent(figures, drives))
    tanks = Fraction(design.get(TANKS, jump + plant))
    if tanks:
        occupy(
            sheet,
            TANKS if TANKS in design else "",
            "Fuel tanks",
            tanks,
            0,
            rule="Tanks are free, and hold a share of the hull for each parsec and each G",
            arithmetic=f"needs {tons_text(jump)} to jump + {tons_text(plant)} for the plant",
        )
    if (short := jump + plant - tanks) > 0:
        sheet.violate(
            "fuel",
            f"the tanks are {tons_text(short)} short: fit {TANKS}={typeable(jump + plant)},"
            f" or remove {TANKS} to have them sized to the drives",
            excess=short,
        )
    sheet.stat(TANKS, tanks)
    sheet.stat("jump_fuel_tons", jump)
    sheet.stat("plant_fuel_tons", plant)
    if plant:
        _endurance(sheet, figures, max(tanks - jump, Fraction(0)) / plant, drives)
    if REFINERY in drives:
        percent = (
            figures.zero_rated.refining_percent
            if drives[REFINERY].zero_rated
            else figures.refining.percent_per_rating * drives[REFINERY].rating
        )
        sheet.stat("refining_percent_per_hour", percent)
        sheet.stat("refining_tons_per_hour", tanks * percent / 100)


def _jump_percent(figures: HybridFigures, drives: Drives) -> Fraction:
    if JUMP not in drives:
        return Fraction(0)
    jump = drives[JUMP]
    parsecs = figures.zero_rated.fuelled_as_rating if jump.zero_rated else jump.rating
    return parsecs * figures.fuel.percent_per_parsec


def _plant_percent(figures: HybridFigures, drives: Drives) -> Fraction:
    if PLANT not in drives:
        return Fraction(0)
    thrust = drives[MANOEUVRE].rating if MANOEUVRE in drives else 0
    gees = thrust or figures.zero_rated.fuelled_as_rating
    return gees * figures.fuel.percent_per_g


def _endurance(sheet: Worksheet, figures: HybridFigures, loads: Fraction, drives: Drives) -> None:
    fuel = figures.fuel
    sheet.stat("endurance_weeks", loads * fuel.full_power_weeks)
    if MANOEUVRE in drives:
        share = grouped(fuel.low_power_thrust_percent)
        sheet.remark(f"Low power is life support and {share}% of rated thrust.")
    sheet.stat("low_power_endurance_weeks", loads * fuel.low_power_weeks)
