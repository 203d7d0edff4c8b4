"""The check that every name in a game's file refers to something."""

from collections.abc import Collection, Iterable

from keelbook.domain.errors import BadPack, did_you_mean, quoted
from keelbook.domain.parts.extras import CUSTOM
from keelbook.domain.systems.freeform.figures import (
    CLASS,
    HULL,
    SCALABLE,
    Game,
    GamePart,
    amounts,
    budget_names,
    stat_names,
    stat_tables,
    texts,
)
from keelbook.domain.values.names import snake


def check_game(game: Game) -> None:
    if not list(game.hulls):
        raise BadPack(
            "hulls: the file is the whole game, so it needs a hull.",
            "Add [hulls.NAME] with a cost.",
        )
    for name, hull in game.hulls.items():
        if CLASS in (hull.factors or ()):
            raise BadPack(f"hulls.{name}.factors.class: that is no factor.", "Put it beside cost.")
    budgets, parts = budget_names(game), list(game.parts)
    for name, part in game.parts.items():
        _check_budgets(f"parts.{name}.uses", part.uses or (), budgets)
        if part.size and not budgets:
            raise BadPack(f"parts.{name}.size: no hull has a limit for it to count against.")
        _check_scales(game, f"parts.{name}.scales", part)
        _check_floor(f"parts.{name}.floor", part, budgets)
        others = [other for other in parts if other != name]
        _check_names(f"parts.{name}.needs", part.needs, others, "other part")
        _check_names(f"parts.{name}.excludes", part.excludes, others, "other part")
        if both := set(map(snake, part.needs)) & set(map(snake, part.excludes)):
            raise BadPack(f"parts.{name}.excludes: it also needs {min(both)}.", "Keep one.")
    _check_budgets("retrofit.budgets", game.retrofit.budgets, budgets)
    _check_typos(game)
    _check_stats(game)
    _check_damage(game)


def _check_scales(game: Game, path: str, part: GamePart) -> None:
    _check_names(path, part.scaled, SCALABLE, "figure that can scale")
    factors = {name: [CLASS, *(hull.factors or ())] for name, hull in game.hulls.items()}
    known = list(dict.fromkeys(factor for each in factors.values() for factor in each))
    for figure in SCALABLE:
        if (factor := part.scaling(figure)) is None:
            continue
        _check_names(f"{path}.{figure}", [factor], known, "factor of any hull")
        if lacking := [hull for hull in factors if factor not in factors[hull]]:
            raise BadPack(
                f"hulls.{lacking[0]}.factors: lacks {factor}, which {path}.{figure} names.",
                "Give it to every hull.",
            )


def _check_floor(path: str, part: GamePart, budgets: list[str]) -> None:
    if (floor := part.floor) is None:
        return
    floors = {"cost": floor.cost, "uses": floor.uses, "raises": floor.raises, "stats": floor.stats}
    for figure in SCALABLE:
        if floors[figure] and not part.scaling(figure):
            raise BadPack(f"{path}.{figure}: that figure does not scale.", "Add it to scales.")
    used = [*(part.uses or ()), *(budgets[:1] if part.size else ())]
    _check_names(f"{path}.uses", floor.uses or (), used, "budget that the part uses")
    _check_names(f"{path}.raises", floor.raises or (), amounts(part.raises), "limit that it raises")
    _check_names(f"{path}.stats", floor.stats or (), amounts(part.stats), "number among its stats")


def _check_stats(game: Game) -> None:
    tables = stat_tables(game)
    numbers = {name: path for path, table in tables.items() for name in amounts(table)}
    for path, table in tables.items():
        for name, text in texts(table).items():
            if name in numbers:
                raise BadPack(
                    f"{path}.{name}: {quoted(text)} is text, and {numbers[name]}.{name} a number.",
                    "Make the stat one or the other everywhere. A number as text needs a word.",
                )
            if not text:
                raise BadPack(f"{path}.{name}: is empty.", "Give it a number or some text.")


def _check_damage(game: Game) -> None:
    _check_names("damage.points", game.damage.points, stat_names(game), "stat that is a number")
    points = list(map(snake, game.damage.points))
    _check_names("damage.point_cost", game.damage.point_cost, points, "stat in damage.points")
    for name in points:
        if name in (HULL, CUSTOM, *game.parts):
            raise BadPack(
                f"damage.points: a hit on {name} would mean the part of that name.",
                f"Rename the stat, as {name}_points.",
            )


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
