"""The unit that a heading gives its column. It is honoured or refused, and never dropped."""

import re
import unicodedata

from keelbook.domain.errors import BadValue, quoted

_SCALES = {
    "kcr": r"k|kcr|kilocredits?|thousands?|x? ?1?[,.' ]?000'?s?",
    "mcr": r"m|mn|mcr|megacredits?|millions?",
    "gcr": r"bn|[bg]cr|billions?",
}
_FILLER = r"\b(?:in|of|cr|credits?|net|total)\b|[$€£¥₡.:]"
_BRACKETS = re.compile(r"[(\[](.*)[)\]]")
_TRAILING = re.compile(r"(?i)(?<=\w)[\s,/_]+((?:in )?(?:[kmgb]?cr|[tmb]\w+(?:and|ion)s|[$€£]))$")
_IN_PROSE = re.compile(r"(?i)(?:^|\bin |\()([kmg]cr|megacredits|thousands|millions)\b(?! ?[\d.])")
_IMPLIED = {
    "money_in": r"\+|cr",
    "money_out": r"-|out|dr",
    "amount": r"\+ ?/? ?-|signed",
    "salary": r"monthly|(?:a |per |/)month",
    "days": r"days",
    "age": r"years",
    "months": r"months",
    "rate": r"%|percent|yearly",
}
"""What a heading may say that its column means anyway."""


def split_heading(title: str) -> tuple[str, str]:
    """`Price` and `MCr`, from `Price (MCr)` or `Price in MCr`."""
    title = unicodedata.normalize("NFKC", title[:200]).strip()
    if found := _BRACKETS.search(title) or _TRAILING.search(title):
        return title[: found.start()] + title[found.end() :], found[1].strip()
    return title, ""


def unit_of(title: str, role: str) -> str:
    """A scale of money as `kcr`, `mcr` or `gcr`, or any other unit as it is written."""
    unit = " ".join(re.sub(_FILLER, " ", split_heading(title)[1].casefold()).split())
    if re.fullmatch(_IMPLIED.get(role, ""), unit):
        return ""
    return next((scale for scale, said in _SCALES.items() if re.fullmatch(said, unit)), unit)


def scale_of(title: str, role: str) -> str:
    """For a column of money."""
    unit = unit_of(title, role)
    if unit and not is_scale(unit):
        raise BadValue(
            f"the heading {quoted(title)} has the unit {quoted(split_heading(title)[1])}, and"
            " sums are read in Cr, kCr or MCr.",
            "Convert the column, or take those words out of its heading.",
        )
    return unit


def is_scale(unit: str) -> bool:
    return unit in _SCALES


def scale_in_prose(text: str) -> str:
    """`MCr`, from a title such as `All sums in MCr`."""
    found = _IN_PROSE.search(text)
    return found[1] if found else ""
