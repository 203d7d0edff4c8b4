"""Armour: steps of plating on a bare hull."""

import re
from decimal import Decimal

from keelbook.domain.errors import BadValue, NotFound
from keelbook.domain.parts import Change, Choice, Design, Order, Pieces
from keelbook.domain.parts.pieces import COUNTED
from keelbook.domain.systems.bands.figures import BandsFigures

STANDARD_ARMOUR = "standard"

_STEPS = re.compile(r"[+-][0-9]{1,6}")


def armour_steps(figures: BandsFigures) -> tuple[str, ...]:
    table = figures.armour
    return tuple(sorted(table, key=lambda step: table[step].value))


class Armour(Choice):
    """The first option is the bare hull, and each after it is one more piece of plating.

    `+1` or a bare `armour` is one step up.
    """

    def fit(self, design: Design, order: Order) -> list[Change]:
        typed = order.value or "+1"
        if not _STEPS.fullmatch(typed):
            return super().fit(design, order)
        return self._move(design, int(typed))

    def remove(self, design: Design, order: Order) -> list[Change]:
        if _STEPS.fullmatch(order.value or ""):
            return self._move(design, -abs(int(str(order.value))))
        return super().remove(design, order)

    def destroy(self, design: Design, order: Order) -> list[Change]:
        """All the plating, or as many steps as a signed number says."""
        aboard = design.get(self.name, STANDARD_ARMOUR)
        if not self._plates(aboard):
            raise NotFound(f"The armour is {aboard}: the bare hull has no plating to lose.")
        if _STEPS.fullmatch(order.value or ""):
            return self.remove(design, order)
        return super().destroy(design, order)

    def pieces(self, value: str | None) -> Pieces:
        plates = self._plates(value)
        return {COUNTED: Decimal(plates)} if plates else {}

    def assembled(self, pieces: Pieces) -> str | None:
        step = self._step(int(pieces.get(COUNTED, 0)))
        return None if step == self.default else step

    def kept(self, change: Change) -> str | None:
        # Plating is added to or taken from, so a retrofit buys only the steps that it climbs.
        return min(change.before, change.after, key=self._plates)

    @property
    def _emptied(self) -> str:
        return self.options[0]

    def _plates(self, value: str | None) -> int:
        return self.options.index(value or STANDARD_ARMOUR)

    def _move(self, design: Design, by: int) -> list[Change]:
        return self._set(design, self._step(self._plates(design.get(self.name)) + by))

    def _step(self, plates: int) -> str:
        if not 0 <= plates < len(self.options):
            raise BadValue("armour cannot go that many steps.", self.why)
        return self.options[plates]
