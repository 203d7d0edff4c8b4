"""A column of dates, however a spreadsheet wrote them."""

import re
from collections import Counter
from collections.abc import Iterable

from keelbook.domain import limits
from keelbook.domain.errors import BadValue, quoted
from keelbook.domain.values.dates import Calendar, calendar_of, parse_date

_SLASHED = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})\b.*")
_SHORT_YEAR = re.compile(
    r"(?i)(?:\d\d?[-/. ](?:\d\d?|[a-z]{3,9})[-/. ]|[a-z]{3,9} \d\d?, )\d\d(?: .*)?"
)


class Dates:
    """One such as 25/12/2026 settles how 01/02/2026 is meant."""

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
        if _SHORT_YEAR.fullmatch(text):
            raise BadValue(
                f"{quoted(text)} has a two-digit year, and a campaign may be in any century.",
                "Format the column with four-digit years, or import the workbook itself.",
            )
        match = _SLASHED.fullmatch(text)
        if match and self._calendar == "iso" and len(self._day_places) == 1:
            (day,) = self._day_places
            text = f"{match[3]}-{match[3 - day]}-{match[day]}"
        return parse_date(text, self._calendar)


def looks_dated(text: str) -> bool:
    start = text[: limits.NUMBER_LENGTH]
    return bool(re.search(r"\d[-/., ]+\d{3}|\d{4}[-/. ]\d", start) or _SHORT_YEAR.fullmatch(start))
