"""The two campaign calendars. A date is stored as text and compared as a day number."""

import re
from datetime import date, datetime
from functools import lru_cache
from typing import Literal

from keelbook.domain import limits
from keelbook.domain.errors import BadValue, quoted

Calendar = Literal["imperial", "iso"]
CALENDARS: tuple[Calendar, ...] = ("imperial", "iso")
IMPERIAL_START = "001-1105"
YEAR = 365

_DAY_YEAR = re.compile(r"(?:day\s*)?(?P<day>\d{1,3})\s*[-/., ]\s*(?P<year>\d{4})", re.I)
_YEAR_DAY = re.compile(r"(?P<year>\d{4})\s*[-/. ]\s*(?P<day>\d{3})")
_EARLY_YEAR = re.compile(r"(?P<day>\d{3})-(?P<year>\d{1,3})")
_RELATIVE = re.compile(
    r"today|(?P<count>[+-]\s*\d{1,9})\s*(?P<unit>d|days?|w|weeks?|m|months?|y|years?)?", re.I
)
_DASHES = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212", "------")


def calendar_of(text: str) -> Calendar:
    """The calendar that a typed date belongs to."""
    return "imperial" if _imperial(text) else "iso"


def parse_date(text: str, calendar: Calendar) -> str:
    """The stored spelling of a typed date: `001-1105` or `2026-12-26`."""
    match = _imperial(text)
    if calendar == "iso":
        if match:
            raise BadValue("This book keeps ISO dates.", f"Write {quoted(text)} like 2026-12-26.")
        return _gregorian(text).isoformat()
    if not match:
        raise BadValue(
            f"{quoted(text)} is not an Imperial date, which this book keeps.",
            "Write day and year, like 001-1105.",
        )
    day, year = int(match["day"]), int(match["year"])
    if not 1 <= day <= YEAR or year < 1:
        raise BadValue(f"{quoted(text)} is no date: days run from 001 to 365, and years from 1.")
    return f"{day:03}-{year:04}"


def is_relative(text: str) -> bool:
    return _RELATIVE.fullmatch(text.strip().translate(_DASHES)) is not None


def from_today(text: str, today: str) -> str:
    """The date that `+14`, `+2w`, `+3m`, `-1y` or `today` stands for."""
    match = _RELATIVE.fullmatch(text.strip().translate(_DASHES))
    assert match
    count, unit = int("".join((match["count"] or "0").split())), (match["unit"] or "d")[0].lower()
    days = count * {"d": 1, "w": 7, "m": YEAR // 12 + 1, "y": YEAR + 1}[unit]
    if day_number(today) + days < YEAR or days > 9_999 * YEAR:
        raise BadValue(f"{quoted(text)} from {today} is off the calendar.", "Give a nearer date.")
    if unit in "dw":
        return add_days(today, days)
    if unit == "y" or calendar_of(today) == "iso":
        return add_months(today, count * 12 if unit == "y" else count)
    # Going by the lengths of the year's own months, twelve steps of one make a year.
    month = months_ended(f"001{today[3:]}", today)
    return add_days(today, (month + count) * YEAR // 12 - month * YEAR // 12)


def must_be_within_reach(stored: str, today: str) -> None:
    """Monthly bills run until the latest date, so a mistyped year would make millions of them."""
    if day_number(stored) > day_number(add_months(today, 12 * limits.YEARS_AHEAD)):
        raise BadValue(
            f"{stored} is more than {limits.YEARS_AHEAD:,} years after today, {today}.",
            "Check the year.",
            date=stored,
            today=today,
        )


@lru_cache(maxsize=4096)
def day_number(stored: str) -> int:
    if stored[3] == "-":
        return int(stored[4:]) * YEAR + int(stored[:3]) - 1
    return date.fromisoformat(stored).toordinal()


def date_of(day: int, calendar: Calendar) -> str:
    if calendar == "imperial":
        return f"{day % YEAR + 1:03}-{day // YEAR:04}"
    return date.fromordinal(day).isoformat()


def add_days(stored: str, days: int) -> str:
    day = day_number(stored) + days
    if stored[3] == "-":
        return date_of(min(day, 10_000 * YEAR - 1), "imperial")
    return date_of(min(day, date.max.toordinal()), "iso")


def add_months(stored: str, months: int) -> str:
    """The Imperial calendar has no months, so twelve of them share its year evenly."""
    if stored[3] == "-":
        return add_days(stored, months * YEAR // 12)
    from dateutil.relativedelta import relativedelta  # noqa: PLC0415

    start = date.fromisoformat(stored)
    left = (date.max.year - start.year) * 12 + 12 - start.month
    return (start + relativedelta(months=months) if months <= left else date.max).isoformat()


def _imperial(text: str) -> re.Match[str] | None:
    typed = text.strip().translate(_DASHES)
    return _DAY_YEAR.fullmatch(typed) or _YEAR_DAY.fullmatch(typed) or _EARLY_YEAR.fullmatch(typed)


def _gregorian(text: str) -> date:
    from dateutil.parser import parse  # noqa: PLC0415

    typed = text.strip().translate(_DASHES)
    unreadable = BadValue(f"{quoted(text)} is not a whole date.", "Write it like 2026-12-26.")
    if len(typed) > limits.NUMBER_LENGTH or not re.search(r"\d{4}", typed):
        raise unreadable
    try:
        if match := re.match(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:$|[ T])", typed):
            return date(*map(int, match.groups()))
        # A missing day or month shows as a difference between two defaults.
        first = parse(typed, default=datetime(2000, 1, 1), ignoretz=True).date()
        if first != parse(typed, default=datetime(2004, 3, 2), ignoretz=True).date():
            raise unreadable
        other = first if typed.isdigit() else parse(typed, dayfirst=True, ignoretz=True).date()
    except (ValueError, OverflowError):
        raise unreadable from None
    if early := re.search(r"\b00\d\d\b", typed):
        # dateutil takes the year 0050 for 2050.
        if not (year := int(early[0])):
            raise unreadable
        if year == first.year % 100:
            first, other = first.replace(year=year), other.replace(year=year)
    if first != other:
        raise BadValue(f"{quoted(text)} is ambiguous.", f"Write {first} or {other}.")
    return first


# Dates stop here, so a bill that reached one would never pass it.
_ENDS_OF_TIME = ("365-9999", "9999-12-31")


@lru_cache(maxsize=4096)
def months_ended(start: str, date: str) -> int:
    """How many of the months counted from `start` have ended by `date`."""
    day = day_number(date)
    months = max((day - day_number(start)) * 12 // YEAR + 1, 0)
    while months and (day_number(end := add_months(start, months)) > day or end in _ENDS_OF_TIME):
        months -= 1
    return months


def years_between(start: str, date: str) -> int:
    return max(day_number(date) - day_number(start), 0) // YEAR
