"""What phrases are made of: numbers, the names of parts, and what a phrase says.

Every repeat in a pattern is bounded, so that reading takes time in step with the text's length.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from keelbook.domain.amounts import Exact, parse_number
from keelbook.domain.errors import BadValue
from keelbook.domain.parts import Order
from keelbook.domain.systems.cepheus.wording import spoken

Match = re.Match[str]

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {
    **{word: value for value, word in enumerate(_SMALL.split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), 2)},
}
_TIMES = {"hundred": 100, "dozen": 12}
_OTHERS: dict[str, Exact] = {
    "a": 1,
    "an": 1,
    "a single": 1,
    "no": 0,
    "a pair of": 2,
    "half a": Fraction(1, 2),
}
_UNDER_100 = rf"(?:(?:{'|'.join(_TENS.split())})(?:~(?:{'|'.join(_SMALL.split()[1:10])}))?|{'|'.join(_SMALL.split()[::-1])})"  # noqa: E501
_NUMERAL = re.compile("|".join(sorted([*_VALUES, *_TIMES], key=len, reverse=True)))
_SPELLINGS = {"armour": "armou?r", "armory": "armou?ry", "manoeuvre": "man(?:euver|oeuvre|oeuver)"}

DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,5}|\d{1,15})(?:\.\d{1,6})?"
N = (
    rf"(?:{DIGITS}|(?:a|{_UNDER_100})~(?:dozen|hundred(?:(?: and)?~{_UNDER_100})?)|{_UNDER_100}"
    r"|an?|a single|a pair of|half a|no)"
)
"""A number, in digits or words."""
TONS = r"(?:displacement |d)?ton(?:ne)?s?"
MONEY = rf"(?:[MK]?Cr\.? ?-?{DIGITS}|-Cr{DIGITS}|{DIGITS} ?(?:[MK]?Cr|(?:mega|million )?credits))"


@dataclass(frozen=True)
class Figure:
    """Something printed that the rules work out for themselves."""

    name: str
    value: Exact


@dataclass(frozen=True)
class HangarCount:
    """How many hangars there are, said apart from what is in them."""

    count: int


@dataclass(frozen=True)
class Housed:
    """Craft in hangars of their own. A `count` of `None` is `each` to every hangar."""

    craft: str
    hangar: Order
    count: int | None
    each: int = 1


@dataclass(frozen=True)
class Discounted:
    """The price is said to include discounts."""


Fact = Order | Figure | HangarCount | Housed | Discounted | str
"""What a phrase says. Text is a remark for the user."""


def compiled(pattern: str) -> re.Pattern[str]:
    """In a pattern, `~` is a space, a hyphen, or a hyphen lost at the end of a line."""
    return re.compile(pattern.replace("~", "[ -]?"), re.IGNORECASE)


class Phrase:
    def __init__(self, pattern: str, says: Callable[[Match], Iterable[Fact]] = lambda _: ()):
        self.pattern = compiled(rf"(?:{pattern})(?![\w/]|[-.,]\w)")
        self.says = says


class Names:
    """Some keys of a pack, as people write them: singular or plural, in either spelling."""

    def __init__(self, spellings: Mapping[str, Iterable[str]]) -> None:
        pairs = {(name, key) for key, names in spellings.items() for name in names}
        longest_first = sorted(pairs, key=lambda pair: (-len(pair[0]), pair))
        self._forms = [(_written(name), key) for name, key in longest_first]

    @classmethod
    def of(cls, keys: Iterable[str], **others: Iterable[str]) -> "Names":
        return cls({key: (key, spoken(key), *others.get(key, ())) for key in keys})

    def __str__(self) -> str:
        return f"(?:{'|'.join(form for form, _ in self._forms) or '(?!)'})"

    def get(self, text: str) -> str | None:
        return next((key for form, key in self._forms if compiled(form).fullmatch(text)), None)

    def __getitem__(self, text: str) -> str:
        return self.get(text) or text

    def within(self, text: str) -> list[str]:
        return [self[found] for found in compiled(rf"(?<![a-z]){self}(?![a-z])").findall(text)]


def _written(name: str) -> str:
    def word(text: str) -> str:
        if len(text) < 3:
            return re.escape(text)
        form = _SPELLINGS.get(text, re.escape(text).replace("'", "'?"))
        return f"{form[:-1]}(?:y|ies)" if text.endswith("ry") else f"{form}s?"

    return "~".join(map(word, re.split(r"[ _-]", name.lower())))


def number(text: str) -> Exact:
    """The value of what `N` matched."""
    if text[0].isdigit():
        return parse_number(text.replace(",", ""), "A number")
    if (text := text.lower()) in _OTHERS:
        return _OTHERS[text]
    total = 0
    for word in _NUMERAL.findall(text):
        total = (total or 1) * _TIMES[word] if word in _TIMES else total + _VALUES[word]
    return total


def whole(text: str | None) -> int:
    """1 where no number is given."""
    if (value := number(text or "1")) != int(value):
        raise BadValue(f"{text} is not a whole number.")
    return int(value)


def money(text: str) -> int:
    """The credits in what `MONEY` matched."""
    unit = re.sub("[^a-z]", "", text.lower())[0]
    digits = re.sub(r"^\D*|[^\d.]", "", text)
    amount = Fraction(digits) * {"m": 10**6, "k": 10**3}.get(unit, 1)
    if amount.denominator != 1:
        raise BadValue(f"{text} is not whole credits.")
    return -int(amount) if "-" in text else int(amount)


def figure(name: str) -> Callable[[Match], list[Fact]]:
    """For a phrase whose one group that matched is a printed figure."""
    return lambda match: [Figure(name, number(next(filter(None, match.groups()))))]


def counted(part: str, count: int) -> list[Fact]:
    return [Order(part, str(count))] if count else []


def several(part: str, count: int, value: object) -> list[Fact]:
    return [Order(part, f"{count}x{value}")] if count else []
