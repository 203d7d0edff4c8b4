"""Exact numbers and credits: read as people type them, written one way."""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate, pairwise

from keelbook.domain import limits
from keelbook.domain.errors import BadValue, quoted

Exact = int | Fraction

# `re` compiles these on first use, and most commands read no number.
_GROUPED = (
    (r"[1-9]\d{0,2}(?:[, _'\u00a0\u202f]\d{3})+(?:\.\d+)?", "."),
    (r"[1-9]\d{0,2}(?:[. \u00a0\u202f]\d{3})+,\d+", ","),
    (r"[1-9]\d{0,2}(?:\.\d{3}){2,}", ","),
)
_PLAIN = r"(?:\d+\.?\d*|\.\d+)(?:e(?P<exponent>[+-]?\d+))?"
_MONEY = (
    r"(?P<sign>[+-]?)\s*(?:cr\.?\s*(?=[\d.]))?(?P<prefix>[kmgb]cr)?\.?\s*(?P<digits>[\d.].*?)\s*"
    r"(?P<suffix>thousand|million|billion|bn|[kmgb])?\s*(?:cr|credits?)?"
)
_SCALES = {"k": 10**3, "t": 10**3, "m": 10**6, "g": 10**9, "b": 10**9}


def parse_number(text: str, what: str, limit: int = limits.QUANTITY) -> Fraction:
    """Read `1500`, `1,500`, `1 500`, `1.5` or `1,5`."""
    typed = _tidy(text, what)
    digits = _ungrouped(typed[1:].strip() if typed[:1] in ("+", "-") else typed)
    match = re.fullmatch(_PLAIN, digits)
    if not match:
        raise BadValue(f"{what} needs a number, such as 3, not {quoted(text)}.")
    if abs(int(match["exponent"] or 0)) > 30 or (number := Fraction(digits)) > limit:
        raise BadValue(
            f"{what} is out of range: {quoted(text)}.", f"The limit is {limit:,}.", limit=limit
        )
    if (number * 10**limits.DECIMAL_PLACES).denominator != 1:
        raise BadValue(f"{what} has more than {limits.DECIMAL_PLACES} decimal places.", "Round it.")
    return -number if typed.startswith("-") else number


def parse_whole(text: str, what: str, limit: int = limits.QUANTITY) -> int:
    number = parse_number(text, what, limit)
    if number.denominator != 1:
        raise BadValue(f"{what} needs a whole number, not {quoted(text)}.")
    return int(number)


def parse_credits(value: str | int, what: str = "The price", *, signed: bool = False) -> int:
    """Read `1500000`, `Cr1,500,000`, `MCr1.5`, `1.5M` or `1.5 MCr` as whole credits."""
    match = re.fullmatch(_MONEY, _tidy(str(value), what))
    if not match or not re.fullmatch(_PLAIN, _ungrouped(match["digits"])):
        raise BadValue(
            f"{what} needs credits, such as Cr1,500,000, MCr1.5 or 1.5M, not {quoted(value)}."
        )
    if match["prefix"] and match["suffix"]:
        raise BadValue(f"{what} has two units: {quoted(value)}.", "Write MCr1.5 or 1.5M.")
    scale = _SCALES.get((match["prefix"] or match["suffix"] or " ")[0], 1)
    if scale == 1 and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", match["digits"]):
        raise BadValue(
            f"{what} is ambiguous: the point in {quoted(value)} may mark thousands or decimals.",
            "Write it without the point, or with a unit such as MCr.",
        )
    amount = parse_number(match["digits"], what, limits.CREDITS) * scale
    if amount > limits.CREDITS:
        raise BadValue(
            f"{what} is out of range.",
            f"The limit is {credits(limits.CREDITS)}.",
            limit=limits.CREDITS,
        )
    if amount.denominator != 1:
        raise BadValue(f"{what} must be whole credits, not {quoted(value)}.", "Did you mean MCr?")
    if match["sign"] == "-" and amount and not signed:
        raise BadValue(f"{what} cannot be negative.", "Give it without the minus sign.")
    return int(-amount if match["sign"] == "-" else amount)


def _tidy(text: str, what: str) -> str:
    if len(text) > limits.NUMBER_LENGTH:
        raise BadValue(
            f"{what} is too long: a number has {limits.NUMBER_LENGTH} characters at most."
        )
    return text.strip().casefold().replace("\u2212", "-").replace("\u2019", "'")


def _ungrouped(digits: str) -> str:
    for pattern, decimal_mark in _GROUPED:
        if re.fullmatch(pattern, digits):
            return re.sub(rf"[^\d{decimal_mark}]", "", digits).replace(",", ".")
    return digits.replace(",", ".")


def nearest(amount: Exact) -> int:
    """Round to a whole number, halves away from zero, as a clerk would."""
    top, bottom = amount.as_integer_ratio()
    whole = (2 * abs(top) + bottom) // (2 * bottom)
    return whole if top >= 0 else -whole


def round_up(amount: Exact, step: Exact) -> Fraction:
    return Fraction(-(-amount // step) * step)


def as_decimal(number: Exact) -> int | Decimal:
    """An int where the number is whole, else its decimals, cut off only if they never end."""
    if number.denominator == 1:
        return number.numerator
    scaled = nearest(number * 10**limits.DECIMAL_PLACES)
    return Decimal(f"{Decimal(scaled).scaleb(-limits.DECIMAL_PLACES).normalize():f}")


def plain(number: Exact) -> str:
    """The stored spelling: `1500`, `0.5`."""
    return str(as_decimal(number))


def grouped(number: Exact) -> str:
    """The spelling for people: `1,500`, `0.5`."""
    return f"{as_decimal(number):,}"


def credits(amount: Exact, *, signed: bool = False) -> str:
    """`Cr1,500,000` or `-Cr500`. A `signed` rise is `+Cr500`."""
    sign = "-" if amount < 0 else "+" if signed and amount else ""
    return f"{sign}Cr{grouped(amount).removeprefix('-')}"


def megacredits(amount: Exact) -> str:
    return f"MCr{grouped(Fraction(amount) / 10**6)}"


def apportioned(amount: int, weights: Sequence[Exact]) -> list[int]:
    """Whole shares that sum to `amount`: by the weights, or evenly if those come to nothing."""
    if len(weights) < 2:
        return [amount] * len(weights)
    weights = weights if sum(weights) else [1] * len(weights)
    whole = sum(weights)
    marks = [0, *(nearest(Fraction(amount * so_far, whole)) for so_far in accumulate(weights))]
    return [after - before for before, after in pairwise(marks)]


def annuity(principal: int, yearly_percent: str, months: int) -> Fraction:
    """The level monthly payment that repays a sum with interest on the falling balance."""
    if not (rate := Fraction(yearly_percent) / 1200):
        return Fraction(principal, months)
    return principal * rate / (1 - (1 + rate) ** -months)
