"""Rolling up a craft and its name."""

from collections.abc import Callable, Collection

from keelbook.domain.dice import Dice
from keelbook.domain.names import pick, snake
from keelbook.domain.packs import Pack, Table
from keelbook.domain.parts import Order
from keelbook.domain.system import Draft
from keelbook.domain.systems.bands.catalogue import STANDARD_ARMOUR, armour_steps
from keelbook.domain.systems.bands.weapons import Weapon


def roll_craft(pack: Pack, dice: Dice) -> Draft:
    tables = pack["roll"]
    size = pick(tables["size"].text(dice.roll("size")), pack["sizes"], "size")
    band = tables["tl"][pick(size, tables["tl"], "size")].numbers(dice.roll("tech level"))
    tl = int(band[dice.roll("exact tech level", len(band)) - 1 if len(band) > 1 else 0])
    orders = (
        Order("size", size),
        Order("tl", str(tl)),
        Order("armour", _armour(pack, dice)),
        *(Order("weapon", str(weapon)) for weapon in _weapons(pack, dice, size, tl)),
        *map(Order, _qualities_and_drawback(pack, dice, size, tl)),
    )
    column = snake(tables["name_column"].text(dice.roll("name column")))
    name = pack["names"][dice.d66("name")].text(column)
    rolled_on = (tables["trait"], tables["quality"], tables["drawback"], pack["names"])
    if any(table.origin() == "house" for table in rolled_on):
        return Draft(name, orders, ("Traits, qualities, drawbacks and names use house tables.",))
    return Draft(name, orders)


def _armour(pack: Pack, dice: Dice) -> str:
    steps = armour_steps(pack)
    step = steps.index(STANDARD_ARMOUR) + pack["roll"]["armour_steps"].whole(dice.roll("armour"))
    return steps[min(max(step, 0), len(steps) - 1)]


def _weapons(pack: Pack, dice: Dice, size: str, tl: int) -> list[Weapon]:
    count = min(dice.roll("weapons"), pack["sizes"][size].whole("hardpoints"))
    if not count:
        return []
    legal = [name for name, row in pack["traits"].rows() if row.whole("min_tl") <= tl]
    trait = _reroll(pack["roll"]["trait"], legal, lambda: dice.roll("weapon trait"))
    damage = pack["standard"].whole("damage")
    return [Weapon(damage, (trait,) if trait else ()), *[Weapon(damage)] * (count - 1)]


def _qualities_and_drawback(pack: Pack, dice: Dice, size: str, tl: int) -> list[str]:
    tables, qualities = pack["roll"], pack["qualities"]
    drives = {name for name, row in qualities.rows() if row.whole("jump", 0)}
    legal = {name for name, row in qualities.rows() if row.whole("min_tl") <= tl}
    if not pack["sizes"][size].whole("jump"):
        legal -= drives
    count = dice.roll("qualities")
    taken = []
    for _ in range(min(count, pack["tech_levels"][tl].whole("qualities"))):
        if name := _reroll(tables["quality"], legal, lambda: dice.d66("quality")):
            taken.append(name)
            # A second jump drive is as much a repeat as the same one.
            legal -= drives if name in drives else {name}
    if count == tables.whole("drawback_on_count"):
        taken.append(snake(tables["drawback"].text(dice.roll("drawback"))))
    return taken


def _reroll(table: Table, legal: Collection[str], throw: Callable[[], int]) -> str | None:
    """Throw until the table gives a legal entry, unless it has none."""
    if not any(snake(table.text(face)) in legal for face in table):
        return None
    while (name := snake(table.text(throw()))) not in legal:
        pass
    return name
