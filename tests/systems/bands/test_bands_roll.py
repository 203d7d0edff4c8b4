"""The roll-up."""

import json

import pytest

from designs import Yard
from keelbook.domain.errors import Refusal
from keelbook.domain.rules.planning import plan
from keelbook.domain.systems.bands.figures import BandsFigures
from keelbook.domain.values.dice import Dice

yard = Yard("bands")
FIGURES = yard.pack.read(BandsFigures)


class Loaded(Dice):
    """Dice that show the given results in turn."""

    def __init__(self, *results):
        super().__init__(0)
        self.left = list(results)

    def roll(self, purpose, sides=6):
        return self.left.pop(0)

    def d66(self, purpose):
        return self.left.pop(0)


def roll(dice, at=yard):
    draft = at.system.roll(at.pack, dice)
    return draft.name, plan(at.system, at.pack, {}, draft.orders).design


def test_a_thousand_seeds_give_a_thousand_legal_ships():
    ships = [yard.assess(roll(Dice(seed))[1]) for seed in range(1000)]
    assert [ship for ship in ships if ship.violations or ship.warnings] == []
    levels = {size: set() for size in ("S1", "S2", "S3")}
    for ship in ships:
        levels[ship.stats["size"]].add(ship.stats["tl"])
    assert levels == {"S1": {*range(9, 13)}, "S2": {*range(9, 16)}, "S3": {*range(12, 16)}}


def test_the_roll_up_follows_each_step_with_its_rerolls():
    dice = Loaded(
        *(4, 1, 2),  # S2; TL 9-11; TL 10
        6,  # armour a step up
        *(5, 4, 2),  # five weapons, for two hardpoints; Destructive is above its TL; Smart
        *(6, 11, 11, 66, 12),  # six qualities, capped at two; a repeat and a TL 15 are rerolled
        *(3, 11),  # the first military name
    )
    built = "size=S2 tl=10 armour=+1 weapon=8D:smart weapon cargo_hold atmospheric"
    assert roll(dice) == ("Unyielding", yard.design(built))
    assert dice.left == []


def test_a_count_of_one_brings_a_drawback():
    dice = Loaded(6, 1, 1, 1, 2, 1, 11, 1, 5, 11)
    built = "size=S3 armour=-1 weapon=8D:smart cargo_hold sluggish"
    assert roll(dice) == ("Mostly Airtight", yard.design(built))


def test_a_craft_takes_the_qualities_there_are_when_too_few_are_legal():
    rules = "\n".join(f'roll.quality.{face} = "fast"' for face in FIGURES.roll.quality)
    _, design = roll(Loaded(6, 1, 2, 1, 2, 3, 44, 1, 11), Yard("bands", rules))
    assert design == yard.design("size=S3 weapon=8D:smart fast")


def test_the_d66_qualities_are_all_different_and_in_order_of_tech_level():
    table = FIGURES.roll.quality
    names = [table[face] for face in sorted(table)]
    levels = [FIGURES.qualities[name].min_tl for name in names]
    assert (len(set(names)), levels) == (36, sorted(levels))


@pytest.mark.parametrize("column", ["civilian", "military", "free"])
def test_each_column_has_thirty_six_names(column):
    assert len({row[column] for row in FIGURES.names.values()}) == 36


@pytest.mark.parametrize(
    ("typed", "size", "tl"),
    [("s1", "S1", 12), ("heavy", "S2", 14), ("3", "S3", 14), ("S3 large", "S3_large", 14)],
)
def test_a_chosen_size_takes_no_die_and_reads_its_own_row(typed, size, tl):
    # A 6 is TL 12 for a vehicle, and otherwise TL 13-15, where a 2 is TL 14.
    level = (6,) if size == "S1" else (6, 2)
    dice = Loaded(*level, 3, 1, 1, 2, 11, 12, 1, 11)
    orders = yard.system.roll_of_size(yard.pack, dice, typed).orders
    built = f"size={size} tl={tl} weapon=8D:blast cargo_hold atmospheric"
    assert (plan(yard.system, yard.pack, {}, orders).design, dice.left) == (yard.design(built), [])


def test_a_size_is_chosen_on_the_command_line(keelbook):
    # Left to the dice, this seed gives a vehicle.
    rolled = [keelbook(f"roll --system bands --seed 7 {size} --json") for size in ("", "--size S3")]
    assert [json.loads(r.stdout)["sheet"]["stats"]["size"] for r in rolled] == ["S1", "S3"]


@pytest.mark.parametrize(
    ("system", "size", "told"),
    [
        ("bands", "S9", "S3"),
        ("bands", "", "S3"),
        ("modular", "S3", "VIII"),
        ("points", "4", "no tab"),
    ],
)
def test_a_size_that_cannot_be_rolled_is_refused(book, system, size, told):
    with pytest.raises(Refusal, match=told):
        book.roll(system=system, size=size)
