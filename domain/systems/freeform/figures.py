"""The model of a game's file, and the check that every name in it refers to something."""

from collections.abc import Collection, Iterable
from fractions import Fraction

from keelbook.domain.errors import BadPack, did_you_mean, quoted
from keelbook.domain.packs import CommonFigures, Figures, Rows
from keelbook.domain.packs.common import Retrofit
from keelbook.domain.values.names import snake

HULL = "hull"
SCALABLE = ("cost", "uses", "raises", "stats")


class Amounts(Rows[Fraction]):
    """By the name of a budget or a stat."""


class FreeformHull(Figures):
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
    hulls: Rows[FreeformHull]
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


def check_game(game: Game) -> None:
    if not list(game.hulls):
        raise BadPack(
            "hulls: the file is the whole game, so it needs a hull.",
            "Add [hulls.NAME] with a cost.",
        )
    budgets, parts = budget_names(game), list(game.parts)
    for name, part in game.parts.items():
        _check_budgets(f"parts.{name}.uses", part.uses or (), budgets)
        if part.size and not budgets:
            raise BadPack(f"parts.{name}.size: no hull has a limit for it to count against.")
        _check_names(f"parts.{name}.scales", part.scales, SCALABLE, "figure that can scale")
        others = [other for other in parts if other != name]
        _check_names(f"parts.{name}.needs", part.needs, others, "other part")
        _check_names(f"parts.{name}.excludes", part.excludes, others, "other part")
        if both := set(map(snake, part.needs)) & set(map(snake, part.excludes)):
            raise BadPack(f"parts.{name}.excludes: it also needs {min(both)}.", "Keep one.")
    _check_budgets("retrofit.budgets", game.retrofit.budgets, budgets)
    _check_typos(game)


def _check_budgets(path: str, names: Iterable[str], budgets: Collection[str]) -> None:
    for name in names:
        if name not in budgets:
            hint = did_you_mean(name, budgets) or "Add it to a hull's limits."
            raise BadPack(f"{path}.{name}: no hull has that limit.", hint)


def _check_names(path: str, names: Iterable[str], known: Collection[str], what: str) -> None:
    for name in names:
        if snake(name) not in known:
            hint = did_you_mean(name, known) or f"Choose from {', '.join(list(known)[:40])}."
            raise BadPack(f"{path}: {quoted(name)} is no {what}.", hint if known else "")


def _check_typos(game: Game) -> None:
    """Any name makes a budget. One that nothing uses, much like one that is used, is misspelt."""
    used = {name for part in game.parts.values() for name in part.uses or ()}
    tables = {f"hulls.{name}.limits": hull.limits for name, hull in game.hulls.items()}
    tables |= {f"parts.{name}.raises": part.raises for name, part in game.parts.items()}
    for path, table in tables.items():
        names = list(table or ())
        for name in names:
            if name not in used and (hint := did_you_mean(name, sorted(used.difference(names)))):
                raise BadPack(f"{path}.{name}: no part uses that.", hint)
