"""The answer to a query: a table where that fits the terminal, and else one record at a time."""

from collections.abc import Iterator

from rich.cells import cell_len
from rich.console import Console
from typer import echo

from keelbook.cli.printing import inert
from keelbook.projections.tables.query import Answer, Cell


def show_answer(answer: Answer) -> None:
    # `printing.table` wraps and styles each cell, which is slow over thousands of rows.
    grid = [[_text(name) for name in answer.columns]]
    grid += [[_text(cell) for cell in row.values()] for row in answer.rows]
    widths = [max(map(cell_len, column)) for column in zip(*grid, strict=True)]
    fits = len(widths) == 1 or sum(widths) + 2 * (len(widths) - 1) <= Console().width
    for line in _table(answer, grid, widths) if fits else _records(grid[0], grid[1:]):
        echo(line.rstrip())
    if not answer.rows:
        echo("No rows.")


def _table(answer: Answer, grid: list[list[str]], widths: list[int]) -> Iterator[str]:
    worded = [any(isinstance(row[name], str) for row in answer.rows) for name in answer.columns]
    for row in grid:
        yield "  ".join(map(_padded, row, widths, worded))


def _records(names: list[str], rows: list[list[str]]) -> Iterator[str]:
    width = max(map(cell_len, names))
    for place, row in enumerate(rows):
        if place:
            yield ""
        for name, cell in zip(names, row, strict=True):
            yield f"{_padded(name, width, True)}  {cell}"


def _padded(text: str, width: int, to_the_left: bool) -> str:
    room = " " * (width - cell_len(text))
    return text + room if to_the_left else room + text


def _text(cell: Cell) -> str:
    return "-" if cell is None else inert(str(cell)).replace("\n", "\\n").replace("\t", " ")
