"""Seeded dice that remember what they rolled."""

from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Roll:
    purpose: str
    dice: str
    result: int


class Dice:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self._random = Random(seed)
        self.rolls: list[Roll] = []

    def roll(self, purpose: str, sides: int = 6) -> int:
        return self._record(purpose, f"1D{sides}", self._face(sides))

    def total(self, purpose: str, dice: int) -> int:
        return self._record(purpose, f"{dice}D6", sum(self._face(6) for _ in range(dice)))

    def given(self, purpose: str, result: int) -> None:
        """Put a roll made at the table on the record."""
        self._record(purpose, "given", result)

    def d66(self, purpose: str) -> int:
        return self._record(purpose, "D66", 10 * self._face(6) + self._face(6))

    def _face(self, sides: int) -> int:
        # Only `random()` is promised to repeat for a seed in later versions of Python.
        return int(self._random.random() * sides) + 1

    def _record(self, purpose: str, dice: str, result: int) -> int:
        self.rolls.append(Roll(purpose, dice, result))
        return result
