"""A system's stats under a player's labels, with their units.

They come from the `captions.toml` beside its pack, if it has one. No result rests on a caption and
no book stores one, so a ship with an old pack reads like a new one.
"""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from pathlib import Path

from keelbook.domain.amounts import Exact, credits, grouped
from keelbook.domain.packs.pack import read_toml
from keelbook.domain.values.formatting import ABSENT, capital, many, spoken

Stats = Mapping[str, Exact | str]
WEAPONS = "Weapons"

_FIELD = re.compile(r"\{(\w+)(?::([^}]+))?\}")
_UNITS = {
    "_tons": "ton",
    "_hours": "hour",
    "_days": "day",
    "_weeks": "week",
    "_percent": "%",
    "_dm": "+",
    "_price": "Cr",
    "_cost": "Cr",
}


class Captions:
    def __init__(self, file: Path) -> None:
        document = read_toml(file) if file.exists() else {}
        self._headline: dict[str, list[str]] = document.get("headline", {})
        self._details: dict[str, list[str]] = document.get("details", {})
        self._even_at_zero = set(document.get("even_at_zero", ()))
        self.not_weapons = frozenset(document.get("not_weapons", ()))
        """Parts that are fitted as weapons, and are not listed as the ship's."""
        rows = (*self._headline.values(), *self._details.values())
        named = {name for row in rows for phrase in row for name, _ in _FIELD.findall(phrase)}
        self._placed = named | set(document.get("omit", ()))

    def headline(self, stats: Stats, weapons: str) -> list[tuple[str, str]]:
        """What players ask for first. With no captions, that is every stat."""
        told = dict.fromkeys(self._headline, "") | {WEAPONS: weapons}
        told |= self._rows(self._headline, stats) if self._headline else self._others(stats)
        return [(label, text) for label, text in told.items() if text]

    def details(self, stats: Stats) -> list[tuple[str, str]]:
        others = self._others(stats) if self._headline else ()
        return [*self._rows(self._details, stats), *others]

    def lines(self, stats: Stats) -> tuple[list[list[str]], list[list[str]]]:
        """The names of the stats on each line of the headline, and on each line of the details."""
        headline, details = (
            [
                [name for phrase in row for name, _ in _FIELD.findall(phrase)]
                for row in rows.values()
            ]
            for rows in (self._headline, self._details)
        )
        others = [[name] for name in stats if name not in self._placed]
        return (headline, details + others) if headline else (others, details)

    def _rows(self, rows: Mapping[str, list[str]], stats: Stats) -> Iterator[tuple[str, str]]:
        for label, row in rows.items():
            if told := [
                _FIELD.sub(lambda field: _with_unit(stats[field[1]], field[2]), phrase)
                for phrase in row
                if all(self._present(name, stats) for name, _ in _FIELD.findall(phrase))
            ]:
                yield label, ", ".join(told)

    def _others(self, stats: Stats) -> Iterator[tuple[str, str]]:
        """A stat that has no caption is labelled by its name, whose ending may give its unit."""
        for name, value in stats.items():
            if name not in self._placed and self._present(name, stats):
                ending = next(filter(name.endswith, _UNITS), "")
                unit = _UNITS.get(ending)
                label = name if unit in ("+", "Cr") else name.removesuffix(ending)
                yield capital(spoken(label)), _with_unit(value, unit)

    def _present(self, name: str, stats: Stats) -> bool:
        if name not in stats:
            return False
        return name in self._even_at_zero or stats[name] not in (0, "", *ABSENT)


def _with_unit(value: Exact | str, unit: str | None) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return spoken(value)
    amount = value if isinstance(value, int) else round(Fraction(value), 2)
    match unit:
        case None:
            return grouped(amount)
        case "Cr":
            return credits(amount)
        case "%":
            return f"{grouped(amount)}%"
        case "+":
            return f"{'+' * (amount >= 0)}{grouped(amount)}"
    return many(amount, unit)
