"""Parsing a whole column of dates or of numbers, however a spreadsheet wrote them."""

import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal

from keelbook.domain import limits
from keelbook.domain.amounts import parse_credits
from keelbook.domain.errors import BadValue, quoted
from keelbook.domain.values.dates import Calendar, calendar_of, parse_date
from keelbook.ledger.files.workbook import NumberCell, ShrunkCell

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
_SCIENTIFIC = re.compile(r"(?i)[+-]?\d(?:[.,](?P<decimals>\d+))?e(?P<power>[+-]\d{1,3})")
_NEGATIVE = re.compile(
    r"(?i)(?P<unit>(?:[kmgb]?cr\.?)?)\s*"
    r"(?:\((?P<a>.+)\)(?P<after>.*)|[-\u2212\u2013](?P<b>.+)|(?P<c>.+?)\s*(?:[-\u2212]|dr\.?))"
)
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_CURRENCY = re.compile(r"[$€£¥₡]")
_OTHER_MARK = {".": ",", ",": "."}


def is_dash(text: str) -> bool:
    """How an accounting format shows zero, and how people show that a cell is empty."""
    return bool(re.fullmatch(r"(?i)(?:[kmgb]?cr)?\s*[-\u2013\u2014]\s*", _bare(text)))


def looks_like_a_sum(text: str) -> bool:
    size = _signed(text)[1]
    return bool(_amount(size) or _SCIENTIFIC.fullmatch(size))


def sign_of(text: str) -> int:
    """It is 0 for a cell that holds no sum, or a sum of nothing."""
    return _signed(text)[0] if looks_like_a_sum(text) and re.search("[1-9]", text) else 0


class Numbers:
    """Parses a column of numbers. `scale` is its heading's, such as `mcr`."""

    def __init__(self, cells: Iterable[str], scale: str = "", delimiter: str = "") -> None:
        shown = {_mark_shown(_signed(cell)[1]) for cell in cells} - {""}
        self._mark = shown.pop() if len(shown) == 1 else ""
        # Where commas part the cells, nothing suggests that a point might group thousands.
        self._point_is_safe = delimiter == "," and not shown
        self._scale = scale

    def credits(self, text: str, what: str = "The price") -> int:
        """Money out may be written -400, (400), 400- or 400 Dr."""
        if is_dash(text):
            return 0
        if self._scale and isinstance(text, ShrunkCell):
            raise BadValue(
                f"{what} holds {text}, which its format shortens, under a heading with a unit.",
                "Take the unit out of the heading, or the scaling out of the format.",
            )
        sign, size = _signed(text)
        plain = self.plain(size, unit=self._scale)
        if self._scale and re.fullmatch(r"[\d.,'\s]+", plain):
            plain = self._scale + plain
        return sign * parse_credits(plain if looks_like_a_sum(size) else text, what)

    def plain(self, text: str, unit: str = "") -> str:
        """The cell, spelt so that it can be read only one way. Words are left as they are."""
        if short := _SCIENTIFIC.fullmatch(_bare(text)):
            if len(short["decimals"] or "") >= int(short["power"]):
                return f"{Decimal(short[0].replace(',', '.')):f}"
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


def _signed(text: str) -> tuple[int, str]:
    """The sign, and the cell without it."""
    if len(text) <= limits.NUMBER_LENGTH and (negative := _NEGATIVE.fullmatch(_bare(text))):
        size = "".join(part.strip() for part in negative.groups() if part)
        return -1, type(text)(size)
    return 1, type(text)(_bare(text).removeprefix("+")) if _amount(text) else text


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
