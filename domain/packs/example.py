"""Packs whose own rows are only an example, which a referee's file replaces."""

from functools import lru_cache

from keelbook.domain.packs.overlay import changes_from, lay_over
from keelbook.domain.packs.pack import Pack
from keelbook.domain.packs.paths import is_figure, leaves
from keelbook.domain.values.documents import Document
from keelbook.domain.values.names import snake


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


@lru_cache(maxsize=8)
def _blank(pack: Pack) -> Pack:
    return Pack({"pack": pack.meta, **pack.data, **{table: {} for table in pack.example}})


def _figures(pack: Pack) -> Document:
    return {path: value for path, value in leaves(pack.data) if is_figure(path)}
