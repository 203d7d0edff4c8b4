"""Counting monthly bills."""

from functools import lru_cache

from keelbook.domain.calendars import YEAR, add_months, day_number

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
