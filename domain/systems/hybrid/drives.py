"""Jump and manoeuvre drives, power plants and refineries: all four are sized by letter."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from keelbook.domain.amounts import Exact, grouped, round_up
from keelbook.domain.parts import Design
from keelbook.domain.systems.hybrid.figures import HybridFigures
from keelbook.domain.systems.hybrid.hulls import Hull
from keelbook.domain.systems.hybrid.scaling import ListedSize, listed_size
from keelbook.domain.systems.hybrid.tonnage import occupy
from keelbook.domain.values.names import words
from keelbook.domain.worksheet import Worksheet

JUMP, MANOEUVRE, PLANT, REFINERY = "jump_drive", "manoeuvre_drive", "power_plant", "refinery"
KINDS = (JUMP, MANOEUVRE, PLANT, REFINERY)
ZERO = "zero"


@dataclass(frozen=True)
class Drive:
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


Drives = Mapping[str, Drive]


def total_tons(drives: Drives) -> Exact:
    return sum(drive.tons for drive in drives.values())


def rating_of(figures: HybridFigures, letter: str, size: ListedSize) -> int:
    return 0 if letter == ZERO else figures.potential[letter][size.row]


def letter_for(figures: HybridFigures, rating: int, size: ListedSize) -> str | None:
    """The smallest drive that reaches a rating."""
    letters = figures.potential if rating else [ZERO]
    return next((each for each in letters if rating_of(figures, each, size) >= rating), None)


def measure(figures: HybridFigures, design: Design, kind: str, size: ListedSize) -> Drive:
    letter = design[kind]
    tons = figures.drives[kind][_table_letter(figures, letter, size)].tons * size.scale
    if letter == ZERO:
        tons = _zero_share(figures, tons, figures.zero_rated.tons_step, size)
    return Drive(kind, letter, rating_of(figures, letter, size), tons)


def install(sheet: Worksheet, figures: HybridFigures, design: Design, hull: Hull) -> Drives:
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
        sheet.remark("Waste heat goes to a storage coil, serviced in port and replaced yearly.")
    return drives


def laden_rating(figures: HybridFigures, drive: Drive, laden_tons: Exact) -> int:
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
) -> Drive:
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


def _check_potential(sheet: Worksheet, figures: HybridFigures, hull: Hull, drives: Drives) -> None:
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


def _check_power(sheet: Worksheet, figures: HybridFigures, hull: Hull, drives: Drives) -> None:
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
