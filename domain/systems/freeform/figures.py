"""The model of a game's file."""

from fractions import Fraction

from keelbook.domain.packs import CommonFigures, Figures, Rows
from keelbook.domain.packs.common import Retrofit

HULL = "hull"
SCALABLE = ("cost", "uses", "raises", "stats")


class Amounts(Rows[Fraction]):
    """By the name of a budget or a stat."""


class Hull(Figures):
    cost: int
    class_: Fraction = Fraction(1)
    build_days: int | None = None
    limits: Amounts | None = None
    stats: Amounts | None = None


class GamePart(Figures):
    cost: int
    size: Fraction = Fraction(0)
    group: str = "Parts"
    most: int | None = None
    scales: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()
    uses: Amounts | None = None
    raises: Amounts | None = None
    stats: Amounts | None = None


class GameRetrofit(Retrofit):
    budgets: Amounts


class Game(CommonFigures):
    hulls: Rows[Hull]
    parts: Rows[GamePart]  # type: ignore[assignment]
    retrofit: GameRetrofit


def amounts(table: Amounts | None, times: Fraction = Fraction(1)) -> dict[str, Fraction]:
    return {name: amount * times for name, amount in table.items()} if table else {}


def budget_names(game: Game) -> list[str]:
    """In the file's order. The first is the one that a `size` counts against."""
    limits = [hull.limits for hull in game.hulls.values()]
    return _names([*limits, *(part.raises for part in game.parts.values())])


def stat_names(game: Game) -> list[str]:
    of_hulls = [hull.stats for hull in game.hulls.values()]
    return _names([*of_hulls, *(part.stats for part in game.parts.values())])


def _names(tables: list[Amounts | None]) -> list[str]:
    return list(dict.fromkeys(name for table in tables for name in table or ()))
