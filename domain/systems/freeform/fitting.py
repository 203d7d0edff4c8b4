"""What one unit of a part costs and does on one hull, and what a retrofit makes it use."""

from fractions import Fraction

from keelbook.domain.assessment import Standing
from keelbook.domain.packs import Pack
from keelbook.domain.systems.freeform.figures import Game, Hull, amounts
from keelbook.domain.values.names import snake


class Fitting:
    """Figures are read when asked for, so that a worksheet notes each against the right line."""

    def __init__(self, game: Game, name: str, hull: Hull | None, space: str | None) -> None:
        self.name, self.row = name, game.parts[name]
        self._hull, self._space = hull, space

    def scale(self, figure: str) -> Fraction:
        scaled = figure in map(snake, self.row.scales)
        return self._hull.class_ if self._hull and scaled else Fraction(1)

    @property
    def cost(self) -> Fraction:
        return self.row.cost * self.scale("cost")

    @property
    def uses(self) -> dict[str, Fraction]:
        uses = amounts(self.row.uses, self.scale("uses"))
        if self._space and (size := self.row.size):
            uses[self._space] = uses.get(self._space, Fraction(0)) + size * self.scale("uses")
        return uses

    @property
    def raises(self) -> dict[str, Fraction]:
        return amounts(self.row.raises, self.scale("raises"))

    @property
    def stats(self) -> dict[str, Fraction]:
        return amounts(self.row.stats, self.scale("stats"))

    @property
    def needs(self) -> list[str]:
        return list(map(snake, self.row.needs))

    @property
    def excludes(self) -> list[str]:
        return list(map(snake, self.row.excludes))


def retrofit_factor(game: Game, budget: str) -> Fraction:
    factors = game.retrofit.budgets
    return factors[budget] if budget in factors else Fraction(1)


def built_in(pack: Pack, standing: Standing, key: str) -> int | None:
    """How many units have been aboard since delivery.

    `None` if all count as that: at the yard, and for what is not worked into the hull.
    """
    classes = pack.common.classes
    if standing.delivery is None or key in (*classes.supplies, *classes.paper):
        return None
    things = standing.things.get(key, ())
    return int(sum(thing.units for thing in things if thing.since == standing.delivery))


def retrofitted(pack: Pack, standing: Standing, key: str, count: int) -> int:
    original = built_in(pack, standing, key)
    return 0 if original is None else max(count - original, 0)
