"""Printing with rich. Markup is off throughout, so a user's text stays text."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import TextIO, TypeVar

from rich.console import Console
from rich.segment import Segment, Segments
from rich.text import Text

from keelbook.cli.columns import Column, lay_out
from keelbook.domain.amounts import credits

Cell = str | Text
_NUMBERS = (">Event", "=Item")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def escape_controls(text: str) -> str:
    """A book from elsewhere, or a file's name, may hold characters that would drive a terminal."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def say(content: Cell = "", style: str = "", *, indent: int = 0) -> None:
    text = Text(content, style) if isinstance(content, str) else content
    _print([Column()], [[text]], indent)


@lru_cache(maxsize=1)
def _console(stream: TextIO) -> Console:
    return Console(file=stream, markup=False, emoji=False, highlight=False)


def _print(columns: Sequence[Column], rows: Sequence[Sequence[Text]], indent: int) -> None:
    console = _console(sys.stdout)
    lines = lay_out(console, columns, rows, indent)
    console.print(Segments(piece for line in lines for piece in _trimmed(line)), crop=False)


def _trimmed(line: list[Segment]) -> list[Segment]:
    """A line without the padding that a table leaves at its end."""
    pieces = [Segment(escape_controls(piece.text), piece.style) for piece in line]
    while pieces and not pieces[-1].text.strip():
        pieces.pop()
    if pieces:
        pieces[-1] = Segment(pieces[-1].text.rstrip(), pieces[-1].style)
    return [*pieces, Segment.line()]


def print_error(message: str, label: str = "Error") -> None:
    print(f"{label}: {escape_controls(message)}", file=sys.stderr)


def heading(text: str) -> None:
    say()
    say(text, "bold")


def table(
    headers: Sequence[str], rows: Iterable[Sequence[Cell]], *, headed: bool = True, indent: int = 0
) -> None:
    """A header that starts with `>` is a column of figures, and with `=` one that never wraps."""
    rows = list(rows)
    # The players' view has no numbers to put in these.
    shown = [n for n, h in enumerate(headers) if h not in _NUMBERS or any(row[n] for row in rows)]
    columns = [Column(not headers[n].startswith((">", "=")), ">" in headers[n][:1]) for n in shown]
    grid = [[Text(headers[n].lstrip(">=").strip(), "dim") for n in shown]] if headed else []
    grid += [[_as_text(row[n]) for n in shown] for row in rows]
    if grid:
        _print(columns, grid, indent)


def _as_text(cell: Cell) -> Text:
    return Text(cell) if isinstance(cell, str) else cell


def sums(*rows: tuple[str, int]) -> None:
    table(["=", ">"], [(label, credits(amount)) for label, amount in rows], headed=False)


def labelled(label: str, messages: Iterable[str], style: str = "") -> None:
    labelled_together((label, messages, style))


def labelled_together(*kinds: tuple[str, Iterable[str], str]) -> None:
    """Several kinds of message, each with its label and style, in one pair of columns."""
    if rows := [(Text(label, style), each) for label, text, style in kinds for each in text]:
        table(["=", ""], rows, headed=False)


def stacked(first: Cell, *others: str) -> Text:
    """A cell with quieter lines beneath it."""
    return Text.assemble(first, *((f"\n{line}", "dim") for line in others if line))


def format_value(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | Decimal):
        return f"{value:,}" if value == int(value) else f"{value:,.2f}".rstrip("0").rstrip(".")
    return "-" if value is None else str(value)


def house_note(system: str, figures: Sequence[str]) -> None:
    """For the few screens that set or explain a price, not as a footer on every one."""
    if figures:
        some = "1 house figure" if len(figures) == 1 else f"{len(figures):,} house figures"
        say(f"Rests on {some}: keelbook rules export {system} --house-only", "dim")


T = TypeVar("T")
_WORTH_SHOWING = 5_000


def track(events: Iterable[T], total: int) -> Iterable[T]:
    """`total` is 0 if it is unknown."""
    if 0 < total < _WORTH_SHOWING or not sys.stderr.isatty():
        return events
    from rich.progress import Progress  # noqa: PLC0415

    def shown() -> Iterator[T]:
        # Standard output is left alone, since a dump may be going there.
        with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            yield from bar.track(events, total or None, description="Events")

    return shown()
