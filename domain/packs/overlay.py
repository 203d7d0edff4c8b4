"""Laying house rules over a pack, and lifting them off again.

In some packs the rows are only an example, which a referee's file replaces.
"""

from collections.abc import Callable
from typing import Any

from keelbook.domain.errors import BadPack, did_you_mean, quoted
from keelbook.domain.packs.pack import Pack
from keelbook.domain.packs.table import Matcher, is_figure, leaves, merged
from keelbook.domain.values.documents import Document
from keelbook.domain.values.names import snake

UNTITLED = "House rules"


def lay_over(pack: Pack, rules: Document) -> Pack:
    """`pack` with the figures in `rules` changed. Each is house unless listed as stated.

    Neither the order of the file nor a figure that it merely repeats changes the result's hash.
    """
    from keelbook.domain.packs.reading import read_rules  # noqa: PLC0415

    rules = read_rules(pack, rules)
    header = rules.pop("pack")
    before, given = dict(leaves(pack.data)), dict(leaves(rules))
    stated = _named(header.get("stated", ()), list(given))
    overrides = {
        path: "stated" if path in stated else "house"
        for path in sorted(given)
        if before.get(path) != given[path] or (path in stated and pack.origin(path) != "stated")
    }
    if not overrides:
        return pack
    meta = merged(pack.meta, {"overrides": overrides, "title": header.get("title") or UNTITLED})
    changes = chosen(rules, lambda path, _: path in overrides)
    data = _numbers_in_order(merged(pack.data, changes))
    # A figure with two shapes may have changed from a table to a list, or back.
    paths = dict(leaves(data))
    meta["overrides"] = {path: each for path, each in meta["overrides"].items() if path in paths}
    return Pack({"pack": meta, **data})


def changes_from(base: Pack, pack: Pack) -> Document:
    """The rules that `lay_over` needs to make `pack` of `base`."""
    before, overrides = dict(leaves(base.data)), pack.meta.get("overrides", {})
    rules = chosen(pack.data, lambda path, value: path in overrides or before.get(path) != value)
    if not rules:
        return {}
    stated = [path for path, _ in leaves(rules) if pack.origin(path) == "stated"]
    header = {"system": pack.system, "title": pack.meta["title"]}
    return {"pack": header | ({"stated": stated} if stated else {}), **rules}


def chosen(table: Document, wanted: Callable[[str, Any], bool], prefix: str = "") -> Document:
    """The figures that are wanted, by path and value, in their tables."""
    kept: Document = {}
    for key, value in table.items():
        if not isinstance(value, dict):
            if wanted(prefix + key, value):
                kept[key] = value
        elif inner := chosen(value, wanted, f"{prefix}{key}."):
            kept[key] = inner
    return kept


def _named(patterns: list[str], paths: list[str]) -> set[str]:
    spellings = {snake(path): path for path in paths}
    named: set[str] = set()
    for pattern in patterns:
        found = list(filter(Matcher([snake(pattern)]).match, spellings))
        if not found:
            tables = {path.rsplit(".", depth)[0] for path in paths for depth in (1, 2, 3)}
            hint = did_you_mean(pattern, sorted({*tables, *paths}))
            raise BadPack(f"pack.stated: {quoted(pattern)} names no figure in this file.", hint)
        named.update(spellings[spelling] for spelling in found)
    return named


def _numbers_in_order(table: Document) -> Document:
    """An added hull size belongs among its neighbours. Other new rows come last."""
    keys = sorted(table, key=int) if all(key.isdecimal() for key in table) else list(table)
    return {
        key: _numbers_in_order(table[key]) if isinstance(table[key], dict) else table[key]
        for key in keys
    }


def is_own_game(built_in: Pack, pack: Pack) -> bool:
    """Whether `pack` has rows of its own in the place of the example's."""
    return any(pack.data.get(table) != built_in.data[table] for table in built_in.example)


def with_file(built_in: Pack, rules: Document) -> Pack:
    """A file that has any of the example's tables is the whole game. Others are laid over it."""
    if not set(map(snake, rules)) & set(built_in.example):
        return lay_over(built_in, rules)
    game = lay_over(_blank(built_in), rules)
    is_the_example = _figures(game) == _figures(built_in) and lay_over(built_in, rules) is built_in
    return built_in if is_the_example else game


def as_file(built_in: Pack, pack: Pack) -> Document:
    """The rules that `with_file` needs to make `pack`."""
    return changes_from(_blank(built_in) if is_own_game(built_in, pack) else built_in, pack)


def _blank(pack: Pack) -> Pack:
    return Pack({"pack": pack.meta, **pack.data, **{table: {} for table in pack.example}})


def _figures(pack: Pack) -> Document:
    return {path: value for path, value in leaves(pack.data) if is_figure(path)}
