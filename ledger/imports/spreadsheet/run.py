"""Entering a referee's spreadsheet: every new row in date order, or none. See docs/exchange.md."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile

from keelbook.domain.calendars import day_number
from keelbook.domain.errors import BadValue, Clash, IllegalDesign, Option, Refusal
from keelbook.domain.names import label_key
from keelbook.ledger.imports.spreadsheet.actions import ALTERING, RowCommands
from keelbook.ledger.imports.spreadsheet.cells import Grid
from keelbook.ledger.imports.spreadsheet.rows import FITTING, Dates, Row, is_aside, read_row
from keelbook.ledger.storage.chain import Track
from keelbook.projections.tables.lookup import Tables

_MOST_IN_ONE_REFIT = 50
_ROWS_WORTH_A_BAR = 200


@dataclass(frozen=True)
class EnteredRows:
    """One command, and the rows that it came from."""

    rows: tuple[int, ...]
    ship: str
    date: str
    summary: str
    credits: int


@dataclass(frozen=True)
class ImportedRows:
    file: str
    recorded: bool
    """False for a dry run, and when no row is new."""
    added: int
    skipped: int
    """The rows that an earlier import entered."""
    entries: tuple[EnteredRows, ...]
    remarks: tuple[str, ...]


class SpreadsheetImport:
    """One attempt. A bad row is noted and passed over, so that all of them can be listed."""

    def __init__(self, commands: RowCommands, grid: Grid, source: str, dates: Dates) -> None:
        self._commands, self._source, self._tables = commands, source, commands.writer.tables
        self._errors: dict[tuple[int, ...], Refusal] = {
            (number,): BadValue(cause) for number, cause in grid.errors.items()
        }
        self._remarks = list(grid.remarks)
        self._entries: list[EnteredRows] = []
        self._unbuilt: set[str] = set()
        self._rows = list(self._read(grid, dates))
        self._marks = self._new_marks()
        self._renamed = {
            label_key(row.ship): row.value or row.part
            for row in self._rows
            if row.action == "rename"
        }

    def run(self, track: Track, *, dry_run: bool) -> ImportedRows:
        fresh = [row for row in self._rows if row.number in self._marks]
        fresh.sort(key=lambda row: (day_number(row.date), row.action != "new"))
        shown = track(fresh, 0) if len(fresh) >= _ROWS_WORTH_A_BAR else fresh
        for _, same_day in groupby(shown, key=lambda row: row.date):
            waiting = list(same_day)
            while waiting:
                for row in self._enter_first(waiting):
                    waiting.remove(row)
        if self._errors:
            raise self._refusal()
        return ImportedRows(
            file=self._source,
            recorded=bool(fresh) and not dry_run,
            added=len(fresh),
            skipped=len(self._rows) - len(fresh),
            entries=tuple(self._entries),
            remarks=tuple(self._remarks),
        )

    def _read(self, grid: Grid, dates: Dates) -> Iterator[Row]:
        for number, cells in grid.rows.items():
            if is_aside(cells):
                self._remarks.append(f"Row {number} has no date, ship or action, and was left out.")
                continue
            try:
                yield read_row(number, cells, dates)
            except Refusal as error:
                self._errors[number,] = error

    def _new_marks(self) -> dict[int, str]:
        """For each row that the book lacks, the mark by which its events will remember it."""
        entered = Counter(_marks_in(self._tables))
        unmatched = []
        for row in self._rows:
            if entered[mark := row.fingerprint]:
                entered[mark] -= 1
            else:
                unmatched.append((row, *mark))
        unclaimed = Counter(identity for identity, _ in entered.elements())
        marks = {}
        for row, identity, details in unmatched:
            if unclaimed[identity]:
                unclaimed[identity] -= 1
                self._remarks.append(
                    f"Row {row.number} was imported before with another note, price or owner, and"
                    " was left out. An amendment corrects what the book holds."
                )
            else:
                # The last field tells identical rows apart, here and in later imports.
                marks[row.number] = f"{identity}-{details}-{self._tables.position}.{row.number}"
        return marks

    def _enter_first(self, waiting: list[Row]) -> list[Row]:
        """Enter the first row, with as few of its ship's next rows as make it legal."""
        first, key = waiting[0], label_key(waiting[0].ship)
        if key in self._unbuilt:
            return [first]
        own = (row for row in waiting[1:] if label_key(row.ship) == key)
        rows = [first]
        if first.action == "new":
            following = list(own)
            rows += takewhile(lambda row: row.action == "new", following)
            spare = takewhile(lambda row: row.action in FITTING, following[len(rows) - 1 :])
        else:
            spare = takewhile(lambda row: {first.action, row.action} <= set(ALTERING), own)
        alone = error = self._attempt(rows)
        size = len(rows)
        while error and _might_mend(first, error) and len(rows) < _MOST_IN_ONE_REFIT:
            extra = next(spare, None)
            if extra is None or _takes_back(extra, rows):
                break
            rows.append(extra)
            error = self._attempt(rows)
        if error is None:
            return rows
        if alone and _might_mend(first, error):
            # The later rows did not help, and may be sound by themselves.
            rows, error = rows[:size], alone
        if first.action in ("new", "acquire") and not self._tables.ship_id(first.ship):
            self._unbuilt.add(key)
        self._errors[tuple(row.number for row in rows)] = error
        return rows

    def _attempt(self, rows: Sequence[Row]) -> Refusal | None:
        commands, first = self._commands, rows[0]
        ship = first.ship if first.action in ("new", "acquire") else self._present_name(first.ship)
        commands.writer.source = " ".join(self._marks[row.number] for row in rows)
        try:
            result = commands.book.batch(lambda _: commands.enter(ship, rows))
        except Refusal as error:
            return error
        finally:
            commands.writer.source = ""
        told = result.events[0 if first.action == "new" else -1]
        numbers = tuple(row.number for row in rows)
        entry = EnteredRows(numbers, result.ship, first.date, told.summary, result.credits)
        self._entries.append(entry)
        return None

    def _present_name(self, typed: str) -> str:
        """A row may use a name that the file's own renamings have since changed."""
        name, renamed = typed, dict(self._renamed)
        while not self._tables.ship_id(name):
            if label_key(name) not in renamed:
                return typed
            name = renamed.pop(label_key(name))
        return name

    def _refusal(self) -> Refusal:
        advice = ""
        if self._unbuilt:
            advice = "The later rows of a ship that could not be laid down were not checked."
        elif len(self._errors) > 1:
            advice = "Start with the earliest, since a later error may follow from it."
        errors = sorted(self._errors.items())
        return BadValue(
            f"{self._source} was not imported, and nothing was written:",
            advice,
            details=(_in_cells(error).within(rows_named(rows)) for rows, error in errors),
            rows=[number for rows, _ in errors for number in rows],
        )


def _in_cells(error: Refusal) -> Refusal:
    """What would be an option of a command is a column of a row."""

    def column(option: Option) -> str:
        value = f"{option.value} in " if isinstance(option.value, str) else ""
        return f"{value}a {option.name} column"

    remedy = (column(step) if isinstance(step, Option) else step for step in error.remedy)
    return Refusal(error.cause, *remedy, details=error.details, **error.figures)


def rows_named(numbers: Iterable[int]) -> str:
    return " and ".join(f"row {number}" for number in numbers)


def _marks_in(tables: Tables) -> Iterator[tuple[str, str]]:
    stamps = tables.rows("SELECT DISTINCT imported FROM events WHERE imported != ''")
    for mark in {mark for (stamp,) in stamps for mark in (stamp or "").split()}:
        identity, _, rest = mark.partition("-")
        yield identity, rest.partition("-")[0]


def _might_mend(first: Row, error: Refusal) -> bool:
    """A new ship may get its hull from the next row, and a refit the plant that its drive needs."""
    return isinstance(error, BadValue if first.action == "new" else IllegalDesign | Clash)


def _takes_back(extra: Row, rows: Sequence[Row]) -> bool:
    """A retrofit removes before it fits, so it cannot remove what it has just fitted."""

    def parts(row: Row) -> set[str]:
        return {label_key(order.partition("=")[0]) for order in row.orders}

    fitted = {part for row in rows if row.action in FITTING for part in parts(row)}
    return extra.action == "remove" and bool(fitted & parts(extra))
