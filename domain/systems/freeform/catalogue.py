"""A game's hulls and parts as a catalogue, and what one unit of a part costs and does on a hull."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from keelbook.domain.amounts import credits, grouped, nearest
from keelbook.domain.assessment import Standing
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Choice, Count, Design, Part
from keelbook.domain.systems.freeform.figures import HULL, FreeformHull, Game, amounts, budget_names
from keelbook.domain.values.names import snake, words


class Fitting:
    """Figures are read when asked for, so that a worksheet notes each against the right line."""

    def __init__(self, game: Game, name: str, hull: FreeformHull | None, space: str | None) -> None:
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


def parts(game: Game, design: Design) -> Iterator[Part]:
    costs = sorted({hull.cost for hull in game.hulls.values()})
    yield Choice(
        name=HULL,
        about="It sets the limits and the starting stats.",
        group="Hull",
        role="hull",
        required=True,
        fixed=True,
        options=tuple(game.hulls),
        cost=" to ".join(map(credits, dict.fromkeys([*costs[:1], *costs[-1:]]))),
        origin=game.hulls.origin(),
    )
    hull = game.hulls[design[HULL]] if design.get(HULL) in game.hulls else None
    space = next(iter(budget_names(game)), None)
    for name in game.parts:
        yield _part(Fitting(game, name, hull, space), any_hull=hull is None)


def _part(fitting: Fitting, *, any_hull: bool) -> Part:
    row = fitting.row

    def scaled(text: str, figure: str) -> str:
        return f"{text} x class" if text and any_hull and figure in map(snake, row.scales) else text

    facts = {
        "Gives": scaled(_listed(fitting.stats, signed=True), "stats"),
        "Raises": scaled(_listed(fitting.raises, signed=True), "raises"),
        "At most": "" if row.most is None else grouped(row.most),
        "Needs": ", ".join(fitting.needs),
        "Excludes": ", ".join(fitting.excludes),
    }
    told = (f"{label} {fact}." for label, fact in facts.items() if fact)
    return Count(
        name=fitting.name,
        about=" ".join([row.about, *told]).strip(),
        group=row.group or "Parts",
        size=scaled(_listed(fitting.uses), "uses"),
        cost=scaled(credits(nearest(fitting.cost)), "cost"),
        origin=row.origin(),
    )


def _listed(amounts: Mapping[str, Fraction], *, signed: bool = False) -> str:
    return ", ".join(
        f"{'+' if signed and amount > 0 else ''}{grouped(amount)} {words(name)}"
        for name, amount in amounts.items()
    )
