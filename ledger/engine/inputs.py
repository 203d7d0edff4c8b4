"""Checking what callers hand to `Book`."""

import os
import re
from collections.abc import Sequence
from decimal import Decimal

from keelbook.domain import limits
from keelbook.domain.amounts import as_decimal, grouped, parse_credits, parse_number, parse_whole
from keelbook.domain.decisions.building import Terms
from keelbook.domain.errors import BadValue, Command, quoted
from keelbook.domain.values.names import clean_name, label_key
from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.postings import category_of

File = str | os.PathLike[str]
Credits = int | str
"""Whole credits, or text such as `Cr1,500,000`, `MCr1.5` or `1.5M`."""


def money(amount: Credits | None, what: str = "The price") -> int | None:
    return None if amount is None else parse_credits(amount, what)


def count(number: int | str | None, what: str, limit: int = limits.QUANTITY) -> int | None:
    if number is None:
        return None
    if (whole := parse_whole(str(number), what, limit)) < 0:
        raise BadValue(f"{what} cannot be negative.", "Give 0 or more.")
    return whole


def label(text: str | None, what: str) -> str:
    """A name that may be left out."""
    return clean_name(text, what) if text else ""


def handle(text: str, what: str) -> str:
    """A ship's or branch's name, which must not be taken for `SHIP@BRANCH`."""
    name = clean_name(text, what)
    if "@" in label_key(name):
        raise BadValue(
            f"The {what} {quoted(name)} holds an @, which marks a branch.", "Leave it out."
        )
    return name


def several(given: str | Sequence[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def terms(
    price: Credits | None = None,
    days: int | None = None,
    yard: str = "",
    place: str = "",
    waive: str | Sequence[str] = (),
) -> Terms:
    return Terms(
        price=money(price),
        days=count(days, "The number of days", limits.DAYS),
        yard=label(yard, "yard"),
        place=label(place, "place"),
        waive=several(waive),
    )


def at_least_one(parts: Sequence[str], verb: str) -> None:
    if not parts:
        raise BadValue(
            f"Name at least one part to {verb}.", Command("parts", "SYSTEM"), " lists them."
        )


def some_credits(typed: Credits, what: str) -> int:
    if not (amount := parse_credits(typed, what)):
        raise BadValue(f"{what} is of nothing.", "Give Cr1 or more.")
    return amount


def category(tables: Tables, typed: str, of_label: str) -> str:
    """The category typed, or else the one that the label had when it was last used."""
    return label(typed, "category") or (category_of(tables, of_label) if of_label else "")


def tons(typed: str | float) -> Decimal:
    number = re.sub(r"(?i)\s*(t|dt|d?tons?)$", "", str(typed).strip())
    if (amount := parse_number(number, "The number of tons")) <= 0:
        raise BadValue(f"Cargo cannot come to {grouped(amount)} tons.", "Give more than 0.")
    return Decimal(as_decimal(amount))
