"""Names, parts and changes as people say them. `parts/parsing.py` reads them back.

It goes by a key and a value alone, so the log and the stores are told without any ship's rules.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache
from pathlib import Path
from string import Formatter

from keelbook.domain.amounts import Exact, credits, grouped, nearest
from keelbook.domain.values.documents import Document
from keelbook.domain.values.names import words

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBER = re.compile(r"[+-]?[0-9]+(?:\.[0-9]+)?")
ABSENT = ("no", "none")
EMPTY = "empty"

_KEYS = re.compile(r"\b[A-Za-z]\w*(?:\.[a-z]\w*)*(?:#[0-9]+)?(?:=[\w+:,.-]*\w)?")


@cache
def phrases() -> Document:
    file = Path(__file__).with_name("phrases.toml")
    return tomllib.loads(file.read_text(encoding="utf-8"))


@lru_cache(maxsize=2048)
def spoken(key: str) -> str:
    """`ship's boat` for `ships_boat`, and `turret #2` for `turret#2`."""
    name, mark, number = key.partition("#")
    if mark:
        return f"{spoken(name)} #{number}"
    if name in phrases()["names"]:
        return str(phrases()["names"][name])
    capitals = phrases()["capitals"]
    each = name.split("_")
    return " ".join(w.upper() if w.rstrip("0123456789") in capitals else w for w in each)


def unit(key: str) -> str:
    """What one of a counted part is called."""
    return str(phrases()["units"].get(key) or spoken(key))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


@lru_cache(maxsize=2048)
def plural(noun: str) -> str:
    head, of, tail = noun.partition(" of ")
    if re.search(r"[^aeiou]y$", head):
        head = f"{head[:-1]}ies"
    elif head.endswith(("x", "ch", "sh", "ss")):
        head += "es"
    elif not head.endswith(("s", "crew", "staff", "craft", "armour")):
        head += "s"
    return f"{head}{of}{tail}"


def many(count: Exact, noun: str) -> str:
    """`1 armory`, `2 armories`, `3 sets of probe drones`."""
    return f"{grouped(count)} {noun if count == 1 else plural(noun)}"


def tons(amount: Exact | Decimal, rounding: Callable[[Fraction], int] = nearest) -> str:
    """`0.125 tons`, but `0.58 tons` for seven twelfths.

    Round room down and an excess up, so that the figure works when it is typed back.
    """
    exact = Fraction(amount)
    short = exact if (exact * 1000).denominator == 1 else Fraction(rounding(exact * 100), 100)
    return many(short or exact, "ton")


def listed(items: Iterable[str]) -> str:
    """`a, b and c`."""
    *first, last = list(items) or [""]
    return f"{', '.join(first)} and {last}" if first else last


@lru_cache(maxsize=4096)
def said(key: str, value: str, *, rating: bool = False) -> str:
    """A part with its value. `rating` is for a number that is known to be no count."""
    name = key.partition("#")[0]
    if value.startswith("+") and not NUMBER.fullmatch(value):
        return ", ".join(_tallied(_loose(value)))
    value = value.removeprefix("+")
    if value == "yes":
        return spoken(name)
    if value in ABSENT:
        return f"no {spoken(name)}"
    for pattern, form in phrases()["forms"].get(name, {}).items():
        if fields := re.fullmatch(pattern, value):
            return _Fields().format(form, *fields.groups())
    if name in phrases()["mounts"]:
        return _mount(name, value)
    if NUMBER.fullmatch(value):
        return _amount(name, Fraction(value), rating)
    if "#" in key or ":" in value or name in phrases()["numbered"]:
        first, *held = re.split("[:,]", value)
        head = " ".join(map(spoken, [*first.split("+"), name]))
        return ", ".join([head, *_tallied(Counter(held))])
    if name in phrases()["described"]:
        return f"{spoken(value)} {spoken(name)}"
    return f"{spoken(name)} {spoken(value)}"


def said_order(text: str) -> str:
    """`said`, for `PART=VALUE` or a bare `PART`."""
    key, _, value = text.partition("=")
    return said(key, value) if value else spoken(key)


def said_change(key: str, was: str | None, now: str | None) -> str:
    """`speed 3 -> 4`, `fuel scoops removed`, `triple turret, two pulse lasers (#2)`."""
    number = f" (#{key.partition('#')[2]})" if "#" in key else ""
    if now is None or now in ABSENT:
        return f"{spoken(key) if was is None or was in ABSENT else said(key, was)}{number} removed"
    if was is None or was in ABSENT:
        return said(key, now) + number
    if number or key in phrases()["forms"]:
        return f"{said(key, was)} -> {said(key, now)}{number}"
    if key in phrases()["units"] and NUMBER.fullmatch(was):
        return f"{grouped(Fraction(was))} -> {said(key, now)}"
    return f"{spoken(key)} {spoken(was)} -> {spoken(now)}"


def in_words(message: str) -> str:
    """A rule's sentence without its keys. An order in it is quoted, and can still be typed."""
    return _KEYS.sub(_without_keys, message)


def said_label(label: str, part: str) -> str:
    """A line of a bill, which may name its part by its key. The rest may be a user's own words."""
    return re.sub(rf"\b{re.escape(part)}\b", lambda _: spoken(part), label) if part else label


def said_breach(rule: str, message: str) -> str:
    """A broken rule, under the name that would waive it."""
    return f"{words(rule)}: {in_words(message)}"


def _without_keys(found: re.Match[str]) -> str:
    text = found[0]
    if "=" in text or "." in text:
        return f'"{words(text)}"' if "_" in text else text
    return spoken(text) if "_" in text or "#" in text else text


def _amount(name: str, amount: Fraction, rating: bool) -> str:
    if name in phrases()["units"]:
        return many(amount, unit(name))
    if rating or name in phrases()["ratings"]:
        return f"{spoken(name)} {grouped(amount)}"
    return spoken(name) if amount == 1 else many(amount, spoken(name))


def _mount(name: str, value: str) -> str:
    load = Counter(weapon for weapon in value.split("+") if weapon != EMPTY)
    if not load:
        return f"{spoken(name)}, {EMPTY}"
    if "+" in value:
        return ", ".join([spoken(name), *(_few(n, spoken(each)) for each, n in load.items())])
    full = phrases()["mounts"][name] == "all"
    return f"{spoken(name)}, {plural(spoken(value)) if full else spoken(value)}"


def _loose(value: str) -> Counter[str]:
    held: Counter[str] = Counter()
    for times, name in re.findall(r"\+(?:([0-9]+)x)?([^+]+)", value):
        held[name] += int(times or 1)
    return held


def _tallied(held: Counter[str]) -> Iterator[str]:
    return (spoken(name) if n == 1 else _few(n, spoken(name)) for name, n in held.items())


def _few(count: int, noun: str) -> str:
    if count >= len(NUMBERS):
        return many(count, noun)
    return f"{NUMBERS[count]} {noun if count == 1 else plural(noun)}"


class _Fields(Formatter):
    def format_field(self, value: str, format_spec: str) -> str:
        match format_spec:
            case "n":
                return grouped(Fraction(value))
            case "cr":
                return credits(int(value))
            case "text":
                return value
        return spoken(value)
