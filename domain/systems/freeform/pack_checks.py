"""Mistakes in a game's file that its schema cannot see: names that lead nowhere."""

from collections.abc import Collection, Iterable

from keelbook.domain.errors import BadPack, did_you_mean, quoted
from keelbook.domain.systems.freeform.figures import SCALABLE, Game, budget_names
from keelbook.domain.values.names import snake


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
    _check_for_slips(game)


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


def _check_for_slips(game: Game) -> None:
    """Any name makes a budget. One that nothing uses, much like one that is used, is misspelt."""
    used = {name for part in game.parts.values() for name in part.uses or ()}
    tables = {f"hulls.{name}.limits": hull.limits for name, hull in game.hulls.items()}
    tables |= {f"parts.{name}.raises": part.raises for name, part in game.parts.items()}
    for path, table in tables.items():
        names = list(table or ())
        for name in names:
            if name not in used and (hint := did_you_mean(name, sorted(used.difference(names)))):
                raise BadPack(f"{path}.{name}: no part uses that.", hint)
