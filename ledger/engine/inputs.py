"""Checking what callers hand to `Book`."""

import os
from collections.abc import Sequence

from keelbook.domain import limits
from keelbook.domain.amounts import parse_credits, parse_whole
from keelbook.domain.decisions.building import Terms
from keelbook.domain.errors import BadValue, Command, quoted
from keelbook.domain.values.names import clean_name, label_key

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
