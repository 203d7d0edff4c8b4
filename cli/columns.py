"""Rows set out in columns. rich wraps the text, but its `Table` is slower than most commands."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment
from rich.text import Text

GAP = 2
NARROWEST = 8
"""A terminal too narrow for this is overrun, so that no figure is ever cut."""


class Column(NamedTuple):
    wraps: bool = True
    to_the_right: bool = False


def lay_out(
    console: Console, columns: Sequence[Column], rows: Sequence[Sequence[Text]], indent: int
) -> Iterator[list[Segment]]:
    """The table, line by line."""
    widths = _widths(columns, rows, console.width - indent)
    for row in rows:
        cells = (_wrapped(console, cell, width) for cell, width in zip(row, widths, strict=True))
        for texts in zip_longest(*cells, fillvalue=Text()):
            line = [Segment(" " * indent)]
            for text, width, column in zip(texts, widths, columns, strict=True):
                room = width - text.cell_len
                before = room if column.to_the_right else 0
                styled = Segment.apply_style(text.render(console), console.get_style(text.style))
                line += [Segment(" " * before), *styled, Segment(" " * (room - before + GAP))]
            yield line


def _widths(columns: Sequence[Column], rows: Sequence[Sequence[Text]], room: int) -> list[int]:
    """Each as wide as its longest line. If that is too much, the widest that may wrap give way."""
    widths = [
        max(cell_len(line) for cell in cells for line in cell.plain.expandtabs().split("\n"))
        for cells in zip(*rows, strict=True)
    ]
    wrapping = sorted((n for n, each in enumerate(columns) if each.wraps), key=widths.__getitem__)
    room -= GAP * (len(widths) - 1) + sum(widths) - sum(widths[n] for n in wrapping)
    for done, n in enumerate(wrapping):
        widths[n] = min(widths[n], max(room // (len(wrapping) - done), NARROWEST))
        room -= widths[n]
    return widths


def _wrapped(console: Console, cell: Text, width: int) -> Sequence[Text]:
    if cell.plain.isprintable() and cell.cell_len <= width:
        return [cell]
    return list(cell.wrap(console, width, overflow="fold"))
