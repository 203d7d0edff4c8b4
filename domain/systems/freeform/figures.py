"""The model of a game's file."""

from collections.abc import Iterable
from fractions import Fraction

from keelbook.domain.packs import CommonFigures, Figures, Rows
from keelbook.domain.packs.common import Retrofit
from keelbook.domain.values.names import snake

HULL = "hull"
CLASS = "class"
SCALABLE = ("cost", "uses", "raises", "stats")


class Amounts(Rows[Fraction]):
    """By the name of a budget or a stat."""


class Stats(Rows[Fraction | str]):
    """By name: numbers, which add up, and text."""


class Floor(Figures):
    """The least that each scaled figure comes to, for one unit."""

    cost: int = 0
    uses: Amounts | None = None
    raises: Amounts | None = None
    stats: Amounts | None = None


class FreeformHull(Figures):
    cost: int
    class_: Fraction = Fraction(1)
    build_days: int | None = None
    factors: Amounts | None = None
    limits: Amounts | None = None
    stats: Stats | None = None

    def factor(self, name: str) -> Fraction:
        return self.factors[name] if self.factors and name != CLASS else self.class_


class GamePart(Figures):
    cost: int
    size: Fraction = Fraction(0)
    group: str = "Parts"
    most: int | None = None
    min_class: Fraction | None = None
    scales: tuple[str, ...] = ()
    """It may also be a table, so read it with `scaling`."""
    floor: Floor | None = None
    needs: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()
    uses: Amounts | None = None
    raises: Amounts | None = None
    stats: Stats | None = None

    def scaling(self, figure: str) -> str | None:
        """The name of the hull's factor that multiplies a figure, if one does."""
        if not self._table.has_table("scales"):
            return CLASS if figure in map(snake, self.scales) else None
        table = self._table["scales"]
        return snake(table.read(figure)) if figure in table else None

    @property
    def scaled(self) -> list[str]:
        """The figures that scale, as the file spells them."""
        return list(self._table["scales"] if self._table.has_table("scales") else self.scales)


class GameDamage(Figures):
    points: tuple[str, ...]
    point_cost: Rows[int]


class GameRetrofit(Retrofit):
    budgets: Amounts


class Game(CommonFigures):
    hulls: Rows[FreeformHull]
    parts: Rows[GamePart]  # type: ignore[assignment]
    retrofit: GameRetrofit
    damage: GameDamage


def amounts(table: Amounts | Stats | None, times: Fraction = Fraction(1)) -> dict[str, Fraction]:
    entries = table.items() if table else ()
    return {name: amount * times for name, amount in entries if not isinstance(amount, str)}


def texts(table: Stats | None) -> dict[str, str]:
    return {name: text for name, text in (table.items() if table else ()) if isinstance(text, str)}


def budget_names(game: Game) -> list[str]:
    """In the file's order. The first is the one that a `size` counts against."""
    limits = [hull.limits for hull in game.hulls.values()]
    return _names([*limits, *(part.raises for part in game.parts.values())])


def stat_tables(game: Game) -> dict[str, Stats | None]:
    """Each hull's and part's stats, by their path in the file."""
    of_hulls = {f"hulls.{name}.stats": hull.stats for name, hull in game.hulls.items()}
    return of_hulls | {f"parts.{name}.stats": part.stats for name, part in game.parts.items()}


def stat_names(game: Game) -> list[str]:
    """Those that are numbers."""
    return _names(map(amounts, stat_tables(game).values()))


def _names(tables: Iterable[Iterable[str] | None]) -> list[str]:
    return list(dict.fromkeys(name for table in tables for name in table or ()))
