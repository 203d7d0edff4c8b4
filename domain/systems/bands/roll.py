"""Rolling up a craft and its name."""

from collections.abc import Callable, Collection

from keelbook.domain.packs import Pack, Rows
from keelbook.domain.parts import Order
from keelbook.domain.system import Draft
from keelbook.domain.systems.bands.catalogue import STANDARD_ARMOUR, DiceWeapon, armour_steps
from keelbook.domain.systems.bands.figures import BandsFigures
from keelbook.domain.values.dice import Dice
from keelbook.domain.values.names import pick, snake


def roll_craft(pack: Pack, dice: Dice, size: str | None = None) -> Draft:
    figures = pack.read(BandsFigures)
    tables = figures.roll
    size = size or pick(tables.size[dice.roll("size")], figures.sizes, "size")
    band = tables.tl[_row_for(figures, size)][dice.roll("tech level")]
    tl = band[dice.roll("exact tech level", len(band)) - 1 if len(band) > 1 else 0]
    orders = (
        Order("size", size),
        Order("tl", str(tl)),
        Order("armour", _armour(figures, dice)),
        *(Order("weapon", str(weapon)) for weapon in _weapons(figures, dice, size, tl)),
        *map(Order, _qualities_and_drawback(figures, dice, size, tl)),
    )
    column = snake(tables.name_column[dice.roll("name column")])
    name = figures.names[dice.d66("name")][column]
    rolled_on = (tables.trait, tables.quality, tables.drawback, figures.names)
    if any(table.origin() == "house" for table in rolled_on):
        return Draft(name, orders, ("Traits, qualities, drawbacks and names use house tables.",))
    return Draft(name, orders)


def _row_for(figures: BandsFigures, size: str) -> str:
    """A size with no row of tech levels reads that of the size nearest to it in cost."""
    sizes = figures.sizes
    rows = {pick(row, sizes, "size"): row for row in figures.roll.tl}
    nearest = min(rows, key=lambda other: abs(sizes[other].cost - sizes[size].cost))
    return rows.get(size, rows[nearest])


def _armour(figures: BandsFigures, dice: Dice) -> str:
    steps = armour_steps(figures)
    step = steps.index(STANDARD_ARMOUR) + figures.roll.armour_steps[dice.roll("armour")]
    return steps[min(max(step, 0), len(steps) - 1)]


def _weapons(figures: BandsFigures, dice: Dice, size: str, tl: int) -> list[DiceWeapon]:
    count = min(dice.roll("weapons"), figures.sizes[size].hardpoints)
    if not count:
        return []
    legal = [name for name, row in figures.traits.items() if row.min_tl <= tl]
    trait = _reroll(figures.roll.trait, legal, lambda: dice.roll("weapon trait"))
    damage = figures.standard.damage
    return [DiceWeapon(damage, (trait,) if trait else ()), *[DiceWeapon(damage)] * (count - 1)]


def _qualities_and_drawback(figures: BandsFigures, dice: Dice, size: str, tl: int) -> list[str]:
    tables, qualities = figures.roll, figures.qualities
    drives = {name for name, row in qualities.items() if row.jump}
    legal = {name for name, row in qualities.items() if row.min_tl <= tl}
    if not figures.sizes[size].jump:
        legal -= drives
    count = dice.roll("qualities")
    taken = []
    for _ in range(min(count, figures.tech_levels[tl].qualities)):
        if name := _reroll(tables.quality, legal, lambda: dice.d66("quality")):
            taken.append(name)
            # A second jump drive is as much a repeat as the same one.
            legal -= drives if name in drives else {name}
    if count == tables.drawback_on_count:
        taken.append(snake(tables.drawback[dice.roll("drawback")]))
    return taken


def _reroll(table: Rows[str], legal: Collection[str], throw: Callable[[], int]) -> str | None:
    """Roll until the table gives a legal entry, unless it has none."""
    if not any(snake(name) in legal for name in table.values()):
        return None
    while (name := snake(table[throw()])) not in legal:
        pass
    return name
