"""A game's hulls and parts as a catalogue, and what one unit of a part costs and does on a hull."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction

from keelbook.domain.amounts import credits, grouped, nearest
from keelbook.domain.assessment import Standing
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Choice, Count, Design, Part
from keelbook.domain.systems.freeform.figures import (
    HULL,
    Amounts,
    Floor,
    FreeformHull,
    Game,
    amounts,
    budget_names,
    texts,
)
from keelbook.domain.values.names import snake, words


class Fitting:
    """Figures are read when asked for, so that a worksheet notes each against the right line."""

    def __init__(self, game: Game, name: str, hull: FreeformHull | None, space: str | None) -> None:
        self.name, self.row = name, game.parts[name]
        self._hull, self._space = hull, space

    def scale(self, figure: str) -> Fraction:
        factor = self.row.scaling(figure)
        return self._hull.factor(factor) if self._hull and factor else Fraction(1)

    @property
    def floor(self) -> Floor | None:
        """With no hull nothing is scaled yet, so no floor applies."""
        return self.row.floor if self._hull else None

    @property
    def cost(self) -> Fraction:
        least = self.floor.cost if self.floor else 0
        return max(self.row.cost * self.scale("cost"), Fraction(least))

    @property
    def uses(self) -> dict[str, Fraction]:
        uses = amounts(self.row.uses, self.scale("uses"))
        if self._space and (size := self.row.size):
            uses[self._space] = uses.get(self._space, Fraction(0)) + size * self.scale("uses")
        return _at_least(uses, self.floor.uses if self.floor else None)

    @property
    def raises(self) -> dict[str, Fraction]:
        raises = amounts(self.row.raises, self.scale("raises"))
        return _at_least(raises, self.floor.raises if self.floor else None)

    @property
    def stats(self) -> dict[str, Fraction]:
        stats = amounts(self.row.stats, self.scale("stats"))
        return _at_least(stats, self.floor.stats if self.floor else None)

    @property
    def needs_a_larger_hull(self) -> bool:
        least = self.row.min_class
        return bool(self._hull and least and self._hull.class_ < least)

    @property
    def needs(self) -> list[str]:
        return list(map(snake, self.row.needs))

    @property
    def excludes(self) -> list[str]:
        return list(map(snake, self.row.excludes))


def _at_least(figures: dict[str, Fraction], floor: Amounts | None) -> dict[str, Fraction]:
    return figures | {name: max(figures[name], least) for name, least in amounts(floor).items()}


def fittings(game: Game, design: Design) -> dict[Fitting, int]:
    """How many of each of the game's parts a design with a hull has."""
    hull, space = game.hulls[design[HULL]], next(iter(budget_names(game)), None)
    aboard = (name for name in game.parts if name in design)
    return {Fitting(game, name, hull, space): int(design[name]) for name in aboard}


def stat_totals(hull: FreeformHull, counts: Mapping[Fitting, int]) -> dict[str, Fraction]:
    stats = amounts(hull.stats)
    for part, count in counts.items():
        for name, amount in part.stats.items():
            stats[name] = stats.get(name, Fraction(0)) + amount * count
    return stats


def stat_texts(hull: FreeformHull, counts: Mapping[Fitting, int]) -> dict[str, str]:
    """What the parts give a stat is listed, and takes the place of the hull's."""
    given: dict[str, Counter[str]] = defaultdict(Counter)
    for part, count in counts.items():
        for name, text in texts(part.row.stats).items():
            given[name][text] += count
    return texts(hull.stats) | {
        name: ", ".join(text if n == 1 else f"{n:,} x {text}" for text, n in tally.items())
        for name, tally in given.items()
    }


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
        if not (text and any_hull and (factor := row.scaling(figure))):
            return text
        least = _least(row.floor, figure) if row.floor else ""
        return f"{text} x {words(factor)}{f', at least {least}' if least else ''}"

    facts = {
        "Gives": scaled(_listed(fitting.stats, signed=True), "stats"),
        "Raises": scaled(_listed(fitting.raises, signed=True), "raises"),
        "Has": ", ".join(f"{words(name)} {text}" for name, text in texts(row.stats).items()),
        "At most": "" if row.most is None else grouped(row.most),
        "Least hull class": grouped(row.min_class) if row.min_class else "",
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


def _least(floor: Floor, figure: str) -> str:
    if figure == "cost":
        return credits(floor.cost) if floor.cost else ""
    return _listed(amounts(getattr(floor, figure)))


def _listed(amounts: Mapping[str, Fraction], *, signed: bool = False) -> str:
    return ", ".join(
        f"{'+' if signed and amount > 0 else ''}{grouped(amount)} {words(name)}"
        for name, amount in amounts.items()
    )
