"""Drives, power plants and refineries, which are sized by letter, and the fuel that they use."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from keelbook.domain.amounts import Exact, grouped, round_up
from keelbook.domain.parts import Design
from keelbook.domain.systems.hybrid.figures import HybridFigures
from keelbook.domain.systems.hybrid.hulls import SizedHull
from keelbook.domain.systems.hybrid.measures import (
    ListedSize,
    listed_size,
    occupy,
    tons_text,
    typeable,
)
from keelbook.domain.values.names import words
from keelbook.domain.worksheet import Worksheet

JUMP, MANOEUVRE, PLANT, REFINERY = "jump_drive", "manoeuvre_drive", "power_plant", "refinery"
KINDS = (JUMP, MANOEUVRE, PLANT, REFINERY)
ZERO = "zero"


@dataclass(frozen=True)
class FittedDrive:
    kind: str
    letter: str
    rating: int
    tons: Fraction

    @property
    def zero_rated(self) -> bool:
        return self.letter == ZERO

    @property
    def works(self) -> bool:
        return self.zero_rated or self.rating > 0

    def __str__(self) -> str:
        return f"{words(self.kind)} {self.letter}"


Drives = Mapping[str, FittedDrive]


def total_tons(drives: Drives) -> Exact:
    return sum(drive.tons for drive in drives.values())


def rating_of(figures: HybridFigures, letter: str, size: ListedSize) -> int:
    return 0 if letter == ZERO else figures.potential[letter][size.row]


def letter_for(figures: HybridFigures, rating: int, size: ListedSize) -> str | None:
    """The smallest drive that reaches a rating."""
    letters = figures.potential if rating else [ZERO]
    return next((each for each in letters if rating_of(figures, each, size) >= rating), None)


def measure(figures: HybridFigures, design: Design, kind: str, size: ListedSize) -> FittedDrive:
    letter = design[kind]
    tons = figures.drives[kind][_table_letter(figures, letter, size)].tons * size.scale
    if letter == ZERO:
        tons = _zero_share(figures, tons, figures.zero_rated.tons_step, size)
    return FittedDrive(kind, letter, rating_of(figures, letter, size), tons)


def install(sheet: Worksheet, figures: HybridFigures, design: Design, hull: SizedHull) -> Drives:
    drives = {
        kind: _install(sheet, figures, design, kind, hull.listed)
        for kind in KINDS
        if kind in design
    }
    ratings = {kind: drives[kind].rating if kind in drives else 0 for kind in KINDS}
    sheet.stat("jump", ratings[JUMP])
    if design.get(JUMP) == ZERO:
        sheet.stat("jump_range_au", figures.zero_rated.jump_range_au)
    crawls = design.get(MANOEUVRE) == ZERO
    sheet.stat("thrust", figures.zero_rated.thrust if crawls else ratings[MANOEUVRE])
    sheet.stat(PLANT, ratings[PLANT])
    sheet.stat(REFINERY, ratings[REFINERY])
    _check_potential(sheet, figures, hull, drives)
    _check_power(sheet, figures, hull, drives)
    share = figures.engine_room.drives_percent
    sheet.stat("drive_tons", total_tons(drives))
    sheet.stat("engine_room_tons", total_tons(drives) * share / 100)
    if PLANT in drives:
        sheet.ruling("Waste heat goes to a storage coil, serviced in port and replaced yearly.")
    return drives


def laden_rating(figures: HybridFigures, drive: FittedDrive, laden_tons: Exact) -> int:
    """What a drive makes of a larger ship: the best of any drive no bigger, at that size."""
    size = listed_size(figures, laden_tons)
    ratings = [
        rating_of(figures, letter, size)
        for letter, row in figures.drives[drive.kind].items()
        if size.tons >= laden_tons and row.tons * size.scale <= drive.tons
    ]
    return min(max(ratings, default=0), drive.rating)


def _install(
    sheet: Worksheet, figures: HybridFigures, design: Design, kind: str, size: ListedSize
) -> FittedDrive:
    drive = measure(figures, design, kind, size)
    letter = _table_letter(figures, drive.letter, size)
    listed_cost = figures.drives[kind][letter].cost
    cost, arithmetic = listed_cost * size.scale, size.scaled(listed_cost)
    rule = "A drive's letter sets its tons and price, which scale with the hull table"
    if drive.zero_rated:
        cost = _zero_share(figures, cost, figures.zero_rated.cost_step, size)
        arithmetic += f" x {grouped(figures.zero_rated.share_percent)}%, rounded up"
        rule = f"A zero-rated drive is a share of the smallest rated one, here {letter}"
    label = f"{words(kind).capitalize()} {drive.letter}"
    occupy(sheet, kind, label, drive.tons, cost, rule=rule, arithmetic=arithmetic)
    return drive


def _table_letter(figures: HybridFigures, letter: str, size: ListedSize) -> str:
    if letter != ZERO:
        return letter
    smallest = letter_for(figures, 1, size)
    assert smallest, "pack checks leave every hull a drive that works"
    return smallest


def _zero_share(
    figures: HybridFigures, amount: Fraction, step: Fraction, size: ListedSize
) -> Fraction:
    # A small craft rounds in its own units, or a one-ton pod would be all power plant.
    unit = step * min(size.scale, Fraction(1))
    return round_up(amount * figures.zero_rated.share_percent / 100, unit)


def _check_potential(
    sheet: Worksheet, figures: HybridFigures, hull: SizedHull, drives: Drives
) -> None:
    for drive in drives.values():
        if not drive.works:
            table = figures.potential
            rated = [letter for letter in table if table[letter][hull.listed.row]]
            sheet.violate(
                "drive_potential",
                f"{drive} has no rating in a {hull.tons:,}-ton hull:"
                f" fit a letter from {drive.kind}={rated[0]} to {drive.kind}={rated[-1]}",
                subject=drive.kind,
            )


def _check_power(sheet: Worksheet, figures: HybridFigures, hull: SizedHull, drives: Drives) -> None:
    plant = drives.get(PLANT)
    loads = [drives[kind] for kind in (JUMP, MANOEUVRE) if kind in drives and drives[kind].works]
    if not loads:
        if plant is None:
            sheet.warn(f"There is no power plant. The smallest is {PLANT}={ZERO}.")
        return
    load = max(loads, key=lambda drive: drive.rating)
    # No plant at all is one step worse than a zero-rated one.
    shortfall = load.rating - (plant.rating if plant else -1)
    if shortfall > 0 and figures.power.must_match_drives:
        fault = (
            f"{plant} (rating {plant.rating}) is below {load} (rating {load.rating})"
            if plant
            else f"{load} has no power plant"
        )
        mend = f"fit {PLANT}={letter_for(figures, load.rating, hull.listed)}"
        sheet.violate("power_plant", f"{fault}: {mend}", excess=shortfall)


TANKS = "fuel_tons"


def needed(figures: HybridFigures, design: Design) -> Fraction:
    """The tons that a design's tanks hold unless it asks for more."""
    tons = int(design["hull_tons"])
    size = listed_size(figures, tons)
    drives = {kind: measure(figures, design, kind, size) for kind in KINDS if kind in design}
    return tons * (_jump_percent(figures, drives) + _plant_percent(figures, drives)) / 100


def install_fuel(
    sheet: Worksheet, figures: HybridFigures, design: Design, hull: SizedHull, drives: Drives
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
        sheet.ruling(f"Low power is life support and {share}% of rated thrust.")
    sheet.stat("low_power_endurance_weeks", loads * fuel.low_power_weeks)
