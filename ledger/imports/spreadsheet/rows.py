"""What each row of a referee's spreadsheet says, and whether the rows run forwards in time."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

from keelbook.domain import limits
from keelbook.domain.errors import BadValue, Refusal, did_you_mean, quoted
from keelbook.domain.values.dates import Calendar, day_number
from keelbook.domain.values.names import label_key, snake
from keelbook.ledger.engine import inputs
from keelbook.ledger.files.workbook import NO_RESULT
from keelbook.ledger.imports.spreadsheet.actions import ACTIONS, CALLED, FOUNDING
from keelbook.ledger.imports.spreadsheet.cells import Grid
from keelbook.ledger.imports.spreadsheet.columns import Dates, Numbers, is_dash, looks_dated
from keelbook.ledger.imports.spreadsheet.commands import FITTING, ITEM, names_a_ship
from keelbook.ledger.imports.spreadsheet.job import Row

_MONEY = ("price", "down", "salary")
_TRANSFERS = ("sale", "gift", "capture", "salvage")
_FAILED_FORMULA = re.compile(r"#(?:REF!|DIV/0!|VALUE!|NAME\?|NUM!|NULL!|SPILL!|N/A|##+)|Err:\d{3}")


def is_heading_or_total(cells: Mapping[str, str]) -> bool:
    """A heading between rows, or a total beneath them."""
    return not looks_dated(cells.get("date", "")) and not cells.keys() & {"ship", "action", "part"}


class RowReader:
    """Parses rows. It scans whole columns first, since one cell may show how another is meant."""

    def __init__(self, grid: Grid, calendar: Calendar | None) -> None:
        self._dates = Dates(grid.column("date"), calendar)
        self._numbers = {
            name: Numbers(grid.column(name), grid.titles.get(name, ""), grid.delimiter)
            for name in ("value", *_MONEY)
        }

    def read(self, number: int, given: Mapping[str, str]) -> Row:
        _check_formulas(given)
        name = _action(given) if "action" in given else ""
        needed = ("date", "ship", "action") if not name or ACTIONS[name].needs_ship else ("date",)
        if empty := [column for column in needed if column not in given]:
            raise BadValue(f"It has no {' or '.join(empty)}. Fill in every row.")
        action, cells = ACTIONS[name], _without_dashes(name, given)
        date = self._dates.read(cells.pop("date"))
        del cells["action"]
        for column in cells.keys() & _MONEY:
            cells[column] = str(self._numbers[column].credits(cells[column], f"The {column}"))
        self._move_to_columns(name, cells)
        price = inputs.money(cells.pop("price", None))
        if price and action.price == "none":
            raise BadValue(
                f"{name} has no price.", "Put it on a commission, repair or expense row."
            )
        if price is None and action.price == "needed":
            raise BadValue(f"{name} needs a sum of credits.", "Put it under value or price.")
        part, value = cells.pop("part", ""), cells.pop("value", "")
        if action.part == "none" and (extra := part or value):
            raise BadValue(f"{name} takes no part or value.", f"Move {quoted(extra)} to the note.")
        if part and action.part == "parts":
            value = self._numbers["value"].plain(value)
        days = inputs.count(cells.pop("days", None), "The number of days", limits.DAYS)
        age = inputs.count(cells.pop("age", None), "The age in years")
        return Row(number, date, name, cells.pop("ship", ""), part, value, price, days, age, cells)

    def _move_to_columns(self, name: str, cells: dict[str, str]) -> None:
        """Put what stands under part and value in the column that is made for it."""
        action, named, values = ACTIONS[name], snake(cells.get("part", "")), self._numbers["value"]
        if named in action.named_in_part and "value" in cells:
            del cells["part"]
            column = {"to": "owner", "buyer": "owner", "name": "value"}.get(named, named)
            value = cells.pop("value")
            cells[column] = str(values.credits(value)) if column == "price" else value
        if "value" not in cells:
            return
        # Beside a repair or an item, 2 is how many, and Cr50,000 or 50000 the price.
        looks_priced = re.search(r"(?i)cr\b|cr\d|\d{3}|\d[km]$|[$€£]", cells["value"])
        counted = name == "repair" or (name == "sell_stored" and "price" not in cells)
        if not (action.price in ("value", "needed") or (counted and looks_priced)):
            return
        try:
            amount = str(values.credits(cells["value"], "The value"))
        except Refusal:
            a_name = name in _TRANSFERS and not re.fullmatch(r"[\d\W]+|.*\dE\+\d+", cells["value"])
            if not a_name and "price" not in cells:
                raise
            return
        if cells.setdefault("price", amount) == amount:
            del cells["value"]
        elif name != "acquire":
            raise BadValue("Its value and its price are two different sums.", "Keep one.")


def _action(cells: Mapping[str, str]) -> str:
    typed, part = cells["action"], cells.get("part", "")
    if not (name := CALLED.get(snake(typed))):
        hint = did_you_mean(typed, ACTIONS) or f" Choose from {', '.join(ACTIONS)}."
        raise BadValue(f"{quoted(typed)} is not a known action.", hint)
    if name == "buy" and (not part or is_dash(part) or "template" in cells or names_a_ship(part)):
        return "acquire"
    return "sell_stored" if name in ("sale", "gift") and ITEM.fullmatch(part) else name


def _check_formulas(cells: Mapping[str, str]) -> None:
    for column, text in cells.items():
        if text == NO_RESULT:
            raise BadValue(
                f"Its {column} is a formula whose result was never saved.",
                "Open the workbook in a spreadsheet, and save it.",
            )
        if column != "note" and _FAILED_FORMULA.fullmatch(text):
            raise BadValue(f"Its {column} shows the error {text}.", "Mend the cell.")


def _without_dashes(name: str, given: Mapping[str, str]) -> dict[str, str]:
    """A dash is zero where a sum belongs, text where words do, and otherwise an empty cell."""
    action = ACTIONS[name]
    if name in FITTING and is_dash(given.get("value", "")):
        raise BadValue("A dash under value may mean 0, or one more.", "Write 0, or empty the cell.")
    kept = {"date", "action", "ship", "note", *_MONEY}
    if action.part == "words":
        kept.add("part")
    if name == "note" or (action.price == "needed" and "price" not in given):
        kept.add("value")
    cells = {column: text for column, text in given.items() if column in kept or not is_dash(text)}
    if not action.needs_ship and is_dash(cells.get("ship", "")):
        del cells["ship"]
    return cells


def runs_backwards(rows: Sequence[Row]) -> bool:
    """Each ship's own rows decide, since a log may be grouped by ship. Failing that, all do."""
    by_ship = defaultdict(list)
    for row in rows:
        by_ship[label_key(row.ship)].append(row)
    return (sum(map(_direction, by_ship.values())) or _steps(rows)) < 0


def _direction(own: Sequence[Row]) -> int:
    return _steps(own) + (own[0].action in FOUNDING) - (own[-1].action in FOUNDING)


def _steps(rows: Sequence[Row]) -> int:
    """The steps forward in time, less those back."""
    days = (day_number(row.date) for row in rows)
    return sum((after > before) - (after < before) for before, after in pairwise(days))
