"""The date, sums and balance on each line of a sheet, and which lines are entries."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from keelbook.domain.errors import BadValue, quoted
from keelbook.domain.values.dates import Calendar
from keelbook.domain.values.names import label_key, snake
from keelbook.ledger.files.workbook import NO_RESULT
from keelbook.ledger.imports.spreadsheet.actions import CALLED
from keelbook.ledger.imports.spreadsheet.cells import Grid
from keelbook.ledger.imports.spreadsheet.columns import (
    Dates,
    Numbers,
    is_dash,
    looks_dated,
    sign_of,
)
from keelbook.ledger.imports.spreadsheet.headings import DIRECTIONS, SUMS
from keelbook.ledger.imports.spreadsheet.units import scale_in_prose, scale_of

_FAILED_FORMULA = re.compile(r"#(?:REF!|DIV/0!|VALUE!|NAME\?|NUM!|NULL!|SPILL!|N/A|##+)|Err:\d{3}")
_WORDS = ("action", "description", "part", "note", "category", "ship")
_TOTAL = re.compile(r"\b(?:sub-? ?)?totals?\b")
_ONLY_A_TOTAL = re.compile(r"(?:.* )?(?:sub-? ?)?totals?(?:\W*| (?:for|of|to|in|out|\d).*)")
BALANCE = re.compile(
    r"(?:(?:opening|starting|start|initial|beginning|previous|closing|ending|final)"
    r" (?:balance|cash|funds)|(?:(?:balance|bal\.?|cash|totals?) )?"
    r"(?:(?:brought|carried) (?:forward|fwd|over|down)|[bc]/(?:f|d|fwd))|balance forward)\b.*"
    r"|(?:balance|opening|closing)\W*"
)


@dataclass(frozen=True)
class Line:
    number: int
    cells: Mapping[str, str]
    date: str
    """Empty if the line has none of its own."""
    words: str
    money_in: int
    money_out: int
    """Either is negative where its column does not show what a minus sign means."""
    balance: int | None

    @property
    def net(self) -> int:
        return self.money_in - self.money_out

    @property
    def has_sums(self) -> bool:
        return bool(self.money_in or self.money_out)

    @property
    def has_action(self) -> bool:
        return snake(self.cells.get("action", "")) in CALLED


class LineReader:
    """Parses lines. It scans whole columns first, since one cell may show how another is meant."""

    def __init__(self, grid: Grid, calendar: Calendar | None) -> None:
        self.dates = Dates(grid.column("date"), calendar)
        money = [name for name in (*SUMS, "balance") if name in grid.titles]
        self._numbers = {
            name: Numbers(grid.column(*money), scale_of(grid.titles[name], name), grid.delimiter)
            for name in money
        }
        # Some sheets put a minus on every payment.
        self._out_sign = 1 if 1 in map(sign_of, grid.column("money_out")) else -1

    def read(self, number: int, cells: Mapping[str, str]) -> Line:
        _check_formulas(cells)
        sums = {
            name: numbers.credits(cells[name], "The balance" if name == "balance" else "The sum")
            for name, numbers in self._numbers.items()
            if name in cells
        }
        signed = sums.get("amount", 0)
        if signed and "direction" in cells:
            signed = _directed(signed, cells["direction"])
        money_in, money_out = sums.get("money_in", 0), sums.get("money_out", 0) * self._out_sign
        if not (money_in or money_out):
            money_in, money_out = max(signed, 0), max(-signed, 0)
        elif signed and abs(signed) != abs(money_in - money_out):
            raise BadValue("It has two different sums.", "Keep one.")
        typed = cells.get("date", "")
        words = next((cells[name] for name in _WORDS if name in cells), "")
        is_a_title = not looks_dated(typed) and (
            _names_no_entry(typed) or not (any(sums.values()) or cells.keys() & {"action", "part"})
        )
        date = "" if is_a_title or not typed or is_dash(typed) else self.dates.read(typed)
        words = typed if is_a_title and (_names_no_entry(typed) or not words) else words
        # A dash for a balance may be a zero or a gap, so nothing is checked against it.
        balance = None if is_dash(cells.get("balance", "")) else sums.get("balance")
        return Line(number, cells, date, label_key(words), money_in, money_out, balance)


def check_no_stray_unit(grid: Grid, lines: Iterable[Line]) -> None:
    """A title such as `All sums in MCr` may be meant for every sum, or for none."""
    money = (name for name in (*SUMS, "price") if name in grid.titles)
    if bare := [grid.titles[name] for name in money if not scale_of(grid.titles[name], name)]:
        asides = (cell for line in lines if not line.date for cell in line.cells.values())
        for cell in (*grid.above, *asides):
            if unit := scale_in_prose(cell):
                raise BadValue(
                    f"{quoted(cell)} gives a unit, and the heading {quoted(bare[0])} does not.",
                    f"Head the column {quoted(f'{bare[0]} ({unit})')}, or reword that cell.",
                )


def _names_no_entry(words: str) -> bool:
    return bool(_TOTAL.search(label_key(words)) or BALANCE.fullmatch(label_key(words)))


def _directed(amount: int, word: str) -> int:
    sign = DIRECTIONS.get(label_key(word))
    if sign is None or (sign > 0 > amount):
        raise BadValue(f"{quoted(word)} does not say which way its sum goes.", "Write in or out.")
    return sign * abs(amount)


def _check_formulas(cells: Mapping[str, str]) -> None:
    for column, text in cells.items():
        if text == NO_RESULT:
            raise BadValue(
                f"Its {column} is a formula whose result was never saved.",
                "Open the workbook in a spreadsheet, and save it.",
            )
        if column != "note" and _FAILED_FORMULA.fullmatch(text):
            raise BadValue(f"Its {column} shows the error {text}.", "Mend the cell.")


Kind = Literal["entry", "balance", "aside", "unclear"]
"""An aside is a heading, a total or a line with no sum. An unclear line may be a total."""


def sorted_out(lines: Iterable[Line], *, is_log: bool) -> Iterator[tuple[Line, Kind]]:
    """What each line is. A total is told by its words, and by adding up the lines above it."""
    sums = (0, 0, 0)
    starts: tuple[set[int], ...] = ({0}, {0}, {0})
    balances: list[int] = []
    for line in lines:
        own = (line.money_in, line.money_out, line.net)
        fits = [now - part in start for now, part, start in zip(sums, own, starts, strict=True)]
        adds_up = fits[2] or all(fit for fit, part in zip(fits[:2], own, strict=False) if part)
        moves = line.balance is not None and line.balance not in balances[:1] + balances[-1:]
        kind = _kind_in_a_log(line) if is_log else None
        kind = kind or _kind(line, adds_up=adds_up, moves=moves)
        yield line, kind
        if kind in ("entry", "balance"):
            sums = (sums[0] + own[0], sums[1] + own[1], sums[2] + own[2])
            balances += [] if line.balance is None else [line.balance]
        if kind != "entry":
            for start, now in zip(starts, sums, strict=True):
                start.add(now)


def _kind_in_a_log(line: Line) -> Kind | None:
    if line.has_action:
        return "entry"
    if BALANCE.fullmatch(line.words):
        return "balance" if line.has_sums or line.balance is not None else "aside"
    if _TOTAL.search(line.words) and not line.has_sums:
        return "aside"
    has_content = line.date or line.cells.keys() & {"ship", "action", "part"}
    return "entry" if has_content and not line.has_sums else None


def _kind(line: Line, *, adds_up: bool, moves: bool) -> Kind:
    """`moves` says that the running balance changes on this line."""
    if BALANCE.fullmatch(line.words) and (line.has_sums or line.balance is not None):
        return "balance"
    called_total, only_total = _TOTAL.search(line.words), _ONLY_A_TOTAL.fullmatch(line.words)
    if not line.has_sums:
        return "aside" if line.balance is None or called_total else "balance"
    if moves and (line.date or not only_total):
        return "entry"
    if line.words and not called_total:
        both_sides = line.money_in and line.money_out
        return "aside" if both_sides and adds_up and not line.date else "entry"
    if line.date and not line.words:
        return "entry"
    if adds_up or (only_total and not line.date):
        return "aside"
    return "entry" if line.date and not only_total else "unclear"
