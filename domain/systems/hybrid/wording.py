"""Figures as they read in labels, messages and the catalogue."""

from collections.abc import Callable

from keelbook.domain.amounts import Exact, grouped
from keelbook.domain.names import words
from keelbook.domain.packs import Table


def tons_text(tons: Exact) -> str:
    return f"{grouped(tons)} {'ton' if tons == 1 else 'tons'}"


def counted(count: int, name: str) -> str:
    """`1 laser`, `4 meson guns`."""
    return f"{count:,} {words(name)}{'' if count == 1 else 's'}"


def span(table: Table, column: str, show: Callable[[Exact], str] = grouped) -> str:
    """`2 to 47`: the least and most in one column of a table."""
    values = [row.number(column) for _, row in table.rows()]
    return " to ".join(map(show, sorted({min(values), max(values)})))


def listing(table: Table, column: str, show: Callable[[Exact], str]) -> str:
    """`turret 1, barbette 5`: one column of a table, row by row."""
    return ", ".join(f"{name} {show(row.number(column))}" for name, row in table.rows())
