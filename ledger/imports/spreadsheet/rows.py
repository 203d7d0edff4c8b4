"""What command each entry of a sheet stands for."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from keelbook.domain import limits
from keelbook.domain.errors import BadValue, Option, Refusal, did_you_mean, quoted
from keelbook.domain.values.names import label_key, snake
from keelbook.ledger.engine import inputs
from keelbook.ledger.imports.spreadsheet.actions import ACTIONS, CALLED
from keelbook.ledger.imports.spreadsheet.cells import Grid
from keelbook.ledger.imports.spreadsheet.columns import Numbers, is_dash, looks_like_a_sum
from keelbook.ledger.imports.spreadsheet.commands import FITTING, ITEM, names_a_ship
from keelbook.ledger.imports.spreadsheet.job import Row
from keelbook.ledger.imports.spreadsheet.lines import BALANCE, Line
from keelbook.ledger.imports.spreadsheet.units import is_scale, scale_of, split_heading, unit_of

_MONEY = ("price", "down", "salary")
_MEASURES = ("value", "quantity", "days", "age", "months", "rate", "shares")
_READ_BY = {"down": ("finance", "borrow"), "salary": ("hire",)}
_TRANSFERS = ("sale", "gift", "capture", "salvage")
_TONS = re.compile(r"(?i)(?<=\d)\s*(?:d?t|d?tons?|tonnes?)$")


class Defaults(NamedTuple):
    """What the user gave for the whole import."""

    ship: str | None
    owner: str | None
    date: str | None


def money_rows(line: Line, defaults: Defaults) -> list[Row]:
    """A line of an account sheet: a ship's income and expense, or else an owner's entries."""
    cells = {name: text for name, text in line.cells.items() if not is_dash(text)}
    words = [cells[name] for name in ("description", "part", "note") if name in cells]
    label, *notes = words or [cells.get("category", "")]
    if len(label) > limits.NAME_LENGTH:
        label, notes = f"{label[: limits.NAME_LENGTH - 3]}...", [label, *notes]
    notes += [f"Quantity: {cells['quantity']}"] if "quantity" in cells else []
    ship, owner = cells.get("ship") or defaults.ship or "", cells.get("owner") or defaults.owner
    if defaults.owner and not defaults.ship and ship:
        ship, notes = "", [*notes, f"Ship: {ship}"]
    if not (ship or owner):
        raise BadValue("It names no ship.", "Fill it in, or give ", Option("owner"), ".")
    kept = cells | {"note": "\n".join(notes), "owner": "" if ship else owner or ""}
    sides = zip(
        ("income", "expense") if ship else ("deposit", "withdraw"),
        (line.money_in, line.money_out),
        (1, -1),
        strict=True,
    )
    return [
        Row(line.number, line.date, action, ship, label, price=amount, cells=kept, flow=flow)
        for action, amount, flow in sides
        if amount
    ]


class RowReader:
    """Parses the lines of a log, each of which names its action."""

    def __init__(self, grid: Grid, defaults: Defaults) -> None:
        self._defaults = defaults
        titles = {name: grid.titles.get(name, "") for name in (*_MONEY, *_MEASURES)}
        scales = {name: scale_of(titles[name], name) for name in _MONEY}
        units = {name: unit_of(titles[name], name) for name in _MEASURES}
        # A value may be a sum in one row and a count in the next.
        scales["value"] = units.pop("value") if is_scale(units["value"]) else ""
        self._units = {name: split_heading(titles[name])[1] for name in units if units[name]}
        self._numbers = {
            name: Numbers(grid.column(name), scales.get(name, ""), grid.delimiter)
            for name in ("value", "quantity", *_MONEY)
        }

    def read(self, line: Line) -> Row:
        name = action_of(line.cells)
        action, cells = ACTIONS[name], _without_dashes(name, line.cells)
        word = snake(cells.pop("action"))
        for column in cells.keys() & self._units:
            cells[column] += f" {self._units[column]}" if cells[column][-1].isdigit() else ""
        for column in cells.keys() & _MONEY:
            cells[column] = str(self._numbers[column].credits(cells[column], f"The {column}"))
            if name not in _READ_BY.get(column, [name]) and cells[column] != "0":
                raise BadValue(f"{name} takes no {column}.", "Give that sum a row of its own.")
        self._take_sum(line, cells)
        self._move_to_columns(name, cells)
        self._place_quantity(name, cells)
        signed = int(cells.pop("price")) if "price" in cells else None
        price = None if signed is None else abs(signed)
        if price and action.price == "none":
            raise BadValue(
                f"{name} has no price.", "Put it on a commission, repair or expense row."
            )
        if price is None and action.price == "needed":
            raise BadValue(f"{name} needs a sum of credits.", "Put it under value or price.")
        flow = -1 if (signed or 0) < 0 else 1 if line.money_in else 0
        ship = cells.pop("ship", "") or self._defaults.ship or ""
        if action.needs_ship and not ship:
            raise BadValue("It has no ship.", "Fill it in, or give ", Option("name"), ".")
        if name in ("deposit", "withdraw"):
            self._place_owner(cells)
        part, value = cells.pop("part", ""), cells.pop("value", "")
        if action.part == "none" and (extra := part or value):
            raise BadValue(
                f"{name} takes no part or value.",
                f"Move {quoted(extra)} to the note, or write income or expense for plain money.",
            )
        if name in ("load", "unload") or re.search(r"(?i)fuel|tons", part):
            value = type(value)(_TONS.sub("", value))
        if part and action.part == "parts":
            value = self._numbers["quantity" if "quantity" in cells else "value"].plain(value)
        days = inputs.count(cells.pop("days", None), "The number of days", limits.DAYS)
        age = inputs.count(cells.pop("age", None), "The age in years")
        return Row(
            line.number, line.date, name, ship, part, value, price, days, age, cells, word, flow
        )

    def _take_sum(self, line: Line, cells: dict[str, str]) -> None:
        if line.money_in and line.money_out:
            raise BadValue("It has money in and money out.", "Give each a row of its own.")
        if line.money_in < 0:
            raise BadValue("Its money in is negative.", "Put it under money out.")
        if amount := line.money_in or -abs(line.money_out):
            if abs(int(cells.get("price", 0))) not in (0, abs(amount)):
                raise BadValue("It has two different sums.", "Keep one.")
            cells["price"] = str(amount)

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
        counted = name in ("repair", "sell_stored") and "price" not in cells
        if not (action.price in ("value", "needed") or (counted and looks_priced)):
            return
        try:
            amount = values.credits(cells["value"], "The value")
        except Refusal:
            a_name = name in _TRANSFERS and not looks_like_a_sum(cells["value"])
            if not a_name and "price" not in cells:
                raise
            return
        if abs(int(cells.setdefault("price", str(amount)))) == abs(amount):
            del cells["value"]
        elif name != "acquire":
            raise BadValue(
                "Its value and its price are two different sums.",
                "Keep one, or head the column quantity if it says how many.",
            )

    def _place_quantity(self, name: str, cells: dict[str, str]) -> None:
        """A quantity is never a sum: beside one, it is only noted."""
        if "quantity" not in cells:
            return
        if ACTIONS[name].price in ("value", "needed"):
            noted = (cells.get("note", ""), f"Quantity: {cells['quantity']}")
            cells["note"] = "\n".join(filter(None, noted))
        elif cells.setdefault("value", cells["quantity"]) != cells["quantity"]:
            raise BadValue("It has both a value and a quantity.", "Keep one.")

    def _place_owner(self, cells: dict[str, str]) -> None:
        """With no other owner given, the part names one. Otherwise it is the label."""
        owner, part = self._defaults.owner, label_key(cells.get("part", ""))
        if owner and (label_key(owner) != part or cells.get("ship") or self._defaults.ship):
            cells.setdefault("owner", owner)
        elif "owner" not in cells and BALANCE.fullmatch(part):
            raise BadValue("It names no owner.", "Give one under owner, or ", Option("owner"), ".")


def action_of(cells: Mapping[str, str]) -> str:
    if "action" not in cells:
        raise BadValue("It has no action.", "Fill it in.")
    typed, part = cells["action"], cells.get("part", "")
    if not (name := CALLED.get(snake(typed))):
        hint = did_you_mean(typed, ACTIONS) or f" Choose from {', '.join(ACTIONS)}."
        raise BadValue(f"{quoted(typed)} is not a known action.", hint)
    if name == "buy" and (not part or is_dash(part) or "template" in cells or names_a_ship(part)):
        return "acquire"
    return "sell_stored" if name in ("sale", "gift") and ITEM.fullmatch(part) else name


def _without_dashes(name: str, given: Mapping[str, str]) -> dict[str, str]:
    """A dash is zero where a sum belongs, text where words do, and otherwise an empty cell."""
    action = ACTIONS[name]
    if name in FITTING and any(is_dash(given.get(each, "")) for each in ("value", "quantity")):
        raise BadValue("A dash under value may mean 0, or one more.", "Write 0, or empty the cell.")
    kept = {"action", "ship", "note", *_MONEY}
    if action.part == "words":
        kept.add("part")
    priced = given.keys() & {"price", "money_in", "money_out"}
    if name == "note" or (action.price == "needed" and not priced):
        kept.add("value")
    cells = {column: text for column, text in given.items() if column in kept or not is_dash(text)}
    if not action.needs_ship and is_dash(cells.get("ship", "")):
        del cells["ship"]
    return cells
