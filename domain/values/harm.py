"""What a hit does to a ship's fuel, cargo and crew."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from keelbook.domain.values.dates import day_number
from keelbook.domain.values.formatting import many

HarmKind = Literal["leak", "fuel", "cargo", "injury", "radiation"]

ALL = 100
"""The whole of a load, as a percentage."""

CASUALTY_DAYS = 30
"""How long a sheet shows harm to the crew, since no repair ends it."""


@dataclass(frozen=True)
class Harm:
    kind: HarmKind
    amount: int
    """Tons an hour, a percentage of the fuel or cargo aboard, points of damage, or rads."""
    part: str = ""
    """The tank or hold that was hit. Harm to the crew has none."""
    everyone: bool = False
    """The whole crew takes it, and not one of them."""

    def __str__(self) -> str:
        if self.kind == "leak":
            return f"fuel leaks {many(self.amount, 'ton')} an hour"
        if self.part:
            return (
                f"{'all' if self.amount == ALL else f'{self.amount}% of'} the {self.kind} is lost"
            )
        who = "everyone" if self.everyone else "one of the crew"
        return f"{who} takes {self.amount:,} {'rads' if self.kind == 'radiation' else 'damage'}"


class DatedHarm(NamedTuple):
    date: str
    harm: Harm


def has_passed(part: str, date: str, today: str) -> bool:
    """Whether harm that was done on `date` is to the crew, and too old for a sheet."""
    return not part and day_number(today) - day_number(date) >= CASUALTY_DAYS
