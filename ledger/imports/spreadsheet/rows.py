"""What each row of a referee's spreadsheet says, however it was spelt."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass

from keelbook.domain import limits
from keelbook.domain.amounts import parse_credits, parse_number, plain
from keelbook.domain.calendars import Calendar, calendar_of, parse_date
from keelbook.domain.errors import BadValue, Refusal, did_you_mean, quoted
from keelbook.domain.names import label_key, snake
from keelbook.ledger.api import inputs

ACTIONS = {
    "new": "create created order ordered lay_down laid_down",
    "fit": "fitted install installed set mount mounted",
    "add": "added",
    "retrofit": "retrofitted refit refitted upgrade upgraded replace replaced",
    "remove": "removed uninstall uninstalled",
    "commission": "commissioned launch launched deliver delivered",
    "acquire": "acquired buy bought purchase purchased",
    "sale": "transfer transferred sell sold",
    "gift": "give given gave",
    "capture": "captured",
    "salvage": "salvaged",
    "note": "comment story log",
    "damage": "damaged hit",
    "destroy": "destroyed",
    "repair": "repaired fix fixed mend mended",
    "rename": "renamed",
    "income": "earn earned earnings revenue",
    "expense": "expenses spend spent",
    "pay": "payment",
    "retire": "retired",
    "lose": "lost",
    "scrap": "scrapped",
}
"""Each action, and its other names."""

FITTING = ("fit", "add", "retrofit")
TRANSFERS = ("sale", "gift", "capture", "salvage")
_SUMS = ("income", "expense", "pay")
_PRICED_BY_VALUE = (*_SUMS, *TRANSFERS, "commission", "acquire", "scrap")
_UNPRICED = ("new", "note", "damage", "destroy", "rename", "retire", "lose")
_WITHOUT_PARTS = ("commission", "retire", "lose", "scrap", "pay")
_CALLED = {other: name for name, others in ACTIONS.items() for other in (*others.split(), name)}
_NAMED_IN_PART = {
    **dict.fromkeys(TRANSFERS, ("owner", "to", "buyer", "tier", "price")),
    **dict.fromkeys(("new", "acquire"), ("system", "template", "owner", "price")),
    "commission": ("price",),
    "rename": ("name",),
}
"""With only six columns, `owner` in the part cell says that the value is the owner."""
_SLASHED = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})\b.*")


@dataclass(frozen=True)
class Row:
    number: int
    date: str
    ship: str
    action: str
    part: str = ""
    value: str = ""
    price: int | None = None
    days: int | None = None
    age: int | None = None
    note: str = ""
    author: str = ""
    owner: str = ""
    tier: str = ""
    system: str = ""
    template: str = ""
    waive: str = ""
    yard: str = ""
    place: str = ""
    condition: str = ""
    seller: str = ""

    @property
    def orders(self) -> list[str]:
        """The part and value as on the command line. One cell may hold `speed=3 cargo=10`."""
        if self.part and self.value:
            return [f"{self.part}={self.value}"]
        return split_orders(self.part or self.value)

    @property
    def fingerprint(self) -> tuple[str, str]:
        """What happened, and then the details that may be touched up later."""
        action = "fit" if self.action in FITTING else self.action
        identity = [self.date, label_key(self.ship), action, *map(_comparable, self.orders)]
        identity += [label_key(self.note)] if action == "note" else []
        identity += [str(self.price)] if action in _SUMS else []
        details = [str(self.price), label_key(self.note), label_key(self.owner), snake(self.tier)]
        return _digest(identity, 20), _digest(details, 8)


def split_orders(text: str) -> list[str]:
    return re.findall(r"[^\s;]+", text) if text.count("=") > 1 else [text] if text else []


def _comparable(order: str) -> str:
    """Saving again may turn +1 into 1, 3 into 3.0 and true into TRUE."""
    part, _, value = order.partition("=")
    with suppress(BadValue):
        value = plain(parse_number(value, part, limits.CREDITS))
    return f"{snake(label_key(part))}={snake(label_key(value))}"


def _digest(fields: list[str], length: int) -> str:
    return hashlib.sha256("\n".join(fields).encode(errors="replace")).hexdigest()[:length]


class Dates:
    """A column's dates. One such as 25/12/2026 settles how 01/02/2026 is meant."""

    def __init__(self, typed: Iterable[str], calendar: Calendar | None) -> None:
        texts = [text for text in typed if re.search(r"\d", text)]
        commonest = Counter(map(calendar_of, texts)).most_common(1)
        self._calendar: Calendar = calendar or (commonest[0][0] if commonest else "imperial")
        slashed = [match for match in map(_SLASHED.fullmatch, texts) if match]
        self._day_places = {p for match in slashed for p in (1, 2) if int(match[p]) > 12}

    def read(self, text: str) -> str:
        if re.fullmatch(r"\d{5}(\.\d+)?", text):
            raise BadValue(
                f"{text} is a spreadsheet's count of days.", "Format the column as dates."
            )
        match = _SLASHED.fullmatch(text)
        if match and self._calendar == "iso" and len(self._day_places) == 1:
            (day,) = self._day_places
            text = f"{match[3]}-{match[3 - day]}-{match[day]}"
        return parse_date(text, self._calendar)


def is_aside(cells: Mapping[str, str]) -> bool:
    """A heading between rows, or a total beneath them."""
    dated = re.search(r"\d[-/., ]+\d{3}|\d{4}[-/. ]\d", cells.get("date", ""))
    return not dated and not cells.keys() & {"ship", "action", "part"}


def read_row(number: int, given: Mapping[str, str], dates: Dates) -> Row:
    if empty := [name for name in ("date", "ship", "action") if name not in given]:
        raise BadValue(f"It has no {' or '.join(empty)}. Fill in every row.")
    cells = dict(given)
    date, action = dates.read(cells.pop("date")), _action(cells.pop("action"))
    _move_to_columns(action, cells)
    price = inputs.money(cells.pop("price", None))
    if price and action in _UNPRICED:
        raise BadValue(f"{action} has no price.", "Put it on a commission, repair or expense row.")
    if price is None and action in ("income", "expense", "acquire"):
        raise BadValue(f"{action} needs a sum of credits.", "Put it under value or price.")
    if action in _WITHOUT_PARTS and (extra := cells.get("part") or cells.get("value")):
        raise BadValue(f"{action} takes no part or value.", f"Move {quoted(extra)} to the note.")
    days = inputs.count(cells.pop("days", None), "The number of days", limits.DAYS)
    age = inputs.count(cells.pop("age", None), "The age in years")
    return Row(number, date, action=action, price=price, days=days, age=age, **cells)


def _action(typed: str) -> str:
    if action := _CALLED.get(snake(typed)):
        return action
    hint = did_you_mean(typed, ACTIONS) or f" Choose from {', '.join(ACTIONS)}."
    raise BadValue(f"{quoted(typed)} is not a known action.", hint)


def _move_to_columns(action: str, cells: dict[str, str]) -> None:
    """Put what stands under part and value in the column that is made for it."""
    named = snake(cells.get("part", ""))
    if named in _NAMED_IN_PART.get(action, ()) and "value" in cells:
        del cells["part"]
        column = {"to": "owner", "buyer": "owner", "name": "value"}.get(named, named)
        cells[column] = cells.pop("value")
    # Beside a repair, 2 is how many were mended, and Cr50,000 or 50000 what it cost.
    mending = action == "repair" and re.search(
        r"(?i)cr\b|cr\d|\d{3}|\d[km]$", cells.get("value", "")
    )
    if (mending or action in _PRICED_BY_VALUE) and "value" in cells:
        try:
            amount = parse_credits(cells["value"], "The value")
        except Refusal:
            if action not in TRANSFERS and "price" not in cells:
                raise
            return
        if "price" not in cells:
            cells["price"] = cells.pop("value")
        elif amount == parse_credits(cells["price"]):
            del cells["value"]
        elif action != "acquire":
            raise BadValue("Its value and its price are two different sums.", "Keep one.")
