"""Parsing a whole column of dates or of numbers, however a spreadsheet wrote them."""

import re
from collections import Counter
from collections.abc import Iterable

from keelbook.domain import limits
from keelbook.domain.amounts import parse_credits
from keelbook.domain.errors import BadValue, quoted
from keelbook.domain.values.dates import Calendar, calendar_of, parse_date
from keelbook.ledger.files.workbook import NumberCell

_SLASHED = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})\b.*")
_SHORT_YEAR = re.compile(
    r"(?i)(?:\d\d?[-/. ](?:\d\d?|[a-z]{3,9})[-/. ]|[a-z]{3,9} \d\d?, )\d\d(?: .*)?"
)


class Dates:
    """Parses a column of dates. One such as 25/12/2026 settles how 01/02/2026 is meant."""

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


_AMOUNT = re.compile(
    r"(?i)(?P<before>[+-]?\s*(?:[kmgb]?cr\.?)?\s*)(?P<digits>\d(?:[\d.,'\s]*\d)?)"
    r"(?P<after>\s*(?:thousand|million|billion|bn|[kmgb])?\s*(?:cr|credits?)?)"
)
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_CURRENCY = re.compile(r"[$€£¥₡]")
_UNIT = re.compile(r"(?i)\b(?:([kmgb])cr|(t)housands?|([mb])illions?)\b|\((?:cr ?)?([km])\)")
_OTHER_MARK = {".": ",", ",": "."}


def is_dash(text: str) -> bool:
    """How an accounting format shows zero, and how people show that a cell is empty."""
    return bool(re.fullmatch(r"(?i)(?:[kmgb]?cr)?\s*[-\u2013\u2014]\s*", _bare(text)))


class Numbers:
    def __init__(self, cells: Iterable[str], title: str = "", delimiter: str = "") -> None:
        shown = {_mark_shown(cell) for cell in cells} - {""}
        self._mark = shown.pop() if len(shown) == 1 else ""
        # Where commas part the cells, nothing suggests that a point might group thousands.
        self._point_is_safe = delimiter == "," and not shown
        unit = _UNIT.search(title)
        self._unit = f"{unit[unit.lastindex or 0].lower().replace('t', 'k')}cr" if unit else ""

    def credits(self, text: str, what: str = "The price") -> int:
        if is_dash(text):
            return 0
        plain = self.plain(text, unit=self._unit)
        if self._unit and re.fullmatch(r"[\d.,'\s]+", plain):
            plain = self._unit + plain
        return parse_credits(plain if _amount(text) else text, what)

    def plain(self, text: str, unit: str = "") -> str:
        """The cell, spelt so that it can be read only one way. Words are left as they are."""
        if re.fullmatch(r"(?i)[+-]?\d(?:[.,]\d+)?e\+\d+", _bare(text)):
            raise BadValue(
                f"{quoted(text)} is a number that the spreadsheet shortened, dropping digits.",
                "Format the column as numbers and save it again, or import the workbook itself.",
            )
        if not (amount := _amount(text)):
            return text
        before, digits, after = amount.groups()
        if either := _EITHER_WAY.fullmatch(digits):
            own_unit = bool(re.search(r"(?i)[kmgb]|thousand", before + after))
            mark = "." if isinstance(text, NumberCell) else self._mark
            digits = self._settled(text, either, mark, own_unit, own_unit or bool(unit))
        return before + digits + after

    def _settled(
        self, text: str, either: re.Match[str], mark: str, own_unit: bool, scaled: bool
    ) -> str:
        """`1,125` or `1.125`. Four decimals, or none, are safe from a second guess."""
        digits, sign = either[0], either[1]
        whole, decimal = digits.replace(sign, ""), digits.replace(sign, ".") + "0"
        if mark == _OTHER_MARK[sign] or (not mark and sign == "," and not scaled):
            return whole
        if not scaled and sign == "." and (mark or self._point_is_safe):
            return decimal if isinstance(text, NumberCell) else digits
        if mark == sign and (scaled or not digits.endswith("000")):
            return decimal
        if not mark and sign == "." and (own_unit or self._point_is_safe):
            return decimal
        raise BadValue(
            f"{quoted(text)} is ambiguous: its column does not show whether"
            f" {quoted(sign)} marks thousands or decimals.",
            f"Write {whole} or {digits}0.",
        )


def _bare(text: str) -> str:
    return _CURRENCY.sub("", text[: limits.NUMBER_LENGTH + 1]).strip()


def _amount(text: str) -> re.Match[str] | None:
    return _AMOUNT.fullmatch(_bare(text)) if len(text) <= limits.NUMBER_LENGTH else None


def _mark_shown(text: str) -> str:
    """The decimal mark, if this cell can only be read with one."""
    amount = None if isinstance(text, NumberCell) else _amount(text)
    if not amount or _EITHER_WAY.fullmatch(amount["digits"]):
        return ""
    marks: list[str] = re.findall("[.,]", amount["digits"])
    if not marks:
        return ""
    return _OTHER_MARK[marks[-1]] if marks.count(marks[-1]) > 1 else marks[-1]
