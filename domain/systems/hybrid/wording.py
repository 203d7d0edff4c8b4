"""Figures as they read in labels, messages and the catalogue."""

from collections.abc import Callable
from typing import TypeVar

from keelbook.domain.amounts import Exact, grouped
from keelbook.domain.packs.figures import Rows
from keelbook.domain.values.formatting import many
from keelbook.domain.values.names import words

Row = TypeVar("Row")


def tons_text(tons: Exact) -> str:
    return many(tons, "ton")


def counted(count: int, name: str) -> str:
    """`1 laser`, `4 meson guns`."""
    return many(count, words(name))


def span(
    table: Rows[Row], column: Callable[[Row], Exact], show: Callable[[Exact], str] = grouped
) -> str:
    """`2 to 47`: the least and most in one column of a table."""
    values = [column(row) for row in table.values()]
    return " to ".join(map(show, sorted({min(values), max(values)})))


def listing(table: Rows[Row], column: Callable[[Row], Exact], show: Callable[[Exact], str]) -> str:
    """`turret 1, barbette 5`: one column of a table, row by row."""
    return ", ".join(f"{name} {show(column(row))}" for name, row in table.items())
