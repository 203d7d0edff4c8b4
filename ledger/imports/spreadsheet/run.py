"""Entering a spreadsheet: every new row in date order, or none. See docs/files.md."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, islice, takewhile

from keelbook.domain.amounts import credits
from keelbook.domain.errors import BadValue, Clash, IllegalDesign, Option, Refusal
from keelbook.domain.values.dates import day_number
from keelbook.domain.values.formatting import many
from keelbook.domain.values.names import label_key
from keelbook.ledger.engine.outcome import BookOutcome, Outcome
from keelbook.ledger.imports.destination import Destination
from keelbook.ledger.imports.spreadsheet.actions import ACTIONS, DISCREET, FOUNDING, LABELLED
from keelbook.ledger.imports.spreadsheet.commands import ALTERING, FITTING
from keelbook.ledger.imports.spreadsheet.effects import (
    Effects,
    PurseChange,
    ShipChange,
    in_sentences,
)
from keelbook.ledger.imports.spreadsheet.job import Row, RowJob
from keelbook.ledger.imports.spreadsheet.marks import sift
from keelbook.ledger.imports.spreadsheet.meanings import must_have_one_meaning
from keelbook.ledger.imports.spreadsheet.opening import is_new_money, opening_row, typed_already
from keelbook.ledger.imports.spreadsheet.reading import SheetReading
from keelbook.ledger.storage.chain import Track

_MOST_IN_ONE_REFIT = 50
_ROWS_WORTH_A_BAR = 200


@dataclass(frozen=True)
class EnteredRows:
    """One command, and the rows that it came from."""

    rows: tuple[int, ...]
    ship: str
    """Empty for a command that names none."""
    date: str
    summary: str
    credits: int
    """What the yard or a seller charged."""
    warnings: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    """These two are what the typed command would have said."""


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
    ships: tuple[ShipChange, ...] = ()
    purses: tuple[PurseChange, ...] = ()
    """These two are what the import changes, or would."""
    effects: tuple[str, ...] = ()
    """The same, in sentences."""


class SpreadsheetImport:
    """One attempt. A bad row is noted and passed over, so that all of them can be listed."""

    def __init__(
        self, into: Destination, sheet: SheetReading, source: str, opening: str | None
    ) -> None:
        self._into, self._source, self._tables = into, source, into.writer.tables
        self._sheet, self._opening = sheet, opening
        self._errors: dict[tuple[int, ...], Refusal] = {
            (number,): error for number, error in sheet.errors.items()
        }
        self._remarks = list(sheet.remarks)
        self._entries: list[EnteredRows] = []
        self._effects = Effects(self._tables)
        self._unbuilt: set[str] = set()
        self._renamed = {
            label_key(row.ship): row.value or row.part
            for row in sheet.rows
            if row.action == "rename"
        }

    def run(self, track: Track, *, dry_run: bool) -> ImportedRows:
        fresh = self._new_rows()
        skipped = len(self._sheet.rows) - len(fresh)
        try:
            fresh = [*self._opening_rows(seen_before=bool(skipped)), *fresh]
        except Refusal as error:
            assert self._sheet.opening
            self._errors[self._sheet.opening.number,] = error
        fresh.sort(key=lambda row: (day_number(row.date), row.action != "new"))
        shown = track(fresh, 0) if len(fresh) >= _ROWS_WORTH_A_BAR else fresh
        for _, same_day in groupby(shown, key=lambda row: row.date):
            self._enter_day(list(same_day))
        if self._errors:
            raise self._refusal()
        ships, purses = self._effects.ships(), self._effects.purses()
        return ImportedRows(
            file=self._source,
            recorded=bool(fresh) and not dry_run,
            added=len(fresh),
            skipped=skipped,
            entries=tuple(self._entries),
            remarks=tuple(self._remarks),
            ships=ships,
            purses=purses,
            effects=tuple(in_sentences(ships, purses)),
        )

    def _new_rows(self) -> list[Row]:
        fresh, known, touched_up = sift(self._sheet.rows, self._tables)
        self._remarks += (
            f"Row {row.number} was imported before with another note, price or owner, and was left"
            " out. An amendment corrects what the book holds. If it is a second entry, "
            + ("give it a label of its own." if row.action in LABELLED else "type it in.")
            for row in touched_up
        )
        plain = [row for row in fresh if not row.word]
        if typed := list(typed_already(self._into.writer, plain, known)):
            self._remarks.append(
                f"The purse has the date, label and sum of {many(len(typed), 'row')} already, first"
                f" row {typed[0].number}. If one is a second entry, give it a label of its own."
            )
        marks = {row.mark for row in typed}
        return [row for row in fresh if row.mark not in marks]

    def _opening_rows(self, *, seen_before: bool) -> list[Row]:
        """The row that enters the opening balance, if the book lacks that money."""
        writer, opening = self._into.writer, self._sheet.opening
        if not opening:
            return []
        if self._opening != "skip":
            row = opening_row(writer, opening, self._sheet.rows, self._sheet.defaults)
            if not (rows := sift([row], self._tables).fresh):
                return []
            if self._opening == "add" or (not seen_before and is_new_money(writer, opening, row)):
                return rows
        self._remarks.append(
            f"The opening balance, {credits(opening.amount)}, was taken to be in the book already."
        )
        return []

    def _enter_day(self, rows: Sequence[Row]) -> None:
        waiting: dict[str, deque[Row]] = {}
        for row in rows:
            waiting.setdefault(label_key(row.ship), deque()).append(row)
        for row in rows:
            own = waiting[label_key(row.ship)]
            if own and own[0] is row:
                for _ in self._enter_first(own):
                    own.popleft()

    def _enter_first(self, waiting: deque[Row]) -> list[Row]:
        """Enter a ship's first row, with as few of its next rows as make it legal."""
        first, key = waiting[0], label_key(waiting[0].ship)
        if key in self._unbuilt:
            return [first]
        own = islice(waiting, 1, None)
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
        if first.action in FOUNDING and not self._tables.ship_id(first.ship):
            self._unbuilt.add(key)
        self._errors[tuple(row.number for row in rows)] = _in_cells(error)
        return rows

    def _attempt(self, rows: Sequence[Row]) -> Refusal | None:
        writer, first = self._into.writer, rows[0]
        ship = first.ship if first.action in FOUNDING else self._present_name(first.ship)
        writer.source = " ".join(row.mark for row in rows)
        try:
            with writer.savepoint():
                result = _enter(RowJob(self._into, ship, rows))
        except Refusal as error:
            return error
        finally:
            writer.source = ""
        if isinstance(result, Outcome) and (result.changes or result.stripped):
            self._effects.refitted.add(self._tables.ship_id(result.ship))
        if result.events:
            self._entries.append(_entered(rows, result))
        return None

    def _present_name(self, typed: str) -> str:
        """A row may use a name that the file's own renamings have since changed."""
        name, seen = typed, set()
        while not self._tables.ship_id(name):
            if (key := label_key(name)) in seen or key not in self._renamed:
                return typed
            seen.add(key)
            name = self._renamed[key]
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
            details=(error.within(rows_named(rows)) for rows, error in errors),
            rows=[number for rows, _ in errors for number in rows],
        )


def _entered(rows: Sequence[Row], result: Outcome | BookOutcome) -> EnteredRows:
    first = rows[0]
    told = result.events[0 if first.action in ("new", "roll", "clone") else -1]
    return EnteredRows(
        rows=tuple(row.number for row in rows),
        ship=result.ship if isinstance(result, Outcome) else "",
        date=first.date,
        summary=told.summary,
        credits=result.credits,
        warnings=result.warnings,
        # The cash is told once, at the end.
        remarks=tuple(each for each in result.remarks if not each.endswith(" in cash.")),
    )


def _enter(job: RowJob) -> Outcome | BookOutcome:
    for row in job.rows:
        must_have_one_meaning(job, row)
    if job.secret and not all(row.action in DISCREET and row.ticked("secret") for row in job.rows):
        raise BadValue(
            "Only a note, damage, cargo, a money entry or a retrofit that just adds can be secret.",
            "Empty its cell under secret.",
        )
    result = ACTIONS[job.row.action].enter(job)
    if result.events or not job.ship:
        return result
    # A row that changed nothing must be remembered too, or it might change something later.
    said = " ".join([job.row.action, *(order for row in job.rows for order in row.orders)])
    return job.book.note(job.ship, f"Already so: {said}", **job.stamped)


def _in_cells(error: Refusal) -> Refusal:
    """What would be an option of a command is a column of a row."""

    def column(option: Option) -> str:
        value = f"{option.value} in " if isinstance(option.value, str) else ""
        return f"{value}a {option.name} column"

    remedy = (column(step) if isinstance(step, Option) else step for step in error.remedy)
    return Refusal(error.cause, *remedy, details=error.details, **error.figures)


def rows_named(numbers: Iterable[int]) -> str:
    return " and ".join(f"row {number}" for number in numbers)


def _might_mend(first: Row, error: Refusal) -> bool:
    """A new ship may get its hull from the next row, and a refit the plant that its drive needs."""
    return isinstance(error, BadValue if first.action == "new" else IllegalDesign | Clash)


def _takes_back(extra: Row, rows: Sequence[Row]) -> bool:
    """A retrofit removes before it fits, so it cannot remove what it has just fitted."""

    def parts(row: Row) -> set[str]:
        return {label_key(order.partition("=")[0]) for order in row.orders}

    fitted = {part for row in rows if row.action in FITTING for part in parts(row)}
    return extra.action == "remove" and bool(fitted & parts(extra))
