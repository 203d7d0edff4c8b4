"""Reading a whole sheet: its rows in the order of time, checked against its running balance."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import pairwise

from keelbook.domain.amounts import credits
from keelbook.domain.errors import BadValue, Option, Refusal, quoted
from keelbook.domain.values.dates import Calendar, day_number
from keelbook.domain.values.formatting import many
from keelbook.domain.values.names import label_key
from keelbook.ledger.imports.spreadsheet.actions import ACTIONS, FOUNDING
from keelbook.ledger.imports.spreadsheet.cells import Grid
from keelbook.ledger.imports.spreadsheet.columns import is_dash
from keelbook.ledger.imports.spreadsheet.job import Row
from keelbook.ledger.imports.spreadsheet.lines import (
    Kind,
    Line,
    LineReader,
    check_no_stray_unit,
    sorted_out,
)
from keelbook.ledger.imports.spreadsheet.rows import Defaults, RowReader, action_of, money_rows


@dataclass(frozen=True)
class Opening:
    """What the sheet's account held before its first entry."""

    number: int
    date: str
    amount: int
    balance: int | None = None
    """If no row states the sum: the first balance, from which it was worked out."""


class SheetReading:
    """A bad row is noted in `errors` and passed over, so that all of them can be listed."""

    def __init__(self, grid: Grid, calendar: Calendar | None, defaults: Defaults) -> None:
        self._grid, self.defaults = grid, defaults
        self.errors: dict[int, Refusal] = {n: BadValue(why) for n, why in grid.errors.items()}
        self.remarks = list(grid.remarks)
        self.rows: list[Row] = []
        self.opening: Opening | None = None
        if not (grid.is_log or defaults.ship or defaults.owner or grid.column("ship", "owner")):
            raise BadValue(
                "it is an account sheet, and does not say whose.",
                "Give the ship with ",
                Option("name"),
                ", or the owner with ",
                Option("owner"),
                ".",
            )
        self._lines = LineReader(grid, calendar)
        self._log = RowReader(grid, defaults) if grid.is_log else None
        lines = self._kept(self._parsed())
        backwards = _runs_backwards([line for line, kind in lines if kind == "entry" and line.date])
        lines = self._dated(lines)
        if backwards:
            lines.reverse()
            self.remarks.append(
                "The file runs from newest to oldest, so each day's rows were taken bottom up."
            )
        self._follow(lines)
        self._check_signs()
        self._remark_on_dashes()

    @contextmanager
    def _row(self, number: int) -> Iterator[None]:
        try:
            yield
        except Refusal as error:
            self.errors.setdefault(number, error)

    def _parsed(self) -> Iterator[Line]:
        for number, cells in self._grid.rows.items():
            with self._row(number):
                yield self._lines.read(number, cells)

    def _kept(self, lines: Iterable[Line]) -> list[tuple[Line, Kind]]:
        kinds = list(sorted_out(lines, is_log=self._grid.is_log))
        asides = [line for line, kind in kinds if kind == "aside"]
        check_no_stray_unit(self._grid, asides)
        if asides:
            numbers = ", ".join(str(line.number) for line in asides[:20])
            self.remarks.append(
                f"{many(len(asides), 'row')} held a heading, a total or no sum, and so no entry:"
                f" {numbers}{', ...' if asides[20:] else '.'}"
            )
        for line in (line for line, kind in kinds if kind == "unclear"):
            self.errors[line.number] = BadValue(
                "It may be a total or an entry: it does not add up the rows above it.",
                "Delete it, or give it a description without the word total.",
            )
        return kinds

    def _dated(self, kinds: Sequence[tuple[Line, Kind]]) -> list[tuple[Line, Kind]]:
        """An empty date is that of the row above. In a log, the import's own date comes first."""
        given = self._lines.dates.read(self.defaults.date) if self.defaults.date else ""
        first = next((line.date for line, _ in kinds if line.date), "")
        dated: list[tuple[Line, Kind]] = []
        above = ""
        for line, kind in kinds:
            above = line.date or above
            date = line.date or (given or above if self._log else above or given)
            if kind == "balance":
                dated.append((replace(line, date=date or first), kind))
            elif kind == "entry" and date:
                dated.append((replace(line, date=date), kind))
            elif kind == "entry":
                self.errors[line.number] = BadValue("It has no date.", "Fill it in.")
        return dated

    def _follow(self, lines: Sequence[tuple[Line, Kind]]) -> None:
        """Read the entries, and keep the sum of them beside each balance that the sheet gives."""
        stated: list[tuple[Line, int, int]] = []
        ours = 0
        for place, (line, kind) in enumerate(lines):
            start = stated[0][1] - stated[0][2] if stated else 0
            figure = line.balance
            if kind == "balance" and figure is None:
                # A sum that is carried down is written on the other side.
                figure = -line.net if place and -line.net == start + ours else line.net
            elif kind == "entry" or (place and line.net and figure == start + ours + line.net):
                with self._row(line.number):
                    rows = self._rows_of(line, None if figure is None else figure - start - ours)
                    self.rows += rows
                    ours += sum((row.price or 0) * _flow(row) for row in rows)
            if figure is not None:
                stated.append((line, figure, ours))
        if stated and not self.errors:
            self._check_balance(stated, opens=lines[0][1] == "balance")

    def _rows_of(self, line: Line, change: int | None) -> list[Row]:
        """`change` is by how much the sheet's balance moves."""
        if self._log and ("action" in line.cells or not line.has_sums):
            return [self._log.read(line)]
        if min(line.money_in, line.money_out) < 0:
            if change not in (line.net, abs(line.money_in) - abs(line.money_out)):
                raise BadValue(
                    "Its minus sign may mean money out, or a refund, since others in its column"
                    " have none.",
                    "Write the sum without a sign, under money in or money out.",
                )
            line = replace(line, money_in=max(change, 0), money_out=max(-change, 0))
        return money_rows(line, self.defaults)

    def _check_balance(self, stated: Sequence[tuple[Line, int, int]], *, opens: bool) -> None:
        """Each has a line, its balance, and the sum of the entries as far as that line."""
        (first, figure, ours), *rest = stated
        start = figure - ours
        if not opens and any(balance == so_far for _, balance, so_far in rest[:1]):
            start = 0
        for line, balance, so_far in stated:
            if balance != start + so_far:
                turned = all(theirs + own == figure + ours for _, theirs, own in rest)
                self.errors[line.number] = self._differing(balance, start + so_far, turned)
                return
        if start:
            date = first.date if opens or not self.rows else self.rows[0].date
            self.opening = Opening(first.number, date, start, None if opens else figure)

    def _differing(self, theirs: int, ours: int, turned: bool) -> Refusal:
        cause = f"Its balance is {credits(theirs)}, but ours is {credits(ours)}."
        titles = self._grid.titles
        if turned and {"money_in", "money_out"} <= titles.keys():
            swap = f"{quoted(titles['money_out'])} as money_in and {quoted(titles['money_in'])}"
            return BadValue(cause, f"The sheet adds up if you map {swap} as money_out.")
        return BadValue(cause, "Mend its sum or its balance, or add the row that is missing.")

    def _check_signs(self) -> None:
        """One column of sums must show which way they go."""
        titles, cells = self._grid.titles, self._grid.column("amount")
        told = titles.keys() & {"direction", "money_in", "money_out"} or self._grid.column(
            "balance"
        )
        if told or not cells or self.errors or not self.rows:
            return
        if all(_flow(row) > 0 for row in self.rows) and not any(c[0] == "+" for c in cells):
            raise BadValue(
                f"no sum under {quoted(titles['amount'])} has a sign, so they may be money in or"
                " money out.",
                "Put a minus on the payments, or give ",
                Option("column", f"{titles['amount']}=money_in"),
                " or ",
                Option("column", f"{titles['amount']}=money_out"),
                ".",
            )

    def _remark_on_dashes(self) -> None:
        for row in self.rows:
            typed = self._grid.rows[row.number].get("price", "")
            if is_dash(typed) and not row.price and ACTIONS[row.action].price != "none":
                self.remarks.append(
                    f"A dash under price was read as Cr0, first in row {row.number}. An empty cell"
                    " gives the rules' price."
                )
                return


def _flow(row: Row) -> int:
    return row.flow or ACTIONS[row.action].flow


def _runs_backwards(lines: Sequence[Line]) -> bool:
    """Each ship's own rows decide, since a log may be grouped by ship. Failing that, all do."""
    by_ship = defaultdict(list)
    for line in lines:
        by_ship[label_key(line.cells.get("ship", ""))].append(line)
    forwards = sum(_steps(own) + _founds(own[0]) - _founds(own[-1]) for own in by_ship.values())
    return (forwards or _steps(lines) or _balance_steps(lines)) < 0


def _founds(line: Line) -> bool:
    return line.has_action and action_of(line.cells) in FOUNDING


def _steps(lines: Sequence[Line]) -> int:
    """The steps forward in time, less those back."""
    days = (day_number(line.date) for line in lines)
    return sum((after > before) - (after < before) for before, after in pairwise(days))


def _balance_steps(lines: Sequence[Line]) -> int:
    """The balances that follow from the row above, less those that follow from the row below."""
    return sum(
        (b.balance - a.balance == b.net) - (a.balance - b.balance == a.net)
        for a, b in pairwise(lines)
        if a.balance is not None and b.balance is not None
    )
